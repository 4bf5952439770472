"""The workbench in which a reader prunes a small tree, one weakest link after another."""

from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any

from matplotlib.colors import to_hex

from cartlab.explore import stills
from cartlab.explore.workbench import Workbench
from cartlab.plot.colours import class_colours
from cartlab.trees.view import Node, category_name, column_name, number, questions

MAX_LEAVES = 8
MAX_CLASSES = 4


def weakest_links(tree: Any, positive: Any) -> Workbench:
    """Return the workbench of `explore.tree(tree, links=True)`."""
    nodes = [tree.root_]
    for node in nodes:  # The list grows as it is read, which gives the breadth-first order.
        nodes += [] if node.is_leaf else [node.left, node.right]
    _check_countable(tree, nodes)
    classes, order = tree.classes_.tolist(), tree.fitted_.target.shown_order
    colours, letters = (
        class_colours(classes, positive),
        dict(zip(nodes, ascii_uppercase, strict=False)),
    )

    def link(node: Node) -> dict[str, Any]:
        """Return a branch as browser/links/strengths.js describes it."""
        counts = [int(node.counts[k]) for k in order]
        predicted = order.index(classes.index(node.prediction))
        told = {"letter": letters[node], "counts": counts, "predicted": predicted, "children": []}
        if not node.is_leaf:
            told |= {"feature": column_name(node.feature), "answers": _answers(node)}
            told["children"] = [link(node.left), link(node.right)]
        return told

    root = link(tree.root_)
    given = {"root": root, "classes": [str(classes[k]) for k in order]}
    given["colours"] = [to_hex(colours[k]) for k in order]
    marks = [*_marks(root, given["colours"], 0, 0)]
    still = stills.picture(70 * tree.n_leaves_ + 10, 60 * nodes[-1].depth + 60, marks)
    return Workbench("links", "A tree to prune by its weakest links", given, still)


def _check_countable(tree: Any, nodes: list[Node]) -> None:
    """Refuse a tree that is too large for the table, or whose risk is not a number of mistakes."""
    if tree.root_.counts is None:
        fault = "is a regression tree"
    elif tree.costs is not None or tree.priors is not None:
        fault = "has costs or priors"
    elif tree.ccp_risk != "error":
        fault = "is pruned by its impurity"
    elif any((node.counts % 1).any() for node in nodes):
        fault = "has weights that are not whole numbers"
    elif len(tree.classes_) > MAX_CLASSES:
        fault = f"has {len(tree.classes_)} classes"
    else:
        fault = ""
    if fault:
        raise ValueError(
            f"links=True counts the mistakes among at most {MAX_CLASSES} classes, and this tree "
            f"{fault}. Leave out links=True: each node then shows the alpha at which it is pruned."
        )
    if tree.n_leaves_ > MAX_LEAVES:
        raise ValueError(
            f"This tree has {tree.n_leaves_:,} leaves, and links=True takes at most {MAX_LEAVES}. "
            f"Prune it first, as in tree.prune(n_leaves={MAX_LEAVES})."
        )


def _answers(node: Node) -> list[str]:
    """Return what goes left, and what goes right."""
    split = next(questions(node))
    if node.categories is None:
        return [f"{sign} {number(split.threshold)}" for sign in "≤>"]
    return [", ".join(map(category_name, s.categories or ())) for s in (split.left, split.right)]


def _n_leaves(link: Any) -> int:
    return sum(map(_n_leaves, link["children"])) or 1


def _marks(link: Any, colours: Any, before: int, depth: int) -> Iterator[str]:
    """Yield the still picture of a branch that has so many leaves to its left."""
    x, y = 5 + 70 * before + 35 * _n_leaves(link), 30 + 60 * depth
    colour = "white" if link["children"] else colours[link["predicted"]]
    yield stills.box(x, y, 64, 38, colour, link["letter"], ", ".join(map(str, link["counts"])))
    for child in link["children"]:
        yield stills.stroke(f"M{x} {y + 19}L{5 + 70 * before + 35 * _n_leaves(child)} {y + 41}")
        yield from _marks(child, colours, before, depth + 1)
        before += _n_leaves(child)
