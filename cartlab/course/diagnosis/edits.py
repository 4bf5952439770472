"""Find one small edit of a student's function with which the check passes."""

import ast
import re
from collections.abc import Iterator
from functools import partial
from types import FunctionType
from typing import Any

import numpy as np
import pandas as pd

from cartlab.course.diagnosis.case import Case, Diagnosis
from cartlab.course.diagnosis.trials import try_with

Edit = tuple[str, str, str]  # a pattern, its replacement, and what to try
INTEGERS = "An array of integers or booleans cuts off fractions. Make it with `dtype=float`."
TERM = r"[\w.\[\]]+(?:\(\w*\))?"
RANGE = r"(in range\((?:[^()]|\([^()]*\))*)\)"
CONFUSED = [
    (" < ", " <= "),
    (" > ", " >= "),
    (" < ", " > "),
    (" <= ", " >= "),
    (" & ", " | "),
    (" and ", " or "),
    (" * ", " / "),
    ("min(", "max("),
    ("sum(", "mean("),
    ("any(", "all("),
    ("axis=0", "axis=1"),
    ("shape[0]", "shape[1]"),
]
EDITS: list[Edit] = [
    (r"(np\.(?:zeros|ones|empty)_like\(\w+)\)", r"\1, dtype=float)", INTEGERS),
    (r"\.copy\(\)", ".astype(float)", INTEGERS),
    (r"np\.array\((\[0+(?:, 0)*\](?: \* [\w.()\[\]]+)?)\)", r"np.array(\1, float)", INTEGERS),
    (rf" / ({TERM}(?: [+-] {TERM})+)", r" / (\1)", "Put brackets around the whole denominator."),
    (rf"= ({TERM}(?: [+-] {TERM})+) / ", r"= (\1) / ", "Put brackets around the whole numerator."),
    (RANGE, r"\1 + 1)", "This loop stops one round early: `range` omits its end."),
    (RANGE, r"\1 - 1)", "This loop has one round too many."),
    (r"in range\(1, ", "in range(0, ", "This loop skips position 0."),
    (r"(?m)^( {8,}\w+) = ", r"\1 += ", "This line replaces the total. Add to it with `+=`."),
    *(
        (re.escape(old), new, f"Should `{old.strip(' (')}` be `{new.strip(' (')}` in this line?")
        for pair in CONFUSED
        for old, new in (pair, pair[::-1])
    ),
]


def _globals_for_arguments(case: Case, function: FunctionType) -> Iterator[Edit]:
    """Yield edits that put an argument in place of the notebook's data or function."""
    code = function.__code__
    for name in code.co_names:
        if isinstance(case.names.get(name), np.ndarray | pd.DataFrame | FunctionType):
            for argument in code.co_varnames[: code.co_argcount]:
                advice = f"`{name}` comes from the notebook. Use the argument `{argument}`."
                yield rf"\b{name}\b", argument, advice


def _define(source: str, names: dict[str, Any]) -> dict[str, Any]:
    # An edit can make a loop endless, so all the `while` loops share a limited number of rounds.
    names["_rounds"] = iter(range(1, 5000))
    exec(re.sub(r"(?m)^( *while )(.*):$", r"\1next(_rounds) and (\2):", source), names)
    return {}


def one_edit(case: Case) -> Diagnosis | None:
    """Try each edit at each place where it fits, and then at all of them together."""
    if not (case.cell and case.functions and case.hint) or case.compared:
        return None
    definitions = [node for node in case.cell.tree.body if isinstance(node, ast.FunctionDef)]
    source = "\n".join(map(ast.unparse, definitions))
    own = _globals_for_arguments(case, case.names[case.functions[0]])
    for pattern, replacement, advice in [*own, *EDITS]:
        places = list(re.finditer(pattern, source))
        edited = [
            (m, source[: m.start()] + m.expand(replacement) + source[m.end() :]) for m in places
        ]
        if len(places) > 1:
            edited.append((places[0], re.sub(pattern, replacement, source)))
        for place, code in edited:
            with np.errstate(divide="raise", invalid="raise"):  # passing by 0 / 0 is no remedy
                error = try_with(case, partial(_define, code)).error
            if error is None:
                line = source.splitlines()[source.count("\n", 0, place.end())].strip()
                return Diagnosis(advice, line, keeps_hint=True)
    return None
