"""Tell a student why a cell failed, without showing what the hidden tests hold."""

import ast

from cartlab_grader.notebooks.statements import parsed
from cartlab_grader.shared import Failure

BEGIN_HIDDEN, END_HIDDEN = "BEGIN HIDDEN TESTS", "END HIDDEN TESTS"

EXPLANATIONS = {
    "not answered": "Not answered.",
    "NotImplementedError": "The code reached `raise NotImplementedError()`. Delete that line if it "
    "is still in your answer. It may also be in an unanswered task that this one uses.",
    "EOFError": "The code asked for input(). Nobody can type an answer during grading.",
    "timed out": "Stopped at the time limit. Look for a loop or a recursion that never ends.",
    "out of memory": "Stopped at the memory limit. Look for a list or array that grows too large.",
    "too much output": "Stopped because it printed too much. Look for a print inside a long loop.",
    "crashed": "Python itself stopped here. Look for a call that exits, or a very deep recursion.",
    "not reached": "Not run: earlier cells used all the time that a notebook is allowed.",
}


def is_hidden(test: str, line: int) -> bool:
    """Tell whether that line of a test cell, counted from 1, is among its hidden tests."""
    above = "\n".join(test.splitlines()[:line])
    return above.count(BEGIN_HIDDEN) > above.count(END_HIDDEN)


def fixed_messages(test: str) -> set[object]:
    """Return the assert messages that are plain strings, and so can quote no hidden value."""
    return {
        node.msg.value
        for node in ast.walk(parsed(test) or ast.Pass())
        if isinstance(node, ast.Assert) and isinstance(node.msg, ast.Constant)
    }


def explain(failure: Failure) -> str:
    """Return in full a failure of code that the student can see."""
    if failure.kind == "AssertionError" and failure.message:
        return failure.message
    return EXPLANATIONS.get(failure.kind, f"{failure.kind}: {failure.message}")


def hint(test: str, failure: Failure) -> str:
    """Return what the student may be told about this failure of the test cell `test`."""
    if failure.kind in EXPLANATIONS or not is_hidden(test, failure.line):
        return explain(failure)
    if failure.kind != "AssertionError":
        # An exception's message often quotes the input that caused it.
        return f"A hidden test ended in {failure.kind}. Check each case that the task describes."
    return failure.message if failure.message in fixed_messages(test) else "A hidden test failed."
