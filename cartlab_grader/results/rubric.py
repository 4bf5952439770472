"""Read a written question's rubric from the text above its answer cell."""

import math
import re
from collections.abc import Iterator

from cartlab_grader.notebooks.assignment import Assignment, Question
from cartlab_grader.results.entries import RubricLine
from cartlab_grader.results.table import number

UNIT = r"(?:marks?|points?|pts?)\b"
# "3", "1.5", "0-3" or "up to 3".
AMOUNT = r"(?:up to |0 ?(?:-|–|to) ?)?(\d*[.,]?\d+)"
TABLE = re.compile(r"(?m)^(.*\|.*)\n[ :|]*-[-: ]*\|[-:| ]*\n((?:.*\|.*\n?)+)")
ITEM = re.compile(r"(?m)^ {0,3}(?:[-*+]|\d+[.)]) +(.*(?:\n {2,}\S.*)*)")
MARKS_IN_ITEM = re.compile(rf"(?i)[(\[]{AMOUNT} {UNIT}[)\]]|^\**{AMOUNT} {UNIT}:?\**")


def cells_of(row: str) -> list[str]:
    return re.split(r"(?<!\\)\|", row.strip().removeprefix("|").removesuffix("|"))


def table_lines(header: str, body: str) -> Iterator[RubricLine]:
    """Yield the rows that have a number in the column of marks."""
    headings = cells_of(header)
    columns = [at for at, each in enumerate(headings) if re.search(rf"(?i)\b{UNIT}", each)]
    for column in columns:
        for cells in map(cells_of, body.splitlines()):
            # A row with more cells than the header has a bar in its text, as in $P(A|B)$.
            is_regular = len(cells) == len(headings)
            marks = cells.pop(column if column < min(len(cells), len(headings) - 1) else -1)
            text = ": ".join(filter(None, map(str.strip, cells))) if is_regular else "|".join(cells)
            if found := re.fullmatch(rf"(?i){AMOUNT}(?: {UNIT})?", marks.strip(" *_")):
                yield RubricLine(text.strip(), number(found[1]))


def list_lines(text: str) -> Iterator[RubricLine]:
    """Yield the items of lists that give their marks, as in "- A policy (3 marks)"."""
    for item in (" ".join(each.split()) for each in ITEM.findall(text)):
        if found := MARKS_IN_ITEM.search(item):
            words = item.replace(found[0], "", 1).strip(" .:-")
            yield RubricLine(words, number(found[1] or found[2]))


def lines_in(text: str, points: float) -> list[RubricLine]:
    """Return the last table, or else the list, whose marks add up to `points`.

    With neither, the answer is marked as a whole, by one line with no text.
    """
    tables = [table_lines(*each) for each in reversed(TABLE.findall(text))]
    for found in (*tables, list_lines(text)):
        lines = [each for each in found if each.text.strip("*_: ").casefold() not in ("", "total")]
        worth = [each.points for each in lines]
        # A line for 0 marks shows a scale of levels, from which one is chosen.
        if lines and all(worth) and math.isclose(sum(worth), points):
            return lines
    return [RubricLine("", float(points))]


def rubric_of(assignment: Assignment, question: Question) -> list[RubricLine]:
    """Students get the lines in their feedback. So they come from the student copy's text."""
    return lines_in(assignment.as_given(assignment.above(question.name).name), question.points)
