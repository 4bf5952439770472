"""Recognise an error that another version of a library would not have raised."""

import re
import traceback
from types import ModuleType

from cartlab_grader.shared import LIBRARIES


def library_behind(error: BaseException) -> str:
    """Return the library that lacks the name, keyword or behaviour that the code asked for."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    module = ""
    if isinstance(error, AttributeError):
        owner = error.obj
        module = owner.__name__ if isinstance(owner, ModuleType) else type(owner).__module__
    elif isinstance(error, ImportError):
        module = error.name or ""
    elif isinstance(error, TypeError) and "unexpected keyword" in str(error):
        module = frames[-1].f_globals.get("__name__", "") if frames else ""
        module = "pandas" if re.match(r"(NDFrame|DataFrame|Series)\.", str(error)) else module
    elif isinstance(error, KeyError) and re.fullmatch(r"-?\d+", str(error)):
        # Before pandas 3, `series[0]` was the first value of a Series with other labels.
        is_series = any(each.f_code.co_qualname == "Series.__getitem__" for each in frames)
        module = "pandas" * is_series
    library = str(module).partition(".")[0]
    return library if library in LIBRARIES else ""
