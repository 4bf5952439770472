"""A workbench in a file of its own, and three ways to work it."""

import pytest

from tests.explore.browser.hands import Finger, Keyboard, Mouse
from tests.support.book import LAPTOP, PHONE

# The margins leave a workbench the width that it has on the site. axe needs the background.
SHELL = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Workbench</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<body style="margin: 0 20px; max-width: 700px; background: Canvas">
<main>{}</main><div style="height: 200vh"></div>"""


@pytest.fixture
def show(page, faults, tmp_path):
    """Return a function that opens workbenches over file://, and returns the first."""

    def show(*benches):
        file = tmp_path / "workbench.html"
        file.write_text(SHELL.format("".join(bench.page() for bench in benches)), "utf-8")
        page.goto(file.as_uri())
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        assert page.locator(".wb-still").count() == 0
        return page.locator(".cartlab-workbench").first

    yield show
    assert faults == []


@pytest.fixture(params=[Mouse, Finger, Keyboard])
def hand(request, page):
    page.set_viewport_size(PHONE if request.param is Finger else LAPTOP)
    return request.param(page)
