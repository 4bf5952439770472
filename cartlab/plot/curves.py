"""Curves that judge scores. Draw several on one Axes, each with a `label`, to compare models."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from cartlab.metrics.curve import ThresholdCurve
from cartlab.plot.checks import check_kind
from cartlab.plot.style import GREY, PALETTE, axes_or_new, in_any_script, literal

_SIZE = (4.4, 3.6)
_UNIT = (-0.02, 1.02)
_MODEL = "cartlab-model"  # marks the lines that stand for a model, as opposed to guides and dots


@in_any_script
def roc(
    curve: ThresholdCurve,
    threshold: float | None = None,
    label: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the ROC curve, with a dot at `threshold`. The dotted diagonal is random guessing."""
    ax = _start(curve, ax)
    _guide(ax, [0, 1], [0, 1])
    line = _model_line(ax, curve.fpr, curve.tpr, label, "lower right")
    if threshold is not None:
        cm = curve.at(threshold)
        _dot(ax, cm.fpr, cm.recall, line)
    ax.set(
        xlim=_UNIT, ylim=_UNIT, xlabel="False positive rate", ylabel="True positive rate (recall)"
    )
    return ax


@in_any_script
def precision_recall(
    curve: ThresholdCurve,
    threshold: float | None = None,
    label: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw precision against recall, with a dot at `threshold`.

    The area under the steps is the average precision. The dotted line is the prevalence, which is
    the precision of random guessing. A threshold that flags nothing has no precision and no dot.
    """
    ax = _start(curve, ax)
    _guide(ax, [0, 1], [curve.precision[-1]] * 2)
    precision = np.append(curve.precision[1], curve.precision[1:])  # the first step starts at 0
    line = _model_line(ax, curve.tpr, precision, label, "lower left", drawstyle="steps-pre")
    if threshold is not None:
        cm = curve.at(threshold)
        _dot(ax, cm.recall, cm.precision, line)
    ax.set(xlim=_UNIT, ylim=_UNIT, xlabel="Recall", ylabel="Precision")
    return ax


@in_any_script
def calibration(table: pd.DataFrame, label: str | None = None, ax: Axes | None = None) -> Axes:
    """Draw the `table` from `calibration_curve`, with a whisker for each bin's 95% interval.

    Calibrated probabilities lie along the dotted diagonal.
    """
    if not {"predicted", "observed", "low", "high"} <= set(getattr(table, "columns", ())):
        raise TypeError("table must be what cl.calibration_curve(y_true, probabilities) returns.")
    ax = axes_or_new(ax, _SIZE)
    _guide(ax, [0, 1], [0, 1])
    x = table["predicted"]
    line = _model_line(ax, x, table["observed"], label, "upper left", marker="o", ms=5, lw=1.5)
    ax.vlines(x, table["low"], table["high"], color=line.get_color(), lw=1.5, alpha=0.4)
    ax.set(xlim=_UNIT, ylim=_UNIT)
    ax.set(xlabel="Predicted probability", ylabel="Observed proportion of positives")
    return ax


def _start(curve: ThresholdCurve, ax: Axes | None) -> Axes:
    check_kind("curve", curve, ThresholdCurve, "cl.ThresholdCurve.from_scores(y_true, scores)")
    return axes_or_new(ax, _SIZE)


def _model_line(
    ax: Axes, x: ArrayLike, y: ArrayLike, label: str | None, corner: Any, **style: Any
) -> Line2D:
    """Draw one model's line in the next colour, and put it in the legend if it has a label."""
    colour = PALETTE[sum(line.get_gid() == _MODEL for line in ax.lines) % len(PALETTE)]
    (line,) = ax.plot(x, y, color=colour, gid=_MODEL, **style)
    if label is not None:
        # Matplotlib leaves a label out of the legend if it starts with an underscore.
        line.set_label(literal(label).replace("_", "\N{ZERO WIDTH SPACE}_", str(label)[:1] == "_"))
        ax.legend(loc=corner, handlelength=1.2)
    return line


def _guide(ax: Axes, x: ArrayLike, y: ArrayLike) -> None:
    ax.plot(x, y, color=GREY, lw=1, ls=":", zorder=1)


def _dot(ax: Axes, x: float, y: float, line: Line2D) -> None:
    ax.plot(x, y, "o", color=line.get_color(), ms=9, mec="white", mew=1.5, zorder=5)
