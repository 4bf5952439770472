"""Each workbench as a reader uses it: by mouse, by touch and by keyboard, over file://."""

import itertools
import re

import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe

import cartlab as cl
from tests.explore.browser.hands import (
    HEADER,
    Finger,
    Keyboard,
    Mouse,
    button,
    cell,
    hears,
    place,
    spot,
    text,
    tile,
)
from tests.support.book import LAPTOP, PHONE

CM = cl.ConfusionMatrix(tp=18, fn=2, fp=49, tn=931, labels=("ill", "healthy"))
GRID = pd.DataFrame([(a, b) for a in range(4) for b in range(4)], columns=["a", "b"])
CORNER = np.where((GRID["a"] > 1) & (GRID["b"] > 0), "spam", "ham")
HEART, HEART_TEST, DISEASE, DISEASE_TEST = cl.train_test_split(*cl.datasets.load("heart"))
TREE = cl.ClassificationTree().fit(HEART, DISEASE).prune(n_leaves=9)
POINTERS = pytest.mark.parametrize("hand", [Mouse, Finger], indirect=True)


def test_counts_are_stepped_metrics_chosen_and_the_prevalence_moved(show, hand):
    bench = show(cl.explore.counts(CM))
    hand.press(button(bench, "One TP more"))
    hand.press(button(bench, "One FP fewer"))
    assert tile(bench, "Precision").text_content() == "Precision 19 / 67 0.284"
    hand.press(tile(bench, "Specificity"))
    roles = bench.locator(".wb-role").all_text_contents()
    assert roles == ["", "", "denominator", "numerator, denominator"]
    hears(bench, "Specificity 0.951")
    hand.slide_to_end(bench.get_by_role("slider"), 0)
    values = [text(tile(bench, name), "b") for name in ("FPR", "FNR", "Precision")]
    assert (values, text(bench, ".wb-percent")) == (["0.049", "0.095", "0.002"], "0.01%")
    hand.press(button(bench, "Reset"))
    assert cell(bench, "TN").input_value() == "931"


def test_a_bad_count_gets_a_message_and_loses_nothing(show):
    bench = show(cl.explore.counts(CM))
    faults = {"": "is empty", "-3": "cannot be negative", "2.5": "whole", "1.000": "whole"}
    for typed, message in (faults | {"abc": "whole", "1e12": "at most"}).items():
        cell(bench, "TP").fill(typed)
        assert re.match(f"TP .*{message}.* such as 18", text(bench, ".wb-fault"))
        assert cell(bench, "TP").input_value() == typed
        values = [text(tile(bench, name), "b") for name in ("Recall", "MCC", "Specificity")]
        assert values == ["?", "?", "0.950"]
        assert text(bench, ".wb-total, .wb-percent") == "total ? 980 ? 933 ? ?"
    for typed in ("1,998", " 1998 ", "１９９８"):
        cell(bench, "TP").fill(typed)
        assert (text(bench, ".wb-fault"), text(tile(bench, "Recall"), "b")) == ("", "0.999")
    cell(bench, "FP").fill("0")
    cell(bench, "TP").fill("1")
    cell(bench, "TP").press("ArrowDown")
    assert text(tile(bench, "Precision"), "b") == "undefined"


@pytest.mark.parametrize("width", [320, 360, 670])
def test_a_count_of_any_length_is_shown_whole(show, page, width):
    page.set_viewport_size({"width": width, "height": 700})
    bench = show(cl.explore.counts(CM))
    for typed in ("4,820", "48,200", "482000", "482,000", "999,999,999"):
        cell(bench, "TN").fill(typed)
        assert cell(bench, "TN").evaluate("e => e.scrollWidth <= e.clientWidth"), typed


@POINTERS
def test_the_gain_follows_a_dragged_cut_which_is_compared_kept_and_undone(show, hand):
    bench, sums = show(cl.explore.plane(GRID, CORNER)), []
    stops = [place(bench, a, 1) for a in (0.5, 1.5, 2.5)]
    hand.drag(place(bench, 0.1, 2), *stops, at_each=lambda: sums.append(text(bench, ".wb-sum")))
    assert sums == [
        "gain = 0.469 − 4/16 × 0.000 − 12/16 × 0.500 = 0.094",
        "gain = 0.469 − 8/16 × 0.000 − 8/16 × 0.375 = 0.281",
        "gain = 0.469 − 12/16 × 0.375 − 4/16 × 0.375 = 0.094",
    ]
    hand.press(button(bench, "CART's best"))
    hears(bench, "Yours (dotted) gains 0.094, which is 0.188 less")
    hand.press(button(bench, "Keep cut"))
    assert text(bench, ".wb-score") == "1 cut: 2 errors on 16 points."
    hand.press(button(bench, "Cut b"))
    hand.drag(place(bench, 3, 2.5), place(bench, 3, 1.5))
    hand.press(button(bench, "Keep cut"))
    assert text(bench, ".wb-score") == "2 cuts: 2 errors. CART: 0 errors."
    hand.press(button(bench, "Undo"))
    hand.press(button(bench, "Grow one"))
    assert text(bench, ".wb-pane title") == "a ≤ 1.5 ham b ≤ 0.5 ham spam"


@pytest.mark.parametrize("seed", range(3))
def test_no_box_of_the_tree_touches_another_on_a_phone(show, page, seed):
    page.set_viewport_size(PHONE)
    rng = np.random.default_rng(seed)
    bench = show(cl.explore.plane(rng.integers(9, size=(30, 2)), rng.integers(2, size=30)))
    button(bench, "Grow all").click()
    boxes = [box.bounding_box() for box in bench.locator(".wb-pane rect").all()]
    assert len(boxes) > 3
    for a, b in itertools.combinations(boxes, 2):
        across = max(a["x"] - b["x"] - b["width"], b["x"] - a["x"] - a["width"])
        down = max(a["y"] - b["y"] - b["height"], b["y"] - a["y"] - a["height"])
        assert max(across, down) > 1


def test_cuts_are_made_from_the_keyboard_and_judged_by_another_criterion(show, page):
    bench = show(cl.explore.plane(GRID, CORNER))
    plane = bench.get_by_role("application")
    for key in ("ArrowRight", "ArrowLeft"):
        plane.press(key)
    hears(bench, "a ≤ 0.5")
    bench.get_by_label("Criterion").select_option("error")
    assert text(bench, ".wb-sum") == "gain = 0.375 − 4/16 × 0.000 − 12/16 × 0.500 = 0.000"
    for key in ("ArrowRight", "Enter", "n", "Shift+N", "ArrowUp", "Shift+ArrowDown", "Enter"):
        plane.press(key)
    assert text(bench, ".wb-pane title") == "a ≤ 1.5 ham b ≤ 0.5 ham spam"
    assert page.evaluate("scrollY") == 0


def assert_grown_on(bench, X, y):
    tree = cl.ClassificationTree().fit(X, y)
    assert re.fullmatch(
        f"{tree.n_leaves_ - 1} cuts?: 0 errors on {len(X)} points.", text(bench, ".wb-score")
    )
    assert text(bench, ".wb-pane title").startswith(tree.root_.rule.replace("<=", "≤"))


@POINTERS
def test_the_tree_grows_again_when_points_change(show, hand):
    bench, X, y = show(cl.explore.plane(GRID, CORNER)), GRID.astype(float), pd.Series(CORNER)
    hand.press(button(bench, "Relabel a point"))
    hand.drag(place(bench, 0, 3))
    y[3] = "spam"
    assert_grown_on(bench, X, y)
    hand.press(button(bench, "Remove a point"))
    hand.drag(place(bench, 0, 3))
    X, y = X.drop(3), y.drop(3)
    assert_grown_on(bench, X, y)
    hand.press(button(bench, "Add spam"))
    hand.drag(place(bench, 0.5, 1.5))
    X.loc[16], y[16] = (0.5, 1.5), "spam"
    assert_grown_on(bench, X, y)
    hand.press(button(bench, "Move a point"))
    hand.drag(place(bench, 0.5, 1.5), place(bench, 1.5, 2.5), place(bench, 2.5, 2.5))
    X.loc[16] = 2.5, 2.5
    assert_grown_on(bench, X, y)
    hand.press(button(bench, "Reset all"))
    assert text(bench, ".wb-score") == "0 cuts: 6 errors on 16 points."


def test_points_are_changed_from_the_keyboard(show):
    bench = show(cl.explore.plane(GRID, CORNER))
    for tool, keys, news in [
        ("Relabel", ["n", "Enter"], "Now spam at 0, 1."),
        ("Move", ["Enter", "Shift+ArrowRight"], "Moved spam at 0.6"),
        ("Remove", ["Enter"], "Removed spam at 0.6"),
        ("Add", ["ArrowUp", "Enter"], "Added ham at 0.6"),
    ]:
        button(bench, f"{tool} a point").press("Enter")
        for key in keys:
            bench.get_by_role("application").press(key)
        assert text(bench, ".wb-note").startswith(news)
    hears(bench, "2 cuts: 0 errors on 16 points")


def test_a_point_beyond_the_limit_gets_a_message(show):
    rng = np.random.default_rng(0)
    bench = show(cl.explore.plane(rng.random((600, 2)), rng.integers(2, size=600)))
    button(bench, "Add a point").click()
    bench.get_by_role("application").click()
    assert text(bench, ".wb-note") == "The limit is 600 points. Remove one."


def test_one_feature_draws_the_staircase(show, hand):
    bench = show(cl.explore.plane({"x": [1, 2, 3, 4]}, [0, 1, 10, 11], task="regression"))
    hand.press(button(bench, "Grow one"))
    assert text(bench, ".wb-sum") == "gain = 25.25 − 2/4 × 0.25 − 2/4 × 0.25 = 25"
    hand.press(button(bench, "Grow all"))
    corners = re.findall(r",([\d.]+)", bench.locator(".wb-stairs").first.get_attribute("d"))
    heights = np.array(corners, dtype=float)
    expected = np.interp([0, 0, 1, 1, 10, 10, 11, 11], [0, 11], heights[[0, -1]])
    assert heights == pytest.approx(expected, abs=0.1)  # Places are rounded to a tenth of a pixel.


def test_a_finger_on_the_plane_drags_and_elsewhere_scrolls(show, page):
    page.set_viewport_size(PHONE)
    finger, bench = Finger(page), show(cl.explore.plane(GRID, CORNER))
    for part, scrolls in [(".wb-map", False), (".wb-pane", True)]:
        x, y = spot(bench.locator(part))
        finger.drag((x, y), (x, y - 30), (x, y - 60), (x, y - 90))
        assert (page.evaluate("scrollY") > 0) == scrolls


def figures(bench, name):
    row = bench.get_by_role("row").filter(has_text=name)
    return pytest.approx(list(map(float, row.get_by_role("cell").all_inner_texts())), rel=1e-3)


def expected(tree, alpha):
    risk = 1 - tree.score(HEART, DISEASE)
    cost = risk + alpha * tree.n_leaves_
    return [tree.n_leaves_, risk, cost, 1 - tree.score(HEART_TEST, DISEASE_TEST)]


def test_branches_are_pruned_and_restored_and_alpha_slides(show, hand):
    bench = show(cl.explore.tree(TREE, HEART_TEST, DISEASE_TEST))
    nodes = [bench.locator(f'[data-path="{path}"]') for path in "01"]
    for node in nodes:
        hand.press(node)
    assert figures(bench, "Yours") == expected(TREE.prune(n_leaves=2), 0)
    hears(bench, "Yours: leaves 2")
    for node in nodes:
        hand.press(node)
    assert figures(bench, "Yours") == expected(TREE, 0)
    hand.slide_to_end(bench.get_by_role("slider"), 1)
    alpha = float(bench.get_by_role("textbox").input_value())
    assert figures(bench, "Best") == expected(TREE.prune(n_leaves=1), alpha)
    assert "above the best" in text(bench, ".wb-note")
    hand.press(button(bench, "Prune to the best"))
    assert text(bench, ".wb-note") == "Yours is the best subtree at this α."


def test_the_alpha_on_a_node_can_be_typed_in_and_a_bad_one_loses_nothing(show):
    bench = show(cl.explore.tree(TREE, HEART_TEST, DISEASE_TEST))
    shown = set(re.findall(r"pruned at α (\S+);", text(bench, "title")))
    assert shown == set(TREE.pruning_path().shown()["alpha"][1:])
    for alpha in shown:
        for typed in (alpha, "-1", ""):
            bench.get_by_role("textbox").fill(typed)
            assert figures(bench, "Best") == expected(TREE.prune(float(alpha)), float(alpha))
            assert bench.locator(".wb-fault").count() == (typed != alpha)


def test_the_tree_is_one_stop_for_the_tab_key_and_arrows_move_in_it(show, page):
    bench = show(cl.explore.tree(TREE))
    button(bench, "Follow a row").focus()
    for key in ("Tab", "ArrowDown", "Space", "Tab"):
        page.keyboard.press(key)
    assert bench.locator('[data-path="0"]').get_attribute("aria-expanded") == "false"
    assert page.evaluate("document.activeElement.ariaLabel") == "Alpha"


def test_a_row_is_followed_with_values_left_out(show, hand):
    X, y = cl.datasets.load("penguins")
    tree = cl.ClassificationTree(max_depth=2).fit(X, y)
    bench = show(cl.explore.tree(tree, row=X.iloc[0]))
    assert "Prediction: Adelie" in text(bench, ".wb-story")
    hand.press(button(bench, "Leave out flipper_length_mm"))
    hears(bench, "flipper_length_mm is missing. Surrogate 1: bill_depth_mm = 18.7")
    assert bench.locator("g.wb-detour").count() == 1
    if isinstance(hand, Keyboard):
        cell(bench, "bill_depth_mm").fill("14")
        bench.get_by_role("combobox", name="island").select_option("Biscoe")
        cell(bench, "bill_depth_mm").fill("17 mm")
        assert "still uses 14. Prediction: Gentoo" in text(bench, ".wb-story > *")


def all_kinds(labels=("ham", "spam"), names=("a", "b")):
    X, y = GRID.set_axis(list(names), axis=1), np.where(CORNER == "ham", *labels)
    kinds = X.assign(**{names[0]: np.where(GRID["a"] > 1, *labels)})
    tree = cl.ClassificationTree(max_surrogates=1).fit(kinds, y)
    return [
        cl.explore.counts(cl.ConfusionMatrix(tp=1, fn=0, fp=10**8, tn=10**9 - 1, labels=labels)),
        cl.explore.plane(X, y),
        cl.explore.plane(X, GRID.sum(axis=1) * 1e7 / 3, "regression"),
        cl.explore.tree(tree, kinds, y),
        cl.explore.tree(tree, row=kinds.iloc[0]),
        cl.explore.tree(cl.ClassificationTree().fit(HEART, DISEASE), row=HEART.iloc[0]),
        cl.explore.tree(cl.RegressionTree().fit([[1]], [2])),
    ]


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_fits_the_screen_and_passes_axe(show, page, screen, scheme):
    page.set_viewport_size(screen)
    page.emulate_media(color_scheme=scheme)
    show(*all_kinds(("a long name of a class", "another long name"), ("a_long_feature_" * 3, "b")))
    for grow in button(page, "Grow one").all():
        grow.click()
    for bench in page.locator(".cartlab-workbench").all():
        assert bench.bounding_box()["height"] <= screen["height"] - HEADER, bench.inner_text()
        assert bench.evaluate("e => e.scrollWidth <= e.clientWidth"), bench.inner_text()
    audit = Axe().run(page, ".cartlab-workbench")
    assert audit.violations_count == 0, audit.generate_report()


def test_labels_stay_text(show, page):
    labels = ("</script><i>", '"><b>악성 $5$')
    show(*all_kinds(labels, ("<!--<script>", "<i>x</i>"))[:5])
    for grow in button(page, "Grow all").all():
        grow.click()
    assert page.locator("i, b:has-text('악성')").count() == 0
    for at in (0, 1, 3, 4):
        shown = text(page.locator(".cartlab-workbench").nth(at), "> div")
        assert all(label in shown for label in labels)


def test_two_workbenches_on_a_page_keep_apart(show, page):
    first = show(cl.explore.counts(CM), cl.explore.counts(CM))
    button(first, "One TP more").click()
    assert [each.input_value() for each in cell(page, "TP").all()] == ["19", "18"]


def test_without_scripts_a_still_picture_says_how_to_get_the_live_one(browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        for bench in all_kinds():
            page.set_content(bench.page())
            assert page.get_by_role("img", name=bench.title).bounding_box()["height"] > 150
            assert "Run All Cells" in page.inner_text("body")
