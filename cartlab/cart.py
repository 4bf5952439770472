"""All of CART, one node at a time. It is written to be read, and so it is slow.

`ClassificationTree` and `RegressionTree` grow the same trees quickly.

>>> X = {"links": [0, 1, 2, 4, 9], "sender": ["friend"] * 3 + ["stranger"] * 2}
>>> tree = fit(X, ["ham", "ham", "ham", "spam", "spam"])
>>> predict(tree, {"links": 1, "sender": "stranger"})
'ham'
>>> predict(tree, {"links": None, "sender": "stranger"})  # A surrogate answers.
'spam'
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from math import inf, log2
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from cartlab.columns import Column
from cartlab.midpoints import thresholds_between
from cartlab.tree_inputs import (
    check_row,
    check_settings,
    cost_matrix,
    read_priors,
    read_small_table,
)

TIE = 1e-12  # Scores that are this close differ only by rounding errors.


class Row(NamedTuple):
    x: dict[Any, Any]  # the value of each feature, or None if it is missing
    y: Any  # the number k of its class (0, 1, ...), or its numeric target
    weight: float  # how much it counts; the weights of the training set add up to 1
    sample_weight: float  # its weight without priors; used only for missing values


@dataclass(frozen=True)
class Settings:
    features: tuple[Column, ...]  # each has a `name`, and `levels`: its categories, if it has any
    labels: list[Any]  # the label of each class; empty for regression
    costs: np.ndarray  # costs[k, j] is the cost of predicting class j for a row of class k
    criterion: str = "gini"
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_impurity: float = 0.0
    min_impurity_decrease: float = 0.0
    categorical_split: str = "subset"
    max_surrogates: int = 5
    priors: dict[Any, float] | None = None
    ccp_risk: str = "error"  # what pruning measures: "error" or "impurity"


def weight(rows: list[Row]) -> float:
    return sum(row.weight for row in rows)


def mean(rows: list[Row]) -> float:
    return sum(row.weight * row.y for row in rows) / weight(rows)


def proportions(rows: list[Row]) -> dict[int, float]:
    """Return p_k for each class k. It is 0 for a class with no rows."""
    p, total = defaultdict[int, float](float), weight(rows)
    for row in rows:
        p[row.y] += row.weight / total
    return p


def squared_error(rows: list[Row]) -> float:
    centre = mean(rows)
    return sum(row.weight * (row.y - centre) ** 2 for row in rows) / weight(rows)


IMPURITY: dict[str, Callable[[list[Row]], float]] = {
    "error": lambda rows: 1 - max(proportions(rows).values()),
    "gini": lambda rows: 1 - sum(p**2 for p in proportions(rows).values()),
    "entropy": lambda rows: sum(p * log2(1 / p) for p in proportions(rows).values()),
    "squared_error": squared_error,
}
IMPURITY["twoing"] = IMPURITY["gini"]  # Twoing scores splits, and has no impurity of its own.


def gain(left: list[Row], right: list[Row], criterion: str) -> float:
    """Return the decrease in impurity, or the twoing score, of a split with these children."""
    rows, impurity = left + right, IMPURITY[criterion]
    p_left, p_right = weight(left) / weight(rows), weight(right) / weight(rows)
    if criterion == "twoing":
        a, b = proportions(left), proportions(right)
        return p_left * p_right / 4 * sum(abs(a[k] - b[k]) for k in proportions(rows)) ** 2
    return impurity(rows) - p_left * impurity(left) - p_right * impurity(right)


def ranked(scores: dict[Any, float], scale: float = 1) -> list[Any]:
    """Return the keys, highest score first. Ties (within TIE * scale) stay in their order."""
    values = np.array(list(scores.values()))
    n_higher = {key: (values > score + TIE * scale).sum() for key, score in scores.items()}
    return sorted(scores, key=lambda key: n_higher[key])


class Split(NamedTuple):
    """A feature, and the values that go each way: two intervals, or two sets of categories."""

    feature: Any
    left: Any
    right: Any

    def side(self, x: Any) -> str | None:
        """Return "left" or "right"; None for a missing value or a category on neither side."""
        value = x[self.feature]
        if pd.isna(value):
            return None
        return "left" if value in self.left else "right" if value in self.right else None

    def divide(self, rows: list[Row]) -> tuple[list[Row], list[Row]]:
        """Return the rows that go left and the rows that go right. The others are left out."""
        left = [row for row in rows if self.side(row.x) == "left"]
        return left, [row for row in rows if self.side(row.x) == "right"]


def thresholds(feature: Column, rows: list[Row]) -> list[Split]:
    """Return the splits of numbers, or of ordered categories: one between each two values."""
    name, order = feature.name, feature.levels
    values = {row.x[name] for row in rows} - {None}
    if order:  # Ordered categories: cut halfway between their positions in the order.
        positions = sorted(order.index(value) for value in values)
        ends = [(a + b) // 2 + 1 for a, b in pairwise(positions)]
        return [Split(name, order[:end], order[end:]) for end in ends]
    midpoints = thresholds_between(sorted(values))
    return [Split(name, pd.Interval(-inf, t, "both"), pd.Interval(t, inf)) for t in midpoints]


def subsets(feature: Column, rows: list[Row], method: str) -> list[Split]:
    """Return the splits of categories that have no order."""
    name, categories = feature.name, feature.levels or ()
    groups = {c: [row for row in rows if row.x[name] == c] for c in categories}
    present = tuple(c for c in categories if groups[c])
    if method == "one_vs_rest":  # The rest includes the categories with no rows in this node.
        return [Split(name, (c,), tuple(d for d in categories if d != c)) for c in present]
    if method == "sorted":  # With two classes or squared error, one of these is the best subset.
        scores = {c: -mean(groups[c]) for c in present}  # The minus puts the lowest mean first.
        present = tuple(ranked(scores, scale=max(abs(row.y) for row in rows)))
        lefts = [present[:end] for end in range(1, len(present))]
    else:  # Every subset that holds the first category. The others only swap left and right.
        lefts = [present[:1]]
        for c in present[1:]:
            lefts += [(*left, c) for left in lefts]
    return [Split(name, left, tuple(c for c in present if c not in left)) for left in lefts]


def best_split(rows: list[Row], settings: Settings) -> tuple[Split | None, float]:
    """Return the split with the highest gain, and that gain."""
    if settings.labels:  # Altered priors: a class weighs more if mistakes on it cost more.
        rows = [row._replace(weight=row.weight * settings.costs[row.y].sum()) for row in rows]
    method, gains = settings.categorical_split, {}
    if method == "subset" and len(settings.labels) <= 2:  # two classes, or regression
        method = "sorted"
    for feature in settings.features:
        in_order = feature.ordered or not feature.levels  # ordered categories, or numbers
        for split in thresholds(feature, rows) if in_order else subsets(feature, rows, method):
            left, right = split.divide(rows)  # Rows with a missing value are in neither.
            if min(len(left), len(right)) >= settings.min_samples_leaf:
                not_missing = weight(left + right) / weight(rows)
                gains[split] = not_missing * gain(left, right, settings.criterion)
    best = ranked(gains, scale=IMPURITY[settings.criterion](rows))
    return (best[0], gains[best[0]]) if best else (None, 0.0)


def majority_side(split: Split, rows: list[Row]) -> str:
    """Return the side that gets more of the rows that have a value. A tie goes left."""
    left, right = (sum(row.sample_weight for row in side) for side in split.divide(rows))
    return "left" if left >= right * (1 - TIE) else "right"


def surrogates(primary: Split, rows: list[Row], settings: Settings) -> dict[Split, float]:
    """Return the splits that best imitate the primary split, best first, with their agreements."""
    majority = majority_side(primary, rows)
    # The target is now the direction: y is True for a row that goes with the majority.
    rows = [Row(r.x, primary.side(r.x) == majority, r.sample_weight, r.sample_weight) for r in rows]
    known, agreement = [r for r in rows if primary.side(r.x)], {}  # rows with a known direction
    for feature in settings.features:
        in_order = feature.ordered or not feature.levels
        for split in thresholds(feature, rows) if in_order else subsets(feature, known, "sorted"):
            if feature.name != primary.feature and min(map(len, split.divide(known))) >= 2:
                for candidate in (split, Split(split.feature, left=split.right, right=split.left)):
                    same_way = [r for r in known if candidate.side(r.x) == primary.side(r.x)]
                    agreement[candidate] = weight(same_way) / weight(known)
    best: dict[Any, Split] = {}  # the best split of each feature, if it beats the majority rule
    for split in ranked(agreement):
        if split.feature not in best and agreement[split] > mean(known) + TIE:
            best[split.feature] = split
    return {split: agreement[split] for split in list(best.values())[: settings.max_surrogates]}


def route(x: Any, splits: list[Split], majority: str) -> str:
    """Return the side given by the first split that can answer, or else the majority's side."""
    for split in splits:
        if side := split.side(x):
            return side
    return majority


class Leaf(NamedTuple):
    prediction: Any
    risk: float  # R(v): the weighted loss of its training rows
    impurity: float
    n_rows: int


class InternalNode(NamedTuple):
    as_leaf: Leaf  # what it becomes if it is pruned
    split: Split
    gain: float
    surrogates: dict[Split, float]
    majority: str
    left: "Node"
    right: "Node"


Node = Leaf | InternalNode


def make_leaf(rows: list[Row], settings: Settings) -> Leaf:
    """Predict the mean target value, or the class with the lowest expected cost."""
    impurity = IMPURITY[settings.criterion](rows)
    if not settings.labels:
        return Leaf(mean(rows), weight(rows) * impurity, impurity, len(rows))
    cost = np.sum([p * settings.costs[k] for k, p in proportions(rows).items()], axis=0)
    j = ranked(dict(enumerate(-cost)), scale=cost.max())[0]  # the class with the lowest cost
    loss = impurity if settings.ccp_risk == "impurity" else float(cost[j])
    return Leaf(settings.labels[j], weight(rows) * loss, impurity, len(rows))


def grow(rows: list[Row], settings: Settings, depth: int = 0) -> Node:
    """Stop, or find the best split and grow a tree from the rows on each side."""
    leaf = make_leaf(rows, settings)
    pure = len({row.y for row in rows}) == 1 or leaf.impurity <= settings.min_impurity * (1 + TIE)
    if pure or depth == settings.max_depth or len(rows) < settings.min_samples_split:
        return leaf
    primary, decrease = best_split(rows, settings)
    if not primary or weight(rows) * max(decrease, 0) * (1 + TIE) < settings.min_impurity_decrease:
        return leaf
    others, majority = surrogates(primary, rows, settings), majority_side(primary, rows)
    left = [row for row in rows if route(row.x, [primary, *others], majority) == "left"]
    right = [row for row in rows if route(row.x, [primary, *others], majority) == "right"]
    children = grow(left, settings, depth + 1), grow(right, settings, depth + 1)
    return InternalNode(leaf, primary, decrease, others, majority, *children)


def fit(X: Any, y: Any, sample_weight: Any = None, costs: Any = None, **options: Any) -> Node:
    """Grow a tree. The options are in `Settings`; for regression, use criterion="squared_error"."""
    data = read_small_table(X, y, sample_weight, options.get("criterion") == "squared_error")
    settings = Settings(data.features, data.labels, cost_matrix(costs, data.labels), **options)
    check_settings(settings, criteria=IMPURITY)
    weights = data.weights / data.weights.sum()
    if settings.priors is not None:  # Scale each class, so that its weights add up to its prior.
        totals = np.bincount(data.y, weights)
        weights *= (read_priors(settings.priors, data.labels, totals) / totals)[data.y]
    rows = map(Row, data.x, data.y.tolist(), weights.tolist(), data.weights.tolist())
    return grow([row for row in rows if row.weight > 0], settings)


def predict(node: Node, x: Any) -> Any:
    """Return the prediction for one row, given as a dict or as `X.iloc[i]`."""
    check_row(x, splits_in(node))
    while isinstance(node, InternalNode):
        side = route(x, [node.split, *node.surrogates], node.majority)
        node = node.left if side == "left" else node.right
    return node.prediction


def splits_in(node: Node) -> list[Split]:
    return (
        []
        if isinstance(node, Leaf)
        else [node.split, *splits_in(node.left), *splits_in(node.right)]
    )


def leaves(node: Node) -> list[Leaf]:
    return [node] if isinstance(node, Leaf) else leaves(node.left) + leaves(node.right)


def link_strengths(node: Node) -> list[float]:
    """Return g(v), the risk saved for each extra leaf: first for this node, then those below."""
    if isinstance(node, Leaf):
        return []
    g = (node.as_leaf.risk - sum(leaf.risk for leaf in leaves(node))) / (len(leaves(node)) - 1)
    return [g, *link_strengths(node.left), *link_strengths(node.right)]


def prune(node: Node, alpha: float) -> Node:
    """Return the smallest subtree T with the lowest R(T) + alpha * |T|."""
    if isinstance(node, Leaf):
        return node
    branch = node._replace(left=prune(node.left, alpha), right=prune(node.right, alpha))
    return node.as_leaf if link_strengths(branch)[0] <= alpha + TIE * node.as_leaf.risk else branch


def pruning_path(tree: Node) -> dict[float, Node]:
    """Remove the weakest link until only the root is left. Return the subtree for each alpha."""
    tree = prune(tree, 0)
    path = {0.0: tree}
    while isinstance(tree, InternalNode):
        alpha = min(link_strengths(tree))
        tree = prune(tree, alpha)
        path[alpha] = tree
    return path
