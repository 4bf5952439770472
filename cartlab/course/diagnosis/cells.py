"""Remember the cells that a student has run, and where each of them stopped."""

import ast
import linecache
import re
import symtable
import textwrap
import traceback
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any


@dataclass(frozen=True)
class Stop:
    """An error, and the deepest line of the notebook that it passed through."""

    kind: str
    message: str
    missing: str  # the name in a NameError
    line: str
    function: str  # the notebook's function that holds the line, or "<module>"
    outer_line: int  # the number of the line in the cell that was running
    attributes: tuple[str, ...] = ()  # those of the object in an AttributeError

    @property
    def summary(self) -> str:
        """The error's type, and the start of its message."""
        return f"{self.kind}: {textwrap.shorten(self.message, 300)}".removesuffix(": ")

    @classmethod
    def of(cls, error: BaseException, names: dict[str, Any]) -> "Stop":
        """Describe an error of the notebook whose variables are `names`."""
        kind = type(error).__name__
        if isinstance(error, SyntaxError):
            return cls(kind, error.msg, "", (error.text or "").strip(), "<module>", 0)
        missing = (error.name or "") if isinstance(error, NameError) else ""
        frames = traceback.walk_tb(error.__traceback__)
        own = [(frame.f_code, number) for frame, number in frames if frame.f_globals is names]
        if not own:
            return cls(kind, str(error), missing, "", "<module>", 0)
        code, number = own[-1]
        line = linecache.getline(code.co_filename, number).strip()
        outermost = code.co_qualname.split(".")[0]
        function = outermost if outermost.isidentifier() else "<module>"
        owner = error.obj if isinstance(error, AttributeError) else None
        attributes = tuple(name for name in dir(owner) if not name.startswith("_"))
        return cls(kind, str(error), missing, line, function, own[0][1], attributes)


def names_in(node: ast.AST) -> set[str]:
    """Return every name that occurs in a piece of code."""
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


@dataclass
class Cell:
    """A cell as it was last run. `count` is the number of cells that had been run before it."""

    source: str
    count: int
    stop: Stop | None

    @cached_property
    def tree(self) -> ast.Module:
        """The cell's code, which is empty if Python cannot read it."""
        with suppress(SyntaxError):
            return ast.parse(self.source)
        return ast.Module([], [])

    @cached_property
    def sets(self) -> set[str]:
        """The names to which the cell gives a value."""
        try:
            symbols = symtable.symtable(self.source, "cell", "exec").get_symbols()
        except SyntaxError:
            before_equals = re.findall(r"^\s*def (\w+)|^([\w, ]+)=", self.source, re.M)
            return set(re.findall(r"\w+", " ".join(map(" ".join, before_equals))))
        return {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}

    @cached_property
    def reads(self) -> set[str]:
        """The names that the cell takes from other cells."""
        try:
            tables, found = [symtable.symtable(self.source, "cell", "exec")], set()
        except SyntaxError:
            return set()
        for table in tables:
            tables.extend(table.get_children())
            found |= {each.get_name() for each in table.get_symbols() if each.is_global()}
        return found - self.sets

    def line_of(self, name: str) -> str:
        """Return the first line of the last statement that sets `name`."""
        numbers = [
            node.lineno
            for node in ast.walk(self.tree)
            if (isinstance(node, ast.FunctionDef) and node.name == name)
            or (isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store))
        ]
        return self.source.splitlines()[max(numbers) - 1].strip() if numbers else ""


@dataclass
class Notebook:
    """The cells that were run, oldest first. Outside IPython there are none."""

    cells: dict[object, Cell] = field(default_factory=dict)
    count: int = 0

    @classmethod
    def watch(cls) -> "Notebook":
        """Return the record of the running notebook, and start one if there is none."""
        from IPython import get_ipython

        shell = get_ipython()
        if shell is None:
            return cls()
        if not hasattr(shell, "cartlab_notebook"):
            notebook = shell.cartlab_notebook = cls()
            shell.events.register("post_run_cell", lambda result: notebook.add(result, shell))
        return shell.cartlab_notebook

    def add(self, result: Any, shell: Any) -> None:
        """Keep a cell that IPython has just run, in place of its earlier version."""
        if result is None or "task_checks.run(" in result.info.raw_cell:
            return
        error, source = result.error_before_exec or result.error_in_exec, result.info.raw_cell
        key = result.info.cell_id or source
        self.cells.pop(key, None)
        stop = None if error is None else Stop.of(error, shell.user_ns)
        self.cells[key] = Cell(source, self.count, stop)
        self.count += 1

    def cell_of(self, name: str) -> Cell | None:
        """Return the last cell that sets `name`, or that would have set it but for an error."""
        return next((cell for cell in reversed(self.cells.values()) if name in cell.sets), None)

    def needed_for(self, names: set[str]) -> set[str]:
        """Return `names`, the names that their cells use, the names that those use, and so on."""
        found = list(names)
        for name in found:
            if cell := self.cell_of(name):
                found.extend(cell.reads - set(found))
        return set(found)
