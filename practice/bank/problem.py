"""What a student is asked at one time: one question, or a story and several questions about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from practice.bank.question import Figure, Question, Value

# A number, or a class that stands alone in a table or a list, and so is data and not a word.
DATUM = re.compile(r"−?\d+(\.\d+)?|(?<![a-z] )(?<!\*)\b(spam|ham|yes|no|edible|poisonous)\b")


@dataclass(frozen=True)
class Problem:
    """The story's `text` and `figure`, and its `parts`. A single question needs no story."""

    text: str
    parts: Sequence[Question]
    figure: Figure | None = None

    @property
    def shown(self) -> tuple[tuple[str, Figure | None], ...]:
        """What the student sees. Two problems that show the same are the same."""
        pieces: list[Problem | Question] = [self, *self.parts]
        return tuple((piece.text, piece.figure) for piece in pieces)

    @property
    def wording(self) -> str:
        """What the student sees and must explain, without the data. Versions have it in common."""
        words = (f"{text} {figure.alt if figure else ''}" for text, figure in self.shown)
        return DATUM.sub("#", " ".join([*words, *(p for part in self.parts for p in part.rubric)]))

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)

    @property
    def is_clear(self) -> bool:
        return all(part.is_clear for part in self.parts)

    def followed(self, part: Question) -> list[tuple[tuple[Value, ...], Value]]:
        """Return known mistakes in the earlier parts, each with the answer that follows from it."""
        if part.follows is None:
            return []
        combinations = product(*(self.parts[k].values for k in part.follows.parts))
        cases = [(earlier, part.follows.value(*earlier)) for earlier in combinations]
        return [
            (given, value) for given, value in cases if value is not None and value != part.answer
        ]
