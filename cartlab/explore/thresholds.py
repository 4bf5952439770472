"""The explorer of a decision threshold, for any labels and scores."""

from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from cartlab import plot
from cartlab.explore.explorer import Explorer
from cartlab.explore.parts import Panel, Slider
from cartlab.metrics import ThresholdCurve
from cartlab.plot.histograms import is_crowded

MOST_STOPS = 40


def threshold(y_true: Any, scores: Any, positive: Any = None) -> Explorer:
    """Return an explorer whose threshold moves cases between the cells of a confusion matrix.

    A case is predicted positive when its score is at least the threshold.

    >>> explorer = threshold([0, 0, 1, 1], [1, 3, 2, 4])
    >>> explorer.sliders[0].captions
    ['1', '2', '3', '4', '5']
    >>> explorer.readout(3)["precision"]
    '0.500'
    """
    curve = ThresholdCurve.from_scores(y_true, scores, positive=positive)
    stops = _stops(curve)

    def readout(cut: float) -> dict[str, str]:
        cm = curve.at(cut)
        counts = {"TP": cm.tp, "FN": cm.fn, "FP": cm.fp, "TN": cm.tn}
        ratios = {"precision": cm.precision, "recall": cm.recall, "F1": cm.f1}
        ratios |= {"specificity": cm.specificity, "accuracy": cm.accuracy}
        return {name: f"{count:,}" for name, count in counts.items()} | {
            name: "undefined" if np.isnan(ratio) else f"{ratio:.3f}"
            for name, ratio in ratios.items()
        }

    return Explorer(
        "A threshold and its confusion matrix",
        [Slider("Threshold", stops, start=len(stops) // 2, show="{:.12g}".format)],
        [
            Panel(
                "A histogram of each class's scores, divided at the threshold",
                lambda ax, cut: plot.scores(curve, threshold=cut, ax=ax),
                size=(3.8, 2.6),
            ),
            # Mirrored, so that each outcome has the same corner in both pictures.
            Panel(
                "The confusion matrix at this threshold, with positive predictions on the right",
                lambda ax, cut: plot.confusion_matrix(curve.at(cut), ax=ax).invert_xaxis(),
                size=(3.4, 2.4),
            ),
        ],
        readout,
    )


def _stops(curve: ThresholdCurve) -> list[float]:
    """Return round thresholds, from "every case is positive" to "no case is positive"."""
    scores = curve.thresholds[1:]
    low, high = float(scores[-1]), float(scores[0])
    whole = bool(np.all(scores == np.round(scores)))
    locator = MaxNLocator(MOST_STOPS, steps=[1, 2, 2.5, 5, 10], integer=whole)
    ticks = locator.tick_values(low, high if high > low else low + 1)
    # A stop must be the number in its caption: 0.3, where 3 * 0.1 is a little more.
    step = ticks[1] - ticks[0]
    stops = [float(f"{tick:.12g}") for tick in [ticks[0] - step, *ticks, ticks[-1] + step]]
    first = max((stop for stop in stops if stop <= low), default=low)
    last = min((stop for stop in stops if stop > high), default=np.inf)
    if is_crowded(curve, np.array(stops)):  # Then let each step move about as many cases.
        cases = scores.repeat(np.diff(curve.tp + curve.fp))
        quantiles = np.quantile(cases, np.linspace(0, 1, MOST_STOPS), method="lower")
        quantiles = scores if len(scores) <= MOST_STOPS else quantiles
        for digits in range(12 if whole else 3, 13):
            stops = [float(f"{quantile:.{digits}g}") for quantile in quantiles]
            if len(set(stops)) == len(set(quantiles)):
                break
    return sorted({first, *(stop for stop in stops if first < stop < last), last})
