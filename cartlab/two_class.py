"""What logistic regression and the SVM share: two classes, one score, and Newton steps."""

from typing import Any

import numpy as np

from cartlab.columns import check_order, check_target_is_apart, read_classes, require_numbers, warn
from cartlab.columns.messages import listing
from cartlab.estimator import Classifier

# Newton's method solves one equation for each column, in time that grows as their cube.
MAX_COLUMNS = 2_000


class TwoClassModel(Classifier):
    """A classifier that gives each row a score, and predicts by its sign."""

    def decision_function(self, X: Any) -> np.ndarray:
        """Return each row's score: above 0 for `classes_[1]`, below 0 for `classes_[0]`."""
        raise NotImplementedError

    def predict(self, X: Any) -> np.ndarray:
        """Return `classes_[1]` where the decision value is above 0, else `classes_[0]`."""
        is_second = self.decision_function(X) > 0
        return self.classes_[is_second.astype(int)]

    def _read_problem(self, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
        """Return the features, and each row's sign: +1 for `classes_[1]`, -1 for `classes_[0]`."""
        name, table = type(self).__name__, self._read_training(X)
        values = require_numbers(table.values, table.columns, name)
        if values.shape[1] > MAX_COLUMNS:
            raise ValueError(
                f"X has {values.shape[1]:,} columns; the limit for {name} is {MAX_COLUMNS:,}. "
                "Use fewer, or merge rare categories before pd.get_dummies."
            )
        classes, codes = read_classes(y, len(values))
        if len(classes) == 1:
            raise ValueError(
                f"{name} needs two classes, but y has one class, {listing(classes)}. "
                "Train on rows of both."
            )
        if len(classes) > 2:
            raise ValueError(
                f"Only binary classification is supported by {name}, but y has {listing(classes)}. "
                "Fit one class against the rest, as in y == label, or use a ClassificationTree."
            )
        check_order(X=X, y=y)
        check_target_is_apart(table, y)
        self.classes_ = classes
        return values, 2.0 * codes - 1

    def _read_numbers(self, X: Any) -> np.ndarray:
        values = self._read_new(X)
        return require_numbers(values, self.columns_, type(self).__name__, is_training=False)

    def _warn_unconverged(self, n_steps: int) -> None:
        warn(
            f"{type(self).__name__} did not converge in {n_steps:,} steps. "
            "Standardise the columns, lower C or raise max_iter."
        )

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.classifier_tags.multi_class = False
        return tags


def signed_rows(X: np.ndarray, signs: np.ndarray) -> np.ndarray:
    """Return the rows y (x - mean, 1), whose product with the vector (w, b) is each row's margin.

    Centring changes only the intercept, and avoids rounding errors in a column far from 0.
    """
    return signs[:, None] * np.column_stack([X - X.mean(axis=0), np.ones(len(X))])


def solve_newton(rows: np.ndarray, curvature: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Solve H step = target, where H is the Hessian of |w|^2 / 2 plus a loss on each margin."""
    weighted = rows * np.sqrt(curvature)[:, None]
    hessian = weighted.T @ weighted
    # The second term keeps H invertible when the first is lost in rounding.
    penalty = np.append(np.ones(len(hessian) - 1), 0.0) + 1e-15 * hessian.diagonal()
    return np.linalg.solve(hessian + np.diag(penalty), target)
