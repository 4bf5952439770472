"""Run a reader's code: keep the start of what it prints, and stop it if it does not end."""

import dis
import io
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from types import FrameType
from typing import Any

Names = dict[str, Any]  # the global names of the reader's program

# Lines are counted, and not seconds, so that a slow phone gives the same verdict as a laptop.
MOST_LINES = 100_000
MOST_DEPTH = 60
MOST_PRINTED = 2000  # characters
MOST_PRINTED_LINES = 30
# `while True: pass` is this one instruction, for which Python 3.11 reports no line.
JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


# These are not of the class Exception, so that a reader's `except Exception` lets them through.
class EndlessLoop(BaseException):
    pass


class EndlessRecursion(BaseException):
    pass


class Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: MOST_PRINTED + 1 - self.tell()])
        return len(text)

    def beginning(self) -> str:
        text = self.getvalue()
        kept = "".join(text[:MOST_PRINTED].splitlines(keepends=True)[:MOST_PRINTED_LINES])
        return text if kept == text else f"{kept.rstrip()}\n… (the rest is not shown)\n"


@dataclass
class Outcome:
    value: Any = None
    error: BaseException | None = None
    printed: str = ""


def limiter(names: Names) -> Callable[..., Any]:
    """Return a trace function that raises an error when the reader's code has run too far."""
    lines = depth = 0

    def trace(frame: FrameType, event: str, _: object) -> Any:
        nonlocal lines, depth
        if frame.f_globals is not names:
            return None
        if event == "call" and JUMP_TO_ITSELF in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        is_running = event in ("line", "opcode")
        lines += is_running
        depth += (event == "call") - (event == "return")
        if depth > MOST_DEPTH and event == "call":
            raise EndlessRecursion
        if lines > MOST_LINES and is_running:
            raise EndlessLoop
        return trace

    return trace


def run(action: Callable[[], Any], names: Names, is_small: bool = True) -> Outcome:
    """Call `action`. Only a small job is limited, since counting makes code many times slower."""
    outcome, printed, before = Outcome(), Printed(), sys.gettrace()
    with redirect_stdout(printed), redirect_stderr(printed):
        sys.settrace(limiter(names) if is_small else before)
        try:
            outcome.value = action()
        except (Exception, SystemExit, EndlessLoop, EndlessRecursion) as error:
            outcome.error = error
        finally:
            sys.settrace(before)
    outcome.printed = printed.beginning()
    return outcome
