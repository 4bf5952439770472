"""The two simulated problems of Breiman, Friedman, Olshen and Stone (1984).

Their recipes are known, so the lowest possible error rate, the Bayes error, is known too.
"""

import numpy as np
import pandas as pd

from cartlab import draws
from cartlab.columns import check_number

# The digits for which each light of a seven-segment display is on.
_LIGHTS = {
    "top": (0, 2, 3, 5, 6, 7, 8, 9),
    "upper_left": (0, 4, 5, 6, 8, 9),
    "upper_right": (0, 1, 2, 3, 4, 7, 8, 9),
    "middle": (2, 3, 4, 5, 6, 8, 9),
    "lower_left": (0, 2, 6, 8),
    "lower_right": (0, 1, 3, 4, 5, 6, 7, 8, 9),
    "bottom": (0, 2, 3, 5, 6, 8, 9),
}


def digits(
    n: int, noise: float = 0.1, random_state: int | None = 0
) -> tuple[pd.DataFrame, pd.Series]:
    """Return `X` and `y` for `n` random digits shown on a faulty seven-light display.

    Each light is 1 for on or 0 for off, and is wrong with probability `noise`, independently of
    the others. With the default noise the Bayes error is 0.26.

    >>> X, y = digits(100, noise=0)
    >>> X[y == 7].iloc[0].tolist()
    [1, 0, 1, 0, 0, 1, 0]
    """
    check_number("n", n, low=1, whole=True)
    check_number("noise", noise, low=0, high=1)
    rng = draws.stream(random_state)
    digit = draws.integers(rng, 10, n)
    meant = np.column_stack([np.isin(digit, lit_for) for lit_for in _LIGHTS.values()])
    shown = meant ^ (rng.random(meant.shape) < noise)
    return pd.DataFrame(shown.astype(int), columns=list(_LIGHTS)), pd.Series(digit, name="digit")


def waveform(n: int, random_state: int | None = 0) -> tuple[pd.DataFrame, pd.Series]:
    """Return `X` and `y` for `n` noisy waves of classes 1, 2 and 3, each measured at 21 points.

    Three triangles of height 6 peak at points 7, 11 and 15. Each class blends two of them in a
    uniformly random proportion and adds standard normal noise. The Bayes error is usually
    quoted as 0.14; a long simulation of the best rule gives 0.13.

    >>> X, y = waveform(300)
    >>> X.shape, sorted(set(y))
    ((300, 21), [1, 2, 3])
    """
    check_number("n", n, low=1, whole=True)
    # No mark depends on these waves, so they may use a Generator, whose draws NumPy may change.
    rng = np.random.Generator(draws.random_bits(random_state))
    points = np.arange(1, 22)
    wave = rng.integers(3, size=n)
    peaks = np.array([(11, 15), (11, 7), (15, 7)])[wave]
    first, second = (np.maximum(6 - np.abs(points - peak[:, None]), 0) for peak in peaks.T)
    blend = rng.random((n, 1))
    values = blend * first + (1 - blend) * second + rng.standard_normal((n, len(points)))
    X = pd.DataFrame(values, columns=[f"x{point}" for point in points])
    return X, pd.Series(wave + 1, name="wave")
