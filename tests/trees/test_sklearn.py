"""The same trees and pruning paths as scikit-learn's.

It breaks ties at random. Weights drawn from a continuum and leaves of several rows leave none.
"""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import cartlab as cl
from cartlab import cart
from tests.support.walking import nodes_of

CRITERIA = ["gini", "entropy", "squared_error"]
RULES = [
    {"min_samples_leaf": 25},
    {"min_samples_leaf": 10, "min_samples_split": 80},
    {"min_samples_leaf": 10, "max_depth": 3},
    {"min_samples_leaf": 10, "min_impurity_decrease": 0.008},
    {"min_samples_leaf": 25, "ccp_alpha": 0.01},
]

SIX_DIGITS = 5e-6  # cartlab rounds a threshold to the six digits that it shows.


def both(criterion, n_rows=1200, **rules):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n_rows, 5)).astype(np.float32).astype(float)  # It works in float32.
    X[:, 0] = X[:, 0].round()
    y = X[:, 0] + X[:, 1] * X[:, 2] + rng.normal(scale=2, size=len(X))
    if criterion == "squared_error":
        ours, theirs = cl.RegressionTree(**rules), DecisionTreeRegressor(**rules)
    else:
        y = np.digitize(y, [-1, 1])
        ours = cl.ClassificationTree(criterion, ccp_risk="impurity", **rules)
        theirs = DecisionTreeClassifier(criterion=criterion, **rules)
    data = X, y, rng.uniform(0.5, 2, len(X))
    return ours.fit(*data), theirs.set_params(random_state=0).fit(*data), data


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_same_tree(criterion, rules):
    ours, theirs, (X, _, _) = both(criterion, **rules)
    assert (ours.n_leaves_, ours.depth_) == (theirs.get_n_leaves(), theirs.get_depth())
    tree, numbers = theirs.tree_, [0]
    for node in nodes_of(ours):
        k = numbers.pop(0)
        assert node.n_samples == tree.n_node_samples[k]
        assert node.impurity == pytest.approx(tree.impurity[k], abs=1e-9)
        if not node.is_leaf:
            assert node.feature == tree.feature[k]
            assert node.threshold == pytest.approx(tree.threshold[k], rel=SIX_DIGITS)
            numbers += [tree.children_left[k], tree.children_right[k]]
    for method in ["predict"] if criterion == "squared_error" else ["predict", "predict_proba"]:
        np.testing.assert_allclose(getattr(ours, method)(X + 1), getattr(theirs, method)(X + 1))
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_)


@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_same_pruning_path(criterion):
    ours, theirs, data = both(criterion, min_samples_leaf=25)
    path, their_path = ours.pruning_path(), theirs.cost_complexity_pruning_path(*data)
    assert len(path) > 15
    np.testing.assert_allclose(path["alpha"], their_path.ccp_alphas)
    np.testing.assert_allclose(path["risk"], their_path.impurities)


@pytest.mark.parametrize("name", ["cancer", "spam", "concrete"])
def test_every_split_of_a_full_tree_gains_what_its_stump_gains(name):
    X, y = cl.datasets.load(name)
    X, y = X.to_numpy(dtype=np.float32), y.to_numpy()
    regression = name == "concrete"
    stump = (DecisionTreeRegressor if regression else DecisionTreeClassifier)(max_depth=1)
    tree = (cl.RegressionTree if regression else cl.ClassificationTree)().fit(X, y)
    waiting = [(tree.root_, np.arange(len(y)))]
    for node, rows in waiting:
        if not node.is_leaf:
            best = stump.fit(X[rows], y[rows]).tree_
            gain = best.impurity @ (best.n_node_samples * [1, -1, -1]) / len(rows)
            assert node.gain == pytest.approx(gain, abs=1e-9)
            left = X[rows, node.feature].astype(float) <= node.threshold
            waiting += [(node.left, rows[left]), (node.right, rows[~left])]


@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_plain_cart_too(criterion):
    _, theirs, (X, y, weights) = both(criterion, n_rows=120, min_samples_leaf=8)
    rules = {"min_samples_leaf": 8, "max_surrogates": 0, "ccp_risk": "impurity"}
    tree, nodes = cart.fit(X, y, weights, criterion=criterion, **rules), theirs.tree_
    pairs = [(tree, 0)]
    for node, k in pairs:
        leaf = getattr(node, "as_leaf", node)
        assert leaf.n_rows == nodes.n_node_samples[k]
        assert leaf.impurity == pytest.approx(nodes.impurity[k], abs=1e-9)
        if leaf is not node:
            assert node.split.feature == nodes.feature[k]
            assert node.split.left.right == pytest.approx(nodes.threshold[k], rel=SIX_DIGITS)
            pairs += [(node.left, nodes.children_left[k]), (node.right, nodes.children_right[k])]
    assert len(pairs) == nodes.node_count > 15
    np.testing.assert_allclose([cart.predict(tree, x) for x in X + 1], theirs.predict(X + 1))
    their_path = theirs.cost_complexity_pruning_path(X, y, weights)
    np.testing.assert_allclose(list(cart.pruning_path(tree)), their_path.ccp_alphas)
