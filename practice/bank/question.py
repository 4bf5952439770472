"""One question: its text, its answer, its worked solution, and the mistakes that it knows."""

import math
import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

Value = int | float | Fraction | str
SMALLEST = 0.001  # Canvas refuses numbers much nearer to 0, and they do not suit pencil and paper.
STEP_ERROR = 0.0005  # of a step on the way to the answer, when it is rounded to 3 decimal places
LEAD = 0.01  # The best candidate must win by this much, so that rounding cannot change the winner.


class Mistake(NamedTuple):
    """The answer that a known mistake gives, and a sentence that explains the mistake."""

    value: Value
    explanation: str


class Figure(NamedTuple):
    """A picture in SVG, and words that give all that is needed to answer without it.

    A picture that is tall for the sake of phones also has a `wide` form, for paper.
    """

    svg: str
    alt: str
    wide: str = ""


class FollowThrough(NamedTuple):
    """How an answer follows from the student's earlier answers, so that a slip costs marks once.

    `rule` says it in words, for a marker. `accepts` says it for the page: each choice or formula
    that may follow, and when. Both `{"a / (a + b)": ""}` and `{"Keep it": "d ≥ 0.7 and 1 > e"}` are
    examples. A letter is the number that was typed in that part, or the index of its choice.
    """

    rule: str
    accepts: Mapping[str, str]


@dataclass(frozen=True)
class Question:
    """A question with one answer. Its texts are Markdown without TeX, which every platform shows.

    An `int` answer is a count and must be exact. A `Fraction` or a `float` may be rounded. A `str`
    makes a multiple-choice question, whose other choices are the values of the `mistakes`.
    `by_cartlab` finds the answer again from the question's data, with `cartlab` wherever that has
    the method. Tests call it. Only a question about words has none. If the question asks for the
    best of several candidates, `losses` holds the loss of each, so that a tie can be refused.

    On paper, each step of the `method` earns a mark, and the answer earns one more. The answer is
    wanted to `places` decimal places. `magnifies` is how many times larger the error of a rounded
    step can be in the answer: 150 if the step is multiplied by 150.

    A choice that has a `rubric` is printed without its choices. The student writes a sentence or
    two, and each point of the rubric earns a mark.

    The versions of a paper agree in `difficulty`. It is anything that changes how hard the question
    is, and that its words and its `losses` do not show, such as whether a wrong shortcut works.
    """

    text: str
    answer: Value
    solution: str
    mistakes: Sequence[Mistake]
    by_cartlab: Callable[[], Any] | None = None
    figure: Figure | None = None
    losses: Sequence[float | Fraction] = ()
    method: Sequence[str] = ()
    places: int = 3
    magnifies: float = 1
    rubric: Sequence[str] = ()
    follows: FollowThrough | None = None
    difficulty: Hashable = None

    @property
    def values(self) -> list[Value]:
        """The answer, and then the value of each known mistake."""
        return [self.answer, *(mistake.value for mistake in self.mistakes)]

    @property
    def choices(self) -> list[str]:
        """The choices in alphabetical order, which gives no clue. A number has none."""
        if not isinstance(self.answer, str):
            return []
        # Padding puts "Depth 8" before "Depth 20".
        return sorted(
            map(str, self.values),
            key=lambda choice: re.sub(r"\d+", lambda n: n[0].zfill(4), choice),
        )

    @property
    def instruction(self) -> str:
        """How exact the answer must be."""
        if isinstance(self.answer, str):
            return "Choose one answer."
        if isinstance(self.answer, int):
            return "Give a whole number."
        places = "1 decimal place" if self.places == 1 else f"{self.places} decimal places"
        return f"If you round your answer, keep at least {places}."

    @property
    def marks(self) -> int:
        return len(self.rubric) or len(self.method) + 1

    def tolerance(self, value: Value) -> float:
        """Return how far a typed number may be from `value`, and still count as that value."""
        if isinstance(value, str) or (isinstance(self.answer, int) and value % 1 == 0):
            return 0
        return round(0.5 * 10.0**-self.places + self.magnifies * STEP_ERROR, 4)

    @property
    def is_clear(self) -> bool:
        """Whether one candidate is the best, and no typed answer could be taken for two values."""
        if not self.mistakes or (self.losses and sorted(self.losses)[1] - min(self.losses) < LEAD):
            return False
        if isinstance(self.answer, str):
            return len(set(self.values)) == len(self.values)
        numbers = [float(value) for value in self.values]
        if not all(math.isfinite(x) and (x == 0 or abs(x) >= SMALLEST) for x in numbers):
            return False

        def reach(x: float) -> float:
            """Return how far from x a reader may land, even one who keeps only two digits."""
            tolerance = self.tolerance(x)
            return tolerance and max(tolerance, 0.005 if abs(x) >= 0.1 else 0)

        return all(abs(a - b) > 1.5 * (reach(a) + reach(b)) for a, b in combinations(numbers, 2))
