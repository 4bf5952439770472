from itertools import pairwise

import numpy as np
import pytest

import cartlab as cl
from tests.support.walking import nodes_of, rules_of, subtrees

COSTS = np.array([[0, 1, 5], [2, 0, 1], [1, 1, 0]])
KINDS = {
    "error": (cl.ClassificationTree(), lambda node: node.weight - node.counts.max()),
    "costs": (
        cl.ClassificationTree(priors={0: 0.2, 1: 0.3, 2: 0.5}, costs=dict(np.ndenumerate(COSTS))),
        lambda node: node.counts @ COSTS[:, node.prediction],
    ),
    "impurity": (cl.ClassificationTree(ccp_risk="impurity"), lambda n: n.weight * n.impurity),
    "squared error": (cl.RegressionTree(), lambda node: node.weight * node.impurity),
}


def small_tree(kind, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(5, size=(24, 3)), rng.permutation(24) % 3
    return cl.clone(KINDS[kind][0]).fit(X, y, rng.uniform(1, 3, 24) if seed % 2 else None)


def places(node, path=""):
    """The way to each node, with its rule."""
    if node.is_leaf:
        return set()
    return {(path, node.rule)} | places(node.left, path + "L") | places(node.right, path + "R")


def test_a_path_worked_by_hand_repeats_no_alpha():
    tree = cl.RegressionTree().fit([[1], [2], [3], [4]], [0, 1, 10, 11])
    assert tree.pruning_path().to_numpy().tolist() == [[0, 4, 0], [0.125, 2, 0.25], [25, 1, 25.25]]
    assert [tree.prune(alpha).n_leaves_ for alpha in (0, 0.124, 0.125, 24, 25)] == [4, 4, 2, 2, 1]
    assert [tree.prune(n_leaves=n).n_leaves_ for n in (1, 2, 3, 4, 99)] == [1, 2, 2, 4, 4]
    assert tree.n_leaves_ == 4


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("kind", KINDS)
def test_each_pruned_tree_is_the_smallest_of_the_cheapest_and_they_nest(kind, seed):
    tree, risk_of = small_tree(kind, seed), KINDS[kind][1]
    risks, sizes = np.transpose(subtrees(tree.root_, risk_of))
    risks, path = risks / tree.root_.weight, tree.pruning_path()
    next_alphas = [*path["alpha"][1:], 100]
    for (alpha, n_leaves, risk), above in zip(path.to_numpy(), next_alphas, strict=True):
        for tried in (alpha, above * 0.9999):
            costs, pruned = risks + tried * sizes, tree.prune(tried)
            assert pruned.n_leaves_ == n_leaves == sizes[costs <= costs.min() + 1e-11].min()
            assert risk + tried * n_leaves == pytest.approx(costs.min())
        leaves = [node for node in nodes_of(pruned) if node.is_leaf]
        assert sum(map(risk_of, leaves)) / tree.root_.weight == pytest.approx(risk)
    nested = [places(tree.prune(alpha).root_) for alpha in path["alpha"]]
    assert all(smaller < larger for larger, smaller in pairwise(nested))
    assert nested[0] <= places(tree.root_)


@pytest.mark.parametrize("kind", KINDS)
def test_pruning_twice_is_pruning_once_at_the_larger_alpha(kind):
    tree = small_tree(kind, 1)
    low, high = tree.pruning_path()["alpha"].iloc[[1, -2]]
    for twice in (tree.prune(low).prune(high), tree.prune(high).prune(low)):
        assert (rules_of(twice), twice.ccp_alpha) == (rules_of(tree.prune(high)), high)


def test_a_pruned_trees_parameters_grow_it_again():
    X, y = cl.datasets.load("heart")
    pruned = cl.ClassificationTree().fit(X, y).prune(n_leaves=6)
    again = cl.clone(pruned).fit(X, y)
    assert again.to_text() == pruned.to_text()
    assert again.apply(X).tolist() == pruned.apply(X).tolist()
