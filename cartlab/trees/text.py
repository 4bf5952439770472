"""A tree in words: as an outline, as a table of rules, and as the path of one row."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from cartlab.metrics.display import TextTable
from cartlab.trees.fitted import FittedTree
from cartlab.trees.rounding import nearly
from cartlab.trees.targets import Classes
from cartlab.trees.view import (
    Condition,
    Node,
    category_name,
    class_counts,
    column_name,
    describe,
    impurity_of,
    mean_of,
    number,
    questions,
)

RuleTable = TextTable  # The name in pickles of release 1.0.0.
Step = tuple[Node, Any]


class Text(str):
    """A string that a notebook shows as it would be printed."""

    def __repr__(self) -> str:
        return str(self)


def walk(tree: FittedTree, max_depth: float = np.inf) -> Iterator[Step]:
    """Yield each node before its children, with the last condition on the way to it."""
    predictions = tree.target.name(tree.decisions()).tolist()  # All at once is much quicker.
    waiting: list[Step] = [(Node(tree, 0), "all rows")]
    while waiting:  # A stack in place of recursion, which Python stops at a depth of 1,000.
        node, _ = step = waiting.pop()
        node.prediction = predictions[node.index]
        yield step
        if not node.is_leaf and node.depth < max_depth:
            question = next(questions(node))
            waiting += [(node.right, question.right), (node.left, question.left)]


def outline(tree: FittedTree, max_depth: float, impurity: bool) -> Text:
    lines = []
    for node, last in walk(tree, max_depth):
        mark = " *" if node.is_leaf else " ..." if node.depth == max_depth else ""
        detail = f", {impurity_of(node)}" if impurity else ""
        lines.append(f"{'  ' * node.depth}{last}: {describe(node)}{detail}{mark}")
    return Text("\n".join(lines))


def rule_table(tree: FittedTree) -> pd.DataFrame:
    rules = {}
    # For each depth, the conditions on the way to the latest node, by column, with their text.
    paths: dict[int, dict[Any, tuple[Condition, str]]] = {0: {}}
    for node, last in walk(tree):
        if node.depth > 0:
            above = paths[node.depth - 1]
            merged = above[last.name][0] & last if last.name in above else last
            paths[node.depth] = above | {last.name: (merged, str(merged))}
        if node.is_leaf:
            rule = " and ".join(text for _, text in paths[node.depth].values()) or last
            rules[node.index] = rule, node.prediction, node.n_samples
    leaves = np.array(list(rules))
    columns = ["rule", "prediction", "n_samples"]
    table = TextTable(list(rules.values()), pd.Index(leaves, name="leaf"), columns)
    if isinstance(tree.target, Classes):
        table["proba"] = tree.estimate_in(leaves)[np.arange(len(leaves)), tree.decisions()[leaves]]
    return table


def explanation(tree: FittedTree, row: np.ndarray) -> Text:
    """Tell the path of one encoded row, (1, features): each question on the way, and its answer."""
    node, lines = Node(tree, 0), []
    for _, (child,) in list(tree.nodes.descend(row, np.array([0])))[1:]:
        is_yes = child % 2 == 1  # Left children have the odd numbers.
        lines.append(f"{node.rule}? {'yes' if is_yes else 'no'} ({_reason(tree, node, row[0])})")
        node = node.left if is_yes else node.right
    return Text("\n".join([*lines, *_conclusion(tree, node)]))


def _reason(tree: FittedTree, node: Node, row: np.ndarray) -> str:
    """Return the value of the row that answers the node's question."""
    problem = ""
    for feature, asked, other, *_ in questions(node):
        value, levels, name = row[feature], tree.columns[feature].levels, column_name(asked.name)
        if np.isnan(value):
            problem = problem or f"{name} is missing"
            continue
        fact = f"{name} = {category_name(levels[int(value)]) if levels else number(value)}"
        if levels and levels[int(value)] not in (asked.categories or ()) + (other.categories or ()):
            problem = problem or f"no training row here had {fact}"
            continue
        return f"{problem}; the surrogate asks {asked}, and {fact}" if problem else fact
    return f"{problem} and no surrogate applies, so follow the majority"


def _conclusion(tree: FittedTree, leaf: Node) -> list[str]:
    """Return the prediction, and the training rows that it comes from."""
    target, rows = tree.target, f"{leaf.n_samples:,} training row{'s' * (leaf.n_samples > 1)}"
    if not isinstance(target, Classes):
        return [f"predict {mean_of(leaf)}: the mean of {rows}"]
    weighted = "" if leaf.weight == leaf.n_samples else "weighted: "
    lines = [f"predict {leaf.prediction}: {rows} ({weighted}{', '.join(class_counts(leaf))})"]
    costs, labels = leaf.proba @ target.costs, target.labels.tolist()
    chosen, largest = labels.index(leaf.prediction), int(leaf.proba.argmax())
    if leaf.proba[chosen] < nearly(leaf.proba[largest]):
        lines.append(
            f"{labels[largest]} is the largest class, but the costs favour {leaf.prediction}: "
            f"its expected cost is {costs[chosen]:.3g} against {costs[largest]:.3g}"
        )
    return lines
