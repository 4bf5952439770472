"""A reader's progress in the drills, as any release stored it in the browser, is still shown."""

import json

from playwright.sync_api import expect

from practice.bank.drills import all_drills
from practice.page.extension import REVISION
from tests.released.cases import each_release, pinned


def streaks(release):
    return json.loads(pinned(release, "local-storage.json")["cartlab-drills"])


@each_release(since="1.1.0")
def test_every_drill_keeps_its_name(release):
    assert streaks(release).keys() <= {drill.name for drill in all_drills()}


@each_release(since="1.1.0")
def test_the_practice_page_shows_all_the_stored_progress(release, page, visit, faults):
    visit(REVISION)
    store = "items => Object.entries(items).forEach(item => localStorage.setItem(...item))"
    page.evaluate(store, pinned(release, "local-storage.json"))
    visit(REVISION)
    lines = page.locator(".cartlab-drills details li")
    expect(lines).to_have_count(len(all_drills()))
    shown, drills = lines.all_text_contents(), {drill.name: drill for drill in all_drills()}
    for name, streak in streaks(release).items():
        standing = "mastered" if streak >= 3 else f"{streak} of 3 in a row"
        assert f"{drills[name].chapter}. {drills[name].title}{standing}" in shown
    assert faults == []
