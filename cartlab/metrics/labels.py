"""What names say: those of the two classes, and those of the truth and the predictions."""

import re

import numpy as np
from numpy.typing import ArrayLike

UNNAMED = ("positive", "negative")
PREDICTED = re.compile(r"predict|(\b|_)(preds?|y_?hat)(\b|_)|forecast|guess|예측|預測|预测", re.I)
ACTUAL = re.compile(r"actual|true|truth|observed|reference|실제|實際|实际", re.I)


def class_names(positive: object, *vectors: tuple[ArrayLike, np.ndarray]) -> tuple[str, str]:
    """Return the positive and negative names, from pairs of (labels, which are positive)."""
    if positive is None or positive is True:
        return UNNAMED
    for labels, is_positive in vectors:
        if not is_positive.all():
            return str(positive), str(np.ravel(labels)[is_positive.argmin()])
    return str(positive), f"not {positive}"


def says_predicted(name: object) -> int:
    """Return 1 for a name of predictions, -1 for a name of the truth, and else 0."""
    return bool(PREDICTED.search(str(name))) - bool(ACTUAL.search(str(name)))


def check_not_swapped(y_true: object, y_pred: object) -> None:
    """Refuse two columns whose names show that the predictions came first."""
    first, second = getattr(y_true, "name", None), getattr(y_pred, "name", None)
    is_named_truth = first is not None and says_predicted(second) < 0
    is_from_cartlab = first == "predict" and second is not None
    if (is_named_truth or is_from_cartlab) and says_predicted(first) > max(
        0, says_predicted(second)
    ):
        raise ValueError(
            f"y_true is named {first!r} and y_pred is named {second!r}. Pass the true labels "
            "first. If the order is right, pass y_true.rename(None)."
        )
