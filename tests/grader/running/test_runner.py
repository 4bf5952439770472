from contextlib import closing

import pytest

from cartlab_grader.running import runner
from cartlab_grader.shared import Failure, Step

pytestmark = pytest.mark.slow


def run(quiz, steps, seconds=30, megabytes=2000):
    each = runner.Runner(quiz, runner.Limits(seconds, megabytes))
    with closing(each.launcher):
        return each.run([Step(*step) for step in steps])


def test_a_notebook_of_endless_loops_runs_out_of_time_as_a_whole(quiz, monkeypatch):
    monkeypatch.setattr(runner, "CELLS_OF_TIME", 2)
    code = [(str(number), "while True: pass") for number in range(20)]
    ended = run(quiz, code, seconds=1)
    assert ended["0"] == Failure("timed out") and ended["19"] == Failure("not reached")


def test_an_allocation_that_is_refused_counts_as_out_of_memory(quiz):
    code = [("big", "bytes(2**60)"), ("after", "pass")]
    ended = run(quiz, code)
    assert ended == {"big": Failure("out of memory")}


def test_the_memory_of_a_child_process_counts(quiz):
    child = "import time; held = b'x' * 600 * 10**6; time.sleep(100)"
    code = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    assert run(quiz, [("big", code)], seconds=60, megabytes=500) == {
        "big": Failure("out of memory")
    }


def test_a_worker_starts_with_the_libraries_that_every_notebook_imports(quiz):
    code = "import sys; assert {'cartlab.course', 'pandas'} <= set(sys.modules)"
    assert run(quiz, [("first", code)]) == {}
