"""All of CART, one node at a time. It is written to be read, and so it is slow.

The main idea comes first: `fit`, `grow`, `best_split` and `predict`. Pruning follows, and then the
parts that these use. Categories, missing values, priors and costs come last.
`ClassificationTree` and `RegressionTree` grow the same trees quickly.

The *impurity* of some rows says how mixed their targets are. The *gain* of a split is how much it
lowers the impurity. The *weight* of some rows is their share of the training set.

>>> tree = fit({"links": [0, 1, 2, 4, 9]}, ["ham", "ham", "ham", "spam", "spam"])
>>> predict(tree, {"links": 7})
'spam'
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from math import inf, log2
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from cartlab import tree_inputs
from cartlab.columns import Column
from cartlab.midpoints import thresholds_between

TIE = 1e-12  # Scores that are this close differ only by rounding errors.


# --- The main idea ---


def fit(X: Any, y: Any, sample_weight: Any = None, costs: Any = None, **options: Any) -> Node:
    """Grow a tree. The options are in `Settings`; for regression, use criterion="squared_error"."""
    rows, settings = read(X, y, sample_weight, costs, options)
    return grow(rows, settings)


def grow(rows: list[Row], settings: Settings, depth: int = 0) -> Node:
    """Return a leaf, or else split the rows in the best way and grow a tree on each side."""
    leaf = make_leaf(rows, settings)  # A node that is split keeps this too, for pruning.
    if must_stop(rows, settings, depth):
        return leaf

    split, best_gain = best_split(rows, settings)
    if split is None or gains_too_little(best_gain, rows, settings):
        return leaf

    # A row whose value is missing follows a split on another feature, or else most of the rows.
    backups = surrogates(split, rows, settings)
    majority = majority_side(split, rows)

    left_rows, right_rows = [], []
    for row in rows:
        if route(row.x, [split, *backups], majority) == "left":
            left_rows.append(row)
        else:
            right_rows.append(row)

    left = grow(left_rows, settings, depth + 1)
    right = grow(right_rows, settings, depth + 1)
    return InternalNode(leaf, split, best_gain, backups, majority, left, right)


def best_split(rows: list[Row], settings: Settings) -> tuple[Split | None, float]:
    """Try every split of every feature. Return the one with the highest gain, and that gain."""
    rows = weighted_by_costs(rows, settings)
    gains = {}
    for feature in settings.features:
        for split in candidates(feature, rows, settings):
            left, right = split.divide(rows)
            if min(len(left), len(right)) >= settings.min_samples_leaf:
                not_missing = weight(left + right) / weight(rows)  # 1 if no value is missing
                gains[split] = not_missing * gain(left, right, settings.criterion)
    if not gains:
        return None, 0.0
    impurity = IMPURITY[settings.criterion](rows)
    best = ranked(gains, scale=impurity)[0]  # the highest gain; in a tie, the first
    return best, gains[best]


def predict(node: Node, x: Any) -> Any:
    """Follow the splits down to a leaf. `x` is one row, given as a dict or as `X.iloc[i]`."""
    tree_inputs.check_row(x, splits_in(node))
    while isinstance(node, InternalNode):
        side = route(x, [node.split, *node.surrogates], node.majority)
        node = node.left if side == "left" else node.right
    return node.prediction


# --- Pruning ---


def prune(node: Node, alpha: float) -> Node:
    """Return the smallest subtree T with the lowest R(T) + alpha * |T|."""
    if isinstance(node, Leaf):
        return node
    branch = node._replace(left=prune(node.left, alpha), right=prune(node.right, alpha))
    if link_strength(branch) <= alpha + TIE * node.as_leaf.risk:
        return node.as_leaf
    return branch


def pruning_path(tree: Node) -> dict[float, Node]:
    """Remove the weakest link until only the root is left. Return the subtree for each alpha."""
    tree = prune(tree, 0)
    path = {0.0: tree}
    while isinstance(tree, InternalNode):
        alpha = min(link_strengths(tree))
        tree = prune(tree, alpha)
        path[alpha] = tree
    return path


def link_strength(node: InternalNode) -> float:
    """Return g(v): the risk that the branch below this node saves, for each extra leaf."""
    risk_of_branch = sum(leaf.risk for leaf in leaves(node))
    extra_leaves = len(leaves(node)) - 1
    return (node.as_leaf.risk - risk_of_branch) / extra_leaves


def link_strengths(node: Node) -> list[float]:
    """Return g(v) for every internal node of a tree, the root first."""
    if isinstance(node, Leaf):
        return []
    return [link_strength(node), *link_strengths(node.left), *link_strengths(node.right)]


# --- Rows, splits and trees ---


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
    max_surrogates: int | None = 5  # None keeps them all
    priors: dict[Any, float] | None = None
    ccp_risk: str = "error"  # what pruning measures: "error" or "impurity"


def read(
    X: Any, y: Any, sample_weight: Any, costs: Any, options: dict[str, Any]
) -> tuple[list[Row], Settings]:
    """Check the arguments of `fit`, and return them as rows and settings."""
    is_regression = options.get("criterion") == "squared_error"
    table = tree_inputs.read_small_table(X, y, sample_weight, is_regression)
    costs = tree_inputs.cost_matrix(costs, table.labels)
    settings = Settings(table.features, table.labels, costs, **options)
    tree_inputs.check_settings(settings, criteria=IMPURITY)

    weights = table.weights / table.weights.sum()
    weights = weighted_by_priors(weights, table.y, settings)
    rows = map(Row, table.x, table.y.tolist(), weights.tolist(), table.weights.tolist())
    return [row for row in rows if row.weight > 0], settings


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
        if value in self.left:
            return "left"
        if value in self.right:
            return "right"
        return None

    def divide(self, rows: list[Row]) -> tuple[list[Row], list[Row]]:
        """Return the rows that go left and the rows that go right. The others are left out."""
        left = [row for row in rows if self.side(row.x) == "left"]
        right = [row for row in rows if self.side(row.x) == "right"]
        return left, right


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
    left: Node
    right: Node


Node = Leaf | InternalNode


def leaves(node: Node) -> list[Leaf]:
    if isinstance(node, Leaf):
        return [node]
    return leaves(node.left) + leaves(node.right)


def splits_in(node: Node) -> list[Split]:
    if isinstance(node, Leaf):
        return []
    return [node.split, *splits_in(node.left), *splits_in(node.right)]


# --- Impurity and gain ---


def weight(rows: list[Row]) -> float:
    return sum(row.weight for row in rows)


def mean(rows: list[Row]) -> float:
    return sum(row.weight * row.y for row in rows) / weight(rows)


def proportions(rows: list[Row]) -> dict[int, float]:
    """Return p_k for each class k. It is 0 for a class with no rows."""
    p: dict[int, float] = defaultdict(float)
    total = weight(rows)
    for row in rows:
        p[row.y] += row.weight / total
    return p


def error(rows: list[Row]) -> float:
    return 1 - max(proportions(rows).values())


def gini(rows: list[Row]) -> float:
    return 1 - sum(p**2 for p in proportions(rows).values())


def entropy(rows: list[Row]) -> float:
    return sum(p * log2(1 / p) for p in proportions(rows).values())


def squared_error(rows: list[Row]) -> float:
    centre = mean(rows)
    return sum(row.weight * (row.y - centre) ** 2 for row in rows) / weight(rows)


IMPURITY: dict[str, Callable[[list[Row]], float]] = {
    "error": error,
    "gini": gini,
    "entropy": entropy,
    "squared_error": squared_error,
    "twoing": gini,  # Twoing scores splits, and has no impurity of its own.
}


def gain(left: list[Row], right: list[Row], criterion: str) -> float:
    """Return the decrease in impurity, or the twoing score, of a split with these children."""
    rows = left + right
    p_left = weight(left) / weight(rows)
    p_right = weight(right) / weight(rows)
    if criterion == "twoing":
        return p_left * p_right / 4 * distance(left, right) ** 2
    impurity = IMPURITY[criterion]
    return impurity(rows) - p_left * impurity(left) - p_right * impurity(right)


def distance(left: list[Row], right: list[Row]) -> float:
    """Return how much the class proportions of two nodes differ, added up over the classes."""
    on_left = proportions(left)
    on_right = proportions(right)
    return sum(abs(on_left[k] - on_right[k]) for k in proportions(left + right))


def ranked(scores: dict[Any, float], scale: float = 1) -> list[Any]:
    """Return the keys, highest score first. Ties (within TIE * scale) stay in their order."""
    values = np.array(list(scores.values()))
    n_higher = {}
    for key, score in scores.items():
        n_higher[key] = np.sum(values > score + TIE * scale)
    return sorted(scores, key=lambda key: n_higher[key])


# --- Leaves and stopping rules ---


def make_leaf(rows: list[Row], settings: Settings) -> Leaf:
    """Predict the mean target value, or the class with the lowest expected cost."""
    impurity = IMPURITY[settings.criterion](rows)
    if not settings.labels:  # regression
        return Leaf(mean(rows), weight(rows) * impurity, impurity, len(rows))
    k, cost = cheapest_class(rows, settings)
    loss = impurity if settings.ccp_risk == "impurity" else cost
    return Leaf(settings.labels[k], weight(rows) * loss, impurity, len(rows))


def must_stop(rows: list[Row], settings: Settings, depth: int) -> bool:
    """Tell whether a node is too deep, too small or pure enough to stay a leaf."""
    if depth == settings.max_depth or len(rows) < settings.min_samples_split:
        return True
    is_pure = len({row.y for row in rows}) == 1
    impurity = IMPURITY[settings.criterion](rows)
    return is_pure or impurity <= settings.min_impurity * (1 + TIE)


def gains_too_little(best_gain: float, rows: list[Row], settings: Settings) -> bool:
    """Tell whether a split lowers the whole tree's impurity by less than the settings ask."""
    decrease = weight(rows) * max(best_gain, 0)
    return decrease * (1 + TIE) < settings.min_impurity_decrease


# --- Candidate splits ---


def candidates(feature: Column, rows: list[Row], settings: Settings) -> list[Split]:
    """Return the splits of one feature that are worth trying."""
    if not feature.levels or feature.ordered:
        return thresholds(feature, rows)
    if settings.categorical_split == "one_vs_rest":
        return subsets(feature, rows, "one_vs_rest")
    if len(settings.labels) <= 2:  # two classes, or regression
        return subsets(feature, rows, "sorted")
    return subsets(feature, rows, "subset")


def thresholds(feature: Column, rows: list[Row]) -> list[Split]:
    """Return a split between each two neighbouring values of a feature that has an order."""
    values = {row.x[feature.name] for row in rows} - {None}
    if feature.levels:
        return ordered_splits(feature.name, feature.levels, values)
    splits = []
    for t in thresholds_between(sorted(values)):
        at_most_t = pd.Interval(-inf, t, closed="both")
        above_t = pd.Interval(t, inf)
        splits.append(Split(feature.name, at_most_t, above_t))
    return splits


# --- Categories ---


def ordered_splits(name: Any, order: tuple[Any, ...], values: set[Any]) -> list[Split]:
    """Cut the order of the categories halfway between each two that are among the `values`."""
    positions = sorted(order.index(value) for value in values)
    splits = []
    for a, b in pairwise(positions):
        end = (a + b) // 2 + 1
        splits.append(Split(name, order[:end], order[end:]))
    return splits


def subsets(feature: Column, rows: list[Row], method: str) -> list[Split]:
    """Return the splits of categories that have no order."""
    groups = {}  # the rows of each category that has any
    for category in feature.levels or ():
        if group := [row for row in rows if row.x[feature.name] == category]:
            groups[category] = group

    if method == "one_vs_rest":
        categories = feature.levels or ()  # "The rest" includes the categories with no rows.
        lefts = [(category,) for category in groups]
    elif method == "sorted":
        categories = sorted_by_mean(groups, scale=max(abs(row.y) for row in rows))
        lefts = [categories[:end] for end in range(1, len(categories))]
    else:
        categories = tuple(groups)
        lefts = every_subset(categories)

    splits = []
    for left in lefts:
        right = tuple(category for category in categories if category not in left)
        splits.append(Split(feature.name, left, right))
    return splits


def sorted_by_mean(groups: dict[Any, list[Row]], scale: float) -> tuple[Any, ...]:
    """Return the categories, from the lowest mean y to the highest."""
    minus_means = {category: -mean(group) for category, group in groups.items()}
    return tuple(ranked(minus_means, scale))


def every_subset(categories: tuple[Any, ...]) -> list[tuple[Any, ...]]:
    """Return every subset that holds the first category. The others only swap left and right."""
    found = [categories[:1]]
    for category in categories[1:]:
        found += [(*subset, category) for subset in found]
    return found[:-1]  # The last has all the categories, and so is no split.


# --- Missing values ---


def route(x: Any, splits: list[Split], majority: str) -> str:
    """Return the side given by the first split that can answer, or else the majority's side."""
    for split in splits:
        side = split.side(x)
        if side is not None:
            return side
    return majority


def majority_side(split: Split, rows: list[Row]) -> str:
    """Return the side that gets more of the rows that have a value. A tie goes left."""
    left, right = split.divide(rows)
    on_left = sum(row.sample_weight for row in left)
    on_right = sum(row.sample_weight for row in right)
    return "left" if on_left >= on_right * (1 - TIE) else "right"


def surrogates(primary: Split, rows: list[Row], settings: Settings) -> dict[Split, float]:
    """Return the splits that best imitate the primary split, best first, with their agreements."""
    rows = with_direction_as_target(primary, rows)
    known = [row for row in rows if primary.side(row.x) is not None]
    agreements = {}
    for feature in settings.features:
        if feature.name != primary.feature:
            for split in imitations(feature, rows, known):
                same_way = [row for row in known if split.side(row.x) == primary.side(row.x)]
                agreements[split] = weight(same_way) / weight(known)

    best: dict[Split, float] = {}
    with_majority = [row for row in known if row.y]
    of_majority = weight(with_majority) / weight(known)  # the agreement of the majority rule
    for split in ranked(agreements):
        is_new_feature = all(split.feature != other.feature for other in best)
        has_room = settings.max_surrogates is None or len(best) < settings.max_surrogates
        if is_new_feature and has_room and agreements[split] > of_majority + TIE:
            best[split] = agreements[split]
    return best


def with_direction_as_target(primary: Split, rows: list[Row]) -> list[Row]:
    """Return the rows, without priors, and with y = True if they go with the majority."""
    majority = majority_side(primary, rows)
    relabelled = []
    for row in rows:
        goes_with_majority = primary.side(row.x) == majority
        relabelled.append(row._replace(y=goes_with_majority, weight=row.sample_weight))
    return relabelled


def imitations(feature: Column, rows: list[Row], known: list[Row]) -> list[Split]:
    """Return a feature's splits that send at least two known rows each way, in both directions."""
    if not feature.levels or feature.ordered:
        splits = thresholds(feature, rows)
    else:
        splits = subsets(feature, known, "sorted")
    found = []
    for split in splits:
        left, right = split.divide(known)
        if len(left) >= 2 and len(right) >= 2:
            found.append(split)
            found.append(Split(split.feature, left=split.right, right=split.left))
    return found


# --- Priors and costs ---


def weighted_by_priors(weights: np.ndarray, y: np.ndarray, settings: Settings) -> np.ndarray:
    """Scale each class, so that its weights add up to its prior. Without priors, do nothing."""
    if settings.priors is None:
        return weights
    totals = np.bincount(y, weights)
    priors = tree_inputs.read_priors(settings.priors, settings.labels, totals)
    factor_of_class = priors / totals
    return weights * factor_of_class[y]


def weighted_by_costs(rows: list[Row], settings: Settings) -> list[Row]:
    """Make a class weigh more if mistakes on it cost more. Equal costs change no gain."""
    if not settings.labels:  # regression
        return rows
    cost_of_class = settings.costs.sum(axis=1)
    return [row._replace(weight=row.weight * cost_of_class[row.y]) for row in rows]


def cheapest_class(rows: list[Row], settings: Settings) -> tuple[int, float]:
    """Return the prediction of lowest expected cost, and that cost.

    If every mistake costs 1, these are the most common class and its error rate.
    """
    expected = np.zeros(len(settings.labels))  # the cost of predicting each class
    for k, p in proportions(rows).items():
        expected += p * settings.costs[k]
    minus_costs = dict(enumerate((-expected).tolist()))
    cheapest = ranked(minus_costs, scale=expected.max())[0]
    return cheapest, float(expected[cheapest])
