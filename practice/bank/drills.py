"""The kinds of drill, and the drawing of their variants from a seed."""

import importlib
import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from practice.bank.question import Question

SITE_SEED = 0
N_VARIANTS = 24
MOST_DRAWS = 200  # for each variant that is wanted

# A maker returns None for numbers that would be ambiguous, as through a tie, and is called again.
Maker = Callable[[Random], Question | None]


@dataclass(frozen=True)
class Drill:
    """One kind of question. Readers' progress is stored under `name`, so a name never changes."""

    name: str
    chapter: int
    title: str
    make: Maker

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


def drill(chapter: int, title: str) -> Callable[[Maker], Drill]:
    """Turn a function that makes one question into a kind of drill."""
    return lambda make: Drill(make.__name__.replace("_", "-"), chapter, title, make)


def all_drills() -> list[Drill]:
    """Return every drill in `practice.bank.kinds`, in the order of the book."""
    package = importlib.import_module("practice.bank.kinds")
    names = [
        f"practice.bank.kinds.{module.name}" for module in pkgutil.iter_modules(package.__path__)
    ]
    found = [each for name in names for each in vars(importlib.import_module(name)).values()]
    return sorted((each for each in found if isinstance(each, Drill)), key=lambda d: d.chapter)
