"""A test that takes one of these fixtures runs once for each assignment in homework/source."""

import tomllib

import pytest

from cartlab_grader.notebooks.assignment import Assignment
from tests.support.leaks import ROOT, SOURCES


@pytest.fixture(scope="module", params=SOURCES, ids=lambda path: path.parent.name)
def assignment(request):
    return Assignment(request.param)


@pytest.fixture(scope="module")
def answers(assignment):
    """The kept answers of each kind: wrong, right, fitted, and a mere call to a library."""
    path = ROOT / "homework" / "answers" / f"{assignment.name}.toml"
    none = {kind: [] for kind in ("wrong", "right", "fitted", "library")}
    return none | tomllib.loads(path.read_text("utf-8"))
