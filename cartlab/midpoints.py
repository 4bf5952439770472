"""Where a threshold lies between two neighbouring values."""

import numpy as np

DIGITS = 6


def midpoint(below: np.ndarray, above: np.ndarray) -> np.ndarray:
    """Return the value halfway between two, or the lower if no float lies between them."""
    middle = below / 2 + above / 2  # Adding first could overflow.
    return np.where((below <= middle) & (middle < above), middle, below)


def shortened(thresholds: np.ndarray, margins: np.ndarray) -> np.ndarray:
    """Round to six digits, or as many more as it takes to move by less than half of the margin.

    A tree keeps the rounded threshold, so that the rule that it prints is the rule that it uses.
    """
    result, todo = thresholds.copy(), np.flatnonzero(np.isfinite(thresholds) & (thresholds != 0))
    for digits in range(DIGITS, 16):
        exact = thresholds[todo]
        places = digits - 1 - np.floor(np.log10(abs(exact)))
        # Powers of ten up to 1e22 are exact, so this gives the float that typing the digits gives.
        up, down = 10 ** places.clip(0, 300), 10 ** (-places).clip(0, 300)
        rounded = np.rint(exact * up / down) / up * down
        rounded[abs(exact) < 1e-13 * margins[todo]] = 0  # It is only a rounding error away from 0.
        fits = abs(rounded - exact) < margins[todo] / 2
        result[todo[fits]] = rounded[fits]
        if not len(todo := todo[~fits]):
            break
    return result


def thresholds_between(values: list[float]) -> list[float]:
    """Return a threshold between each two neighbours among these different values, in order.

    >>> thresholds_between([0.1, 0.7, 2])
    [0.4, 1.35]
    """
    below, above = np.array(values[:-1], dtype=float), np.array(values[1:], dtype=float)
    return shortened(midpoint(below, above), above / 2 - below / 2).tolist()
