"""The site on a small screen: a phone, and a laptop with a low window."""

from playwright.sync_api import expect

from tests.support.book import CHAPTERS, PHONE


def test_the_mark_follows_the_scrolling(page, visit):
    page.set_viewport_size(PHONE)
    visit(CHAPTERS[0])
    box = page.locator("[data-more=right]").first.element_handle()
    box.evaluate("box => (box.scrollLeft = box.scrollWidth)")
    page.wait_for_function("box => box.dataset.more === 'left'", arg=box)


def test_a_figure_is_enlarged_and_closed_by_a_tap_and_by_keyboard(page, visit):
    page.set_viewport_size(PHONE)
    visit(CHAPTERS[5])
    figure = page.locator(".cell_output > img:visible").first
    large = page.get_by_role("dialog", name="Enlarged figure").locator("img")
    close = page.get_by_role("button", name="Close", exact=True)
    for key in (None, "Enter", "Space"):
        figure.press(key) if key else figure.click()
        assert large.is_visible(), key
        assert large.get_attribute("alt") == figure.get_attribute("alt")
        assert large.bounding_box()["width"] >= 1.49 * figure.bounding_box()["width"]
        page.keyboard.press("Escape") if key else close.click()
        expect(large).to_be_hidden()


def test_the_list_of_sections_closes_when_one_is_chosen(page, visit):
    page.set_viewport_size(PHONE)
    visit(CHAPTERS[0])
    page.locator("button.secondary-toggle:visible").click()
    link = page.locator("dialog[open] a.nav-link").nth(2)
    section = page.locator(link.get_attribute("href"))
    link.click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(section.locator("h2, h3").first).to_be_in_viewport()
