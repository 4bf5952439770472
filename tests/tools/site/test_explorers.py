"""The explorers on the website, where there is no Python behind them."""

import base64

import numpy as np
import pytest
from nbformat.v4 import new_output
from playwright.sync_api import expect

import cartlab as cl
from tests.support.book import CHAPTERS, PHONE
from tests.support.looks import choose_each, pictures, sweep
from tools.site.outputs import Files, light_html

PROJECTOR = {"width": 1920, "height": 1080}


def readout(explorer):
    status = explorer.get_by_role("status")
    names, values = (status.locator(part).all_inner_texts() for part in ("dt", "dd"))
    return dict(zip(names, values, strict=True))


def words(labels=("spam", "cancer")):
    def draw(ax, label, n):
        ax.plot(len(label), n, "o")
        ax.set(xlim=(0, 30), ylim=(0, 4))

    sliders = [cl.explore.Slider("Data", labels), cl.explore.Slider("n", [1, 2, 3])]
    panel = cl.explore.Panel("A dot", draw)
    return cl.explore.Explorer("Words", sliders, [panel], lambda label, n: {label: str(n)})


@pytest.fixture
def in_chapter(page, visit):
    """Return a function that shows an explorer in a real chapter, with its scripts and MathJax."""

    def in_chapter(explorer):
        def insert(route):
            body = route.fetch().text().replace("</article>", f"{explorer.page()}</article>")
            route.fulfill(body=body, content_type="text/html")

        page.route(f"**/{CHAPTERS[0]}.html", insert)
        visit(CHAPTERS[0])
        return page.locator(".cartlab-explorer").last

    return in_chapter


@pytest.fixture
def light(page, tmp_path):
    """An explorer as the site has it, with its pictures in files, opened from its folder."""
    output = new_output("display_data", {"text/html": words().page()})
    markup = light_html(output, "", Files(tmp_path / "files", "files"))
    assert "data:image" not in markup
    (tmp_path / "page.html").write_text(f"<!doctype html>{markup}", encoding="utf-8")
    page.goto((tmp_path / "page.html").as_uri())
    return page.locator(".cartlab-explorer")


def test_a_first_movement_is_not_lost_while_the_frames_load(page, light, faults):
    waiting = []
    page.route("**/*.js", lambda route: waiting.append(route))
    [first] = pictures(light)
    assert light.locator("script[src]").count() == 0
    with page.expect_request("**/*.js"):
        light.get_by_role("slider").press("End")
    light.get_by_role("radio", name="cancer").check()
    assert readout(light) == {"cancer": "3"}
    assert light.locator("[aria-busy=true] img").get_attribute("src") in first
    [request] = waiting
    request.continue_()
    [shown] = pictures(light)
    assert base64.b64decode(shown.partition(",")[2]) == words().frame([1, 2]).pictures[0]
    assert faults == []


def test_frames_that_do_not_load_are_reported_and_tried_again(page, light):
    page.route("**/*.js", lambda route: route.abort())
    light.get_by_role("slider").press("End")
    expect(light.get_by_role("status")).to_contain_text("did not load")
    page.unroute("**/*.js")
    light.get_by_role("slider").press("ArrowLeft")
    assert pictures(light)[0].startswith("data:") and readout(light) == {"spam": "2"}


def test_a_saved_page_needs_no_other_file_and_its_explorers_keep_apart(page, faults):
    page.on("request", lambda request: faults.append(request.url))
    page.set_content(words().page() * 2)
    one, other = page.locator(".cartlab-explorer").all()
    one.get_by_role("radio", name="cancer").check()
    assert (readout(one), readout(other)) == ({"cancer": "1"}, {"spam": "1"})
    assert pictures(one) != pictures(other) and faults == []


def test_one_plot_fills_most_of_a_compact_card(page, in_chapter):
    explorer = in_chapter(words())
    for screen in (PROJECTOR, PHONE):
        page.set_viewport_size(screen)
        card, plot = explorer.bounding_box(), explorer.locator("img").bounding_box()
        assert plot["width"] * plot["height"] > 0.55 * card["width"] * card["height"]


def test_an_explorer_is_enlarged_with_its_controls_and_then_put_back(page, in_chapter):
    page.set_viewport_size(PROJECTOR)
    explorer = in_chapter(words())
    small = explorer.locator("img").bounding_box()
    explorer.locator("img").click()
    large = page.get_by_role("dialog", name="Enlarged figure")
    assert large.locator("img").bounding_box()["width"] > 2 * small["width"]
    large.get_by_role("radio", name="cancer").click()
    large.get_by_role("slider").press("End")
    expect(large.get_by_role("status")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(page.locator("article .cartlab-explorer img").last).to_be_focused()
    assert readout(explorer) == {"cancer": "3"}


def test_the_threshold_explorer_shows_cartlabs_counts(in_chapter):
    X, y = cl.datasets.load("spam")
    scores, positive = (X.iloc[:, :10] > 0).sum(axis=1), "spam"
    explorer = in_chapter(cl.explore.threshold(y, scores, positive))
    seen = set()
    for caption in sweep(explorer.get_by_role("slider")):
        flagged = np.asarray(scores) >= float(caption)
        cm = cl.ConfusionMatrix.from_labels(np.asarray(y) == positive, flagged)
        shown = readout(explorer)
        counts = tuple(int(shown[cell].replace(",", "")) for cell in ("TP", "FN", "FP", "TN"))
        assert counts == (cm.tp, cm.fn, cm.fp, cm.tn), caption
        seen.add(counts)
    assert len(seen) > 5


@pytest.mark.parametrize("count", [5, 6], ids=["buttons", "slider"])
def test_labels_stay_text_in_an_explorer_on_the_site(count, page, in_chapter, faults):
    labels = ["<b>x</b>", "$5 to $9", r"\(x\) &amp; y", '"></script><i>x</i>', "악성", "6"][:count]
    explorer = cl.explore.Explorer(
        labels[3],
        [cl.explore.Slider(labels[0], labels, show=str)],
        [cl.explore.Panel(labels[3], lambda ax, label: ax.plot(len(label), "o"))],
        lambda label: {label: label},
    )
    shown = in_chapter(explorer)
    assert (
        shown.get_attribute("aria-label") == shown.locator("img").get_attribute("alt") == labels[3]
    )
    assert shown.locator(".cartlab-controls span").inner_text() == labels[0]
    stops = sweep(shown.get_by_role("slider")) if count == 6 else choose_each(shown)
    for label, caption in zip(
        labels if count == 6 else [*labels[1:], labels[0]], stops, strict=True
    ):
        page.evaluate("MathJax.typesetPromise()")
        assert (caption, readout(shown)) == (label, {label: label})
        assert shown.locator("b, i, mjx-container").count() == 0
    assert faults == []
