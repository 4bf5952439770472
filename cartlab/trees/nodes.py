"""A grown tree as arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from cartlab.trees.splits import Routing


class Summary(NamedTuple):
    """What is known of the training rows in each node."""

    n_rows: np.ndarray  # (nodes,)
    weight: np.ndarray  # (nodes,)
    value: np.ndarray  # (nodes, classes) weighted counts, or (nodes, 1) the mean response
    impurity: np.ndarray  # (nodes,)
    is_pure: np.ndarray  # (nodes,)

    def take(self, wanted: np.ndarray) -> "Summary":
        return Summary._make(array[wanted] for array in self)

    @staticmethod
    def join(parts: Sequence["Summary"]) -> "Summary":
        return Summary._make(map(np.concatenate, zip(*parts, strict=True)))


@dataclass(frozen=True)
class NodeArrays:
    """The nodes of one tree, numbered level by level and from left to right. The root is 0.

    The internal nodes are also numbered among themselves, in the same order. No links are stored,
    because the children of internal node k are always nodes 2k + 1 and 2k + 2.
    """

    summary: Summary
    depth: np.ndarray  # (nodes,)
    is_split: np.ndarray  # (nodes,)
    routing: Routing  # of the internal nodes

    __setstate__ = Routing.__setstate__

    def __getstate__(self) -> dict[str, Any]:
        """Keep the cached properties out of a pickle."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def __len__(self) -> int:
        return len(self.depth)

    @cached_property
    def internal(self) -> np.ndarray:
        """The number of each node among the internal nodes; -1 for a leaf."""
        return np.where(self.is_split, self.is_split.cumsum() - 1, -1)

    @cached_property
    def parent(self) -> np.ndarray:
        """The parent of each node; -1 for the root."""
        return np.append(-1, self.is_split.nonzero()[0].repeat(2))

    @cached_property
    def n_leaves(self) -> np.ndarray:
        """The number of leaves in the subtree of each node."""
        counts = np.ones(len(self), dtype=int)
        for level in reversed(self.levels()[1:]):
            counts[self.parent[level[::2]]] = counts[level[::2]] + counts[level[1::2]]
        return counts

    def descend(self, X: np.ndarray, rows: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield, level by level, the rows of X that get that far and the node that each is in."""
        node = np.zeros(len(rows), dtype=np.intp)
        while len(rows):
            yield rows, node
            k = self.internal.take(node)
            if k.min() < 0:
                going_on = (k >= 0).nonzero()[0]
                rows, k = rows.take(going_on), k.take(going_on)
            node = 2 * k + 2 - self.routing.goes_left(X, rows, k)

    def collapse(self, unwanted: np.ndarray) -> "NodeArrays":
        """Return the tree in which the unwanted nodes, (nodes,), have become leaves."""
        is_split, kept = self.is_split & ~unwanted, np.ones(len(self), dtype=bool)
        for level in self.levels()[1:]:
            kept[level] = is_split[self.parent[level]]
            is_split[level] &= kept[level]
        routing = self.routing.take(self.internal[is_split])
        return NodeArrays(self.summary.take(kept), self.depth[kept], is_split[kept], routing)

    def levels(self) -> list[np.ndarray]:
        """Return the nodes at each depth, from the root down."""
        return np.split(np.arange(len(self)), np.flatnonzero(np.diff(self.depth)) + 1)


Nodes = NodeArrays  # The name in pickles of release 1.0.0.
