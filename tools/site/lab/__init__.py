"""A Sphinx extension that makes the lab's page live. docs/lab.md says how the parts fit."""

import html
import json
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_markdown_cell
from sphinx.application import Sphinx
from sphinx.util import logging

from cartlab.lab.edition import unsolved
from tools.site.lab import files

PAGE = "chapters/build-your-own-cart"
NOTEBOOK = f"../_sources/{PAGE}.ipynb"
NOT_BUILT = """This copy of the site was built without Python for the browser, which needs npm. To
add it, install Node.js and run <code>make book</code> again."""
NOT_SERVED = """The lab runs in this page only if JavaScript is on, and the page comes from a web
server. If you opened it from a folder, run <code>make serve</code> in the project's folder."""
# The script hides this when it can run.
OFFER = """<div class="lab-offer"><p><strong>You cannot run code in this page.</strong> {reason}</p>
<p>You can do the same lab in JupyterLab:
<a class="btn-download-source-button" href="{notebook}" download>download the notebook</a>, and see
<a href="appendix/getting-started.html">Getting started</a>.</p></div>"""
CREDIT = """In this page, Python is [Pyodide](https://pyodide.org) (Mozilla Public License 2.0), and
the editor is [CodeMirror](https://codemirror.net) (MIT License). Both come from this site's own
files, with <a href="../_static/lab/licences.txt">their licences</a>."""

logger = logging.getLogger(__name__)


def live_cells(cells: list[Any], start: str) -> list[Any]:
    """Return the unsolved cells, with places for the script in place of the notebook's checks."""
    kept = []
    for cell in map(nbformat.from_dict, unsolved(cells)):
        tags = {*cell.metadata.get("tags", [])}
        if "start" in tags:
            kept.append(new_markdown_cell(start))
        elif "finish" in tags:
            kept.append(new_markdown_cell('<div class="lab-finish"></div>'))
        elif not tags & {"check", "notebook-only"}:
            kept.append(cell)
    return kept


def prepare(app: Sphinx, page: str, text: list[str]) -> None:
    if page != PAGE:
        return
    root, folder = Path(app.srcdir), Path(app.outdir, "_static", "lab")
    is_live = files.is_installed(root)
    start = OFFER.format(reason=NOT_SERVED if is_live else NOT_BUILT, notebook=NOTEBOOK)
    notebook = nbformat.reads(text[0], as_version=4)
    files.write_styles(folder)
    if is_live:
        given = html.escape(json.dumps(files.write_programs(root, folder)))
        start += f'\n\n<div class="lab-start" data-given="{given}"></div>'
        notebook.cells.append(new_markdown_cell(CREDIT))
    else:
        # Not a warning, which would fail the build.
        logger.info(
            "\nThe lab's page will only offer its notebook: Pyodide and the editor are not in "
            "node_modules. Install Node.js, which has npm, and run `make book` again."
        )
    notebook.cells = live_cells(notebook.cells, start)
    text[0] = nbformat.writes(notebook)


def add_files(app: Sphinx, page: str, *context: object) -> None:
    if page == PAGE:
        app.add_css_file("lab/lab.css")
        if files.is_installed(Path(app.srcdir)):
            app.add_js_file("lab/lab.js", loading_method="defer")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", prepare, priority=600)  # after notebooks.py has run the notebook
    app.connect("html-page-context", add_files)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
