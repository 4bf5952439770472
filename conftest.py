"""Have nbval compare every cell, and try a notebook's explorers while its kernel still runs."""

from collections import defaultdict
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell
from nbval.plugin import IPyNbCell, IPyNbFile

CHECKS = Path(__file__).parent / "tests" / "explore" / "in_kernel.py"


def added_cell(notebook, name, code):
    """Return a test that runs code in the notebook's kernel, and fails on any error or output."""
    cell = new_code_cell(code)
    return IPyNbCell.from_parent(notebook, name=name, cell_num=0, cell=cell, options={})


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if not (isinstance(collector, IPyNbFile) and report.passed):
        return report
    count = sum("explorer" in cell.metadata.get("tags", []) for cell in collector.nb.cells)
    if count or collector.path.match("chapters/[0-9]*.ipynb"):
        load = f"_checks = __import__('runpy').run_path({str(CHECKS)!r})"
        report.result = [
            added_cell(collector, "Record the explorers", f"{load}; _checks['record_explorers']()"),
            *report.result,
            added_cell(collector, "Move the explorers", f"_checks['check_explorers']({count})"),
        ]
    for test in report.result:
        # nbval lets a comment or a tag skip a cell, ignore its output or allow its error. It also
        # ignores the output of a cell that has no execution count.
        test.options = defaultdict(bool, check=True)
        test.cell.execution_count = test.cell.execution_count or 1
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    yield
    # After a time-out nbval expects every later cell to fail, even if this one has passed.
    if isinstance(item, IPyNbCell) and item.parent.timed_out:
        item.raise_cell_error("The time limit was reached, so no later cell is compared")
