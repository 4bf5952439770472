"""The two trees that users fit."""

import copy
import math
from collections.abc import Mapping
from dataclasses import KW_ONLY
from typing import Any, Self

import numpy as np
import pandas as pd

from cartlab.columns import check_number, warn
from cartlab.columns.containers import as_row
from cartlab.estimator import Classifier, Regressor, with_parameters
from cartlab.trees import text
from cartlab.trees.engine import Grower
from cartlab.trees.fitted import FittedTree
from cartlab.trees.results import PathTable
from cartlab.trees.targets import Classes
from cartlab.trees.training import TreeParameters, read_training
from cartlab.trees.view import Node


class Tree(TreeParameters):
    """What classification and regression trees share. All that a tree learns is in `fitted_`."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the tree on features `X` and target `y`, prune it at any `ccp_alpha`, and return it.

        A row whose `sample_weight` is 2 counts as two rows, except in limits on the number of rows.
        """
        training = read_training(self, X, y, sample_weight)
        (fitted,) = Grower(training).grow(np.ones((1, len(training.y))))
        return self.set_fitted(fitted.prune(self.ccp_alpha))

    def predict(self, X: Any) -> np.ndarray:
        """Return, for each row of `X`, its leaf's mean or the class of lowest expected cost."""
        return self.fitted_.target.name(self.fitted_.decisions()).take(self.apply(X))

    def apply(self, X: Any) -> np.ndarray:
        """Return the `index` of the leaf that each row of `X` ends in."""
        return self.fitted_.leaves(self._read_new(X))

    @property
    def fitted_(self) -> FittedTree:
        """The nodes, the target and the columns, for the other parts of cartlab to read."""
        self._check_fitted()
        return self._fitted

    def set_fitted(self, fitted: FittedTree) -> Self:
        """Make `fitted` the tree that this estimator has learnt, and return the estimator."""
        self._fitted, self.columns_ = fitted, fitted.columns
        if isinstance(fitted.target, Classes):
            self.classes_ = fitted.target.labels
        return self

    def _used_features(self) -> np.ndarray:
        return self.fitted_.used_features()

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_grown" in state:  # Release 1.0.0 saved the parts of the fitted tree one by one.
            parts = state.pop("_grown"), state.pop("_target"), state["columns_"]
            state["_fitted"] = FittedTree(*parts, state["ccp_alpha"])
        vars(self).update(state)

    @property
    def root_(self) -> Node:
        """The top `Node`."""
        return Node(self.fitted_, 0)

    @property
    def n_leaves_(self) -> int:
        """The number of leaves."""
        return (len(self.fitted_.nodes) + 1) // 2

    @property
    def depth_(self) -> int:
        """The number of splits on the longest path from the root to a leaf."""
        return int(self.fitted_.nodes.depth[-1])

    @property
    def feature_importances_(self) -> pd.Series:
        """Each feature's fraction of the total decrease in impurity. Surrogates do not count."""
        nodes, splits = self.fitted_.nodes, self.fitted_.nodes.routing.splits[0]
        decreases = nodes.summary.weight[nodes.is_split] * splits.score
        totals = np.bincount(splits.feature, decreases, self.n_features_in_)
        names = [column.name for column in self.columns_]
        return pd.Series(totals / (totals.sum() or 1.0), index=names, name="importance")

    def to_text(self, max_depth: int | None = None, impurity: bool = False) -> str:
        """Return an outline of the tree, down to `max_depth`. A star marks a leaf.

        Each line gives a condition, the prediction, the rows and the counts of `classes_`. With
        `impurity=True` it also gives the impurity of those counts, whatever the `costs`. For
        regression that is the mean squared error.
        """
        if max_depth is not None:
            check_number("max_depth", max_depth, low=0, whole=True)
        return text.outline(self.fitted_, math.inf if max_depth is None else max_depth, impurity)

    def rules(self) -> pd.DataFrame:
        """Return a table of the leaves from left to right, each with the rule that leads to it.

        Its columns are `rule`, `prediction`, `n_samples` and, for classes, `proba`: the proportion
        of the predicted class. A row with a missing value may follow a surrogate instead.
        """
        return text.rule_table(self.fitted_)

    def explain(self, row: Any) -> str:
        """Return text that says why `row` gets its prediction: each question, with the answer.

        The row may be a Series, a dict, a list of values, or a table with one row.
        """
        return text.explanation(self.fitted_, self._read_new(as_row(row, "explain")))

    def pruning_path(self) -> pd.DataFrame:
        """Return the nested subtrees of cost-complexity pruning: `alpha`, `n_leaves` and `risk`.

        Each has the lowest `risk + alpha * n_leaves` from its own alpha up to the next. Risk is
        per unit of weight. The first, at alpha 0, has already lost the splits that save no risk.

        The table holds exact alphas and shows them rounded up, so that an alpha that you see gives
        the tree beside it in `prune`. Its method `shown()` gives those alphas as text.
        """
        return PathTable.of(self.fitted_.pruning_path())

    def prune(self, alpha: float | None = None, n_leaves: int | None = None) -> Self:
        """Return a new tree from the path: that for `alpha`, or the largest within `n_leaves`."""
        if (alpha is None) == (n_leaves is None):
            raise ValueError("Give either alpha or n_leaves, as in prune(n_leaves=3).")
        if alpha is None:
            check_number("n_leaves", n_leaves, low=1, whole=True)
            path = self.pruning_path()
            alpha = path["alpha"][path["n_leaves"] <= n_leaves].iloc[0]
        check_number("alpha", alpha, low=0)
        # The margin lets through the last alpha of the path, which is shown rounded up.
        may_be_size = alpha % 1 == 0 and 1 < alpha <= max(1000, self.n_leaves_)
        if may_be_size and alpha > 1.001 * (last := self.fitted_.collapse_alphas()[0]) > 0:
            warn(
                f"Any alpha above {last:.3g} leaves only the root. For a tree of {alpha:g} leaves, "
                f"call prune(n_leaves={alpha:.0f})."
            )
        alpha = max(float(alpha), self.fitted_.alpha or 0.0)
        return copy.copy(self).set_params(ccp_alpha=alpha).set_fitted(self.fitted_.prune(alpha))


@with_parameters
class ClassificationTree(Tree, Classifier):
    """A CART classification tree, for numbers, categories and missing values. Up to 100 classes.

    `criterion` is "gini", "entropy", "error" or "twoing". A node is split unless it is pure, is at
    `max_depth`, has fewer than `min_samples_split` rows, or has an impurity of `min_impurity` or
    less. The split must leave `min_samples_leaf` rows on each side, and its gain times the node's
    fraction of the weight must reach `min_impurity_decrease`. Ties go to the earlier column, then
    to the lower threshold.

    With `categorical_split="subset"`, categories are sorted by class proportion and then split.
    That finds the best subset for two classes (unless `min_samples_leaf` forbids it). For more
    classes, every subset is tried in a node with up to 10 categories. More are sorted along the
    first principal component of their class proportions. "one_vs_rest" sends one category left,
    and takes columns of up to 500 categories. Ordered categories are always split in their order.

    A row with a missing value follows the first of up to `max_surrogates` surrogate splits that it
    has a value for, or else the majority. None means 5 if the training data has missing values,
    and otherwise 0.

    `priors` is `{label: probability}`, and `costs` is `{(true, predicted): cost}`, where a mistake
    that is not named costs 1. Both act on the splits, the predictions and the pruning.

    `ccp_alpha` prunes the tree, by the cost of its errors or, with `ccp_risk="impurity"`, by its
    impurity as scikit-learn does. None leaves it unpruned.

    >>> tree = ClassificationTree().fit({"links": [0, 1, 4, 9]}, ["ham", "ham", "spam", "spam"])
    >>> tree.to_text()
    all rows: ham, n = 4 [2, 2]
      links <= 2.5: ham, n = 2 [2, 0] *
      links > 2.5: spam, n = 2 [0, 2] *
    >>> tree.explain({"links": 3})
    links <= 2.5? no (links = 3)
    predict spam: 2 training rows (ham: 0, spam: 2)
    """

    criterion: str = "gini"
    _: KW_ONLY
    priors: Mapping[Any, float] | None = None
    costs: Mapping[tuple[Any, Any], float] | None = None
    ccp_risk: str = "error"

    def predict_proba(self, X: Any) -> np.ndarray:
        """Return the class proportions in the leaf of each row of `X`, ordered as `classes_`."""
        return self.fitted_.estimate(self._read_new(X))


@with_parameters
class RegressionTree(Tree, Regressor):
    """A CART regression tree: leaves predict the mean, and splits lower the squared error.

    The parameters are those of `ClassificationTree`, without `priors`, `costs` and `ccp_risk`.

    >>> tree = RegressionTree().fit([[1], [2], [3], [4]], [0, 1, 10, 11])
    >>> tree.pruning_path()
       alpha  n_leaves   risk
    0      0         4   0.00
    1  0.125         2   0.25
    2     25         1  25.25
    >>> tree.prune(n_leaves=2).predict([[0], [5]]).tolist()
    [0.5, 10.5]
    """

    _: KW_ONLY
    criterion: str = "squared_error"
