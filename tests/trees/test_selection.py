"""The three uses of held-out rows, against the slow way: fit, prune and predict every time."""

import numpy as np
import pytest

import cartlab as cl
from tests.support.walking import rules_of, subtrees

CASES = {
    "heart": (
        cl.ClassificationTree(min_samples_leaf=3, costs={("yes", "no"): 3}),
        lambda y, predicted: (y != predicted) * np.where(y == "yes", 3, 1),
    ),
    "mpg": (cl.RegressionTree(max_depth=4), lambda y, predicted: (y - predicted) ** 2),
}
each_case = pytest.mark.parametrize("name", CASES)


def load(name):
    X, y = cl.datasets.load(name)
    return X, y.to_numpy(), np.random.default_rng(0).uniform(0.5, 2, len(y))


@each_case
def test_cross_validation(name):
    (X, y, weights), (tree, loss) = load(name), CASES[name]
    fold = np.array(list("abc"))[np.arange(len(y)) % 3]
    least, simplest = (
        cl.prune_by_cv(tree, X, y, fold, rule, sample_weight=weights) for rule in ("min", "1se")
    )
    alphas = least.table["alpha"].to_numpy()
    losses = np.empty((len(alphas), len(y)))
    for held in (fold == label for label in "abc"):
        grown = cl.clone(tree).fit(X[~held], y[~held], weights[~held])
        for k, alpha in enumerate([*np.sqrt(alphas[:-1] * alphas[1:]), 1e9]):
            losses[k, held] = loss(y[held], grown.prune(alpha).predict(X[held]))
    share = weights / weights.sum()
    risk = losses @ share
    se = np.linalg.norm((losses - risk[:, np.newaxis]) * share, axis=1)
    np.testing.assert_allclose(least.table[["cv_risk", "cv_se"]].T, [risk, se])
    assert least.alpha == alphas[np.isclose(risk, risk.min())].max()
    assert simplest.alpha == alphas[risk <= risk.min() + se[alphas == least.alpha]].max()
    refitted = cl.clone(tree, ccp_alpha=simplest.alpha).fit(X, y, weights)
    assert simplest.tree.to_text() == refitted.to_text()
    assert not hasattr(tree, "columns_")


def test_folds_follow_the_seed_and_the_choice_displays_itself():
    X, y = cl.datasets.load("penguins")
    first, again, other = (
        cl.prune_by_cv(cl.ClassificationTree(), X, y, 3, random_state=seed) for seed in (1, 1, 2)
    )
    assert first.table.equals(again.table)
    assert not first.table.equals(other.table)
    for shown in (repr(first), first._repr_html_()):
        assert f"alpha = {first.alpha:.4g}: {first.tree.n_leaves_} leaves" in shown
        assert "cv_risk" in shown


@each_case
def test_reduced_error_pruning_finds_the_smallest_of_the_best_subtrees(name):
    (X, y, weights), (tree, loss) = load(name), CASES[name]
    tree = cl.clone(tree, max_depth=4).fit(X[::2], y[::2])
    X, y, weights = X[1::2], y[1::2], weights[1::2]
    leaf, size = tree.apply(X), tree.n_leaves_

    def reaches(node):
        return leaf == node.index if node.is_leaf else reaches(node.left) | reaches(node.right)

    def held_out_loss(node):
        return (weights * loss(y, node.prediction))[reaches(node)].sum()

    losses, sizes = np.transpose(subtrees(tree.root_, held_out_loss))
    pruned = cl.prune_by_holdout(tree, X, y, weights)
    assert weights @ loss(y, pruned.predict(X)) == pytest.approx(losses.min())
    assert pruned.n_leaves_ == sizes[np.isclose(losses, losses.min())].min()
    assert pruned.n_leaves_ < tree.n_leaves_ == size


@each_case
def test_the_best_fold_tree_follows_the_recipe(name):
    (X, y, _), tree = load(name), CASES[name][0]
    fold = np.arange(len(y)) % 4
    choice = cl.best_fold_tree(tree, X, y, folds=fold)
    held = choice.held_out
    assert held.sum() == np.ceil(0.2 * len(y))
    samples = [~held & (fold != k) for k in range(4)]
    trees = [cl.clone(tree, max_surrogates=5).fit(X[rows], y[rows]) for rows in samples]
    scores = [each.score(X[held], y[held]) for each in trees]
    assert list(map(rules_of, choice.trees)) == list(map(rules_of, trees))
    assert choice.table["score"].tolist() == pytest.approx(scores)
    assert (choice.fold, choice.score) == (np.argmax(scores), pytest.approx(max(scores)))
    assert choice.tree is choice.trees[choice.fold]
    assert f"Tree {choice.fold} did best" in repr(choice)


def test_the_fold_trees_are_pruned_at_the_ccp_alpha_of_the_tree():
    X, y = cl.datasets.load("heart")
    full = cl.best_fold_tree(cl.ClassificationTree(), X, y, folds=3)
    pruned = cl.best_fold_tree(cl.ClassificationTree(ccp_alpha=0.02), X, y, folds=3)
    expected = [tree.prune(0.02).to_text() for tree in full.trees]
    assert [tree.to_text() for tree in pruned.trees] == expected
    assert (pruned.table["n_leaves"] < full.table["n_leaves"]).all()
