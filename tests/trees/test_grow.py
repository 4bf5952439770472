"""The engine grows the trees that `cartlab.cart` grows, node by node."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cartlab as cl
from cartlab import cart
from cartlab.trees.engine import choose, grow, presorted, surrogates

CATEGORIES = list("abcde")


def random_table(rng, kinds, n_rows, missing):
    X = pd.DataFrame(index=range(n_rows))
    for j, (kind, n_distinct) in enumerate(kinds):
        codes = np.where(rng.random(n_rows) < missing, -1, rng.integers(n_distinct, size=n_rows))
        if kind == "number":  # The commonest value is the lowest, the highest, or neither.
            codes[rng.random(n_rows) < rng.choice([0, 0, 0.7])] = rng.integers(n_distinct)
            X[f"number{j}"] = np.where(codes < 0, np.nan, codes)
        else:
            X[f"{kind}{j}"] = pd.Categorical.from_codes(codes, CATEGORIES, kind == "ordered")
    return X


@st.composite
def problems(draw, criterion):
    """Small tables full of ties, with every kind of feature, missing values and weights."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    n_rows, kinds = rng.choice([2, 5, 12, 25, 25, 40, 40]), []
    for kind in rng.choice(["number", "ordered", "set"], rng.integers(1, 5)):
        kinds.append((kind, rng.choice([5, 4, 3, 2, 2, 1] + [9, 30] * (kind == "number"))))
    X = random_table(rng, kinds, n_rows, missing=rng.choice([0, 0.2]))
    y = rng.integers(9 if criterion == "squared_error" else rng.integers(2, 5), size=n_rows)
    weights = rng.choice(rng.choice([[1, 1, 1], [1, 2, 3], [0.1, 0.7, 2.3], [0, 1, 1]]), n_rows)
    weights[np.unique(y, return_index=True)[1]] = 1  # A class with a prior needs some weight.
    choices = {
        "max_depth": [None, None, None, 2],
        "min_samples_split": [2, 2, 6],
        "min_samples_leaf": [1, 1, 3],
        "min_impurity": [0, 0, 0.31],
        "min_impurity_decrease": [0, 0, 0.0123],
        "categorical_split": ["subset", "subset", "one_vs_rest"],
        "max_surrogates": [0, 1, 5],
    }
    if criterion != "squared_error":
        labels = np.unique(y).tolist()
        priors = dict(zip(labels, rng.dirichlet(np.full(len(labels), 5)), strict=True))
        costs = {(k, j): int(rng.integers(1, 5)) for k in labels for j in labels if k != j}
        choices |= {"priors": [None, None, priors], "costs": [None, None, costs]}
        choices |= {"ccp_risk": ["error", "impurity"]}
    rules = {name: options[rng.integers(len(options))] for name, options in choices.items()}
    return X, y, weights, rules | {"criterion": criterion}


def rule_of(split, gone):
    """What goes left, in the engine's words. `gone` has the categories that cannot be here."""
    if isinstance(split.left, tuple):
        left = sorted(each for each in split.left if (split.feature, each) not in gone)
        return f"{split.feature} in {{{', '.join(left)}}}"
    if split.left.right < np.inf:
        return f"{split.feature} <= {split.left.right:g}"
    return f"{split.feature} > {split.left.left:g}"


def assert_same(fast, plain, gone=frozenset()):
    leaf = plain if isinstance(plain, cart.Leaf) else plain.as_leaf
    assert (fast.is_leaf, fast.n_samples) == (leaf is plain, leaf.n_rows)
    assert (fast.prediction, fast.impurity) == pytest.approx((leaf.prediction, leaf.impurity))
    if not fast.is_leaf:
        assert (fast.rule, fast.gain) == (rule_of(plain.split, gone), pytest.approx(plain.gain))
        assert [(each.rule, each.agreement) for each in fast.surrogates] == [
            (rule_of(split, gone), pytest.approx(agreed))
            for split, agreed in plain.surrogates.items()
        ]
        feature, *sides = plain.split
        left, right = ({(feature, c) for c in s} if isinstance(s, tuple) else set() for s in sides)
        assert_same(fast.left, plain.left, gone | right)
        assert_same(fast.right, plain.right, gone | left)


@pytest.mark.filterwarnings("ignore:Every value of column")
@pytest.mark.parametrize("criterion", cart.IMPURITY)
@settings(max_examples=100, derandomize=True, database=None, deadline=None)
@given(data=st.data())
def test_the_engine_agrees_with_the_plain_cart(criterion, data):
    X, y, weights, rules = data.draw(problems(criterion))
    kind = cl.RegressionTree if criterion == "squared_error" else cl.ClassificationTree
    fast, plain = kind(**rules).fit(X, y, weights), cart.fit(X, y, weights, **rules)
    assert_same(fast.root_, plain)

    # New rows: each column's values in another order, and some of them missing.
    rng = np.random.default_rng(0)
    new = pd.DataFrame({name: X[name].array[rng.permutation(len(X))] for name in X})
    new = new.mask(rng.random(X.shape) < 0.2)
    expected = [cart.predict(plain, x) for x in new.to_dict("records")]
    assert fast.predict(new).tolist() == pytest.approx(expected)

    path = cart.pruning_path(plain)
    assert fast.pruning_path().to_numpy().tolist() == [
        pytest.approx([alpha, len(cart.leaves(tree)), sum(leaf.risk for leaf in cart.leaves(tree))])
        for alpha, tree in path.items()
    ]
    alpha = list(path)[len(path) // 2]
    assert_same(fast.prune(alpha).root_, path[alpha])


@pytest.mark.parametrize("name", ["heart", "penguins", "cancer"])
def test_the_sizes_chosen_for_the_cache_change_nothing(name, monkeypatch):
    X, y = cl.datasets.load(name)

    def outlines():
        forest = cl.ClassificationForest(3, random_state=0).fit(X, y)
        return [tree.to_text() for tree in [cl.ClassificationTree().fit(X, y), *forest.estimators_]]

    usual = outlines()
    monkeypatch.setattr(grow, "BLOCK", 50)
    monkeypatch.setattr(surrogates, "BLOCK", 70)
    monkeypatch.setattr(choose, "AT_ONCE", 100)
    monkeypatch.setattr(grow, "PRESORT_FROM", 0)
    monkeypatch.setattr(presorted, "AT_ONCE", 100)
    assert outlines() == usual


@pytest.mark.parametrize("n_rows", [127, 128, 129, 600])
def test_presorting_changes_nothing(n_rows, monkeypatch):
    """Up to 127 samples, their numbers are held in one byte."""
    rng = np.random.default_rng(n_rows)
    X, y = rng.normal(size=(n_rows, 4)).round(2), rng.normal(size=n_rows)
    X[rng.random(n_rows) < 0.1, 0] = np.nan
    tree = cl.RegressionTree(min_impurity_decrease=0.001)
    usual = tree.fit(X, y).to_text()
    monkeypatch.setattr(grow, "PRESORT_FROM", 0)
    assert tree.fit(X, y).to_text() == usual


def test_a_class_weighs_as_much_as_the_sum_of_its_costs():
    """Class a's costs add up to 6, b's to 5 and c's to 2. But b has the largest single cost."""
    X, y = {"is_b": [0, 1, 0], "is_a": [1, 0, 0]}, ["a", "b", "c"]
    costs = {("a", "b"): 3, ("a", "c"): 3, ("b", "a"): 4}
    assert cl.ClassificationTree(costs=costs).fit(X, y).root_.feature == "is_a"
    assert cart.fit(X, y, costs=costs).split.feature == "is_a"


def test_a_perfect_categorical_surrogate_is_kept():
    """rpart drops it, because it asks a categorical surrogate to disagree on two rows."""
    X, y = {"x": range(8), "twin": list("aaaabbbb")}, [0] * 4 + [1] * 4
    (surrogate,) = cl.ClassificationTree(max_surrogates=1).fit(X, y).root_.surrogates
    assert (surrogate.rule, surrogate.agreement) == ("twin in {a}", 1)
