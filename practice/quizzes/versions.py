"""One problem for each version of a paper, with the same wording and other numbers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import cycle, islice

from practice.bank.drills import Drill
from practice.bank.problem import Problem

ATTEMPTS = 3000
SPARE = 3  # problems to choose among, for each version


def parallel(drill: Drill, seed: int, count: int, besides: Sequence[Problem]) -> list[Problem]:
    """Return `count` problems that are equally hard, and that differ in their answers if they can.

    A kind that has too few problems with one wording repeats them. That is fairer than to ask one
    version an easier question.
    """
    by_wording: dict[str, list[Problem]] = defaultdict(list)
    for problem in drill.draws(seed, ATTEMPTS, besides):
        alike = by_wording[problem.wording]
        alike.append(problem)
        if len(alike) == SPARE * count:
            break
    seen: Counter[tuple[object, ...]] = Counter()

    def repeats(problem: Problem) -> int:
        answers = tuple(part.answer for part in problem.parts)
        seen[answers] += 1
        return seen[answers]

    commonest = max(by_wording.values(), key=len)
    return list(islice(cycle(sorted(commonest, key=repeats)), count))
