"""An extra section is closed until the reader wants it, and the reader never loses their place."""

import pytest
from playwright.sync_api import expect

from cartlab.course.outline import sections
from tests.support import looks
from tests.support.book import CHAPTERS, DESKTOP, PAGES, PHONE, SOURCES, open_page

CHAPTER = CHAPTERS[5]
OPEN = "details.book-extra[open]"


@pytest.fixture(params=["served", "from its folder"])
def front(request, site, address):
    return address if request.param == "served" else site.as_uri()


@pytest.fixture
def extra(page, visit):
    """The id of the chapter's last extra section that is not an exercise."""
    visit(CHAPTER)
    return page.locator(".book-extra-section:not(#exercises *)").last.get_attribute("id")


def top(page, selector):
    """Return where an element is on the screen, once the page has settled."""
    page.evaluate("window.MathJax?.startup?.promise.then(() => document.fonts.ready)")
    page.wait_for_load_state("networkidle")
    page.evaluate(looks.NEXT_FRAMES)
    return page.locator(selector).bounding_box()["y"]


def first_entry(page):
    """Return the first extra in the page's contents, which list only the current subsections."""
    page.add_style_tag(content=".page-toc .nav .nav { display: block }")
    return page.locator(".page-toc a.book-extra-entry").first


def test_each_extra_is_closed_under_its_heading_and_its_offer(page, visit):
    visit(CHAPTER)
    shown = {h.rstrip("#") for h in page.locator("article :is(h2, h3):visible").all_text_contents()}
    assert {
        s.is_extra for s in sections(SOURCES / f"{CHAPTER}.ipynb").values() if s.title in shown
    } == {True, False}
    for section in page.locator(".book-extra-section").all():
        summary, body = (
            section.locator("> details > summary"),
            section.locator("> details > :not(summary)").first,
        )
        assert summary.inner_text().startswith("Extra:") and not body.is_visible()
        summary.click()
        assert body.is_visible()
        section.locator("> :is(h2, h3)").click(position={"x": 5, "y": 5})
        assert not body.is_visible()


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_link_lands_on_its_section_and_opens_only_its_extra(screen, page, front, extra, faults):
    page.set_viewport_size(screen)
    for section, opened in ((extra, 1), ("exercise-6-2", 0)):
        open_page(page, front, PAGES[0])
        page.goto(f"{front}/{CHAPTER}.html#{section}")
        assert 40 < top(page, f"#{section}") < 100
        assert page.locator(OPEN).count() == page.locator(f"#{section} > {OPEN}").count() == opened
    assert faults == []


def test_a_search_result_opens_it(page, address, extra):
    title = page.locator(f"#{extra} > :is(h2, h3)").text_content().rstrip("#")
    page.goto(f"{address}/search.html?q={title}")
    page.locator(f"ul.search a[href='{CHAPTER}.html#{extra}']").click()
    expect(page.locator(f"#{extra} > {OPEN} > p").first).to_be_in_viewport()


def test_the_pages_contents_open_it_each_time(page, extra):
    entry = first_entry(page)
    section = page.locator(entry.get_attribute("href"))
    for _ in range(2):
        entry.click()
        expect(section.locator(f"> {OPEN} > p").first).to_be_in_viewport()
        section.locator("> details > summary").click()
        expect(page.locator(OPEN)).to_have_count(0)


def test_one_control_opens_and_closes_them_all(page, extra):
    page.get_by_role("button", name="Open all extras").click()
    expect(page.locator(OPEN)).to_have_count(page.locator(".book-extra-section").count())
    page.get_by_role("button", name="Close all extras").click()
    expect(page.locator(OPEN)).to_have_count(0)


def test_printing_opens_them_all_and_leaves_them_as_they_were(page, extra):
    page.locator(f"#{extra} > details > summary").click()
    count = f"printed = document.querySelectorAll('{OPEN}').length"
    page.evaluate(f"addEventListener('beforeprint', () => ({count}))")
    page.pdf(page_ranges="1")
    assert page.evaluate("printed") == page.locator(".book-extra-section").count() > 1
    assert page.locator(OPEN).count() == page.locator(f"#{extra} > {OPEN}").count() == 1


@pytest.mark.parametrize("leave", ["to another page", "to an extra above", "by a reload"])
def test_back_returns_to_the_same_line_with_the_same_extra_open(leave, page, front, extra, faults):
    open_page(page, front, PAGES[0])
    page.goto(f"{front}/{CHAPTER}.html#summary")
    page.locator(f"#{extra} > details > summary").click()
    line = f"#{extra} > details > p >> nth=-1"
    page.locator(line).evaluate("line => line.scrollIntoView({block: 'center'})")
    before = top(page, line)
    if leave == "by a reload":
        page.wait_for_function("history.state.place.open.includes(true)")
        page.reload()
    else:
        link = (
            first_entry(page) if leave == "to an extra above" else page.locator(".bd-links a").first
        )
        link.click()
        page.wait_for_url(lambda url: not url.endswith("#summary"))
        page.go_back()
    expect(page.locator(f"#{extra} > {OPEN}")).to_be_attached()
    assert top(page, line) == pytest.approx(before, abs=3)
    assert faults == []
