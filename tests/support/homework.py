"""Grade the real homework, whose runs are slow, without running the same code twice."""

from collections import defaultdict
from threading import Lock
from unittest.mock import patch

from cartlab_grader.running.runner import Runner
from tests.support import classroom

RUN = Runner.run
RESULTS, LOCKS = {}, defaultdict(Lock)


def run_once(runner, steps):
    """The solution is run for every class, and a notebook without ids has the steps of one with."""
    key = (runner.assignment.path, runner.limits, *steps)
    with LOCKS[key]:
        if key not in RESULTS:
            RESULTS[key] = RUN(runner, steps)
    return RESULTS[key]


def grade(*arguments):
    with patch.object(Runner, "run", run_once):
        return classroom.grade(*arguments)
