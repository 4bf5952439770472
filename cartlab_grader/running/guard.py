"""Undo a notebook's changes to the functions that checks, and the worker itself, rely on."""

import builtins
import inspect
import sys
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

LIBRARIES = ("builtins", "cartlab", "itertools", "json", "math", "numpy", "pandas", "pickle")
OURS = ("cartlab.course", "cartlab_grader.", "IPython.core.inputtransformer2")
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


def snapshot() -> Callable[[], bool]:
    """Return a function that puts back what is here now, and tells whether any of it had changed.

    That function uses no global name, since any of them may have been replaced when it is called.
    """
    ours = [module for name, module in sys.modules.items() if name.startswith(OURS)]
    modules = [*ours, *(sys.modules[name] for name in LIBRARIES)]
    classes = {
        value
        for module in [*ours, sys.modules["cartlab"]]
        for value in vars(module).values()
        if isinstance(value, type) and value.__module__.startswith(("cartlab", *OURS))
    }
    spaces: list[tuple[Any, Any, dict[str, Any]]] = [
        (owner, vars(owner), {k: v for k, v in vars(owner).items() if is_fixed(k, v)})
        for owner in [*modules, *classes]
    ]
    spaces.append((sys, vars(sys), {"setprofile": sys.setprofile, "getprofile": sys.getprofile}))
    values = [value for owner in [*ours, *classes] for value in vars(owner).values()]
    values += [inspect.unwrap(np.isclose), inspect.unwrap(np.allclose)]
    codes = [(each, each.__code__) for each in values if isinstance(each, FunctionType)]
    # A new global of one of our modules would hide the builtin of that name.
    unused = [(vars(module), ALWAYS - vars(module).keys()) for module in ours]
    imported, entries = sys.modules, {module.__name__: module for module in modules}
    put, set_trace = setattr, sys.settrace

    def restore() -> bool:
        set_trace(None)
        changed = False
        for owner, space, saved in spaces:
            for name, value in saved.items():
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
