"""Predict every row with a model that was not trained on it."""

import copy
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd

from cartlab.columns import (
    check_choice,
    check_order,
    read_features,
    read_labels,
    read_response,
    warn,
)
from cartlab.columns.containers import distinct
from cartlab.columns.messages import listing
from cartlab.estimator import Estimator, Regressor
from cartlab.metrics.display import TextTable
from cartlab.metrics.scores import SUMS
from cartlab.sampling import assign_folds, take_rows


class ByClass(TextTable):
    """A table with a column for each class, which also takes `[:, 1]` as `predict_proba` does."""

    def __getitem__(self, key: Any) -> Any:
        return self.iloc[key] if isinstance(key, tuple) else super().__getitem__(key)

    def _options(self) -> dict[str, Any]:
        is_long = len(self) > (pd.get_option("display.max_rows") or len(self))
        return super()._options() | ({"max_rows": 10} if is_long else {})


def cross_val_predict(
    model: Any,
    X: Any,
    y: Any,
    folds: Any = 10,
    method: str = "predict",
    random_state: int | None = 0,
) -> Any:
    """Return out-of-fold predictions: each fold is predicted by a model fitted to the other folds.

    `folds` is a count, or anything else that `assign_folds` takes. `model` may be
    scikit-learn's or your own, and is not changed. The result has the index of `X`. It is a Series
    for the methods "predict" and "decision_function", and for "predict_proba" a DataFrame with a
    column for each class. A class that a fold's training rows lack gets probability 0 in that fold.
    With two classes, the Series of "decision_function" is named for the class that scores high.

    >>> from cartlab import ClassificationTree
    >>> X, y = [[1], [2], [3], [7], [8], [9]], ["ham", "ham", "spam", "spam", "spam", "spam"]
    >>> cross_val_predict(ClassificationTree(), X, y, folds=6).tolist()
    ['ham', 'ham', 'ham', 'spam', 'spam', 'spam']
    """
    if isinstance(model, type) or not hasattr(model, "fit"):
        raise TypeError("The first argument must be a model, such as cl.ClassificationTree().")
    methods = [m for m in ("predict", "predict_proba", "decision_function") if hasattr(model, m)]
    check_choice(f"For a {type(model).__name__}, method", method, methods)
    X = pd.DataFrame(X) if isinstance(X, dict) else X
    check_order(X=X, y=y, folds=folds)
    labels = read_labels(y, "y", len(X))
    if isinstance(X, pd.DataFrame | pd.Series):
        labels = labels.set_axis(X.index)  # Or each fold's fit would compare the indexes again.
    folds = folds.to_numpy() if isinstance(folds, pd.Series) else folds
    fold = assign_folds(labels, folds, random_state, stratify=not _is_regressor(model))
    classes = [] if _is_regressor(model) else distinct(labels, "y")
    parts, untrained = [], set()
    with _each_warning_once():
        if isinstance(model, Estimator):  # Checked whole, so that an error is about X, not a fold.
            read_features(X)
        if isinstance(model, Regressor):
            read_response(labels, len(labels))
        for k in np.unique(fold):
            train, test = np.flatnonzero(fold != k), np.flatnonzero(fold == k)
            fitted = _fresh(model)
            fitted.fit(take_rows(X, train), labels.iloc[train])
            untrained |= set(classes) - set(getattr(fitted, "classes_", classes))
            values = np.asarray(getattr(fitted, method)(take_rows(X, test)))
            by_class = values.ndim == 2
            parts.append(pd.DataFrame(values, test, fitted.classes_ if by_class else [method]))
    _report(untrained, method)
    table = pd.concat(parts).sort_index()
    table.index = labels.index
    if by_class:
        table = ByClass(table.reindex(columns=classes).fillna(0.0))
    elif method == "decision_function" and len(classes) == 2:
        table.columns = pd.Index(classes[1:])
    else:
        return table[method]
    table.attrs[SUMS] = table.sum().to_dict()
    return table if by_class else table.iloc[:, 0]


@contextmanager
def _each_warning_once() -> Iterator[None]:
    """Hold warnings back, and then issue the first of each kind. Folds differ in the details."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        yield
    first_of_kind: dict[str, warnings.WarningMessage] = {}
    for each in caught:
        first_of_kind.setdefault(re.split(r" \d|: ", str(each.message))[0], each)
    for each in first_of_kind.values():
        warnings.warn_explicit(each.message, each.category, each.filename, each.lineno)


def _fresh(model: Any) -> Any:
    """Return a copy to fit. scikit-learn's own clone also forgets a warm start."""
    return (
        model.__sklearn_clone__() if hasattr(model, "__sklearn_clone__") else copy.deepcopy(model)
    )


def _is_regressor(model: Any) -> bool:
    if isinstance(model, Estimator) or not hasattr(model, "__sklearn_tags__"):
        return isinstance(model, Regressor)
    return bool(model.__sklearn_tags__().estimator_type == "regressor")


def _report(untrained: set[Any], method: str) -> None:
    if not untrained:
        return
    message = (
        f"All rows of class {listing(sorted(untrained, key=str))} are in one fold, so the model "
        "for that fold cannot predict them. Use other folds, or merge rare classes."
    )
    if method == "decision_function":  # A probability can be 0, but no score means "never".
        raise ValueError(message)
    warn(message)
