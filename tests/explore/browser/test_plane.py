"""The plane keeps what the reader has made, changes only what they mean, and hides nothing."""

import numpy as np
import pytest

import cartlab as cl
from tests.explore.browser.hands import Finger, Mouse, button, place, spot, text
from tests.explore.browser.test_use import CORNER, GRID
from tests.support.book import PHONE


def cut(bench, feature, a, b):
    button(bench, f"Cut {feature}").click()
    Mouse(bench.page).drag(place(bench, a, b))
    button(bench, "Keep cut").click()


def rules(bench):
    """Return the tree's cuts, parents first, without the pixel by which a press may be off."""
    titles = [title.split(" ≤ ") for title in bench.locator(".wb-pane title").all_text_contents()]
    return [(title[0], round(float(title[1]), 1)) for title in titles if len(title) == 2]


@pytest.mark.parametrize("first", [["CART's best", "Keep cut"], ["Grow one"]])
def test_cuts_below_one_of_carts_outlast_every_change(show, page, first):
    bench = show(cl.explore.plane(GRID, CORNER))
    for name in first:
        button(bench, name).click()
    cut(bench, "b", 3, 2.5)
    cut(bench, "b", 0, 1.5)
    made = [("a", 1.5), ("b", 1.5), ("b", 2.5)]
    bench.get_by_label("Criterion").select_option("error")
    assert rules(bench) == made
    button(bench, "Move a point").click()
    Mouse(page).drag(place(bench, 0, 0), place(bench, 2.5, 0.5))
    assert rules(bench) == made
    bench.locator('[data-path=""]').click()
    button(bench, "Cut a").click()
    for key in ("ArrowLeft", "Enter"):
        bench.get_by_role("application").press(key)
    assert rules(bench) == [("a", 0.5), *made[1:]]


def test_a_cut_that_loses_its_points_is_reported_and_the_cuts_below_it_stay(show, page):
    bench = show(cl.explore.plane({"a": [0, 2, 3, 3], "b": [0, 0, 2, 3]}, list("xyxy")))
    cut(bench, "a", 1, 1)
    cut(bench, "b", 3, 2.5)
    button(bench, "Remove a point").click()
    Mouse(page).drag(place(bench, 0, 0))
    assert rules(bench)[0] == ("b", 2.5)
    assert text(bench, ".wb-fault").startswith("Removed 1 cut of yours")
    button(bench, "Undo").click()
    assert (rules(bench), text(bench, ".wb-fault")) == ([("a", 1), ("b", 2.5)], "")


def test_after_a_cut_is_kept_the_next_is_made_in_the_mixed_child(show):
    bench = show(cl.explore.plane(GRID, CORNER))
    for rule, gain in ("a ≤ 1.5", "0.281"), ("b ≤ 0.5", "0.375"):
        button(bench, "CART's best").click()
        button(bench, "Keep cut").click()
        assert text(bench, ".wb-note") == f"Kept {rule}, which gains {gain}."
    assert text(bench, ".wb-score") == "2 cuts: 0 errors on 16 points."


def test_the_other_cut_button_turns_the_trial(show, page):
    bench = show(cl.explore.plane(GRID, CORNER))
    Mouse(page).drag(place(bench, 0.5, 1))
    for feature in "ba":
        button(bench, f"Cut {feature}").click()
        assert text(bench, ".wb-head") == f"parent {feature} ≤ 1.5 {feature} > 1.5"


@pytest.mark.parametrize("tool", ["Remove", "Relabel", "Add", "Move"])
def test_a_swipe_scrolls_and_changes_no_point(show, page, tool):
    page.set_viewport_size(PHONE)
    finger, bench = Finger(page), show(cl.explore.plane(GRID, CORNER))
    button(bench, f"{tool} a point").click()
    x, y = place(bench, 0.5, 0.5) if tool == "Move" else place(bench, 1, 1)
    finger.drag((x, y), (x, y - 30), (x, y - 60), (x, y - 90))
    assert page.evaluate("scrollY") > 0
    assert button(bench, "Undo").get_attribute("aria-disabled") == "true"


def test_a_folded_branch_opens_down_to_its_leaves(show, page, hand):
    rng = np.random.default_rng(0)
    bench = show(cl.explore.plane(rng.random((80, 2)), rng.integers(2, size=80)))
    button(bench, "Grow all").click()
    whole, folded = text(bench, ".wb-pane title"), bench.locator("g.wb-folded")
    assert folded.count() > 0
    while folded.count():
        path = folded.first.get_attribute("data-path")
        hand.press(folded.first)
        assert bench.locator(f'[data-path="{path}0"]').count() == 1
    hand.press(button(bench, "↑ Whole tree"))
    assert text(bench, ".wb-pane title") == whole


def test_a_tiny_gain_is_rounded_as_its_terms_are_but_not_called_equal_to_zero(show, page):
    X = [[0, 0]] * 19 + [[1, 1]] * 21
    bench = show(cl.explore.plane(X, [0] * 9 + [1] * 10 + [0] * 10 + [1] * 11))
    Mouse(page).drag(spot(bench.get_by_role("application")))
    assert text(bench, ".wb-sum") == "gain = 0.499 − 19/40 × 0.499 − 21/40 × 0.499 ≈ 0.000"


def test_points_that_hide_each_other_are_counted_and_show_both_classes(show):
    X = [[-1, -1], [0.39, -0.41], [0.4, -0.42], [1, 1], [1, 1], [1, 1]]
    bench = show(cl.explore.plane(X, list("xxxxyy")))
    assert sorted(bench.locator(".wb-piles text").all_text_contents()) == ["×2", "×3"]
    rings = [ring.get_attribute("d").count("M") for ring in bench.locator(".wb-rings").all()]
    assert rings == [2, 1]
