"""The wordings that any release recorded are read, and kept when another is added."""

import shutil

import nbformat
import pytest

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.releasing.handout import write_handout
from tests.released.cases import FIXTURES, each_release, pinned
from tests.support.classroom import grade, hand_in, set_quiz


@each_release(since="1.1.0")
@pytest.mark.slow
def test_a_notebook_without_ids_is_known_in_each_recorded_wording(release, tmp_path):
    quiz = set_quiz(tmp_path)
    shutil.copyfile(FIXTURES / release / "wordings.json", quiz.path.with_name(".wordings.json"))
    notebook = nbformat.read(quiz.path, as_version=4)
    for number, cell in enumerate(notebook.cells):
        cell.source = f"## Part {number}" if cell.source.startswith("## ") else cell.source
    nbformat.write(notebook, quiz.path)
    write_handout(Assignment(quiz.path), tmp_path)
    files = pinned(release, "worded-notebooks.json")
    rows = grade(quiz, hand_in(tmp_path / "in", files), tmp_path / "out")
    assert {name: (row["score"], row["essay"]) for name, row in rows.items()} == {
        "first-solved": ("5", "awaiting marks"),
        "first-blank": ("0", "no answer"),
        "second-solved": ("5", "awaiting marks"),
        "second-blank": ("0", "no answer"),
    }
