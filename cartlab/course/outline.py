"""The sections of a chapter, and which of them are extras, which the core route skips."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cartlab.course.edition import HEADING

OFFER = "**Extra:**"  # begins the line, under an extra section's heading, that says what it offers


@dataclass(frozen=True)
class Section:
    title: str
    is_extra: bool

    @property
    def anchor(self) -> str:
        """What follows the # in a Markdown link to the section."""
        return re.sub(r"[^\w-]", "", self.title.lower().replace(" ", "-"))


@cache
def sections(chapter: Path) -> dict[str, Section]:
    """Return the sections of a notebook in their order, each under its anchor."""
    found = []
    for cell in json.loads(chapter.read_text(encoding="utf-8"))["cells"]:
        text = "".join(cell["source"]) if cell["cell_type"] == "markdown" else ""
        is_extra = "extra" in cell["metadata"].get("tags", [])
        for heading in HEADING.finditer(text):
            if heading["title"]:
                found.append(Section(heading["title"], is_extra))
    return {section.anchor: section for section in found}
