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

from tools.site import runs

pytestmark = pytest.mark.slow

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


def drawing():
    outputs = [new_output("display_data", {"text/plain": "<Figure size 100x100 with 1 Axes>"})]
    source = "import matplotlib.pyplot as plt\nplt.figure(figsize=(1, 1)).gca().set_label('Words')"
    return new_code_cell(source, execution_count=1, outputs=outputs)


BROKEN = {
    "a wrong output": (printing("5\n"), DIFFER),
    "no execution count": (new_code_cell("print(2 + 2)"), DIFFER),
    **{f"{each}, wrong": (printing("5\n", comment=each), DIFFER) for each in comment_markers},
    **{f"{each}, wrong": (printing("5\n", tags=[each]), DIFFER) for each in metadata_tags},
    **{f"{each}, raising": (raising(comment=each), RAISED) for each in comment_markers},
    **{f"{each}, raising": (raising(tags=[each]), RAISED) for each in metadata_tags},
}

SLOW = "import contextlib, time\nwith contextlib.suppress(KeyboardInterrupt): time.sleep(600)"
NOTEBOOKS = {
    "broken": [cell for cell, _ in BROKEN.values()],
    "slow": [new_code_cell(SLOW, execution_count=1), printing("5\n")],
    "chapters/right": [printing("4\n"), explorer(), drawing()],
    "chapters/changed": [explorer(power=3)],
    "chapters/warns": [explorer(at_the_end="warnings.warn('too far')")],
    "elsewhere/raises": [explorer(at_the_end="raise ValueError('too far')")],
}
LIMITS = """
def pytest_runtest_setup(item):
    item.config.option.nbval_cell_timeout = 2 if item.path.stem == "slow" else 600
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("nbval")


@pytest.fixture(scope="module")
def failures(folder):
    """Run the notebooks. Return for each the message of every test that fails, by its name."""
    for name, cells in NOTEBOOKS.items():
        (folder / name).parent.mkdir(exist_ok=True)
        nbformat.write(new_notebook(cells=cells), folder / f"{name}.ipynb")
    (folder / "limits.py").write_text(LIMITS)
    command = [sys.executable, "-m", "pytest", "-p", "conftest", "-p", "limits"]
    command += ["--junitxml=report.xml", "--nbval", "--nbval-current-env"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert run.returncode == pytest.ExitCode.TESTS_FAILED, run.stdout
    found = {}
    for test in ElementTree.parse(folder / "report.xml").iter("testcase"):
        own = found.setdefault(test.get("classname").removesuffix(".ipynb").replace(".", "/"), {})
        own |= {test.get("name"): fault.text for fault in test if fault.tag in ("failure", "error")}
    return found


@pytest.mark.parametrize(("at", "name"), [*enumerate(BROKEN)], ids=[*BROKEN])
def test_no_comment_tag_or_missing_count_lets_a_broken_cell_pass(failures, at, name):
    assert BROKEN[name][1] in failures["broken"][f"Cell {at}"]


def test_a_right_chapter_passes(failures):
    assert failures["chapters/right"] == {}


def test_an_explorer_fails_when_its_opening_number_changes(failures):
    found = failures["chapters/changed"]
    assert list(found) == ["Cell 0"] and "square: 8" in found["Cell 0"]


@pytest.mark.parametrize(
    ("name", "message"), [("chapters/warns", "stderr"), ("elsewhere/raises", "too far")]
)
def test_a_warning_or_an_error_while_a_slider_moves_fails(failures, name, message):
    found = failures[name]
    assert list(found) == ["Move the explorers"] and message in found["Move the explorers"]


def test_a_cell_that_outlives_its_time_limit_does_not_excuse_the_later_ones(failures):
    assert list(failures["slow"]) == ["Cell 0"]


def test_only_a_chapter_that_passes_is_stored_and_the_build_would_store_the_same(failures, folder):
    def outputs(path):
        cells = nbformat.read(path, as_version=4).cells
        return [output | {"execution_count": 0} for cell in cells for output in cell.outputs]

    source = folder / "chapters/right.ipynb"
    [stored] = folder.glob("_build/executed/*/*")
    assert stored == runs.stored_run(folder, source)
    runs.run(source, built := folder / "built/right.ipynb")
    _, frames, figure = outputs(built)
    assert "cartlab-explorer" in frames["data"]["text/html"]
    assert figure["metadata"]["labels"] == ["Words"] and figure["metadata"]["image/png"]["width"]
    assert outputs(stored) == outputs(built)
