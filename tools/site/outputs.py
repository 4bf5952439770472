"""A cell's figures and explorers as light HTML, whose pictures are files that load when needed."""

import base64
import hashlib
import html
import io
import re
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode
from PIL import Image

from cartlab.explore.parts import png

FIRST_FRAME = re.compile(r'<img src="data:image/png;base64,([^"]*)"')
ALL_FRAMES = re.compile(r'<script class="cartlab-pictures">([^<]*)</script>')


@dataclass(frozen=True)
class Files:
    """The folder that takes a page's pictures, and its address as seen from that page."""

    folder: Path
    address: str

    def add(self, content: bytes, suffix: str) -> str:
        """Write a file and return its address. It is named by its content, so no cache is stale."""
        name = hashlib.sha256(content).hexdigest()[:20] + suffix
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(content)
        return f"{self.address}/{name}"


def light_html(output: NotebookNode, alt: str, files: Files) -> str | None:
    """Return an output of a stored run as HTML, or None if it is only text."""
    data = output.get("data", {})
    if "text/html" in data:
        return with_late_frames(data["text/html"], files)
    if "image/png" not in data:
        return None
    picture = Image.open(io.BytesIO(base64.b64decode(data["image/png"])))
    on_white = Image.new("RGBA", picture.size, "white")
    on_white.alpha_composite(picture.convert("RGBA"))
    width = output.metadata.get("image/png", {}).get("width", picture.width)
    # With both sizes, the browser keeps room for the picture before it arrives.
    size = f'width="{width}" height="{round(width * picture.height / picture.width)}"'
    address = files.add(png(on_white), ".png")
    return f'<img loading="lazy" src="{address}" alt="{html.escape(alt)}" {size}>'


def with_late_frames(page: str, files: Files) -> str:
    """Move an explorer's pictures to files. explorer.js loads all but the first at first use."""

    def first(found: re.Match[str]) -> str:
        return f'<img loading="lazy" src="{files.add(base64.b64decode(found[1]), ".png")}"'

    def others(found: re.Match[str]) -> str:
        address = files.add(found[1].encode(), ".js")
        return f'<script class="cartlab-pictures" data-src="{address}"></script>'

    return FIRST_FRAME.sub(first, ALL_FRAMES.sub(others, page))
