"""The one owner of all that a tree has learnt. Estimators, forests and pictures read it here."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from cartlab.columns import Column, read_like, read_weights
from cartlab.trees import descent, pruning
from cartlab.trees.nodes import NodeArrays
from cartlab.trees.rounding import TIE
from cartlab.trees.targets import Target


class FittedTree(NamedTuple):
    """A fitted tree. It never changes: pruning makes a new one.

    In its methods, `values` is a table of floats, as `read_like` makes it, and `y` is encoded.
    """

    nodes: NodeArrays
    target: Target
    columns: tuple[Column, ...]
    alpha: float | None = None  # the largest alpha at which it was pruned

    def leaves(self, values: np.ndarray) -> np.ndarray:
        """Return the leaf that each row ends in."""
        return next(descent.leaves([self.nodes], values))

    def estimate(self, values: np.ndarray) -> np.ndarray:
        """Return class proportions, (rows, classes), or mean responses, (rows, 1)."""
        return self.estimate_in(self.leaves(values))

    def estimate_in(self, leaves: np.ndarray) -> np.ndarray:
        """Return the same for rows whose leaves are known."""
        value = self.nodes.summary.value
        if len(leaves) < len(value):  # The result is the same. Only the shorter array is divided.
            return self.target.estimate(value.take(leaves, axis=0))
        return self.target.estimate(value).take(leaves, axis=0)

    def used_features(self) -> np.ndarray:
        """Return the positions of the columns that a split or a surrogate may ask about."""
        used = [each.feature[np.isfinite(each.score)] for each in self.nodes.routing.splits]
        return np.unique(np.concatenate(used))

    def decisions(self) -> np.ndarray:
        """Return what each node predicts as a leaf: a class number, or a mean response."""
        return self.target.decide(self.target.estimate(self.nodes.summary.value))

    def risks(self) -> np.ndarray:
        """Return the risk of each node as a leaf, per unit of the whole tree's weight."""
        return self.target.risk(self.nodes.summary) / self.nodes.summary.weight[0]

    def collapse_alphas(self) -> np.ndarray:
        """Return the alpha from which each node is no longer split; 0 for a leaf."""
        return pruning.collapse_alphas(self.nodes, self.risks())

    def prune(self, alpha: float | None) -> "FittedTree":
        """Return the smallest subtree with the lowest cost at this alpha. None prunes nothing."""
        if alpha is None:
            return self
        nodes = self.nodes.collapse(self.collapse_alphas() <= alpha * (1 + TIE))
        return self._replace(nodes=nodes, alpha=alpha)

    def pruning_path(self) -> pd.DataFrame:
        nodes, collapse = self.nodes, self.collapse_alphas()
        alphas = np.unique(collapse)
        n_leaves = pruning.sum_over_leaves(nodes, collapse, np.ones(len(nodes)), alphas)
        risk = pruning.sum_over_leaves(nodes, collapse, self.risks(), alphas)
        return pd.DataFrame({"alpha": alphas, "n_leaves": n_leaves.astype(int), "risk": risk})

    def losses(
        self, values: np.ndarray, y: np.ndarray, rows: np.ndarray
    ) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """Yield, level by level, rows, the node that each is in, and its loss if that is a leaf."""
        decisions = self.decisions()
        for here, node in self.nodes.descend(values, rows):
            yield here, node, self.target.loss(y[here], decisions[node])

    def node_losses(self, X: Any, y: Any, sample_weight: Any = None) -> np.ndarray:
        """Return what each node would lose as a leaf, on those of a user's rows that reach it."""
        values = np.ascontiguousarray(read_like(X, self.columns, for_tree=True))
        totals = np.zeros(len(self.nodes))
        y, weights = self.target.read(y, len(values)), read_weights(sample_weight, len(values))
        for rows, node, loss in self.losses(values, y, np.arange(len(y))):
            np.add.at(totals, node, weights[rows] * loss)
        return totals
