"""The evidence about one failed check, which every diagnosis reads."""

import ast
import builtins
import dis
import inspect
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from cartlab.course.checksums import Comparison
from cartlab.course.diagnosis.cells import Cell, Notebook, Stop, names_in


class Diagnosis(NamedTuple):
    """What to try, and the student's line that it is about."""

    advice: str
    line: str = ""
    keeps_hint: bool = False  # otherwise the check's own hint would blame the wrong thing
    begun: bool = True
    error: str = ""


class Ran(NamedTuple):
    """A check as it was last run. `count` is the number of cells that had been run before it."""

    task: int
    check: Callable[[], None]
    count: int  # type: ignore[assignment]
    failed: bool


def global_names(code: CodeType) -> set[str]:
    """Return the notebook's names that a function reads, also in the functions inside it."""
    own = {each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL"}
    return own.union(*(global_names(each) for each in code.co_consts if isinstance(each, CodeType)))


def _is_imported(value: object, names: dict[str, Any]) -> bool:
    is_foreign = isinstance(value, FunctionType) and value.__globals__ is not names
    return is_foreign or inspect.ismodule(value)


def answers_of(check: Callable[[], None], notebook: Notebook) -> list[str]:
    """Return the names of the answers that a check reads, without the names that were given.

    An answer's cell comes after the given cells, so it is the one that sets the newest name.
    """
    names, read = check.__globals__, global_names(check.__code__)
    if missing := sorted(read - set(names) - set(dir(builtins))):
        return missing
    known = [name for name in names if name in read and not _is_imported(names[name], names)]
    cell = notebook.cell_of(known[-1]) if known else None
    return [name for name in known if name in cell.sets] if cell else known[-1:]


def statement_at(function: Callable[..., Any], line: int) -> ast.stmt:
    """Return the innermost statement on that line of a function's cell, or `pass` if unknown."""
    try:
        tree = ast.parse("".join(inspect.findsource(function)[0]))
    except (OSError, SyntaxError):
        return ast.Pass()
    statements = (node for node in ast.walk(tree) if isinstance(node, ast.stmt))
    around = [node for node in statements if node.lineno <= line <= (node.end_lineno or 0)]
    return around[-1] if around else ast.Pass()


@dataclass
class Case:
    """A check that raised `error`, the checksums that it compared, and the earlier checks."""

    check: Callable[[], None]
    error: Exception
    compared: list[Comparison]
    notebook: Notebook
    earlier: list[Ran]
    seconds_left: float = 2.0  # for trials

    @property
    def names(self) -> dict[str, Any]:
        """The notebook's variables."""
        return self.check.__globals__

    @cached_property
    def stop(self) -> Stop:
        return Stop.of(self.error, self.names)

    @cached_property
    def in_check(self) -> bool:
        """Whether the check itself raised the error, and not a function of the student's."""
        return self.stop.function == self.check.__name__

    @cached_property
    def hint(self) -> str:
        """The message of the check's own `assert`, if that is what failed."""
        return self.stop.message if self.stop.kind == "AssertionError" and self.in_check else ""

    @cached_property
    def line_number(self) -> int:
        """The line of the check that failed."""
        frames = traceback.walk_tb(self.error.__traceback__)
        return next(line for frame, line in frames if frame.f_code is self.check.__code__)

    @cached_property
    def statement(self) -> ast.stmt:
        """The statement of the check that failed."""
        return statement_at(self.check, self.line_number)

    @cached_property
    def test(self) -> str:
        """The code of the statement that failed, without its hint."""
        if not isinstance(self.statement, ast.Pass):
            return ast.unparse(getattr(self.statement, "test", self.statement))
        # The grader keeps no source of a check. The line's names and comparisons are enough.
        return " ".join(
            str(each.argval)
            for each in dis.get_instructions(self.check)
            if each.opname in ("LOAD_GLOBAL", "LOAD_ATTR", "LOAD_METHOD", "COMPARE_OP")
            and getattr(each.positions, "lineno", None) == self.line_number
        )

    @cached_property
    def answers(self) -> list[str]:
        """The names of the student's answers, with those in the failed statement first."""
        used = names_in(self.statement)
        return sorted(answers_of(self.check, self.notebook), key=lambda name: name not in used)

    @cached_property
    def functions(self) -> list[str]:
        """The answers that are functions."""
        return [name for name in self.answers if isinstance(self.names.get(name), FunctionType)]

    @cached_property
    def values(self) -> dict[str, Any]:
        """The other answers."""
        known = (name for name in self.answers if name in self.names)
        return {name: self.names[name] for name in known if name not in self.functions}

    @cached_property
    def cell(self) -> Cell | None:
        """The cell that holds the answers."""
        return next(filter(None, map(self.notebook.cell_of, self.answers)), None)

    def line_of(self, name: str) -> str:
        """Return the student's line that sets `name`."""
        cell = self.notebook.cell_of(name)
        return cell.line_of(name) if cell else ""
