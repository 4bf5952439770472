"""Changes to the data that must not change the tree. Full trees have the most ties to break."""

from functools import cache

import numpy as np
import pytest

import cartlab as cl
from tests.support.walking import nodes_of, rules_of, shape_of

CASES = {
    "heart": cl.ClassificationTree(),
    "heart with costs": cl.ClassificationTree("entropy", costs={("yes", "no"): 3}),
    "heart one by one": cl.ClassificationTree("error", categorical_split="one_vs_rest"),
    "penguins": cl.ClassificationTree("twoing"),
    "mpg": cl.RegressionTree(),
    "concrete": cl.RegressionTree(),
}
each_case = pytest.mark.parametrize("case", CASES)


@cache
def problem(case):
    X, y = cl.datasets.load(case.split()[0])
    weights = np.random.default_rng(0).choice([0.1, 0.2, 0.7], len(y))
    return X, y, weights, fit(case, X, y, weights)


def fit(case, X, y, weights=None):
    return cl.clone(CASES[case]).fit(X, y, weights)


def surrogates_of(tree):
    return [[each.rule for each in node.surrogates] for node in nodes_of(tree)]


def assert_same(tree, other, look=rules_of):
    assert look(tree) == look(other)
    assert tree.pruning_path()["n_leaves"].tolist() == other.pruning_path()["n_leaves"].tolist()


@each_case
def test_row_order(case):
    X, y, weights, tree = problem(case)
    order = np.random.default_rng(1).permutation(len(y))
    shuffled = fit(case, X.iloc[order], y.iloc[order], weights[order])
    assert_same(shuffled, tree)
    assert surrogates_of(shuffled) == surrogates_of(tree)


@each_case
@pytest.mark.parametrize("factor", [1e-9, 3e11])
def test_feature_units(case, factor):
    X, y, weights, tree = problem(case)
    rescaled = X.assign(**((X.select_dtypes("number") + 32) * factor))
    assert_same(fit(case, rescaled, y, weights), tree, shape_of)


@pytest.mark.parametrize("case", ["mpg", "concrete"])
@pytest.mark.parametrize(("factor", "offset"), [(1e-9, 0), (3e11, 0), (1.8, 32), (1, 1000)])
def test_target_units(case, factor, offset):
    X, y, weights, tree = problem(case)
    assert_same(fit(case, X, y * factor + offset, weights), tree)


@each_case
@pytest.mark.parametrize("factor", [1e-12, 7e14])
def test_the_scale_of_the_weights(case, factor):
    X, y, weights, tree = problem(case)
    rescaled = fit(case, X, y, weights * factor)
    assert_same(rescaled, tree)
    np.testing.assert_allclose(rescaled.pruning_path(), tree.pruning_path(), atol=1e-12)


@each_case
def test_whole_weights_are_repeated_rows(case):
    """Without gaps, that is: a surrogate must send two rows each way, whatever they weigh."""
    X, y, *_ = problem(case)
    X, y = X.dropna(), y[X.notna().all(axis=1)]
    counts = np.random.default_rng(2).integers(4, size=len(y))
    rows = np.arange(len(y)).repeat(counts)
    weighted, repeated = fit(case, X, y, counts), fit(case, X.iloc[rows], y.iloc[rows])
    assert_same(weighted, repeated)
    np.testing.assert_allclose(weighted.pruning_path(), repeated.pruning_path(), atol=1e-12)


@pytest.mark.parametrize("name", ["priors", "costs"])
def test_priors_and_costs_act_as_weights_on_two_classes(name):
    X, y = cl.datasets.load("heart")
    X, y = X.dropna(), y[X.notna().all(axis=1)]  # Surrogates go by the plain weights.
    weights = y.map({"yes": 4.0, "no": 1.0}).astype(float)
    given = {"priors": weights.groupby(y).sum() / weights.sum(), "costs": {("yes", "no"): 4}}
    tree = cl.ClassificationTree(min_samples_leaf=5, **{name: given[name]}).fit(X, y)
    weighted = cl.ClassificationTree(min_samples_leaf=5).fit(X, y, weights)
    assert_same(tree, weighted)
    assert tree.predict(X).tolist() == weighted.predict(X).tolist()
