"""Find a written answer, wherever in the notebook the student typed it."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from cartlab_grader.notebooks.assignment import Assignment, Cell
from cartlab_grader.notebooks.statements import statements

# The letters of prose that may be an answer. Code for another task has comments, so it needs more.
LEAST_PROSE, LEAST_IN_OTHER_CODE = 60, 150
ELSEWHERE = "Typed elsewhere in the notebook"
PROSE_IN_CODE = re.compile(
    r"#(.*)|\"\"\"([\s\S]*?)\"\"\"|'''([\s\S]*?)'''|[\"']([^\"\n]{60,})[\"']"
)


@dataclass(frozen=True)
class Written:
    """The text that may be an answer, and the cells to show, each with the place it was found."""

    text: str
    cells: list[dict[str, Any]]
    is_misplaced: bool = False


def new_lines(given: str, text: str) -> str:
    """Return the lines of `text` that are not `given`. Lines such as `|---|` may be in both."""
    lines = text.splitlines()
    ours, theirs = ([line.strip() for line in each] for each in (given.splitlines(), lines))
    changes = SequenceMatcher(None, ours, theirs).get_opcodes()
    blocks = ("\n".join(lines[start:end]) for kind, _, _, start, end in changes if kind != "equal")
    return "\n\n".join(blocks).strip()


def added_text(assignment: Assignment, cell: Cell) -> str:
    """Return the lines of a cell that the student wrote or added to."""
    wordings = assignment.handed_out(cell.name)
    if cell.source.strip() in assignment.texts:
        return ""
    if not wordings:
        return cell.source.strip()
    words = cell.source.split()
    for text in wordings:  # an editor may have wrapped the lines afresh
        changes = SequenceMatcher(None, text.split(), words[:5000], autojunk=False).get_opcodes()
        if all(kind in ("equal", "delete") for kind, *_ in changes):
            return ""
    return min((new_lines(text, cell.source) for text in wordings), key=len)


def prose_length(cell: Cell, text: str) -> int:
    """Count the letters of prose. In code that is comments and long strings."""
    if cell.is_code and statements(cell.source) is not None:
        text = " ".join("".join(groups) for groups in PROSE_IN_CODE.findall(text))
    # A Chinese or Korean character says as much as several letters.
    return sum(1 if letter < "\u1100" else 3 for letter in text if letter.isalpha())


def shown(cell: Cell, text: str, place: str = "") -> dict[str, Any]:
    return {"place": place, "is_code": cell.is_code, "text": text, "media": list(cell.media)}


def find_written(
    assignment: Assignment, submitted: list[Cell], name: str, beside: list[Cell]
) -> Written:
    """Return the answer in the cell `name`. `beside` is that cell and the new ones next to it."""
    question = assignment.above(name).name
    asked = [cell for cell in submitted if cell.name == question and cell not in beside][:1]
    cells = [
        shown(cell, text, "Typed in the question's cell")
        for cell in asked
        if question not in assignment.blanks and (text := added_text(assignment, cell))
    ]
    in_question = [each["text"] for each in cells]
    beside = [cell for cell in beside if cell.source.strip() not in assignment.texts]
    cells += [shown(cell, cell.source) for cell in beside]
    lengths = [prose_length(cell, cell.source) for cell in beside]
    is_answered = any(
        cell.name == name or not cell.is_code or length >= LEAST_PROSE
        for cell, length in zip(beside, lengths, strict=True)
    )
    far: list[tuple[Cell, str]] = []
    if not is_answered or sum(lengths) < LEAST_PROSE:  # a short answer may be "See above."
        others = {each.name for each in assignment.questions if each.written} | {question}
        rest = (cell for cell in submitted if cell.name not in others and cell not in beside)
        far = [(cell, text) for cell in rest if (text := added_text(assignment, cell))]
    long = [
        text
        for cell, text in far
        if prose_length(cell, text) >= (LEAST_IN_OTHER_CODE if cell.is_code else LEAST_PROSE)
    ]
    cells += [
        shown(cell, text, ELSEWHERE)
        for cell, text in far
        if text in long or not (cell.is_code or is_answered)
    ]
    if is_answered:
        return Written("\n\n".join(cell.source.strip() for cell in beside), cells)
    text = "\n\n".join(in_question + long)
    return Written(text, cells, is_misplaced=bool(text))
