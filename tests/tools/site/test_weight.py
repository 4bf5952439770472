"""Pages are light, and their pictures come late without moving the text or missing the printer.

`pytest tests/tools/site/test_weight.py -k budget -rP` prints each page's weight.
"""

import gzip
import re
from urllib.parse import unquote

import pytest

from tests.support import looks
from tests.support.book import CHAPTERS, LAPTOP, PAGES, PHONE, each

BUDGETS = {PAGES[0]: 400_000} | dict.fromkeys(CHAPTERS, 900_000)  # compressed bytes
TOPS = """[...document.querySelectorAll("article section")].map(part => part.offsetTop)"""


@each(BUDGETS)
def test_what_a_phone_fetches_on_opening_is_within_the_budget(name, page, visit, address, site):
    fetched = set()
    page.on("request", lambda request: fetched.add(request.url.partition("?")[0]))
    page.set_viewport_size({"width": 390, "height": 800})
    visit(name)
    page.wait_for_load_state("networkidle")
    files = [unquote(url.removeprefix(f"{address}/")) for url in fetched if address in url]
    sizes = {file: len(gzip.compress((site / file).read_bytes(), 6)) for file in files}
    print(f"{name}: {sum(sizes.values()) / 1e6:.2f} MB")
    assert f"{name}.html" in sizes and sum(sizes.values()) < BUDGETS[name], sizes
    assert not re.search(r"fontawesome|searchindex|_images/\w+\.js", " ".join(sizes))
    has_maths = page.locator("article .math").count() > 0
    assert any("mathjax" in file for file in sizes) == has_maths


def test_every_icon_is_drawn(page, visit):
    visit(CHAPTERS[0])
    masks = page.locator("[class*=fa-]").evaluate_all(
        "icons => icons.map(icon => [icon.className, getComputedStyle(icon).maskImage])"
    )
    assert masks and [name for name, mask in masks if mask == "none"] == []


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_text_does_not_move_when_the_pictures_arrive(screen, page, address):
    waiting = []
    page.route("**/_images/*.png", lambda route: waiting.append(route))
    page.set_viewport_size(screen)
    page.goto(f"{address}/{CHAPTERS[5]}.html", wait_until="domcontentloaded")
    looks.unfold(page)
    page.evaluate("MathJax.startup.promise.then(() => {})")
    page.evaluate(
        "Promise.allSettled([...document.fonts].map(f => f.family.includes('MJX') && f.load()))"
    )
    before = page.evaluate(TOPS)
    assert page.evaluate("[...document.images].filter(image => !image.naturalWidth).length") > 5
    for route in waiting:
        route.continue_()
    page.unroute("**/_images/*.png")
    looks.load_pictures(page)
    assert page.evaluate(looks.ON_SCREEN["broken image"]) == []
    assert page.evaluate(TOPS) == pytest.approx(before, abs=6)  # Each height is rounded.


def test_every_picture_is_printed_though_it_was_never_seen(page, visit):
    visit(CHAPTERS[5])
    pictures = page.locator("article img[loading=lazy]")
    count = len(set(pictures.evaluate_all("all => all.map(image => image.src)")))
    assert page.locator(".book-extra img[loading=lazy]").count() > 0
    assert pictures.evaluate_all("all => all.some(image => !image.naturalWidth)")
    assert page.pdf().count(b"/Subtype /Image") >= count
