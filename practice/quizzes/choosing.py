"""Which kinds of question a paper asks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from cartlab.course.outline import sections
from practice.bank.drills import Drill, chapter_file

N_QUESTIONS = 12
FULL_ENOUGH = 0.75  # The questions must take at least this part of the time that is allowed.


class ImpossibleError(ValueError):
    """The bank cannot make the paper that was asked for. The message says what it can make."""


def minutes_of(drills: Sequence[Drill]) -> int:
    return sum(drill.minutes for drill in drills)


@dataclass(frozen=True)
class Request:
    """A paper has all the `required` kinds, then `preferred` ones, and then `others`."""

    required: Sequence[Drill] = ()
    preferred: Sequence[Drill] = ()
    others: Sequence[Drill] = ()
    minutes: int | None = None
    questions: int | None = None
    extras: bool = False

    @property
    def available(self) -> list[Drill]:
        """A number of questions may need more kinds than the core has. Extras then come last."""
        others = [d for d in self.others if self.extras or self.questions or not d.section.is_extra]
        return list(dict.fromkeys([*self.required, *self.preferred, *others]))

    def share(self, chosen: list[Drill]) -> float:
        """Return the time that is left for each chapter that has no question yet."""
        waiting = {drill.chapter for drill in self.others} - {drill.chapter for drill in chosen}
        return ((self.minutes or math.inf) - minutes_of(chosen)) / max(1, len(waiting))

    def rank(self, drill: Drill, chosen: list[Drill]) -> tuple[float, ...]:
        """Return a key that is lowest for the kind that the paper needs most."""
        if drill in self.preferred:
            return (-1, self.preferred.index(drill))
        neighbours = [each for each in chosen if each.chapter == drill.chapter]
        return (
            drill.section.is_extra and not self.extras,
            minutes_of(neighbours) if self.minutes else len(neighbours),
            max(0, drill.minutes - self.share(chosen)),
            not drill.main,
            any(each.anchor == drill.anchor for each in neighbours),
            minutes_of([each for each in chosen if each.reasoning == drill.reasoning]),
        )


def choose_kinds(request: Request, seed: int) -> list[Drill]:
    """Return the kinds in the book's order.

    The chapters take turns. Each gives its main kind first, if that leaves the others their share
    of the time. Then come its other sections, with calculation and reasoning in balance.
    """
    available, chosen = request.available, list(request.required)
    count = request.questions
    if count is None:
        count = len(available) if request.minutes else max(N_QUESTIONS, len(chosen))
    elif not max(1, len(chosen)) <= count <= len(available):
        raise ImpossibleError(
            f"this choice has {len(available)} kinds, so ask for {max(1, len(chosen))} to "
            f"{len(available)} questions."
        )
    left = [d for d in Random(seed).sample(available, len(available)) if d not in chosen]
    while len(chosen) < count:
        if request.minutes:
            # Leave time for the shortest kinds to make up a fixed number of questions.
            still = count - len(chosen) - 1 if request.questions else 0
            spare = request.minutes - minutes_of(chosen)
            left = [d for d in left if d.minutes + shortest(left, still, d) <= spare]
        if not left:
            break
        chosen.append(min(left, key=lambda drill: request.rank(drill, chosen)))
        left.remove(chosen[-1])
    check_time(request, chosen)
    return sorted(chosen, key=in_the_book)


def shortest(drills: Sequence[Drill], count: int, besides: Drill | None = None) -> int:
    """Return the least time that `count` of these kinds take."""
    return sum(sorted(drill.minutes for drill in drills if drill != besides)[:count])


def in_the_book(drill: Drill) -> tuple[int, int]:
    return drill.chapter, list(sections(chapter_file(drill.chapter))).index(drill.anchor)


def check_time(request: Request, chosen: list[Drill]) -> None:
    minutes, taken = request.minutes, minutes_of(chosen)
    if minutes is None:
        return
    if taken > minutes or len(chosen) < (request.questions or 1):
        optional = [drill for drill in request.available if drill not in request.required]
        more = max(0, (request.questions or 1) - len(request.required))
        least = minutes_of(request.required) + shortest(optional, more)
        raise ImpossibleError(
            f"these questions take at least {least} minutes, and the paper has {minutes}. Allow "
            "more minutes, or ask for fewer questions."
        )
    if taken < FULL_ENOUGH * minutes:
        remedy = "Ask for more questions" if request.questions else "Add chapters with --chapters"
        with_extras = minutes_of(list(dict.fromkeys([*request.available, *request.others])))
        if with_extras > minutes_of(request.available) and not request.questions:
            remedy = f"With --extras there are {with_extras}. Or add chapters"
        raise ImpossibleError(
            f"this choice gives only {taken} minutes of questions, and the paper has {minutes}. "
            f"{remedy}, or allow fewer minutes."
        )
