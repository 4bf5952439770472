"""The workbench in which a reader prunes a fitted tree, and follows a row through it."""

import copy
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from matplotlib.colors import Normalize, to_hex
from pandas.api.types import infer_dtype

from cartlab.columns import check_number, check_order, read_like
from cartlab.columns.containers import as_frame, as_row
from cartlab.explore import stills
from cartlab.explore.links import weakest_links
from cartlab.explore.workbench import Workbench
from cartlab.plot.colours import class_colours, response_colours
from cartlab.trees.estimators import Tree
from cartlab.trees.fitted import FittedTree
from cartlab.trees.splits import majority_is_left
from cartlab.trees.view import Node, class_counts, column_name, mean_of, questions

MAX_LEAVES = 64
MAX_COUNTS = 4  # With more classes, a leaf has no room for their counts.


def tree(
    fitted_tree: Any,
    X: Any = None,
    y: Any = None,
    *,
    row: Any = None,
    positive: Any = None,
    links: bool = False,
) -> Workbench:
    """Return a workbench in which you prune `fitted_tree`, and follow a row through it.

    Each node shows the alpha at which it is pruned, rounded up as in `pruning_path`. If `X` and
    `y` hold rows that the tree was not grown on, each subtree also shows its error on them: the
    mean cost if the tree has costs or priors. Given a `row`, the workbench starts with its path.
    The class `positive` is orange. The limit is 64 leaves. The tree itself is not changed:
    the workbench shows the call of `subtree` that gives you the tree that you have made.

    With `links=True` you prune by hand instead, beside a table of each node's strength, and learn
    whether you cut the weakest link. That table counts mistakes, so it takes a classification tree
    without costs or priors, of at most 8 leaves and 4 classes.

    >>> from cartlab import ClassificationTree
    >>> tree(ClassificationTree().fit([[1], [2], [3]], ["ham", "spam", "ham"]))
    Workbench: A tree of 3 leaves to prune
    """
    _check_tree(fitted_tree, "tree")
    if links:
        if any(each is not None for each in (X, y, row)):
            raise ValueError("links=True uses only the training counts. Leave out X, y and row.")
        return weakest_links(fitted_tree, positive)
    if (n_leaves := fitted_tree.n_leaves_) > MAX_LEAVES:
        raise ValueError(
            f"This tree has {n_leaves:,} leaves, and explore.tree takes at most {MAX_LEAVES}. "
            "Prune it first, as in tree.prune(n_leaves=20)."
        )
    if (X is None) != (y is None):
        raise ValueError("Give both X and y of the held-out rows, or neither. One row is row=...")
    check_order(X=X, y=y)
    values = np.full(fitted_tree.n_features_in_, np.nan)
    if row is not None:
        values = read_like(as_row(row, "row"), fitted_tree.columns_)[0]
    errors = (
        np.zeros(2 * n_leaves - 1) if X is None else fitted_tree.fitted_.node_losses(X, y) / len(y)
    )
    root = _branches(fitted_tree, errors, positive)
    flags = _flags(X) | _flags(None if row is None else as_row(row, "row"))
    features = [
        {"name": column_name(c.name), "categories": c.levels and list(map(str, c.levels))}
        | ({"isFlag": True} if c.name in flags and c.levels is None else {})
        for c in fitted_tree.columns_
    ]
    is_weighed = any(getattr(fitted_tree, name, None) is not None for name in ("costs", "priors"))
    error = "MSE" if fitted_tree.root_.counts is None else "cost" if is_weighed else "error"
    given = {"root": root, "features": features, "isTracing": row is not None}
    given |= {"row": [None if np.isnan(value) else value for value in values.tolist()]}
    given |= {"heldOut": "" if X is None else f"held-out {error}"}
    given |= {"classes": [] if error == "MSE" else _class_names(fitted_tree.fitted_)}
    still = stills.picture(480, 200, list(_marks(root, features, 240, 28, 120)))
    title = f"A tree of {n_leaves} {'leaf' if n_leaves == 1 else 'leaves'} to prune"
    return Workbench("tree", title, given, still)


def subtree(fitted_tree: Any, nodes: Iterable[int]) -> Any:
    """Return a new tree in which these `nodes` of `fitted_tree` are leaves.

    A node is given by its `index`. `explore.tree` shows the list for a tree that you prune by hand.

    >>> from cartlab import ClassificationTree
    >>> full = ClassificationTree().fit([[1], [2], [3]], ["ham", "spam", "ham"])
    >>> full.n_leaves_, subtree(full, [full.root_.right.index]).n_leaves_
    (3, 2)
    """
    _check_tree(fitted_tree, "subtree")
    fitted = fitted_tree.fitted_
    unwanted = np.zeros(len(fitted.nodes), dtype=bool)
    for node in nodes if isinstance(nodes, Iterable) else [nodes]:
        check_number("each of nodes", node, low=0, high=len(unwanted) - 1, whole=True)
        unwanted[node] = True
    pruned = fitted._replace(nodes=fitted.nodes.collapse(unwanted))
    return copy.copy(fitted_tree).set_fitted(pruned)


def _check_tree(fitted_tree: Any, function: str) -> None:
    if not isinstance(fitted_tree, Tree):
        raise TypeError(
            f"explore.{function} takes a fitted ClassificationTree or RegressionTree of cartlab, "
            f"not {fitted_tree!r:.60}. Fit one, or take one out, as in forest.estimators_[0] or "
            "prune_by_cv(...).tree."
        )


def _flags(table: Any) -> set[Any]:
    """Return the columns that hold True and False. A fitted tree knows them only as 1 and 0."""
    if table is None:
        return set()
    return {name for name, values in as_frame(table).items() if infer_dtype(values) == "boolean"}


def _class_names(tree: Any) -> list[str]:
    return [str(tree.target.labels[k]) for k in tree.target.shown_order]


def _branches(tree: Any, errors: np.ndarray, positive: Any) -> dict[str, Any]:
    """Return the tree as browser/tree/pruning.js describes it."""
    fitted, nodes, path = tree.fitted_, tree.fitted_.nodes, tree.pruning_path()
    risks, alphas, predicted = fitted.risks(), fitted.collapse_alphas(), fitted.decisions()
    if tree.root_.counts is None:
        colours = response_colours(Normalize()(predicted))
    else:
        colours = list(map(to_hex, class_colours(tree.classes_.tolist(), positive)[predicted]))

    def branch(node: Node) -> dict[str, Any]:
        at, name = node.index, mean_of(node) if node.counts is None else str(node.prediction)
        exact = {"risk": risks[at], "error": errors[at], "alpha": alphas[at]}
        # The last digits of a sum can differ between processors.
        told: dict[str, Any] = {key: float(f"{value:.12g}") for key, value in exact.items()}
        told |= {"prediction": name, "colour": colours[at], "n": node.n_samples, "children": []}
        if node.counts is not None:
            shown = node.counts[fitted.target.shown_order].tolist()
            if len(shown) <= MAX_COUNTS:
                told["counts"] = [float(f"{n:.{12 if n % 1 == 0 else 4}g}") for n in shown]
            else:
                told["among"] = ", ".join(class_counts(node))
        if not node.is_leaf:
            told |= {
                "index": at,
                "shownAlpha": path.caption(alphas[at]),
                "questions": [*_questions(fitted, node)],
            }
            told["majority"] = int(
                ~majority_is_left(nodes.routing.left_fraction[nodes.internal[at]])
            )
            told["children"] = [branch(node.left), branch(node.right)]
        return told

    return branch(tree.root_)


def _questions(tree: FittedTree, node: Node) -> Iterator[dict[str, Any]]:
    """Yield a node's split, and then its surrogates."""
    for feature, *sides, threshold, _ in questions(node):
        rule = str(sides[0]).removeprefix(f"{column_name(sides[0].name)} ")
        if levels := tree.columns[feature].levels:
            code = {level: at for at, level in enumerate(levels)}
            codes = [[code[level] for level in side.categories or ()] for side in sides]
            yield {"feature": feature, "rule": rule, "sides": codes}
        else:
            cut = {"threshold": threshold, "flipped": rule.startswith(">")}
            yield {"feature": feature, "rule": rule.replace("<=", "≤"), **cut}


def _marks(branch: Any, features: Any, x: float, y: float, reach: float) -> Iterator[str]:
    """Yield the still picture of a branch. It has room for three levels."""
    if not branch["children"]:
        yield stills.box(x, y, 112, 40, branch["colour"], branch["prediction"])
        return
    split = branch["questions"][0]
    yield stills.box(x, y, 112, 40, "white", features[split["feature"]]["name"], split["rule"])
    for child, side in zip(branch["children"], (x - reach, x + reach), strict=True):
        yield stills.stroke(f"M{x} {y + 20}L{side} {y + (50 if reach > 30 else 30)}")
        yield from _marks(child, features, side, y + 70, reach / 2) if reach > 30 else ()
