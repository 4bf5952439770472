"""Check a reader's steps, and say what went wrong in the first one that fails."""

import ast
import dis
import inspect
import linecache
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from textwrap import dedent
from traceback import walk_tb
from types import FrameType, FunctionType
from typing import Any

from cartlab.lab.plain import growing, splitting
from cartlab.lab.plain.cases import OTHERS, Case
from cartlab.lab.plain.errors import as_python_says, in_plain_words
from cartlab.lab.plain.running import EndlessRecursion, Names, Outcome, run
from cartlab.lab.plain.values import difference, written

STEPS = {
    1: splitting.CLASS_COUNTS,
    2: splitting.GINI,
    3: splitting.GAIN,
    4: splitting.CANDIDATES,
    5: splitting.DIVIDE,
    6: splitting.BEST_SPLIT,
    7: growing.MAJORITY_LEAF,
    8: growing.GROW,
    9: growing.PREDICT,
    10: growing.EVALUATE,
    11: growing.REGRESSION,
    12: growing.PRUNE,
}
FINISH = len(STEPS) + 1  # the comparison with cartlab
DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "POP_TOP", "RETURN_CONST", "RETURN_VALUE"}


@dataclass
class Report:
    """What a reader is told. In the headline and the advice, code stands between backticks."""

    step: int  # the step that it is about, which may be earlier than the one that was checked
    headline: str
    advice: str = ""
    facts: dict[str, str] = field(default_factory=dict)  # code and values, each under a label
    line: int | None = None
    passed: bool = False
    picture: dict[str, Any] | None = None


def blame(report: Report, asked: int) -> Report:
    """Return the report as it reads under the step that the reader asked to check."""
    if report.step == asked:
        return report
    return replace(report, headline=f"Go back to step {report.step} first. {report.headline}")


def check_step(number: int, names: Names) -> Report:
    """Try a step's functions on its cases. The earlier steps must have passed."""
    step, printed = STEPS[number], ""
    for case in step.cases:
        name = case.call.partition("(")[0]
        if not isinstance(names.get(name), FunctionType):
            advice = f"Keep the line `def {name}(...):` of the starter, and run that code."
            return Report(number, f"There is no function called `{name}`.", advice)
        given = deepcopy(case.given)
        outcome = call(case, given, names)
        if report := judge(number, case, given, outcome, names):
            return with_printed(report, outcome.printed)
        printed = printed or outcome.printed
    headline = f"Step {number} is right. It passed every test."
    return with_printed(Report(number, headline, passed=True), printed)


def call(case: Case, given: Names, names: Names) -> Outcome:
    return run(lambda: eval(case.call, names | OTHERS | given), names)


def with_printed(report: Report, printed: str) -> Report:
    if printed:
        report.facts["You printed"] = (printed + report.facts.pop("You printed", "")).rstrip()
    return report


def judge(number: int, case: Case, given: Names, outcome: Outcome, names: Names) -> Report | None:
    """Return what is wrong with the outcome of a case. `given` is its input after the call."""
    name, got = case.call.partition("(")[0], outcome.value
    changed = [key for key in given if difference(given[key], case.given[key])]
    wrong = difference(got, case.expected)
    if not (outcome.error or changed or wrong):
        return None
    lines = [f"{key} = {written(value)}" for key, value in case.given.items()]
    facts = {"Input": "\n".join([*lines, case.call]), "Expected": written(case.expected)}
    named = next((advice for sign, advice in case.mistakes if shows(outcome, sign)), "")
    if outcome.error:
        report = explain(outcome.error, number, names)
        return replace(report, advice=named or report.advice, facts=report.facts | facts)
    if got is None and {each.opname for each in dis.get_instructions(names[name])} <= DOES_NOTHING:
        return Report(number, f"`{name}` is not written yet.", "Replace each `...` with your code.")
    if changed:
        key = changed[0]
        how = "`dict(node)`" if isinstance(given[key], dict) else "`a + b` or `sorted(a)`"
        advice = f"The caller still needs it as it was. Make a new value, with {how}."
        facts = {"Input": facts["Input"], "After the call": f"{key} = {written(given[key])}"}
        return Report(number, f"`{name}` changes the `{key}` that it gets.", advice, facts)
    advice = unused_result(names[name]) or named or usual_advice(case, got, wrong)
    facts["Your result"] = written(got)
    return Report(number, f"`{name}` gives a wrong result.", advice, facts)


def unused_result(function: FunctionType) -> str:
    """Return advice if the function calls itself and does nothing with the result."""
    code = function.__code__
    lines = inspect.getblock(linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :])
    for part in ast.walk(ast.parse(dedent("".join(lines)))):
        match part:
            case ast.Expr(ast.Call(ast.Name(name))) if name == code.co_name:
                return (
                    f"Line {code.co_firstlineno + part.lineno - 1} calls `{name}`, but does not "
                    "use its result. Store the result with `=`, or put `return` before the call."
                )
    return ""


def shows(outcome: Outcome, sign: Any) -> bool:
    """Tell whether an outcome has the sign of a mistake."""
    if error := outcome.error:
        if isinstance(sign, str):
            return sign in as_python_says(error)
        return isinstance(sign, type) and isinstance(error, sign)
    if isinstance(sign, FunctionType):
        with suppress(TypeError, LookupError, ValueError):  # The result has another shape.
            return bool(sign(outcome.value))
        return False
    return not difference(outcome.value, sign)


def usual_advice(case: Case, got: Any, wrong: str) -> str:
    if got is None and not case.call.startswith("best_split"):
        return (
            "It returns `None`. Every way through the function must end with `return` and a value, "
            "also after a call of itself. `print` shows a value, but does not return it."
        )
    if got is None:
        return f"It returns `None`. Do you `return` the best split? {case.about}"
    if not difference(got, case.expected, close=0.006):
        return f"{wrong} That is close. Do not round: later steps need every digit. {case.about}"
    return f"{wrong} {case.about}"


def step_of(frame: FrameType, names: Names) -> int | None:
    """Return the last step that has a function in the same editor or cell as this frame."""
    for number, step in reversed(STEPS.items()):
        for function in map(names.get, step.functions):
            code = getattr(function, "__code__", None)
            if code and code.co_filename == frame.f_code.co_filename:
                return number
    return None


def explain(error: BaseException, number: int, names: Names, anywhere: bool = False) -> Report:
    """Point at the last line of this step that ran, or with `anywhere`, of any step."""
    frames = [(f, line) for f, line in walk_tb(error.__traceback__) if f.f_globals is names]
    if isinstance(error, EndlessRecursion):
        frames.pop()  # That call was stopped before its first line.
    if anywhere and frames:
        number = step_of(frames[-1][0], names) or number
    own = [at for at, (f, _) in enumerate(frames) if step_of(f, names) in (number, None)]
    advice = in_plain_words(error, frames[-1][0] if frames else None)
    says = {"Python says": as_python_says(error)} if isinstance(error, Exception) else {}
    if own:
        frame, line = frames[own[-1]]
        text = linecache.getline(frame.f_code.co_filename, line)
        for callee, _ in frames[own[-1] + 1 :][:1] if says else []:
            code = callee.f_code
            advice = (
                f"The error is inside `{code.co_name}`, which passed its check. So look at what "
                f"this line gives to it. {advice}"
            )
            got = [(n, callee.f_locals.get(n)) for n in code.co_varnames[: code.co_argcount]]
            shown = (f"{n} = {getattr(v, '__name__', None) or written(v)}" for n, v in got)
            says[f"{code.co_name} got"] = "\n".join(shown)
    elif isinstance(error, SyntaxError) and error.lineno:
        line, text = error.lineno, linecache.getline(error.filename or "", error.lineno)
    else:
        return Report(number, "Your code stopped with an error.", advice, says)
    facts = {f"Line {line}": text.strip()[:300]} | says
    return Report(number, f"Your code stopped at line {line}.", advice, facts, line)
