"""Make the student copy with nbgrader's own steps."""

import copy
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors

from cartlab_grader.notebooks.media import drop_unused_attachments

# The steps of `nbgrader generate_assignment` that need no database.
RELEASE_STEPS = (
    preprocessors.LockCells,
    preprocessors.ClearSolutions,
    preprocessors.ClearOutput,
    preprocessors.ClearHiddenTests,
    preprocessors.ClearMarkScheme,
    preprocessors.CheckCellMetadata,
)


def cleared(source: NotebookNode, path: Path) -> NotebookNode:
    notebook = copy.deepcopy(source)
    try:
        for step in RELEASE_STEPS:
            notebook, _ = step().preprocess(notebook, {})
    except (RuntimeError, nbformat.ValidationError) as error:
        raise ValueError(f"nbgrader cannot release {path}: {error}") from error
    for cell in notebook.cells:
        cell.source = cell.source.rstrip()
        drop_unused_attachments(cell)
    notebook.metadata.pop("widgets", None)  # it stores what the solution's widgets showed
    preprocessors.ComputeChecksums().preprocess(notebook, {})
    # Unanswered cells raise, so the site must show this page without running it.
    notebook.metadata["mystnb"] = {"execution_mode": "off"}
    return notebook
