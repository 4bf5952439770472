"""The names of the two classes of a binary problem."""

import numpy as np
from numpy.typing import ArrayLike

UNNAMED = ("positive", "negative")


def class_names(positive: object, *vectors: tuple[ArrayLike, np.ndarray]) -> tuple[str, str]:
    """Return the positive and negative names, from pairs of (labels, which are positive)."""
    if positive is None or positive is True:
        return UNNAMED
    for labels, is_positive in vectors:
        if not is_positive.all():
            return str(positive), str(np.ravel(labels)[is_positive.argmin()])
    return str(positive), f"not {positive}"
