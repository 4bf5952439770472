"""The kinds of drill, and the drawing of their variants from a seed."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

from cartlab.course.outline import Section, sections
from practice.bank.problem import Problem
from practice.bank.question import Question

BOOK = Path(__file__).parents[2]
WEEKEND = (1, 2, 5, 6, 7, 8)  # The cores of these chapters are the weekend route.
SITE_SEED = 0
N_VARIANTS = 24
MOST_DRAWS = 200  # for each variant that is wanted

# A maker returns None for numbers that would be ambiguous, as through a tie, and is called again.
Maker = Callable[[Random], Question | Problem | None]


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

    def draws(self, seed: int, attempts: int, besides: Sequence[Problem] = ()) -> Iterator[Problem]:
        """Yield different variants of this kind. The same seed gives the same ones."""
        rng, taken = Random(f"{self.name} {seed}"), {problem.shown for problem in besides}
        for _ in range(attempts):
            made = self.make(rng)
            problem = Problem("", [made]) if isinstance(made, Question) else made
            if problem and problem.is_clear and problem.shown not in taken:
                taken.add(problem.shown)
                yield problem

    def variants(
        self, seed: int, count: int = N_VARIANTS, besides: Sequence[Problem] = ()
    ) -> list[Problem]:
        found = list(islice(self.draws(seed, MOST_DRAWS * count, besides), count))
        if len(found) < count:
            raise ValueError(f"The drill {self.name} has only {len(found)} variants, not {count}.")
        return found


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


@cache
def on_site(drill: Drill) -> list[Problem]:
    """Return the variants on the website, where anyone can read their solutions."""
    return drill.variants(SITE_SEED)


def all_drills() -> list[Drill]:
    """Return every drill in `practice.bank.kinds`, in the order of the book."""
    package = importlib.import_module("practice.bank.kinds")
    names = [
        f"practice.bank.kinds.{module.name}" for module in pkgutil.iter_modules(package.__path__)
    ]
    found = [each for name in names for each in vars(importlib.import_module(name)).values()]
    return sorted((each for each in found if isinstance(each, Drill)), key=lambda d: d.chapter)
