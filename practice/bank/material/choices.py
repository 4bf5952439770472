"""Multiple-choice questions whose options stay the same, while the right one changes."""

from collections.abc import Iterable, Mapping
from typing import Any

from practice.bank.question import Mistake, Question, Value

RISES, FALLS, SAME, EITHER = "It rises", "It falls", "It stays the same", "It can rise or fall"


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
    """Return one mistake for each wrong value, with all its causes. Small counts often agree."""
    causes: dict[Value, list[str]] = {}
    for value, explanation in dict.fromkeys(mistakes):
        if value != answer:
            causes.setdefault(value, []).append(explanation)
    return [Mistake(value, " Another possible cause: ".join(why)) for value, why in causes.items()]
