"""The mock exam, as a reader sits it."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from practice.bank.drills import WEEKEND
from practice.page.extension import REVISION
from tests.practice.on_site import DRILLS, named
from tests.support.book import PHONE


@pytest.fixture
def exam(page, site):
    """The mock exam's part of the page, opened from a file on a phone."""
    page.set_viewport_size(PHONE)
    page.goto((site / f"{REVISION}.html").as_uri())
    page.get_by_role("navigation", name="Mode").get_by_role("link", name="Mock exam").click()
    return page.locator("#mock-exam")


def start(page, chapters=(), minutes=30):
    """Start an exam, and return its items."""
    if chapters:
        page.get_by_label("The chapters that I tick").check()
    for chapter in chapters:
        page.get_by_role("checkbox", name=str(chapter), exact=True).check()
    page.get_by_label(f"{minutes} minutes").check()
    page.get_by_role("button", name="Start").press("Enter")
    expect(page.locator(".mock-heading")).to_be_focused()
    return page.evaluate("JSON.parse(localStorage['cartlab-mock-exam']).items")


def fill(exam, k, value):
    field = exam.locator("fieldset").nth(k)
    if isinstance(value, str):
        field.get_by_label(value, exact=True).check()
    else:
        field.get_by_role("textbox").fill(f"{value:.4f}")


def hand_in(exam):
    exam.get_by_role("button", name="End", exact=True).click()
    exam.get_by_role("button", name="Hand in").click()


def test_the_weekend_route_asks_each_main_point_from_the_core_in_the_time(page, exam):
    kinds = [named(item["kind"]["name"]) for item in start(page, minutes=50)]
    assert tuple(kind.chapter for kind in kinds if kind.main) == WEEKEND
    assert 48 <= sum(kind.minutes for kind in kinds) <= 50
    assert {kind.reasoning for kind in kinds} == {True, False}
    assert not any(kind.section.is_extra for kind in kinds)


def test_a_short_exam_gives_each_chapter_one_short_question(page, exam):
    kinds = [item["kind"] for item in start(page, minutes=15)]
    assert {kind["chapter"] for kind in kinds} == set(WEEKEND)
    assert max(kind["minutes"] for kind in kinds) <= 5


def test_a_second_exam_asks_other_kinds(page, exam):
    first = {item["kind"]["name"] for item in start(page)}
    hand_in(exam)
    page.once("dialog", lambda dialog: dialog.accept())
    exam.get_by_role("button", name="Set a new mock exam").click()
    assert len(first & {item["kind"]["name"] for item in start(page)}) <= 1


def test_an_exam_is_sat_by_keyboard_survives_reloads_and_leads_to_drills(page, exam, faults):
    items = start(page, [2], 15)
    (missed,) = [item for item in items if item["kind"]["name"] == "base-rate"]
    mistake = missed["variant"]["parts"][0]["mistakes"][0]
    for item in items:
        expect(page.locator(".mock-heading")).to_be_focused()
        page.keyboard.press("Tab")
        for part in item["variant"]["parts"]:
            value = (mistake if item is missed else part["answer"])["value"]
            if part["choices"]:
                page.keyboard.press("Space")
                for _ in range(part["choices"].index(value)):
                    page.keyboard.press("ArrowDown")
            else:
                page.keyboard.type(f"{value:.4f}")
            expect(exam.locator(".drill-verdict, .drill-solution")).to_have_count(0)
            page.keyboard.press("Enter")
    page.reload()
    expect(exam).to_contain_text("You have answered every question.")
    exam.get_by_role("button", name=f"Question {items.index(missed) + 1},").click()
    expect(exam.get_by_label("Your answer")).to_have_value(f"{mistake['value']:.4f}")

    hand_in(exam)
    page.reload()
    total = sum(item["kind"]["marks"] for item in items)
    expect(exam.locator(".mock-scores td").first).to_have_text(f"{total - 4} of {total}")
    expect(exam.locator(".mock-mistake")).to_have_text([f"Not right. {mistake['says']}"])
    expect(exam.locator(".mock-next a")).to_have_text([missed["kind"]["section"]])
    expect(exam).to_contain_text(f"{len(items)} questions are too few to judge you")
    assert page.evaluate("localStorage['cartlab-drills']") is None

    exam.get_by_role("button", name="Drill this section").click()
    theirs = {drill.title for drill in DRILLS if drill.anchor == named("base-rate").anchor}
    for _ in range(4):
        expect(page.locator("#drills .drill-text").first).to_be_focused()
        assert page.locator(".drill-card").get_attribute("aria-label") in theirs
        page.get_by_role("button", name="Skip").click()
    assert faults == []


def test_an_answer_that_follows_from_an_earlier_mistake_earns_its_marks(page, exam):
    items = start(page, [1], 15)
    at = [item["kind"]["name"] for item in items].index("scores-to-a-decision")
    exam.get_by_role("button", name=f"Question {at + 1},").click()
    tp, fp, *_ = items[at]["variant"]["parts"]
    tp, fp = tp["answer"]["value"], fp["answer"]["value"] + 7
    expect(exam.locator(".drill-text").last).to_contain_text("(1 mark)")
    for k, value in {0: tp, 1: fp, 3: tp / (tp + fp)}.items():
        fill(exam, k, value)
    hand_in(exam)
    expect(exam.locator("summary").nth(at)).to_contain_text("2 of 6")
    expect(exam).to_contain_text("follows correctly from your earlier mistake")


def test_an_unreadable_answer_is_pointed_out_before_it_is_handed_in(page, exam):
    start(page, [10], 15)
    exam.get_by_label("Your answer").press_sequentially("3/")
    expect(exam.locator(".mock-unread")).to_contain_text("I cannot read that")
    exam.get_by_role("button", name="End", exact=True).click()
    expect(exam).to_contain_text("Not fully answered: questions 1, 2")


def test_a_second_tab_shows_the_same_answers(page, exam):
    start(page, [10], 15)
    other = page.context.new_page()
    other.goto(page.url.split("#")[0])
    exam.get_by_label("Your answer").fill("12")
    expect(other.locator("#mock-exam").get_by_role("textbox")).to_have_value("12")


def test_an_exam_works_and_says_so_where_nothing_can_be_stored(page, exam):
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('refused'); }; 0")
    exam.get_by_role("button", name="Start").click()
    expect(exam).to_contain_text("a reload will lose this exam")
    hand_in(exam)
    expect(exam.locator(".mock-next li")).to_have_count(3)


def test_every_stage_fits_a_phone_and_is_accessible(page, exam):
    def check():
        assert exam.evaluate("e => e.scrollWidth <= e.clientWidth")
        found = Axe().run(page, context="#mock-exam").response["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []

    check()
    start(page)
    check()
    hand_in(exam)
    exam.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    check()
