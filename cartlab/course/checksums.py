"""Checksums, with which a visible check tests an answer without showing it."""

import hashlib
import itertools
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

ONE_IN = 50  # about one wrong answer in this many has the right answer's checksum

# Homework 4 of releases 1.0.0 and 1.1.0 holds the checksums of two test errors that changed when
# trees began to round their thresholds. In those notebooks, both the old and the new errors pass.
MOVED = {(17, 0.06): 119, (66, 0.06): 69}


class Comparison(NamedTuple):
    """The arguments and the result of one call of `has_checksum`."""

    answer: list[float | str]
    expected: int
    within: float
    one_in: int | None
    passes: bool


_log: ContextVar[list[Comparison] | None] = ContextVar("log", default=None)


@contextmanager
def comparisons() -> Iterator[list[Comparison]]:
    """Collect the calls of `has_checksum` that are made inside the `with` block."""
    log: list[Comparison] = []
    token = _log.set(log)
    try:
        yield log
    finally:
        _log.reset(token)


def flat(answer: Any) -> list[float | str]:
    """Return the words and the numbers of an answer."""
    if isinstance(answer, str):
        return [str(answer)]
    if isinstance(answer, Iterable) and getattr(answer, "ndim", None) != 0:
        return [part for each in answer for part in flat(each)]
    number = float(answer)
    return [number if math.isfinite(number) else str(number)]


def _parts(answer: object, within: float) -> list[int | str]:
    """Return an answer's words as they are, and its numbers as whole multiples of `within`."""
    return [each if isinstance(each, str) else math.floor(each / within) for each in flat(answer)]


def _digest(parts: Iterable[int | str], one_in: int | None) -> int:
    listed = list(parts)
    # `has_checksum` tries three values for each number, so the range grows to keep its odds.
    size = (one_in or ONE_IN) * 3 ** sum(isinstance(part, int) for part in listed)
    size += 7 if one_in else 0  # with a round size, many round numbers would share a checksum
    # Adding the last number, and not hashing it, puts the other passing values far from it.
    last = listed.pop() if one_in and listed and isinstance(listed[-1], int) else 0
    return (int.from_bytes(hashlib.sha256(repr(listed).encode()).digest()) + int(last)) % size


def checksum(answer: object, within: float = 0.001, one_in: int | None = None) -> int:
    """Return the number to give `has_checksum` for a number, a word or a short list of them.

    `answer` is the right answer. Give the same tolerance, `within`, and the same `one_in` to both
    functions.

    About one wrong answer in `one_in` passes. For a single number, the other values that pass are
    about `3 * one_in * within` apart, so a mistake that lands near the right answer never passes.
    A larger `one_in` leaves fewer candidates to a student who tries every number. Use 50 for one
    proportion, and 1000 for two or more numbers. Without `one_in`, one wrong answer in 50 passes,
    near or far.

    >>> checksum(3 / 8)
    95
    """
    return _digest(_parts(answer, within), one_in)


def has_checksum(
    answer: object, expected: int, within: float = 0.001, one_in: int | None = None
) -> bool:
    """Tell whether `answer` is probably the one whose `checksum` is `expected`.

    An answer whose numbers are all within `within` of the right ones always passes. So does about
    one wrong answer in `one_in`, or in 50, and so a checksum does not show which number is right.

    >>> has_checksum(0.3755, 95), has_checksum(0.625, 95)
    (True, False)
    """
    nearby: list[list[int | str]] = [
        [part] if isinstance(part, str) else [part - 1, part, part + 1]
        for part in _parts(answer, within)
    ]
    # No task asks for more parts than this, and a long array would take too long.
    tried = itertools.product(*nearby) if len(nearby) <= 6 else ()
    found = {_digest(parts, one_in) for parts in tried}
    passes = expected in found or (not one_in and MOVED.get((expected, within)) in found)
    if (log := _log.get()) is not None:
        log.append(Comparison(flat(answer), expected, within, one_in, passes))
    return passes
