import pytest

from cartlab_grader.running.runner import Runner
from tests.support.classroom import set_quiz


@pytest.fixture(scope="session")
def quiz(tmp_path_factory):
    return set_quiz(tmp_path_factory.mktemp("checkout"))


@pytest.fixture
def no_running(monkeypatch):
    """Let every cell pass without starting Python, for tests of what comes before and after."""
    monkeypatch.setattr(Runner, "run", lambda self, steps: {})
