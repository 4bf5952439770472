"""A record's status and remarks, and what the summary takes from its hints."""

from dataclasses import replace

import pytest

from cartlab_grader.marking import Grader
from cartlab_grader.notebooks import explanations
from cartlab_grader.notebooks.restore import restore
from cartlab_grader.platforms.submissions import open_class
from cartlab_grader.results.records import Record
from cartlab_grader.results.summary import mistakes
from cartlab_grader.running.runner import Limits, Runner
from cartlab_grader.running.verdicts import verdicts_of
from cartlab_grader.running.worker import number_of
from cartlab_grader.shared import Failure, Step
from tests.support.classroom import SOLVED, filled, hand_in


def test_timed_out_is_the_status_when_several_limits_are_met(quiz, monkeypatch):
    failures = {"double": Failure("too much output"), "half": Failure("timed out")}
    monkeypatch.setattr(Runner, "run", lambda self, steps: failures)
    record = Grader(quiz, Limits(30, 2000)).mark(Record("quiz", "", ""), restore(quiz, quiz.cells))
    assert record.status == "timed out"


@pytest.mark.parametrize("is_from_format_1", [False, True])
def test_a_name_that_format_1_made_is_not_reported_as_changed(
    quiz, tmp_path, no_running, is_from_format_1
):
    earlier = replace(Record("quiz", "Ann", "graded"), is_from_format_1=is_from_format_1)
    with open_class(hand_in(tmp_path, {"ada.ipynb": filled(quiz, SOLVED)}), "utf-8", []) as batch:
        record = Grader(quiz, Limits(30, 2000)).grade("key", *batch.values(), earlier)
    assert any("called Ann" in each for each in record.file_remarks) != is_from_format_1


@pytest.mark.parametrize(
    "stored, shown",
    [
        ("Do not round.", "Do not round."),
        ("Do not round.\nAda gave 3.", "Do not round."),
        ("Not answered.", "Not answered."),
        ("FileNotFoundError: /home/Ada/x.csv", "This check ended in FileNotFoundError."),
        ("This check ended in KeyError.", "This check ended in KeyError."),
        ("Ada: my own assert", "This check failed."),
        ("AdaError: oh", "This check failed."),
        (
            "A hidden test ended in AdaError. Check each case that the task describes.",
            "A hidden test ended in an error. Check each case that the task describes.",
        ),
    ],
)
def test_the_summary_shows_only_what_is_ours_in_a_stored_hint(quiz, stored, shown):
    record = Record("quiz", "Ada", "graded", hints={"half-test": stored}, answers=SOLVED)
    assert [hint for _, hint, _, _ in mistakes(quiz, quiz.questions[:2], [record])] == [shown]


def test_a_hint_is_known_when_a_diagnosis_follows_it():
    test, failure = "assert x, 'Add.'", Failure("AssertionError", "Add.\nYou gave 3.")
    verdicts = verdicts_of(Step("test", test, "check"))
    number = number_of(failure, [[each.kind, each.message, each.cause] for each in verdicts])
    assert verdicts[number].message == explanations.own_hint(test, failure) == "Add."
