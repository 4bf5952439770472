"""The unsolved notebook, as a student gets it and works it."""

import json
import linecache
import subprocess
import sys

import nbformat
import pytest

from cartlab import lab
from cartlab.course.edition import student_edition
from cartlab.lab.edition import starter
from cartlab.lab.plain.checking import STEPS
from tests.support.lab import NAME, ROOT, SOLUTIONS


@pytest.fixture(scope="module")
def cells():
    edition = student_edition(ROOT / f"{NAME}.ipynb", ROOT / "chapters")
    return nbformat.reads(edition.decode(), as_version=4).cells


def tagged(cells, *tags):
    return [cell for cell in cells if {*tags} & {*cell.metadata.get("tags", [])}]


def run_cells(*sources):
    """Run each source as IPython runs a cell, and return the names."""
    names = {"lab": lab}
    for at, source in enumerate(sources):
        file = f"cell {at}"
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        exec(compile(source, file, "exec"), names)
    return names


def test_a_starter_keeps_the_def_line_the_docstring_and_the_plan():
    solved = (
        'def f(y):\n    """Do."""\n    # First.\n    if y:\n        # Why.\n        y = 1  # So.'
    )
    assert starter(solved) == 'def f(y):\n    """Do."""\n    # First.\n    ...'


def test_each_step_has_a_starter_a_check_two_hints_and_a_folded_solution(cells):
    parts = tagged(cells, "step", "check", "hints")
    assert len(parts) == 3 * len(STEPS)
    for number, solution in enumerate(SOLUTIONS, start=1):
        code, check, hints = parts[3 * number - 3 : 3 * number]
        assert code.source == starter(solution) and "    return " not in code.source
        assert check.source == f"lab.check({number})" and check.outputs == []
        *_, last = folds = hints.source.split("<summary>")[1:]
        assert [fold.split("<")[0] for fold in folds] == ["Hint 1", "Hint 2", "Solution"]
        assert solution in last
    assert "cartlab-workbench" not in json.dumps(cells)


def test_the_unsolved_notebook_runs_to_its_end_and_points_to_step_1(cells, capsys):
    run_cells(*(cell.source for cell in tagged(cells, "start", "step", "check", "finish")))
    printed = capsys.readouterr().out
    assert printed.count("`class_counts` is not written yet") == len(STEPS) + 1
    assert printed.count("Go back to step 1 first") == len(STEPS) and "✓" not in printed


def test_a_cell_that_was_not_run_and_an_endless_loop_are_reported(capsys):
    run_cells(SOLUTIONS[1], "lab.check(2)")
    assert "step 1 first. There is no function called `class_counts`" in capsys.readouterr().out
    run_cells("def class_counts(y):\n    while y: z = 1", "lab.check(1)")
    assert "Line 2:\n    while y: z = 1" in capsys.readouterr().out


def test_the_program_to_download_runs_alone(tmp_path):
    picture = run_cells(*SOLUTIONS, "picture = lab.compare()")["picture"]
    (tmp_path / "my_cart.py").write_text(picture.given["program"], encoding="utf-8")
    printed = subprocess.check_output(
        [sys.executable, "-IS", "my_cart.py"], cwd=tmp_path, text=True
    )
    assert printed.startswith("if links <= 3:\n") and "A new email is spam" in printed


def test_a_program_that_needs_another_cell_is_not_offered(capsys):
    borrowing = "def class_counts(y):\n    return Counter(y)"
    sources = ["from collections import Counter", borrowing, *SOLUTIONS[1:]]
    assert "program" not in run_cells(*sources, "picture = lab.compare()")["picture"].given
    assert "Move each import and helper" in capsys.readouterr().out
