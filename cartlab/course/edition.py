"""The book's files as a student gets them, from `cartlab copy` or from the site's download button.

The originals are made for the website and for nbval. Jupyter would show their Markdown pages as
raw text, run their solutions, and miss the sections that their links name.
"""

import html
import json
import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from cartlab.course.directives import expand
from cartlab.lab.edition import unsolved

Cell = dict[str, Any]

FIRST_PAGE = "00-start-here.ipynb"
INSTRUCTIONS = Path(__file__).with_name("start-here.md")
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
END_OF_FOLD = "</details>"
# Each pattern also matches a block of code, so that nothing inside one is taken for markup.
CODE = r"^ *```.*?^ *```$"
HEADING = re.compile(rf"{CODE}|^#+ (?P<title>[^\n]+)", re.MULTILINE | re.DOTALL)
LINK = re.compile(
    rf"{CODE}|\[(?P<text>[^][]*)\]\((?P<file>[\w./-]*)(?:#(?P<anchor>[^)]+))?\)",
    re.MULTILINE | re.DOTALL,
)


def is_page(path: Path, book: Path) -> bool:
    """Return whether this is a page of the book. Markdown beside the homework is its data."""
    return path.suffix == ".ipynb" or (path.suffix == ".md" and path.parent != book / "homework")


def copy_name(path: Path, book: Path) -> Path:
    """Return what a file of the book is called in the student's folder."""
    if path == book / "welcome.md":
        return book / FIRST_PAGE
    return path.with_suffix(".ipynb") if is_page(path, book) else path


def student_edition(path: Path, book: Path) -> bytes:
    """Return the content of a file of the book, in the form that reads well in Jupyter."""
    if not is_page(path, book):
        return path.read_bytes()
    notebook = as_notebook(path)
    cells = notebook["cells"] = for_practice(unsolved(notebook["cells"]))
    if copy_name(path, book).name == FIRST_PAGE:
        cells.insert(0, text_cell("start-here", INSTRUCTIONS.read_text(encoding="utf-8")))
    for cell in cells:
        if cell["cell_type"] == "markdown":
            text = relink(expand("".join(cell["source"])), path, book)
            cell["source"] = text.splitlines(keepends=True)
    return (json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()


def text_cell(name: str, text: str) -> Cell:
    return {"cell_type": "markdown", "id": name, "metadata": {}, "source": text.strip()}


def as_notebook(path: Path) -> dict[str, Any]:
    """Read a notebook, or make one from a Markdown page, with a cell for each main section."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":
        return json.loads(text)
    starts = [found.start() for found in HEADING.finditer(text) if found[0].startswith("## ")]
    sections = [text[start:end] for start, end in pairwise([0, *starts, len(text)])]
    cells = [text_cell(f"section-{at}", section) for at, section in enumerate(sections)]
    return {"cells": cells, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}


def with_folded_code(cells: list[Any]) -> list[tuple[Any, list[Any]]]:
    """Pair each cell with the code cells that belong in its fold. Only a solution has any."""
    pairs: list[tuple[Any, list[Any]]] = []
    has_fold = False
    for cell in cells:
        is_solution = "solution" in cell["metadata"].get("tags", [])
        if is_solution and has_fold and cell["cell_type"] == "code":
            pairs[-1][1].append(cell)
        else:
            pairs.append((cell, []))
            is_text = cell["cell_type"] == "markdown"
            has_fold = is_solution and is_text and END_OF_FOLD in "".join(cell["source"])
    return pairs


def for_practice(cells: list[Cell]) -> list[Cell]:
    """Return a chapter's cells, with room to answer each exercise and its solution out of sight.

    Jupyter's fold for a code cell shows the first line, and opens the output when the cell runs.
    So a solution's code and output become part of its text, which no kernel runs.
    """
    kept: list[Cell] = []
    for cell, folded in with_folded_code(cells):
        at, tags = cells.index(cell), cell["metadata"].get("tags", [])
        for code in folded:
            fold_into(cell, code)
        kept.append(cell)
        if "exercise" in tags:
            room = text_cell(f"work-{at}", "# Try the exercise here.")
            kept.append(room | {"cell_type": "code", "execution_count": None, "outputs": []})
    return kept


def alt_text(cell: Cell) -> str:
    return cell["metadata"].get("mystnb", {}).get("image", {}).get("alt", "")


def fold_into(solution: Cell, code: Cell) -> None:
    """Put a code cell and its stored outputs at the end of the fold in a solution's text."""
    text, end, rest = "".join(solution["source"]).rpartition(END_OF_FOLD)
    parts = [text.rstrip(), f"```python\n{''.join(code['source'])}\n```"]
    for at, output in enumerate(code["outputs"]):
        data = output.get("data", {"text/plain": output.get("text")})
        parts += ["Output:"] if at == 0 else []
        if "image/png" in data:
            alt = html.escape(alt_text(code))
            # Not an attachment, which Colab does not draw.
            picture = "".join("".join(data["image/png"]).split())
            parts.append(f'<img alt="{alt}" src="data:image/png;base64,{picture}">')
        elif "text/html" in data:
            # In Markdown an empty line ends the HTML, and some viewers print a style as text.
            parts.append(re.sub(r"(?s)<style.*?</style>|\n\s*", "", "".join(data["text/html"])))
        else:
            parts.append(f"```text\n{''.join(data['text/plain']).rstrip()}\n```")
    solution["source"] = "\n\n".join([*parts, end + rest])


def relink(text: str, path: Path, book: Path) -> str:
    """Point the links in the text of the file `path` at the files and sections of the copy."""

    def replace(link: re.Match[str]) -> str:
        if link["file"] is None:
            return link[0]
        target = (path.parent / link["file"]).resolve() if link["file"] else path
        if not target.is_relative_to(book):
            return link["text"]  # The wheel, for example, is only on the website.
        # With no file name, JupyterLab finds only the sections that it has already drawn.
        address = link["file"].removesuffix(target.name) + copy_name(target, book).name
        if link["anchor"]:
            known = anchors(target) if is_page(target, book) and target.is_file() else {}
            address += "#" + known.get(link["anchor"], link["anchor"])
        return f"[{link['text']}]({address})"

    return LINK.sub(replace, text)


@cache
def anchors(path: Path) -> dict[str, str]:
    """Return Jupyter's anchor for each heading of a page, under the anchor that MyST gives it."""
    found: dict[str, str] = {}
    for cell in as_notebook(path)["cells"]:
        text = "".join(cell["source"]) if cell["cell_type"] == "markdown" else ""
        for title in filter(None, HEADING.findall(text)):
            anchor = re.sub("[`*]", "", title).replace(" ", "-")
            # A link is encoded as a URL, but JupyterLab does not decode it.
            is_plain = re.fullmatch(r"[\w,.:;?!'()/-]+", anchor, re.ASCII)
            link = re.sub("[()]", r"\\\g<0>", anchor) if is_plain else f"cell-id={cell.get('id')}"
            found.setdefault(re.sub(r"[^\w-]", "", anchor.lower()), link)
    return found
