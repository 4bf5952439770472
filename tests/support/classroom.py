"""A tiny assignment, and the means to hand in copies of it and to grade them."""

import csv
import json
import zipfile
from contextlib import chdir

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cartlab.course.cli import main
from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.running import sandbox

ON_THIS_SYSTEM = [] if sandbox.abi() else ["--no-sandbox"]
DOUBLE, HALF = "def double(x):\n    return x + x", "def half(x):\n    return x * 0.5"
SOLVED = {"double": DOUBLE, "half": HALF}


def cell(new, name, source, *, solution=False, points=None):
    fields = {"grade_id": name, "schema_version": 3, "solution": solution, "locked": not solution}
    fields |= {"grade": False} if points is None else {"grade": True, "points": points}
    return new(source, metadata={"nbgrader": fields})


def task(name, formula, visible, hidden, points):
    answer = f"def {name}(x):\n    ### BEGIN SOLUTION\n    return {formula}\n    ### END SOLUTION"
    test = f"assert {visible}\n### BEGIN HIDDEN TESTS\nassert {hidden}\n### END HIDDEN TESTS"
    return [
        cell(new_markdown_cell, f"{name}-task", f"## Write {name}"),
        cell(new_code_cell, name, answer, solution=True),
        cell(new_code_cell, f"{name}-test", test, points=points),
    ]


def set_quiz(root, name="quiz", cells=None):
    """Write an assignment of 2 + 3 automatic marks and 5 written ones, or of `cells`."""
    cells = cells or [
        cell(new_code_cell, "setup", "ten = int(open('ten.txt').read())"),
        *task("double", "2 * x", "double(5) == ten", "double(4321) == 8642, 'Not only 5.'", 2),
        *task("half", "x / 2", "half(ten) == 5", "half(8765) == 4382.5, 'Do not round.'", 3),
        cell(new_markdown_cell, "essay-task", "## Explain"),
        cell(new_markdown_cell, "essay", "The model answer.", solution=True, points=5),
    ]
    path = root / "homework" / "source" / name / f"{name}.ipynb"
    path.parent.mkdir(parents=True)
    path.with_name("ten.txt").write_text("10", encoding="utf-8")
    path.with_name("data-files.txt").write_text("ten.txt\n", encoding="utf-8")
    nbformat.write(new_notebook(cells=cells), path)
    return Assignment(path)


def filled(assignment, answers):
    """Return the student copy with these answers, by cell name, as plain JSON data."""
    notebook = json.loads(nbformat.writes(assignment.student_copy))
    for each in notebook["cells"]:
        each["source"] = answers.get(each["id"], each["source"])
    return notebook


def nameless(notebook, lost=("metadata", "id")):
    """Return the notebook as saved by an editor that drops these fields of every cell."""
    cells = [{key: each[key] for key in each if key not in lost} for each in notebook["cells"]]
    return notebook | {"cells": cells}


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def hand_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def zip_up(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return path


def read_grades(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def grade(assignment, submissions, out, *options):
    """Run `cartlab grade` in the assignment's checkout, and return the rows by student."""
    with chdir(assignment.path.parents[3]):
        batch = [str(submissions)] if submissions else []
        main(["grade", assignment.name, *batch, "--out", str(out), *options, *ON_THIS_SYSTEM])
    return read_grades(out)


def type_in(out, changes, delimiter=",", encoding="utf-8-sig"):
    """Change cells of grades.csv and save it as Excel might: sorted anew, with 007 as a number."""
    rows = [row | changes.get(name, {}) for name, row in read_grades(out).items()]
    rows = [row | {"student": row["student"].lstrip("0")} for row in reversed(rows)]
    with (out / "grades.csv").open("w", encoding=encoding, newline="") as file:
        columns = list({column: None for row in rows for column in row})
        writer = csv.DictWriter(file, columns, delimiter=delimiter)
        writer.writeheader()
        writer.writerows([*rows, {}])
