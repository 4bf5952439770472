"""Reading a deck's Markdown file. docs/lectures.md describes the format."""

import re
from dataclasses import dataclass
from pathlib import Path

from sphinx.errors import SphinxError

HEADLINE = re.compile(r"^##? (.+)\n", re.MULTILINE)
NOTES = re.compile(r"^Notes \((?P<minutes>\d+) min(?P<drop>, drop)?\):", re.MULTILINE)
PICTURE = re.compile(r"^!\[(?P<label>[^]]*)\]\((?P<source>[^)]+)\)$", re.MULTILINE)
PAUSE = re.compile(r"^\. \. \.$", re.MULTILINE)


class DeckError(SphinxError):
    category = "A lecture has a fault"


@dataclass(frozen=True)
class Picture:
    """A cell of the chapter, as "#id", or of another, as "04#id"; or a file beside the deck."""

    label: str
    source: str


@dataclass(frozen=True)
class Slide:
    headline: str
    steps: list[str]  # Markdown. The first is shown at once, and each other at a key press.
    pictures: list[Picture]
    notes: str
    minutes: int
    can_drop: bool  # in a lecture of 50 minutes

    @property
    def kind(self) -> str:
        """Whether this is a "vote", an exercise for "pairs", or "plain"."""
        first = self.headline.partition(":")[0].lower()
        return first if first in ("vote", "pairs") else "plain"


def read_deck(path: Path) -> list[Slide]:
    """Return the slides of a deck. The first is its title."""
    before, *parts = HEADLINE.split(path.read_text(encoding="utf-8-sig"))
    if before.strip() or not parts:
        raise DeckError(f'{path.name} must begin with its title, as in "# 8. Pruning".')
    slides = []
    for headline, text in zip(parts[::2], parts[1::2], strict=True):
        notes = NOTES.search(text)
        if notes is None:
            raise DeckError(
                f'In {path.name}, the slide "{headline}" has no notes. End it with a line that '
                'begins "Notes (2 min):" or "Notes (2 min, drop):".'
            )
        shown = text[: notes.start()]
        slides.append(
            Slide(
                headline.strip(),
                [step.strip() for step in PAUSE.split(PICTURE.sub("", shown))],
                [Picture(*found) for found in PICTURE.findall(shown)],
                text[notes.end() :].strip(),
                int(notes["minutes"]),
                bool(notes["drop"]),
            )
        )
    return slides
