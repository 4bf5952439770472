"""What every model shares: its parameters, its memory of the columns, and its score."""

import copy
import functools
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, Self, TypeVar, dataclass_transform

import numpy as np

from cartlab.columns import (
    Table,
    check_known_labels,
    check_order,
    read_features,
    read_labels,
    read_like,
    read_response,
    read_weights,
)
from cartlab.columns.messages import listing, show

# What to do in place of a parameter of scikit-learn that a model lacks.
IN_PLACE_OF = {
    "class_weight": (
        "To make one kind of mistake count more, give a tree or a forest "
        "costs={(true, predicted): cost} or priors={label: probability}. For other models, choose "
        "the threshold with ThresholdCurve.cheapest_threshold."
    ),
    "random_state": "It is not random: the same data always gives the same model. Leave it out.",
    "max_leaf_nodes": "Fit a tree, and then call prune(n_leaves=...).",
    "oob_score": "A forest always has oob_score_. Leave it out.",
    "probability": "Use decision_function for scores, or LogisticRegression for probabilities.",
}


class NotFittedError(ValueError, AttributeError):
    """A model was asked for something that it only has after `fit`."""


def _all_or_nothing(fit: Callable[..., Any]) -> Callable[..., Any]:
    """Make a `fit` that fails leave the model as it was, rather than half old and half new."""

    @functools.wraps(fit)
    def guarded(self: Any, *args: Any, **kwargs: Any) -> Any:
        before = dict(vars(self))
        try:
            return fit(self, *args, **kwargs)
        except BaseException:
            self.__dict__ = before
            raise

    return guarded


@dataclass(eq=False, repr=False)
class Estimator:
    """A model whose dataclass fields are its parameters. Fitted state ends in an underscore."""

    def __init_subclass__(cls) -> None:
        if "fit" in vars(cls):
            cls.fit = _all_or_nothing(vars(cls)["fit"])  # type: ignore[attr-defined]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the parameters by name. scikit-learn passes `deep`, which changes nothing here."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        """Change the parameters named in `params`, for the next `fit`, and return the model."""
        self._check_names(params, ValueError)
        vars(self).update(params)
        return self

    @classmethod
    def _check_names(cls, params: dict[str, Any], error: type[Exception]) -> None:
        known = [field.name for field in fields(cls)]
        for name in params:
            if name not in known:
                advice = IN_PLACE_OF.get(name, f"Its parameters are {listing(known, 20)}.")
                raise error(f"{cls.__name__} has no parameter {show(name)}. {advice}")

    def __repr__(self) -> str:
        changed = [
            f"{field.name}={getattr(self, field.name)!r}"
            for field in fields(self)
            if repr(getattr(self, field.name)) != repr(field.default)
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    @property
    def n_features_in_(self) -> int:
        """The number of columns in the training data."""
        self._check_fitted()
        return len(self.columns_)

    @property
    def feature_names_in_(self) -> np.ndarray:
        """The names of those columns. As in scikit-learn, it exists only if all are strings."""
        self._check_fitted()
        if not all(isinstance(column.name, str) for column in self.columns_):
            raise AttributeError("feature_names_in_ exists only if all column names are strings.")
        return np.array([column.name for column in self.columns_], dtype=object)

    def _read_training(self, X: Any) -> Table:
        table = read_features(X)
        self.columns_ = table.columns
        return table

    def _read_new(self, X: Any) -> np.ndarray:
        self._check_fitted()
        return read_like(X, self.columns_)

    def _check_fitted(self) -> None:
        if not hasattr(self, "columns_"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this method, so cartlab itself never needs it installed.
        from sklearn.utils import InputTags, Tags, TargetTags

        return Tags(None, TargetTags(required=True), input_tags=InputTags(allow_nan=True))


class Classifier(Estimator):
    """A model that predicts one of the labels in `classes_`."""

    classes_: np.ndarray

    def predict(self, X: Any) -> np.ndarray:
        """Return the predicted label of each row."""
        raise NotImplementedError

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return the accuracy: the proportion of rows whose label is predicted correctly."""
        check_order(X=X, y=y, sample_weight=sample_weight)
        predicted = self.predict(X)
        actual = read_labels(y, "y", len(predicted))
        check_known_labels(actual, self.classes_)
        right = predicted == actual.to_numpy()
        return float(np.average(right, weights=read_weights(sample_weight, len(right))))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags

        tags = super().__sklearn_tags__()
        tags.estimator_type, tags.classifier_tags = "classifier", ClassifierTags()
        return tags


class Regressor(Estimator):
    """A model that predicts a number."""

    def predict(self, X: Any) -> np.ndarray:
        """Return the predicted value of each row."""
        raise NotImplementedError

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return R squared: 1 - (mean squared error) / (variance of y); nan if y is constant."""
        check_order(X=X, y=y, sample_weight=sample_weight)
        predicted = self.predict(X)
        y, weights = read_response(y, len(predicted)), read_weights(sample_weight, len(predicted))
        return r_squared(y, predicted, weights)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import RegressorTags

        tags = super().__sklearn_tags__()
        tags.estimator_type, tags.regressor_tags = "regressor", RegressorTags()
        return tags


def r_squared(y: np.ndarray, predicted: np.ndarray, weights: np.ndarray) -> float:
    """Return 1 - (mean squared error) / (variance of y), or nan if y is constant."""
    if np.ptp(y[weights > 0]) == 0:
        return float("nan")
    variance = np.average((y - np.average(y, weights=weights)) ** 2, weights=weights)
    return float(1 - np.average((y - predicted) ** 2, weights=weights) / variance)


Model = TypeVar("Model", bound=Estimator)


@dataclass_transform(eq_default=False)
def with_parameters(cls: type[Model]) -> type[Model]:
    """Make a model's fields its parameters. An unknown parameter gets advice."""
    plain_init = dataclass(eq=False, repr=False)(cls).__init__

    @functools.wraps(plain_init)
    def init(self: Model, *args: Any, **params: Any) -> None:
        self._check_names(params, TypeError)
        plain_init(self, *args, **params)

    cls.__init__ = init  # type: ignore[assignment]
    return cls


def clone(estimator: Model, **changes: Any) -> Model:
    """Return an unfitted model with the parameters of `estimator`, apart from the `changes`."""
    return type(estimator)(**copy.deepcopy(estimator.get_params())).set_params(**changes)
