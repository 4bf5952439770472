"""A class whose records are written directly, and a tab that uses them without a browser."""

import asyncio
import threading
from contextlib import contextmanager

import pytest
from nbformat.v4 import new_markdown_cell

from cartlab_grader.by_hand.server import listen, respond
from cartlab_grader.by_hand.session import Session
from cartlab_grader.results.records import digest, key_of
from tests.grader.memos import record_of
from tests.support.classroom import cell, set_quiz

RUBRIC = "## Explain\n\n| Marks | For |\n|---|---|\n| 3 | A reason |\n| 2 | An example |"
ESSAYS = {
    "Ada Lovelace": "Because of the base rate.\n\nAda Lovelace",
    "Bob Ray": "It is $x^2$, <script>alert(1)</script>",
    "Cyd Moss": "Few are sick.",
    "Dee Quist": "",
}


@pytest.fixture
def rubric():
    return RUBRIC, 5


@pytest.fixture
def paper(tmp_path, rubric):
    task, points = rubric
    cells = [
        cell(new_markdown_cell, "essay-task", task),
        cell(new_markdown_cell, "essay", "The model answer.", solution=True, points=points),
    ]
    return set_quiz(tmp_path, cells=cells)


@pytest.fixture
def out(paper, tmp_path):
    for name, essay in ESSAYS.items():
        record_of(paper, name, essay).save(tmp_path / "out")
    return tmp_path / "out"


class Tab:
    """Sends what the page's script sends, and keeps the last view."""

    def __init__(self, session):
        self.session, self.answer = session, None
        self.send(action="go", step="left")

    def send(self, **request):
        shown = {name: self.answer[name] for name in ("id", "revision")} if self.answer else {}
        self.view = respond(self.session, shown | request)
        self.answer = self.view["answer"]
        return self.view

    def open(self, name, **more):
        self.send(action="go", step="here", id=digest("essay", key_of(name)), **more)
        return self

    def give(self, *marks):
        for line, earned in enumerate(marks):
            self.send(action="line", line=line, earned=earned)
        return self.view

    @property
    def earned(self):
        return [line["earned"] for line in self.answer["lines"]]


@pytest.fixture
def start(paper, out):
    """Return a function that runs the command anew, and opens a tab."""
    return lambda folder=out, assignment=paper: Tab(Session(assignment, folder))


@pytest.fixture
def tab(start):
    return start()


@contextmanager
def serving(session):
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)

    async def begin():
        return listen(session, 0)

    async def end():
        server.stop()
        await server.close_all_connections()

    thread.start()
    server, address = asyncio.run_coroutine_threadsafe(begin(), loop).result()
    yield address
    asyncio.run_coroutine_threadsafe(end(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


@pytest.fixture
def url(paper, out):
    with serving(Session(paper, out)) as address:
        yield address
