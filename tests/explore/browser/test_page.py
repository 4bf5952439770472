"""What every workbench owes to the page around it: its keys, its place and the reader's work."""

import pytest

import cartlab as cl
from tests.explore.browser.hands import Mouse, button, cell, place, text, tile
from tests.explore.browser.test_use import CM, CORNER, GRID, all_kinds

FORBID_STORAGE = """Object.defineProperty(window, "sessionStorage", {
  get() { throw new DOMException("Forbidden", "SecurityError"); } })"""


def test_only_shortcuts_of_the_whole_page_get_out_until_escape(show, page):
    show(*all_kinds()[:4])
    page.evaluate("""heard = []; addEventListener("keydown", e =>
      e.key === "Control" || heard.push(`${e.key} on ${e.target.localName}`))""")
    for part in ("select", "[type=range]", "[type=text]", "button", ".wb-map", "g[tabindex='0']"):
        page.locator(part).first.focus()
        for key in ("d", "ArrowRight", "PageDown"):
            page.keyboard.press(key)
    page.locator(".wb-plane .wb-note").first.click()
    for key in ("d", "Control+s", "Escape", "n"):
        page.keyboard.press(key)
    assert page.evaluate("heard") == ["s on body", "n on body"]


def test_a_workbench_has_its_height_before_the_text_below_it_is_read(page, tmp_path):
    height = "document.querySelector('.cartlab-workbench').offsetHeight"
    dots = cl.explore.dots(CORNER, GRID["a"], positive="spam")
    for bench in (*all_kinds(), dots):
        (file := tmp_path / "page.html").write_text(
            f"<!doctype html>{bench.page()}<script>early = {height}</script>"
        )
        page.goto(file.as_uri())
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        assert page.locator(".wb-still").count() == 0
        assert page.evaluate("early") == page.evaluate(height), bench


@pytest.mark.parametrize("scale", [0.6, 1.3])
def test_a_cut_follows_the_pointer_on_a_scaled_slide(show, page, scale):
    bench = show(cl.explore.plane(GRID, CORNER))
    page.add_style_tag(content=f"main {{ transform: scale({scale}); transform-origin: 0 0 }}")
    for name, aim in ("Cut a", 2.5), ("Cut b", 0.5):
        button(bench, name).click()
        Mouse(page).drag(place(bench, 2.5, 0.5))
        assert float(text(bench, ".wb-head").split()[-1]) == pytest.approx(aim, abs=0.03)


def leave_and_come_back(page):
    page.goto("about:blank")
    page.go_back()


@pytest.mark.parametrize("leave", [leave_and_come_back, lambda page: page.reload()])
def test_each_matrix_of_a_page_comes_back_as_it_was_left(show, page, leave):
    first = show(cl.explore.counts(CM), cl.explore.counts(CM))
    button(first, "One TP more").click()
    first.get_by_role("slider").press("End")
    tile(first, "Recall").click()
    before = text(page, ".wb-counts")
    leave(page)
    assert text(page, ".wb-counts") == before
    button(first, "Reset").click()
    leave(page)
    assert [each.input_value() for each in cell(page, "TP").all()] == ["18", "18"]


def test_a_plane_comes_back_with_its_points_cuts_and_criterion_until_it_is_reset(show, page):
    bench, parts = show(cl.explore.plane(GRID, CORNER)), ".wb-rows, .wb-pane, .wb-score"
    fresh = text(bench, parts)
    bench.get_by_label("Criterion").select_option("entropy")
    Mouse(page).drag(place(bench, 0.5, 1))
    for name in ("Keep cut", "Grow all", "Remove a point"):
        button(bench, name).click()
    Mouse(page).drag(place(bench, 3, 3))
    before = text(bench, parts)
    leave_and_come_back(page)
    assert text(bench, parts) == before != fresh
    assert "Reset all" in text(bench, ".wb-note")
    button(bench, "Reset all").click()
    page.reload()
    assert text(bench, parts) == fresh and "Reset all" not in text(bench, ".wb-note")


def test_the_tab_key_brings_all_of_a_workbench_onto_the_screen(show, page):
    page.set_viewport_size({"width": 1280, "height": 800})
    bench = show(cl.explore.plane(GRID, CORNER))
    page.add_style_tag(content="main { margin-top: 395px }")
    bench.get_by_label("Criterion").focus()
    page.keyboard.press("Tab")
    assert text(bench, ".wb-note").startswith("Arrow keys")
    box = bench.bounding_box()
    assert 0 <= box["y"] <= 801 - box["height"]


def test_other_data_at_the_same_address_is_not_given_the_old_state(show):
    button(show(cl.explore.counts(CM)), "One TP more").click()
    bench = show(cl.explore.counts(cl.ConfusionMatrix(tp=1, fn=2, fp=3, tn=4)))
    assert cell(bench, "TP").input_value() == "1"


def test_a_workbench_works_where_storage_is_forbidden(show, page):
    page.add_init_script(FORBID_STORAGE)
    bench = show(cl.explore.counts(CM))
    for _ in range(2):
        button(bench, "One TP more").click()
        assert cell(bench, "TP").input_value() == "19"
        page.reload()
