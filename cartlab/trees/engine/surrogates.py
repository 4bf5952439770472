"""Surrogates: splits on other features that imitate a node's split, for rows that it cannot send.

Finding one is growing a stump whose two classes are "went with the majority" and "did not". As in
rpart, a surrogate's score is the proportion of the sent weight that it sends the same way. It must
do better than the majority, and send at least two rows each way.
"""

import numpy as np

from cartlab.midpoints import shortened
from cartlab.trees.criteria import Sums
from cartlab.trees.engine.choose import find_candidates, make_splits
from cartlab.trees.engine.level import Level
from cartlab.trees.engine.ranks import RankedFeatures
from cartlab.trees.engine.search import Search
from cartlab.trees.engine.statistics import fractions
from cartlab.trees.rounding import first_best, nearly
from cartlab.trees.splits import Routing, Splits, majority_is_left

BLOCK = 2**14  # Surrogates are found for about this many samples at a time.


class Router:
    """Sends samples left or right, and keeps the splits with up to `count` surrogates each.

    Growth needs surrogates only when a split meets a missing value. Until then small levels wait,
    because one search of them all is quicker than a search of each.
    """

    def __init__(self, features: RankedFeatures, count: int) -> None:
        self.features, self.count = features, count
        self.finished: list[Routing] = []
        self.waiting: list[tuple[Level, Routing]] = []

    def send(self, level: Level, splits: Splits) -> np.ndarray:
        """Return which samples go left."""
        values, nodes = self.features.values, level.nodes
        left, unsent = splits.ask(values, level.rows, nodes.index)
        weights = level.weights * ~unsent
        routing = Routing((splits,), nodes.sum(fractions(weights, nodes) * left))
        if self.count == 0:
            self.finished.append(routing)
        else:  # The surrogates' target is the direction, and rows that were not sent do not count.
            self.waiting.append((Level(nodes, level.tree, level.rows, left, weights), routing))
        if unsent.any() or sum(len(each.rows) for each, _ in self.waiting) > BLOCK:
            self._finish()
        if unsent.any():
            last = self.finished[-1]  # It ends with this level's nodes.
            node = nodes.index[unsent] + len(last.left_fraction) - len(nodes)
            left[unsent] = last.goes_left(values, level.rows[unsent], node)
        return left

    def routing(self) -> Routing:
        """Return the splits and surrogates of all the levels, with their thresholds rounded."""
        self._finish()
        routing = Routing.join(self.finished)
        splits = (s._replace(threshold=shortened(s.threshold, s.margin)) for s in routing.splits)
        return Routing(tuple(splits), routing.left_fraction)

    def _finish(self) -> None:
        if self.waiting:
            levels, routings = zip(*self.waiting, strict=True)
            routing, self.waiting = Routing.join(routings), []
            blocks = Level.join(levels).blocks(BLOCK)
            found = [self._add_surrogates(block, routing.take(k)) for k, block in blocks]
            self.finished.append(Routing.join(found))

    def _add_surrogates(self, level: Level, routing: Routing) -> Routing:
        """Add `count` splits to each node: its surrogates, best first, and then blanks."""
        nodes, (primary,), left_fraction = level.nodes, routing.splits, routing.left_fraction
        weight, is_left = fractions(level.weights, nodes), majority_is_left(left_fraction)
        with_majority = (weight * (level.y == nodes.spread(is_left)))[np.newaxis]
        samples = Sums((weight > 0).astype(int), weight, with_majority)
        search = Search(self.features, level, samples, agreement, min_rows=2)
        features, each_node = np.arange(len(self.features))[:, np.newaxis], np.arange(len(nodes))
        found = find_candidates(search, features)
        scores = found.gain
        scores[nearly(scores) <= np.maximum(left_fraction, 1 - left_fraction)] = -np.inf
        scores[primary.feature, each_node] = -np.inf
        # The primary feature's score is minus infinity, so choosing it makes a blank.
        chosen, scores = np.empty((self.count, len(nodes)), dtype=int), scores.copy()
        for best in chosen:
            best[:] = np.where(np.isfinite(scores.max(axis=0)), first_best(scores), primary.feature)
            scores[best, each_node] = -np.inf
        splits = make_splits(search, features, found, chosen)

        # A surrogate is flipped if its "yes" more often goes right than left. Categories were
        # sorted by their agreement with the majority, so their "yes" goes with the minority.
        ranks = self.features.ranks_of(level, chosen)
        is_yes = ranks <= nodes.spread(found.below[chosen, each_node])
        votes = (2 * (is_yes == level.y) - 1) * (ranks != self.features.missing) * weight
        flipped = np.where(self.features.unordered[chosen], is_left, nodes.sum(votes) < 0)
        splits = splits._replace(flipped=flipped.ravel())
        surrogates = [splits.take(each_node + k * len(nodes)) for k in range(self.count)]
        return Routing((primary, *surrogates), left_fraction)


def agreement(left: Sums, total: Sums) -> np.ndarray:
    """Return the weight that a split sends the right way, flipped or not, whichever is more."""
    majority_on_right = total.target[0] - left.target[0]
    minority_on_left = left.weight - left.target[0]
    agreed = majority_on_right + minority_on_left
    return np.maximum(agreed, total.weight - agreed)
