"""The site for a reader who uses a screen reader or needs strong contrast."""

from tests.support.book import CHAPTERS, PAGES
from tests.support.looks import serious


def test_axe_finds_nothing_serious_in_dark_mode_until_a_fault_is_added(page, visit):
    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    visit(CHAPTERS[0])
    assert serious(page) == {}
    visit(PAGES[0])
    page.locator("article").evaluate("article => article.append(document.createElement('button'))")
    assert list(serious(page)) == ["button-name"]
