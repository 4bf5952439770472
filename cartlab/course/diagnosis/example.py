"""Show the worked case on which a function failed. All of it is in the visible check."""

import ast
import dataclasses
import textwrap
import traceback
from typing import Any

import numpy as np
import pandas as pd

from cartlab.course.diagnosis.case import Case
from cartlab.course.diagnosis.cells import names_in
from cartlab.course.diagnosis.functions import watch


def shown(value: Any) -> str:
    """Return a value as a student would type it, or its kind if it is long.

    >>> shown((np.array([1 / 3, 2]), {"a": np.True_}, len))
    "([0.3333, 2], {'a': True}, len)"
    """
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, pd.DataFrame):
        return shown(value.to_dict("list")) if value.size <= 12 else "a table"
    if isinstance(value, dict | list | tuple) and len(value) > 12:
        return f"{len(value)} values"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{shown(key)}: {shown(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return ("[{}]" if isinstance(value, list) else "({})").format(", ".join(map(shown, value)))
    if isinstance(value, float):
        return f"{value:z.4g}" if abs(value) < 1000 else f"{value:.6g}"
    if dataclasses.is_dataclass(value):
        return f"a {type(value).__name__}"
    return getattr(value, "__name__", None) or textwrap.shorten(repr(value), 80)


def _expected(case: Case) -> str:
    """Say what the failed `assert` expects, if it compares the result with a given value."""
    test = getattr(case.statement, "test", None)
    if isinstance(test, ast.Call) and ast.unparse(test.func).endswith("close"):
        sides = test.args[:2]
    elif isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq):
        sides = [test.left, test.comparators[0]]
    else:
        return ""
    if len(sides) < 2 or names_in(sides[1]) & set(case.answers):
        return ""
    frames = traceback.walk_tb(case.error.__traceback__)
    frame = next(frame for frame, _ in frames if frame.f_code is case.check.__code__)
    value = eval(ast.unparse(sides[1]), case.names | dict(frame.f_locals))
    return f" The check needs `{ast.unparse(sides[0])}` to be {shown(value)}."


def example(case: Case) -> str:
    """Return the check's last call of the student's function, its result, and the right one."""
    if not (case.hint and case.functions) or case.compared or "uses_library" in case.test:
        return ""
    calls = watch(case)
    if not calls:
        return ""
    arguments = ", ".join(f"{name}={shown(value)}" for name, value in calls[-1].given.items())
    return f"{calls[-1].name}({arguments}) returned {shown(calls[-1].result)}.{_expected(case)}"
