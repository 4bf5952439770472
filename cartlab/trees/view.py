"""One node of a fitted tree, in the user's own column names and labels."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from cartlab.columns import Column
from cartlab.trees.fitted import FittedTree
from cartlab.trees.splits import STRIDE, Splits
from cartlab.trees.targets import Classes

Fitted = FittedTree  # The name in pickles of release 1.0.0.


@dataclass(frozen=True)
class Condition:
    """A test of one column: that a number is above `low` and at most `high`, or is in a set."""

    name: Any
    categories: tuple[Any, ...] | None = None
    low: float = -np.inf
    high: float = np.inf

    def __and__(self, other: "Condition") -> "Condition":
        if self.categories is None or other.categories is None:
            return Condition(self.name, None, max(self.low, other.low), min(self.high, other.high))
        allowed = set(other.categories)
        return Condition(self.name, tuple(each for each in self.categories if each in allowed))

    def __str__(self) -> str:
        name = column_name(self.name)
        if self.categories is not None:
            return f"{name} in {{{', '.join(map(category_name, self.categories))}}}"
        if self.high == np.inf:
            return f"{name} > {number(self.low)}"
        lower = f"{number(self.low)} < " if self.low > -np.inf else ""
        return f"{lower}{name} <= {number(self.high)}"


def column_name(name: Any) -> str:
    """Call the columns of an array x0, x1 and so on."""
    return f"x{name}" if isinstance(name, (int, np.integer)) else str(name)


def category_name(category: Any) -> str:
    """Return a category as a member of a set: in quotes if it could be read as several, or none."""
    text = str(category)
    is_plain = text and text == text.strip() and set(text).isdisjoint(',{}"\n')
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def number(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def conditions(
    splits: Splits, k: int, column: Column, gone: frozenset[Any]
) -> tuple[Condition, Condition]:
    """Return what split k sends left and right, without the categories that are `gone`."""
    threshold = float(splits.threshold[k])
    if column.levels is None:
        yes, no = Condition(column.name, high=threshold), Condition(column.name, low=threshold)
    else:
        codes = np.arange(len(column.levels))
        is_yes, is_no = codes <= threshold, codes > threshold
        own = slice(*splits.listed.searchsorted([k * STRIDE, (k + 1) * STRIDE]))
        listed = splits.listed[own] % STRIDE
        is_yes[listed], is_no[listed] = splits.listed_yes[own], ~splits.listed_yes[own]
        sides = ([column.levels[code] for code in codes[side]] for side in (is_yes, is_no))
        yes, no = (Condition(column.name, tuple(c for c in s if c not in gone)) for s in sides)
    return (no, yes) if splits.flipped[k] else (yes, no)


class Question(NamedTuple):
    """A node's primary split, or one of its surrogates."""

    feature: int  # the position of its column
    left: Condition
    right: Condition
    threshold: float
    score: float  # the gain, or a surrogate's agreement


def questions(node: "Node") -> Iterator[Question]:
    """Yield the primary split of an internal node, and then its surrogates, best first."""
    tree = node._tree
    k = tree.nodes.internal[node.index]
    for splits in tree.nodes.routing.splits:
        if math.isfinite(splits.score[k]):
            feature = int(splits.feature[k])
            sides = conditions(
                splits, k, tree.columns[feature], node._gone.get(feature, frozenset())
            )
            yield Question(feature, *sides, float(splits.threshold[k]), float(splits.score[k]))


@dataclass(frozen=True)
class Surrogate:
    """A split on another `feature`, used in place of a node's own when a row has a missing value.

    `rule` says what goes left. `agreement` is the proportion of the node's rows, among those that
    its own split can send, that the surrogate sends the same way. `adjusted` rescales that so that
    following the majority scores 0 and a perfect copy scores 1.
    """

    feature: Any
    rule: str
    agreement: float
    adjusted: float

    def __repr__(self) -> str:
        return f"Surrogate({self.rule}, agreement {self.agreement:.3f})"


class Node:
    """A node of a fitted tree. Start from `tree.root_`, and follow `left` and `right`.

    Every node has `index` (as `tree.apply` gives it), `depth`, `n_samples`, `weight`, `impurity`,
    `prediction` and `is_leaf`. In a classification tree `counts` holds the weight of each class,
    after any priors, and `proba` their proportions; in a regression tree both are None.

    A split node has `feature`, `rule` (the text of what goes left), and either `threshold` or the
    `categories` that go left. `gain` is the decrease in impurity, or the twoing score, by which the
    split won; it counts only rows that have the feature, and weighs the classes by any costs.
    In a leaf these are None, and `gain` is 0.
    """

    # For each feature, the categories that the splits above send elsewhere.
    _gone: Mapping[int, frozenset[Any]] = {}

    def __init__(self, tree: FittedTree, index: int, gone: Mapping[int, frozenset[Any]] = _gone):
        nodes, target, self._gone = tree.nodes, tree.target, gone
        self._tree, self.index, self.is_leaf = tree, index, not nodes.is_split[index]
        summary, value = nodes.summary, nodes.summary.value[index].copy()
        self.n_samples, self.weight = int(summary.n_rows[index]), float(summary.weight[index])
        self.depth, self.impurity = int(nodes.depth[index]), float(summary.impurity[index])
        self.counts: Any = value if isinstance(target, Classes) else None
        self.feature: Any = None
        self.threshold: float | None = None
        self.categories: tuple[Any, ...] | None = None
        self.rule: str | None = None
        self.gain = 0.0
        if not self.is_leaf:
            _, left, _, threshold, self.gain = next(questions(self))
            self.feature, self.categories, self.rule = left.name, left.categories, str(left)
            self.threshold = threshold if left.categories is None else None

    @cached_property
    def prediction(self) -> Any:
        """The class of lowest expected cost, or the mean response."""
        target, value = self._tree.target, self._tree.nodes.summary.value[[self.index]]
        return target.name(target.decide(target.estimate(value))).tolist()[0]

    @cached_property
    def proba(self) -> Any:
        """The proportion of each class; None in a regression tree."""
        return None if self.counts is None else self._tree.target.estimate(self.counts)

    @property
    def left(self) -> Any:
        """The child for the rows that meet the rule; None in a leaf."""
        return self._child(1)

    @property
    def right(self) -> Any:
        """The child for the other rows; None in a leaf."""
        return self._child(2)

    @property
    def n_leaves(self) -> int:
        """The number of leaves in the subtree that starts at this node."""
        return int(self._tree.nodes.n_leaves[self.index])

    @property
    def surrogates(self) -> tuple[Surrogate, ...]:
        """The surrogates, best first: each has `feature`, `rule`, `agreement` and `adjusted`."""
        if self.is_leaf:
            return ()
        nodes, found = self._tree.nodes, []
        fraction = float(nodes.routing.left_fraction[nodes.internal[self.index]])
        for each in list(questions(self))[1:]:
            agreed = round(each.score, 12)
            adjusted = 1 - (1 - agreed) / min(fraction, 1 - fraction)
            found.append(Surrogate(each.left.name, str(each.left), agreed, adjusted))
        return tuple(found)

    def _child(self, side: int) -> Any:
        if self.is_leaf:
            return None
        gone, k = self._gone, int(self._tree.nodes.internal[self.index])
        if self.categories is not None:
            feature, left, right, *_ = next(questions(self))
            other = (right if side == 1 else left).categories or ()
            gone = {**gone, feature: gone.get(feature, frozenset()).union(other)}
        return Node(self._tree, 2 * k + side, gone)

    def __eq__(self, other: object) -> bool:
        same_tree = isinstance(other, Node) and self._tree.nodes is other._tree.nodes
        return same_tree and hash(self) == hash(other)

    def __hash__(self) -> int:
        return self.index

    def __repr__(self) -> str:
        return f"Node({self.rule or 'leaf'}: {describe(self)})"


def describe(node: Node) -> str:
    """Return a node's prediction, size and class counts in a few words."""
    if node.counts is None:
        return f"{mean_of(node)}, n = {node.n_samples}"
    counts = ", ".join(map(_count, node.counts.tolist()))
    return f"{node.prediction}, n = {node.n_samples} [{counts}]"


def class_counts(node: Node) -> list[str]:
    """Return each class with its count, as in "ham: 3". Among many classes, skip the absent."""
    target: Any = node._tree.target
    pairs = [(target.labels[k], node.counts[k]) for k in target.shown_order]
    return [f"{category_name(label)}: {_count(n)}" for label, n in pairs if n or len(pairs) <= 3]


def impurity_of(node: Node, mse_digits: int = 6) -> str:
    """Return a node's impurity with the name of its measure, as in "gini = 0.375"."""
    target = node._tree.target
    name = target.criterion.impurity.__name__ if isinstance(target, Classes) else "MSE"
    rounded = float(f"{node.impurity:.{4 if node.counts is not None else mse_digits}g}")
    return f"{name} = {rounded:g}"


def mean_of(node: Node) -> str:
    """Return a node's mean to six digits, or more if the target varies only in its last digits."""
    spread = math.sqrt(node._tree.nodes.summary.impurity[0])
    extra = np.log10(abs(node.prediction) / spread) - 2 if node.prediction and spread else 0
    return f"{node.prediction:.{6 + int(min(max(extra, 0), 11))}g}"


def _count(count: float) -> str:
    return number(count) if count % 1 == 0 else f"{count:.4g}"
