"""Find the leaves that rows end in. Trees are taken together, so one NumPy call serves many."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from cartlab.trees.nodes import NodeArrays
from cartlab.trees.splits import Routing

AT_ONCE = 2**15  # This many rows on their way down stay in the cache.


class Descent:
    """The nodes of several trees in one numbering. The trees have equally many surrogates."""

    def __init__(self, trees: Sequence[NodeArrays]) -> None:
        sizes = np.array([len(tree) for tree in trees])
        self.roots = sizes.cumsum() - sizes
        is_split = np.concatenate([tree.is_split for tree in trees])
        split = is_split.nonzero()[0]
        # In one tree, the right child of internal node k is 2k + 2. Each earlier root adds 1.
        self.right = np.zeros(len(is_split), dtype=np.intp)  # It stays 0 for a leaf.
        self.right[split] = 2 * np.arange(len(split)) + 2 + np.arange(len(trees)).repeat(sizes // 2)
        # Every node gets a question, so that it is found by the node's own number. A leaf borrows
        # the last one, and the answer is not used.
        internal = np.full(len(is_split), -1)
        internal[split] = np.arange(len(split))
        routing = Routing.join([tree.routing for tree in trees])
        self.routing = routing.take(internal) if len(split) else routing
        # Setting aside the rows that have arrived takes as long as comparing with a threshold. So
        # it waits for a few steps, unless a step may also look up a category or ask a surrogate.
        primary, *surrogates = routing.splits
        self.steps = 1 if surrogates or len(primary.listed) else 4

    def leaves(self, X: np.ndarray, rows: Sequence[np.ndarray]) -> list[np.ndarray]:
        """Send `rows[t]` of X down tree t. Return their leaves, in each tree's own numbers."""
        sizes = np.array([len(each) for each in rows])
        row, leaf = np.concatenate(rows), self.roots.repeat(sizes)
        for start in range(0, len(row), AT_ONCE):
            self._move_down(X, row[start : start + AT_ONCE], leaf[start : start + AT_ONCE])
        ends = sizes.cumsum()
        return [leaf[a:b] - root for a, b, root in zip(ends - sizes, ends, self.roots, strict=True)]

    def _move_down(self, X: np.ndarray, rows: np.ndarray, reached: np.ndarray) -> None:
        """Overwrite `reached`, the node that each of the rows is in, with its leaf."""
        moving, node = np.arange(len(rows)), reached
        while len(going_on := (self.right.take(node) > 0).nonzero()[0]):
            if len(going_on) < len(node):
                moving, rows, node = (each.take(going_on) for each in (moving, rows, node))
            for _ in range(self.steps):
                child = self.right.take(node) - self.routing.goes_left(X, rows, node)
                node = np.maximum(node, child)  # A row in a leaf stays there.
            reached[moving] = node


def leaves(trees: Sequence[NodeArrays], X: np.ndarray) -> Iterator[np.ndarray]:
    """Yield, for each tree, the leaf that each row of X ends in."""
    for some in _batches(trees, len(X)):
        descent, blocks = Descent(some), []
        for start in range(0, len(X), AT_ONCE // 2):
            block = np.ascontiguousarray(X[start : start + AT_ONCE // 2])
            blocks.append(descent.leaves(block, [np.arange(len(block))] * len(some)))
        yield from map(np.concatenate, zip(*blocks, strict=True))


def _batches(trees: Sequence[NodeArrays], n_rows: int) -> Iterator[list[NodeArrays]]:
    """Yield the trees in order, a few at a time, so that neither rows nor nodes fill the cache."""
    size = max(1, AT_ONCE // max(n_rows, len(trees[0])))
    for _, group in groupby(trees, lambda tree: len(tree.routing.splits)):
        alike = list(group)
        yield from (alike[start : start + size] for start in range(0, len(alike), size))
