"""The drills, as a reader uses them."""

import pytest
from playwright.sync_api import expect

from cartlab.explore.workbench import bundle
from practice.bank.drills import SITE_SEED, all_drills
from practice.page.extension import BROWSER, REVISION, as_data
from tests.support.book import CHAPTERS, PHONE, each

FIRST = "chapters/01-confusion-matrix"
THREE_EIGHTHS = {
    "choices": [],
    "whole": False,
    "answer": {"value": 0.375, "tolerance": 0.005},
    "mistakes": [{"value": 0.6, "tolerance": 0.005, "says": "That is precision."}],
}
COUNT = THREE_EIGHTHS | {"whole": True, "answer": {"value": 1200, "tolerance": 0}}
NEGATIVE = THREE_EIGHTHS | {"answer": {"value": -0.25, "tolerance": 0.005}}


@pytest.fixture(scope="module")
def judge(browser):
    """Return the page's own `judge`, for a list of (variant, typed text)."""
    page = browser.new_page()
    page.add_script_tag(content=bundle(BROWSER / "judging.js").replace("export ", ""))
    return lambda *cases: page.evaluate("cases => cases.map(c => judge(...c))", [*map(list, cases)])


@pytest.mark.parametrize(
    ("variant", "outcome", "answers"),
    [
        (THREE_EIGHTHS, "right", ["3/8", "0.375", "0,375", "37.5%", "37,5 %", " 6 / 16", ".375"]),
        (THREE_EIGHTHS, "right", ["0.38", "０．３７５", "+0.375", "1.5/4"]),
        (THREE_EIGHTHS, "wrong", ["0.6", "3/5", "60%", "0.9", "-0.375", "5/8", "0"]),
        (THREE_EIGHTHS, "again", ["", "abc", "3/0", "1/2/3", "0.3.7", "0.375 0.6", "<b>", "1½"]),
        (THREE_EIGHTHS, "again", ["37.5", "0.4", "1,375"]),
        (THREE_EIGHTHS | {"answer": {"value": 2 / 3, "tolerance": 0.005}}, "wrong", ["0.6"]),
        (THREE_EIGHTHS | {"answer": {"value": 0.55, "tolerance": 0.005}}, "again", ["0.6"]),
        (COUNT, "right", ["1200", "1 200", "1200.0", "2400/2"]),
        (COUNT, "again", ["1,200", "1.200", "12%"]),
        (COUNT, "wrong", ["1201", "1200.5", "12"]),
        (NEGATIVE, "right", ["-0.25", "−0,25", "-1/4", "- 25%"]),
    ],
)
def test_answers_are_read_as_people_type_them(judge, variant, outcome, answers):
    verdicts = judge(*((variant, answer) for answer in answers))
    found = {answer: verdict["outcome"] for answer, verdict in zip(answers, verdicts, strict=True)}
    assert found == dict.fromkeys(answers, outcome)


def test_every_answer_is_right_and_every_known_mistake_is_named(judge):
    cases, expected = [], []
    for question in (q for drill in all_drills() for q in drill.variants(SITE_SEED)):
        variant = as_data(question) | {"text": "", "solution": ""}
        said = [(value, f"Not right. {why}") for value, why in question.mistakes]
        for value, message in [(question.answer, "Right."), *said]:
            digits = 0 if isinstance(value, int) else 3
            cases.append((variant, value if question.choices else f"{float(value):.{digits}f}"))
            expected.append(message)
    verdicts = judge(*cases)
    wrong = [(c, v) for c, v, e in zip(cases, verdicts, expected, strict=True) if v["message"] != e]
    assert wrong[:3] == []


@each(CHAPTERS)
def test_each_chapter_offers_its_own_drills(site, name):
    html = (site / f"{name}.html").read_text(encoding="utf-8")
    assert html.count('class="cartlab-drills') == 1
    assert f"drills/{int(name[9:11])}.js" in html


def current(page):
    """Return the data of the variant that is shown."""
    return page.evaluate(
        """() => cartlabDrills.flatMap(kind => kind.variants).find(variant =>
          Object.assign(document.createElement("div"), { innerHTML: variant.text }).innerHTML ===
          document.querySelector(".drill-text").innerHTML)"""
    )


def answer(page, value):
    page.get_by_label("Your answer").fill(f"{value:.4f}")
    page.keyboard.press("Enter")


def test_a_kind_is_mastered_by_keyboard_from_a_file_and_remembered(page, site, faults):
    page.goto((site / f"{FIRST}.html").as_uri())
    kind = next(d for d in all_drills() if d.chapter == 1 and "recision" in d.title)
    page.get_by_label("Practise").select_option(f"1. {kind.title}")
    verdict, solution = page.locator(".drill-verdict"), page.locator(".drill-solution")

    page.get_by_label("Your answer").fill("about a half")
    page.keyboard.press("Enter")
    expect(verdict).to_contain_text("I cannot read that")
    expect(solution).to_be_empty()
    mistake = current(page)["mistakes"][0]
    answer(page, mistake["value"])
    expect(verdict).to_contain_text(mistake["says"])
    expect(solution).to_contain_text("Answer:")

    seen = {current(page)["text"]}
    for _ in range(3):
        page.keyboard.press("Enter")  # on "Next question"
        page.keyboard.press("Tab")
        expect(page.get_by_label("Your answer")).to_be_focused()
        seen.add(current(page)["text"])
        answer(page, current(page)["answer"]["value"])
        expect(verdict).to_contain_text("Right.")
    assert len(seen) == 4

    page.goto((site / f"{REVISION}.html").as_uri())
    expect(page.locator(".drill-mastered")).to_have_text([f"1. {kind.title}mastered"])
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Forget my progress").click()
    expect(page.locator(".drill-mastered")).to_have_count(0)
    assert faults == []


def test_a_wrong_answer_ends_a_streak(browser):
    page = browser.new_page()
    page.add_script_tag(content=bundle(BROWSER / "progress.js").replace("export ", ""))
    streaks = "[true, true, false, true].map(isRight => (record('a', isRight), streak('a')))"
    assert page.evaluate(streaks) == [1, 2, 0, 1]


def test_the_drills_work_where_nothing_can_be_stored(page, visit):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('refused'); }")
    visit(REVISION)
    page.get_by_label("Practise").select_option("8. The weakest link")
    for streak in (1, 2):
        page.get_by_label(current(page)["answer"]["value"], exact=True).check()
        page.get_by_role("button", name="Check").click()
        expect(page.locator(".drill-verdict")).to_contain_text(f"{streak} of 3 in a row")
        page.get_by_role("button", name="Next question").click()


def test_every_kind_and_its_solution_fit_a_phone(page, visit, faults):
    page.set_viewport_size(PHONE)
    visit(REVISION)
    too_wide = page.evaluate(
        """() => cartlabDrills.map(kind => `${kind.chapter}. ${kind.title}`).filter(title => {
          const root = document.querySelector(".cartlab-drills");
          const menu = root.querySelector("select");
          menu.value = title;
          menu.dispatchEvent(new Event("change"));
          root.querySelector("form button[type=button]").click();
          const edge = root.getBoundingClientRect().right;
          return [...root.querySelectorAll("form *")].some(
            part => part.getBoundingClientRect().right > edge);
        })"""
    )
    assert too_wide == faults == []
