"""The workbench in which a reader drags a threshold through cases, each of which is a dot."""

import itertools
from collections.abc import Iterator
from decimal import ROUND_FLOOR, Decimal
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from cartlab.columns import check_number
from cartlab.explore import stills
from cartlab.explore.workbench import Workbench
from cartlab.metrics import ThresholdCurve
from cartlab.plot.style import INK, OUTCOME_COLORS

MAX_DOTS = 100
MAX_WHOLE = 25  # Whole numbers in a range up to this are the only stops of the threshold.


def dots(
    y_true: Any, scores: Any, positive: Any = None, *, threshold: float | None = None
) -> Workbench:
    """Return a workbench in which you drag a threshold through the cases, each drawn as a dot.

    A case is flagged when its score is at least the threshold. High scores are on the left, so
    the threshold cuts the picture into the cells of the confusion matrix, each in its own corner.
    Choosing a metric lights the dots of its numerator and denominator.

    The line starts at `threshold`, or else where it flags about half of the cases. If `scores` is
    a Series, its name is the name of the axis. The limit is 100 cases.

    >>> dots(["ham", "ham", "spam", "spam"], [1, 3, 2, 4], positive="spam")
    Workbench: A threshold to drag through 4 cases
    """
    curve = ThresholdCurve.from_scores(y_true, scores, positive=positive)
    flagged = curve.tp + curve.fp
    if (n := int(flagged[-1])) > MAX_DOTS:
        raise ValueError(
            f"There are {n:,} cases, and explore.dots draws at most {MAX_DOTS}. For more, call "
            "cl.explore.threshold with the same labels, scores and positive class."
        )
    # By way of text, a float32 score of 0.7 stays 0.7.
    values = [float(str(value)) for value in curve.thresholds[1:]]
    high, low = values[0], values[-1]
    is_whole = high - low <= MAX_WHOLE and all(value.is_integer() for value in values)
    cuts = _cuts(values, is_whole)
    if threshold is None:
        threshold = min(cuts, key=lambda cut: abs(flagged[sum(v >= cut for v in values)] - n / 2))
    check_number("threshold", threshold)
    threshold = float(str(threshold))
    cuts = sorted({*cuts, threshold})

    def along(value: float) -> float:
        """Return 0 for the highest score and 1 for the lowest."""
        return round((high - value) / (high - low or 1), 6)

    name = getattr(scores, "name", None)
    given = {
        "piles": [
            {"at": along(value), "score": f"{value:.6g}", "sizes": [int(tp), int(fp)]}
            for value, tp, fp in zip(values, np.diff(curve.tp), np.diff(curve.fp), strict=True)
        ],
        "stops": [
            {
                "at": along(np.ceil(cut) - 0.5 if is_whole else np.clip(cut, low, high)),
                "text": _text(cut),
                "flagged": sum(value >= cut for value in values),
            }
            for cut in cuts
        ],
        "start": cuts.index(threshold),
        "ticks": [
            {"at": along(tick), "text": _text(tick)}
            for tick in _round_numbers(low, high, MAX_WHOLE if is_whole else 10, is_whole)
        ],
        "isWhole": is_whole,
        "axis": _axis(name, curve.labels),
        "labels": curve.labels,
        "colours": OUTCOME_COLORS,
    }
    title = f"A threshold to drag through {n} {'case' if n == 1 else 'cases'}"
    return Workbench("dots", title, given, stills.picture(480, 260, [*_marks(given)]))


def _axis(name: Any, labels: tuple[str, str]) -> str:
    """Return the name of the axis. A column of probabilities has the name of its class."""
    if not isinstance(name, str) or not name or name == labels[1]:
        return "score"
    return f"score for {name}" if name == labels[0] else name


def _text(value: float) -> str:
    return repr(value + 0.0).removesuffix(".0")


def _round_numbers(low: float, high: float, most: int, is_whole: bool) -> list[float]:
    ticks = MaxNLocator(most, steps=[1, 2, 5, 10], integer=is_whole).tick_values(low, high)
    # A tick must be the number that is shown for it: 0.3, where 3 * 0.1 is a little more.
    digits = 1 - int(np.floor(np.log10(ticks[1] - ticks[0] or 1)))
    short = {round(float(tick), digits) for tick in ticks}
    return sorted(tick for tick in short if low <= tick <= high) if low < high else [low]


def _cuts(values: list[float], is_whole: bool) -> list[float]:
    """Return round thresholds that give every matrix, from all cases flagged to none."""
    high, low = values[0], values[-1]
    if is_whole:
        return [float(cut) for cut in range(int(low), int(high) + 2)]
    cuts, margin = _round_numbers(low, high, 100, False), (high - low or abs(high)) / 20
    for upper, lower in itertools.pairwise([high + margin, *values, low - margin]):
        if not any(lower < cut <= upper for cut in cuts):
            cuts.append(_shortest(lower, upper))
    return sorted(cuts)


def _shortest(lower: float, upper: float) -> float:
    """Return a number with few digits that is above `lower` and at most `upper`."""
    exact = Decimal(repr(upper))
    first = max(exact.adjusted(), Decimal(lower).adjusted()) + 1
    for place in range(first, first - 18, -1):
        cut = float(exact.quantize(Decimal(1).scaleb(place), ROUND_FLOOR))
        if cut > lower:
            return cut
    return upper


def _marks(given: dict[str, Any]) -> Iterator[str]:
    """Yield the still picture: the dots in their columns, the threshold, and the four counts."""
    stop, counts = given["stops"][given["start"]], dict.fromkeys(OUTCOME_COLORS, 0)
    columns: dict[tuple[int, int], list[str]] = {}
    for at, pile in enumerate(given["piles"]):
        for row, cell in enumerate(("TP", "FP") if at < stop["flagged"] else ("FN", "TN")):
            counts[cell] += pile["sizes"][row]
            x = 50 + 4 * round(100 * pile["at"])
            columns.setdefault((x, row), []).extend([cell] * pile["sizes"][row])
    across = 3 if given["isWhole"] and len(given["ticks"]) < 13 else 1
    pitch = min(10, 84 / np.ceil(max(map(len, columns.values())) / across))
    for (middle, row), cells in columns.items():
        wide = min(across, int(np.ceil(len(cells) * pitch / 84)))
        for at, cell in enumerate(cells):
            x = middle + (at % wide - (wide - 1) / 2) * pitch
            y = 125 + (2 * row - 1) * (16 + at // wide * pitch)
            yield stills.stroke(f"M{x:.1f} {y:.1f}h0", OUTCOME_COLORS[cell], max(4, int(pitch) - 1))
    line = np.clip(50 + 400 * stop["at"], 30, 470)
    yield stills.stroke(f"M{line:.1f} 22V228", INK, 2)
    yield stills.text(240, 10, f"threshold {stop['text']}", 40)
    yield stills.text(240, 248, f"← {given['axis']}", 60)
    for tick in given["ticks"]:
        yield stills.text(50 + 400 * tick["at"], 125, tick["text"])
    for row, label in enumerate(given["labels"]):
        yield stills.text(10, 70 + 110 * row, label, 15, -90)
    for at, (cell, count) in enumerate(counts.items()):
        yield stills.text(50 + at % 2 * 400, 16 + at // 2 * 222, f"{cell} {count}")
