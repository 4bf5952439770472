"""Say what an answer is, when it is None, nan, or something that the check cannot use."""

import re
from collections.abc import Sized
from numbers import Number
from typing import Any

import numpy as np

from cartlab.course.diagnosis.case import Case, Diagnosis
from cartlab.course.diagnosis.cells import names_in

NAN = (
    "{0} is or holds nan, which means 'not a number'. It comes from 0 / 0, from the mean of no "
    "rows, or from a missing value. Look for a group that is empty."
)


def has_nan(value: Any) -> bool:
    """Tell whether it is nan, or a list or an array with a nan."""
    if isinstance(value, list | tuple):
        return any(map(has_nan, value))
    return isinstance(value, float | np.ndarray) and bool(np.any(value != value))


def described(value: Any) -> str:
    """Return a value's type and size in words.

    >>> described([1, 2]), described({"a": 1})
    ('a list of length 2', "a dictionary with the keys 'a'")
    """
    if isinstance(value, dict):
        keys = ", ".join(
            repr(getattr(key, "item", lambda key=key: key)()) for key in list(value)[:8]
        )
        return f"a dictionary with the keys {keys}" if value else "an empty dictionary"
    if isinstance(value, str | Number):
        return "text" if isinstance(value, str) else "a single number"
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    length = f" of length {len(value)}" if isinstance(value, Sized) else ""
    return f"a {type(value).__name__}{length}"


def no_number(case: Case) -> Diagnosis | None:
    """Find an answer that is None, `...` or nan."""
    for name, value in case.values.items():
        line = case.line_of(name)
        if case.hint and name not in names_in(case.statement):
            continue
        if value is None and re.search(r"\bprint\(", line):
            advice = f"`{name}` is None, because `print` returns nothing. Store the value itself."
            return Diagnosis(advice, line)
        if value is None or value is ...:
            advice = (
                f"`{name}` is {value}. Give it your answer. A function with no `return`, or a "
                "method such as `.sort()`, gives None."
            )
            return Diagnosis(advice, line)
        if has_nan(list(value.values()) if isinstance(value, dict) else value):
            return Diagnosis(NAN.format(f"`{name}`"), line)
    return None


def unusable(case: Case) -> Diagnosis | None:
    """Describe the answers in the statement at which the check itself met an error."""
    if case.hint or not case.in_check or not case.values:
        return None
    used = [name for name in case.values if name in names_in(case.statement)] or list(case.values)
    # Most answers are single numbers, so any other is the likelier cause.
    used = [name for name in used if not isinstance(case.values[name], Number)] or used
    facts = " ".join(f"`{name}` is {described(case.values[name])}." for name in used)
    if case.stop.kind == "KeyError":
        advice = f"The check looks for the key {case.stop.message}. Use the keys of the task."
    else:
        advice = "The check cannot use that. Compare the type and the length with the task."
    return Diagnosis(f"{facts} {advice}", case.line_of(used[0]), error=case.stop.summary)
