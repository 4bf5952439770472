"""Random forests (Breiman, 2001): the average of many trees, grown on bootstrap samples."""

import math
import os
import sys
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import KW_ONLY, dataclass, fields
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from tqdm import tqdm

from cartlab import draws
from cartlab.columns import check_choice, check_number
from cartlab.estimator import Classifier, Regressor, with_parameters
from cartlab.trees import descent
from cartlab.trees.engine import Grower
from cartlab.trees.estimators import ClassificationTree, RegressionTree, Tree
from cartlab.trees.fitted import FittedTree
from cartlab.trees.targets import Classes
from cartlab.trees.training import Training, TreeParameters, read_training, refuse_counts_as_weights

PATIENCE = 2.0  # Seconds before the progress bar appears.

# A tree, the rows that it did not draw, and the leaves that those end in.
Grown = tuple[FittedTree, np.ndarray, np.ndarray]


@dataclass(eq=False, repr=False)
class Forest(TreeParameters):
    """What classification and regression forests share."""

    n_estimators: int = 100
    _: KW_ONLY
    max_features: int | float | str | None = "sqrt"
    bootstrap: bool = True
    n_jobs: int | None = None
    random_state: int | None = None

    _tree_type: ClassVar[type[Tree]]

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the trees on features `X` and target `y`, and return the forest.

        `sample_weight` is as for a tree. Each row is then scored by the trees that did not draw it.
        """
        self._check_parameters()
        training = read_training(self, X, y, sample_weight)
        if self.bootstrap:
            refuse_counts_as_weights(training, "the bootstrap")
        grower = Grower(training, self._count_features(len(training.table.columns)))
        parameters = {field.name: getattr(self, field.name) for field in fields(self._tree_type)}
        self.estimators_: list[Any] = []
        self.columns_, n_rows = training.table.columns, len(training.y)
        if isinstance(training.target, Classes):
            self.classes_ = training.target.labels
        width = len(self.classes_) if isinstance(self, Classifier) else 1
        totals, votes = np.zeros((width, n_rows)), np.zeros(n_rows)
        with _ProgressBar(self.n_estimators) as bar:
            for fitted, out_of_bag, leaves in self._grow(grower):
                self.estimators_.append(self._tree_type(**parameters).set_fitted(fitted))
                for total, estimates in zip(totals, fitted.estimate_in(leaves).T, strict=True):
                    total[out_of_bag] += estimates
                votes[out_of_bag] += 1
                bar.update()
        self._out_of_bag = np.column_stack(list(totals / np.where(votes > 0, votes, np.nan)))
        self.oob_score_ = _score_out_of_bag(training, self._out_of_bag)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """Return, for each row of `X`, the trees' mean or the class of lowest expected cost."""
        estimates, target = self._estimate(X), self.estimators_[0].fitted_.target
        return target.name(target.decide(estimates))

    @property
    def feature_importances_(self) -> pd.Series:
        """The trees' impurity importances, averaged. They favour columns with many values."""
        self._check_fitted()
        total: Any = sum(tree.feature_importances_ for tree in self.estimators_)
        return total / (total.sum() or 1.0)

    def _grow(self, grower: Grower) -> Iterator[Grown]:
        """Yield each tree, pruned, with its out-of-bag rows and their leaves.

        Every batch has its own random numbers, so the number of threads changes nothing.
        """
        most = min(grower.batch_size, 50)
        sizes = [min(most, self.n_estimators - done) for done in range(0, self.n_estimators, most)]
        streams = draws.streams(self.random_state, len(sizes))

        def grow_batch(size: int, rng: np.random.RandomState) -> list[Grown]:
            counts = np.array([self._draw(grower.training.weights, rng) for _ in range(size)])
            out_of_bag = [np.flatnonzero(drawn == 0) for drawn in counts]
            trees = [tree.prune(self.ccp_alpha) for tree in grower.grow(counts, rng)]
            together = descent.Descent([tree.nodes for tree in trees])
            leaves = together.leaves(grower.training.table.values, out_of_bag)
            return list(zip(trees, out_of_bag, leaves, strict=True))

        threads, cores = self.n_jobs or 1, os.cpu_count() or 1
        pool = ThreadPoolExecutor(threads if threads > 0 else max(1, cores + 1 + threads))
        try:
            for batch in pool.map(grow_batch, sizes, streams):
                yield from batch
        finally:
            pool.shutdown(cancel_futures=True)  # An interrupt should not wait for every batch.

    def _draw(self, weights: np.ndarray, rng: np.random.RandomState) -> np.ndarray:
        """Return how often each row is drawn. Rows without weight are not in the draw."""
        rows = weights.nonzero()[0]
        drawn = rows[draws.integers(rng, len(rows), len(rows))] if self.bootstrap else rows
        return np.bincount(drawn, minlength=len(weights))

    def _estimate(self, X: Any) -> np.ndarray:
        values = np.ascontiguousarray(self._read_new(X))
        trees = [tree.fitted_ for tree in self.estimators_]
        leaves = descent.leaves([tree.nodes for tree in trees], values)
        total: Any = sum(map(FittedTree.estimate_in, trees, leaves))
        return total / len(trees)

    def _used_features(self) -> np.ndarray:
        return np.unique(np.concatenate([tree._used_features() for tree in self.estimators_]))

    def _count_features(self, n_features: int) -> int:
        wanted = self.max_features
        if wanted is None or isinstance(wanted, str):
            counts = {"sqrt": n_features**0.5, "log2": math.log2(n_features), None: n_features}
            check_choice("max_features, unless it is a number,", wanted, counts)
            return max(1, int(counts[wanted]))
        if isinstance(wanted, Integral):
            check_number("max_features", wanted, low=1, high=n_features, whole=True)
            return int(wanted)
        if wanted != 1:
            check_number("max_features, as a fraction,", wanted, low=0, high=1, strict=True)
        return max(1, int(wanted * n_features))

    def _check_parameters(self) -> None:
        check_number("n_estimators", self.n_estimators, low=1, whole=True)
        check_choice("bootstrap", self.bootstrap, [True, False])
        draws.random_bits(self.random_state)
        if self.n_jobs is not None:
            check_number("n_jobs", self.n_jobs, whole=True)
            if self.n_jobs == 0:
                raise ValueError("n_jobs cannot be 0. Give a number of threads, or -1 for all.")


class _ProgressBar(tqdm):
    """Counts trees on standard error once the wait is long, and is wiped at the end."""

    # Otherwise tqdm leaves a thread running, and its lock fixes multiprocessing's start method.
    monitor_interval, _lock = 0, threading.RLock()

    def __init__(self, n_trees: int) -> None:
        hidden = os.environ.get("CARTLAB_PROGRESS") == "0" or sys.stderr is None
        super().__init__(total=n_trees, unit="tree", delay=PATIENCE, leave=False, disable=hidden)


def _score_out_of_bag(training: Training, estimates: np.ndarray) -> float:
    scored = ~np.isnan(estimates[:, 0]) & (training.weights > 0)
    if not scored.any():
        return math.nan
    decided = training.target.decide(estimates[scored])
    return training.target.score(training.y[scored], decided, training.weights[scored])


@with_parameters
class ClassificationForest(Forest, Classifier):
    """A random forest of `n_estimators` classification trees, whose probabilities are averaged.

    Each tree is grown on a bootstrap sample, unless `bootstrap` is false. Each node tries
    `max_features` columns: "sqrt", "log2", a count, a fraction, or None for all (bagging).
    If none of them can split the node, it draws more until one can. Ties go to the column drawn
    first. The same `random_state` gives the same forest, whatever the number of threads, `n_jobs`
    (-1 for all cores). The other parameters are those of `ClassificationTree`.

    `estimators_` holds the trees. `oob_score_` is the accuracy when each row is judged only by
    the trees that did not draw it; rows that every tree drew are left out.

    A fit that takes more than two seconds shows a progress bar, unless the environment variable
    `CARTLAB_PROGRESS` is 0.

    >>> X, y = [[x] for x in range(20)], ["low"] * 10 + ["high"] * 10
    >>> ClassificationForest(20, random_state=0).fit(X, y).predict([[2], [17]]).tolist()
    ['low', 'high']
    """

    _: KW_ONLY
    priors: Mapping[Any, float] | None = None
    costs: Mapping[tuple[Any, Any], float] | None = None
    ccp_risk: str = "error"

    _tree_type = ClassificationTree

    def predict_proba(self, X: Any) -> np.ndarray:
        """Return the trees' mean probabilities for each row of `X`, in the order of `classes_`."""
        return self._estimate(X)

    @property
    def oob_decision_function_(self) -> np.ndarray:
        """Each training row's probabilities from the trees that did not draw it; nan if all did."""
        self._check_fitted()
        return self._out_of_bag


@with_parameters
class RegressionForest(Forest, Regressor):
    """A random forest of regression trees, whose predictions are averaged.

    It is used as `ClassificationForest` is, but `oob_score_` is R squared, and, as in
    scikit-learn, each node tries every column unless `max_features` says otherwise.

    >>> X, y = [[x] for x in range(50)], [2.0 * x for x in range(50)]
    >>> RegressionForest(20, random_state=0).fit(X, y).oob_score_ > 0.99
    True
    """

    _: KW_ONLY
    criterion: str = "squared_error"
    max_features: int | float | str | None = 1.0

    _tree_type = RegressionTree

    @property
    def oob_prediction_(self) -> np.ndarray:
        """Each training row's prediction from the trees that did not draw it; nan if all did."""
        self._check_fitted()
        return self._out_of_bag[:, 0]
