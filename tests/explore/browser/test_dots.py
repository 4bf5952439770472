"""The workbench of dots: its counts against cartlab's, its picture, and its controls."""

import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from scipy.spatial.distance import pdist

import cartlab as cl
from tests.explore.browser.hands import Finger, Mouse, hears, spot, text, tile
from tests.support.book import LAPTOP, PHONE

RNG = np.random.default_rng(0)
Y = np.repeat(["spam", "ham"], [16, 24])
SPAM = [1, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 8, 8, 9, 10]
CLUES = pd.Series([*SPAM, *[0] * 18, 1, 1, 2, 3, 4, 6], name="number of clues")
NORMAL = RNG.normal(2.0 * (Y == "spam"))
SCORES = {
    "whole": CLUES,
    "normal": NORMAL,
    "crowded at both ends": 1 / (1 + np.exp(6 - 6 * NORMAL)),
    "float32 with ties": np.float32(np.round(NORMAL.clip(0) / 4, 1)),
    "one far away": np.append(999, NORMAL[1:] / 1000),
    "huge": np.round(NORMAL * 1e9),
    "close together": 1 + NORMAL * 1e-15,
    "all equal": np.full(40, 0.5),
    "all zero": np.zeros(40),
}
CELLS = ["TP", "FN", "FP", "TN"]
DOTS = """bench => [...bench.querySelectorAll("circle")].map(dot =>
  ({ ...dot.dataset, x: dot.cx.baseVal.value, y: dot.cy.baseVal.value, r: dot.r.baseVal.value }))"""


def emails(threshold=2):
    return cl.explore.dots(Y, CLUES, "spam", threshold=threshold)


def threshold_of(bench):
    return float(text(bench, ".wb-knob").removeprefix("threshold "))


def line_of(bench):
    return bench.locator(".wb-line").evaluate("line => new DOMMatrix(line.style.transform).e")


def counts_of(bench):
    return list(map(int, bench.locator(".wb-outcome b").all_text_contents()))


@pytest.mark.parametrize("scores", SCORES.values(), ids=SCORES)
def test_every_threshold_gives_cartlabs_matrix_and_every_matrix_has_a_threshold(scores):
    curve = cl.ThresholdCurve.from_scores(Y, scores, positive="spam")
    given = cl.explore.dots(Y, scores, "spam").given
    for stop in given["stops"]:
        cm, flagged = curve.at(float(stop["text"])), given["piles"][: stop["flagged"]]
        assert [sum(pile["sizes"][row] for pile in flagged) for row in (0, 1)] == [cm.tp, cm.fp]
    assert {stop["flagged"] for stop in given["stops"]} == set(range(len(curve.thresholds)))


@pytest.mark.parametrize("scores", SCORES.values(), ids=SCORES)
def test_on_a_phone_each_dot_is_whole_and_in_the_corner_of_its_cell(show, page, scores):
    page.set_viewport_size(PHONE)
    bench = show(cl.explore.dots(Y, scores, "spam"))
    curve = cl.ThresholdCurve.from_scores(Y, scores, positive="spam")
    for key in ("Shift", "ArrowLeft", "ArrowLeft", "Home", "End", "ArrowRight"):
        bench.get_by_role("slider").press(key)
        dots, cm = pd.DataFrame(bench.evaluate(DOTS)), curve.at(threshold_of(bench))
        assert counts_of(bench) == [cm.tp, cm.fn, cm.fp, cm.tn]
        assert counts_of(bench) == [(dots["cell"] == cell).sum() for cell in CELLS]
        assert (dots["cell"].isin(["TP", "FP"]) == (dots["x"] < line_of(bench))).all()
    is_spam = dots["cell"].isin(["TP", "FN"])
    assert dots["y"][is_spam].max() < dots["y"][~is_spam].min()
    assert pdist(dots[["x", "y"]]).min() > 2 * dots["r"][0] > 7


@pytest.mark.parametrize("hand", [Mouse, Finger], indirect=True)
def test_the_matrix_follows_a_drag_and_a_press_moves_the_line(show, hand):
    bench, seen = show(emails()), []
    ticks = {at: spot(bench.get_by_text(str(at), exact=True).first) for at in (4, 5, 6, 7)}
    between = [np.add(ticks[at], ticks[at + 1]) / 2 for at in (4, 5, 6)]
    hand.drag(
        spot(bench.locator(".wb-line")), *between, at_each=lambda: seen.append(counts_of(bench))
    )
    assert seen == [[6, 10, 1, 23], [4, 12, 1, 23], [4, 12, 0, 24]]
    hand.drag(between[0])
    assert threshold_of(bench) == 5


def test_the_knob_does_not_jump_when_taken_by_one_end_and_reaches_both_ends(show, page):
    bench, mouse = show(emails(5)), Mouse(page)
    knob, strip = bench.locator(".wb-knob"), bench.get_by_role("slider")
    mouse.drag(spot(knob, 0.05))
    assert threshold_of(bench) == 5
    mouse.drag(spot(knob), spot(strip, 0.01))
    assert threshold_of(bench) == 11
    mouse.drag(spot(strip), spot(strip, 1.1))
    assert threshold_of(bench) == 0


def test_a_finger_that_scrolls_leaves_the_threshold(show, page):
    page.set_viewport_size(PHONE)
    finger, bench = Finger(page), show(emails())
    x, y = spot(bench.get_by_role("slider"), 0.3, 0.8)
    finger.drag((x, y), (x, y - 30), (x, y - 60), (x, y - 90))
    assert page.evaluate("scrollY") > 0 and threshold_of(bench) == 2


def test_an_arrow_moves_the_line_its_own_way_past_one_dot(show):
    bench = show(cl.explore.dots(Y, NORMAL, "spam"))
    for key, way in ("ArrowLeft", -1), ("ArrowRight", 1), ("ArrowUp", -1), ("ArrowDown", 1):
        line, flagged = line_of(bench), sum(counts_of(bench)[::2])
        bench.get_by_role("slider").press(key)
        assert np.sign(line_of(bench) - line) == sum(counts_of(bench)[::2]) - flagged == way


def test_a_metric_lights_its_dots_and_says_its_fraction(show, hand):
    bench = show(emails())
    cm = cl.ThresholdCurve.from_scores(Y, CLUES, positive="spam").at(2)
    for name, above, below, words in [
        ("Recall", 13, 16, "13 spam, flagged 16 spam in all"),
        ("Specificity", 20, 24, "20 ham, not flagged 24 ham in all"),
        ("Accuracy", 33, 40, "33 correct 40 in all"),
        ("Precision", 13, 17, "13 spam, flagged 17 flagged in all"),
    ]:
        hand.press(tile(bench, name))
        parts = [dot["part"] for dot in bench.evaluate(DOTS)]
        beads = [row.locator("span").count() for row in bench.locator(".wb-beads").all()]
        assert [parts.count("numerator"), 40 - parts.count("")] == beads == [above, below]
        assert text(bench, ".wb-term") == words
        assert text(bench, ".wb-result") == f"= {getattr(cm, name.lower()):.3f}"
    hears(bench, "Precision: 13 spam, flagged")
    bench.get_by_role("slider").press("End")
    assert text(bench, ".wb-result") == "= undefined"


def test_the_threshold_and_the_metric_survive_a_reload(show, page):
    bench = show(emails())
    bench.get_by_role("slider").press("ArrowLeft")
    tile(bench, "Recall").click()
    page.reload()
    assert (threshold_of(bench), text(bench, ".wb-term b")) == (3, "11 16")


@pytest.mark.parametrize(("screen", "most"), [(PHONE, 540), (LAPTOP, 470)], ids=["phone", "laptop"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_the_first_screen_and_passes_axe(show, page, screen, most, scheme):
    page.set_viewport_size(screen)
    page.emulate_media(color_scheme=scheme)
    bench = show(emails())
    for name in ("Accuracy", "Recall", "Specificity", "Precision"):
        tile(bench, name).click()
        assert bench.bounding_box()["height"] <= most
        assert bench.evaluate("e => e.scrollWidth <= e.clientWidth")
    audit = Axe().run(page, ".cartlab-workbench")
    assert audit.violations_count == 0, audit.generate_report()


def test_the_labels_and_the_name_of_the_axis_stay_text(show, page):
    labels = np.where(Y == "spam", "</script><i>", "악성")
    bench = show(cl.explore.dots(labels, CLUES.rename("<i>clues"), "</script><i>"))
    assert page.locator("i").count() == 0
    assert "<i>clues" in text(bench, "text")
    assert text(bench, ".wb-outcome span").startswith("</script><i>, flagged </script><i>, not")


def test_too_many_cases_are_sent_to_the_explorer():
    y, scores = np.arange(101) % 2, RNG.random(101)
    assert "100 cases" in repr(cl.explore.dots(y[:100], scores[:100]))
    with pytest.raises(ValueError, match=r"101 cases.*at most 100.*explore\.threshold"):
        cl.explore.dots(y, scores)


def test_any_finite_threshold_can_be_the_first():
    for threshold, flagged in (2.5, 7), (-4, 10), (99, 0):
        given = emails(threshold).given
        stop = given["stops"][given["start"]]
        assert (float(stop["text"]), stop["flagged"]) == (threshold, flagged)
    with pytest.raises((TypeError, ValueError), match="threshold must be a finite number"):
        emails("2")


def test_the_still_picture_has_every_dot_and_the_counts():
    still = emails().still
    assert still.count("h0") == 40
    assert all(f">{count}<" in still for count in ("TP 13", "FN 3", "FP 4", "TN 20"))
