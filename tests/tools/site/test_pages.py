"""Text, maths and folds as a browser shows them, tried on one chapter."""

import pytest
from playwright.sync_api import expect

import cartlab as cl
from tests.support.book import CHAPTERS, PHONE
from tests.support.looks import ON_SCREEN, problems


def test_the_checks_notice_a_bad_page(page, visit, faults):
    page.set_viewport_size(PHONE)
    visit(CHAPTERS[0])
    page.locator("article section").first.evaluate(
        r"""async section => {
            section.insertAdjacentHTML("beforeend", `<img src="missing.png">
                <p><span class="math">\\(\\nonsense\\)</span></p>`);
            await MathJax.typesetPromise([section.lastElementChild]);
            section.insertAdjacentHTML("beforeend", `<p style="width: 900px">**bold
                <span class="math">x</span></p>`);
            document.body.insertAdjacentHTML("beforeend", `<hr style="width: 900px">`);
        }"""
    )
    assert list(problems(page)) == list(ON_SCREEN)
    page.wait_for_function("[...document.images].every(image => image.complete)")
    assert any("missing.png" in fault for fault in faults)


def test_a_label_stays_text_in_a_table(page, visit):
    visit(CHAPTERS[0])
    output = page.locator(".cell_output .text_html:visible").first
    for label in ("<b>x</b>", "$5 to $9", r"$$x$$ \(y\) &amp;"):
        y = [label, "other"]
        matrix = cl.ConfusionMatrix.from_labels(y, y, positive=label)
        rules = cl.ClassificationTree().fit([[0], [1]], y).rules()
        for table in (matrix, rules):
            output.evaluate("(output, html) => (output.innerHTML = html)", table._repr_html_())
            page.evaluate("MathJax.typesetPromise()")
            assert label in output.inner_text()
            assert output.locator("b, mjx-container").count() == 0


def test_a_long_formula_in_a_sentence_fits_a_phone(page, visit):
    page.set_viewport_size(PHONE)
    visit(CHAPTERS[0])
    formula = page.locator("article span.math").first
    formula.evaluate(
        r"""maths => {
            maths.textContent = `\\(${"0.123 + ".repeat(20)} x\\)`;
            return MathJax.typesetPromise([maths]);
        }"""
    )
    assert problems(page) == {}


def test_maths_is_typeset_when_the_site_is_opened_from_its_folder(page, site, faults):
    page.goto((site / f"{CHAPTERS[0]}.html").as_uri())
    expect(page.locator("article mjx-container").first).to_be_visible()
    assert faults == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_stands_out_from_its_background(scheme, page, visit):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    visit(CHAPTERS[0])
    assert page.locator("html").get_attribute("data-theme") == scheme
    contrasts = page.evaluate(
        """() => [...document.querySelectorAll("article :is(h1, p, a, summary, td, dt, pre)")]
        .filter(part => part.checkVisibility()).map(part => {
            const canvas = new OffscreenCanvas(1, 1).getContext("2d");
            const paint = colour => {
                canvas.fillStyle = colour;
                canvas.fillRect(0, 0, 1, 1);
                const pixel = canvas.getImageData(0, 0, 1, 1).data;
                const [r, g, b] = [...pixel].map(v => (v / 255) ** 2.2);
                return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
            };
            const layers = ["white"];
            for (let e = part; e; e = e.parentElement)
                layers.splice(1, 0, getComputedStyle(e).backgroundColor);
            const ratio = layers.map(paint).pop() / paint(getComputedStyle(part).color);
            return [Math.max(ratio, 1 / ratio), part.textContent.slice(0, 40)];
        })"""
    )
    assert len(contrasts) > 100
    assert [(ratio, text) for ratio, text in contrasts if ratio < 4.5] == []  # WCAG's level AA


def test_answers_and_solutions_start_folded_and_open_with_a_click(page, visit):
    visit(CHAPTERS[0])
    assert page.locator("article details[open]").count() == 0
    for kind in (".tag_quiz", ".tag_solution"):
        fold = page.locator(f"{kind} details:not(.book-extra *)").first
        inside = fold.locator("> :not(summary)").first
        expect(inside).to_be_hidden()
        fold.locator("summary").click()
        expect(inside).to_be_visible()
