"""A busy or failing machine costs no student a mark."""

import threading

import pytest

from cartlab_grader.marking import Grader
from cartlab_grader.results.records import Record
from cartlab_grader.shared import MachineFault
from tests.support.classroom import SOLVED, filled, grade, hand_in


@pytest.fixture
def run(quiz, tmp_path, monkeypatch):
    """Grade ada and bob, and return his status. Each run of his code has the next outcome."""
    batch = hand_in(tmp_path / "in", {f"{n}.ipynb": filled(quiz, SOLVED) for n in ("ada", "bob")})
    monkeypatch.setattr(Grader, "check_solution", lambda self: None)
    others_are_done = threading.Event()

    def run(*outcomes):
        left = list(outcomes)

        def fake(self, key, submission, earlier):
            student, status = submission.student, "graded"
            if earlier and earlier.fingerprint == "same":
                return earlier
            if student.name == "bob":
                assert len(left) == len(outcomes) or others_are_done.is_set()
                if isinstance(status := left.pop(0), Exception):
                    raise status
            else:
                others_are_done.wait(0.2)
                others_are_done.set()
            return Record("quiz", student.name, status, "", "q", "same", key=key, identity=student)

        monkeypatch.setattr(Grader, "grade", fake)
        rows = grade(quiz, batch, tmp_path / "out", "--jobs", "2")
        assert not left
        return rows["bob"]["status"]

    return run


@pytest.mark.parametrize("second", ["graded", "timed out"])
def test_a_time_out_is_run_once_more_alone_and_the_second_is_final(run, second):
    assert run("timed out", second) == second
    assert run() == second


@pytest.mark.parametrize("before", [[], ["timed out"]])
def test_a_fault_of_the_machine_stops_the_run_and_is_not_kept(run, tmp_path, before):
    with pytest.raises(SystemExit, match="while grading bob: The disk is full"):
        run(*before, MachineFault("The disk is full."))
    assert not (tmp_path / "out" / "grades.csv").exists()
    assert run("graded") == "graded"
