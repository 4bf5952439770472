"""A failed check names a common slip when the evidence shows it, and otherwise does not."""

import sys
import textwrap
import warnings

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from cartlab.course import TaskChecks, checksum, has_checksum
from cartlab.course.diagnosis.cells import Notebook

SETUP = """
import numpy as np, pandas as pd
from cartlab.course import TaskChecks, has_checksum, uses_library
task_checks = TaskChecks([1, 1, 1])
given = np.array([1.0, 2.0, 6.0])
"""
RECALL = f"""
assert 0.5 < recall < 1, "Range."
assert has_checksum(recall, {checksum(9 / 14)}), "Method."
"""
PER_100 = f'assert cost > 1, "Range."\nassert has_checksum(cost, {checksum(47.5)}), "Method."'
PAIR = f'assert has_checksum(pair, {checksum([0.2, 0.7], one_in=1000)}, one_in=1000), "Method."'
PATH = 'assert path[5] == 0, "Start."\nassert path[1] == 95, "Method."'
SHARE = """
x = np.array([3.0, 1.0, 4.0])
assert np.isclose(share(x, 2), 2 / 3), "Method."
assert not uses_library(lambda: share(x, 2)), "Library."
assert x[0] == 3, "Order."
assert share(x, 9) == 0, "None above."
"""


@pytest.fixture(scope="module")
def shell():
    main = sys.modules["__main__"]
    config = Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell.instance(config=config)
    shell.InteractiveTB.set_mode("Minimal")  # colouring the tracebacks is slow
    yield shell
    InteractiveShell.clear_instance()
    sys.modules["__main__"] = main


@pytest.fixture
def run(shell):
    """Run an answer's cell and its check in a new notebook, and return the check's error."""
    for name in set(shell.user_ns) - set(shell.user_ns_hidden):
        del shell.user_ns[name]
    Notebook.watch().cells.clear()
    shell.run_cell(SETUP)

    def run(answer, check, task=1):
        shell.run_cell(answer, store_history=True)
        cell = f"@task_checks.run(task={task})\ndef check_it():\n{textwrap.indent(check, '    ')}"
        return shell.run_cell(cell, store_history=True).error_in_exec

    return run


def shown(error):
    return "\n".join(error._render_traceback_())


def share(body):
    return f"def share(x, limit):\n{textwrap.indent(body, '    ')}"


@pytest.mark.parametrize(
    ("answer", "check", "says"),
    [
        ("recall = 64.3", RECALL, "not a percentage"),
        ("cost = 0.475", PER_100, "100 times too small"),
        ("recall = 5 / 14", RECALL, "complement"),
        ("recall = -9 / 14", RECALL, "wrong sign"),
        ("recall = 0.64", RECALL, "Did you round"),
        ("recall = round(9 / 14, 1)", RECALL, "You round too much"),
        ("recall = 9 // 14", RECALL, "remainder"),
        ("recall = 0,643", RECALL, "decimal point"),
        ("recall = 0,064", RECALL, "decimal point"),
        ("recall = '0,643'", RECALL, "is text"),
        ("recall = '64.3%'", RECALL, "is text"),
        ("recall = 64.3%", RECALL, "no percent sign"),
        ("recall = 3^2 / 14", RECALL, "not a power"),
        ("recall = (3^2) / 14", RECALL, "not a power"),
        ("recall = 3(3 / 14)", RECALL, "every product"),
        ("recall = [9 / 14]", RECALL, "holds one value"),
        ("recall = pd.Series([9 / 14])", RECALL, "holds one value"),
        ("recall = given.mean", RECALL, "not called"),
        ("recall = given.sum / 14", RECALL, "not called"),
        ("recall = print(9 / 14)", RECALL, "`print` returns nothing"),
        ("recall = np.float64('nan')", RECALL, "not a number"),
        ("recall = [0.1, 0.2, 0.3]", RECALL, "a list of length 3"),
        ("recal = 9 / 14", RECALL, "there is `recal`"),
        ("recall = givn.sum() / 14", RECALL, "there is `given`"),
        ("raise NotImplementedError()\nrecall = 9 / 14", RECALL, "Delete the line"),
        ("recall = 64.3\nraise NotImplementedError()", RECALL, "not a percentage"),
        ("raise NotImplementedError()", RECALL, "no value yet"),
        ("pair = 0.7, 0.2", PAIR, "opposite order"),
        ("pair = 20, 70", PAIR, "not a percentage"),
        ("path = {0: 5, 95: 1}", PATH, "keys and its values swapped"),
        ("path = {'5': 0, '1': 95}", PATH, "looks for the key 5"),
        (share("print(np.mean(x > limit))"), SHARE, "in place of `print`"),
        (share("np.mean(x > limit)"), SHARE, "returns nothing"),
        (share("if any(x > limit):\n    return np.mean(x > limit)"), SHARE, "every path"),
        (share("return 100 * np.mean(x > limit)"), SHARE, "not a percentage"),
        (share("return np.mean(x <= limit)"), SHARE, "complement"),
        (share("return round(np.mean(x > limit), 2)"), SHARE, "round too much"),
        (share("return sum(x > limit) // len(x)"), SHARE, "remainder"),
        (share("return np.mean(x > 2)"), SHARE, "never uses its argument `limit`"),
        (share("x.sort()\nreturn np.mean(x > limit)"), SHARE, "changes its argument `x`"),
        (share("for v in x:\n    return (v > limit) / 3"), SHARE, "inside the loop"),
        (share("return np.mean(x > limit and x > 0)"), SHARE, "For arrays"),
        (share("return x[x > limit + 9].mean()"), SHARE, "not a number"),
        (share("return x > limit"), SHARE, "an array of shape (3,)"),
        (share("y = x > limit\nraise NotImplementedError()"), SHARE, "Delete the line"),
        (share("raise NotImplementedError()"), SHARE, "with your code"),
        (share("return np.mean(x > limit) / 3 - 2"), SHARE, "whole denominator"),
        (share("return np.sum(x > limit)"), SHARE, "`sum` be `mean`"),
        (share("return np.sum(given > limit) / len(x)"), SHARE, "Use the argument `x`"),
        (
            share("a = np.zeros_like(limit)\na[()] = np.mean(x > limit)\nreturn a"),
            SHARE,
            "cuts off",
        ),
        (share("return np.mean(x == np.nan)"), SHARE, "`np.isnan`"),
        (share("return sum(True and ~bool(v > limit) for v in x)"), SHARE, "write `not`"),
        ("recall = len({'a'} | set(['ab'][0]) | set(given[:1]))", RECALL, "into its letters"),
        ("part = round(1 / 14, 2)\nrecall = 9 * part", RECALL, "You round too much"),
        ("recall = 21 / 40", RECALL, "Method."),
        (share("return x.maen()"), SHARE, "does have `mean`"),
        ("recall = np.percentile(given, 0.5)", RECALL, "takes percentages"),
        ("d = {1: 0.7, 2: 0.6}\nrecall = min(d)", RECALL, "compares the keys"),
        ("recall = np.argmax(given)", RECALL, "is a position"),
        ("for k in (9, 10):\n    pass\n[k for k in given]\nrecall = k / 14", RECALL, "left over"),
        ("def f(x):\n    return given.sum()\nrecall = f(1) / 11", RECALL, "argument `x`"),
        ("sorted(given)\nrecall = 9 / 11", RECALL, "does not store"),
        ("path = {0, 95}", PATH, "make a set"),
        ("import cartlab\nrecall = cartlab.ThresholdCurve(1, 2)", RECALL, "from_scores"),
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_a_slip_is_named_in_the_notebook_and_in_the_message(run, answer, check, says):
    error = run(answer, check)
    assert says in error._render_traceback_()[-1]
    assert says in str(error)
    assert len(error._render_traceback_()) <= 4


@pytest.mark.parametrize(
    ("answer", "check"),
    [
        ("recall = 82.1", RECALL),
        ("recall = 0.25", RECALL),
        ("recall = -0.75", RECALL),
        ("recall = 0.75", RECALL),
        ("recall = round(10 / 14, 4)", RECALL),
        ("recall = (20 // 2) / 14", RECALL),
        ("recall = np.mean((given > 1) ^ (given > 9))", RECALL),
        ("recall = 0.821\nraise NotImplementedError()", RECALL),
        ("pair = 7, 2", PAIR),
        ("path = {5: 0, 1: 90}", PATH),
        (share("print(x)\nreturn np.mean(x > limit + 5)"), SHARE),
        (share("x.sort()\nreturn np.mean(x > limit + 5)"), SHARE),
        (share("for v in x:\n    if v > limit:\n        return 1\nreturn 0"), SHARE),
    ],
)
def test_another_mistake_gets_only_the_checks_own_hint(run, answer, check):
    lines = [line for line in str(run(answer, check)).split("\n") if line[:6] != "share("]
    assert lines in (["Range."], ["Method."])


def test_a_function_that_fails_is_shown_its_worked_case(run):
    error = run(share("return len(x) / (limit + 7)"), SHARE)
    case = (
        "share(x=[3, 1, 4], limit=2) returned 0.3333. The check needs `share(x, 2)` to be 0.6667."
    )
    assert case in shown(error) and case in str(error)


def test_an_edit_that_makes_a_loop_endless_is_given_up(run):
    error = run(share("while limit < 5:\n    limit = limit + 1\nreturn len(x) / 7"), SHARE)
    assert str(error).startswith("Method.\nshare(")


def test_a_checksum_that_passes_by_chance_causes_no_diagnosis(run):
    expected = checksum(9 / 14)
    lucky = [x for x in np.arange(0.0005, 0.6, 0.001) if has_checksum(x, expected)]
    check = f'assert has_checksum(recall, {expected}), "Method."'
    assert {str(run(f"recall = 1 - {x:.4f}", check)) for x in lucky} == {"Method."}


def test_the_students_line_is_shown_and_the_right_answer_is_not(run):
    error = run("hits = 5\nrecall = hits / 14", RECALL)
    assert "recall = hits / 14" in shown(error) and "0.64" not in shown(error) + str(error)
    error = run(share("n = 0\nreturn len(x) / n"), SHARE)
    assert "return len(x) / n" in shown(error)
    assert isinstance(error, ZeroDivisionError)


def test_trials_change_no_variable_and_print_nothing(run, shell, capsys):
    body = "seen.append(np.random.rand())\nprint('called')\nreturn 100 * np.mean(x > limit)"
    assert "percentage" in str(run(f"seen = []\nnp.random.seed(0)\n{share(body)}", SHARE))
    assert capsys.readouterr().out.count("called") == 1
    shell.run_cell("seen.append(np.random.rand())")
    assert shell.user_ns["seen"] == list(np.random.RandomState(0).rand(2))


def test_right_work_is_run_once(run, shell):
    assert run("seen = []\n" + share("seen.append(1)\nreturn np.mean(x > limit)"), SHARE) is None
    assert len(shell.user_ns["seen"]) == 3


@pytest.mark.parametrize("first", ["raise NotImplementedError()", "return limit + x[0]"])
def test_an_earlier_task_is_blamed_only_if_it_is_used(run, first):
    run(share(first), SHARE)
    assert "task 1" not in str(run("cost = given.sum()", PER_100, task=2))
    assert "Fix task 1 first" in shown(run("recall = share(given, 1)", RECALL, task=3))
    assert run(share("return np.mean(x > limit)"), SHARE) is None
    assert str(run("recall = share(given, 1)", RECALL, task=3)) == "Method."


def test_an_unwritten_function_is_blamed_and_not_the_empty_answer_that_it_leaves(run, shell):
    shell.run_cell(share("raise NotImplementedError()"))
    error = run("path = {}\npath[5] = share(given, 1)", 'assert len(path) == 2, "Keys."', task=2)
    assert "`share`, which is not written yet" in shown(error) and "Keys." not in shown(error)


def test_an_earlier_answer_that_is_missing_is_blamed(run):
    run("raise NotImplementedError()", RECALL)
    assert "`recall` from task 1" in shown(run("cost = 100 * recall", PER_100, task=2))


def test_a_cell_that_stopped_half_way_is_blamed_and_not_its_half_made_answer(run):
    error = run("path = {5: 1}\nfor k in (5, 1):\n    path[k] = given[k]", PATH)
    assert "past the end" in shown(error) and "Start." not in shown(error)


@pytest.mark.parametrize("on_colab", [True, False])
def test_on_colab_an_idiom_of_old_versions_is_an_error(on_colab, monkeypatch):
    if on_colab:
        monkeypatch.setitem(sys.modules, "google.colab", sys)
    code = "import warnings; warnings.warn('`trapz` is deprecated. Use', DeprecationWarning)"
    with warnings.catch_warnings(action="ignore"):
        TaskChecks([1])
        exec(code, {"__name__": "a_library"})
        try:
            exec(code, {"__name__": "__main__"})
        except DeprecationWarning:
            assert on_colab
        else:
            assert not on_colab
