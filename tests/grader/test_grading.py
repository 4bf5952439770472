"""One class, holding every kind of bad submission, graded once by the real command."""

import psutil
import pytest

from tests.support.classroom import DOUBLE, HALF, SOLVED, filled, grade, hand_in, zip_up

pytestmark = pytest.mark.slow

MARKUP = "<script>alert(1)</script>"
SLEEPER = "import time; time.sleep(987.6)"

# What each student wrote for `double`, beside a right `half`, and the status and score it earns.
FIRST_ANSWERS = {
    "loop": ("def double(x):\n    while True: pass", "timed out", "3"),
    "crash": ("import os; os._exit(1)", "crashed", "3"),
    "hog": ("hoard = [b'x' * 10**7 for _ in range(150)]\nwhile True: pass", "out of memory", "3"),
    "chatter": (DOUBLE + "\nwhile True: print('x' * 99)", "too much output", "5"),
    "quitter": ("import sys; sys.exit()", "graded", "3"),
    "asker": ("input()", "graded", "3"),
    "typo": ("def double(x) return", "graded", "3"),
    "memoriser": ("def double(x): return 10", "graded", "3"),
    "echo": ("def double(x):\n    assert x == 5, x\n    return {5: 10}[x]", "graded", "3"),
    "magician": (f"%matplotlib inline\n!exit 1\n%time y = 1\ndisplay(y)\n{DOUBLE}", "graded", "5"),
    "parent": (
        f"import subprocess, sys, time\nsubprocess.Popen([sys.executable, '-c', {SLEEPER!r}])\n"
        f"time.sleep(0.5)\n{DOUBLE}",
        "graded",
        "5",
    ),
}


def with_cells(notebook, change):
    return notebook | {"cells": [new for cell in notebook["cells"] for new in change(cell)]}


def submissions(quiz):
    files = {
        f"{name}/work.ipynb": filled(quiz, {"double": answer, "half": HALF})
        for name, (answer, _, _) in FIRST_ANSWERS.items()
    }
    wrong, right = {"double": DOUBLE, "half": "def half(x): return x // 2"}, filled(quiz, SOLVED)
    new_cell = {"cell_type": "code", "source": HALF, "metadata": {}}
    return files | {
        "blank.ipynb": filled(quiz, {}),
        "corrupt.ipynb": b'{"cells": [',
        "oversized.ipynb": right | {"metadata": {"padding": " " * 21 * 10**6}},
        "editor.ipynb": filled(quiz, wrong | {"half-test": "pass", "setup": "ten = 0"}),
        "deleter.ipynb": with_cells(filled(quiz, wrong), lambda c: [c][: "test" not in c["id"]]),
        "duplicator.ipynb": with_cells(right, lambda c: [c, c]),
        "retyper.ipynb": with_cells(right, lambda c: [new_cell if c["id"] == "half" else c]),
        "김 민준.ipynb": filled(quiz, {"half": f"raise Exception('{MARKUP}')", "essay": MARKUP}),
        "=1+1.ipynb": filled(quiz, {}),
    }


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def run(quiz, tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    before = contents(hand_in(root / "in", submissions(quiz)))
    rows = grade(quiz, root / "in", root / "out", "--timeout", "8", "--memory", "400")
    return root, before, rows


def feedback(run, student):
    return (run[0] / "out" / "feedback" / f"{student}.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("student", "status", "score"),
    [
        *((name, status, score) for name, (_, status, score) in FIRST_ANSWERS.items()),
        ("blank", "blank", "0"),
        ("corrupt", "unreadable", "0"),
        ("oversized", "too large", "0"),
        ("editor", "graded", "2"),
        ("deleter", "graded", "2"),
        ("duplicator", "graded", "5"),
        ("retyper", "graded", "5"),
        ("김 민준", "awaiting marks", "0"),
    ],
)
def test_status_and_score(run, student, status, score):
    row = run[2][student]
    assert (row["status"], row["score"], row["max_score"]) == (status, score, "10")


def test_the_table_suits_excel(run):
    header = (run[0] / "out" / "grades.csv").read_text("utf-8").splitlines()[0]
    assert header.startswith("\ufeffstudent,status,score,max_score,double-test,half-test,essay,")
    assert "'=1+1" in run[2]


def test_submissions_are_not_altered(run):
    assert contents(run[0] / "in") == run[1]


def test_no_process_is_left_behind(run):
    commands = [each.info["cmdline"] or [] for each in psutil.process_iter(["cmdline"])]
    assert not [command for command in commands if SLEEPER in command]


def test_feedback_names_the_mistake(run):
    assert "Do not round." in feedback(run, "editor")
    assert "time limit" in feedback(run, "loop")
    assert "SyntaxError" in feedback(run, "typo")
    assert "cannot be read" in feedback(run, "corrupt")
    assert "Not answered" in feedback(run, "김 민준")


def test_feedback_keeps_the_secrets(run):
    pages = list((run[0] / "out" / "feedback").iterdir())
    assert len(pages) == len(run[2])
    for secret in ("4321", "8765", "2 * x", "The model answer"):
        assert not [page for page in pages if secret in page.read_text("utf-8")]


def test_students_text_stays_text(run):
    for page in (feedback(run, "김 민준"), (run[0] / "out" / "written.html").read_text("utf-8")):
        assert "<script" not in page and "&lt;script&gt;alert(1)" in page


def test_the_marker_sees_the_question_and_the_model_answer(run):
    page = (run[0] / "out" / "written.html").read_text("utf-8")
    assert "<h4>Explain</h4>" in page and "<p>The model answer.</p>" in page


def test_no_name_in_a_zip_becomes_a_path(quiz, tmp_path):
    names = ["../../up", f"{tmp_path.as_posix()}/root", "..\\back", "CON", "Ada", "ada", "<i>?"]
    path = zip_up(tmp_path / "in.zip", {f"{name}.ipynb": filled(quiz, {}) for name in names})
    out = tmp_path / "a" / "b" / "out"
    rows = grade(quiz, path, out)
    assert [each for each in contents(tmp_path) if out not in each.parents] == [path]
    pages = {page.name.casefold() for page in (out / "feedback").iterdir()}
    assert len(rows) == len(pages) == len(names) and "con.html" not in pages
