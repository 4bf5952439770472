"""Each chapter's challenge can be met on the built site, and gives the numbers in its answer."""

import pytest

from tests.explore.browser.hands import (
    HEADER,
    Finger,
    Mouse,
    button,
    cell,
    place,
    text,
    tile,
)
from tests.support.book import CHAPTERS, LAPTOP, PHONE, open_page


@pytest.fixture(params=[Finger, Mouse])
def hand(request, page):
    """A phone in the light, or a laptop in the dark."""
    is_phone = request.param is Finger
    page.set_viewport_size(PHONE if is_phone else LAPTOP)
    page.emulate_media(color_scheme="light" if is_phone else "dark")
    return request.param(page)


@pytest.fixture
def chapter(site, page, hand, faults):
    """Return a function that opens a chapter over file://, and scrolls to its last workbench."""
    bench = page.locator(".cartlab-workbench").last

    def chapter(number):
        open_page(page, site.as_uri(), CHAPTERS[number - 1])
        page.get_by_role("button", name="Open all extras").click()
        page.wait_for_selector(".wb-still", state="detached")
        top = f"e.getBoundingClientRect().top - {HEADER}"
        bench.evaluate(f"e => scrollBy({{ top: {top}, behavior: 'instant' }})")
        return bench

    yield chapter
    assert bench.bounding_box()["height"] <= page.viewport_size["height"] - HEADER
    assert bench.evaluate("e => e.scrollWidth <= e.parentElement.clientWidth")
    assert [fault for fault in faults if fault.startswith("outside")] == []


def values(bench, *names):
    return [text(tile(bench, name), "b") for name in names]


def press(hand, bench, *names):
    for name in names:
        hand.press(button(bench, name))


def test_a_high_accuracy_with_a_low_recall_and_precision(chapter):
    bench = chapter(1)
    for counts, expected in [
        ((1, 2, 2, 45), ["0.920", "0.333", "0.333"]),
        ((0, 2, 0, 45), ["0.957", "0.000", "undefined"]),
        ((0, 0, 2, 45), ["0.957", "undefined", "0.000"]),
    ]:
        for name, count in zip(["TP", "FN", "FP", "TN"], counts, strict=True):
            cell(bench, name).fill(str(count))
        assert values(bench, "Accuracy", "Recall", "Precision") == expected


def test_half_of_the_positive_results_are_right(chapter):
    bench = chapter(2)
    slider = bench.get_by_role("slider")
    slider.press("ArrowRight")
    assert (text(bench, ".wb-percent"), *values(bench, "Precision")) == ("5.77%", "0.524")
    for _ in range(5):
        slider.press("ArrowLeft")
    assert (text(bench, ".wb-percent"), *values(bench, "Precision")) == ("0.102%", "0.018")
    cell(bench, "FP").fill("18")
    assert values(bench, "Precision", "FPR") == ["0.500", "0.00097"]


def cut(hand, bench, feature, spot):
    press(hand, bench, f"Cut {feature}")
    hand.drag(spot)
    press(hand, bench, "Keep cut")


def test_three_cuts_where_error_needs_twelve(chapter, hand):
    bench, ends = chapter(5), [(0, 3), (1, 9)]
    cut(hand, bench, "links", place(bench, 2.5, 5, ends))
    assert text(bench, ".wb-note").endswith("gains 0.167.")
    bench.get_by_label("Criterion").select_option("error")
    hand.drag(place(bench, 1, 5, ends))
    press(hand, bench, "CART's best")
    assert text(bench, ".wb-sum b") == "0.000"
    for lines in (3.5, 6.5):
        cut(hand, bench, "lines", place(bench, 1, lines, ends))
    assert text(bench, ".wb-score") == "3 cuts: 0 errors. CART: 9 errors. You win."
    press(hand, bench, "Clear cuts", "Grow all")
    assert text(bench, ".wb-score") == "12 cuts: 0 errors on 36 points."


def test_three_cuts_beat_cart_on_xor_and_one_point_changes_the_root(chapter, hand):
    bench, ends = chapter(6), [(-1, 1), (-0.97, 0.98)]
    for feature, x1 in [("x1", 0), ("x2", -0.5), ("x2", 0.5)]:
        cut(hand, bench, feature, place(bench, x1, 0, ends))
    assert text(bench, ".wb-score") == "3 cuts: 0 errors. CART: 15 errors. You win."
    press(hand, bench, "Clear cuts", "Grow all", "Remove a point")
    assert text(bench, ".wb-pane title").startswith("x1")
    hand.drag(place(bench, 0.46, -0.97, ends))
    assert text(bench, ".wb-pane title").startswith("x2")


def test_two_cuts_beat_cart_on_a_line_and_an_outlier_gets_a_leaf(chapter, hand):
    bench, ends = chapter(7), [(1800, 4550), (12, 34)]
    for weight in (2675, 3675):
        cut(hand, bench, "weight", place(bench, weight, 20, ends))
    assert text(bench, ".wb-score") == "2 cuts: MSE 5. CART: MSE 7.167. You win."
    press(hand, bench, "Clear cuts", "Grow one", "Grow one", "Move a point")
    for weight, start, end in [(4550, 12, 34), (1800, 34, 12)]:
        assert "n = 1" not in bench.locator(".wb-pane text").all_text_contents()
        hand.drag(*(place(bench, weight, mpg, ends) for mpg in (start, 20, end)))
        assert "n = 1" in bench.locator(".wb-pane text").all_text_contents()
        press(hand, bench, "Undo")


def test_a_subtree_off_the_path_has_the_lowest_held_out_error(chapter, hand):
    bench, path = chapter(8), {}
    yours, best = (bench.get_by_role("row").nth(at).get_by_role("cell") for at in (1, 2))
    for node in ("0", "10", "11"):
        hand.press(bench.locator(f'[data-path="{node}"]'))
    assert yours.all_inner_texts()[::3] == ["3", "0.2424"]
    for _ in range(10):
        leaves, *_, error = best.all_inner_texts()
        path[int(leaves)] = float(error)
        assert "above the best" in text(bench, ".wb-note")
        bench.get_by_role("slider").press("ArrowRight")
    assert (list(path), min(path.values()), path[2]) == ([8, 6, 4, 2, 1], 0.2525, 0.2525)


def test_two_missing_values_mislead_the_tree_and_a_third_corrects_it(chapter, hand):
    bench = chapter(9)
    for name, species in [
        ("flipper_length_mm", "Gentoo"),
        ("bill_depth_mm", "Chinstrap"),
        ("body_mass_g", "Gentoo"),
    ]:
        press(hand, bench, f"Leave out {name}")
        assert text(bench, ".wb-score").startswith(f"Prediction: {species}")
