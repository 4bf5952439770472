"""One question: its text, its answer, its worked solution, and the mistakes that it knows."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

Value = int | float | Fraction | str
SMALLEST = 0.001  # Canvas refuses numbers much nearer to 0, and they do not suit pencil and paper.
LEAD = 0.01  # The best candidate must win by this much, so that rounding cannot change the winner.


class Mistake(NamedTuple):
    """The answer that a known mistake gives, and a sentence that explains the mistake."""

    value: Value
    explanation: str


class Figure(NamedTuple):
    """A picture in SVG, and words that give all that is needed to answer without it."""

    svg: str
    alt: str


@dataclass(frozen=True)
class Question:
    """A question with one answer. Its texts are Markdown without TeX, which every platform shows.

    An `int` answer is a count and must be exact. A `Fraction` or a `float` may be rounded. A `str`
    makes a multiple-choice question, whose other choices are the values of the `mistakes`.
    `by_cartlab` finds the answer again from the question's data, with `cartlab` wherever that has
    the method. Tests call it. If the question asks for the best of several candidates, `losses`
    holds the loss of each, so that a tie for the lowest can be refused.
    """

    text: str
    answer: Value
    solution: str
    mistakes: Sequence[Mistake]
    by_cartlab: Callable[[], Any]
    figure: Figure | None = None
    losses: Sequence[float | Fraction] = ()

    @property
    def shown(self) -> tuple[str, Figure | None]:
        """What the student sees. Two questions that show the same are the same."""
        return self.text, self.figure

    @property
    def choices(self) -> list[str]:
        """The choices in alphabetical order, which gives no clue. A number has none."""
        if not isinstance(self.answer, str):
            return []
        return sorted([self.answer, *(str(mistake.value) for mistake in self.mistakes)])

    @property
    def instruction(self) -> str:
        """How exact the answer must be."""
        if isinstance(self.answer, str):
            return "Choose one answer."
        if isinstance(self.answer, int):
            return "Give a whole number."
        return "Give at least 3 decimal places, if the answer has that many."

    def tolerance(self, value: Value) -> float:
        """Return how far a typed number may be from `value`, and still count as that value.

        Two decimal places always suffice, or three for a value below 0.1. The instruction asks for
        more than that, so that a little rounding on the way to the answer does no harm.
        """
        if isinstance(value, str) or (isinstance(self.answer, int) and value % 1 == 0):
            return 0
        return 0.005 if abs(float(value)) >= 0.1 else 0.0005

    @property
    def is_clear(self) -> bool:
        """Whether one candidate is the best, and no typed answer could be taken for two values."""
        if self.losses and sorted(self.losses)[1] - min(self.losses) < LEAD:
            return False
        values = [self.answer, *(mistake.value for mistake in self.mistakes)]
        if isinstance(self.answer, str):
            return len(set(values)) == len(values)
        numbers = [float(value) for value in values]
        if not all(math.isfinite(x) and (x == 0 or abs(x) >= SMALLEST) for x in numbers):
            return False
        return all(
            abs(a - b) > 1.5 * (self.tolerance(a) + self.tolerance(b))
            for a, b in combinations(numbers, 2)
        )
