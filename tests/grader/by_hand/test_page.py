"""The marking page, in a browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from cartlab_grader.results.folder import locked
from cartlab_grader.results.records import digest, load_records
from tests.support.classroom import read_grades

pytestmark = pytest.mark.slow


def press(page, *keys):
    """Type without waiting for the page, as a quick marker does. A list is of named keys."""
    for each in keys:
        for key in each:
            page.keyboard.press(key)
    page.wait_for_selector("body[aria-busy=false]")


def opened(page, url):
    page.add_init_script("performance.now = () => 0")  # or a busy machine makes pauses in typing
    page.goto(url)
    press(page)
    return page


def typed(out):
    """Return what the records hold for the three essays, in the page's order."""
    records = (each for each in load_records(out, "quiz").values() if each.answers["essay"])
    return [each.entries.typed for each in sorted(records, key=lambda r: digest("essay", r.key))]


def test_a_class_is_marked_and_corrected_with_keys_alone(page, faults, url, out):
    opened(page, url)
    press(page, "cCount 100 people.", ["Enter"], "f1.5", ["Enter"])
    press(page, "21", ["Backspace", "Backspace"], "r100", ["Enter"], "02")
    press(page, ["ArrowLeft"], "cAnd why?", ["Enter", "Enter"], "1,25", ["Enter"], "0")
    expect(page.locator("h2").first).to_have_text("Every answer is marked")
    assert typed(out) == [
        {"essay": "4.5", "comment": "Count 100 people."},
        {"essay": "2", "comment": "Count 100 people.\nAnd why?"},
        {"essay": "1.25"},
    ]
    assert sorted(row["score"] for row in read_grades(out).values()) == ["0", "1.25", "2", "4.5"]
    assert faults == []


def test_clicks_mark_and_a_slip_marks_nothing(page, url, out):
    opened(page, url)
    page.fill("#comment", "Saved as it is typed.")
    expect(page.locator("#message")).to_contain_text("comment is saved")
    page.click("[data-line='0'] [data-earned='2']")
    press(page)
    page.dblclick("[data-line='1'] [data-earned='1']", delay=100)
    press(page)
    page.click("[data-comment]")
    press(page, "7")
    expect(page.locator("#message.problem")).to_contain_text("from 0 to 3")
    for _ in range(3):
        page.keyboard.down("1")  # held down
    press(page)
    comment = {"comment": "Saved as it is typed."}
    assert typed(out) == [comment | {"essay": "3"}, comment, {}]


def test_a_comment_typed_outside_its_box_gives_no_marks(page, url, out):
    opened(page, url).keyboard.type("Half of 2", delay=30)
    press(page, "3.5", ["Enter"])
    expect(page.locator("#message.problem")).to_contain_text("press C")
    assert not page.locator("[data-line] [aria-pressed=true]").count()


def test_a_point_after_full_marks_begins_the_next_line(page, url, out):
    press(opened(page, url), "3.5", ["Enter"])
    assert typed(out)[0] == {"essay": "3.5"}


def test_a_second_tab_is_told_and_both_comments_are_kept(new_page, page, url, out):
    with new_page([]) as other:
        opened(page, url), opened(other, url)
        press(page, "cFirst.", ["Enter"], "3")
        press(other, "cSecond.", ["Enter"])
        expect(other.locator("#message.problem")).to_contain_text("changed elsewhere")
        press(page, "2")
        expect(page.locator("#message.problem")).to_contain_text("Not saved")
        press(page, "0")
        assert "essay" not in typed(out)[0]
        press(page, ["ArrowDown"], "2")
    assert typed(out)[0] == {"comment": "First.\nSecond.", "essay": "5"}


def test_a_key_waits_for_grading_and_later_keys_do_not_pile_up(page, url, out):
    opened(page, url)
    with locked(out):
        page.keyboard.type("3")
        expect(page.locator("#message.problem")).to_contain_text("Waiting")
        page.keyboard.type("000")
    press(page)
    press(page, "2")
    assert typed(out) == [{"essay": "5"}, {}, {}]


def test_a_comment_typed_while_the_last_key_waits_stays_with_its_answer(page, url, out):
    press(opened(page, url), "3")
    with locked(out):
        page.keyboard.type("2")
        expect(page.locator("#message.problem")).to_contain_text("Waiting")
        page.fill("#comment", "Late thought.")
    press(page)
    assert typed(out) == [{"essay": "5", "comment": "Late thought."}, {}, {}]


def test_a_students_text_is_text_and_each_view_fits_a_phone(page, faults, url):
    opened(page, url).set_viewport_size({"width": 360, "height": 700})
    press(page, "no")
    page.click("[data-answer]:has-text('Bob Ray')")
    expect(page.locator(".answer").first).to_contain_text("<script>alert(1)</script>")
    assert page.locator(".answer math").count() == 1
    for key in "1o":
        press(page, key)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert [each["id"] for each in Axe().run(page).response["violations"]] == []
    assert faults == []
