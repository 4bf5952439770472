"""Slips in the form of an answer. Each is found by undoing it, and trying the check again."""

import itertools
import math
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from cartlab.course.checksums import ONE_IN, flat, has_checksum
from cartlab.course.diagnosis.case import Case, Diagnosis
from cartlab.course.diagnosis.trials import Trial, try_with

ROUNDED = "Did you round too much? Type the formula, or give more decimal places."
SAFE_ODDS = 500  # a wrong answer passes such checksums too rarely to cause false diagnoses


def each(undo: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Return `undo` for every part of an answer. It raises if it does not suit a part."""

    def undo_all(answer: Any) -> Any:
        if isinstance(answer, dict):
            return {key: undo_all(part) for key, part in answer.items()}
        if isinstance(answer, list | tuple):
            return type(answer)(map(undo_all, answer))
        return undo(answer)

    return undo_all


def only(suits: Callable[[Any], Any], undo: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Return `undo`, which now raises for an answer that it does not suit."""

    def guarded(answer: Any) -> Any:
        if not suits(answer):
            raise ValueError
        return undo(answer)

    return guarded


def between(low: float, high: float, undo: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Return `undo` for an answer whose numbers all lie between `low` and `high`."""
    return each(only(lambda x: not np.any((np.asarray(x) < low) | (np.asarray(x) > high)), undo))


def of_type(kind: Any, undo: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Return `undo` for an answer of that type."""
    return only(lambda answer: isinstance(answer, kind), undo)


def _from_text(text: str) -> float:
    return float(text.rstrip("% ").replace(",", ".")) / (100 if "%" in text else 1)


def _joined(separator: str, pair: tuple[int, int]) -> float:
    whole, rest = pair
    return float(f"{whole:d}{separator}{rest:d}")


class Slip(NamedTuple):
    """How to undo a slip, and what to say. In `advice`, {0} is the answer's name."""

    undo: Callable[[Any], Any]
    advice: str
    keeps_hint: bool = False


COMMA = (
    "{0} is a pair of numbers, because a comma separates values in Python. "
    "Write a decimal point, as in 2.5, and no comma inside a number."
)
SWAPPED = "{0} has its keys and its values swapped. Write each entry as `key: value`."
# These keep the student's numbers, so it is enough that the check can now read the answer.
WRONG_TYPES = [
    Slip(of_type(tuple, partial(_joined, ".")), COMMA),
    Slip(
        each(of_type(str, _from_text)),
        "{0} is text. Give a number, with a decimal point, and with no quotes or % sign.",
    ),
    Slip(
        only(lambda x: hasattr(x, "__self__"), lambda method: method()),
        "{0} is a method that was not called. Put brackets after its name, as in `.mean()`.",
    ),
    Slip(
        of_type(list | tuple | np.ndarray | pd.Series | pd.DataFrame, lambda x: np.array(x).item()),
        "{0} is a list, tuple or array that holds one value. Give the value itself.",
    ),
    Slip(of_type(dict, lambda pairs: {value: key for key, value in pairs.items()}), SWAPPED),
]
# These give other numbers, which could pass a checksum by chance.
WRONG_NUMBERS = [
    Slip(
        between(-100, 100, lambda x: x / 100),
        "{0} is 100 times too large. Give a proportion, not a percentage: write 25% as 0.25.",
    ),
    Slip(
        between(-1, 1, lambda x: x * 100),
        "{0} is 100 times too small. The task asks for a percentage, or a number per 100.",
    ),
    Slip(
        between(0, 1, lambda x: 1 - x),
        "{0} is the complement, 1 minus what the task asks for. Check which cases you count.",
        keeps_hint=True,
    ),
    Slip(
        each(lambda x: -x),
        "{0} has the wrong sign. Check the order of your subtraction, and your minus signs.",
        keeps_hint=True,
    ),
    Slip(
        of_type(list | tuple | np.ndarray, lambda x: x[::-1]),
        "{0} has the right values in the opposite order. Use the order that the task gives.",
        keeps_hint=True,
    ),
    Slip(
        of_type(list | tuple | np.ndarray, sorted),
        "{0} has the right values in the wrong order. Sort them.",
        keeps_hint=True,
    ),
    Slip(
        each(of_type(str, lambda text: text.strip().lower())),
        "{0} has a capital letter or a space too many. Spell it exactly as the task does.",
    ),
]


def _parts(answer: Any) -> list[float | str]:
    return flat(list(answer.values()) if isinstance(answer, dict) else answer)


def _is_proof(case: Case, trial: Trial, new: set[float | str]) -> bool:
    """Tell whether a trial with the `new` numbers passed for a better reason than chance."""
    if trial.error or not (case.compared or trial.compared):
        return trial.error is None
    passed = [each for each in trial.compared if each.passes and new & set(each.answer)]
    odds = math.prod({each.expected: each.one_in or ONE_IN for each in passed}.values())
    # One weak checksum is enough only where the check also found the old number out of range.
    out_of_range = re.search("[<>]", case.test) and not re.search(
        r"\babs\b|has_checksum", case.test
    )
    return odds >= SAFE_ODDS or bool(
        out_of_range and any(new >= set(each.answer) for each in passed)
    )


def _undone(slip: Slip, values: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the corrections to try: each answer that the slip suits, and then groups of them."""
    undone = {}
    for name, value in values.items():
        with suppress(Exception):  # a slip that does not suit an answer may raise anything
            undone[name] = slip.undo(value)
    sizes = range(1, len(undone) + 1) if len(undone) <= 4 else (1, len(undone))
    return [dict(group) for n in sizes for group in itertools.combinations(undone.items(), n)]


def _found(case: Case, slip: Slip, names: dict[str, Any]) -> Diagnosis:
    name = next(iter(names))
    return Diagnosis(slip.advice.format(f"`{name}`"), case.line_of(name), slip.keeps_hint)


def wrong_type(case: Case) -> Diagnosis | None:
    """Find text, a method, a pair or a one-element array where a number belongs."""
    for slip in WRONG_TYPES:
        # Calling a method could change its object, so only those that compute are tried.
        values = {name: value for name, value in case.values.items() if _is_safe(value)}
        for undone in _undone(slip, values):
            if slip.advice == COMMA and not re.search(r"\d, ?\d", case.line_of(next(iter(undone)))):
                continue
            error = try_with(case, lambda _, undone=undone: undone).error  # type: ignore[misc]
            # Almost any dictionary can be turned round, so that must make the check pass.
            is_readable = not case.hint and isinstance(error, AssertionError)
            if error is None or (is_readable and slip.advice != SWAPPED):
                return _found(case, slip, undone)
    return None


def _is_safe(value: Any) -> bool:
    computing = ("mean", "sum", "min", "max", "std", "var", "median", "count", "item", "tolist")
    return not callable(value) or getattr(value, "__name__", "") in computing


def wrong_number(case: Case) -> Diagnosis | None:
    """Find a percentage, a complement, a wrong sign or a wrong order."""
    for slip in WRONG_NUMBERS:
        for undone in _undone(slip, case.values):
            with suppress(TypeError, ValueError):  # an answer such as a fitted tree has no parts
                pairs = [zip(_parts(case.names[n]), _parts(undone[n]), strict=True) for n in undone]
                new = {after for before, after in itertools.chain(*pairs) if before != after}
                if new and _is_proof(case, try_with(case, lambda _, u=undone: u), new):  # type: ignore[misc]
                    return _found(case, slip, undone)
    return None


def wrong_result(case: Case, name: str, result: Any) -> Diagnosis | None:
    """Find the same slips in what the function `name` returns. It last returned `result`."""
    for slip in WRONG_TYPES + WRONG_NUMBERS:
        if slip.keeps_hint and re.search("[<>]", case.test):
            continue  # many wrong results meet a mere bound
        if not (_is_safe(result) and _undone(slip, {name: result})):
            continue

        def corrected(names: dict[str, Any], undo: Any = slip.undo) -> dict[str, Any]:
            return {name: lambda *args, **options: undo(names[name](*args, **options))}

        if try_with(case, corrected).error is None:
            advice = slip.advice.format(f"The result of `{name}`")
            return Diagnosis(advice, case.line_of(name), slip.keeps_hint)
    return None


def _before_rounding(part: float | str, within: float) -> list[Any]:
    """Return the values that could have been rounded to `part`, about `within` apart."""
    if not isinstance(part, Real) or not part % 1:
        return [part]
    step = next((10.0**-n for n in range(1, 7) if round(part, n) == part), 0)
    return (
        list(np.arange(part - step / 2, part + step / 2, within)) if step > 2 * within else [part]
    )


def _may_round(code: str, answer: list[float | str]) -> bool:
    """Tell whether the code rounds, or has one of the answer's numbers typed in."""
    typed = {float(each) for each in re.findall(r"\d*\.\d+", code)}
    return bool(re.search(r"(?m)^(?!\s*print).*round\(", code) or typed & set(answer))


def rounded(case: Case) -> Diagnosis | None:
    """Find a number with few decimals, where a number that rounds to it has the checksum."""
    if not (case.hint and case.compared) or case.compared[-1].passes:
        return None
    if "has_checksum" not in case.test:
        return None
    answer, expected, within, one_in, _ = case.compared[-1]
    if case.cell and not _may_round(case.cell.source, answer):
        return None
    ranges = [_before_rounding(part, within) for part in answer]
    n = math.prod(map(len, ranges))
    # With many values to try, one passes by chance. So this stays a question, beside the hint.
    tried = (has_checksum(each, expected, within, one_in) for each in itertools.product(*ranges))
    return Diagnosis(ROUNDED, keeps_hint=True) if n > 1000 or (n > 1 and any(tried)) else None
