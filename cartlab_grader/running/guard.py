"""Undo a notebook's changes to the functions that checks, and the worker itself, rely on."""

import builtins
import inspect
import re
import sys
from collections import defaultdict
from collections.abc import Callable
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from cartlab_grader.shared import Failure

LIBRARIES = ("builtins", "cartlab", "itertools", "json", "math", "numpy", "pandas", "pickle")
IN_WORKER = [f"cartlab_grader.running.{name}" for name in ("guard", "isolation", "shell", "worker")]
OURS = ("cartlab.course", "cartlab_grader.shared", *IN_WORKER, "IPython.core.inputtransformer2")
ALWAYS = frozenset(vars(builtins))


def is_fixed(name: str, value: object) -> bool:
    """Tell a function, class, module or constant from a variable, which may rightly change."""
    is_code = callable(value) or isinstance(value, ModuleType | classmethod | property)
    return is_code or name.isupper()


def unshadow(instance: object) -> None:
    """Take away any attribute of this object that hides one of its methods."""
    for name in list(vars(instance)):
        if isinstance(inspect.getattr_static(type(instance), name, None), FunctionType):
            del vars(instance)[name]


def names_in(code: CodeType) -> set[str]:
    inner = (names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


def snapshot() -> Callable[[str], bool]:
    """Return a function that puts back what is here now, and tells whether any of it had changed.

    It is given a test's source, and looks only at the names which that test or our own code uses.
    To look at an object is to write to its page, which each paused fork would then have to keep.
    It uses no global name, since any of them may have been replaced when it is called.
    """
    ours = [module for name, module in sys.modules.items() if name.startswith(OURS)]
    modules = [*ours, *(sys.modules[name] for name in LIBRARIES)]
    classes = {
        value
        for module in [*ours, sys.modules["cartlab"]]
        for value in vars(module).values()
        if isinstance(value, type) and value.__module__.startswith(("cartlab", *OURS))
    }
    by_name: dict[str, list[tuple[Any, Any, str, Any]]] = defaultdict(list)
    for owner in [*modules, *classes]:
        for name, value in vars(owner).items():
            if is_fixed(name, value):
                by_name[name].append((owner, vars(owner), name, value))
    by_name["setprofile"].append((sys, vars(sys), "setprofile", sys.setprofile))
    owners = [*ours, *(each for each in classes if each.__module__.startswith(OURS))]
    values = [value for owner in owners for value in vars(owner).values()]
    values += [inspect.unwrap(np.isclose), inspect.unwrap(np.allclose), Failure.of.__func__]  # type: ignore[attr-defined]
    codes = [(each, each.__code__) for each in values if isinstance(each, FunctionType)]
    used = ALWAYS.union(["__init__"], *(names_in(code) for _, code in codes))
    always = [each for name in used for each in by_name[name]]
    # A new global of one of our modules would hide the builtin of that name.
    unused = [(vars(module), ALWAYS - vars(module).keys()) for module in ours]
    imported, entries = sys.modules, {module.__name__: module for module in modules}
    put, set_trace, words_in = setattr, sys.settrace, re.compile(r"\w+").findall

    def restore(source: str) -> bool:
        set_trace(None)
        changed = False
        for saved in [always, *(by_name.get(word, ()) for word in words_in(source))]:
            for owner, space, name, value in saved:
                if space.get(name) is not value:
                    put(owner, name, value)
                    changed = True
        for function, code in codes:
            if function.__code__ is not code:
                function.__code__, changed = code, True
        for space, names in unused:
            for name in names.intersection(space):
                del space[name]
                changed = True
        imported.update(entries)
        return changed

    return restore
