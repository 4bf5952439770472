"""Multiple-choice questions whose options stay the same, while the right one changes."""

from collections.abc import Iterable, Mapping
from typing import Any

from practice.bank.question import Mistake, Question, Value

RISES, FALLS, SAME, EITHER = "It rises", "It falls", "It stays the same", "It can rise or fall"
SEE_THE_REASON = "Part (b) is about the reason."  # A solution here would answer that part.


def choose(
    text: str, answer: str, why_not: Mapping[str, str], solution: str, **more: Any
) -> Question:
    """Ask for one of the options in `why_not`, which says what is wrong with each when it is wrong.

    The other arguments go to `Question`.
    """
    mistakes = [Mistake(option, why) for option, why in why_not.items() if option != answer]
    return Question(text, answer, solution, mistakes, **more)


def direction(before: float, after: float) -> str:
    return SAME if abs(after - before) < 1e-9 else RISES if after > before else FALLS


def telling(answer: Value, mistakes: Iterable[Mistake]) -> list[Mistake]:
    """Return the mistakes that can be told from their values. Small counts are often equal."""
    mistakes = list(mistakes)
    values = [answer, *(mistake.value for mistake in mistakes)]
    return [mistake for mistake in mistakes if values.count(mistake.value) == 1]
