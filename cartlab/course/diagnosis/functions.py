"""Slips that show when a student's function is watched while the check calls it."""

import ast
import copy
import inspect
import io
from collections.abc import Iterable
from contextlib import redirect_stdout, suppress
from typing import Any, NamedTuple

import numpy as np

from cartlab.course.diagnosis.case import Case, Diagnosis, statement_at
from cartlab.course.diagnosis.cells import names_in
from cartlab.course.diagnosis.corrections import wrong_result
from cartlab.course.diagnosis.trials import try_with
from cartlab.course.diagnosis.values import NAN, described, has_nan


class Call(NamedTuple):
    """One call of a student's function, with the arguments that it was given and changed."""

    name: str
    given: dict[str, Any]
    changed: list[str]
    result: Any
    printed: bool


def _contents(argument: Any) -> object:
    """Return something that differs after an array, a table or a list is changed."""
    if isinstance(argument, Iterable):
        with suppress(ValueError):
            return repr(np.asarray(argument, dtype=object).tolist())
    return None


def watch(case: Case) -> list[Call]:
    """Return the calls that the check makes before it fails."""
    calls = []

    def watched(name: str, function: Any) -> Any:
        def call(*args: Any, **options: Any) -> Any:
            given = inspect.signature(function).bind(*args, **options).arguments
            before = {key: _contents(value) for key, value in given.items()}
            kept = {key: copy.copy(value) for key, value in given.items()}
            with redirect_stdout(io.StringIO()) as printed:
                result = function(*args, **options)
            changed = [key for key, value in given.items() if _contents(value) != before[key]]
            calls.append(Call(name, kept, changed, result, bool(printed.getvalue())))
            return result

        return call

    try_with(case, lambda names: {name: watched(name, names[name]) for name in case.functions})
    return calls


def _definition(case: Case, name: str) -> ast.stmt:
    function = case.names[name]
    return statement_at(function, function.__code__.co_firstlineno)


def _returns_nothing(case: Case, call: Call) -> Diagnosis:
    nodes = list(ast.walk(_definition(case, call.name)))
    prints = [n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func) == "print"]
    returns = [node.value for node in nodes if isinstance(node, ast.Return) and node.value]
    if call.printed and all(value in prints for value in returns):
        advice = "prints its result, and returns nothing. Write `return` in place of `print`."
        last = max(prints, key=lambda node: node.lineno, default=None)
        return Diagnosis(f"`{call.name}` {advice}", ast.unparse(last) if last else "")
    advice = (
        "returned None for the check's example. Make sure that every path ends in `return` with "
        "a value. A method such as `.sort()` or `.append()` returns None."
        if returns
        else "returns nothing. End it with `return` and your result."
    )
    return Diagnosis(f"`{call.name}` {advice}", case.line_of(call.name), keeps_hint=bool(returns))


def _changes_input(case: Case, calls: list[Call]) -> Diagnosis | None:
    call = next((each for each in calls if each.changed), None)
    if call is None:
        return None

    def on_copies(names: dict[str, Any]) -> dict[str, Any]:
        function = names[call.name]
        return {call.name: lambda *args, **options: function(*copy.deepcopy(args), **options)}

    name = call.changed[0]
    if try_with(case, on_copies).error:
        if sum(isinstance(each, np.ndarray) for each in call.given.values()) < 2:
            return None
        advice = f"`{call.name}` changes `{name}`, which then no longer matches the other array."
        return Diagnosis(f"{advice} Work on a copy.", case.line_of(call.name), keeps_hint=True)
    advice = f"`{call.name}` changes its argument `{name}`. Start with `{name} = {name}.copy()`."
    return Diagnosis(advice, case.line_of(call.name))


def _ignores_argument(case: Case, call: Call) -> Diagnosis | None:
    definition = _definition(case, call.name)
    unused = [name for name in call.given if name not in names_in(definition)]
    if not (unused and isinstance(definition, ast.FunctionDef)):
        return None
    advice = f"`{call.name}` never uses its argument `{unused[0]}`. The result should depend on it."
    return Diagnosis(advice, case.line_of(call.name), keeps_hint=True)


def function_slip(case: Case) -> Diagnosis | None:
    """Find a missing `return`, a changed or unused argument, or a result in the wrong form."""
    if not (case.functions and case.in_check and (calls := watch(case))):
        return None
    last = calls[-1]
    if last.result is None:
        return _returns_nothing(case, last)
    found = (
        _changes_input(case, calls)
        or wrong_result(case, last.name, last.result)
        or _ignores_argument(case, last)
    )
    if not found and has_nan(last.result) and "nan" not in case.test:
        advice = NAN.format(f"The result of `{last.name}`")
        return Diagnosis(advice, case.line_of(last.name), keeps_hint=True)
    if not found and not case.hint:
        advice = (
            f"`{last.name}` returned {described(last.result)}, and the check cannot use that. "
            "Compare the type, the length and any keys with the task."
        )
        return Diagnosis(advice, case.line_of(last.name), error=case.stop.summary)
    return found
