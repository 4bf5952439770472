"""The four outcomes along the axis of scores."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.ticker import MaxNLocator

from cartlab.metrics.curve import ThresholdCurve
from cartlab.plot.checks import check_kind
from cartlab.plot.confusion import OUTCOMES, shortened, width_of, wrapped
from cartlab.plot.style import INK, OUTCOME_COLORS, axes_or_new, in_any_script, literal

_MOST_WHOLE_BARS = 101
# The errors are pale and often few, so their bars have an outline and lie over the axis.
_OUTLINES = {"FN": "#B57A00", "FP": "#1E90D6"}


@in_any_script
def scores(curve: ThresholdCurve, threshold: float | None = None, ax: Axes | None = None) -> Axes:
    """Draw histograms of the scores: positive cases above the axis and negative cases below.

    With a `threshold`, cases take the colour of their outcome, and a bar that holds cases from
    both sides of it is stacked in two colours. Whole-number scores that span at most 100 get one
    bar each, and the threshold's line then runs between the bars that it separates. Scores with
    a long tail, which would nearly all fall into one bar, get a log scale.
    """
    check_kind("curve", curve, ThresholdCurve, "cl.ThresholdCurve.from_scores(y_true, scores)")
    cm = None if threshold is None else curve.at(threshold)
    ax = axes_or_new(ax)
    values = curve.thresholds[1:]
    whole = bool(np.all(values % 1 == 0) and np.ptp(values) < _MOST_WHOLE_BARS)
    edges = np.arange(values[-1] - 0.5, values[0] + 1) if whole else _round_edges(values)
    is_log = not whole and is_crowded(curve, edges)
    if is_log:
        edges = _log_edges(ax, values)

    def heights(cases: np.ndarray) -> np.ndarray:
        return np.histogram(values, edges, weights=cases)[0]

    positives, negatives = np.diff(curve.tp), np.diff(curve.fp)
    above, below = heights(positives), heights(negatives)
    missed = heights(positives * (threshold is not None and values < threshold))
    alarms = heights(negatives * (threshold is not None and values >= threshold))
    _bars(ax, edges, 0 * missed, missed, "FN")
    _bars(ax, edges, missed, above, "TP")
    _bars(ax, edges, 0 * alarms, -alarms, "FP")
    _bars(ax, edges, -alarms, -below, "TN")
    _frame_scores(ax, edges, above.max(), below.max(), curve.labels)
    if is_log:
        ax.set(xlim=(edges[0], edges[-1]), xlabel="Score (log scale)")
    else:
        ax.xaxis.set_major_locator(
            MaxNLocator("auto", steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1)
        )

    if threshold is None or cm is None:
        _tag(ax, "TP", wrapped(shortened(curve.labels[0], 60), 30))
        _tag(ax, "TN", wrapped(shortened(curve.labels[1], 60), 30))
        return ax
    cut = np.clip(np.ceil(threshold) - 0.5 if whole else threshold, edges[0], edges[-1])
    ax.axvline(cut, color=INK, lw=1.5, ls="--")
    for outcome in OUTCOMES:
        _tag(ax, outcome, f"{outcome} {getattr(cm, outcome.lower()):,}")
    return ax


def is_crowded(curve: ThresholdCurve, edges: np.ndarray) -> bool:
    """Tell whether the width of one bar can hide most cases and many of the different scores."""
    values, cases = curve.thresholds[:0:-1], curve.tp + curve.fp
    below = cases[-1] - cases[::-1]  # the cases below each value, and then all of them
    # A bar may start at any score: a crowd that lies across an edge is still a crowd.
    ends = values.searchsorted(values + 0.999 * np.median(np.diff(edges)))
    start = int(np.argmax(below[ends] - below[:-1]))
    holds_most = below[ends[start]] - below[start] > 0.8 * cases[-1]
    return bool(holds_most and ends[start] - start > min(10, max(len(values) / 2, 1)))


def _log_edges(ax: Axes, values: np.ndarray) -> np.ndarray:
    """Make the axis logarithmic, except near 0, and return edges that look evenly spaced on it."""
    small = np.quantile(abs(values[values != 0]), 0.01, method="lower")
    ax.set_xscale("symlog", linthresh=10.0 ** np.floor(np.log10(small)))
    ax.xaxis.set_major_formatter("{x:g}")
    scale = ax.xaxis.get_transform()
    low, high = scale.transform(values[[-1, 0]])
    edges = scale.inverted().transform(np.linspace(low, high, 31))
    edges[[0, -1]] = values[[-1, 0]]
    ax.set_xticks(_spaced_ticks(ax, edges[0], edges[-1]))
    ax.set_xticks([], minor=True)
    return edges


def _spaced_ticks(ax: Axes, low: float, high: float) -> list[float]:
    """Return 0 and powers of ten, or else the two ends, far enough apart for their labels."""
    place = ax.xaxis.get_transform().transform
    powers = ax.xaxis.get_major_locator().tick_values(low, high)
    inside = sorted((tick for tick in {0.0, *powers} if low <= tick <= high), key=abs)
    gap, ticks = 0.22 * np.ptp(place([low, high])), list[float]()
    for tick in inside if len(inside) > 1 else [low, high]:
        if all(np.ptp(place([tick, other])) >= gap for other in ticks):
            ticks.append(tick)
    return sorted(ticks)


def _round_edges(values: np.ndarray) -> np.ndarray:
    """Return the edges of up to 40 bins, at round numbers, where thresholds tend to be put."""
    low, high = values.min(), values.max()
    if math.isclose(low, high, rel_tol=1e-9):
        return np.array([low - abs(low) / 10, high + abs(high) / 10])
    ticks = MaxNLocator(40, steps=[1, 2, 5, 10]).tick_values(low, high)
    edges = np.array([float(f"{tick:.14g}") for tick in ticks])  # 0.3, not 0.30000000000000004
    edges[0], edges[-1] = min(edges[0], low), max(edges[-1], high)
    return edges


def _bars(ax: Axes, edges: np.ndarray, start: np.ndarray, end: np.ndarray, outcome: str) -> None:
    """Draw one outcome's bars as a single collection, which is much quicker than `ax.bar`."""
    gap = 0.05 * np.diff(edges)
    boxes = [
        [(left, y0), (right, y0), (right, y1), (left, y1)]
        for left, right, y0, y1 in zip(edges[:-1] + gap, edges[1:] - gap, start, end, strict=True)
        if y0 != y1
    ]
    bars = PolyCollection(boxes, facecolor=OUTCOME_COLORS[outcome], linewidth=0, gid=outcome)
    if outcome in _OUTLINES:
        bars.set(edgecolor=_OUTLINES[outcome], linewidth=0.9, zorder=2.1)
    ax.add_collection(bars, autolim=False)


def _frame_scores(
    ax: Axes, edges: np.ndarray, above: float, below: float, labels: tuple[str, str]
) -> None:
    """Set the axes around bars this tall, leaving room for the tags in the corners."""
    side, room = 0.02 * (edges[-1] - edges[0]), 0.17 * (above + below)
    positive, negative = (literal(shortened(label, 20)) for label in labels)
    ax.axhline(0, color=INK, lw=0.8)
    ax.set(xlim=(edges[0] - side, edges[-1] + side), ylim=(-below - room, above + room))
    short = width_of(positive + negative) <= 20  # longer names would run off the figure on one line
    cases = f"{negative} ← Cases → {positive}" if short else f"{positive} →\n← {negative}"
    ax.set(xlabel="Score", ylabel=cases)
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
    ax.yaxis.set_major_formatter(lambda height, _: f"{abs(height):,.0f}")


def _tag(ax: Axes, outcome: str, text: str) -> None:
    """Write `text` in the corner where this outcome's cases lie."""
    _, column, row, ink = OUTCOMES[outcome]
    x, ha = (0.98, "right") if column == 0 else (0.025, "left")
    y, va = (0.975, "top") if row == 0 else (0.03, "bottom")
    box = {"boxstyle": "round,pad=0.25", "fc": OUTCOME_COLORS[outcome], "ec": "none"}
    ax.text(
        x, y, text, transform=ax.transAxes, ha=ha, va=va, size=9, weight="bold", c=ink, bbox=box
    )
