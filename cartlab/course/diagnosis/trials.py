"""Run a failed check again with one thing changed, on copies of the student's variables."""

import copy
import io
import random
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from cartlab.course.checksums import Comparison, comparisons
from cartlab.course.diagnosis.case import Case, global_names

Change = Callable[[dict[str, Any]], dict[str, Any]]


class Trial(NamedTuple):
    """How a check ended, and the checksums that it compared."""

    error: Exception | None
    compared: list[Comparison]


def _rebound(function: Any, names: dict[str, Any]) -> FunctionType:
    """Return a copy of a function that reads its global variables from `names`."""
    defaults = copy.deepcopy(function.__defaults__)
    twin = FunctionType(function.__code__, names, None, defaults, function.__closure__)
    twin.__kwdefaults__ = copy.deepcopy(function.__kwdefaults__)
    return twin


def _copy_of_notebook(case: Case) -> dict[str, Any]:
    """Return the notebook's variables, with copies of all that the check can reach."""
    names, reached = dict(case.names), list(global_names(case.check.__code__))
    copied: dict[int, Any] = {}
    for name in reached:
        value = names.get(name)
        if isinstance(value, FunctionType) and value.__globals__ is case.names:
            names[name] = _rebound(value, names)
            reached.extend(global_names(value.__code__) - set(reached))
        elif name in names and not isinstance(value, ModuleType):
            names[name] = copy.deepcopy(value, copied)
    return names


@contextmanager
def _leaving_no_trace() -> Iterator[None]:
    """Show no output, and put the shared random number generators back as they were."""
    states = random.getstate(), np.random.get_state()  # noqa: NPY002
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):  # noqa: SIM117
            with warnings.catch_warnings(action="ignore"):
                yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])  # noqa: NPY002


def try_with(case: Case, change: Change) -> Trial:
    """Run the check with the values that `change` returns for a copy of the notebook."""
    if case.seconds_left <= 0:
        return Trial(case.error, [])
    start = time.process_time()
    try:
        with _leaving_no_trace(), comparisons() as compared:
            names = _copy_of_notebook(case)
            _rebound(case.check, names | change(names))()
    except Exception as error:
        return Trial(error, compared)
    finally:
        case.seconds_left -= time.process_time() - start
    return Trial(None, compared)
