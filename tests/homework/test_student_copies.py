"""The student copies are fresh, keep no secret, and run until they meet an unanswered cell."""

import json
import re

import nbformat
import pytest
from nbclient import NotebookClient
from nbgrader.utils import is_grade, is_solution

from tests.support.leaks import ROOT, SOURCES, leaks, secrets_of

COPIES = ROOT / "chapters" / "homework"


def test_copy_is_fresh(assignment):
    stored = nbformat.read(COPIES / assignment.path.name, as_version=4)
    assert stored == assignment.student_copy, f"Run `cartlab release {assignment.name}`."


def test_every_copy_has_a_source():
    assert sorted(path.name for path in COPIES.glob("*.ipynb")) == [path.name for path in SOURCES]


def test_copy_keeps_no_secret(assignment):
    text = (COPIES / assignment.path.name).read_text("utf-8")
    assert not leaks(text)
    assert "SOLUTION" not in text and "HIDDEN TESTS" not in text
    assert not any(cell.get("outputs") for cell in json.loads(text)["cells"])


def test_the_search_for_secrets_finds_them_in_the_source(assignment):
    text = "\n".join(cell.source for cell in assignment.source.cells)
    assert len(leaks(text, [assignment.path])) > len(secrets_of(assignment.path)) / 2


@pytest.mark.slow
def test_only_unanswered_cells_and_their_checks_fail(assignment, tmp_path):
    notebook = nbformat.read(COPIES / assignment.path.name, as_version=4)
    where = {"metadata": {"path": str(tmp_path)}}
    NotebookClient(notebook, allow_errors=True, resources=where).execute()
    for cell in notebook.cells:
        errors = {out.ename for out in cell.get("outputs", []) if out.output_type == "error"}
        if is_grade(cell) and cell.cell_type == "code":
            assert errors in ({"NotImplementedError"}, {"NameError"}), cell.id
        else:
            assert errors <= ({"NotImplementedError"} if is_solution(cell) else set()), cell.id
    states = re.findall(r"Task \d+: (.*)", "".join(out.text for out in notebook.cells[-1].outputs))
    assert set(states) == {"not begun"}
