"""IPython's own shell, as a Jupyter kernel has it, less what is unsafe or slow in grading."""

import builtins
import io
import os
import re
import sys
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from cartlab_grader.running.isolation import isolated
from cartlab_grader.shared import Failure, Step

MOST_OUTPUT = 10**6

# A command that was meant for the student's computer could harm the instructor's.
HARMLESS = re.compile(r"\s*(cat|date|dir|echo|head|ls|mkdir|pwd|tail|wc|whoami)( [^;&|<>`$\n]*)?")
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


class Shell(InteractiveShell):
    """Runs the steps of one notebook. There can be only one in a process."""

    sink: Sink
    lent: dict[str, Any]
    shown_error: BaseException | None = None
    skipped = ""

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
        shell.sink, shell.lent = sink, {}
        for name in IGNORED_MAGICS:
            shell.register_magic_function(lambda line: None, "line", name)
        for name in SCRIPT_MAGICS:
            shell.register_magic_function(lambda line, cell: shell.skip(cell), "cell", name)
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
        result = self.run_cell(step.source, store_history=True)
        error = result.error_before_exec or result.error_in_exec or self.shown_error
        return None if error is None else Failure.of(error, self.user_ns, self.skipped)

    def run_hidden(self, step: Step) -> Failure | None:
        """Run a test with names of its own, so that `max = 3` cannot break it, nor it an answer."""
        names = {
            name: value
            for name, value in self.user_ns.items()
            if callable(value) or not callable(getattr(builtins, name, None))
        }
        try:
            exec(step.imports, names)
            exec(self.transform_cell(step.source), names)
        except BaseException as error:  # `sys.exit()` in an answer fails that test alone
            return Failure.of(error, names, self.skipped)
        return None

    def skip(self, command: str) -> None:
        if "install" not in command:  # a missing package is reported when it is imported
            self.skipped = command.strip()[:80]

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        if HARMLESS.fullmatch(cmd := self.var_expand(cmd, depth=depth + 1)):
            return super().getoutput(cmd.replace("{", "{{").replace("}", "}}"), split)
        self.skip(cmd)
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
