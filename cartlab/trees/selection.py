"""Three ways to choose a tree with rows that it was not grown on."""

import copy
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from cartlab.columns import check_choice, check_order, warn
from cartlab.columns.messages import show
from cartlab.estimator import clone
from cartlab.sampling import assign_folds, holdout_mask
from cartlab.trees import pruning
from cartlab.trees.engine import Grower
from cartlab.trees.estimators import Tree
from cartlab.trees.fitted import FittedTree
from cartlab.trees.results import FoldChoice, PruningChoice
from cartlab.trees.rounding import TIE, first_best
from cartlab.trees.targets import Classes
from cartlab.trees.training import read_training, refuse_counts_as_weights


def prune_by_cv(
    tree: Tree,
    X: Any,
    y: Any,
    folds: Any = 10,
    rule: str = "1se",
    random_state: int | None = 0,
    sample_weight: Any = None,
) -> PruningChoice:
    """Grow a tree with the parameters of `tree`, and prune it at an alpha from cross-validation.

    Each fold's tree is pruned at the geometric means of successive alphas and scored on the rows
    that it left out, by the cost of its errors or its squared error. "min" takes the subtree with
    the lowest `cv_risk`; "1se" takes the smallest within one standard error, `cv_se`, of that.
    That choice is the `rule`. `tree` need not be fitted, and is not changed.

    `X`, `y` and `sample_weight` are as in `fit`. `folds` is as in `assign_folds`, and
    `random_state` is the seed that makes the folds. The result is a `PruningChoice`.

    >>> from cartlab import ClassificationTree
    >>> X, y = [[x] for x in range(40)], [0] * 10 + [1] + [0] * 9 + [1] * 20
    >>> prune_by_cv(ClassificationTree(), X, y).tree.n_leaves_
    2
    """
    check_choice("rule", rule, ["1se", "min"])
    full = clone(_require_tree(tree), ccp_alpha=None)
    training = read_training(full, X, y, sample_weight)
    check_order(X=X, y=y, folds=folds)
    if not is_list_like(folds):
        refuse_counts_as_weights(training, "cross-validation")
    fold = assign_folds(training.y, folds, random_state, isinstance(training.target, Classes))
    grower = Grower(training)
    table = full.set_fitted(*grower.grow(np.ones((1, len(fold))))).pruning_path()
    roots = np.sqrt(table["alpha"].to_numpy())
    alphas = np.append(roots[:-1] * roots[1:], np.inf)
    risk, se = cross_validate(grower, fold, alphas, scale=table["risk"].iloc[-1])
    alpha = float(table["alpha"].iloc[chosen_row(risk, se, rule)])
    pruned = full.prune(alpha)
    if pruned.n_leaves_ == 1 < full.n_leaves_:
        _warn_of_rare_class(pruned)
    return PruningChoice(pruned, table.assign(cv_risk=risk, cv_se=se), alpha, rule)


def chosen_row(cv_risk: np.ndarray, cv_se: np.ndarray, rule: str) -> int:
    """Return the row of a pruning path that the rule chooses. Later rows are smaller trees.

    >>> risk, se = np.array([0.25, 0.20, 0.22, 0.40]), np.full(4, 0.03)
    >>> chosen_row(risk, se, "min"), chosen_row(risk, se, "1se")
    (1, 2)
    """
    best = np.flatnonzero(cv_risk <= cv_risk.min() * (1 + TIE))[-1]
    limit = cv_risk[best] + (cv_se[best] if rule == "1se" else 0)
    return int(np.flatnonzero(cv_risk <= limit * (1 + TIE))[-1])


def _warn_of_rare_class(root_only: Any) -> None:
    """Explain a tree that was pruned to its root because its errors all cost the same."""
    proportions = root_only.root_.proba
    if proportions is None or root_only.costs is not None or proportions.max() < 0.7:
        return
    labels, common = root_only.classes_.tolist(), proportions.argmax()
    costs = {
        (label, labels[common]): round(proportions[common] / proportion)
        for label, proportion in zip(labels, proportions, strict=True)
        if 0 < proportion < proportions[common]
    }
    warn(
        f"Pruning left only the root, which predicts {show(labels[common])} for every row. That "
        f"class has {proportions[common]:.0%} of the rows, and no split clearly lowers the error "
        "rate. To find a rare class, make it costly to miss. For example, give the tree "
        f"costs={costs}."
    )


def prune_by_holdout(tree: Tree, X_val: Any, y_val: Any, sample_weight: Any = None) -> Any:
    """Return a new tree, made by reduced-error pruning on rows that `tree` was not grown on.

    `X_val`, `y_val` and `sample_weight` are the features, targets and weights of those rows.
    From the bottom up, a node becomes a leaf if that does no worse on these rows than its branch.
    The result is the smallest of the subtrees that do best on them.

    >>> from cartlab import ClassificationTree
    >>> tree = ClassificationTree().fit([[1], [2], [3], [4], [5], [6]], [0, 1, 0, 0, 1, 1])
    >>> tree.n_leaves_, prune_by_holdout(tree, [[2], [6]], [0, 1]).n_leaves_
    (4, 2)
    """
    check_order(X_val=X_val, y_val=y_val, sample_weight=sample_weight)
    fitted = _require_tree(tree).fitted_
    nodes = pruning.reduce_error(fitted.nodes, fitted.node_losses(X_val, y_val, sample_weight))
    return copy.copy(tree).set_fitted(fitted._replace(nodes=nodes))


def best_fold_tree(
    tree: Tree, X: Any, y: Any, holdout: float = 0.2, folds: Any = 10, random_state: int | None = 0
) -> FoldChoice:
    """Hold some rows out, grow a tree without each fold of the rest, and keep the one that wins.

    The trees have the parameters of `tree`. `holdout` is the fraction of the rows of `X` and `y`
    that is held out; `folds` and `random_state` are as in `prune_by_cv`. The score is accuracy, or
    R squared, on the held-out rows, and a tie goes to the first tree. We do not recommend this
    method: it chooses no alpha, and the winner's score is optimistic. It returns a `FoldChoice`,
    whose `table` has each tree's `n_samples`, `n_leaves` and `score`.

    >>> from cartlab import ClassificationTree
    >>> X, y = [[x] for x in range(100)], [0] * 50 + [1] * 50
    >>> best_fold_tree(ClassificationTree(), X, y).tree.root_.n_samples
    72
    """
    template = clone(_require_tree(tree))
    training = read_training(template, X, y, None)
    check_order(X=X, y=y, folds=folds)
    target, y, stratify = training.target, training.y, isinstance(training.target, Classes)
    held = holdout_mask(y, holdout, random_state, stratify)
    if is_list_like(folds):
        folds = assign_folds(y, folds)[~held]
    fold = np.full(len(y), -1)
    fold[~held] = assign_folds(y[~held], folds, random_state, stratify)
    fitted = [each.prune(tree.ccp_alpha) for each in grow_fold_trees(Grower(training), fold)]
    trees = [copy.copy(template).set_fitted(each) for each in fitted]
    decisions = [target.decide(each.estimate(training.table.values[held])) for each in fitted]
    scores = np.array([target.score(y[held], each, training.weights[held]) for each in decisions])
    sizes = [(each.root_.n_samples, each.n_leaves_) for each in trees]
    table = pd.DataFrame(sizes, columns=["n_samples", "n_leaves"]).assign(score=scores)
    best = int(first_best(scores))
    return FoldChoice(
        trees[best], table.rename_axis("fold"), trees, best, float(scores[best]), held
    )


def cross_validate(
    grower: Grower, fold: np.ndarray, alphas: np.ndarray, scale: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return the mean held-out loss at each alpha, and its standard error."""
    # Losses are squared below, so count them in a unit near `scale`. A power of 2 rounds nothing.
    unit = 2.0 ** np.frexp(scale)[1]
    y, weights = grower.training.y, grower.training.weights / grower.training.weights.sum()
    sums = np.zeros((3, len(alphas)))
    for k, tree in enumerate(grow_fold_trees(grower, fold)):
        held, by_node = np.flatnonzero(fold == k), np.zeros((3, len(tree.nodes)))
        for rows, node, loss in tree.losses(grower.training.table.values, y, held):
            part = weights[rows] * (loss / unit)
            for total, term in zip(by_node, (part, part**2, part * weights[rows]), strict=True):
                np.add.at(total, node, term)
        collapse = tree.collapse_alphas()
        sums += [pruning.sum_over_leaves(tree.nodes, collapse, total, alphas) for total in by_node]
    risk, squares, cross = sums.clip(min=0)
    # The variance of a weighted mean, sum((weights * (loss - risk)) ** 2), multiplied out.
    variance = np.maximum(squares - 2 * risk * cross + risk**2 * (weights @ weights), 0)
    return risk * unit, np.sqrt(variance) * unit


def grow_fold_trees(grower: Grower, fold: np.ndarray) -> Iterator[FittedTree]:
    """Yield a tree grown without each fold. Rows of fold -1 are never used."""
    if len(np.unique(fold[(fold >= 0) & (grower.training.weights > 0)])) < 2:
        raise ValueError("All the rows that have weight are in one fold. Use other folds.")
    left_out, batch = np.arange(fold.max() + 1), grower.batch_size
    for start in range(0, len(left_out), batch):
        yield from grower.grow((fold != left_out[start : start + batch, None]) & (fold >= 0))


def _require_tree(tree: Any) -> Tree:
    if not isinstance(tree, Tree):
        raise TypeError(
            f"tree must be a ClassificationTree() or a RegressionTree(), not {tree!r:.60}."
        )
    return tree
