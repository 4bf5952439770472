"""One object that is a live widget in a notebook and a set of stored frames on the website."""

import base64
import html
import itertools
import json
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import resources
from typing import Any

import ipywidgets as widgets
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from cartlab.explore.controls import html_control, live_control
from cartlab.explore.parts import DRAWN_DPI, SHOWN_DPI, Panel, Slider, png

STILL_NOTE = "This is a still picture. For its sliders,\nchoose Run > Run All Cells."
LIVE_NOTE = "If the picture does not follow the controls, choose Run > Run All Cells."
# JupyterLab would take a key that is pressed on a control for a command, such as "d d" to delete
# the cell. Shortcuts such as Ctrl+S and Shift+Enter still reach it. An HTML widget runs no script
# tag, so this is the handler of its style's load event.
KEEP_KEYS = """this.closest('.widget-vbox').onkeydown = (e) => {
  if (!(e.ctrlKey || e.metaKey || e.altKey || (e.shiftKey && e.key == 'Enter'))) e.stopPropagation()
}"""
NARROW = 480  # CSS pixels. Pictures that take no more have the controls beside them.


@dataclass(frozen=True)
class Frame:
    """What an explorer shows at one setting: a PNG for each panel, and the readout as HTML."""

    pictures: list[bytes]
    readout: str


@dataclass(frozen=True, repr=False)
class Explorer:
    """Sliders that change some plots and numbers. Make it the last line of a cell to show it.

    `title` is its heading, `sliders` is a list of `Slider`, and `panels` is a list of `Panel`.
    `readout(*slider_values)` returns the results, as {name: text}. A screen reader reads these in
    place of the plots. In a notebook the explorer is drawn live. The website cannot run Python, so
    its build sets the environment variable CARTLAB_FRAMES=1, and every frame is drawn in advance.

    >>> explorer = Explorer(
    ...     "Squares",
    ...     [Slider("x", [1, 2, 3])],
    ...     [Panel("A dot", lambda ax, x: ax.plot(x, x**2, "o"))],
    ...     lambda x: {"square": f"{x**2}"},
    ... )
    >>> explorer.frame([2]).readout
    '<dl><div><dt>square</dt><dd>9</dd></div></dl>'
    """

    title: str
    sliders: Sequence[Slider]
    panels: Sequence[Panel]
    readout: Callable[..., Mapping[str, str]]

    def __repr__(self) -> str:
        """Return the opening setting and its results, which nbval compares with those stored."""
        setting = [f"{slider.label} = {slider.captions[slider.start]}" for slider in self.sliders]
        results = self.readout(*self.values(self.start))
        lines = [f"  {name}: {text}" for name, text in results.items()]
        return "\n".join([f"Explorer: {self.title}", *setting, *lines])

    @property
    def start(self) -> list[int]:
        """The position at which each slider starts."""
        return [slider.start for slider in self.sliders]

    def settings(self) -> list[tuple[int, ...]]:
        """Return every combination of slider positions, the last slider changing fastest."""
        return list(itertools.product(*(range(len(slider.values)) for slider in self.sliders)))

    def values(self, positions: Sequence[int]) -> list[Any]:
        """Return the value of each slider at these `positions`, which count from 0."""
        return [slider.values[at] for slider, at in zip(self.sliders, positions, strict=True)]

    def frame(self, positions: Sequence[int]) -> Frame:
        """Return what is shown with the sliders at these `positions`."""
        values = self.values(positions)
        results = "".join(
            f"<div><dt>{html.escape(name)}</dt><dd>{html.escape(text)}</dd></div>"
            for name, text in self.readout(*values).items()
        )
        return Frame([png(panel.picture(*values)) for panel in self.panels], f"<dl>{results}</dl>")

    def widget(self) -> widgets.Widget:
        """Return the live version, which redraws through the notebook's kernel."""
        rows, view = [live_control(slider) for slider in self.sliders], widgets.HTML()
        controls = [row.children[0] for row in rows]

        def redraw(change: object = None) -> None:
            view.value = self._view(self.frame([control.value for control in controls]))

        for control in controls:
            control.observe(redraw, names="value")
        redraw()
        style = f'<style onload="{KEEP_KEYS}">{_asset("explorer.css")}</style>'
        note = f'<div class="cartlab-note">{html.escape(LIVE_NOTE)}</div>'
        return widgets.VBox([widgets.HTML(style + note), *rows, view])

    def page(self) -> str:
        """Return the version with stored frames: HTML that needs no Python and no network."""
        view = self._view(self.frame(self.start))  # The first frame drawn fixes the margins.
        frames = [self.frame(positions) for positions in self.settings()]
        pictures = list(dict.fromkeys(picture for frame in frames for picture in frame.pictures))
        book = {
            "captions": [slider.captions for slider in self.sliders],
            "frames": [[[pictures.index(p) for p in f.pictures], f.readout] for f in frames],
        }
        controls = "".join(html_control(slider, at) for at, slider in enumerate(self.sliders))
        layout = "narrow" if sum(panel.width for panel in self.panels) <= NARROW else "wide"
        data = json.dumps(book).replace("<", r"\u003c")  # so that no label can end the script
        return (
            f'<div class="cartlab-explorer mathjax_ignore" role="group" '
            f'aria-label="{html.escape(self.title)}">'
            f'<style>{_asset("explorer.css")}</style><form class="cartlab-{layout}">'
            f'<div class="cartlab-controls">{controls}</div>{view}</form>'
            f'<script type="application/json">{data}</script>'
            '<script class="cartlab-pictures">document.currentScript.parentElement.pictures = '
            f"{json.dumps([_data_url(picture) for picture in pictures])}</script>"
            f"<script>{_asset('explorer.js')}</script></div>"
        )

    def still(self) -> Image.Image:
        """Return the starting frame's panels, two to a row, over a note on how to start it."""
        pictures = [panel.picture(*self.values(self.start)) for panel in self.panels]
        width, height = max(p.width for p in pictures), max(p.height for p in pictures)
        rows, columns = (len(pictures) + 1) // 2, min(len(pictures), 2)
        # The note is part of the picture, so it is there whenever the controls are not.
        size = (max(width * columns, 440), height * rows + 60)
        sheet, font = (
            Image.new("RGB", size, "white"),
            ImageFont.truetype(findfont("DejaVu Sans"), 20),
        )
        place = (sheet.width / 2, sheet.height - 30)
        ImageDraw.Draw(sheet).text(place, STILL_NOTE, "#00639b", font, "mm", align="center")
        for at, picture in enumerate(pictures):
            sheet.paste(picture, (at % 2 * width, at // 2 * height))
        return sheet

    def _view(self, frame: Frame) -> str:
        images = "".join(
            f'<img src="{_data_url(picture)}" alt="{html.escape(panel.alt)}" width="{panel.width}" '
            f'height="{round(panel.size[1] * SHOWN_DPI)}" style="--width:{panel.width}">'
            for panel, picture in zip(self.panels, frame.pictures, strict=True)
        )
        return (
            f'<div class="cartlab-view mathjax_ignore"><div class="cartlab-panels">'
            f'{images}</div><div class="cartlab-readout" role="status">{frame.readout}</div></div>'
        )

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if os.environ.get("CARTLAB_FRAMES") == "1":
            return {"text/html": self.page(), "text/plain": repr(self)}, {}
        still = self.still()
        view = {"model_id": self.widget().model_id, "version_major": 2, "version_minor": 0}
        data = {
            "application/vnd.jupyter.widget-view+json": view,  # the same in ipywidgets 7 and 8
            "image/png": base64.b64encode(png(still)).decode(),
            "text/plain": repr(self),
        }
        return data, {"image/png": {"width": still.width * SHOWN_DPI // DRAWN_DPI}}


def _data_url(picture: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(picture).decode()


def _asset(name: str) -> str:
    return resources.files("cartlab.explore").joinpath(name).read_text(encoding="utf-8")
