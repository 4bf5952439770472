"""Follow-through marks, in real sandboxed runs of a small assignment whose tasks form a chain."""

from contextlib import closing

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from cartlab_grader.marking import Grader
from cartlab_grader.notebooks.assignment import Cell
from cartlab_grader.notebooks.restore import restore
from cartlab_grader.results.records import Record
from cartlab_grader.running import sandbox
from cartlab_grader.running.runner import Limits, Runner
from tests.support.classroom import cell, filled, grade, hand_in, set_quiz

# Each task's text, model answer, visible check and hidden test. Each has one mark.
TASKS = {
    "double": (
        "Write `double`.",
        "def times(x, n):\n    return x * n\ndef double(x):\n    return times(x, 2)\ntotal = 26",
        "double(2) == 4",
        "double(7) == 14, 'Not only 2.'",
    ),
    "four": (
        "Write `four`.",
        "def four(x):\n    return double(double(x))",
        "four(1) == 4, 'Double it twice.'",
        "four(7) == 28",
    ),
    "alone": ("Set `size`.", "size = len(data)", "size == 3", "size > 0"),
    "total": ("Set `total`.", "total = four(sum(data)) + 2", "total == 26", "double(total) == 52"),
    "same": ("Set `again`.", "again = double", "again(1) == 2", "again(4) == 8"),
}
RIGHT = {
    "double": "def double(x): return x + x",
    "four": "def four(x): return double(double(x))",
    "alone": "size = len(data)",
    "total": "total = four(sum(data)) + 2",
    "same": "def again(x): return 2 * x",
}
WRONG = "def double(x): return x * x"
SPY = "import gc\nfound = [f for f in gc.get_objects() if type(f) is type(lambda: 0)]\n"


@pytest.fixture(scope="module")
def chain(tmp_path_factory):
    cells = [cell(new_code_cell, "setup", "data = [1, 2, 3]")]
    for name, (text, model, visible, hidden) in TASKS.items():
        test = f"assert {visible}\n### BEGIN HIDDEN TESTS\nassert {hidden}\n### END HIDDEN TESTS"
        answer = f"### BEGIN SOLUTION\n{model}\n### END SOLUTION"
        cells += [
            cell(new_markdown_cell, f"{name}-task", f"## Task {name}\n{text}"),
            cell(new_code_cell, name, answer, solution=True),
            cell(new_code_cell, f"{name}-test", test, points=1),
        ]
    return set_quiz(tmp_path_factory.mktemp("checkout"), "chain", cells)


@pytest.fixture(scope="module")
def grader(chain):
    grader = Grader(chain, Limits(30, 2000), bool(sandbox.abi()))
    with closing(grader.launcher):
        yield grader


@pytest.fixture
def runs(monkeypatch):
    """The steps of each run."""
    seen, run = [], Runner.run
    monkeypatch.setattr(Runner, "run", lambda self, steps: seen.append(steps) or run(self, steps))
    return seen


def marked(grader, changes):
    """Mark right work with these changes. An answer of None stays as it was handed out."""
    answers = {name: code for name, code in (RIGHT | changes).items() if code is not None}
    cells = [Cell.of(each) for each in filled(grader.assignment, answers)["cells"]]
    return grader.mark(Record("chain", "ada", ""), restore(grader.assignment, cells))


def lost(record):
    return {name.removesuffix("-test") for name, mark in record.marks.items() if not mark}


CASES = {
    "wrong": {"double": WRONG},
    "missing": {"double": None},
    "not Python": {"double": "def double(x) return"},
    "crashes": {"double": "import os\ndef double(x): os._exit(1)"},
    "two slips in a chain": {"double": WRONG, "four": "def four(x): return double(x) + 1"},
    "two slips apart": {"double": WRONG, "alone": "size = 2"},
    "alters given data": {"alone": "rows = data\nrows.append(9)\nsize = len(rows)"},
    "all missing": dict.fromkeys(TASKS),
    "only the last is answered": dict.fromkeys(["double", "four", "alone", "same"]),
    "an earlier model sets its name": {"double": WRONG, "total": None},
    "it sets another name": {"double": WRONG, "total": "totl = four(sum(data)) + 2"},
    "it repeats an earlier answer": {"double": WRONG, "same": "again = double"},
}


@pytest.mark.parametrize("changes", CASES.values(), ids=CASES)
def test_only_the_tasks_with_a_fault_lose_marks(grader, changes):
    assert lost(marked(grader, changes)) == set(changes)


@pytest.mark.parametrize(
    "helper, use",
    [
        ("def twice(f, x): return f(f(x))", "twice(double, x)"),
        ("def times(f, x): return f(f(x))", "times(double, x)"),  # the model has that name too
        ("from functools import reduce", "reduce(lambda y, _: double(y), 'ab', x)"),
        ("unit = double(1)", "double(x) * unit"),
        ("double, n = double, 2", "double(x) * n"),
        ("def times(x, n): return x**n", "times(double(x), 2)"),  # the slip is in the helper
    ],
)
def test_later_code_may_use_the_students_own_helpers(grader, helper, use):
    changes = {"double": f"{WRONG}\n{helper}", "four": f"def four(x): return {use}"}
    assert lost(marked(grader, changes)) == {"double"}


def test_a_task_cannot_reach_its_own_model_answer(grader, runs):
    spy = f"{SPY}def four(x): return max(double(x), *(f(x) for f in others))\n"
    spy += "others = [double] + [f for f in found if f.__name__ == 'four' and f is not four]"
    assert lost(marked(grader, {"double": WRONG, "four": spy})) == {"double", "four"}
    names = [step.name for step in runs[1]]
    assert "four-test" not in names[names.index("four+model") :]


def test_no_text_comes_back_from_a_run_with_a_model_answer(grader):
    code = "def four(x): raise ValueError(double.__code__.co_names)"
    record = marked(grader, {"double": WRONG, "four": code})
    assert "ValueError" in record.hints["four-test"] and "times" not in repr(record)


@pytest.mark.parametrize(
    "changes, count",
    [
        ({}, 1),
        ({"double": "def double(x): return 0 if x == 7 else 2 * x", "alone": "size = 2"}, 2),
        ({"alone": "size = 2", "total": "total = 5"}, 1),
        ({"double": WRONG}, 2),
        (dict.fromkeys(TASKS), 1),
    ],
)
def test_work_is_run_again_only_if_a_failed_task_uses_another(grader, runs, changes, count):
    marked(grader, changes)
    assert len(runs) == count


def test_feedback_says_what_was_done_and_blames_the_first_fault(chain, tmp_path):
    answers = {
        "ada": {"double": WRONG},
        "bob": {"double": "", "four": "def four(x): return double(x)"},
    }
    files = {f"{name}.ipynb": filled(chain, RIGHT | each) for name, each in answers.items()}
    rows = grade(chain, hand_in(tmp_path / "in", files), tmp_path / "out")
    assert [row["score"] for row in rows.values()] == ["4", "3"]
    ada, bob = ((tmp_path / f"out/feedback/{name}.html").read_text("utf-8") for name in answers)
    assert ada.count("your answer to &#34;Task double&#34;, which is wrong or missing") == 2
    assert "Double it twice." in bob and "NameError" not in bob
    assert "A cell failed" not in ada + bob


def test_tasks_that_an_endless_loop_left_no_time_for_are_tried_again(grader, monkeypatch):
    monkeypatch.setattr("cartlab_grader.running.runner.CELLS_OF_TIME", 1)
    hasty = Grader(grader.assignment, Limits(3, 2000), grader.sandboxed, launcher=grader.launcher)
    record = marked(hasty, {"double": "while True: pass"})
    assert (lost(record), record.status) == ({"double"}, "timed out")
