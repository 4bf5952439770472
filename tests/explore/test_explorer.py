import json
import re

import matplotlib as mpl
import matplotlib.pyplot as plt
import pytest
from ipywidgets import ToggleButtons
from PIL import ImageOps

from cartlab.explore import Explorer, Panel, Slider

WIDGET = "application/vnd.jupyter.widget-view+json"


def draw_point(ax, x, y):
    ax.plot(x, y, "o", label="point")
    ax.set(xlim=(0, 4), ylim=(0, 30))
    ax.legend()


def product(label="x"):
    return Explorer(
        label,
        [Slider(label, [1, 2, 3], start=1), Slider("y", [10, 20], show=lambda y: f"{label}{y}")],
        [Panel(label, draw_point, size=(2, 2))],
        lambda x, y: {label: f"{x * y}"},
    )


def flip_book(page):
    return json.loads(re.search(r'application/json">(.*?)</script>', page, re.S)[1])


def pictures(page):
    return json.loads(re.search(r"pictures = (\[.*?)</script>", page)[1])


def test_the_flip_book_has_a_frame_for_each_setting_with_the_last_slider_fastest():
    book = flip_book(product().page())
    shown = [re.search(r"<dd>(\d+)", readout)[1] for _, readout in book["frames"]]
    assert shown == ["10", "20", "20", "40", "30", "60"]
    assert len(pictures(product().page())) == 6


def test_equal_pictures_are_stored_once():
    panel = Panel("Fixed", lambda ax, x: ax.plot([0, 1]), size=(2, 2))
    explorer = Explorer("Fixed", [Slider("x", [1, 2, 3])], [panel], lambda x: {"x": str(x)})
    assert len(pictures(explorer.page())) == 1


def test_a_frame_does_not_depend_on_the_frames_before_it():
    explorer = product()
    first = explorer.frame([0, 0])
    assert explorer.frame([2, 1]) != first
    assert explorer.frame([0, 0]) == first


def test_moving_a_live_slider_redraws():
    _, x, _, view = product().widget().children
    assert "<dd>20</dd>" in view.value
    x.children[0].value = 2
    assert "<dd>30</dd>" in view.value


@pytest.mark.parametrize(
    ("values", "show", "typed", "applied"),
    [
        ([0.1, 0.2, 0.5], "{:g}", "0.5", 0.5),
        ([0.1, 0.2, 0.5], "{:g}", " .21 ", 0.2),
        ([0.1, 0.2, 0.5], "{:g}", "99", 0.5),
        ([0.1, 0.2, 0.5], "{:g}", "0.11", 0.1),
        ([0.1, 0.2, 0.5], "{:g}", "half", 0.1),
        ([0.1, 0.2, 0.5], "{:g}", "", 0.1),
        ([0.1, 0.2, 0.5], "{:.0%}", "48", 0.5),
        ([50, 1000, 3000], "{:,}", "1200", 1000),
        ([0.1, 0.375, 0.5, 1], "{:g}", "50%", 0.5),
        ([0.1, 0.375, 0.5, 1], "{:g}", "37,5 %", 0.375),
        ([0.1, 0.375, 0.5, 1], "{:g}", "0,375", 0.375),
        ([0.1, 0.375, 0.5, 1], "{:g}", "0,5", 0.5),
        ([0.1, 0.375, 0.5, 1], "{:g}", "1e999", 1),
        ([0.1, 0.375, 0.5, 1], "{:g}", "nan", 0.1),
        ([0.1, 0.375, 0.5, 1], "{:g}", "\uff10\uff0e\uff15", 0.5),
        ([0, -1, 1.25, 2], "{:g}", "1,250", 1.25),
        ([0, -1, 1.25, 2], "{:g}", "\N{MINUS SIGN}0.9", -1),
        ([0.1, 0.2, 0.5], "{:.0%}", "21%", 0.2),
        ([50, 1000, 3000], "{:,}", "1,200", 1000),
        ([(n, 1) for n in range(1, 11)], "{0[0]} : {0[1]}", "10:1", (10, 1)),
        (list("abcdef"), "{}", "3", "a"),
    ],
)
def test_a_typed_value_moves_a_live_slider_and_the_box_shows_what_was_applied(
    values, show, typed, applied
):
    slider = Slider("x", values, show=show.format)
    _, row, view = Explorer("x", [slider], [], lambda x: {"x": str(x)}).widget().children
    control, box = row.children
    box.value = typed
    assert f"<dd>{applied}</dd>" in view.value
    assert box.value == show.format(applied)
    control.value = 1
    assert box.value == slider.captions[1]


@pytest.mark.parametrize(
    ("values", "buttons"),
    [(["spam", "cancer"], 2), ([False, True], 2), ([1, 2], 0), ([1, None], 0), (list("abcdef"), 0)],
)
def test_a_few_values_that_are_not_numbers_are_buttons(values, buttons):
    explorer = Explorer("x", [Slider("x", values)], [], lambda x: {"x": str(x)})
    assert explorer.sliders[0].captions == list(map(str, values))
    assert explorer.page().count('<input type="radio"') == buttons
    _, row, view = explorer.widget().children
    assert isinstance(row.children[0], ToggleButtons) == bool(buttons)
    row.children[0].value = 1
    assert f"<dd>{values[1]}</dd>" in view.value


def test_the_still_picture_has_a_note_below_its_panels_and_is_wide_enough_for_it():
    panel = Panel("Empty", lambda ax, x: ax.set_axis_off(), size=(1, 1))
    still = Explorer("x", [Slider("x", [1, 2])], [panel], lambda x: {}).still()
    left, top, right, bottom = ImageOps.invert(still).getbbox()
    assert 0 < left < right < still.width and panel.picture(1).height < top < bottom < still.height


def test_labels_stay_text():
    label = '</script><b>"x"</b>'
    page = product(label).page()
    assert "<b>" not in page
    assert page.count("</script>") == 3
    assert flip_book(page)["captions"][1][0] == f"{label}10"


def test_notebooks_get_a_widget_and_the_site_gets_the_flip_book(monkeypatch):
    monkeypatch.delenv("CARTLAB_FRAMES", raising=False)
    assert set(product()._repr_mimebundle_()[0]) == {WIDGET, "image/png", "text/plain"}
    monkeypatch.setenv("CARTLAB_FRAMES", "1")
    assert set(product()._repr_mimebundle_()[0]) == {"text/html", "text/plain"}


@pytest.mark.parametrize("frames", ["0", "1"], ids=["notebook", "site"])
def test_the_text_has_the_opening_setting_and_its_results(monkeypatch, frames):
    monkeypatch.setenv("CARTLAB_FRAMES", frames)
    text = product()._repr_mimebundle_()[0]["text/plain"]
    assert text.splitlines() == ["Explorer: x", "x = 2", "y = x10", "  x: 20"]


def test_drawing_leaves_pyplot_alone():
    style, figures = dict(mpl.rcParams), plt.get_fignums()
    product().page()
    assert (dict(mpl.rcParams), plt.get_fignums()) == (style, figures)


@pytest.mark.parametrize(("values", "start"), [([], 0), ([1, 2], 2), ([1, 2], -1)])
def test_a_slider_must_start_at_one_of_its_values(values, start):
    with pytest.raises(ValueError, match="cannot start"):
        Slider("x", values, start=start)
