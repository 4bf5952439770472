"""The marking page, in a browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from cartlab_grader.results.folder import locked
from cartlab_grader.results.records import digest, load_records
from tests.support.classroom import read_grades

pytestmark = pytest.mark.slow

RUBRIC = "## Explain\n\n| Marks | For |\n|---|---|\n| 3 | A |\n| 3 | B |\n| 2 | C |\n| 2 | D |"
ESC, UP, UNDO = ["Escape"], ["ArrowUp"], ["Control+z"]


@pytest.fixture
def rubric():
    return RUBRIC, 10


def press(page, *keys):
    """Type without waiting for the page, as a quick marker does. A list is of named keys."""
    for each in keys:
        for key in each:
            page.keyboard.press(key)
    page.wait_for_selector("body[aria-busy=false]")


def opened(page, url):
    page.goto(url)
    press(page)
    return page


def typed(out):
    """Return what the records hold for the three essays, in the page's order."""
    records = (each for each in load_records(out, "quiz").values() if each.answers["essay"])
    return [each.entries.typed for each in sorted(records, key=lambda r: digest("essay", r.key))]


def earned(page):
    """Return the marks that are shown, which are those on the disk."""
    return " ".join(each.split()[0] for each in page.locator(".short").all_text_contents())


def dismiss(page, problem):
    expect(page.locator("#stop[open]")).to_contain_text(problem)
    press(page, ESC)


def test_a_class_is_marked_and_corrected_with_keys_alone(page, faults, url, out):
    opened(page, url)
    press(page, "Count 100 people.\n3=1.5\n=0", ["ArrowDown"], "2\n")
    press(page, "21", UNDO, UNDO, "/100\n0200\n")
    press(page, ["ArrowLeft"], "And why?", ["Shift+Enter"], "2 more.\n\n=1,25\n000\n")
    expect(page.locator("h2").first).to_have_text("Every answer is marked")
    assert typed(out) == [
        {"essay": "6.5", "comment": "Count 100 people."},
        {"essay": "2", "comment": "Count 100 people.\nAnd why?\n2 more."},
        {"essay": "1.25"},
    ]
    assert sorted(row["score"] for row in read_grades(out).values()) == ["0", "1.25", "2", "6.5"]
    assert faults == []


def test_clicks_mark_and_a_number_that_is_left_in_its_box_does_not(page, url, out):
    opened(page, url)
    page.fill("#comment", "Saved as it is typed.")
    expect(page.locator("#message")).to_contain_text("comment is saved")
    for line in range(4):
        page.locator(f"[data-line='{line}'] [data-earned]").nth(2).click()
        press(page)
    page.click(".total button")
    press(page)
    page.click("[data-comment]")
    press(page, "=1")
    page.click(".about")
    expect(page.locator("#stop[open]")).to_contain_text('"1" was not saved')
    page.click("#resume")
    press(page, "3")
    comment = {"comment": "Saved as it is typed."}
    assert typed(out) == [comment | {"essay": "8"}, comment, {}] and earned(page) == "3 – – –"


def test_after_a_refusal_no_key_lands_until_it_is_dismissed(page, url, out):
    press(opened(page, url), "2231")
    press(page, "\n 11", UNDO)
    dismiss(page, "from 0 to 2")
    assert earned(page) == "2 2 – –"
    press(page, "21")
    assert typed(out) == [{"essay": "7"}, {}, {}]


def test_words_are_a_comment_and_their_digits_are_no_marks(page, url, out):
    comments = ["Fine work", "Clear and short", "zero of 2", "(Unclear)", "Right: 1.5 = 3/2"]
    press(opened(page, url), "332", *(f"{each}\n" for each in comments), ["Backspace"])
    assert earned(page) == "3 3 2 –"
    press(page, "1", "2 errors\n")
    dismiss(page, "no line is outlined")
    assert typed(out) == [{"essay": "9", "comment": "\n".join(comments)}, {}, {}]


def test_a_sentence_that_begins_with_a_number_stops_and_backspace_takes_the_mark_back(page, url):
    press(opened(page, url), "3", "2 in 3 is wrong.\n1")
    dismiss(page, "must begin with a letter")
    press(page, ["Backspace"])
    assert earned(page) == "3 – – –" and page.input_value("#comment") == ""
    press(page, "111\n", ["Backspace"], ["ArrowLeft"])
    assert earned(page) == "3 1 1 1"


def test_a_key_opens_the_model_answer(page, url):
    press(opened(page, url), "*")
    expect(page.locator("#references details[open] summary")).to_have_text("Model answer")


def test_a_number_changes_only_the_outlined_line_and_two_are_not_taken_for_one(page, url):
    press(opened(page, url), "2.5\n")
    dismiss(page, "A part mark begins with =")
    assert earned(page) == "2 – – –"
    press(page, "=.5\n")
    for joined, problem in (("1.52", "not a mark"), ("02", "not a mark"), ("11", "from 0 to 2")):
        press(page, f"={joined}\n")
        dismiss(page, problem)
    assert earned(page) == "2 0.5 – –"


@pytest.mark.parametrize("rubric", [("## Explain", 12)])
def test_a_mark_that_may_have_two_digits_waits_for_enter(page, url, out):
    press(opened(page, url), "1")
    assert typed(out) == [{}, {}, {}]
    press(page, "1.5\n")
    assert typed(out) == [{"essay": "11.5"}, {}, {}]


def test_the_outline_always_steps_down_one_line(page, url, out):
    press(opened(page, url), "332", UP * 3, "=1.5\n211")
    assert earned(page) == "1.5 2 1 1" and typed(out) == [{"essay": "5.5"}, {}, {}]


def test_a_mark_too_few_or_too_many_reaches_no_other_student(page, url, out):
    press(opened(page, url), "111\n2")
    dismiss(page, "still needs marks")
    press(page, "12\n2")
    dismiss(page, "no line is outlined")
    assert earned(page) == "1 1 1 1" and typed(out) == [{"essay": "4"}, {}, {}]


def test_a_second_tab_is_told_and_both_comments_are_kept(new_page, page, url, out):
    with new_page([]) as other:
        opened(page, url), opened(other, url)
        press(page, "First.\n3")
        other.fill("#comment", "Second.")
        expect(other.locator("#stop[open]")).to_contain_text("changed elsewhere")
        press(page, "2")
        dismiss(page, "Not saved")
        assert earned(page) == "3 – – –"
        press(page, ["ArrowDown"], "200")
    assert typed(out)[0] == {"comment": "First.\nSecond.", "essay": "5"}


def test_a_mark_waits_for_grading_and_later_keys_do_not_land(page, url, out):
    opened(page, url)
    with locked(out):
        page.keyboard.type("30")
        expect(page.locator("#stop[open]")).to_contain_text("Another cartlab command")
    press(page)
    press(page, "1", ESC, "2")
    assert earned(page) == "3 2 – –"


def test_a_students_text_is_text_and_each_view_fits_a_phone(page, faults, url):
    opened(page, url).set_viewport_size({"width": 360, "height": 700})
    page.click("#names")
    page.click("[data-action=overview]")
    page.click("[data-answer]:has-text('Bob Ray')")
    expect(page.locator(".answer").first).to_contain_text("<script>alert(1)</script>")
    assert page.locator(".answer math").count() == 1
    for keys in ("1", "=1.52\n", ESC + ["ArrowRight"] * 4):
        press(page, keys)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert [each["id"] for each in Axe().run(page).response["violations"]] == []
    assert faults == []
