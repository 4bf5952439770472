"""Read a classifier's scores, and notice those that are not the positive class's."""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from cartlab.columns import check_order, read_binary, read_labels, read_numbers, warn
from cartlab.columns.containers import as_series, distinct
from cartlab.columns.messages import show

# `cross_val_predict` keeps the sum of each class's scores in `attrs`, under this key. pandas keeps
# the name of `1 - p` and `-scores`, but their sum shows that they were changed.
SUMS = "cartlab_sums"
FROM_MODEL = "ThresholdCurve.from_model(model, X, y, positive)"


def read_scored(
    y_true: ArrayLike, scores: ArrayLike, positive: object, name: str = "scores"
) -> tuple[np.ndarray, np.ndarray]:
    """Return which cases are positive, and their scores."""
    check_order(**{"y_true": y_true, name: scores})
    labels = read_labels(y_true, "y_true")
    (actual,) = read_binary(positive, y_true=labels)
    shape: tuple[int, ...] = getattr(scores, "shape", ())
    if len(shape) == 2 and shape[0] == len(actual) and shape[1] > 1:
        raise ValueError(_for_one_class(labels, actual, scores, name))
    series = as_series(scores, name)
    values = read_values(series, name, len(actual))
    if 0 < np.count_nonzero(actual) < len(actual):
        classes = labels.take([int(actual.argmax()), int(actual.argmin())]).tolist()
        _check_direction(actual, values, series, classes, name)
        _warn_of_predictions(values, series, labels, classes, name)
    return actual, values


def read_values(scores: Any, name: str, n_rows: int) -> np.ndarray:
    remedy = "Pass the positive class's column of predict_proba, not the predicted labels."
    values = read_numbers(scores, name, n_rows, remedy)
    # Short floats stay short, so that a threshold of 0.7 flags what `scores >= 0.7` does.
    return values.astype(np.float32) if str(scores.dtype).lower() == "float32" else values


def _for_one_class(labels: pd.Series, actual: np.ndarray, scores: Any, name: str) -> str:
    classes, n_columns = distinct(labels, "y_true"), scores.shape[1]
    column: Any = "k"
    if len(classes) == n_columns and actual.any():
        column = classes.index(labels.iloc[actual.argmax()])
    return (
        f"{name} has {n_columns} columns. Pass only that of the positive class. If they come from "
        f"predict_proba of a model fitted on these labels, that is np.asarray({name})"
        f"[:, {column}]: the columns are in the order of model.classes_."
    )


def _check_direction(
    actual: np.ndarray, values: np.ndarray, series: pd.Series, classes: list[Any], name: str
) -> None:
    """Refuse scores that are named for the negative class and rank it higher. Else only warn."""
    auc, error = _rough_auc(actual, values)
    if auc >= 0.5:
        return
    positive, negative = classes
    are_probabilities, sums = values.min() >= 0 and values.max() <= 1, series.attrs.get(SUMS, {})
    # A number may be only the position of a feature.
    is_class_name = isinstance(negative, str) or are_probabilities or bool(sums)
    is_named = is_class_name and series.name == negative
    is_unchanged = math.isclose(values.sum(), sums.get(negative, math.nan))
    is_beyond_chance = auc < 0.5 - 3 * error
    turned = f"1 - {name}" if are_probabilities else f"-{name}"
    if is_named and (is_unchanged or is_beyond_chance or auc < 0.25):
        raise ValueError(
            f"{name} is named {show(negative)} and is higher for that class, but the positive "
            f"class is {show(positive)}. For the scores of {show(positive)}, pass {turned}. If "
            f"they are already meant for {show(positive)}, pass {name}.rename(None)."
        )
    if is_beyond_chance and auc < 0.4:
        warn(
            f"{name} is higher for {show(negative)} than for the positive class, {show(positive)}. "
            f"If these are the scores of {show(negative)}, pass {turned}, or use {FROM_MODEL}."
        )


def _rough_auc(actual: np.ndarray, values: np.ndarray) -> tuple[float, float]:
    """Return the AUC of up to 4,000 cases of each class, and its standard error if it is 0.5."""
    classes = actual.nonzero()[0], (~actual).nonzero()[0]
    positives, negatives = (np.sort(values[rows[:: 1 + len(rows) // 4000]]) for rows in classes)
    m, n = len(positives), len(negatives)
    beaten = negatives.searchsorted(positives, "left") + negatives.searchsorted(positives, "right")
    return beaten.sum() / (2 * m * n), math.sqrt((m + n + 1) / (12 * m * n))


def _warn_of_predictions(
    values: np.ndarray, series: pd.Series, labels: pd.Series, classes: list[Any], name: str
) -> None:
    # A tree with pure leaves has probabilities of 0.0 and 1.0, but predictions have y's own type.
    if series.dtype.kind == "f" and labels.dtype.kind != "f":
        return
    two = [0, 1] if series.dtype.kind == "b" else classes
    if len(values) > 2 and values[0] in two and set(np.unique(values).tolist()) <= set(two):
        warn(
            f"{name} holds only the labels {show(two[0])} and {show(two[1])}, as predict gives "
            f"them. For a model's scores, use {FROM_MODEL}, or method='predict_proba' in "
            "cross_val_predict. If this is a yes-or-no test, the result is right."
        )
