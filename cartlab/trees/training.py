"""What a tree or a forest is grown from: its parameters, and the data after it has been checked."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from cartlab.columns import (
    Table,
    check_choice,
    check_number,
    check_order,
    check_target_is_apart,
    read_classes,
    read_features,
    read_like,
    read_response,
    read_weights,
    warn_of_empty,
)
from cartlab.columns.containers import as_series, in_declared_order
from cartlab.columns.messages import show
from cartlab.estimator import Classifier, Estimator
from cartlab.tree_inputs import check_rules, cost_matrix, read_priors
from cartlab.trees.criteria import CRITERIA
from cartlab.trees.targets import Classes, Response, Target

MAX_ONE_VS_REST = 500  # One category a split can make a tree as deep as there are categories.


@dataclass(eq=False, repr=False, kw_only=True)
class TreeParameters(Estimator):
    """The parameters that all trees and forests have."""

    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_impurity_decrease: float = 0.0
    min_impurity: float = 0.0
    categorical_split: str = "subset"
    max_surrogates: int | None = None
    ccp_alpha: float | None = None
    criterion: str = "gini"

    def _read_new(self, X: Any) -> np.ndarray:
        self._check_fitted()
        return read_like(X, self.columns_, for_tree=True)


@dataclass(frozen=True)
class Training:
    parameters: TreeParameters
    table: Table
    target: Target
    y: np.ndarray  # (rows,) class numbers or responses
    weights: np.ndarray  # (rows,)
    max_surrogates: int


def read_training(model: TreeParameters, X: Any, y: Any, sample_weight: Any) -> Training:
    """Check a model's parameters and its training data. The model is not changed."""
    check_rules(model)
    if model.ccp_alpha is not None:
        check_number("ccp_alpha", model.ccp_alpha, low=0)
    table = read_features(X)
    table = Table(np.ascontiguousarray(table.values), table.columns)  # A split reads by rows.
    weights = read_weights(sample_weight, len(table.values))
    check_order(X=X, y=y, sample_weight=sample_weight)
    read_target = _read_classes if isinstance(model, Classifier) else _read_response
    target, encoded = read_target(model, y, weights)
    check_target_is_apart(table, y)
    warn_of_empty([column for column in table.columns if column.empty])
    if model.categorical_split == "one_vs_rest":
        _check_one_vs_rest(table)
    surrogates = model.max_surrogates
    if surrogates is None:
        surrogates = 5 if np.isnan(table.values).any(where=weights[:, np.newaxis] > 0) else 0
    return Training(model, table, target, encoded, weights, min(surrogates, len(table.columns) - 1))


def refuse_counts_as_weights(training: Training, method: str) -> None:
    """Refuse a table of counts, on behalf of a `method` that draws or leaves out whole rows."""
    weights, n_rows = training.weights, len(training.weights)
    if weights.max() <= 1 or (weights % 1 != 0).any():
        return
    X = pd.DataFrame(training.table.values)
    n_targets, n_weights = len(np.unique(training.y)), len(np.unique(weights))
    # In a table of counts, each combination of the features comes once with each target.
    is_crossed = X.duplicated(keep=False).mean() >= 0.5 and n_targets <= n_rows / 2
    is_small = n_rows <= 30 and weights.mean() >= 10 and n_weights > max(2, n_rows / 2)
    if (is_crossed or is_small) and not X.assign(y=training.y).duplicated().any():
        raise ValueError(
            f"These {n_rows} rows look like a table of counts, with the counts in sample_weight. "
            f"But {method} takes or leaves a whole row, with all its cases. Repeat the rows, and "
            "pass no weights: rows = np.repeat(np.arange(len(y)), sample_weight); X, y = "
            "pd.DataFrame(X).iloc[rows], pd.Series(y).iloc[rows]. If each row is one case, pass "
            "sample_weight / np.sum(sample_weight)."
        )


def _read_classes(model: Any, y: Any, weights: np.ndarray) -> tuple[Target, np.ndarray]:
    check_choice("criterion", model.criterion, CRITERIA)
    check_choice("ccp_risk", model.ccp_risk, ["error", "impurity"])
    classes, codes = read_classes(y, len(weights))
    labels, totals, factors = classes.tolist(), np.bincount(codes, weights), np.ones(len(classes))
    if model.priors is not None:
        factors = read_priors(model.priors, labels, totals) * totals.sum() / totals
    costs, on_impurity = cost_matrix(model.costs, labels), model.ccp_risk == "impurity"
    order = tuple(map(labels.index, in_declared_order(labels, as_series(y, "y"))))
    return Classes(classes, CRITERIA[model.criterion], factors, costs, on_impurity, order), codes


def _read_response(model: Any, y: Any, weights: np.ndarray) -> tuple[Target, np.ndarray]:
    check_choice("criterion", model.criterion, ["squared_error"])
    response = read_response(y, len(weights))
    if abs(response).max() > 1e150:
        raise ValueError("y has values beyond 1e150, too large to square. Use larger units.")
    return Response(), response


def _check_one_vs_rest(table: Table) -> None:
    for column in table.columns:
        if not column.ordered and len(column.levels or ()) > MAX_ONE_VS_REST:
            raise ValueError(
                f"Column {show(column.name)} has {len(column.levels or ()):,} categories, and "
                f"one_vs_rest takes at most {MAX_ONE_VS_REST}. Use categorical_split='subset'."
            )
