"""`cartlab grade` on each real assignment."""

import inspect
import json
import zipfile

import pytest
from nbformat.v4 import new_code_cell

from cartlab_grader.notebooks.recognise import recognise
from cartlab_grader.notebooks.restore import restore
from tests.support.changed_numpy import change_generator
from tests.support.classroom import filled, hand_in, nameless
from tests.support.homework import grade
from tests.support.leaks import ROOT, SOURCES, leaks
from tests.support.renumbering import with_our_numbers

RELEASED = sorted((ROOT / "homework").glob("solved-*.zip"))


def with_changed_numpy(assignment, content):
    """Return the notebook with a first cell that changes the numbers of NumPy's Generator."""
    notebook = json.loads(content)
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    answer = next(cell for cell in cells if cell["id"] in assignment.blanks)
    # This answer loses its marks unless the change has reached the code that is marked.
    is_changed = "assert np.random.default_rng(0).integers(10**6) != 850624\n"
    answer["source"] = is_changed + "".join(answer["source"])
    change = new_code_cell(f"{inspect.getsource(change_generator)}\nchange_generator()")
    return notebook | {"cells": [change, *notebook["cells"]]}


@pytest.fixture(scope="module")
def graded(assignment, answers, tmp_path_factory):
    def first(kind):
        return {answer["cell"]: answer["code"] for answer in reversed(answers[kind])}

    files = {
        "solution.ipynb": assignment.path.read_bytes(),
        "another-way.ipynb": filled(assignment, first("right")),
        "mistaken.ipynb": filled(assignment, first("wrong")),
        "blank.ipynb": filled(assignment, {}),
    }
    files |= {
        f"other-{path.name}": path.read_bytes() for path in SOURCES if path != assignment.path
    }
    root = tmp_path_factory.mktemp(assignment.name)
    return grade(assignment, hand_in(root / "in", files), root / "out"), root / "out"


@pytest.mark.slow
def test_right_answers_earn_every_automatic_mark_and_a_blank_none(assignment, graded):
    rows, _ = graded
    full = sum(question.points for question in assignment.questions if not question.written)
    assert float(rows["solution"]["score"]) == float(rows["another-way"]["score"]) == full
    assert float(rows["mistaken"]["score"]) < full
    assert (rows["blank"]["status"], rows["blank"]["score"]) == ("blank", "0")
    assert rows["solution"]["status"] == "awaiting marks"


@pytest.mark.slow
def test_a_change_to_numpys_random_numbers_costs_no_solution_a_mark(assignment, tmp_path):
    """Neither today's solution, nor that of a notebook which an earlier release handed out."""
    ours = with_our_numbers(assignment.name, tmp_path)
    kept = [zipfile.Path(path, f"{ours.name}/intact.ipynb") for path in RELEASED]
    files = {
        f"changed-{number}.ipynb": with_changed_numpy(ours, path.read_bytes())
        for number, path in enumerate([ours.path, *kept])
    }
    rows = grade(ours, hand_in(tmp_path / "in", files), tmp_path / "out")
    full = sum(question.points for question in ours.questions if not question.written)
    assert RELEASED and [float(row["score"]) for row in rows.values()] == [full] * len(files)


@pytest.mark.slow
def test_another_assignment_is_not_taken_for_this_one(graded):
    statuses = [row["status"] for name, row in graded[0].items() if name.startswith("other-")]
    assert statuses == ["wrong notebook"] * (len(SOURCES) - 1)


def test_a_copy_without_metadata_or_ids_is_still_known(assignment, answers):
    work = filled(assignment, {answer["cell"]: answer["code"] for answer in answers["right"]})
    named, bare = (recognise(assignment, each["cells"]) for each in (work, nameless(work)))
    assert restore(assignment, bare) == restore(assignment, named)
    for path in set(SOURCES) - {assignment.path}:
        assert not recognise(assignment, nameless(json.loads(path.read_bytes()))["cells"])


@pytest.mark.slow
def test_feedback_keeps_no_secret(graded):
    pages = graded[1] / "feedback"
    assert leaks((pages / "solution.html").read_text("utf-8"))  # it quotes the student's own work
    assert not leaks((pages / "mistaken.html").read_text("utf-8"))
    assert not leaks((pages / "blank.html").read_text("utf-8"))
