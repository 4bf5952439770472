"""Confidence intervals for the metrics of a confusion matrix."""

import copy
from typing import Any

import numpy as np

from cartlab import draws
from cartlab.columns import check_choice, check_number
from cartlab.metrics.proportions import UNDEFINED, Interval, exact_interval, tail, wilson_interval

_CELLS = ("tp", "fp", "fn", "tn")

# For each metric that is a proportion: the cells of its numerator, and those of its denominator.
_PROPORTIONS = {
    "accuracy": (("tp", "tn"), _CELLS),
    "error_rate": (("fp", "fn"), _CELLS),
    "prevalence": (("tp", "fn"), _CELLS),
    "precision": (("tp",), ("tp", "fp")),
    "ppv": (("tp",), ("tp", "fp")),
    "npv": (("tn",), ("tn", "fn")),
    "recall": (("tp",), ("tp", "fn")),
    "sensitivity": (("tp",), ("tp", "fn")),
    "fnr": (("fn",), ("tp", "fn")),
    "specificity": (("tn",), ("tn", "fp")),
    "fpr": (("fp",), ("tn", "fp")),
}
METRICS = (*_PROPORTIONS, "f1", "balanced_accuracy", "mcc", "kappa")


def metric_interval(
    cm: Any, metric: str, level: float, method: str, n_resamples: int, random_state: int | None
) -> Interval:
    """Return the interval that `ConfusionMatrix.interval` describes."""
    check_choice("metric", metric, METRICS)
    check_choice("method", method, ("wilson", "exact", "bootstrap"))
    if method == "bootstrap":
        return _bootstrap(cm, metric, level, n_resamples, random_state)
    if metric not in _PROPORTIONS:
        raise ValueError(
            f"The {method} interval is for a proportion of cases, which {metric} is not. "
            'Pass method="bootstrap".'
        )
    successes, n = (sum(getattr(cm, cell) for cell in cells) for cells in _PROPORTIONS[metric])
    return (wilson_interval if method == "wilson" else exact_interval)(successes, n, level)


def _bootstrap(
    cm: Any, metric: str, level: float, n_resamples: int, random_state: int | None
) -> Interval:
    check_number("n_resamples", n_resamples, low=1, whole=True)
    outside = tail(level)
    if cm.n == 0:
        return UNDEFINED
    # Drawing n cases with replacement and counting them is one multinomial draw over the cells.
    proportions = [getattr(cm, cell) / cm.n for cell in _CELLS]
    counts = draws.stream(random_state).multinomial(cm.n, proportions, size=n_resamples)
    # With an array of counts in each cell, the matrix's own formula scores all resamples at once.
    resamples = copy.copy(cm)
    vars(resamples).update(zip(_CELLS, counts.T.astype(float), strict=True))
    values = getattr(resamples, metric)
    if np.isnan(values).all():
        return UNDEFINED
    return Interval(*np.nanquantile(values, [outside, 1 - outside]).tolist())
