"""The soft-margin support vector machine, with a linear or a radial (RBF) kernel."""

from collections.abc import Callable
from functools import cache
from typing import Any, Self

import numpy as np

from cartlab.columns import check_choice, check_number
from cartlab.estimator import with_parameters
from cartlab.svm.solvers import interior_point, smo
from cartlab.two_class import TwoClassModel

# The RBF kernel may need 8 bytes for every pair of rows, which for this many is 2 GB.
MAX_RBF_ROWS = 16_000
STEP_LIMITS = {"linear": 500, "rbf": 1_000_000}


@with_parameters
class SVM(TwoClassModel):
    """A support vector machine for two classes: minimises `|w|^2 / 2 + C * sum(hinge loss)`.

    `kernel` is "linear", or "rbf" for `K(u, v) = exp(-gamma |u - v|^2)`. The default `gamma`,
    "scale", is 1 / (number of columns times the variance of X). Both kernels depend on the units
    of the columns: standardise them first. The RBF fit stops when no margin is out by more than
    `tol`; the linear fit goes on almost to rounding error. With `max_iter=-1` they give up, with
    a warning, only after a million and 500 steps respectively.

    After `fit`, `support_` holds the positions of the rows on or inside the margin,
    `support_vectors_` those rows, and `dual_coef_[0]` their alphas, negated for `classes_[0]`.
    `intercept_[0]` is b and, for the linear kernel, `coef_[0]` is w.

    >>> model = SVM(C=10).fit([[0], [1], [3], [4]], ["ham", "ham", "spam", "spam"])
    >>> model.support_.tolist(), model.decision_function([[1], [4]]).round(3).tolist()
    ([1, 2], [-1.0, 2.0])
    """

    C: float = 1.0
    kernel: str = "linear"
    gamma: float | str = "scale"
    tol: float = 1e-3
    max_iter: int = -1

    def fit(self, X: Any, y: Any) -> Self:
        """Find the support vectors of numeric features and two classes, and return the model."""
        self._check_parameters()
        X, signs = self._read_problem(X, y)
        max_iter = STEP_LIMITS[self.kernel] if self.max_iter == -1 else self.max_iter
        if self.kernel == "linear":
            solution = interior_point(X, signs, self.C, max_iter)
        else:
            _check_size(len(X))
            self.gamma_ = _scale_gamma(X) if self.gamma == "scale" else float(self.gamma)
            kernel = _rbf_against(X, self.gamma_)
            solution = smo(cache(lambda i: kernel(X[i])), signs, self.C, self.tol, max_iter)
        self._w, self.n_iter_ = solution.coef, solution.n_steps
        self.support_ = np.flatnonzero(solution.dual)
        self.support_vectors_ = X[self.support_]
        self.dual_coef_ = solution.dual[None, self.support_]
        self.intercept_ = np.array([solution.intercept])
        if not solution.converged:
            self._warn_unconverged(self.n_iter_)
        return self

    @property
    def coef_(self) -> np.ndarray:
        """The vector w, as one row. Only the linear kernel has it."""
        self._check_fitted()
        if self._w is None:
            raise AttributeError('coef_ exists only for kernel="linear".')
        return self._w[None, :]

    def decision_function(self, X: Any) -> np.ndarray:
        """Return each row's score: above 0 for `classes_[1]`, the label that sorts last.

        The score is 1 or -1 on the edges of the margin. It is not a probability.
        """
        X = self._read_numbers(X)
        if self._w is not None:
            return X @ self._w + self.intercept_[0]
        kernel = _rbf_against(self.support_vectors_, self.gamma_)
        blocks = (X[start : start + 256] for start in range(0, len(X), 256))  # To bound memory.
        return np.concatenate([kernel(b) @ self.dual_coef_[0] for b in blocks]) + self.intercept_[0]

    def _check_parameters(self) -> None:
        check_number("C", self.C, low=0, strict=True)
        check_choice("kernel", self.kernel, STEP_LIMITS)
        check_number("tol", self.tol, low=0, high=1, strict=True)
        if self.gamma != "scale":
            check_number('gamma, unless it is "scale",', self.gamma, low=0, strict=True)
        if self.max_iter != -1:
            check_number("max_iter, unless it is -1,", self.max_iter, low=1, whole=True)


def _rbf_against(points: np.ndarray, gamma: float) -> Callable[[np.ndarray], np.ndarray]:
    """Return the function that gives the kernel between a row, or several, and all the points."""
    # |u - v|^2 = |u|^2 + |v|^2 - 2 u.v is quick, and accurate once the points are centred.
    centre = points.mean(axis=0)
    v = np.ascontiguousarray((points - centre).T)
    v_squared = (v * v).sum(axis=0)

    def kernel(rows: np.ndarray) -> np.ndarray:
        u = rows - centre
        distance = (u * u).sum(axis=-1, keepdims=True) + v_squared - (2 * u) @ v
        return np.exp(-gamma * np.maximum(distance, 0))

    return kernel


def _scale_gamma(X: np.ndarray) -> float:
    return 1 / (X.shape[1] * float(X.var()) or 1.0)


def _check_size(n_rows: int) -> None:
    if n_rows > MAX_RBF_ROWS:
        raise ValueError(
            f"An RBF SVM on {n_rows:,} rows could need {8 * n_rows**2 / 1e9:,.1f} GB of memory; "
            f'the limit is {MAX_RBF_ROWS:,} rows. Fit a sample of them, or use kernel="linear".'
        )
