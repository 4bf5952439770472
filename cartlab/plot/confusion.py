"""The confusion matrix as a picture."""

import textwrap
from unicodedata import east_asian_width

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from cartlab.metrics.confusion import ConfusionMatrix
from cartlab.metrics.multiclass import MulticlassMatrix
from cartlab.metrics.proportions import ratio
from cartlab.plot.checks import check_kind
from cartlab.plot.style import INK, OUTCOME_COLORS, axes_or_new, in_any_script, literal

# Each outcome's name, its column and row in the matrix, and the colour of text written on it.
OUTCOMES = {
    "TP": ("true positive", 0, 0, "white"),
    "FN": ("false negative", 1, 0, INK),
    "FP": ("false positive", 0, 1, INK),
    "TN": ("true negative", 1, 1, "white"),
}


@in_any_script
def confusion_matrix(cm: ConfusionMatrix | MulticlassMatrix, ax: Axes | None = None) -> Axes:
    """Draw a confusion matrix, with the truth in rows and the positive class first.

    A `MulticlassMatrix` of up to 30 classes is shaded by each cell's proportion of its row, so
    that the errors of a rare class show as clearly as those of a common one.
    """
    if isinstance(cm, MulticlassMatrix):
        return _many_classes(cm, ax)
    check_kind("cm", cm, ConfusionMatrix, "cl.ConfusionMatrix.from_labels(y_true, y_pred)")
    ax = axes_or_new(ax, (3.8, 3.1))
    for outcome, (name, x, y, ink) in OUTCOMES.items():
        colour, count = OUTCOME_COLORS[outcome], f"{getattr(cm, outcome.lower()):,}"
        ax.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fc=colour, ec="white", lw=3))
        for text, down, size, weight in (
            (outcome, -0.27, 10.5, "bold"),
            (count, 0.02, 17 if cm.n < 10**6 else 11, "bold"),
            (name, 0.29, 9, "normal"),
        ):
            ax.text(x, y + down, text, size=size, weight=weight, c=ink, ha="center", va="center")
    names = [wrapped(shortened(label, 40), 14) for label in cm.labels]
    across, down = _name_sizes(ax, names)
    ax.set_xticks([0, 1], names, size=across)
    ax.set_yticks([0, 1], names, size=down, rotation=90, va="center", ma="center")
    return _label_axes(ax, 2)


def _name_sizes(ax: Axes, names: list[str]) -> np.ndarray:
    """Return the font sizes at which the names fit the width of a column and a row's height."""
    # The place before the layout, which is the same for every frame of an explorer.
    spec, figure = ax.get_subplotspec(), ax.figure
    place = spec.get_position(figure) if spec else ax.get_position()  # type: ignore[arg-type]
    points = np.multiply(place.size, figure.bbox.size) * 72 / figure.dpi
    points -= 14 * max(name.count("\n") for name in names)
    longest = max(width_of(line) for name in names for line in name.split("\n"))
    return np.clip(points / 2 / (0.62 * max(longest, 1)), 5, mpl.rcParams["font.size"])


def _many_classes(matrix: MulticlassMatrix, ax: Axes | None) -> Axes:
    counts, k = matrix.counts.to_numpy(), len(matrix.counts)
    if k > 30:
        raise ValueError(f"{k} classes are too many to draw; the limit is 30. Use summary().")
    side = 2.4 + k * max(0.3, 0.11 * len(f"{counts.max():,}"))
    ax = axes_or_new(ax, (side + 0.5, side))
    of_row = np.nan_to_num(ratio(counts, counts.sum(axis=1, keepdims=True)))
    ax.pcolormesh(range(k), range(k), of_row, cmap="Blues", vmin=0, vmax=1, ec="white", lw=1)
    for (y, x), count in np.ndenumerate(counts):
        ink = "white" if of_row[y, x] > 0.6 else INK
        ax.text(x, y, f"{count:,}", c=ink, ha="center", va="center")
    names = [wrapped(label, 14) for label in matrix.counts.index]
    crowded = k * max(map(len, names)) > 27
    ax.set_xticks(range(k), names, rotation=90 if crowded else 0)
    ax.set_yticks(range(k), names)
    return _label_axes(ax, k)


def _label_axes(ax: Axes, k: int) -> Axes:
    ax.set(xlim=(-0.5, k - 0.5), ylim=(k - 0.5, -0.5), xlabel="Predicted", ylabel="Actual")
    ax.xaxis.set_label_position("top")
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.spines[:].set_visible(False)
    return ax


def width_of(text: str) -> int:
    """Return the width of a text in letters. A Chinese or Korean character takes two."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def shortened(label: object, most: int) -> str:
    """Return a label without its middle if it is too wide. Names often differ at their ends."""
    text = str(label)
    if width_of(text) <= most:
        return text
    half = (most - 1) * len(text) // width_of(text) // 2
    return f"{text[:half]}…{text[-half:]}"


def wrapped(label: object, width: int) -> str:
    """Return a label as typed, broken into lines of at most `width` characters."""
    return literal(textwrap.fill(str(label), width))
