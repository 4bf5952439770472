"""Choose the diagnosis of a failed check, and put it into the error in place of a traceback."""

from contextlib import suppress

from cartlab.course.diagnosis import (
    corrections,
    earlier,
    edits,
    errors,
    functions,
    source,
    suspects,
    values,
)
from cartlab.course.diagnosis.case import Case, Diagnosis
from cartlab.course.diagnosis.example import example

# The first that finds something counts, so causes come before their effects.
DIAGNOSES = [
    earlier.earlier_task,
    errors.cell_stopped,
    errors.function_stopped,
    errors.answer_missing,
    source.power,
    source.return_in_loop,
    values.no_number,
    corrections.wrong_type,
    source.lost_decimals,
    suspects.suspect,
    functions.function_slip,
    edits.one_edit,
    corrections.wrong_number,
    corrections.rounded,
    values.unusable,
]


class Unquoted(str):
    """Text that a KeyError shows as it is, and not in quotes."""

    __repr__ = str.__str__


def diagnose(case: Case) -> Diagnosis | None:
    """Return what the evidence shows about a failed check, if it shows anything."""
    if case.hint and "uses_library" in case.test:
        return None
    for diagnosis in DIAGNOSES:
        # A student's objects can raise anything, and that must not hide the check's own error.
        with suppress(Exception):
            if found := diagnosis(case):
                return found
    if case.hint:
        return None
    advice = f"The check stopped with {case.stop.kind}. Compare your answer with the task."
    return Diagnosis(advice, error=case.stop.summary)


def explain(case: Case, title: str) -> tuple[str, str]:
    """Add the diagnosis to the check's error. Return the check's state, and what to try."""
    worked = ""
    with suppress(Exception):  # it comes first, because the diagnoses may use all the trials' time
        worked = example(case)
    found = diagnose(case) or Diagnosis("", keeps_hint=True)
    advice = " ".join(filter(None, [case.hint if found.keeps_hint else "", found.advice]))
    line = found.line or (
        case.line_of(case.answers[0]) if found.keeps_hint and case.answers else ""
    )
    lines = [
        f"\x1b[31m{title}: {'this check fails' if found.begun else 'not begun'}.\x1b[0m",
        found.error,
        line and f"Your line:    {line}",
        worked and f"Example:      {worked}",
        f"What to try:  {advice}",
    ]
    # IPython shows these lines in place of a traceback. The grader reads the message.
    vars(case.error)["_render_traceback_"] = lambda: list(filter(None, lines))
    if found.advice or worked:
        message = "\n".join(filter(None, [case.stop.message, found.advice, worked]))
        case.error.args = (Unquoted(message),)
    return ("fails" if found.begun else "not begun"), advice
