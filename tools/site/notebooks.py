"""A Sphinx extension that runs the book's notebooks and prepares them for the website.

The files in chapters/ are never altered, so a page's download stays small.
"""

import shutil
from pathlib import Path

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from tools.site.cells import lighten, prepare_cells
from tools.site.homework import add_how_to_begin, is_homework
from tools.site.outputs import Files
from tools.site.runs import run_missing, stored_run


def run_all(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    run_missing(Path(app.srcdir), [Path(env.doc2path(name)) for name in docnames])


def prepare(app: Sphinx, docname: str, text: list[str]) -> None:
    """Give Sphinx the executed and styled notebook in place of the committed one."""
    source = Path(app.env.doc2path(docname))
    if source.suffix != ".ipynb":
        return
    notebook = nbformat.read(stored_run(Path(app.srcdir), source), as_version=4)
    if is_homework(source):
        add_how_to_begin(notebook, source.name)
    notebook.cells = prepare_cells(notebook.cells)
    lighten(
        notebook.cells, Files(Path(app.outdir, "_images"), "../" * docname.count("/") + "_images")
    )
    text[0] = nbformat.writes(notebook)


def unwrap_figures(app: Sphinx, doctree: nodes.document) -> None:
    """Keep a figure out of the div that an HTML output gets, so that figures can share a row."""
    for output in doctree.findall(nodes.raw):
        if output.astext().startswith("<img "):
            output["classes"] = []


def every_page(app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> set[str]:
    """Have every page read afresh: Sphinx warns only as it reads, and would pass a second try."""
    return env.found_docs


def clear_site(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Empty _build/html, where Sphinx would leave pages and downloads that have been removed."""
    site = Path(app.outdir)
    if site.parts[-2:] == ("_build", "html"):
        for entry in site.iterdir():
            if entry.name != "_static":  # extensions have already put their files there
                (shutil.rmtree if entry.is_dir() else Path.unlink)(entry)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("env-get-outdated", every_page)
    app.connect("env-before-read-docs", run_all)
    app.connect("env-before-read-docs", clear_site)
    app.connect("source-read", prepare)
    app.connect("doctree-read", unwrap_figures)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
