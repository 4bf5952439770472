"""A slider as the reader sees it: as a widget in a notebook, and as HTML on the website."""

import html
from numbers import Number
from typing import Any

import ipywidgets as widgets

from cartlab.explore.parts import Slider

MOST_BUTTONS = 5


def is_choice(slider: Slider) -> bool:
    """Tell whether a slider is shown as buttons, because its few values are not numbers."""
    numbers = [v for v in slider.values if isinstance(v, Number) and not isinstance(v, bool)]
    return len(slider.values) <= MOST_BUTTONS and not numbers


def live_control(slider: Slider) -> widgets.HBox:
    """Return buttons, or a slider with a box that shows its value and accepts a typed one."""
    shared = {
        "description": slider.label,
        "options": [(caption, at) for at, caption in enumerate(slider.captions)],
        "value": slider.start,
    }
    style = {"description_width": "initial"}
    if is_choice(slider):
        return widgets.HBox(
            [widgets.ToggleButtons(**shared, style=style | {"button_width": "auto"})]
        )
    # Jupyter's own readout accepts a typed number and then ignores it.
    control = widgets.SelectionSlider(
        **shared, readout=False, style=style, layout={"width": "30em"}
    )
    box = widgets.Text(placeholder=slider.label, continuous_update=False, layout={"width": "9em"})
    widgets.dlink((control, "value"), (box, "value"), lambda at: slider.captions[at])

    def apply(change: Any) -> None:
        control.value = slider.nearest(change.new, otherwise=control.value)
        box.value = slider.captions[control.value]

    box.observe(apply, names="value")
    return widgets.HBox([control, box])


def html_control(slider: Slider, name: int) -> str:
    """Return a part of a form that gives the slider's position under this name."""
    label, captions = html.escape(slider.label), [html.escape(text) for text in slider.captions]
    if is_choice(slider):
        buttons = "".join(
            f'<label><input type="radio" name="{name}" value="{at}"'
            f"{' checked' if at == slider.start else ''}>{caption}</label>"
            for at, caption in enumerate(captions)
        )
        return (
            f'<div role="radiogroup" aria-label="{label}"><span>{label}</span>'
            f'<div class="cartlab-choices">{buttons}</div></div>'
        )
    return (
        f'<label><span>{label}</span><input type="range" name="{name}" min="0" '
        f'max="{len(captions) - 1}" value="{slider.start}"><output aria-hidden="true" '
        f'data-longest="{max(captions, key=len)}">{captions[slider.start]}</output></label>'
    )
