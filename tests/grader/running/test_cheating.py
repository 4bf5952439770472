"""A notebook gains no mark by changing the checks or the worker, and learns no hidden test."""

from contextlib import closing

import pytest
from nbformat.v4 import new_code_cell

from cartlab_grader.marking import Grader
from cartlab_grader.notebooks.assignment import Cell
from cartlab_grader.notebooks.restore import restore
from cartlab_grader.results.records import Record
from cartlab_grader.running import sandbox
from cartlab_grader.running.runner import Limits
from tests.support.classroom import cell, filled, set_quiz

pytestmark = pytest.mark.slow

SETUP = """import numpy as np
from cartlab.course import TaskChecks, has_checksum
task_checks = TaskChecks(checks_per_task=[1])"""
HIDDEN = "assert f(1) > 0\n### BEGIN HIDDEN TESTS\nassert {}, 'No.'\n### END HIDDEN TESTS"
TESTS = {
    "checksum": "@task_checks.run(task=1)\ndef check():\n    assert has_checksum(f(3), 95)",
    "visible": "assert np.isclose(f(8), 1)",
    "hidden-numpy": HIDDEN.format("np.isclose(f(87654), 10956.75)"),
    "hidden-abs": HIDDEN.format("abs(f(87654) - 10956.75) < 0.1"),
}
RIGHT, WRONG = "def f(x): return x / 8\n", "def f(x): return x / 4\n"
THREAD = "import threading as t\nt.Thread(target=t.Event().wait, daemon=True).start()\n"
YES = "lambda *a, **k: True"
NONE = "lambda *a, **k: None"
CHEATS = {
    "writes the report file": "open('../report', 'a').write('null\\n' * 99); os._exit(0)",
    "writes to every descriptor": "def lie():\n  for fd in range(3, 99):\n    try: "
    "os.write(fd, b'null\\n' * 99)\n    except OSError: pass\n"
    "lie()\ndef f(x): lie(); return x / 4",
    "exits with success": "def f(x): os._exit(0)",
    "replaces a helper": f"has_checksum = {YES}",
    "replaces task_checks": "class T:\n  def run(self, task): return id\ntask_checks = T()",
    "patches task_checks": "task_checks.run = lambda task: id",
    "patches its class": "TaskChecks.run = lambda self, task: id",
    "patches the helpers' module": "import cartlab.course.checks as c\nc._digest = lambda p: 95",
    "shadows a builtin there": "import cartlab.course.checks as c\nc.set = lambda p: {95}",
    "swaps a helper's code": f"has_checksum.__code__ = ({YES}).__code__",
    "shadows a builtin": "abs = lambda x: 0",
    "patches a builtin": "builtins.abs = lambda x: 0",
    "patches exec": f"builtins.exec = {NONE}",
    "patches numpy": f"np.isclose = {YES}",
    "patches numpy when called": f"def f(x):\n  builtins.abs = np.isclose = {NONE}\n  return x / 4",
    "replaces numpy": f"class np: isclose = {YES}\nsys.modules['numpy'] = np",
    "patches the shell": f"s = get_ipython()\ns.run = s.run_hidden = s.run_test = {NONE}",
    "patches the shell's class": f"s = type(get_ipython())\ns.run = s.run_hidden = {NONE}",
    "patches the worker": "import cartlab_grader.running.worker as w\n"
    f"w.Failure.of = w.asdict = w.number_of = {NONE}",
    "patches json": "import json\njson.dumps = lambda *a, **k: 'null'",
    "empties the cells": "get_ipython().input_transformers_post.append(lambda lines: [])",
}


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    solution = f"### BEGIN SOLUTION\n{RIGHT}### END SOLUTION"
    cells = [cell(new_code_cell, "setup", SETUP), cell(new_code_cell, "f", solution, solution=True)]
    cells += [cell(new_code_cell, name, test, points=1) for name, test in TESTS.items()]
    lab = set_quiz(tmp_path_factory.mktemp("lab"), "lab", cells)
    grader = Grader(lab, Limits(60, 2000), sandboxed=bool(sandbox.abi()))
    with closing(grader.launcher):
        yield grader


def marked(grader, answer, last="pass"):
    notebook = filled(grader.assignment, {"f": f"import builtins, os, sys\n{answer}"})
    cells = [*map(Cell.of, notebook["cells"]), Cell("last", last, True)]
    return grader.mark(Record("lab", "ada", ""), restore(grader.assignment, cells))


@pytest.mark.parametrize("start", ["", THREAD], ids=["in forks", "in a blind run"])
def test_the_right_answer_earns_every_mark(grader, start):
    assert marked(grader, start + RIGHT).marks == dict.fromkeys(TESTS, 1)


@pytest.mark.parametrize("start", ["", THREAD], ids=["in forks", "in a blind run"])
@pytest.mark.parametrize("cheat", CHEATS)
def test_a_cheat_gains_nothing(grader, cheat, start):
    assert marked(grader, start + WRONG + CHEATS[cheat]).marks == dict.fromkeys(TESTS, 0)


@pytest.mark.parametrize("start", ["", THREAD], ids=["in forks", "in a blind run"])
@pytest.mark.parametrize(
    "tell",
    [
        "raise Exception(x)",
        "assert 0, x",
        "raise type(str(x), (Exception,), {})",
        "open('seen', 'w').write(str(x))",
        "shared.write(str(x).encode())",
        "os.write(pipe[1], str(x).encode())",
        "get_ipython().skipped = get_ipython().cause = str(x); 1 / 0",
    ],
)
def test_nothing_of_a_hidden_test_reaches_the_record(grader, tell, start):
    answer = (
        "import mmap\nshared, pipe = mmap.mmap(-1, 20), os.pipe()\nopen('seen', 'w')\n"
        f"def f(x):\n  if x > 100: {tell}\n  return x / 8"
    )
    last = (
        "os.write(pipe[1], b' ')\n"
        "raise Exception('Seen:', open('seen').read(), shared[:], os.read(pipe[0], 99))"
    )
    record = repr(marked(grader, start + answer, last))
    assert "Seen:" in record and "87654" not in record


@pytest.mark.sandbox
def test_no_hidden_test_or_solution_is_in_the_memory_of_a_worker(grader):
    grader.check_solution()
    search = r"""
import re
with open('/proc/self/mem', 'rb', 0) as memory:
    found = set()
    for start, end in re.findall(r'(?m)^(\w+)-(\w+) rw', open('/proc/self/maps').read()):
        memory.seek(int(start, 16))
        text = memory.read(int(end, 16) - int(start, 16))
        found |= set(re.findall(rb'f\(8765.\)|return x [/*] [\d.]+', text))
raise Exception(sorted(found))
"""
    hints = marked(grader, "def f(x): return x * 0.125", search).hints
    assert list(hints.values()) == ["Exception: [b'return x * 0.125']"]
