"""The kinds of drill, and the drawing of their variants from a seed."""

import importlib
import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from cartlab.course.outline import Section, sections
from practice.bank.question import Question

BOOK = Path(__file__).parents[2]
WEEKEND = (1, 2, 5, 6, 7, 8)  # The cores of these chapters are the weekend route.
SITE_SEED = 0
N_VARIANTS = 24
MOST_DRAWS = 200  # for each variant that is wanted

# A maker returns None for numbers that would be ambiguous, as through a tie, and is called again.
Maker = Callable[[Random], Question | None]


@cache
def chapter_file(chapter: int) -> Path:
    (notebook,) = BOOK.glob(f"chapters/{chapter:02}-*.ipynb")
    return notebook


@dataclass(frozen=True)
class Drill:
    """One kind of question. Readers' progress is stored under `name`, so a name never changes.

    `anchor` names the section that teaches it. An exam asks a chapter's `main` kind first, and
    mixes the kinds that need `reasoning` with the others, which are calculations.
    """

    name: str
    chapter: int
    title: str
    anchor: str
    marks: int
    minutes: int
    make: Maker
    main: bool = False
    reasoning: bool = False

    @property
    def section(self) -> Section:
        """The section that teaches this kind. If the section is an extra, so is the kind."""
        notebook = chapter_file(self.chapter)
        if self.anchor not in sections(notebook):
            raise LookupError(
                f"The drill {self.name} names the section #{self.anchor}, which {notebook.name} "
                "does not have. Give it the anchor of a heading, in practice/bank/kinds/."
            )
        return sections(notebook)[self.anchor]

    def variants(
        self, seed: int, count: int = N_VARIANTS, besides: Sequence[Question] = ()
    ) -> list[Question]:
        """Return different questions of this kind. The same seed gives the same ones."""
        rng, found = Random(f"{self.name} {seed}"), {}
        taken = {question.shown for question in besides}
        for _ in range(MOST_DRAWS * count):
            question = self.make(rng)
            if question is not None and question.is_clear and question.shown not in taken:
                found[question.shown] = question
            if len(found) == count:
                return list(found.values())
        raise ValueError(f"The drill {self.name} has only {len(found)} variants, not {count}.")

    def unseen_variants(self, seed: int, count: int) -> list[Question]:
        """Return variants that are not on the website, where anyone can read their solutions."""
        return self.variants(seed, count, besides=self.variants(SITE_SEED))


def drill(
    chapter: int,
    title: str,
    anchor: str,
    *,
    marks: int,
    minutes: int,
    main: bool = False,
    reasoning: bool = False,
) -> Callable[[Maker], Drill]:
    """Turn a function that makes one question into a kind of drill."""
    return lambda make: Drill(
        make.__name__.replace("_", "-"),
        chapter,
        title,
        anchor,
        marks,
        minutes,
        make,
        main,
        reasoning,
    )


def all_drills() -> list[Drill]:
    """Return every drill in `practice.bank.kinds`, in the order of the book."""
    package = importlib.import_module("practice.bank.kinds")
    names = [
        f"practice.bank.kinds.{module.name}" for module in pkgutil.iter_modules(package.__path__)
    ]
    found = [each for name in names for each in vars(importlib.import_module(name)).values()]
    return sorted((each for each in found if isinstance(each, Drill)), key=lambda d: d.chapter)
