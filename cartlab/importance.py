"""Permutation importance: how much a fitted model's score falls when one column is shuffled."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from cartlab import draws
from cartlab.columns import check_number, check_order
from cartlab.columns.containers import as_frame
from cartlab.columns.matching import match_columns
from cartlab.metrics.display import TextTable


def permutation_importance(
    model: Any,
    X: Any,
    y: Any,
    n_repeats: int = 5,
    random_state: int | None = 0,
    scoring: Callable[[Any, Any, Any], float] | None = None,
) -> pd.DataFrame:
    """Return how far the score falls when each column is shuffled, the largest fall first.

    The table has the mean fall over `n_repeats` shuffles, `importance`, and its standard deviation,
    `std`. Any fitted `model` will do. The score is `model.score(X, y)`, or `scoring(model, X, y)`
    if that is given. Use rows that the model was not fitted on. `random_state` seeds the shuffles.

    >>> from cartlab import ClassificationTree
    >>> X, y = {"noise": [0, 1] * 10, "signal": range(20)}, [0] * 10 + [1] * 10
    >>> table = permutation_importance(ClassificationTree().fit(X, y), X, y)
    >>> table.index.tolist(), float(table.loc["noise", "importance"])
    (['signal', 'noise'], 0.0)
    """
    check_number("n_repeats", n_repeats, low=1, whole=True)
    if not (scoring is None or callable(scoring)):
        raise ValueError(f"scoring must be a function of (model, X, y), not {scoring!r}.")
    check_order(X=X, y=y)
    score = scoring or (lambda model, X, y: model.score(X, y))
    frame, rng = as_frame(X), draws.stream(random_state)
    baseline = score(model, X, y)
    falls = np.empty((frame.shape[1], n_repeats))
    unused = set() if scoring else _unused_columns(model, frame)
    for j, repeat in np.ndindex(falls.shape):
        order = rng.permutation(len(frame))  # Always drawn, so that a skip changes no later draw.
        if frame.columns[j] in unused:
            falls[j, repeat] = baseline - baseline  # This is nan if the score is undefined.
            continue
        shuffled = frame.copy()
        shuffled.isetitem(j, frame.iloc[order, j].array)
        given = shuffled.to_numpy() if isinstance(X, np.ndarray) else shuffled
        falls[j, repeat] = baseline - score(model, given, y)
    table = TextTable({"importance": falls.mean(axis=1), "std": falls.std(axis=1)}, frame.columns)
    return table.iloc[np.argsort(-falls.mean(axis=1).round(12), kind="stable")]


def _unused_columns(model: Any, frame: pd.DataFrame) -> set[Any]:
    """Return the columns that a tree or a forest never asks about. Other models may use any."""
    if not hasattr(model, "_used_features"):
        return set()
    in_training_order = match_columns(frame, model.columns_).columns
    return set(frame.columns) - set(in_training_order[model._used_features()])
