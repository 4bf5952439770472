"""What a slide shows of its chapter. It comes from the chapter's stored run, so nothing is run."""

import html
from collections.abc import Mapping
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_notebook
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from cartlab.course.edition import alt_text
from tools.site.lectures.deck import DeckError, Picture
from tools.site.outputs import Files, light_html


def picture_html(
    picture: Picture, deck: Path, chapters: Mapping[str, NotebookNode], files: Files
) -> str:
    """Return a picture as HTML. `chapters` has each chapter's run under its number, as "08"."""
    number, is_cell, name = picture.source.partition("#")
    if not is_cell:
        file = deck.parent / picture.source
        if not file.is_file():
            raise DeckError(f"{deck.name} shows {picture.source}, which is not in its folder.")
        address = files.add(file.read_bytes(), file.suffix)
        return f'<img src="{address}" alt="{html.escape(picture.label)}">'
    chapter = chapters.get((number or deck.stem).zfill(2), new_notebook())
    cells = {cell.id: cell for cell in chapter.cells if cell.cell_type == "code"}
    cell = cells.get(name)
    if cell is not None and picture.label == "code":
        return highlight(cell.source, PythonLexer(), HtmlFormatter(noclasses=True))
    if cell is None or not cell.outputs:
        names = ", ".join(f"#{each.id}" for each in cells.values() if each.outputs) or "none"
        raise DeckError(
            f"{deck.name} shows {picture.source}, but that chapter has no such cell with an "
            f"output. It has {names}."
        )
    return outputs_html(cell, files)


def outputs_html(cell: NotebookNode, files: Files) -> str:
    """Return a cell's pictures and tables or, if it has none, what it prints."""
    alt = alt_text(cell)
    if shown := "".join(light_html(output, alt, files) or "" for output in cell.outputs):
        return shown.replace('<img loading="lazy"', "<img")  # A slide is ready before its turn.
    printed = "".join(each.get("text") or each.data["text/plain"] for each in cell.outputs)
    return f"<pre>{html.escape(printed)}</pre>"
