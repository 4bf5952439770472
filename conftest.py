"""Have nbval compare every cell, try a notebook's explorers, and store its run for the site.

Also mark as slow what needs a kernel, a browser or the built site.
"""

import copy
from collections import defaultdict
from pathlib import Path

import pytest
from nbformat import from_dict
from nbformat.v4 import new_code_cell
from nbval.plugin import IPyNbCell, IPyNbFile

from tools.refresh_notebooks import WIDGET
from tools.site import homework, runs

CHECKS = Path(__file__).parent / "tests" / "explore" / "in_kernel.py"
STORED_RUN = pytest.StashKey[Path]()
TESTS = pytest.StashKey[list]()
PASSED = pytest.StashKey[bool]()


def pytest_itemcollected(item):
    if isinstance(item, IPyNbCell) or {"browser", "site"} & {*getattr(item, "fixturenames", ())}:
        item.add_marker("slow")


def added_cell(notebook, name, code):
    """Return a test that runs code in the notebook's kernel, and fails on any error or output."""
    cell = new_code_cell(code)
    return IPyNbCell.from_parent(notebook, name=name, cell_num=0, cell=cell, options={})


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if not (isinstance(collector, IPyNbFile) and report.passed):
        return report
    root, path = collector.config.rootpath, collector.path
    count = sum("explorer" in cell.metadata.get("tags", []) for cell in collector.nb.cells)
    is_page = path.is_relative_to(root / "chapters") and not homework.is_homework(path)
    if count or is_page:
        start = f"""_run = __import__('runpy').run_path
_run({str(runs.STARTUP)!r})
_checks = _run({str(CHECKS)!r})
_checks['record_explorers']()"""
        report.result = [
            added_cell(collector, "Record the explorers", start),
            *report.result,
            added_cell(collector, "Move the explorers", f"_checks['check_explorers']({count})"),
        ]
    if is_page:
        # Named now, so that a file that is edited during the run does not get this run.
        collector.stash[STORED_RUN] = runs.stored_run(root, path)
    collector.stash[TESTS] = list(report.result)
    for test in report.result:
        # nbval lets a comment or a tag skip a cell, ignore its output or allow its error. It also
        # ignores the output of a cell that has no execution count.
        test.options = defaultdict(bool, check=True)
        test.cell.execution_count = test.cell.execution_count or 1
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    yield
    if not isinstance(item, IPyNbCell):
        return
    # After a time-out nbval expects every later cell to fail, even if this one has passed.
    if item.parent.timed_out:
        item.raise_cell_error("The time limit was reached, so no later cell is compared")
    item.stash[PASSED] = True
    notebook, tests = item.parent, item.parent.stash[TESTS]
    if STORED_RUN in notebook.stash and all(PASSED in test.stash for test in tests):
        runs.store(for_the_site(notebook.nb, tests), notebook.stash[STORED_RUN])


def for_the_site(notebook, tests):
    """Return the notebook with the outputs that nbval saw, and each explorer with its frames."""
    _, *cell_tests, moving = tests
    pages = moving.test_outputs[0].metadata["pages"]
    notebook = copy.deepcopy(notebook)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell, test in zip(code, cell_tests, strict=True):
        cell.outputs = from_dict(test.test_outputs)
        for output in cell.outputs:
            if page := pages.get(output.get("data", {}).get(WIDGET, {}).get("model_id")):
                output.data = {"text/html": page, "text/plain": output.data["text/plain"]}
                output.metadata = {}
    return notebook
