"""IPython's own shell, as a Jupyter kernel has it, less what is unsafe or slow in grading."""

import builtins
import io
import os
import pdb
import re
import sys
from functools import partial
from types import FunctionType
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from pandas.errors import ChainedAssignmentError  # type: ignore[attr-defined]
from tqdm import tqdm
from traitlets.config import Config

from cartlab_grader.running.causes import library_behind
from cartlab_grader.running.guard import unshadow
from cartlab_grader.running.isolation import isolated
from cartlab_grader.shared import CHAINED, Failure, Step

MOST_OUTPUT = 10**6

# There is no network to install from. A missing package is reported when it is imported.
INSTALLS = re.compile(r"\b(pip3?|conda|mamba|micromamba|uv|apt|apt-get|brew)\b.*\binstall\b")
SCRIPT_MAGICS = ("bash", "cmd", "powershell", "script", "sh")
IGNORED_MAGICS = ("autosave", "clear", "conda", "mamba", "micromamba", "pip", "uv")


class TooMuchOutput(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


class Sink(io.TextIOWrapper):
    """Discards what is printed, and stops a cell that prints without end."""

    written = 0

    def write(self, text: str) -> int:
        self.written += len(text)
        if self.written > MOST_OUTPUT:
            raise TooMuchOutput
        return len(text)


def timed_once(line: str) -> str:
    """Return the arguments of `%timeit`, with one run unless the student asks for more."""
    missing = (f"-{flag}1 " for flag in "nr" if not re.search(rf"(^| )-\w*{flag} ?\d", line))
    return "".join(missing) + line


def is_course_object(value: object) -> bool:
    return str(type(value).__module__).startswith("cartlab.course") and hasattr(value, "__dict__")


def is_tool(value: object) -> bool:
    """Tell a function or `task_checks` from data, which an answer may rightly replace."""
    return isinstance(value, FunctionType) or is_course_object(value)


class Shell(InteractiveShell):
    """Runs the steps of one notebook. There can be only one in a process."""

    sink: Sink
    lent: dict[str, Any]
    given: dict[str, Any]
    of_models: dict[str, Any]
    runs_commands = False
    shown_error: BaseException | None = None
    skipped = cause = ""

    @classmethod
    def start(cls) -> "Shell":
        """Return the shell, which takes over this process's output and its `__main__`."""
        config = Config()
        config.HistoryManager.enabled = False
        config.InteractiveShell.display_page = True
        config.DisplayFormatter.active_types = ["text/plain"]  # figures are made but not drawn
        sink = Sink(open(os.devnull, "wb"), encoding="utf-8")  # noqa: PTH123, SIM115
        sys.stdout = sys.stderr = sink
        shell = cls.instance(config=config)
        shell.sink, shell.lent, shell.given, shell.of_models = sink, {}, {}, {}
        tqdm.monitor_interval = 0  # its thread would rule out forks
        vars(pdb)["set_trace"] = lambda *args, **options: None
        # pandas only warns that such an assignment did nothing, and many notebooks hide warnings.
        ChainedAssignmentError.__init__ = lambda *_: setattr(shell, "cause", CHAINED)
        for name in IGNORED_MAGICS:
            shell.register_magic_function(lambda line: None, "line", name)
        for name in SCRIPT_MAGICS:
            script = partial(shell.run_script, shell.find_cell_magic(name))
            shell.register_magic_function(script, "cell", name)
        timeit = shell.find_line_magic("timeit")

        def time_once(line: str, cell: str | None = None, local_ns: dict | None = None) -> object:
            return timeit(timed_once(line), cell, local_ns)

        vars(time_once).update(vars(timeit))  # IPython's marks on a magic, such as its scope
        shell.register_magic_function(time_once, "line_cell", "timeit")
        return shell

    def run(self, step: Step) -> Failure | None:
        """Run the step, and return how it failed, if it did."""
        self.sink.written, self.shown_error = 0, None
        if step.owner == "hidden":
            return isolated(lambda: self.run_hidden(step), self.user_ns, set(self.user_ns_hidden))
        self.user_ns.update(self.lent)
        self.lent = {key: self.user_ns[key] for key in step.borrowed if key in self.user_ns}
        if step.owner == "model":
            return self.run_model(step)
        before = dict(self.user_ns) if step.owner != "student" else None
        if step.owner == "check":
            failure = self.run_test(step, self.user_ns)
        else:
            result = self.run_cell(step.source, store_history=True)
            error = result.error_before_exec or result.error_in_exec or self.shown_error
            failure = None if error is None else self.failure(error, self.user_ns)
        if before is not None:
            changed = {k: v for k, v in self.user_ns.items() if before.get(k, before) is not v}
            # Data are left out, so that they can be freed.
            self.given |= {k: v if is_tool(v) else None for k, v in changed.items()}
            self.of_models = {k: v for k, v in self.of_models.items() if k not in changed}
        return failure

    def run_model(self, step: Step) -> Failure | None:
        """Run a model answer apart, so that its helpers and the student's do not meet."""
        before = self.user_ns | self.meanings(step) | self.of_models
        names = dict(before)
        failure = self.run_test(Step(step.name, step.source), names)
        self.of_models |= {k: v for k, v in names.items() if before.get(k, before) is not v}
        self.user_ns.update({k: names[k] for k in step.exports if k in names})
        return failure

    def run_hidden(self, step: Step) -> Failure | None:
        """Run a test with names of its own, so that it cannot replace those of an answer."""
        self.sink.written = 0
        return self.run_test(step, dict(self.user_ns))

    def meanings(self, step: Step) -> dict[str, Any]:
        """Return the builtins, imports and given tools that a test uses."""
        found = vars(builtins) | self.given
        exec(step.imports, {}, found)
        for tool in filter(is_course_object, self.given.values()):
            unshadow(tool)
        return {name: found[name] for name in step.fixed if found.get(name) is not None}

    def run_test(self, step: Step, namespace: dict[str, Any]) -> Failure | None:
        """Run a test without IPython's hooks, and so that `max = 3` cannot break or bend it."""
        names, start = namespace, {}
        namespace["__builtins__"] = builtins
        try:
            ours = self.meanings(step)
            if any(namespace.get(k, vars(builtins).get(k)) is not v for k, v in ours.items()):
                start = namespace | ours  # the student's functions keep the student's meanings
                names = dict(start)
            with self.builtin_trap:
                exec(TransformerManager().transform_cell(step.source), names)
        except BaseException as error:  # `sys.exit()` in an answer fails that test alone
            return self.failure(error, names)
        finally:
            if names is not namespace:
                namespace.update({k: v for k, v in names.items() if start.get(k, start) is not v})
        return None

    def failure(self, error: BaseException, namespace: dict[str, Any]) -> Failure:
        return Failure.of(error, namespace, self.skipped, library_behind(error) or self.cause)

    def may_run(self, command: str) -> bool:
        """A command that was meant for the student's computer runs only in the sandbox."""
        if INSTALLS.search(command):
            return False
        if not self.runs_commands:
            self.skipped = command.strip()[:80]
        return self.runs_commands

    def run_script(self, magic: Any, line: str, cell: str) -> None:
        if self.may_run(cell) and magic:
            magic(line, cell)

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        if self.may_run(cmd := self.var_expand(cmd, depth=depth + 1)):
            return super().getoutput(cmd.replace("{", "{{").replace("}", "}}"), split)
        return SList() if split else ""

    def system(self, cmd: str) -> None:
        print(self.getoutput(cmd, split=False, depth=1), end="")
        self.user_ns["_exit_code"] = 0

    def enable_matplotlib(self, gui: str | None = None) -> Any:
        return super().enable_matplotlib("inline")

    def enable_gui(self, gui: str | None = None) -> None:
        """There are no windows."""

    def ask_exit(self) -> None:
        """`exit()` does not end the notebook."""

    def showtraceback(self, *args: Any, **options: Any) -> None:
        """Keep an error that a magic such as `%%capture` shows and does not raise."""
        self.shown_error = self.shown_error or sys.exception()

    showsyntaxerror = showindentationerror = showtraceback

    def _format_exception_for_storage(self, *args: Any, **options: Any) -> dict[str, Any]:
        """IPython 9 would colour each traceback for a history that nobody reads, which is slow."""
        return {}
