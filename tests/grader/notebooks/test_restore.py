"""What is run, and what counts as the answer, after an editor or a student has been at a file."""

import pytest

from cartlab_grader.notebooks.recognise import recognise
from cartlab_grader.notebooks.restore import restore
from tests.support.classroom import DOUBLE, SOLVED, filled, nameless

ANSWERS = SOLVED | {"essay": "Because."}


def restored(quiz, notebook):
    return restore(quiz, recognise(quiz, notebook["cells"]))


@pytest.mark.parametrize("lost", [["metadata"], ["id"], ["metadata", "id"]])
def test_cells_that_lost_their_names_are_graded_as_if_they_had_them(quiz, lost):
    work = filled(quiz, ANSWERS)
    assert restored(quiz, nameless(work, lost)) == restored(quiz, work)
    assert restored(quiz, work).answers == ANSWERS


def test_nameless_cells_are_known_among_added_and_reworded_ones(quiz):
    work = nameless(filled(quiz, ANSWERS | {"half-task": "## Write half DONE"}))
    work["cells"].insert(2, {"cell_type": "code", "source": "two = 2"})
    found = restored(quiz, work)
    assert found.answers == ANSWERS | {"double": f"two = 2\n\n{DOUBLE}"}
    assert [step.source for step in found.code[1:3]] == ["two = 2", DOUBLE]


def test_a_notebook_with_one_cell_in_common_is_not_the_assignment(quiz):
    cells = nameless(filled(quiz, ANSWERS))["cells"][:1]
    assert recognise(quiz, [*cells, {"cell_type": "code", "source": DOUBLE}]) is None


def test_of_an_edit_to_a_given_cell_the_additions_are_kept_and_the_change_is_named(quiz):
    edit = "import math\nten = 0\nfrom os import (\n    sep,\n)\n"
    work = restored(quiz, filled(quiz, SOLVED | {"setup": edit}))
    kept = [quiz.cells[0].source, "import math", "from os import sep", DOUBLE]
    assert [step.source for step in work.code[:4]] == kept and work.changed == ["setup"]
