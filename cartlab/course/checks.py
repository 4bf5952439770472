"""What the checks in a homework notebook need beyond a plain `assert`."""

import hashlib
import itertools
import math
import sys
import traceback
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from types import FrameType
from typing import Any

ONE_IN = 50  # about one wrong answer in this many has the right answer's checksum
ROUNDED = "Or did you round too much? Type the formula, or give more decimal places."

# Homework 4 of releases 1.0.0 and 1.1.0 holds the checksums of two test errors that changed when
# trees began to round their thresholds. In those notebooks, both the old and the new errors pass.
MOVED = {(17, 0.06): 119, (66, 0.06): 69}

# A right method with a rounded result must not be told only that the method is wrong.
_refused_a_rounded_number = ContextVar("refused_a_rounded_number", default=False)


def uses_library(
    call: Callable[[], object], banned: tuple[str, ...] = ("cartlab", "sklearn")
) -> bool:
    """Run `call()`, and tell whether it entered a function whose full name starts as in `banned`.

    It watches the calls that are made, so an alias or a helper function hides nothing.

    >>> import statistics
    >>> uses_library(lambda: statistics.mean([1, 2]), banned=("statistics",))
    True
    >>> uses_library(lambda: sum([1, 2]) / 2, banned=("statistics",))
    False
    """
    entered = set()

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "call":
            entered.add(f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}")

    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        call()
    finally:
        sys.setprofile(previous)
    return any(name.startswith(banned) for name in entered)


def _flat(answer: Any) -> list[float | str]:
    """Return the words and the numbers of an answer."""
    if isinstance(answer, str):
        return [str(answer)]
    if isinstance(answer, Iterable) and getattr(answer, "ndim", None) != 0:
        return [part for each in answer for part in _flat(each)]
    number = float(answer)
    return [number if math.isfinite(number) else str(number)]


def _parts(answer: object, within: float) -> list[int | str]:
    """Return an answer's words as they are, and its numbers as whole multiples of `within`."""
    return [each if isinstance(each, str) else math.floor(each / within) for each in _flat(answer)]


def _looks_rounded(answer: object, within: float) -> bool:
    """Tell whether it has decimals, but so few that rounding could move it more than `within`."""
    decimals = math.ceil(math.log10(0.5 / within)) - 1
    numbers = [part for part in _flat(answer) if isinstance(part, float) and part % 1]
    return bool(numbers) and all(round(number, decimals) == number for number in numbers)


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
    _refused_a_rounded_number.set(not passes and _looks_rounded(answer, within))
    return passes


def _outcome(error: Exception, check: Callable[[], None]) -> tuple[str, str]:
    """Return the state of a check that raised `error`, and what to tell the student."""
    if isinstance(error, AssertionError):
        return "fails", f"{error} {ROUNDED}" if _refused_a_rounded_number.get() else str(error)
    if isinstance(error, NotImplementedError):
        return "not begun", "Replace `raise NotImplementedError()` with your code, and run it."
    in_notebook = [
        frame.f_code.co_qualname.split(".")[0]
        for frame, _ in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is check.__globals__
    ]
    kind = type(error).__name__
    if called := [name for name in in_notebook if name != check.__name__]:
        return "fails", (
            f"The function `{called[0]}` stopped with {kind}. An arrow in the error shows the line."
        )
    if isinstance(error, NameError):
        return "not begun", (
            f"`{error.name}` has no value yet. Check its spelling, and run your answer's cell."
        )
    return "fails", (
        f"The check stopped with {kind}. Compare your answer's names, types and shapes with the "
        "task. A function must `return` its result, not print it."
    )


class TaskChecks:
    """Runs the checks of one assignment, and remembers how each of them last ended.

    `checks_per_task` gives the number of checks in task 1, task 2 and so on.

    >>> task_checks = TaskChecks(checks_per_task=[1, 2])
    >>> @task_checks.run(task=1)
    ... def check_total():
    ...     assert 2 + 2 == 4, "Add the two numbers."
    Task 1, total: this check passes.
    """

    def __init__(self, checks_per_task: list[int]) -> None:
        self.checks_per_task = dict(enumerate(checks_per_task, start=1))
        self.outcomes: dict[int, dict[str, tuple[str, str]]] = {
            task: {} for task in self.checks_per_task
        }

    def run(self, task: int) -> Callable[[Callable[[], None]], None]:
        """Return a decorator that runs a check at once. It says so or raises, as the check ends.

        `task` is the number of its task. A check is a function so that its variables
        do not replace the student's.
        """

        def run_now(check: Callable[[], None]) -> None:
            __tracebackhide__ = True  # IPython then leaves this frame out of an error's traceback
            name = check.__name__.removeprefix("check_").replace("_", " ")
            self.outcomes[task].pop(name, None)  # an interrupted check keeps no earlier pass
            _refused_a_rounded_number.set(False)
            try:
                check()
            except Exception as error:
                _, advice = self.outcomes[task][name] = _outcome(error, check)
                if not isinstance(error, AssertionError):
                    error.add_note(advice)
                elif _refused_a_rounded_number.get():
                    error.add_note(ROUNDED)
                raise
            self.outcomes[task][name] = "passes", ""
            print(f"Task {task}, {name}: this check passes.")

        return run_now

    def _state(self, task: int) -> str:
        outcomes, total = self.outcomes[task].values(), self.checks_per_task[task]
        if hints := [hint for state, hint in outcomes if state == "fails"]:
            return f"FAILS. {hints[0]}"
        passed = sum(state == "passes" for state, _ in outcomes)
        if total == 0 and not passed:
            return "has no check here. It is marked after you hand in."
        if 0 < passed < total:
            return f"not finished (checks passed: {passed} of {total})"
        return "passes" if passed else "not begun"

    def report(self) -> None:
        """Print which tasks pass, which fail and which are not begun."""
        for task in self.checks_per_task:
            print(f"Task {task}: {self._state(task)}")
        print("\nThis shows each check as you last ran it.")
        print("A task is 'not begun' until you run its checks.")
        print("A pass does not promise full marks.")
        print("When your work is marked, hidden tests check more.")
