"""What the web page's worker calls. It runs the reader's steps afresh for every check."""

import json
import linecache
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from cartlab.lab.plain.checking import STEPS, Report, blame, check_step, explain, with_printed
from cartlab.lab.plain.pictures import with_picture
from cartlab.lab.plain.running import Names, run


def load_and_check(number: int, source: str, names: Names) -> Report:
    """Add a step's code to the program, and check it."""
    file, before = f"step {number}", dict(names)
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    outcome = run(lambda: exec(compile(source, file, "exec"), names), names)
    if outcome.error:
        return with_printed(explain(outcome.error, number, names), outcome.printed)
    for earlier in range(1, number):
        for name in STEPS[earlier].functions:
            if names.get(name) is not before[name] and not check_step(earlier, names).passed:
                advice = f"Remove it here, or rename it. Step {earlier} has the right `{name}`."
                return Report(number, f"This step replaces `{name}` with something else.", advice)
    return with_printed(check_step(number, names), outcome.printed)


def progress(asked: int, sources: list[str], tables: dict[str, Any]) -> Iterator[int | Report]:
    """Yield the number of each step as it starts, then the verdict, and then its picture."""
    names: Names = {"__name__": "my_cart"}
    for number, source in enumerate(sources[:asked], start=1):
        yield number
        report = load_and_check(number, source, names)
        if not report.passed:
            yield blame(report, asked)
            return
    report = report if asked in STEPS else Report(asked, "Every step is right.", passed=True)
    yield replace(report)
    yield with_picture(report, names, tables)


def answer(request: str, tables: str) -> Iterator[str]:
    """The same in JSON, which is all that passes between Python and the page."""
    data = json.loads(tables)
    # Equal labels become one object. Code that calls `y.count` in a loop is then much faster.
    data["train"]["y"] = list(map(sys.intern, data["train"]["y"]))
    for news in progress(tables=data, **json.loads(request)):
        yield json.dumps(news if isinstance(news, int) else vars(news))
