import errno
import tempfile
from contextlib import closing

import pytest

from cartlab_grader.running import runner, sandbox, watch
from cartlab_grader.shared import Failure, MachineFault, Step

pytestmark = pytest.mark.slow


def run(quiz, steps, seconds=30, megabytes=2000):
    each = runner.Runner(quiz, runner.Limits(seconds, megabytes), bool(sandbox.abi()))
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


def test_an_endless_loop_costs_no_earlier_hidden_test(quiz, monkeypatch):
    monkeypatch.setattr(runner, "CELLS_OF_TIME", 1)
    steps = [("test", "pass", "hidden"), ("loop", "while True: pass")]
    assert run(quiz, steps, seconds=2) == {"loop": Failure("timed out")}


def test_a_hidden_test_sees_the_values_of_its_own_place(quiz):
    steps = [("a", "x = 1"), ("test", "assert x == 1", "hidden"), ("b", "x = 2")]
    assert run(quiz, [*steps, ("late", "assert x == 1", "hidden")]).keys() == {"late"}


def test_a_notebook_that_saves_without_end_is_stopped(quiz, monkeypatch):
    monkeypatch.setattr(watch, "MOST_BYTES_WRITTEN", 1000)
    code = "import time; open('big', 'wb').write(bytes(10**5)); time.sleep(100)"
    assert run(quiz, [("big", code)]) == {"big": Failure("too much output")}


def no_space(*args, **options):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("full_from", ["TemporaryDirectory", "TemporaryFile"])
def test_a_full_disk_gives_no_marks(quiz, monkeypatch, full_from):
    monkeypatch.setattr(tempfile, full_from, no_space)
    with pytest.raises(MachineFault, match="No space left"):
        run(quiz, [("save", "raise OSError(28, 'No space left on device')")])


def test_a_notebook_cannot_stop_the_grading_by_claiming_a_full_disk(quiz):
    assert run(quiz, [("save", "raise OSError(28, 'No space')")])["save"].kind == "OSError"


@pytest.mark.parametrize("first", ["x = 5", "while True: pass", "import os; os._exit(1)"])
def test_tests_that_share_a_fork_do_not_affect_each_other(quiz, first):
    steps = [("x", "x = 1"), ("a", f"assert x == 1\n{first}", "hidden"), ("b", "x += 1", "check")]
    ended = run(quiz, [*steps, ("b", "assert x == 2", "hidden"), ("c", "1 / 0", "hidden")], 2)
    assert ended.keys() == ({"c"} if first == "x = 5" else {"a", "c"})
    assert ended["c"].kind == "ZeroDivisionError"
