"""Logistic regression with an L2 penalty, fitted by Newton's method."""

from typing import Any, Self

import numpy as np

from cartlab.columns import check_number
from cartlab.estimator import with_parameters
from cartlab.two_class import TwoClassModel, signed_rows, solve_newton


@with_parameters
class LogisticRegression(TwoClassModel):
    """Logistic regression for two classes: P(`classes_[1]`) = 1 / (1 + exp(-(w.x + b))).

    It minimises `|w|^2 / 2 + C * sum(log loss)`, as scikit-learn does, so a small `C` means a
    strong penalty. The penalty treats all columns alike: standardise them first.
    After `fit`, `coef_[0]` is w, `intercept_[0]` is b, and `n_iter_` counts the Newton steps.
    The fit stops with a warning if it needs more than `max_iter` of them.

    >>> model = LogisticRegression().fit([[0], [1], [2], [3]], ["ham", "ham", "spam", "spam"])
    >>> model.classes_.tolist(), model.predict_proba([[3]]).round(2).tolist()
    (['ham', 'spam'], [[0.19, 0.81]])
    """

    C: float = 1.0
    max_iter: int = 100

    def fit(self, X: Any, y: Any) -> Self:
        """Learn the coefficients from numeric features and two classes, and return the model."""
        check_number("C", self.C, low=0, strict=True)
        check_number("max_iter", self.max_iter, low=1, whole=True)
        X, signs = self._read_problem(X, y)
        theta, self.n_iter_, converged = _newton(signed_rows(X, signs), self.C, self.max_iter)
        self.coef_ = theta[None, :-1]
        self.intercept_ = theta[-1] - self.coef_ @ X.mean(axis=0)
        if not converged:
            self._warn_unconverged(self.n_iter_)
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        """Return w.x + b, the log odds of `classes_[1]`, the label that sorts last."""
        return self._read_numbers(X) @ self.coef_[0] + self.intercept_[0]

    def predict_proba(self, X: Any) -> np.ndarray:
        """Return each row's probabilities, one column for each label in `classes_`."""
        log_odds = self.decision_function(X)
        return np.column_stack([_sigmoid(-log_odds), _sigmoid(log_odds)])


def _sigmoid(z: np.ndarray) -> np.ndarray:
    """Return 1 / (1 + exp(-z)), in a form that cannot overflow."""
    return np.exp(-np.logaddexp(0, -z))


def _newton(rows: np.ndarray, C: float, max_iter: int) -> tuple[np.ndarray, int, bool]:
    """Return the best theta = (w, b), the number of steps taken, and whether they sufficed."""

    def objective(theta: np.ndarray) -> float:
        return theta[:-1] @ theta[:-1] / 2 + C * np.logaddexp(0, -(rows @ theta)).sum()

    theta = np.zeros(rows.shape[1])
    for n_steps in range(1, max_iter + 1):
        p_wrong = _sigmoid(-(rows @ theta))  # The probability given to the class a row is not.
        gradient = np.append(theta[:-1], 0.0) - C * (p_wrong @ rows)
        step = solve_newton(rows, C * p_wrong * (1 - p_wrong), -gradient)
        current = objective(theta)
        if -gradient @ step <= 1e-12 * current:  # The step promises next to nothing.
            return theta + step, n_steps, True
        while objective(theta + step) > current:  # Far from the minimum, a step can overshoot.
            step /= 2
        theta = theta + step
    return theta, max_iter, False
