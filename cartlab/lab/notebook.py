"""The lab in a notebook: a check prints its report, and shows its picture."""

import inspect
import linecache
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cartlab.explore.workbench import BROWSER, embed
from cartlab.lab.plain.checking import FINISH, STEPS, Report, blame, check_step
from cartlab.lab.plain.pictures import with_picture
from cartlab.lab.plain.running import Names, run
from cartlab.lab.tables import tables

HERE = Path(__file__).resolve().parent
DRAWING, PLANE_STYLE = HERE / "drawing", BROWSER / "plane" / "style.css"
STILL = '<p class="wb-still">Run this cell to see its picture.</p>'
LINE_WITHOUT_COMMENT = re.compile(r"^(?!.*//)(.*)\n", re.MULTILINE)
TEMPLATE = (HERE / "program.txt").read_text(encoding="utf-8")


@dataclass(frozen=True, repr=False)
class Picture:
    """What a check that has passed returns. As the last line of a cell, it is drawn."""

    given: dict[str, Any]

    def __repr__(self) -> str:
        return self.given["frames"][self.given["start"]]["caption"]

    def _repr_html_(self) -> str:
        still = f"<style>{PLANE_STYLE.read_text(encoding='utf-8')}</style>{STILL}"
        page = embed(DRAWING, "A picture from your code", self.given, still)
        # A notebook spends a dozen bytes on each line, and this one stores the script 13 times.
        return LINE_WITHOUT_COMMENT.sub(r"\1 ", page)


def check(step: int) -> Picture | None:
    """Check the functions of one step, as they were when their cell was last run."""
    if step not in STEPS:
        raise ValueError(f"The steps are numbered 1 to {len(STEPS)}, but this is {step!r}.")
    report = verdict(step, callers_names())
    print(as_text(report))
    return Picture(report.picture) if report.picture else None


def compare() -> Picture | None:
    """Compare the reader's trees with cartlab's, and offer the whole program as a file."""
    names = callers_names()
    report = verdict(FINISH, names)
    print(as_text(report))
    if not report.picture:
        return None
    files = [names[name].__code__.co_filename for s in STEPS.values() for name in s.functions]
    cells = ["".join(linecache.getlines(file)).strip() for file in dict.fromkeys(files)]
    program = TEMPLATE.replace("YOUR_STEPS", "\n\n\n".join(cells))
    alone: Names = {"__name__": "__main__"}
    if error := run(lambda: exec(program, alone), alone).error:
        print(
            f"Your program does not run outside this notebook yet: {error}.\n"
            "Move each import and helper into the cell of a step, and run the cells again."
        )
        return Picture(report.picture)
    return Picture(report.picture | {"program": program})


def callers_names() -> Names:
    return inspect.stack(0)[2].frame.f_globals


def verdict(asked: int, names: Names) -> Report:
    for number in list(STEPS)[:asked]:
        report = check_step(number, names)
        if not report.passed:
            return blame(report, asked)
    report = report if asked in STEPS else Report(asked, "", passed=True)
    return with_picture(report, names, tables())


def as_text(report: Report) -> str:
    parts = [f"{'✓' if report.passed else '✗'} {report.headline}", textwrap.fill(report.advice, 80)]
    parts += [f"{label}:\n{textwrap.indent(text, '    ')}" for label, text in report.facts.items()]
    if not report.passed:
        parts.append("After a change, run the cell with your code, and then run this check again.")
    return "\n\n".join(filter(None, parts))
