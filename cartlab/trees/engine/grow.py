"""The loop that grows trees. A recursive program splits one node at a time, and this a level."""

from typing import NamedTuple

import numpy as np

from cartlab.trees.engine.choose import best_splits
from cartlab.trees.engine.level import Level
from cartlab.trees.engine.presorted import Presorted
from cartlab.trees.engine.ranks import RankedFeatures
from cartlab.trees.engine.search import Search
from cartlab.trees.engine.statistics import contributions, summarise
from cartlab.trees.engine.surrogates import Router
from cartlab.trees.fitted import FittedTree
from cartlab.trees.nodes import NodeArrays, Summary
from cartlab.trees.rounding import TIE
from cartlab.trees.splits import Routing, Splits
from cartlab.trees.training import Training

BLOCK = 2**14  # A level is searched in blocks of about this many samples, to stay in the cache.
PRESORT_FROM = 2_000  # With fewer rows than this, sorting at every level is just as quick.


class GrownNodes(NamedTuple):
    """What is kept of the nodes of a finished level."""

    tree: np.ndarray  # (nodes,)
    summary: Summary
    is_split: np.ndarray  # (nodes,)


class Grower:
    """Grows trees on one training set. Each node has `max_features` candidates, or all features."""

    def __init__(self, training: Training, max_features: int | None = None) -> None:
        self.training, self.rules = training, training.parameters
        self.features = RankedFeatures.of(training.table)
        self.max_features = max_features or len(self.features)
        # Growing this many trees at once keeps NumPy busy when the table is small.
        self.batch_size = max(1, 2**16 // len(training.y))

    def grow(
        self, counts: np.ndarray, rng: np.random.RandomState | None = None
    ) -> list[FittedTree]:
        """Grow unpruned trees from the root down, one level in each turn of the loop.

        On a first reading, think of one tree, for which `counts` is a single row of ones. Forests
        and cross-validation grow a batch of trees together. Then `counts`, (trees, rows), says how
        often each tree uses each row. Only a forest gives `rng`, to draw the candidates.
        """
        _keep_scratch_memory()
        training = self.training
        level = Level.roots(training.y, counts * training.weights)
        router = Router(self.features, training.max_surrogates)
        presorted = Presorted(self.features, level) if self._can_presort(len(counts)) else None
        grown: list[GrownNodes] = []
        while True:
            # Describe each node. Those that meet a stopping rule become leaves.
            summary = summarise(training.target, level)
            is_split = self._may_split(summary, depth=len(grown))
            grown.append(GrownNodes(level.tree, summary, is_split))
            if not is_split.any():
                break
            level = level.keep(is_split)

            # Find the best split of the others. Those with too small a gain become leaves too.
            splits = self._find_splits(level, presorted.advance(level) if presorted else None, rng)
            fraction = summary.weight[is_split] / grown[0].summary.weight[level.tree]
            enough = splits.score * fraction >= self.rules.min_impurity_decrease * (1 - TIE)
            if not enough.all():
                is_split[is_split] = enough  # This also corrects what `grown` holds.
                if not enough.any():
                    break
                level, splits = level.keep(enough), splits.take(enough.nonzero()[0])

            # Send every sample left or right. The children are the next level.
            level = level.children(router.send(level, splits))
        trees = assemble(grown, router.routing())
        return [FittedTree(nodes, training.target, training.table.columns) for nodes in trees]

    def _can_presort(self, n_trees: int) -> bool:
        """Tell whether every level would otherwise sort every feature of a large table."""
        table = self.features
        sorts_all = not (table.unordered | table.sparse).any() and table.n_ranks.max() > 2
        is_one_tree = n_trees == 1 and self.max_features == len(table)
        return sorts_all and is_one_tree and len(table.values) >= PRESORT_FROM

    def _may_split(self, nodes: Summary, depth: int) -> np.ndarray:
        """Return which nodes pass the stopping rules that can be checked before any search."""
        rules = self.rules
        big_enough = nodes.n_rows >= max(rules.min_samples_split, 2 * rules.min_samples_leaf)
        mixed_enough = ~nodes.is_pure
        if rules.min_impurity > 0:
            mixed_enough &= nodes.impurity > rules.min_impurity * (1 + TIE)
        return big_enough & mixed_enough & (depth != rules.max_depth)

    def _find_splits(
        self, level: Level, order: np.ndarray | None, rng: np.random.RandomState | None
    ) -> Splits:
        """Return the best split of each node, scored by its gain per unit of the node's weight."""
        target, found = self.training.target, []
        rules = self.rules.min_samples_leaf, self.rules.categorical_split == "one_vs_rest"
        for numbers, block in level.blocks(BLOCK):
            first = level.nodes.starts[numbers[0]]
            own = None if order is None else order[:, first : first + len(block.rows)]
            # A regression searches on rescaled responses, and `unit` scales its gains back.
            samples, unit = contributions(target, block)
            search = Search(self.features, block, samples, target.gain, *rules, own, first)
            splits = best_splits(search, self.max_features, rng)
            gain = np.where(np.isfinite(splits.score), np.maximum(splits.score, 0) * unit, -np.inf)
            found.append(splits._replace(score=gain))
        return Splits.join(found)


def assemble(levels: list[GrownNodes], routing: Routing) -> list[NodeArrays]:
    """Join the levels, and give each node to the tree that it belongs to."""
    tree = np.concatenate([level.tree for level in levels])
    is_split = np.concatenate([level.is_split for level in levels])
    depth = np.arange(len(levels)).repeat([len(level.tree) for level in levels])
    summary = Summary.join([level.summary for level in levels])
    if len(levels[0].tree) == 1:
        return [NodeArrays(summary, depth, is_split, routing)]
    internal = is_split.cumsum() - 1  # The kth node that is split has the kth splits of `routing`.
    trees = []
    for own in np.split(tree.argsort(kind="stable"), np.bincount(tree).cumsum()[:-1]):
        own_routing = routing.take(internal[own[is_split[own]]])
        trees.append(NodeArrays(summary.take(own), depth[own], is_split[own], own_routing))
    return trees


def _keep_scratch_memory() -> None:
    """Stop Linux's malloc from giving back, and fetching again, the arrays of every scan.

    It keeps twice as much as the largest array yet freed (see M_MMAP_THRESHOLD in `man mallopt`).
    """
    np.empty(2**21)
