"""A student's notebook is still known after the instructor has reworded the assignment."""

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

from cartlab_grader.notebooks import wordings
from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.notebooks.recognise import recognise
from cartlab_grader.notebooks.restore import restore
from cartlab_grader.releasing.handout import write_handout
from tests.support.classroom import SOLVED, cell, filled, nameless, set_quiz


def reword(quiz):
    """Change every given text and a blank, and put a new cell between a task and its answer."""
    notebook = nbformat.read(quiz.path, as_version=4)
    for number, each in enumerate(notebook.cells):
        if each.cell_type == "markdown":
            each.source = f"## Task {number} in other words"
        each.source = each.source.replace("(x):", "(x):  # any number").replace("ten", "TEN")
    notebook.cells.insert(2, cell(new_markdown_cell, "tip", "Try it on paper first."))
    nbformat.write(notebook, quiz.path)
    return Assignment(quiz.path)


@pytest.fixture(params=["recorded", "released before wordings were kept"])
def old_and_new(tmp_path, request):
    old = set_quiz(tmp_path)
    write_handout(old, tmp_path)
    if request.param != "recorded":
        old.path.with_name(wordings.FILE_NAME).unlink()
    write_handout(reword(old), tmp_path)
    return old, Assignment(old.path)


def test_each_wording_is_known_without_ids(old_and_new):
    new, answers = old_and_new[1], SOLVED | {"essay": "Because."}
    for release in old_and_new:
        cells = recognise(new, nameless(filled(release, answers))["cells"])
        assert [each.name for each in cells] == [each.name for each in release.cells]
        assert restore(new, cells).answers == answers


def test_an_earlier_wording_is_not_taken_for_the_students_work(old_and_new):
    old, new = old_and_new
    for notebook in (filled(old, {}), nameless(filled(old, {}))):
        assert not any(restore(new, recognise(new, notebook["cells"])).answers.values())


def test_a_wording_is_recorded_once_and_holds_no_secret(old_and_new, tmp_path):
    new = old_and_new[1]
    write_handout(new, tmp_path)
    record = new.path.with_name(wordings.FILE_NAME)
    assert len(wordings.read_releases(record)) == 2 and record not in new.data_files
    text = record.read_text("utf-8")
    assert "4321" not in text and text.count("YOUR ANSWER HERE") == 1
