"""The welcome page's live cover: alone, and on the built site."""

import gzip
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe

import cartlab as cl
from tests.explore.browser.hands import Finger, Keyboard, spot, text
from tests.support.book import PHONE, open_page
from tools.site.cover import live_cover

_, X, _, Y = cl.train_test_split(*cl.datasets.load("cancer"), test_size=0.3, random_state=0)


@pytest.fixture
def cover(show):
    return lambda: show(SimpleNamespace(page=live_cover))


def checked_threshold(bench):
    """Return the cut, once the tree, the counts and the marks have been seen to agree with it."""
    threshold = float(bench.get_by_role("slider").get_attribute("aria-valuenow"))
    cm = cl.ConfusionMatrix.from_labels(
        Y == "malignant", X["mean_radius"] > threshold, positive=True
    )
    counts = {"TP": cm.tp, "FN": cm.fn, "FP": cm.fp, "TN": cm.tn}
    assert text(bench, ".wb-words") == (
        "{TP} cancer found {FN} cancer missed {FP} false alarm {TN} no cancer, no alarm"
    ).format(**counts)
    for name, count in counts.items():
        assert bench.locator(f".wb-outcomes path.wb-{name}").count() == count
        assert bench.locator(f".wb-map .wb-{name}").get_attribute("d").count("M") == count
    tree = text(bench, ".wb-stump text")
    assert f"radius ≤ {threshold:.1f}?" in tree and f"“cancer” {cm.tp + cm.fp} patients" in tree
    return threshold


def test_the_tree_and_the_matrix_follow_the_cut_to_both_ends(cover, hand):
    bench = cover()
    assert checked_threshold(bench) == 15
    slider = bench.get_by_role("slider")
    if isinstance(hand, Keyboard):
        for key, threshold in ("ArrowLeft", 14.9), ("PageDown", 13.9), ("Home", 7), ("End", 29):
            slider.press(key)
            assert checked_threshold(bench) == threshold
        return
    x, y = spot(bench.locator(".wb-handle"), 0.9)
    hand.drag((x, y))  # Taking the handle by its edge does not move the cut.
    assert checked_threshold(bench) == 15
    hand.drag((x, y), (x - 25, y), (x - 50, y))
    assert 11 < checked_threshold(bench) < 14
    for end, threshold in (0, 7), (1, 29):
        hand.drag(spot(slider), spot(slider, 0.4), spot(slider, end))
        assert checked_threshold(bench) == threshold


def test_a_swipe_over_the_cover_scrolls_and_leaves_the_cut(cover, page):
    page.set_viewport_size(PHONE)
    finger, bench = Finger(page), cover()
    x, y = spot(bench.get_by_role("slider"), 0.8)
    finger.drag((x, y), (x, y - 30), (x, y - 60), (x, y - 90))
    assert page.evaluate("scrollY") > 0 and checked_threshold(bench) == 15


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_cover_is_light_and_passes_axe(cover, page, scheme):
    page.emulate_media(color_scheme=scheme)
    cover()
    audit = Axe().run(page, ".cartlab-workbench")
    assert audit.violations_count == 0, audit.generate_report()
    assert len(gzip.compress(live_cover().encode())) < 15_000


@pytest.mark.parametrize(("width", "height", "lines"), [(1280, 720, 2), (390, 800, 4)])
def test_on_the_site_it_fits_the_first_screen_below_a_short_opening(
    site, page, width, height, lines
):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.set_viewport_size({"width": width, "height": height})
    open_page(page, site.as_uri(), "chapters/welcome")
    opening, cover = (page.locator(part).first.bounding_box() for part in ("h1 ~ p", ".wb-cover"))
    assert opening["y"] + 28 * lines + 16 + cover["height"] <= height
    assert [url for url in fetched if "cover" in url] == []


def test_without_scripts_the_site_shows_the_picture(site, browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((site / "chapters/welcome.html").as_uri())
        assert page.locator("article img[src$='cover.png']").bounding_box()["height"] > 300
