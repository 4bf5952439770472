"""Every page on a phone, on a laptop, on paper and with a screen reader.

Opening a page takes longer than most checks do, so each page is opened once for all of them.
"""

import pytest
from playwright.sync_api import expect

from tests.support import looks
from tests.support.book import CHAPTERS, DESKTOP, LAPTOP, PAGES, PHONE, open_page, tagged

PAPER = {"width": 688, "height": 1000}  # A4 inside print.css's margins. Letter is wider.
SMALL_PHONE = {"width": 360, "height": 640}
FRAME_BUDGET = 2_000_000  # bytes to a page, loaded at first use
FOLDS = "[...document.querySelectorAll('article details')]"


class AnyPage:
    @pytest.fixture(scope="class")
    @staticmethod
    def opened(name, new_page, address):
        with new_page(faults := []) as page:
            open_page(page, address, name)
            yield page, faults

    @pytest.fixture
    def page(self, opened):
        """The open page, put back afterwards as it was. Nothing may go wrong in it."""
        page, faults = opened
        was_open = page.evaluate(f"{FOLDS}.map(fold => fold.open)")
        yield page
        page.emulate_media(media="screen", color_scheme="light")
        page.evaluate(f"was => {FOLDS}.forEach((fold, i) => (fold.open = was[i]))", was_open)
        assert faults == []

    def test_axe_finds_nothing_serious(self, name, page):
        page.set_viewport_size(DESKTOP)
        looks.unfold(page)
        # Contrast is slow to measure, and the chapters share their colours.
        assert looks.serious(page, contrast=name not in CHAPTERS[1:]) == {}

    def test_it_is_whole_on_a_phone_and_asks_nothing_of_the_network(self, page):
        page.set_viewport_size(PHONE)
        assert page.locator("article h1").count() == 1
        assert looks.problems(page) == {}

    @pytest.mark.parametrize("screen", [SMALL_PHONE, LAPTOP], ids=["phone", "laptop"])
    def test_no_code_scrolls_sideways_and_what_does_says_so(self, screen, page):
        page.set_viewport_size(screen)
        looks.unfold(page)
        page.evaluate(looks.NEXT_FRAMES)
        for _ in range(4):  # A mark that flickers is right in only some frames.
            page.evaluate(looks.NEXT_FRAMES)
            assert page.evaluate(looks.UNMARKED) == []
        assert page.evaluate(looks.WIDE_CODE) == []


@pytest.mark.parametrize("name", [page for page in PAGES if page not in CHAPTERS], scope="class")
class TestOtherPage(AnyPage):
    pass


@pytest.mark.parametrize("name", CHAPTERS, scope="class")
class TestChapter(AnyPage):
    def test_every_answer_is_folded_at_first(self, page):
        assert page.locator("article details").count() > 0
        assert page.locator("article details[open]").count() == 0

    def test_every_figure_can_be_enlarged(self, page):
        assert page.locator(".cell_output > img[role=button]").count() > 0
        assert page.locator(".cell_output img:not([role=button])").count() == 0

    def test_every_control_changes_the_picture_from_the_keyboard(self, name, page, site):
        page.set_viewport_size(DESKTOP)
        looks.unfold(page)
        looks.load_pictures(page)
        explorers = page.locator(".cartlab-explorer").all()
        assert len(explorers) == tagged(name, "explorer")
        assert page.locator(".cartlab-workbench").count() >= tagged(name, "workbench")
        assert explorers or tagged(name, "workbench")
        for explorer in explorers:
            controls = explorer.locator(".cartlab-controls > *").all()
            assert controls
            for control in controls:
                assert control.locator("> span").inner_text()
                slider = control.get_by_role("slider")
                stops = looks.sweep(slider) if slider.count() else looks.choose_each(control)
                shown = [(text, tuple(looks.pictures(explorer))) for text in stops]
                assert len({caption for caption, _ in shown}) == len(shown)
                assert len({picture for _, picture in shown}) > 1
                explorer.locator("form").evaluate("form => form.reset()")
        files = [each.locator("[data-src]").get_attribute("data-src") for each in explorers]
        assert sum((site / "chapters" / file).stat().st_size for file in files) <= FRAME_BUDGET

    def test_an_explorer_is_in_view_whole(self, page):
        looks.unfold(page)
        looks.load_pictures(page)
        for screen in (PHONE, LAPTOP):
            page.set_viewport_size(screen)
            for explorer in page.locator(".cartlab-explorer").all():
                assert explorer.evaluate(looks.OUT_OF_VIEW) == [], screen

    def test_it_prints_whole_from_dark_mode_and_is_then_as_it_was(self, page):
        page.set_viewport_size(PAPER)
        page.emulate_media(color_scheme="dark", reduced_motion="reduce")
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        assert page.evaluate(looks.ON_PAPER["folded answer"])
        assert page.evaluate(looks.ON_PAPER["pale text"])

        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        page.emulate_media(media="print")
        found = {kind: page.evaluate(check) for kind, check in looks.ON_PAPER.items()}
        assert {kind: faults for kind, faults in found.items() if faults} == {}

        page.evaluate("dispatchEvent(new Event('afterprint'))")
        assert page.locator("html").get_attribute("data-theme") == "dark"
        assert page.locator("article details[open]").count() == 0
