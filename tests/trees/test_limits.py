"""Many categories, many classes, and everything that a tree refuses."""

import tracemalloc
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import cartlab as cl
from cartlab.estimator import NotFittedError

X, Y = pd.DataFrame({"x": range(6)}), list("aaabbb")
TREE = cl.ClassificationTree().fit(X, Y)


def levels(codes):
    return pd.DataFrame({"level": pd.Categorical(codes)})


@pytest.mark.parametrize(
    "model", [cl.ClassificationTree(), cl.RegressionTree(), cl.ClassificationForest(2)], ids=repr
)
def test_5000_levels_are_sorted_into_their_classes_in_little_memory(model):
    codes = np.arange(10_000) % 5000
    y = np.random.default_rng(0).integers(4, size=5000)[codes]
    tracemalloc.start()
    model.fit(levels(codes), y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6  # A table of rows by levels would take 50 MB, at a byte a cell.
    for tree in getattr(model, "estimators_", [model]):
        assert tree.n_leaves_ == 4


@pytest.mark.parametrize(("n_levels", "share_of_best"), [(10, 1), (11, 0.9)])
def test_every_subset_of_ten_levels_is_tried_and_a_good_one_is_found_beyond(
    n_levels, share_of_best
):
    for seed in range(6):
        counts = np.random.default_rng(seed).integers(1, 30, size=(n_levels, 4))
        rows = [{"level": level, "y": y, "w": w} for (level, y), w in np.ndenumerate(counts)]
        table = pd.DataFrame(rows)
        tree = cl.ClassificationTree(max_depth=1).fit(levels(table.level), table.y, table.w)
        lefts = [list(c) for k in range(1, n_levels) for c in combinations(range(n_levels), k)]
        left = np.array([counts[each].sum(axis=0) for each in lefts])
        sides = (left, counts.sum(axis=0) - left)
        after = sum(side.sum(axis=1) * cl.impurity.gini(side) for side in sides) / counts.sum()
        best = tree.root_.impurity - after.min()
        assert share_of_best * best - 1e-12 <= tree.root_.gain <= best + 1e-12


@pytest.mark.filterwarnings("ignore:.*Names and IDs")
def test_the_stated_limits():
    tree = cl.ClassificationTree(categorical_split="one_vs_rest", max_depth=2)
    assert tree.fit(levels(range(500)), np.arange(500) % 2).n_leaves_ == 3
    with pytest.raises(ValueError, match=r"'level' has 501 categories.*at most 500.*'subset'"):
        tree.fit(levels(range(501)), np.arange(501) % 2)
    tree = cl.ClassificationTree()
    assert tree.fit(levels(range(100)), pd.Series(range(100), dtype="category")).n_leaves_ == 100
    with pytest.raises(ValueError, match=r"101 classes.*limit is 100"):
        tree.fit(levels(range(101)), pd.Series(range(101), dtype="category"))
    with pytest.raises(ValueError, match="too large to square"):
        cl.RegressionTree().fit([[0], [1]], [0, 1e151])


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"criterion": "squared_error"}, "criterion must be one of 'gini'"),
        ({"max_depth": -1}, "max_depth must be a whole number that is at least 0"),
        ({"max_depth": 2.5}, "max_depth must be a whole number"),
        ({"min_samples_split": 1}, "min_samples_split .* at least 2"),
        ({"min_samples_leaf": 0.1}, "min_samples_leaf must be a whole number"),
        ({"min_impurity": np.nan}, "min_impurity must be a finite number"),
        ({"min_impurity_decrease": -1}, "min_impurity_decrease .* at least 0"),
        ({"categorical_split": "onehot"}, "categorical_split must be one of"),
        ({"max_surrogates": True}, "max_surrogates must be a whole number"),
        ({"ccp_alpha": "0.1"}, "ccp_alpha must be a finite number"),
        ({"ccp_risk": "gini"}, "ccp_risk must be one of"),
        ({"priors": [0.5, 0.5]}, "priors must be a dict .* 'a'.*'b'"),
        ({"priors": {"a": 1}}, "each of the classes"),
        ({"priors": {"a": 0.4, "b": 0.4, "c": 0.2}}, "for nothing else"),
        ({"priors": {"a": 0, "b": 1}}, r"priors\['a'\] .* above 0"),
        ({"priors": {"a": 1, "b": 2}}, "add up to 1, not 3"),
        ({"costs": [[0, 1], [1, 0]]}, "costs must be a dict"),
        ({"costs": {"a": 2}}, "true label, predicted label"),
        ({"costs": {("a", "B"): 2}}, "labels from 'a'.*but has .*'B'"),
        ({"costs": {("a", "b"): -1}}, "above 0, not -1"),
        ({"costs": {("a", "a"): 1}}, "a right answer"),
    ],
)
@pytest.mark.parametrize("kind", [cl.ClassificationTree, cl.ClassificationForest])
def test_bad_parameters(kind, parameters, message):
    with pytest.raises(ValueError, match=message):
        kind(**parameters).fit(X, Y)


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, 1, -1, 1, 1, 1], "negative at position 2"),
        ([0] * 6, "zero for every row"),
        ([1] * 5, "5 values, but there are 6 rows"),
        ([1] * 5 + [np.nan], "missing"),
        ([1] * 5 + [np.inf], "sample_weight holds inf at position 5"),
        ([1, 1, 1, 0, 0, 0], "priors names 'b', but all rows of that class have weight 0"),
    ],
)
def test_bad_weights(weights, message):
    with pytest.raises(ValueError, match=message):
        cl.ClassificationTree(priors={"a": 0.5, "b": 0.5}).fit(X, Y, weights)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cl.RegressionTree(criterion="gini").fit(X, X.x), "one of 'squared_error'"),
        (lambda: TREE.prune(), "either alpha or n_leaves"),
        (lambda: TREE.prune(0.1, 2), "either alpha or n_leaves"),
        (lambda: TREE.prune(-1), "alpha .* at least 0"),
        (lambda: TREE.prune(n_leaves=0), "n_leaves .* at least 1"),
        (lambda: TREE.to_text(-1), "max_depth"),
        (lambda: TREE.explain(X), "one row, not 6"),
        (lambda: TREE.explain(0), "a row's values, not 0"),
        (lambda: cl.prune_by_cv(TREE, X, Y, rule="best"), "rule must be one of"),
        (lambda: cl.prune_by_cv(TREE, X, Y), "folds .* at most 6"),
        (lambda: cl.prune_by_cv(TREE, X, Y, Y, sample_weight=X.x // 3), "in one fold"),
        (lambda: cl.prune_by_holdout(TREE, X, list("aaabbc")), "holds 'c'"),
        (lambda: cl.best_fold_tree(TREE, X, Y, holdout=1.5), "holdout"),
        (lambda: cl.permutation_importance(TREE, X, Y, n_repeats=0), "n_repeats"),
        (lambda: cl.permutation_importance(TREE, X, Y, scoring="accuracy"), "must be a function"),
    ],
)
def test_bad_calls(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("choose", [cl.prune_by_cv, cl.prune_by_holdout, cl.best_fold_tree])
@pytest.mark.parametrize("model", [cl.ClassificationTree, cl.ClassificationForest()])
def test_only_a_tree_can_be_pruned(choose, model):
    with pytest.raises(TypeError, match=r"must be a ClassificationTree\(\)"):
        choose(model, X, Y)


@pytest.mark.parametrize(
    "use", [lambda t: t.predict(X), lambda t: t.root_, lambda t: t.rules(), lambda t: t.prune(0)]
)
def test_use_before_fit(use):
    with pytest.raises(NotFittedError, match="Call fit first"):
        use(cl.ClassificationTree())
