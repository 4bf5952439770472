"""What Jupyter and a student do to a notebook in a copy of the course."""

import json

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output


def change(path, *steps):
    notebook = nbformat.read(path, as_version=4)
    for step in steps:
        step(notebook)
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return path.read_bytes()


def cells(path):
    return [cell.source for cell in nbformat.read(path, as_version=4).cells]


def opened(notebook):
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3 (ipykernel)"}
    notebook.metadata.language_info = {"name": "python", "version": "3.13.1"}
    notebook.cells[0].metadata |= {"editable": True, "slideshow": {"slide_type": ""}}


def was_run(notebook):
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(execution_count=99, outputs=[new_output("stream", text="mine")])
    notebook.cells.append(new_code_cell(""))


EDITS = {
    "a space": lambda notebook: notebook.cells[1].update(source=notebook.cells[1].source + " "),
    "a note": lambda notebook: notebook.cells.append(new_markdown_cell("Ask about this.")),
    "a deletion": lambda notebook: notebook.cells.pop(),
    "an order": lambda notebook: notebook.cells.reverse(),
    "a tag": lambda notebook: notebook.cells[0].metadata.update(tags=["revise"]),
}
