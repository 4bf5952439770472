"""What a student is asked at one time: one question, or a story and several questions about it."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from practice.bank.question import Figure, Question

NUMBER = re.compile(r"−?\d+(?:\.\d+)?")
# A number, a letter that names something, or a class that stands alone in a table or a list.
DATUM = re.compile(
    rf"{NUMBER.pattern}|\b([A-I]|II)\b"
    r"|(?<![a-z] )(?<!\*)\b(spam|ham|yes|no|edible|poisonous)\b"
)
GAP_BANDS = 5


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
        """What the student sees, without the data. Versions have it in common."""
        words = (f"{text} {figure.alt if figure else ''}" for text, figure in self.shown)
        return DATUM.sub("#", " ".join(words))

    @property
    def difficulty(self) -> tuple[Hashable, ...]:
        """What else versions have in common: the traps, and about how far the best is ahead."""
        found = [part.difficulty for part in self.parts]
        for part in (part for part in self.parts if part.losses):
            best, second, *_ = sorted(part.losses)
            traps = frozenset(DATUM.sub("#", mistake.explanation) for mistake in part.mistakes)
            found += [int(GAP_BANDS * best / second), traps]
        return tuple(found)

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)

    @property
    def is_clear(self) -> bool:
        return all(part.is_clear for part in self.parts) and not self.can_be_copied

    @property
    def can_be_copied(self) -> bool:
        """Whether every answer is a number in the sentences. A table may list the candidates."""
        lines = [line for text, _ in self.shown for line in text.splitlines()]
        numbers = NUMBER.findall(" ".join(line for line in lines if not line.startswith("|")))
        given = {float(number.replace("−", "-")) for number in numbers}
        return all(not part.choices and float(part.answer) in given for part in self.parts)
