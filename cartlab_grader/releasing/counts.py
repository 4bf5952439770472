"""Count an assignment's marks and checks, and compare them with what its text says."""

import math
import re
from collections import Counter
from collections.abc import Iterator

from cartlab_grader.notebooks.assignment import Assignment

NUMBER = r"(\d+(?:\.\d+)?)"
FENCE = re.compile(r"^ *```.*?^ *```", re.S | re.M)
HEADING = re.compile(r"^(#+) +(.*)", re.M)
STATED_MARKS = re.compile(rf"\({NUMBER} (?:mark|point)s?\)", re.I)
CHECK = re.compile(r"^ *@\w+\.run\(\s*(?:task\s*=\s*)?(\d+)\s*\).*\s+def (\w+)", re.M)
STATED_CHECKS = re.compile(r"^[^#\n]*TaskChecks\(\s*(?:checks_per_task\s*=\s*)?\[([^]]*)\]", re.M)


def marks_by_heading(assignment: Assignment) -> dict[tuple[str, str], float]:
    """Return the marks under each heading and its subheadings, by its cell and its text."""
    points = {each.name: each.points for each in assignment.questions}
    marks: dict[tuple[str, str], float] = {}
    above: dict[int, tuple[str, str]] = {}
    for cell in assignment.cells:
        if not cell.is_code and cell.name not in assignment.blanks:
            for hashes, title in HEADING.findall(FENCE.sub("", cell.source)):
                above = {level: each for level, each in above.items() if level < len(hashes)}
                above[len(hashes)] = cell.name, title
                marks[cell.name, title] = 0
        for heading in above.values():
            marks[heading] += points.get(cell.name, 0)
    return marks


def mark_problems(assignment: Assignment) -> Iterator[str]:
    for (name, title), marks in marks_by_heading(assignment).items():
        stated = STATED_MARKS.search(title)
        if stated and not math.isclose(float(stated[1]), marks):
            yield (
                f'Cell {name}: the cells under "{title}" carry {marks:g} marks. '
                f'Write "({marks:g} marks)", or correct the cells\' types and points.'
            )
    total, first = sum(each.points for each in assignment.questions), assignment.cells[0]
    text = " ".join(first.source.replace("*", "").split())
    # "9 out of 10 patients" is not a total.
    totals = re.findall(rf"(?<!\d )\b[Oo]ut of {NUMBER}", text)
    if totals and not any(math.isclose(float(each), total) for each in totals):
        yield (
            f'Cell {first.name} says "out of {totals[0]}", but the cells carry {total:g} marks. '
            f'Write "out of {total:g}".'
        )


def check_problems(assignment: Assignment) -> Iterator[str]:
    code = [cell for cell in assignment.student_copy.cells if cell.cell_type == "code"]
    checks: set[tuple[int, str]] = set()
    for cell in code:
        for task, name in CHECK.findall(cell.source):
            if (int(task), name) in checks:
                yield f"Cell {cell.id}: task {task} has two checks called {name}. Rename one."
                return
            checks.add((int(task), name))
    counts = Counter(task for task, _ in checks)
    for cell in code:
        if found := STATED_CHECKS.search(cell.source):
            stated = [int(each) for each in re.findall(r"\d+", re.sub("#.*", "", found[1]))]
            right = [counts[task] for task in range(1, max([len(stated), *counts]) + 1)]
            if stated != right:
                yield f"Cell {cell.id} miscounts the checks. Write checks_per_task={right}."
