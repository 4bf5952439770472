import json
import re

import matplotlib as mpl
import matplotlib.pyplot as plt
import pytest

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


def test_the_flip_book_has_a_frame_for_each_setting_with_the_last_slider_fastest():
    book = flip_book(product().page())
    shown = [re.search(r"<dd>(\d+)", readout)[1] for _, readout in book["frames"]]
    assert shown == ["10", "20", "20", "40", "30", "60"]
    assert len(book["pictures"]) == 6


def test_equal_pictures_are_stored_once():
    panel = Panel("Fixed", lambda ax, x: ax.plot([0, 1]), size=(2, 2))
    explorer = Explorer("Fixed", [Slider("x", [1, 2, 3])], [panel], lambda x: {"x": str(x)})
    assert len(flip_book(explorer.page())["pictures"]) == 1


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
        ([(1, 10), (10, 1)], "{0[0]} : {0[1]}", "10:1", (10, 1)),
        (["heart", "spam"], "{}", "3", "heart"),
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


def test_labels_stay_text():
    label = '</script><b>"x"</b>'
    page = product(label).page()
    assert "<b>" not in page
    assert page.count("</script>") == 2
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
