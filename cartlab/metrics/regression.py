"""How far predicted numbers are from the true ones, in the units of the target."""

import numpy as np
from numpy.typing import ArrayLike

from cartlab.columns import check_order, read_labels, read_numbers


def rmse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Return the root mean squared error: the square root of the mean of (y_true − y_pred)².

    >>> rmse([10, 20], [11, 13])
    5.0
    """
    return float(np.sqrt(np.mean(_residuals(y_true, y_pred) ** 2)))


def mae(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Return the mean absolute error: the mean of abs(y_true − y_pred).

    >>> mae([10, 20], [11, 13])
    4.0
    """
    return float(np.mean(np.abs(_residuals(y_true, y_pred))))


def _residuals(y_true: ArrayLike, y_pred: ArrayLike) -> np.ndarray:
    check_order(y_true=y_true, y_pred=y_pred)
    n_rows, remedy = len(read_labels(y_true, "y_true")), "For class labels, use a confusion matrix."
    actual = read_numbers(y_true, "y_true", n_rows, remedy)
    return actual - read_numbers(y_pred, "y_pred", n_rows, remedy)
