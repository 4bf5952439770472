"""The questions that the website shows, and some others, drawn once for all the tests."""

from functools import cache

import pytest

from practice.bank.drills import all_drills, on_site

DRILLS = all_drills()
ON_SITE = {drill.name: on_site(drill) for drill in DRILLS}
QUESTIONS = [
    part for problems in ON_SITE.values() for problem in problems for part in problem.parts
]
each_drill = pytest.mark.parametrize("drill", DRILLS, ids=lambda drill: drill.name)


def named(name):
    return next(drill for drill in DRILLS if drill.name == name)


@cache
def many(drill):
    """Return the problems of the site, and some from each of eight other seeds."""
    return on_site(drill) + [each for seed in range(1, 9) for each in drill.variants(seed, 4)]


def many_parts(drill):
    return [part for problem in many(drill) for part in problem.parts]
