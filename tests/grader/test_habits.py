"""What works in Jupyter earns its marks: each notebook runs in a real kernel and in the grader."""

import os
import re
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from jupyter_client.manager import start_new_kernel

from cartlab_grader import marking
from cartlab_grader.marking import Grader
from cartlab_grader.notebooks.assignment import Cell
from cartlab_grader.notebooks.restore import restore
from cartlab_grader.platforms.submissions import open_class
from cartlab_grader.results import pages, table
from cartlab_grader.results.records import Record
from cartlab_grader.running import isolation, sandbox
from cartlab_grader.running.runner import Limits
from tests.grader import habits
from tests.support.classroom import filled, hand_in, set_quiz

pytestmark = pytest.mark.slow

WORKING = habits.WORKING | (habits.NO_TRACE_IN_A_FORK if isolation.CAN_FORK else {})
CASES = {name: (changes, set()) for name, changes in WORKING.items()} | habits.FAILING
CHAINED = (
    "import warnings\nwarnings.simplefilter('ignore')\ntable['x'] = np.nan\n"
    "table['x'].fillna(20, inplace=True)\ngap = table.x.sum() / 3"
)


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    lab = set_quiz(tmp_path_factory.mktemp("lab"), "lab", habits.lab_cells())
    grader = Grader(lab, Limits(60, 2000), sandboxed=bool(sandbox.abi()))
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
    if habit in habits.SHELL_COMMANDS and not grader.sandboxed:
        pytest.skip("this system has no sandbox, so shell commands are not run")
    changes, failing = CASES[habit]
    cells = notebook(grader.assignment, changes)
    record = marked(grader, cells)
    assert failed_in(kernel, cells) & set(record.marks) == failing
    assert (lost(record), record.status, record.run_remarks) == (failing, "graded", [])


@pytest.mark.parametrize("habit", habits.NO_TRACE)
def test_hidden_tests_leave_no_trace_without_a_fork(grader, habit):
    thread = "import threading as t\nt.Thread(target=t.Event().wait, daemon=True).start()"
    no_fork = Cell("first", thread, True)
    assert not lost(marked(grader, [no_fork, *notebook(grader.assignment, habits.NO_TRACE[habit])]))


def test_a_worker_can_be_started_without_a_fork(grader, monkeypatch):
    monkeypatch.setattr(isolation, "CAN_FORK", False)
    cells = notebook(grader.assignment, {"gap": "import os; os._exit(0)"})
    record = marked(Grader(grader.assignment, grader.limits, sandboxed=False), cells)
    assert (record.status, lost(record)) == ("crashed", {"gap-test"})


def test_an_import_from_colab_that_is_not_used_costs_nothing(grader):
    cells = notebook(grader.assignment, {"gap": "from google.colab import drive, files\n@@"})
    assert not lost(marked(grader, cells))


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
        ({"gap": "import no_such_package\n@@"}, {"gap-test"}, "install it and grade again"),
        ({"gap": "open('mine.csv')\n@@"}, {"gap-test"}, "opens a file that is not here"),
        ({"gap": "from google.colab import files\n@@\nfiles"}, {"gap-test"}, "only in Colab"),
        ({"gap": "input('Ready?')\n@@"}, {"gap-test"}, "waits for input()"),
        ({"gap": "gap = np.trapz([20, 20])"}, {"gap-test"}, f"numpy {np.__version__}"),
        ({"gap": "gap = 20 * pd.Series(['a']).value_counts()[0]"}, {"gap-test"}, "that pandas"),
        ({"gap": "table.applymap(abs)\n@@"}, {"gap-test"}, "that pandas"),
        ({"gap": "table.fillna(0, method='pad')\n@@"}, {"gap-test"}, "that pandas"),
        ({"gap": CHAINED}, {"gap-test"}, "A chained assignment"),
        (
            {"mean": "def mean(v): return 2 if len(v) == 3 else np.trapz(v)"},
            {"mean-test"},
            "that numpy",
        ),
    ],
)
def test_what_cannot_be_kept_gets_a_note(grader, changes, failing, remark):
    record = marked(grader, notebook(grader.assignment, changes))
    assert lost(record) == failing and remark in " ".join(record.run_remarks)


@pytest.mark.parametrize("command", ["!touch made", "!echo 1 > made", "%%bash\ntouch made"])
def test_without_the_sandbox_a_shell_command_is_skipped_with_a_note(grader, command):
    cells = notebook(grader.assignment, {"data+": command, "gap": "open('made')\n@@"})
    record = marked(replace(grader, sandboxed=False), cells)
    assert lost(record) == {"gap-test"} and "made` was not run" in " ".join(record.run_remarks)


@pytest.mark.parametrize("code", ["breakpoint()", "import pdb; pdb.set_trace()"])
def test_a_breakpoint_costs_nothing(grader, code):
    assert not marked(grader, notebook(grader.assignment, {"gap": f"{code}\n@@"})).hints


def test_a_module_that_was_handed_in_is_named_as_the_cause(grader, tmp_path):
    work = filled(grader.assignment, habits.SOLVED | {"gap": "from myhelpers import gap"})
    hand_in(tmp_path, {"ada/lab.ipynb": work, "ada/myhelpers.py": b"gap = 20", "bob.ipynb": work})
    with open_class(tmp_path, "utf-8") as students:
        ada, bob = (grader.grade("s1", students[name], None) for name in ("ada", "bob"))
    assert "own file myhelpers.py" in ada.run_remarks[0] and "install" not in ada.run_remarks[0]
    assert "myhelpers.py" not in bob.run_remarks[0]


@pytest.mark.parametrize(
    ("own", "added"),
    [("gap = 20", None), ("So:\n```python\ngap = 20\n```", None), (None, "gap = 20")],
)
def test_an_answer_in_a_markdown_cell_earns_its_marks_with_a_note(grader, own, added):
    cells = notebook(grader.assignment, {"gap": "raise NotImplementedError()"})
    cells[6:7] = [Cell("gap", own, False)] if own else [cells[6], Cell("new", added, False)]
    record = marked(grader, cells)
    assert not lost(record) and "Markdown" in record.run_remarks[0]


def test_a_note_in_markdown_does_not_replace_an_answer(grader):
    cells = notebook(grader.assignment, {})
    cells.insert(7, Cell("new", "gap = 0", False))
    record = marked(grader, cells)
    assert not lost(record) and not record.run_remarks


def test_a_notebook_from_before_a_task_was_added_gets_a_note(grader):
    record = marked(grader, notebook(grader.assignment, {})[:4])
    assert 'lacks the task "The range"' in record.run_remarks[0]
    assert "before it was added" in record.hints["gap-test"]


@pytest.mark.parametrize(
    "body", ["open('/home/ada/data.csv')", "assert 0, 'ada'", "raise type('ada', (Exception,), {})"]
)
def test_the_hint_that_the_summary_shows_holds_none_of_the_students_text(grader, body):
    record = marked(grader, notebook(grader.assignment, {"mean": f"def mean(v): {body}"}))
    assert "ada" not in record.hints["mean-test"] and "ada" in record.hints["mean-test+error"]
    record = replace(record, file="quiz.ipynb")
    page = pages.feedback_page(grader.assignment, record, table.row_of(grader.assignment, record))
    assert re.search("0 out of .*</b>.*ada", page) and "A cell failed" not in page


def test_work_is_run_again_when_a_library_has_another_version(grader, monkeypatch):
    work = restore(grader.assignment, notebook(grader.assignment, {}))
    earlier = grader.result_of(work, None, ())
    assert grader.result_of(work, earlier, ()) is earlier
    other = [name.replace(f"numpy-{np.__version__}", "numpy-9") for name in marking.installed()]
    monkeypatch.setattr(marking, "installed", lambda: other)
    assert grader.result_of(work, earlier, ()).fingerprint != earlier.fingerprint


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
