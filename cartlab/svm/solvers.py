"""Two ways to solve the SVM's dual problem, which for signs y and a kernel K is

    maximise sum(alpha) - sum(alpha_i alpha_j y_i y_j K_ij) / 2
    subject to 0 <= alpha <= C and sum(alpha y) = 0.

`smo` works for any kernel, but crawls on a linear one when C is large. `interior_point` is for the
linear kernel only, and takes a few dozen steps whatever C is.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from cartlab.two_class import signed_rows, solve_newton


@dataclass(frozen=True)
class Solution:
    """Each row's alpha times its sign, the intercept, and how the search went."""

    dual: np.ndarray
    intercept: float
    n_steps: int
    converged: bool
    coef: np.ndarray | None = None


def smo(
    kernel_row: Callable[[int], np.ndarray], signs: np.ndarray, C: float, tol: float, max_iter: int
) -> Solution:
    """Sequential minimal optimisation: improve two rows at a time, for a kernel with K_ii = 1.

    The pair is chosen as in Fan, Chen and Lin (2005), "Working set selection using second order
    information for training support vector machines", JMLR 6.
    """
    dual = np.zeros(len(signs))
    low, high = np.minimum(0, C * signs), np.maximum(0, C * signs)
    residual = signs.copy()  # y - K dual: the intercept that would put each row on its margin.
    # Infinity rules out a row that is at a bound. A step changes only two rows of these.
    at_high, at_low = np.where(dual < high, 0, np.inf), np.where(dual > low, 0, np.inf)
    n_steps = 0
    while True:
        can_rise, can_fall = residual - at_high, residual + at_low
        i = int(can_rise.argmax())
        # At the optimum, one intercept lies above all of can_rise and below all of can_fall.
        top, bottom = can_rise[i], can_fall.min()
        if top - bottom < tol or n_steps == max_iter:
            return Solution(dual, (top + bottom) / 2, n_steps, top - bottom < tol)
        # Moving t from row j to row i gains slope * t - curvature * t^2 / 2.
        slope = np.maximum(top - can_fall, 0)
        curvature = np.maximum(2 - 2 * kernel_row(i), 1e-12)
        j = int((slope * slope / curvature).argmax())
        t = min(slope[j] / curvature[j], high[i] - dual[i], dual[j] - low[j])
        dual[i], dual[j] = min(dual[i] + t, high[i]), max(dual[j] - t, low[j])
        for row in (i, j):
            at_high[row] = 0 if dual[row] < high[row] else np.inf
            at_low[row] = 0 if dual[row] > low[row] else np.inf
        residual -= t * (kernel_row(i) - kernel_row(j))
        n_steps += 1


def interior_point(X: np.ndarray, signs: np.ndarray, C: float, max_iter: int) -> Solution:
    """Apply Newton's method to the conditions that the best line meets, which are

        w = sum(alpha y x),    sum(alpha y) = 0,    margin = 1 + surplus - hinge,
        alpha * surplus = 0,   room * hinge = 0,    where room = C - alpha.

    The last two say that a row beyond the margin has alpha 0, and one short of it has alpha C.
    Each step aims those products not at 0 but at a quarter of their mean, which keeps all four
    factors positive on the way.
    """
    rows, ones = signed_rows(X, signs), np.ones(len(X))
    theta = np.zeros(rows.shape[1])  # (w, b)
    # Starting far from every zero allows long steps.
    factors = np.array([ones * C / 2, ones * C / 2, ones * 100, ones * 100])
    alpha, room, surplus, hinge = factors  # Views, which follow each update of `factors`.
    n_steps, converged = 0, False
    while n_steps < max_iter and not converged:
        gap = alpha @ surplus + room @ hinge  # The primal objective minus the dual one.
        aim = 0.25 * gap / (2 * len(X))
        # With the other unknowns eliminated, one small system in theta is left.
        curvature = 1 / (surplus / alpha + hinge / room)
        shortfall = 1 - rows @ theta + aim / alpha - aim / room
        target = (alpha + curvature * shortfall) @ rows - np.append(theta[:-1], 0.0)
        d_theta = solve_newton(rows, curvature, target)
        d_alpha = curvature * (shortfall - rows @ d_theta)
        d_surplus = (aim - surplus * d_alpha) / alpha - surplus
        d_hinge = (aim + hinge * d_alpha) / room - hinge
        d_factors = np.array([d_alpha, -d_alpha, d_surplus, d_hinge])
        length = 0.99 / max(0.99, (-d_factors / factors).max())  # Stop short of any zero.
        theta += length * d_theta
        factors += length * d_factors
        n_steps += 1
        # A step of full length meets the first three conditions exactly, as they are linear.
        converged = length == 1 and gap < 1e-10 * alpha.sum()
    # Of alpha and surplus, one is on its way to 0. Where that is alpha, the row is no support.
    dual = np.where(alpha / alpha.max() > surplus, alpha * signs, 0.0)
    w = theta[:-1]
    return Solution(dual, theta[-1] - w @ X.mean(axis=0), n_steps, converged, w)
