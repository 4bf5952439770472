"""The workbench for the four counts of a confusion matrix."""

from cartlab.explore import stills
from cartlab.explore.workbench import Workbench
from cartlab.metrics.confusion import ConfusionMatrix
from cartlab.plot.checks import check_kind
from cartlab.plot.style import OUTCOME_COLORS

MAX_COUNT = 999_999_999  # as many digits as a field has room for


def counts(cm: ConfusionMatrix) -> Workbench:
    """Return a workbench in which you change the four counts of `cm`, and every metric follows.

    Choosing a metric lights the cells of its numerator and denominator. The prevalence slider
    multiplies one row by a whole number, so both error rates stay exactly as they are.
    Each count can be at most 999,999,999.

    >>> counts(ConfusionMatrix(tp=20, fn=10, fp=180, tn=1820))
    Workbench: A confusion matrix and its metrics
    """
    check_kind("cm", cm, ConfusionMatrix, "cl.ConfusionMatrix(tp=20, fn=10, fp=180, tn=1820)")
    cells = {"TP": cm.tp, "FN": cm.fn, "FP": cm.fp, "TN": cm.tn}
    if max(cells.values()) > MAX_COUNT:
        raise ValueError(
            f"cm has a count of {max(cells.values()):,}, and explore.counts takes at most "
            f"{MAX_COUNT:,}. Divide all four counts by the same number, and round them."
        )
    labels, marks = [str(label) for label in cm.labels], []
    for at, (cell, count) in enumerate(cells.items()):
        x, y = 105 + at % 2 * 154, 84 + at // 2 * 114
        marks.append(stills.box(x, y, 150, 110, OUTCOME_COLORS[cell], cell, f"{count:,}"))
    for at, label in enumerate(labels):
        marks.append(stills.text(105 + at * 154, 15, f"predicted {label}", 21))
        marks.append(stills.text(15, 84 + at * 114, f"actually {label}", 16, -90))
    given = {"counts": cells, "labels": labels, "colours": OUTCOME_COLORS, "most": MAX_COUNT}
    still = stills.picture(340, 260, marks)
    return Workbench("counts", "A confusion matrix and its metrics", given, still)
