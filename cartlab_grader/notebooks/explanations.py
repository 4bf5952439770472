"""Tell a student why a cell failed, without showing what the hidden tests hold."""

import ast
import builtins
import re
from dataclasses import replace
from functools import lru_cache
from importlib.metadata import PackageNotFoundError, version

from cartlab_grader.notebooks.statements import parsed
from cartlab_grader.shared import CAUSES, CHAINED, LIBRARIES, PATCHED, Failure

BEGIN_HIDDEN, END_HIDDEN = "BEGIN HIDDEN TESTS", "END HIDDEN TESTS"
FOLLOWED = "+followed"  # ends the name of a hint that says a task has follow-through marks
IN_FULL = "+error"  # ends the key of a test's hint that may hold the student's own text

EXPLANATIONS = {
    "not answered": "Not answered.",
    "NotImplementedError": "The code reached `raise NotImplementedError()`. Delete that line if it "
    "is still in your answer. It may also be in an unanswered task that this one uses.",
    "absent": "Your notebook does not have this task. It may be a copy from before it was added.",
    PATCHED: "Your code replaced a function that the check uses, so the check does not count.",
    "BdbQuit": "The code started the debugger. Nobody can type a command during grading.",
    "EOFError": "The code asked for input(). Nobody can type an answer during grading.",
    "timed out": "Stopped at the time limit. Look for a loop or a recursion that never ends.",
    "out of memory": "Stopped at the memory limit. Look for a list or array that grows too large.",
    "too much output": "Stopped because it printed or saved too much. Look inside a long loop.",
    "crashed": "Python itself stopped here. Look for a call that exits, or a very deep recursion.",
    "not reached": "Not run: earlier cells used all the time that a notebook is allowed.",
}


def is_hidden(test: str, line: int) -> bool:
    """Tell whether that line of a test cell, counted from 1, is among its hidden tests."""
    above = "\n".join(test.splitlines()[:line])
    return above.count(BEGIN_HIDDEN) > above.count(END_HIDDEN)


@lru_cache(maxsize=1000)
def fixed_messages(test: str) -> frozenset[str]:
    """Return the assert messages that are plain strings, and so can quote no value."""
    return frozenset(
        str(node.msg.value)
        for node in ast.walk(parsed(test) or ast.Pass())
        if isinstance(node, ast.Assert) and isinstance(node.msg, ast.Constant)
    )


def other_version(cause: str) -> str:
    """Return why the code may have worked on the student's computer, or nothing."""
    if cause == CHAINED:
        return (
            "A chained assignment, such as `df[c].fillna(0, inplace=True)`, changes the table in "
            f"pandas 2, but not in pandas {version('pandas')}, which was used for grading."
        )
    try:
        library = f"{LIBRARIES[cause]} {version(LIBRARIES[cause])}"
    except (KeyError, PackageNotFoundError):
        return ""
    return (
        f"The code uses a name or a feature that {library}, which was used for grading, does not "
        "have. It is mistyped, or it belongs to another version."
    )


def explain(failure: Failure) -> str:
    """Return in full a failure of code that the student can see."""
    if failure.kind == "AssertionError" and failure.message:
        return failure.message
    text = f"{failure.kind}: {failure.message}"
    if not failure.message:
        is_assert = failure.kind == "AssertionError"
        text = "This check failed." if is_assert else f"The code ended in {failure.kind}."
    text = EXPLANATIONS.get(failure.kind, text)
    if failure.kind in ("ModuleNotFoundError", "FileNotFoundError"):
        only = "Grading has only your notebook, the course's libraries and the task's data."
        text = f"{text.removesuffix('.')}. {only}"
    return "\n".join(filter(None, [text, other_version(failure.cause)]))


def hint(test: str, failure: Failure) -> str:
    """Return what the student may be told about this failure of the test cell `test`."""
    if failure.kind in EXPLANATIONS or not is_hidden(test, failure.line):
        return explain(failure)
    if failure.kind != "AssertionError":
        # An exception's message often quotes the input that caused it.
        advice = other_version(failure.cause) or "Check each case that the task describes."
        return f"A hidden test ended in {failure.kind}. {advice}"
    return failure.message if failure.message in fixed_messages(test) else "A hidden test failed."


def followed(earlier: str) -> str:
    return (
        f"This task uses your answer to {earlier}, which is wrong or missing. So it was marked "
        "with the right answer in its place."
    )


def own_part(test: str, stored: str) -> str:
    """Return what is ours in a record's hint. Release 1.1.0 stored a student's text in some."""
    ours = {*fixed_messages(test), *EXPLANATIONS.values(), "", "A hidden test failed."}
    for text in (stored, stored.partition("\n")[0]):
        if text in ours:
            return text
    found = re.match(r"(A hidden test ended in |This check ended in )?(an error|\w+)[.:]", stored)
    if not found or found[2] == "AssertionError" or not (found[1] or is_error(found[2])):
        return "This check failed."
    kind = found[2] if is_error(found[2]) else "an error"
    if not stored.startswith("A hidden"):
        return f"This check ended in {kind}."
    hints = [hint(BEGIN_HIDDEN, Failure(kind, line=1, cause=cause)) for cause in ("", *CAUSES)]
    return stored if stored in hints else hints[0]


def is_error(name: str) -> bool:
    value = getattr(builtins, name, None)
    return isinstance(value, type) and issubclass(value, BaseException)


def own_hint(test: str, failure: Failure) -> str:
    """Return `hint` without any text that came from the student's code, as the summary needs."""
    if (first_line := failure.message.partition("\n")[0]) in fixed_messages(test):
        failure = replace(failure, message=first_line)  # a diagnosis follows, which may quote them
    is_ours = failure.kind == "AssertionError" and failure.message in fixed_messages(test)
    kind = failure.kind if hasattr(builtins, failure.kind) else "an error"
    if is_ours or failure.kind in EXPLANATIONS:
        return EXPLANATIONS.get(failure.kind, failure.message)
    if is_hidden(test, failure.line):
        return hint(test, Failure(kind, line=failure.line, cause=failure.cause))
    return "This check failed." if kind == "AssertionError" else f"This check ended in {kind}."
