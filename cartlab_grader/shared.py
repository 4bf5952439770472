"""The data types that pass between the grader's folders. A worker loads this module too."""

import traceback
from dataclasses import dataclass, field
from typing import Literal

LONGEST_MESSAGE = 1000
PATCHED = "changed the checks"
CHAINED = "chained assignment"
LIBRARIES = {
    "matplotlib": "matplotlib",
    "numpy": "numpy",
    "pandas": "pandas",
    "scipy": "scipy",
    "sklearn": "scikit-learn",
}
CAUSES = (CHAINED, *LIBRARIES)


class MachineFault(RuntimeError):
    """The machine failed, and not the student's code. Nothing of that run may become a mark."""


@dataclass(frozen=True)
class Student:
    """Whose a file is. With no platform, `name` is the file's own name and nothing else is known.

    `uid` is the same in every download. `ids` are what the student may be called in a gradebook,
    `feedback` is the name of their page in feedback.zip, and `doubt` says what was unclear.
    """

    name: str
    platform: str = ""
    uid: str = ""
    ids: list[str] = field(default_factory=list)
    feedback: str = ""
    doubt: str = ""


@dataclass(frozen=True)
class Step:
    """A cell, or a part of one. The steps of a cell share its name.

    A check is the visible part of a test, and a hidden step runs apart from the notebook. In both,
    a name in `fixed` means what Python, `imports` or a given cell made it mean. Each name in
    `borrowed` gets its earlier value back before the next step that is not hidden. A model answer
    has names of its own, and gives the notebook only its `exports`.
    """

    name: str
    source: str
    owner: Literal["student", "given", "check", "hidden", "model"] = "student"
    imports: str = ""
    borrowed: tuple[str, ...] = ()
    fixed: tuple[str, ...] = ()
    exports: tuple[str, ...] = ()


@dataclass(frozen=True)
class Failure:
    """Why a step stopped: an exception's name or a limit, a message, and the cell's own line.

    `skipped` is the last shell command before it that the grader did not run. `cause`, one of
    `CAUSES`, says why the code may work with another version of a library.
    """

    kind: str
    message: str = ""
    line: int = 0
    skipped: str = ""
    cause: str = ""

    @classmethod
    def of(cls, error: BaseException, namespace: dict, skipped: str, cause: str) -> "Failure":
        """Describe an exception of the code whose globals are `namespace`."""
        frames = traceback.walk_tb(error.__traceback__)
        line = next((line for frame, line in frames if frame.f_globals is namespace), 0)
        return cls(type(error).__name__, str(error)[:LONGEST_MESSAGE], line, skipped, cause)
