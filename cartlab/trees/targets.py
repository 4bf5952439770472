"""All that differs between classification and regression: two classes with the same methods."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from cartlab.columns import read_labels, read_response
from cartlab.columns.messages import listing, show
from cartlab.columns.spellings import check_spelt_as_in_training
from cartlab.estimator import r_squared
from cartlab.trees import criteria
from cartlab.trees.criteria import Criterion, Gain
from cartlab.trees.nodes import Summary
from cartlab.trees.rounding import first_best


@dataclass(frozen=True)
class Classes:
    """The target of a classification tree. Here y is a position in `labels`."""

    labels: np.ndarray  # (classes,)
    criterion: Criterion
    prior_factors: np.ndarray  # (classes,) scale the weights so that each class has its prior
    costs: np.ndarray  # (classes, classes) by true and predicted class
    prune_on_impurity: bool
    declared_order: tuple[int, ...] = ()  # of the classes; empty in some stored trees

    @property
    def shown_order(self) -> list[int]:
        """The classes in the order in which a picture lists them."""
        return list(self.declared_order or range(len(self.labels)))

    @property
    def gain(self) -> Gain:
        return self.criterion.gain

    def estimate(self, value: np.ndarray) -> np.ndarray:
        """Return the class proportions of nodes with these counts."""
        return value / value.sum(axis=-1, keepdims=True)

    def decide(self, estimates: np.ndarray) -> np.ndarray:
        """Return the class with the lowest expected cost. A tie goes to the earlier class."""
        return first_best(-(estimates @ self.costs).T / (self.costs.max() or 1))

    def name(self, y: np.ndarray) -> np.ndarray:
        return self.labels[y]

    def risk(self, nodes: Summary) -> np.ndarray:
        """Return what each node would lose on its training rows as a leaf."""
        if self.prune_on_impurity:
            return nodes.weight * nodes.impurity
        return (nodes.value @ self.costs).min(axis=1)

    def loss(self, y: np.ndarray, decided: np.ndarray) -> np.ndarray:
        """Return the cost of each decision, per unit of sample weight."""
        return self.prior_factors[y] * self.costs[y, decided]

    def score(self, y: np.ndarray, decided: np.ndarray, weights: np.ndarray) -> float:
        """Return the accuracy."""
        return float(np.average(y == decided, weights=weights))

    def read(self, y: Any, n_rows: int) -> np.ndarray:
        """Read the labels of rows that the tree was not grown on."""
        series = read_labels(y, "y", n_rows)
        given = series.to_numpy(dtype=object)
        codes = pd.Index(self.labels, dtype=object).get_indexer(pd.Index(given, dtype=object))
        if codes.min() < 0:
            check_spelt_as_in_training(list(set(given[codes < 0])), list(self.labels), "y", series)
            raise ValueError(
                f"y holds {show(given[codes.argmin()])}, but the tree knows only "
                f"{listing(self.labels)}. Correct the label, or drop those rows."
            )
        return codes


@dataclass(frozen=True)
class Response:
    """The target of a regression tree. Here y is the response itself."""

    @property
    def gain(self) -> Gain:
        return criteria.squared_error

    def estimate(self, value: np.ndarray) -> np.ndarray:
        return value

    def decide(self, estimates: np.ndarray) -> np.ndarray:
        return estimates[..., 0]

    def name(self, y: np.ndarray) -> np.ndarray:
        return y

    def risk(self, nodes: Summary) -> np.ndarray:
        return nodes.weight * nodes.impurity

    def loss(self, y: np.ndarray, decided: np.ndarray) -> np.ndarray:
        return (y - decided) ** 2

    def score(self, y: np.ndarray, decided: np.ndarray, weights: np.ndarray) -> float:
        return r_squared(y, decided, weights)

    def read(self, y: Any, n_rows: int) -> np.ndarray:
        return read_response(y, n_rows)


Target = Classes | Response
