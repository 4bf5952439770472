"""What a homework's page has beyond the student copy: its tables, and how to begin."""

import re
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from tools import refresh_notebooks

HOW_TO_BEGIN = """\
> **To do this homework,** install the course: [Getting started](../appendix/getting-started.md)
> shows how. Then open `my-course/homework/{name}` in JupyterLab. You can also
> click the download button at the top of this page, and choose *.ipynb*.
"""
# The site does not know its own address, so download.js puts it in place of this.
SITE = "%SITE%"
LINK = re.compile(r"\]\(\.\./([\w/-]+)\.(?:ipynb|md)(?:#([^)]+))?\)")


def is_homework(source: Path) -> bool:
    return source.suffix == ".ipynb" and source.parent.name == "homework"


def is_given(cell: NotebookNode) -> bool:
    """Tell whether a cell is code that is neither an answer, nor a check, nor their report."""
    kind = cell.metadata.get("nbgrader", {})
    is_task = kind.get("solution") or kind.get("grade") or ".report()" in cell.source
    return cell.cell_type == "code" and not is_task


def run_given_cells(notebook: NotebookNode, home: Path) -> None:
    """Give outputs to the given cells of a student copy. It has no answers that they could show."""
    given = NotebookNode(notebook | {"cells": list(filter(is_given, notebook.cells))})
    refresh_notebooks.execute(given, home, allow_errors=True)
    for cell in given.cells:
        if any(output.output_type == "error" for output in cell.outputs):  # It needs an answer.
            cell.outputs = []


def add_how_to_begin(notebook: NotebookNode, name: str) -> None:
    notebook.cells.insert(1, new_markdown_cell(HOW_TO_BEGIN.format(name=name)))


def with_links_to_the_site(text: str, section_ids: dict[str, dict[str, str]]) -> str:
    """Point a student copy's links at the site, because a download has no chapters beside it."""

    def replace(link: re.Match[str]) -> str:
        page, anchor = f"chapters/{link[1]}", link[2]
        return f"]({SITE}{page}.html{f'#{section_ids[page][anchor]}' if anchor else ''})"

    return LINK.sub(replace, text)
