"""The built site under test. CARTLAB_SITE names a folder to test in place of _build/html."""

import os
import re
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[2]
SITE = Path(os.environ.get("CARTLAB_SITE", ROOT / "_build" / "html")).resolve()
SOURCES = SITE.parents[1]
PAGES = re.findall(r"(?:root|file): (\S+)", (ROOT / "_toc.yml").read_text(encoding="utf-8"))
CHAPTERS = [page for page in PAGES if re.match(r"chapters/\d", page)]

DESKTOP = {"width": 1400, "height": 900}
LAPTOP = {"width": 1280, "height": 650}
PHONE = {"width": 390, "height": 664}


def code_cells(name):
    cells = nbformat.read(SOURCES / f"{name}.ipynb", as_version=4).cells
    return [cell for cell in cells if cell.cell_type == "code"]


def tagged(name, tag):
    """Return how many code cells of a chapter have this tag."""
    return sum(tag in cell.metadata.get("tags", []) for cell in code_cells(name))


def open_page(page, address, name):
    """Open a page of the site at this address, and wait for its maths."""
    page.goto(f"{address}/{name}.html")
    page.evaluate("window.MathJax?.startup?.promise")


def each(pages):
    return pytest.mark.parametrize("name", pages, ids=lambda page: page.rpartition("/")[2])


def unavailable(reason):
    """Skip the test, except under CI, where a test that cannot run is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
