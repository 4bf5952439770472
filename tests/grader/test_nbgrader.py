"""nbgrader's own commands work on the course's layout, and agree with `cartlab grade`."""

import pytest

from benchmarks.grading import race
from cartlab_grader.notebooks.assignment import Assignment
from tests.support.leaks import ROOT

pytestmark = pytest.mark.slow


def test_nbgrader_gives_the_same_marks():
    ours, theirs = race(Assignment.find(ROOT, "hw1"), students=1)
    assert ours.marks == theirs.marks
    assert 0 < ours.marks["student00"] < 40  # some answers are right, and some wrong
