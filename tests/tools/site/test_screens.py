"""The site on a small screen: a phone, and a laptop with a low window."""

import pytest
from playwright.sync_api import expect

from tests.support import looks
from tests.support.book import CHAPTERS, PHONE, code_cells


def test_a_wide_formula_in_a_fold_has_a_mark_that_follows_the_scrolling(page, visit):
    page.set_viewport_size(PHONE)
    visit(CHAPTERS[0])
    fold = page.locator(".tag_solution details:not(.book-extra *)").first
    fold.evaluate(
        r"""fold => {
            const formula = `<div class="math" id="wide">\\[${"x + ".repeat(30)} x\\]</div>`;
            fold.insertAdjacentHTML("beforeend", formula);
            return MathJax.typesetPromise([fold.lastElementChild]);
        }"""
    )
    fold.locator("> summary").click()
    expect(page.locator("#wide")).to_have_attribute("data-more", "right")
    assert page.evaluate(looks.UNMARKED) == []
    box = page.locator("#wide").element_handle()
    box.evaluate("box => (box.scrollLeft = box.scrollWidth)")
    page.wait_for_function("box => box.dataset.more === 'left'", arg=box)


def test_wrapped_code_hangs_under_its_indentation_and_is_copied_exactly(page, visit):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.set_viewport_size(PHONE)
    visit(CHAPTERS[5])
    looks.unfold(page)
    starts = page.locator("article .cell_input .book-line").evaluate_all(
        """lines => lines.map(line => {
            const rows = new Map();
            for (const word of line.querySelectorAll("span:not(.w)"))
                for (const {top, left} of word.getClientRects())
                    if (!rows.has(top)) rows.set(top, left);
            return /^ *["'#]/.test(line.textContent) ? [] : [...rows.values()];
        }).filter(rows => rows.length > 1)"""
    )
    assert len(starts) > 20 and all(min(later) > first + 5 for first, *later in starts)

    sources = [cell.source for cell in code_cells(CHAPTERS[5])]
    source = next(text for text in sources if "\n\n" in text and "\n        " in text)
    box = page.locator("article .cell_input").nth(sources.index(source))
    box.locator(".copybtn").click()
    assert page.evaluate("navigator.clipboard.readText()") == source
    box.locator("pre").select_text()
    page.keyboard.press("Control+c")
    assert page.evaluate("navigator.clipboard.readText()").removesuffix("\n") == source

    box.locator("pre").evaluate("box => box.append('x'.repeat(99))")
    assert len(page.evaluate(looks.WIDE_CODE)) == 1


@pytest.mark.parametrize("screen", [PHONE, {"width": 1920, "height": 1080}], ids=str)
def test_an_enlarged_figure_fills_the_screen_and_starts_at_its_left(screen, page, visit):
    page.set_viewport_size(screen)
    visit(CHAPTERS[5])
    page.locator(".cell_output > img:visible:not([alt*='Decision tree:'])").first.click()
    box = page.get_by_role("dialog", name="Enlarged figure").locator("img").bounding_box()
    assert box["x"] >= 0
    assert max(box[side] / screen[side] for side in ("width", "height")) > 0.9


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
