"""Choose each node's split: find the best split of every candidate feature, and compare the gains.

`features` is (features, nodes), with a column of candidates for each node. If they are the same
for every node, it has only one column.
"""

import numpy as np

from cartlab import draws
from cartlab.midpoints import midpoint
from cartlab.trees.engine.histograms import scan_histograms
from cartlab.trees.engine.search import AT_ONCE, Candidates, Search
from cartlab.trees.engine.thresholds import scan_samples
from cartlab.trees.rounding import first_best
from cartlab.trees.splits import STRIDE, Splits, take_listed


def best_splits(search: Search, max_features: int, rng: np.random.RandomState | None) -> Splits:
    """Return each node's best split. Its score is minus infinity if the node cannot be split."""
    features = np.arange(len(search.features))[:, np.newaxis]
    if rng and max_features < len(features):
        # In a forest, each node shuffles them and takes the first.
        features = draws.permutations(rng, len(features), len(search.level.nodes))
    drawn, rest = features[:max_features], features[max_features:]
    found = find_candidates(search, drawn)
    splits = make_splits(search, drawn, found, first_best(found.gain)[np.newaxis])
    if len(rest) and (stuck := np.isneginf(splits.score)).any():
        # A node that none of its candidates can split takes the first other feature that can.
        search, rest = search.keep(stuck), rest[:, stuck]
        found = find_candidates(search, rest)
        second = make_splits(
            search, rest, found, np.isfinite(found.gain).argmax(axis=0)[np.newaxis]
        )
        wanted = np.where(stuck, len(stuck) + stuck.cumsum() - 1, np.arange(len(stuck)))
        return Splits.join([splits, second]).take(wanted)
    return splits


def find_candidates(search: Search, features: np.ndarray) -> Candidates:
    """Return the best split of each of the `features` in each node."""
    table, n_nodes = search.features, len(search.level.nodes)
    step = max(1, AT_ONCE // search.samples.target.size)
    unordered, sparse = table.unordered[features].any(axis=1), table.sparse[features].all(axis=1)
    binned = unordered | sparse
    # For a small table, one call is quicker than two. Four sparse features count as one, because
    # most of their values are skipped.
    if step >= len(features) - 0.75 * np.count_nonzero(sparse):
        return (scan_histograms if binned.any() else scan_samples)(search, features)
    gain, listed, listed_yes = np.empty((len(features), n_nodes)), [], []
    below, above = np.empty((2, *gain.shape), dtype=int)
    for scan, rows, count in (
        (scan_samples, (~binned).nonzero()[0], step),
        (scan_histograms, unordered.nonzero()[0], step),
        (scan_histograms, sparse.nonzero()[0], 4 * step),
    ):
        for start in range(0, len(rows), count):
            some = rows[start : start + count]
            gain[some], below[some], above[some], keys, yes = scan(search, features[some])
            # Each key holds a position among these few features. Make it a position among all.
            shift = (some - np.arange(len(some))) * (n_nodes * STRIDE)
            listed.append(keys + shift[keys // (n_nodes * STRIDE)])
            listed_yes.append(yes)
    return Candidates(gain, below, above, np.concatenate(listed), np.concatenate(listed_yes))


def make_splits(
    search: Search, features: np.ndarray, found: Candidates, chosen: np.ndarray
) -> Splits:
    """Turn the chosen candidates into splits. `chosen`, (splits, nodes), has rows of `features`."""
    table, level, nodes = search.features, search.level, search.level.nodes
    at = chosen * len(nodes) + np.arange(len(nodes))
    feature = features.take(chosen if features.shape[1] == 1 else at)
    gain, unordered = found.gain.take(at), table.unordered[feature]
    # Find a row with each of the two ranks, and read the values in those rows.
    ranks = table.ranks_of(level, feature)
    wanted = nodes.spread(np.array([found.below.take(at), found.above.take(at)], ranks.dtype))
    values = table.values[nodes.max(level.rows * (ranks == wanted)), feature]
    exists = np.isfinite(gain)
    below, above = np.where(exists & ~unordered, values, np.nan)
    threshold, margin = midpoint(below, above), above / 2 - below / 2
    if search.one_vs_rest:  # "The rest" includes categories that did not reach this node.
        threshold[unordered] = -np.inf
    listed = take_listed(found.listed, found.listed_yes, np.where(exists, at, -1).ravel())
    arrays = feature, threshold, margin, np.zeros(gain.shape, dtype=bool), gain
    return Splits._make([*(array.ravel() for array in arrays), *listed])
