"""What an explorer is made of: sliders, and panels that redraw as the sliders move."""

import io
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from cartlab.plot.style import STYLE

# Panels are drawn with more pixels than they are shown at, to stay sharp on phones.
DRAWN_DPI, SHOWN_DPI = 150, 92
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)


def plain(value: Any) -> str:
    """Return a number in its short form, and anything else as it prints."""
    return f"{value:g}" if isinstance(value, Real) and not isinstance(value, bool) else str(value)


@dataclass(frozen=True)
class Slider:
    """A control with a `label` that steps through `values`, starting at position `start`.

    `show` turns a value into the text beside the slider. Up to five values that are not numbers,
    such as words, are shown as buttons.

    >>> Slider("Prevalence", [0.01, 0.1], show="{:.0%}".format).captions
    ['1%', '10%']
    """

    label: str
    values: Sequence[Any]
    start: int = 0
    show: Callable[[Any], str] = plain

    def __post_init__(self) -> None:
        if not 0 <= self.start < len(self.values):
            raise ValueError(
                f"The slider {self.label!r} has {len(self.values)} values, so it cannot start at "
                f"position {self.start}. Give it values, and a start that counts from 0."
            )

    @property
    def captions(self) -> list[str]:
        """The text shown beside the slider at each of its positions."""
        return [self.show(value) for value in self.values]

    def nearest(self, typed: str, otherwise: int) -> int:
        """Return the position of the `typed` caption or of the nearest number, or `otherwise`."""
        text, *captions = (_compact(each) for each in [typed, *self.captions])
        if text in captions:
            return otherwise if captions[otherwise] == text else captions.index(text)
        # Beside captions in percent, both 50 and 50% mean the caption "50%".
        percent = 1 if any("%" in caption for caption in captions) else 0.01
        stops = {at: n[0] for at, each in enumerate(captions) if (n := _readings(each, percent))}
        readings = _readings(text, percent)
        if not (stops and readings):
            return otherwise
        low, high = min(stops.values()), max(stops.values())
        number = min(readings, key=lambda reading: not low <= reading <= high)
        return min(stops, key=lambda at: abs(stops[at] - min(max(number, low), high)))


def _compact(text: str) -> str:
    """Return text without spaces. The wide digits of a Chinese or Korean keyboard become plain."""
    return unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").replace(" ", "")


def _readings(text: str, percent: float) -> list[float]:
    """Return the numbers that a text can mean. A comma may part thousands, or be a decimal mark."""
    digits, scale = text.removesuffix("%"), percent if text.endswith("%") else 1
    forms = [digits.replace(",", ".")]
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", digits):
        forms.insert(0, digits.replace(",", ""))
    return [float(form) * scale for form in forms if NUMBER.fullmatch(form)]


@dataclass(frozen=True)
class Panel:
    """One picture of an explorer: `draw(ax, *slider_values)`, described in words by `alt`.

    `draw` adds marks to `ax` and sets limits that do not depend on the sliders. The same Axes
    is used for every frame, with its marks removed and its margins fixed by the first: that keeps
    the axes still, and is several times faster than making a new figure. `size` is the width and
    the height, in inches.
    """

    alt: str
    draw: Callable[..., object]
    size: tuple[float, float] = (3.8, 3.1)

    @property
    def width(self) -> int:
        """The width at which the panel is shown, in CSS pixels."""
        return round(self.size[0] * SHOWN_DPI)

    @cached_property
    def ax(self) -> Axes:
        """The Axes, on a figure that is not registered with pyplot and so is never shown."""
        with mpl.rc_context(STYLE):
            figure = Figure(figsize=self.size, dpi=DRAWN_DPI, layout="constrained")
            FigureCanvasAgg(figure)  # One canvas for all frames, since it keeps the sizes of texts.
            return figure.add_subplot()

    def picture(self, *values: Any) -> Image.Image:
        """Return the panel as it looks at these slider `values`."""
        figure: Any = self.ax.figure
        canvas = figure.canvas
        with mpl.rc_context(STYLE):
            _wipe(self.ax)
            self.draw(self.ax, *values)
            canvas.draw()
        figure.set_layout_engine("none")
        return Image.frombytes("RGBA", canvas.get_width_height(), bytes(canvas.buffer_rgba()))


def _wipe(ax: Axes) -> None:
    """Remove the marks from `ax`, but keep its ticks, which are slow to make."""
    marks = [*ax.lines, *ax.patches, *ax.collections, *ax.texts, *ax.images, *ax.artists]
    for mark in filter(None, [*marks, ax.get_legend()]):
        mark.remove()
    ax.containers.clear()
    ax.set_prop_cycle(None)
    ax.relim()


def png(picture: Image.Image) -> bytes:
    """Return `picture` as a PNG of 256 colours, which is a third of the size and looks the same."""
    file = io.BytesIO()
    small = picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    # White is averaged with the palest greys, and would show as a box on a white page.
    small.putpalette([255 if level > 250 else level for level in small.getpalette() or []])
    small.save(file, format="png")
    return file.getvalue()
