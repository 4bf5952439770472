"""The drills, as a reader uses them."""

import pytest
from playwright.sync_api import expect

from practice.bank.drills import WEEKEND, all_drills
from practice.page.data import kind_data
from practice.page.extension import REVISION
from tests.support.book import CHAPTERS, PHONE, each

FIRST = "chapters/01-confusion-matrix"
DRILLS = all_drills()


@each(CHAPTERS)
def test_each_chapter_offers_its_own_drills_and_has_the_sections_that_they_link_to(site, name):
    html, chapter = (site / f"{name}.html").read_text(encoding="utf-8"), int(name[9:11])
    assert html.count('class="cartlab-drills') == html.count(f'data-chapter="{chapter}"') == 1
    for link in (kind_data(drill)["link"] for drill in DRILLS if drill.chapter == chapter):
        page, anchor = link.split("#")
        assert page == f"{name}.html" and f'id="{anchor}"' in html


def label(name):
    (drill,) = [drill for drill in DRILLS if drill.name == name]
    return f"{drill.chapter}. {drill.title}" + " (extra)" * drill.section.is_extra


def choose(page, name):
    page.get_by_label("Practise").select_option(label(name))
    title = next(drill.title for drill in DRILLS if drill.name == name)
    expect(page.locator(".drill-card")).to_have_attribute("aria-label", title)


def parts(page):
    """Return the data of the parts of the variant that is shown."""
    return page.evaluate(
        """() => Object.values(cartlabDrills).flatMap(c => Object.values(c.variants).flat())
          .find(v => Object.assign(document.createElement("div"),
            { innerHTML: v.story || v.parts[0].text }
          ).innerHTML === document.querySelector(".drill-text").innerHTML).parts"""
    )


def answer(page, value):
    if isinstance(value, str):
        page.get_by_label(value, exact=True).last.check()
    else:
        page.get_by_label("Your answer").last.fill(f"{value:.4f}")
    page.keyboard.press("Enter")


def press(page, name):
    """Press a button that brings a new question, and return the title of its kind."""
    old = page.locator(".drill-card").element_handle()
    page.get_by_role("button", name=name).click()
    old.wait_for_element_state("hidden")
    return page.locator(".drill-card").get_attribute("aria-label")


def test_a_kind_is_mastered_by_keyboard_from_a_file_and_remembered(page, site, faults):
    page.goto((site / f"{FIRST}.html").as_uri())
    assert page.evaluate("window.cartlabDrills") is None
    page.locator(".cartlab-drills").scroll_into_view_if_needed()
    choose(page, "precision")
    assert page.evaluate("Object.keys(cartlabDrills)") == ["1"]
    verdict, solution = page.locator(".drill-verdict"), page.locator(".drill-solution")

    page.get_by_label("Your answer").fill("about a half")
    page.keyboard.press("Enter")
    expect(verdict).to_contain_text("I cannot read that")
    expect(solution).to_have_count(0)
    mistake = parts(page)[0]["mistakes"][0]
    answer(page, mistake["value"])
    page.keyboard.press("Enter")
    expect(verdict).to_contain_text(mistake["says"])
    expect(solution).to_contain_text("Answer:")

    seen = {parts(page)[0]["text"]}
    for _ in range(3):
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")  # on "Next question"
        expect(page.locator(".drill-text")).to_be_focused()
        page.keyboard.press("Tab")
        expect(page.get_by_label("Your answer")).to_be_focused()
        seen.add(parts(page)[0]["text"])
        answer(page, parts(page)[0]["answer"]["value"])
        expect(verdict).to_contain_text("Right.")
    assert len(seen) == 4
    page.locator(".drill-source a").click()
    expect(page.locator("section:target")).to_contain_text("precision")

    page.goto((site / f"{REVISION}.html").as_uri())
    page.get_by_text("Your progress:").click()
    expect(page.locator(".drill-mastered")).to_have_text([f"{label('precision')}mastered"])
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Forget my progress").click()
    expect(page.locator(".drill-mastered")).to_have_count(0)
    assert faults == []


def test_a_question_in_parts_counts_once_and_only_if_every_part_is_right(page, visit):
    visit(REVISION)
    choose(page, "which-classifier")
    for wrong_part, streak in [(None, 1), (0, 0), (None, 1), (1, 0)]:
        for k, part in enumerate(parts(page)):
            if k:
                page.get_by_role("button", name="Next part").click()
            answer(page, (part["mistakes"][0] if k == wrong_part else part["answer"])["value"])
        expect(page.locator(".drill-card")).to_contain_text(f"{streak} of 3 in a row")
        press(page, "Next question")


def test_a_missed_kind_comes_once_more_and_does_not_look_untried(page, visit):
    visit(REVISION)
    titles = [page.locator(".drill-card").get_attribute("aria-label")]
    for _ in range(3):
        page.get_by_role("button", name="Show the solution").click()
        while page.get_by_role("button", name="Next part").count():
            page.get_by_role("button", name="Next part").click()
            page.get_by_role("button", name="Show the solution").click()
        titles.append(press(page, "Next question"))
    assert titles[0] == titles[1] != titles[2] == titles[3] != press(page, "Skip")
    standings = page.locator("#drills details li :last-child").all_text_contents()
    assert sorted(standings) == ["0 of 3 in a row"] * 2 + ["not tried"] * (len(DRILLS) - 2)


@pytest.mark.parametrize(
    ("route", "chapters"), [("The core only", range(1, 15)), ("The weekend route", WEEKEND)]
)
def test_the_practice_page_keeps_to_a_route_and_remembers_it(page, visit, route, chapters):
    visit(REVISION)
    page.get_by_label("Keep to").select_option(route)
    page.reload()
    options = page.get_by_label("Practise").locator("option").all_text_contents()
    on_route = [d for d in DRILLS if d.chapter in chapters and not d.section.is_extra]
    assert [o for o in options if "mixed" not in o] == [label(d.name) for d in on_route]


def test_a_mix_asks_the_core_first_and_an_extra_says_that_it_is_one(page, visit):
    visit(REVISION)
    page.evaluate("cartlabKinds.forEach(k => k.extra = !['recall', 'accuracy'].includes(k.name))")
    page.get_by_label("Keep to").select_option(index=0)
    page.get_by_label("Practise").select_option("1. Specificity (extra)")
    expect(page.locator(".drill-card")).to_have_attribute("aria-label", "Specificity")
    expect(page.locator(".drill-source")).to_contain_text("extra section")
    page.get_by_label("Practise").select_option("Chapter 1, mixed")
    assert {press(page, "Skip") for _ in range(8)} == {"Accuracy", "Recall (sensitivity)"}
    expect(page.locator(".drill-source")).not_to_contain_text("extra section")


def test_questions_that_fail_to_load_can_be_asked_for_again(page, visit):
    page.route("**/drills/1.js*", lambda route: route.abort(), times=1)
    visit(FIRST)
    page.locator(".cartlab-drills").scroll_into_view_if_needed()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".drill-card")).to_be_visible()


def test_a_streak_grows_and_ends_where_nothing_can_be_stored(page, visit):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('refused'); }")
    visit(REVISION)
    choose(page, "weakest-link")
    for streak in (1, 2, 0, 1):
        (part,) = parts(page)
        answer(page, (part["answer"] if streak else part["mistakes"][0])["value"])
        expect(page.locator(".drill-verdict")).to_contain_text(f"{streak} of 3 in a row")
        press(page, "Next question")


def test_a_drill_is_printed_on_one_page_with_its_table(page, visit):
    visit(FIRST)
    page.locator(".cartlab-drills").scroll_into_view_if_needed()
    choose(page, "precision")
    page.emulate_media(media="print")
    expect(page.locator(".cartlab-drills")).to_have_css("break-inside", "avoid")


def test_every_kind_and_its_solution_fit_a_phone(page, visit, faults):
    page.set_viewport_size(PHONE)
    visit(REVISION)
    too_wide = page.evaluate(
        """async labels => {
          const root = document.querySelector("#drills .cartlab-drills"), found = [];
          const menu = [...root.querySelectorAll("select")].at(-1);
          const named = s => [...root.querySelectorAll("button")].find(b => b.textContent === s);
          for (const label of labels) {
            menu.value = label;
            await menu.onchange();
            for (let b; (b = named("Show the solution") ?? named("Next part")); ) b.click();
            const edge = root.getBoundingClientRect().right;
            const parts = [...root.querySelectorAll(".drill-card *")];
            if (parts.some(part => part.getBoundingClientRect().right > edge)) found.push(label);
          }
          return found;
        }""",
        [label(drill.name) for drill in DRILLS],
    )
    assert too_wide == faults == []
