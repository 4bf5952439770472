"""The checks name each typical mistake, accept other right code, and blame the right step."""

import ast
import sys
from pathlib import Path

import pytest

from cartlab.lab import plain
from cartlab.lab.edition import starter
from cartlab.lab.plain.checking import FINISH, STEPS, Report
from cartlab.lab.plain.page import progress
from cartlab.lab.tables import tables
from tests.lab.attempts import MISTAKES, RIGHT_WAYS, edited
from tests.support.lab import SOLUTIONS


def reports(asked, sources):
    return (news for news in progress(asked, sources, tables()) if isinstance(news, Report))


def verdict(asked, sources):
    return next(reports(asked, sources))


def with_picture(asked, sources):
    return list(reports(asked, sources))[-1]


@pytest.mark.parametrize(("step", "old", "new", "words"), MISTAKES, ids=lambda x: str(x)[:24])
def test_a_mistake_is_named_and_is_blamed_on_its_own_step(step, old, new, words):
    own, later = (verdict(asked, edited(step, old, new)) for asked in (step, FINISH))
    assert not own.passed and words in f"{own.headline} {own.advice}"
    assert (own.step, later.step, later.passed) == (step, step, False)
    assert later.headline == f"Go back to step {step} first. {own.headline}"


def test_a_program_of_other_right_ways_passes_and_grows_cartlabs_trees():
    for step, old, new in RIGHT_WAYS:
        assert verdict(FINISH, edited(step, old, new)).passed, new
    last = {step: edited(step, old, new)[step - 1] for step, old, new in RIGHT_WAYS}
    assert with_picture(FINISH, [last[step] for step in STEPS]).passed


@pytest.mark.parametrize("step", STEPS)
def test_a_starter_is_not_written_yet(step):
    report = verdict(FINISH, edited(step, "", starter(SOLUTIONS[step - 1])))
    assert report.step == step and "is not written yet" in report.headline


def test_a_wrong_result_is_shown_with_its_input_and_what_was_expected():
    assert verdict(2, edited(2, "1 - squares", "squares")).facts == {
        "Input": 'y = ["ham", "ham", "ham", "ham", "spam"]\ngini(y)',
        "Expected": "0.32",
        "Your result": "0.68",
    }


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("squares = 0", "squares = 1 / 0", 3, "divides by zero"),
        ("squares = 0", "squares = = 0", 3, "cannot read this line"),
        ("squares = 0", "while True: print('again')", 3, "loop does not end"),
        ("squares = 0", "squares = gini(y)", 3, "calls itself without end"),
        ("squares = 0", "raise SystemExit", 3, "use `return`"),
        ("class_counts(y)", "class_counts(5)", 4, "inside `class_counts`, which passed"),
        ("1 - squares", "1 - squares\nwhile True: y = 1", 7, "loop does not end"),
    ],
)
def test_an_error_points_at_the_readers_own_line(old, new, line, words):
    sources = edited(2, old, new)
    report = verdict(2, sources)
    assert (report.step, report.line) == (2, line) and words in report.advice
    assert report.facts[f"Line {line}"] == sources[1].splitlines()[line - 1].strip()


@pytest.mark.parametrize(
    "flood", ["while True: print(1)", "print('x' * 10**7)", "return [0] * 9999"]
)
def test_a_flood_is_cut_short(flood):
    shown = "\n".join(verdict(2, edited(2, "squares = 0", flood)).facts.values())
    assert "…" in shown and len(shown) < 3000 and shown.count("\n") < 50


def test_what_a_reader_prints_is_shown_once_and_only_for_this_step():
    sources = edited(2, "1 - squares", "1 - squares\nprint('mine:', gini(['a']))")
    assert verdict(2, sources).facts == {"You printed": "mine: 0.0"}
    assert verdict(3, sources).facts == {}


def test_a_step_that_spoils_an_earlier_function_is_blamed_for_it():
    report = verdict(4, edited(3, "def gain", "gini = 0.5\ndef gain"))
    assert report.step == 3 and "replaces `gini`" in report.headline


def test_an_error_on_the_real_data_is_blamed_on_the_step_where_it_is():
    report = with_picture(8, edited(5, "    feature,", "    [0][len(X) // 100]\n    feature,"))
    assert (report.step, report.line, report.passed) == (5, 3, False)


def test_a_tree_that_differs_from_cartlabs_is_reported_with_the_place():
    report = with_picture(FINISH, edited(4, "return thresholds", "return thresholds[:100]"))
    assert not report.passed and 'differs: `tree["split"]' in report.picture["frames"][0]["caption"]


def test_a_picture_comes_from_the_readers_code():
    halved = edited(2, "1 - squares", "(1 - squares) / (2 if len(y) == 40 else 1)")
    [chart] = with_picture(2, halved).picture["frames"][0]["panels"]
    assert max(height for _, height in chart["lines"]["Gini"]) == 0.25


def test_the_checks_import_nothing_that_pyodide_lacks():
    imported = set()
    for file in Path(*plain.__path__).glob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            imported |= {node.module} if isinstance(node, ast.ImportFrom) else set()
            imported |= (
                {name.name for name in node.names} if isinstance(node, ast.Import) else set()
            )
    others = {name for name in imported if name.split(".")[0] not in sys.stdlib_module_names}
    assert others and all(name.startswith(plain.__name__) for name in others)
