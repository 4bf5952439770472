"""One problem for each version of a paper, with the same wording and other numbers."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import cycle, islice

from practice.bank.drills import Drill
from practice.bank.problem import Problem

ATTEMPTS = 3000
SPARE = 6  # problems to choose among, for each version


def shared_marks(one: Problem, other: Problem) -> int:
    """Return the marks that a student earns by copying the answers of the other version."""
    pairs = zip(one.parts, other.parts, strict=True)
    return sum(own.marks for own, theirs in pairs if own.answer == theirs.answer)


def parallel(drill: Drill, seed: int, count: int, besides: Sequence[Problem]) -> list[Problem]:
    """Return `count` problems that are equally hard, and that differ in their answers if they can.

    A kind that has too few problems of one wording and difficulty repeats them. That is fairer
    than to ask one version an easier question.
    """
    groups: dict[Hashable, list[Problem]] = defaultdict(list)
    for problem in drill.draws(seed, ATTEMPTS, besides):
        alike = groups[problem.wording, problem.difficulty]
        alike.append(problem)
        if len(alike) == SPARE * count:
            break
    left = max(groups.values(), key=len)
    chosen: list[Problem] = []
    while left and len(chosen) < count:
        chosen.append(min(left, key=lambda new: sum(shared_marks(new, old) for old in chosen)))
        left.remove(chosen[-1])
    return list(islice(cycle(chosen), count))
