"""A workbench as one piece of HTML: a still picture, and the script that puts the live one there.

Nothing here may vary from run to run or between machines, because nbval compares the HTML.
"""

import base64
import html
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BROWSER = Path(__file__).resolve().parent / "browser"
IMPORT = re.compile(r'^import [^;]* from "(.+)";\n', re.MULTILINE)
EXPORT = re.compile("^export ", re.MULTILINE)
COMMENT_OR_INDENT = re.compile(r"^ *(/\*.*?\*/\s*|//[^\n]*\n\s*)*", re.MULTILINE | re.DOTALL)
STILL_NOTE = (
    "This is a still picture, because scripts cannot run here. For the live workbench, choose "
    "Run > Run All Cells in Jupyter, or open the book's website with JavaScript on."
)


@dataclass(frozen=True, repr=False)
class Workbench:
    """What `counts`, `plane` and `tree` return. Make it the last line of a cell to show it."""

    kind: str  # its folder in browser/
    title: str
    given: dict[str, Any]  # what its script starts from
    still: str  # SVG

    def __repr__(self) -> str:
        return f"Workbench: {self.title}"

    def page(self) -> str:
        """Return HTML that needs no Python and no network, to save or to put in a web page."""
        picture = "data:image/svg+xml;base64," + base64.b64encode(self.still.encode()).decode()
        image = f'<img src="{picture}" alt="{html.escape(self.title)}">'
        still = f'<div class="wb-still">{image}<p>{STILL_NOTE}</p></div>'
        return embed(BROWSER / self.kind, self.title, self.given, still)

    def _repr_html_(self) -> str:
        return self.page()


def embed(folder: Path, title: str, given: dict[str, Any], still: str = "") -> str:
    """Return HTML that runs a folder's main.js on `given`, with its style.css."""
    style = _joined([BROWSER / "workbench.css", folder / "style.css"])
    # With "<" escaped, no label can end the script.
    data = json.dumps(given, separators=(",", ":")).replace("<", r"\u003c")
    # A module would wait for the whole page. This runs before the text below is laid out, so that
    # text never jumps.
    script = plain_script(folder / "main.js")
    return (
        f'<div class="cartlab-workbench mathjax_ignore tex2jax_ignore" role="group" '
        f'aria-label="{html.escape(title)}" data-prevent-swipe="true"><style>{style}</style>{still}'
        f'<script type="application/json" data-kind="{folder.name}">{data}</script>'
        f"<script>{script}</script></div>"
    )


def plain_script(main: Path) -> str:
    """Return a module and all that it needs as a plain script, which keeps its names to itself."""
    return f'(() => {{"use strict";\n{EXPORT.sub("", bundle(main))}}})()'


def bundle(script: Path) -> str:
    """Return a script and all that it needs as one module, since imports fail over file://."""
    # In ASCII, a saved page reads the same whatever encoding it is written or opened in.
    return _joined(_with_imports(script)).encode("ascii", "backslashreplace").decode()


def _with_imports(file: Path) -> list[Path]:
    needed = [(file.parent / name).resolve() for name in IMPORT.findall(file.read_text("utf-8"))]
    return list(dict.fromkeys([*(each for path in needed for each in _with_imports(path)), file]))


def _joined(files: list[Path]) -> str:
    text = "".join(IMPORT.sub("", file.read_text("utf-8")) for file in files)
    return COMMENT_OR_INDENT.sub("", text)
