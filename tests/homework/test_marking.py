"""Wrong answers lose marks and get a hint that names the mistake; other right answers pass."""

import ast
import itertools
import json
import os
import re
import subprocess
import sys

import pytest
from nbgrader.utils import is_grade, is_solution

from cartlab_grader.notebooks.explanations import BEGIN_HIDDEN, hint, is_hidden
from cartlab_grader.running.launcher import ENVIRONMENT
from cartlab_grader.shared import Failure
from tests.support.leaks import ROOT


def is_answer(cell):
    return cell.cell_type == "code" and is_solution(cell) and not is_grade(cell)


@pytest.fixture(scope="module")
def results(assignment, tmp_path_factory):
    folder = tmp_path_factory.mktemp("attempts")
    assignment.copy_data(folder)
    command = [sys.executable, "-m", "tests.homework.attempts", assignment.path, folder / "results"]
    paths = {"PYTHONPATH": str(ROOT), "IPYTHONDIR": str(folder)}
    subprocess.run(command, cwd=folder, env=os.environ | ENVIRONMENT | paths, check=True)
    return json.loads((folder / "results").read_bytes())


@pytest.fixture(scope="module")
def attempt(assignment, results):
    """A function that returns the tests that a kept answer failed, as (source, failure)."""
    sources = {cell.name: cell.source for cell in assignment.cells}

    def attempt(answer):
        failures = next(failures for each, failures in results["tried"] if each == answer)
        assert answer["cell"] not in failures, (answer, failures)
        return [(sources[name], Failure(**fields)) for name, fields in failures.items()]

    return attempt


@pytest.mark.parametrize("kind", ["wrong", "right"])
def test_every_coding_task_has_a_kept_answer(assignment, answers, kind):
    tasks = {cell.id for cell in assignment.source.cells if is_answer(cell)}
    assert {answer["cell"] for answer in answers[kind]} == tasks


def test_every_task_that_says_implement_has_a_library_answer(assignment, answers):
    tasks = {
        cell.id
        for prompt, cell in itertools.pairwise(assignment.source.cells)
        if is_answer(cell) and re.search(r"\bimplement\b", prompt.source, re.I)
    }
    assert tasks and tasks <= {answer["cell"] for answer in answers["library"]}


@pytest.mark.slow
def test_wrong_answers_get_a_hint_that_names_the_mistake(answers, attempt):
    for answer in answers["wrong"]:
        hints = [hint(source, failure) for source, failure in attempt(answer)]
        assert any(answer["hint"] in each for each in hints), (answer, hints)


@pytest.mark.slow
def test_the_visible_checks_name_nine_mistakes_in_ten(answers, attempt):
    def is_named(answer):
        seen = (each for source, each in attempt(answer) if not is_hidden(source, each.line))
        return any(answer["hint"] in each.message for each in seen)

    missed = [answer["hint"] for answer in answers["wrong"] if not is_named(answer)]
    assert len(missed) <= len(answers["wrong"]) / 10, missed


@pytest.mark.slow
def test_a_wrong_answer_loses_the_stated_marks(assignment, answers, attempt):
    """Visible checks carry marks too, so a new one could cost a student who has handed in."""
    points = {question.source: question.points for question in assignment.questions}
    for answer in answers["wrong"]:
        assert sum(points[source] for source, _ in attempt(answer)) == answer["loses"], answer


@pytest.mark.slow
def test_hidden_tests_catch_an_answer_fitted_to_the_visible_checks(
    assignment, answers, results, attempt
):
    memorised = [answer for answer, _ in results["tried"] if list(answer) == ["cell"]]
    fitted = answers["fitted"] + memorised
    tasks = {cell.id for cell in assignment.source.cells if is_answer(cell)}
    assert {answer["cell"] for answer in fitted} == tasks
    for answer in fitted:
        hidden = [is_hidden(source, failure.line) for source, failure in attempt(answer)]
        assert hidden and all(hidden), answer


def numbers_shown(text):
    """Return the numbers and the fractions in a text, apart from checksums."""
    text = re.sub(r"(has_checksum\(.*?), \d+(, \w+=[\d.]+)*\)", r"\1)", text)
    fractions = re.findall(r"(\d+) / ([1-9]\d*)", text)
    numbers = re.findall(r"\d+(?:\.\d+)?", text)
    return [*map(float, numbers), *(int(top) / int(bottom) for top, bottom in fractions)]


@pytest.mark.slow
def test_no_visible_check_shows_a_number_that_its_task_asks_for(assignment, results):
    names = [cell.name for cell in assignment.cells]
    for name, asked in results["asked"].items():
        above = assignment.cells[max(0, names.index(name) - 3) : names.index(name)]
        given = numbers_shown(" ".join(cell.source for cell in above if not cell.is_code))
        own = [each.source for each in assignment.questions if each.answer_cell == name]
        shown = numbers_shown(" ".join(source.split(BEGIN_HIDDEN)[0] for source in own))
        # Whole numbers up to 3 are indexes, lengths and the 3 of 1e-3.
        for number in set(shown) - {0, 1, 2, 3, *given}:
            assert number not in [pytest.approx(abs(each), rel=0.004) for each in asked], name
    assert any(results["asked"].values())


@pytest.mark.slow
def test_a_mere_library_call_is_noticed(answers, attempt):
    for answer in answers["library"]:
        failed = attempt(answer)
        assert any(
            "uses_library" in ast.unparse(node.test)
            and node.msg.value == failure.message.split("\n")[0]
            for source, failure in failed
            for node in ast.walk(ast.parse(source))
            if isinstance(node, ast.Assert)
        ), (answer, failed)


@pytest.mark.slow
def test_right_answers_written_another_way_pass(answers, attempt):
    for answer in answers["right"]:
        assert not attempt(answer), answer
