"""Whether scores can be read as probabilities."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from cartlab.columns import check_number
from cartlab.metrics.display import ResultTable
from cartlab.metrics.proportions import wilson_interval
from cartlab.metrics.scores import read_scored


def brier_score(y_true: ArrayLike, probabilities: ArrayLike, positive: object = None) -> float:
    """Return the mean of (p − y)², where y is 1 for a positive case and 0 for a negative one.

    >>> brier_score([0, 1], [0.5, 1.0])
    0.125
    """
    actual, p = _read_forecasts(y_true, probabilities, positive)
    return float(np.mean((p.astype(float) - actual) ** 2))


def calibration_curve(
    y_true: ArrayLike, probabilities: ArrayLike, positive: object = None, n_bins: int = 5
) -> pd.DataFrame:
    """Group the cases by predicted probability, and return a row for each bin that has any.

    A row holds the bin's `n` cases, their mean `predicted` probability, and the `observed`
    proportion of positives with its 95% Wilson interval, `low` to `high`. The `n_bins` bins are
    of equal width, and each includes its upper edge.

    >>> calibration_curve([0, 0, 1, 1], [0.1, 0.2, 0.3, 0.9], n_bins=2)  # doctest: +ELLIPSIS
              n  predicted  observed   low  high
    bin...
    0 to 0.5  3      0.200     0.333 0.061 0.792
    0.5 to 1  1      0.900     1.000 0.207 1.000
    """
    actual, p = _read_forecasts(y_true, probabilities, positive)
    check_number("n_bins", n_bins, low=1, high=1000, whole=True)
    edges = np.arange(n_bins + 1) / n_bins
    bins = np.searchsorted(edges[1:-1].astype(p.dtype), p)
    names, rows = [], []
    for at in np.bincount(bins).nonzero()[0]:
        inside = (bins == at).nonzero()[0]
        n, positives = len(inside), int(np.count_nonzero(actual[inside]))
        names.append(f"{edges[at]:.3g} to {edges[at + 1]:.3g}")
        rows.append((n, p[inside].mean(dtype=float), positives / n, *wilson_interval(positives, n)))
    columns = ["n", "predicted", "observed", "low", "high"]
    return ResultTable(rows, index=pd.Index(names, name="bin"), columns=columns)


def _read_forecasts(
    y_true: ArrayLike, probabilities: ArrayLike, positive: object
) -> tuple[np.ndarray, np.ndarray]:
    actual, p = read_scored(y_true, probabilities, positive, "probabilities")
    noise = 8 * np.finfo(p.dtype).eps  # A sum of probabilities can pass 1 by a rounding error.
    if p.min() < -noise or p.max() > 1 + noise:
        raise ValueError(
            f"Probabilities lie between 0 and 1, but these run from {p.min()} to {p.max()}. "
            "Pass the positive class's column of predict_proba, not raw scores or percentages."
        )
    return actual, p.clip(0, 1)
