"""What works in Jupyter earns its marks: each notebook runs in a real kernel and in the grader."""

import os
from contextlib import closing

import pytest
from jupyter_client.manager import start_new_kernel

from cartlab_grader.marking import Grader
from cartlab_grader.notebooks.assignment import Cell
from cartlab_grader.notebooks.restore import restore
from cartlab_grader.results.records import Record
from cartlab_grader.running import isolation
from cartlab_grader.running.runner import Limits
from tests.grader import habits
from tests.support.classroom import filled, set_quiz

pytestmark = pytest.mark.slow

WORKING = habits.WORKING | (habits.NO_TRACE_IN_A_FORK if isolation.CAN_FORK else {})
CASES = {name: (changes, set()) for name, changes in WORKING.items()} | habits.FAILING


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    lab = set_quiz(tmp_path_factory.mktemp("lab"), "lab", habits.lab_cells())
    grader = Grader(lab, Limits(60, 2000))
    with closing(grader.launcher):
        yield grader


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kernel")
    environment = os.environ | {"IPYTHONDIR": str(folder)}
    environment.pop("MPLBACKEND", None)
    manager, client = start_new_kernel(startup_timeout=300, cwd=folder, env=environment)
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def notebook(assignment, changes):
    cells = []
    for each in map(Cell.of, filled(assignment, habits.SOLVED)["cells"]):
        if (text := changes.get(each.name, "@@")) is not None:
            cells.append(Cell(each.name, text.replace("@@", each.source), each.is_code))
        if f"{each.name}+" in changes:
            cells.append(Cell("new", changes[f"{each.name}+"], True))
    return cells


def failed_in(kernel, cells):
    def fails(source):
        reply = kernel.execute_interactive(
            source, output_hook=lambda _: None, stop_on_error=False, timeout=300
        )
        return reply["content"]["status"] != "ok"

    assert not fails("%reset -f")
    return {each.name for each in cells if each.is_code and fails(each.source)}


def marked(grader, cells):
    work = restore(grader.assignment, cells)
    return grader.mark(Record("lab", "ada", ""), work)


def lost(record):
    return {name for name, mark in record.marks.items() if not mark}


@pytest.mark.parametrize("habit", CASES)
def test_the_grader_agrees_with_jupyter(grader, kernel, habit):
    changes, failing = CASES[habit]
    cells = notebook(grader.assignment, changes)
    record = marked(grader, cells)
    assert failed_in(kernel, cells) & set(record.marks) == failing
    assert (lost(record), record.status, record.run_remarks) == (failing, "graded", [])


@pytest.mark.parametrize("habit", habits.NO_TRACE)
def test_hidden_tests_leave_no_trace_without_a_fork(grader, habit):
    no_fork = Cell(
        "first", "import cartlab_grader.running.isolation as i\ni.CAN_FORK = False", True
    )
    assert not lost(marked(grader, [no_fork, *notebook(grader.assignment, habits.NO_TRACE[habit])]))


def test_a_worker_can_be_started_without_a_fork(grader, monkeypatch):
    monkeypatch.setattr(isolation, "CAN_FORK", False)
    cells = notebook(grader.assignment, {"gap": "import os; os._exit(0)"})
    record = marked(grader, cells)
    assert (record.status, lost(record)) == ("crashed", {"gap-test"})


def test_cells_that_were_moved_run_in_the_order_that_works(grader):
    cells = notebook(grader.assignment, {"mean": "assert ages.any()\n@@"})
    cells.insert(1, cells.pop(5))
    assert not lost(marked(grader, cells))
    assert not lost(marked(grader, notebook(grader.assignment, {})[::-1]))


@pytest.mark.parametrize(
    ("changes", "failing", "remark"),
    [
        (
            {"data": "ages = [0]\nwoman = 0\ntable = 0"},
            set(),
            'changed given code under "The range"',
        ),
        ({"data": "@@\nif True"}, set(), "changed given code"),
        ({"gap": "gap = 0", "gap-test": "pass"}, {"gap-test"}, "changed given code"),
        ({"setup": "import no_such_package\n@@"}, set(), "failed: ModuleNotFoundError"),
        ({"gap": "import no_such_package\n@@"}, {"gap-test"}, "'no_such_package'. Install it"),
        ({"gap": "open('mine.csv')\n@@"}, {"gap-test"}, "opens a file that is not here"),
        ({"gap": "!touch made\nopen('made')\n@@"}, {"gap-test"}, "`touch made` was not run"),
        ({"gap": "!echo 1 > made\nopen('made')\n@@"}, {"gap-test"}, "> made` was not run"),
        ({"data+": "%%bash\ntouch made", "gap": "open('made')\n@@"}, {"gap-test"}, "was not run"),
    ],
)
def test_what_cannot_be_kept_gets_a_note(grader, changes, failing, remark):
    record = marked(grader, notebook(grader.assignment, changes))
    assert lost(record) == failing and remark in " ".join(record.run_remarks)


def test_installing_does_nothing_and_costs_nothing(grader):
    code = (
        "%matplotlib widget\n%conda install --help\nsaid = !pip install --help\n"
        "from IPython.utils.capture import capture_output\n"
        "with capture_output() as out:\n    %pip install --help\n"
        "gap = 20 + len(said) + len(out.stdout)"
    )
    record = marked(grader, notebook(grader.assignment, {"gap": code}))
    assert not record.hints and not record.run_remarks


def test_joblib_starts_no_workers_that_would_count_against_the_memory_limit(grader):
    code = (
        "import os\nfrom joblib import Parallel, delayed\n"
        "assert set(Parallel(-1)(delayed(os.getpid)() for _ in range(4))) == {os.getpid()}\n@@"
    )
    assert not marked(grader, notebook(grader.assignment, {"gap": code})).hints


def test_a_bad_dedent_is_called_by_its_name(grader):
    record = marked(grader, notebook(grader.assignment, habits.FAILING["dedents badly"][0]))
    assert record.hints["gap"].startswith("IndentationError")


def test_a_hidden_test_that_crashes_costs_only_its_own_marks(grader):
    answer = "import os\ndef mean(v):\n    return 2 if len(v) == 3 else os._exit(1)"
    record = marked(grader, notebook(grader.assignment, {"mean": answer}))
    assert (record.status, lost(record)) == ("crashed", {"mean-test"})
    assert '"The mean"' in record.note
