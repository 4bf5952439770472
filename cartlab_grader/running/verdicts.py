"""All that may come back from a process that holds a hidden test: the number of one of these."""

import builtins
from dataclasses import replace

from cartlab_grader.notebooks.explanations import BEGIN_HIDDEN, fixed_messages
from cartlab_grader.shared import CAUSES, PATCHED, Failure, Step

KINDS = [
    "an error",
    PATCHED,
    "BdbQuit",
    "TooMuchOutput",
    *(k for k, v in vars(builtins).items() if isinstance(v, type) and issubclass(v, BaseException)),
]


def verdicts_of(step: Step) -> list[Failure]:
    """Return the ways in which this step may be said to have failed. The first fits any failure."""
    line = step.source.partition(BEGIN_HIDDEN)[0].count("\n") + 1
    found = [
        *map(Failure, KINDS),
        *(Failure(KINDS[0], cause=cause) for cause in CAUSES),
        *(Failure("AssertionError", text) for text in sorted(fixed_messages(step.source))),
    ]
    return [replace(each, line=line) for each in found]
