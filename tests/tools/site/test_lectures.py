"""The decks: their form as lectures, and how they project and print."""

import re
from itertools import pairwise

import pytest
import yaml
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_notebook, new_output
from playwright.sync_api import expect

from cartlab.course.copying import course_files
from tests.support.book import CHAPTERS, ROOT
from tools.site.lectures import MARKDOWN
from tools.site.lectures.deck import DeckError, Picture, read_deck
from tools.site.lectures.pictures import picture_html
from tools.site.outputs import Files

FOLDER = ROOT / "chapters" / "lectures"
SMALLEST_LABEL = 15  # pixels, on a slide that is 720 high
each_deck = pytest.mark.parametrize("name", [f"{number:02}" for number in range(1, 9)])

FAULTS = """() => [...document.querySelectorAll(".slides > section")].flatMap((slide, at) => {
    Reveal.slide(at, 0, 99);
    const edge = slide.getBoundingClientRect(), unit = edge.height / 720, found = [];
    const parts = [...slide.querySelectorAll("h1, h2, .words, .picture")];
    const boxes = parts.map(part => part.getBoundingClientRect());
    const isOut = box => box.top < edge.top - 1 || box.bottom > edge.bottom + 1
        || box.left < edge.left - 1 || box.right > edge.right + 1;
    const meet = (a, b) => a.right > b.left + 1 && b.right > a.left + 1
        && a.bottom > b.top + 1 && b.bottom > a.top + 1;
    if (edge.bottom > innerHeight + 1 || edge.right > innerWidth + 1 || boxes.some(isOut)
        || [...slide.querySelectorAll(".words, .words *")].some(
            part => !part.closest(".math *") && part.scrollWidth > part.clientWidth + 2
                && part.clientWidth > 0)) found.push("cut");
    if (boxes.some((a, i) => boxes.slice(0, i).some(b => meet(a, b)))) found.push("overlap");
    if ([...slide.querySelectorAll("img")].some(image => !image.naturalWidth)) found.push("image");
    if (slide.querySelector("mjx-merror, .wb-still")) found.push("not drawn");
    for (const picture of slide.querySelectorAll(".picture")) {
        // The smallest labels of a picture are about 12 pixels high, at its size in the chapter.
        const zoom = picture.getBoundingClientRect().width / picture.offsetWidth / unit;
        if (12 * zoom < SMALLEST) found.push(`small: ${zoom.toFixed(2)}`);
    }
    return found.map(fault => `slide ${at + 1}: ${fault}`);
})""".replace("SMALLEST", str(SMALLEST_LABEL))


def words(slide):
    text = re.sub(r"(?s)\$\$.*?\$\$|\$[^$]*\$|\|[^\n]*\|", " ", " ".join(slide.steps))
    return len(re.findall(r"[A-Za-z][\w'-]*", text))


@pytest.mark.editorial
@each_deck
def test_a_deck_is_a_lecture_of_75_or_50_minutes(name):
    slides = read_deck(FOLDER / f"{name}.md")
    assert 20 <= len(slides) <= 30
    assert sum(slide.minutes for slide in slides) == 75
    assert sum(slide.minutes for slide in slides if not slide.can_drop) == 50
    assert sum(words(slide) > 30 for slide in slides) <= 3
    kinds = [slide.kind for slide in slides]
    assert kinds.count("vote") >= 3 and "pairs" in kinds
    assert any(len(slide.steps) >= 3 for slide in slides)


@pytest.mark.editorial
@each_deck
def test_a_question_has_its_answer_on_the_next_slide(name):
    for question, answer in pairwise(read_deck(FOLDER / f"{name}.md")):
        if question.kind != "plain":
            assert answer.kind == "plain" and answer.can_drop == question.can_drop, answer.headline
        if question.kind == "vote":
            options = "ABCDE"[: len(re.findall(r"^\d\. ", question.steps[0], re.MULTILINE))]
            assert len(options) >= 3 and re.match(f"[{options}]: ", answer.headline), (
                answer.headline
            )


@pytest.fixture
def deck(page, site, faults):
    def deck(name, query=""):
        page.goto(f"{site.as_uri()}/chapters/lectures/{name}.html{query}")
        page.wait_for_selector(".reveal.ready")
        page.evaluate("MathJax.startup.promise")
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done, 50)))")

    yield deck
    assert faults == []


@each_deck
def test_nothing_is_cut_and_a_slide_prints_on_one_page(name, page, deck):
    page.set_viewport_size({"width": 1280, "height": 720})
    deck(name)
    assert page.evaluate(FAULTS) == []
    page.set_viewport_size({"width": 1024, "height": 768})
    page.wait_for_function("Reveal.getScale() == 0.8")
    assert page.evaluate(FAULTS) == []
    pdf = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == len(read_deck(FOLDER / f"{name}.md"))


def test_a_slide_that_is_too_full_is_noticed(page, deck):
    deck("08")
    page.locator(".words").nth(2).evaluate("e => e.append('Too much. '.repeat(200))")
    assert any(fault.endswith("cut") for fault in page.evaluate(FAULTS))


@pytest.mark.parametrize("control", [".cartlab-workbench button", ".cartlab-explorer input"])
def test_keys_in_a_live_picture_turn_no_slide_until_escape(control, page, deck):
    deck("08")
    first = page.locator(control).first
    at = first.evaluate("e => Reveal.getIndices(e.closest('section')).h")
    page.evaluate("at => Reveal.slide(at)", at)
    for key in ("ArrowRight", "Space", "n", "End"):
        first.press(key)
    assert page.evaluate("Reveal.getIndices().h") == at
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    assert page.evaluate("Reveal.getIndices().h") == at + 1


def test_a_lecture_does_not_open_as_its_rehearsal_ended(page, deck):
    deck("07")
    workbench = page.locator(".cartlab-workbench").first
    workbench.evaluate("e => Reveal.slide(Reveal.getIndices(e.closest('section')).h)")
    workbench.get_by_role("button", name="Grow one").click()
    expect(workbench.locator(".wb-score")).to_contain_text("1 cut")
    page.reload()
    expect(workbench.locator(".wb-score")).to_contain_text("0 cuts")


def test_the_short_lecture_leaves_out_slides_and_has_its_own_clock(page, deck):
    deck("08", "?short")
    kept = [slide for slide in read_deck(FOLDER / "08.md") if not slide.can_drop]
    expect(page.locator(".slides > section")).to_have_count(len(kept))
    minutes = sum(slide.minutes for slide in kept)
    expect(page.locator(".until").last).to_have_text(f", until minute {minutes}")


def test_a_chapter_links_to_its_deck_and_readers_meet_it_nowhere_else(site, tmp_path):
    for number, chapter in enumerate(CHAPTERS, start=1):
        text = (site / f"{chapter}.html").read_text(encoding="utf-8")
        assert re.findall(r'lectures/(\d+)\.html"', text) == [f"{number:02}"] * (number <= 8)
    for index in ("searchindex.js", "_static/search-sections.js"):
        assert "chapters/lectures" not in (site / index).read_text(encoding="utf-8")
    assert [name for name, _ in course_files(FOLDER.parent, tmp_path) if "lecture" in name] == []


def test_the_site_and_the_decks_take_the_title_from_the_settings(site):
    title = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))["title"]
    welcome, deck = (
        BeautifulSoup((site / "chapters" / name).read_bytes(), "html.parser")
        for name in ("welcome.html", "lectures/08.html")
    )
    places = [*welcome.select("article h1, .logo__title"), *deck.select(".course")]
    assert [place.contents[0] for place in places] == [title] * 3


def test_a_name_that_does_not_exist_stops_the_build(tmp_path):
    cell = new_code_cell("print('<b>')", id="shown", outputs=[new_output("stream", text="<b>")])
    rest = FOLDER / "08.md", {"08": new_notebook(cells=[cell])}, Files(tmp_path, "")
    assert picture_html(Picture("", "#shown"), *rest) == "<pre>&lt;b&gt;</pre>"
    with pytest.raises(DeckError, match=r"08\.md shows #gone.* It has #shown"):
        picture_html(Picture("", "#gone"), *rest)
    with pytest.raises(DeckError, match="not in its folder"):
        picture_html(Picture("", "gone.png"), *rest)


def test_a_slide_with_no_notes_is_named(tmp_path):
    (file := tmp_path / "01.md").write_text("# Title\nNotes (1 min): Hello.\n## Bare\nText\n")
    with pytest.raises(DeckError, match='"Bare" has no notes'):
        read_deck(file)


def test_prices_and_tags_stay_text():
    assert MARKDOWN.renderInline("$5 to $9 <b>") == "$5 to $9 &lt;b&gt;"
