"""The checks of input that `cart` and `trees` share: rules of growth, priors and costs."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from cartlab.columns import (
    Column,
    check_choice,
    check_number,
    check_order,
    check_target_is_apart,
    read_classes,
    read_features,
    read_response,
    read_weights,
    warn_of_empty,
)
from cartlab.columns.messages import listing, show
from cartlab.columns.spellings import check_spelt_as_in_training

MAX_PLAIN_ROWS = 500  # The time that `cartlab.cart` takes grows with the square of the rows.
MAX_EXHAUSTIVE = 10  # With three or more classes, all subsets of this many categories are tried.


def check_rules(rules: Any) -> None:
    """Check the stopping rules and the other settings that every kind of tree has."""
    check_number("min_samples_split", rules.min_samples_split, low=2, whole=True)
    check_number("min_samples_leaf", rules.min_samples_leaf, low=1, whole=True)
    check_number("min_impurity_decrease", rules.min_impurity_decrease, low=0)
    check_number("min_impurity", rules.min_impurity, low=0)
    check_choice("categorical_split", rules.categorical_split, ["subset", "one_vs_rest"])
    for name in ("max_depth", "max_surrogates"):
        if getattr(rules, name) is not None:
            check_number(name, getattr(rules, name), low=0, whole=True)


def read_priors(priors: Any, labels: list[Any], totals: np.ndarray) -> np.ndarray:
    """Return each class's prior, in the order of `labels`. `totals` has the classes' weights.

    >>> read_priors({"well": 0.9, "ill": 0.1}, ["ill", "well"], np.array([50, 50])).tolist()
    [0.1, 0.9]
    """
    if not hasattr(priors, "keys") or set(priors.keys()) != set(labels):
        raise ValueError(
            f"priors must be a dict with a probability for each of the classes {listing(labels)}, "
            f"and for nothing else, not {show(priors)}."
        )
    for label, total in zip(labels, totals, strict=True):
        check_number(f"priors[{show(label)}]", priors[label], low=0, strict=True)
        if total == 0:
            raise ValueError(
                f"priors names {show(label)}, but all rows of that class have weight 0. "
                "Give them weight, or drop them and their prior."
            )
    given = np.array([priors[label] for label in labels], dtype=float)
    if abs(given.sum() - 1) > 1e-6:
        raise ValueError(f"priors must add up to 1, not {given.sum():g}. Divide each by the sum.")
    return given / given.sum()


def cost_matrix(costs: Any, labels: list[Any]) -> np.ndarray:
    """Return the costs by true class (rows) and predicted class. A mistake not named costs 1.

    >>> cost_matrix({("ill", "well"): 10}, ["ill", "well"]).tolist()
    [[0.0, 10.0], [1.0, 0.0]]
    """
    matrix = 1 - np.eye(len(labels))
    if costs is None:
        return matrix
    if not labels:
        raise ValueError("Regression has no classes, and so takes no costs. Leave them out.")
    form = "costs must be a dict of the form {(true label, predicted label): cost}"
    if not hasattr(costs, "items"):
        raise ValueError(f"{form}, not {show(costs)}.")
    for pair, cost in costs.items():
        if not isinstance(pair, tuple) or len(pair) != 2 or not set(pair) <= set(labels):
            raise ValueError(f"{form}, with labels from {listing(labels)}, but has {show(pair)}.")
        true, predicted = map(labels.index, pair)
        if true != predicted:
            check_number(f"costs[{show(pair)}]", cost, low=0, strict=True)
        elif cost != 0:
            raise ValueError(f"costs[{show(pair)}] is a right answer, which costs 0. Leave it out.")
        matrix[true, predicted] = cost
    return matrix


class SmallTable(NamedTuple):
    """A training set in the form that `cartlab.cart` takes."""

    features: tuple[Column, ...]
    labels: list[Any]  # empty for regression
    x: list[dict[Any, Any]]  # a dict for each row, with None for a missing value
    y: np.ndarray
    weights: np.ndarray


def read_small_table(X: Any, y: Any, sample_weight: Any, regression: bool) -> SmallTable:
    table = read_features(X)
    if (n_rows := len(table.values)) > MAX_PLAIN_ROWS:
        raise ValueError(
            f"X has {n_rows:,} rows, and cartlab.cart takes at most {MAX_PLAIN_ROWS}. "
            "Take a sample, or use ClassificationTree or RegressionTree."
        )
    x = [
        {
            column.name: None if np.isnan(v) else column.levels[int(v)] if column.levels else v
            for column, v in zip(table.columns, values, strict=True)
        }
        for values in table.values.tolist()
    ]
    labels, ys = (np.zeros(0), read_response(y, n_rows)) if regression else read_classes(y, n_rows)
    check_order(X=X, y=y, sample_weight=sample_weight)
    check_target_is_apart(table, y)
    warn_of_empty([column for column in table.columns if column.empty])
    return SmallTable(table.columns, labels.tolist(), x, ys, read_weights(sample_weight, n_rows))


def check_row(x: Any, splits: list[Any]) -> None:
    """Check a row for `cartlab.cart.predict`, against the splits of its tree."""
    values = x.values() if isinstance(x, dict) else x
    if np.ndim(x) > 1 or any(map(is_list_like, values)):
        raise ValueError(
            "cart.predict takes one row. For a table, use "
            "[cart.predict(tree, row) for _, row in pd.DataFrame(X).iterrows()]."
        )
    known: dict[Any, set[Any]] = {}
    for feature, left, right in splits:
        if hasattr(x, "keys") and feature not in x:
            raise ValueError(f"The row lacks {show(feature)}. If its value is missing, give None.")
        if isinstance(left, tuple):
            known.setdefault(feature, set()).update(left, right)
    for feature, levels in known.items():
        if not pd.isna(value := x[feature]) and value not in levels:
            check_spelt_as_in_training([value], list(levels), show(feature), pd.Series([value]))


def check_settings(settings: Any, criteria: Iterable[str]) -> None:
    """Check the settings of `cartlab.cart`."""
    check_rules(settings)
    check_choice("criterion", settings.criterion, criteria)
    check_choice("ccp_risk", settings.ccp_risk, ["error", "impurity"])
    if settings.priors is not None and not settings.labels:
        raise ValueError("Regression has no classes, and so takes no priors. Leave them out.")
    every_subset = len(settings.labels) > 2 and settings.categorical_split == "subset"
    for column in settings.features:
        if every_subset and not column.ordered and len(column.levels or ()) > MAX_EXHAUSTIVE:
            raise ValueError(
                f"Column {show(column.name)} has over {MAX_EXHAUSTIVE} categories, too many to try "
                "every subset. Use categorical_split='one_vs_rest', or a ClassificationTree."
            )
