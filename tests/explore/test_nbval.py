"""Notebooks that are broken on purpose fail under nbval, with the conftest.py at the root."""

import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from nbval.plugin import comment_markers, metadata_tags

ROOT = Path(__file__).parents[2]
DIFFER, RAISED = "Cell outputs differ", "Cell execution caused an exception"
EXPLORER = """
import warnings
from cartlab.explore import Explorer, Panel, Slider

def readout(x):
    if x == 3:
        {at_the_end}
    return dict(square=str(x ** {power}))

panel = Panel("Empty", lambda ax, x: None, size=(1, 1))
Explorer("Squares", [Slider("x", [1, 2, 3], start=1)], [panel], readout)
"""


def printing(stored, comment="", tags=()):
    outputs = [new_output("stream", name="stdout", text=stored)]
    source = f"# {comment}\nprint(2 + 2)"
    return new_code_cell(source, execution_count=1, outputs=outputs, metadata={"tags": [*tags]})


def raising(comment="", tags=()):
    outputs = [new_output("error", ename="ValueError", evalue="no", traceback=[])]
    source = f"# {comment}\nraise ValueError('no')"
    return new_code_cell(source, execution_count=1, outputs=outputs, metadata={"tags": [*tags]})


def explorer(power=2, at_the_end="pass"):
    outputs = [new_output("display_data", {"text/plain": "Explorer: Squares\nx = 2\n  square: 4"})]
    source = EXPLORER.format(power=power, at_the_end=at_the_end)
    return new_code_cell(
        source, execution_count=1, outputs=outputs, metadata={"tags": ["explorer"]}
    )


def failures(path, cells, *options):
    """Run a notebook of these cells, and return the message of each test that fails, by name."""
    path.parent.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=cells), path)
    report = path.with_suffix(".xml")
    command = [sys.executable, "-m", "pytest", "-p", "conftest", f"--junitxml={report}"]
    command += ["--nbval", "--nbval-current-env", *options, path.name]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    run = subprocess.run(command, cwd=path.parent, env=environment, capture_output=True, text=True)
    tests = ElementTree.parse(report).findall(".//testcase[failure]")
    assert run.returncode == bool(tests), run.stdout
    return {test.get("name"): test.findtext("failure") for test in tests}


BROKEN = {
    "a wrong output": (printing("5\n"), DIFFER),
    "no execution count": (new_code_cell("print(2 + 2)"), DIFFER),
    **{f"{each}, wrong": (printing("5\n", comment=each), DIFFER) for each in comment_markers},
    **{f"{each}, wrong": (printing("5\n", tags=[each]), DIFFER) for each in metadata_tags},
    **{f"{each}, raising": (raising(comment=each), RAISED) for each in comment_markers},
    **{f"{each}, raising": (raising(tags=[each]), RAISED) for each in metadata_tags},
}


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    cells = [cell for cell, _ in BROKEN.values()]
    found = failures(tmp_path_factory.mktemp("nbval") / "broken.ipynb", cells)
    return {name: found.get(f"Cell {at}", "") for at, name in enumerate(BROKEN)}


@pytest.mark.parametrize("name", BROKEN)
def test_no_comment_tag_or_missing_count_lets_a_broken_cell_pass(broken, name):
    assert BROKEN[name][1] in broken[name]


def test_a_right_chapter_passes(tmp_path):
    assert failures(tmp_path / "chapters/01.ipynb", [printing("4\n"), explorer()]) == {}


def test_an_explorer_fails_when_its_opening_number_changes(tmp_path):
    found = failures(tmp_path / "chapters/01.ipynb", [explorer(power=3)])
    assert list(found) == ["Cell 0"] and "square: 8" in found["Cell 0"]


@pytest.mark.parametrize(
    ("name", "at_the_end", "message"),
    [
        ("chapters/01.ipynb", "warnings.warn('too far')", "stderr"),
        ("appendix/other.ipynb", "raise ValueError('too far')", "too far"),
    ],
)
def test_a_warning_or_an_error_while_a_slider_moves_fails(tmp_path, name, at_the_end, message):
    found = failures(tmp_path / name, [explorer(at_the_end=at_the_end)])
    assert list(found) == ["Move the explorers"] and message in found["Move the explorers"]


def test_a_cell_that_outlives_its_time_limit_does_not_excuse_the_later_ones(tmp_path):
    slow = "import contextlib, time\nwith contextlib.suppress(KeyboardInterrupt): time.sleep(600)"
    cells = [new_code_cell(slow, execution_count=1), printing("5\n")]
    assert list(failures(tmp_path / "slow.ipynb", cells, "--nbval-cell-timeout=2")) == ["Cell 0"]
