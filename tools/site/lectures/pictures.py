"""What a slide shows of its chapter. It comes from the chapter's stored run, so nothing is run."""

import html
from pathlib import Path

from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from tools.site.lectures.deck import DeckError, Picture
from tools.site.outputs import Files, light_html


def picture_html(picture: Picture, deck: Path, chapter: NotebookNode, files: Files) -> str:
    if not picture.source.startswith("#"):
        file = deck.parent / picture.source
        if not file.is_file():
            raise DeckError(f"{deck.name} shows {picture.source}, which is not in its folder.")
        address = files.add(file.read_bytes(), file.suffix)
        return f'<img src="{address}" alt="{html.escape(picture.label)}">'
    cells = {f"#{cell.id}": cell for cell in chapter.cells if cell.cell_type == "code"}
    cell = cells.get(picture.source)
    if cell is not None and picture.label == "code":
        return highlight(cell.source, PythonLexer(), HtmlFormatter(noclasses=True))
    if cell is None or not cell.outputs:
        names = ", ".join(name for name, each in cells.items() if each.outputs)
        raise DeckError(
            f"{deck.name} shows {picture.source}, but its chapter has no such cell with an output. "
            f"It has {names}."
        )
    return outputs_html(cell, files)


def outputs_html(cell: NotebookNode, files: Files) -> str:
    """Return a cell's pictures and tables or, if it has none, what it prints."""
    alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
    if shown := "".join(light_html(output, alt, files) or "" for output in cell.outputs):
        return shown.replace('<img loading="lazy"', "<img")  # A slide is ready before its turn.
    printed = "".join(each.get("text") or each.data["text/plain"] for each in cell.outputs)
    return f"<pre>{html.escape(printed)}</pre>"
