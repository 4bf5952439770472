"""`grades.csv`, which the grader writes and the instructor adds to in a spreadsheet."""

import csv
import io
import math
import re
from itertools import zip_longest
from pathlib import Path

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.platforms.sheets import readings
from cartlab_grader.results.records import Record, digest, save

Row = dict[str, str]

AWAITING, NO_ANSWER = "awaiting marks", "no answer"
FIRST_COLUMNS = ("student", "status", "score", "max_score")
LAST_COLUMNS = ("adjustment", "comment", "note", "key")
CHANGED = "A written answer has changed since it was marked. Read it again, then delete this note."
REPLACED = "Automatic marks were replaced (to overrule them, use adjustment):"
LOST = "This replaced work that you had marked. To get its marks back, grade that work again."


def number(text: str) -> float:
    """Return a cell's marks, which a spreadsheet may have saved with a decimal comma."""
    return 0.0 if text in ("", AWAITING, NO_ANSWER) else float(text.replace(",", "."))


def is_same(text: str, mark: str) -> bool:
    try:
        return number(text) == number(mark)
    except ValueError:
        return False


def as_text(value: str) -> str:
    """Put an apostrophe before what a spreadsheet would otherwise run as a formula."""
    is_formula = re.match(r"\s*[=+\-@]", value) and not re.fullmatch(r"[+-][\d.,]+", value)
    return f"'{value}" if is_formula else value


def printable(name: str) -> str:
    """Return a name without the control characters that a terminal would obey."""
    return "".join(each if each.isprintable() else "?" for each in name)


def check_marks(path: Path, row: Row, assignment: Assignment) -> None:
    most = sum(question.points for question in assignment.questions)
    ranges = {each.name: (0.0, each.points) for each in assignment.questions if each.written}
    for column, (low, high) in (ranges | {"adjustment": (-most, most)}).items():
        try:
            value = number(row.get(column, ""))
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            raise ValueError(
                f"In {path}, {row.get('student')} has {row[column]!r} under {column}. "
                f"Type a number from {low:g} to {high:g}, and grade again."
            )


def read_table(path: Path, assignment: Assignment) -> dict[str, Row]:
    """Return the rows by key, since a spreadsheet may sort them or turn the name 007 into 7."""
    if not path.exists():
        return {}
    for sheet in readings(path, skipinitialspace=True):
        if sheet.rows and "key" in (header := [heading.strip() for heading in sheet.rows[0]]):
            break
    else:
        raise ValueError(
            f'The first row of {path} has no heading "key". Put the headings back in the first '
            "row as they were, or move the file away to start a new table."
        )
    rows: dict[str, Row] = {}
    for place, line in enumerate(sheet.rows[1:], start=2):
        filled = [(column, cell.strip()) for column, cell in zip_longest(header, line) if cell]
        if not any(cell for _, cell in filled):
            continue
        if not all(column and header.count(column) == 1 for column, _ in filled):
            raise ValueError(f"In {path}, give each column a heading of its own in the first row.")
        row = dict.fromkeys(filter(None, header), "") | dict(filled)
        key = row.get("key", "").partition("-")[0]
        if not key or key in rows:
            raise ValueError(
                f"In {path}, row {place} ({filled[0][1]}) has no key of its own, so its marks "
                "would be lost. Put its key back or move the row to another file."
            )
        check_marks(path, row, assignment)
        rows[key] = row
    return rows


def typed_in(assignment: Assignment, row: Row) -> Row:
    """Return the cells of a row that the instructor filled in."""
    automatic = [question.name for question in assignment.questions if not question.written]
    ours = {*FIRST_COLUMNS, *automatic, "note", "key"}
    return {
        column: cell
        for column, cell in row.items()
        if column not in ours and cell not in ("", AWAITING, NO_ANSWER)
    }


def is_waiting(assignment: Assignment, row: Row) -> bool:
    """Tell whether a written answer needs marks, whatever the row's status is."""
    return any(row.get(each.name) == AWAITING for each in assignment.questions)


def marked_answers(row: Row) -> str:
    """Return the digest of the written answers that the row's marks were given for.

    A key is STUDENT-ANSWERS, or STUDENT-ANSWERS-MARKED while the note says that they differ.
    """
    _, present, marked, *_ = [*row.get("key", "").split("-"), "", ""]
    return marked if CHANGED in row.get("note", "") else present


def row_of(assignment: Assignment, record: Record, old: Row) -> Row:
    """Return a student's row: the record's marks, and whatever the instructor typed in `old`."""
    marks, typed, replaced = {}, False, []
    for question in assignment.questions:
        name = question.name
        if not question.written:
            marks[name] = f"{record.marks.get(name, 0):g}"
            if old.get(name) and not is_same(old[name], marks[name]):
                replaced.append(f"{name} was {old[name]}")
        elif old.get(name, "") in ("", AWAITING, NO_ANSWER):
            marks[name] = AWAITING if record.answers.get(name) else NO_ANSWER
        else:
            marks[name], typed = f"{number(old[name]):g}", True
    adjustment = number(old.get("adjustment", ""))
    now = digest(*(record.answers.get(each.name) for each in assignment.questions if each.written))
    changed = typed and marked_answers(old) != now
    key = "-".join([record.key, now, *[marked_answers(old)] * changed]).rstrip("-")
    waiting = record.status == "graded" and AWAITING in marks.values()
    notes = [record.note, *record.file_remarks, *record.run_remarks]
    notes += [LOST * (changed and not record.file), CHANGED * changed]
    # This note stays until it is deleted, since a class may be graded in several batches.
    earlier = "".join(old.get("note", "").partition(REPLACED)[1:])
    notes.append(f"{REPLACED} {', '.join(replaced)}." if replaced else earlier)
    return old | marks | {
        "student": record.student,
        "status": AWAITING if waiting else record.status,
        "score": f"{max(0, sum(map(number, marks.values())) + adjustment):g}",
        "max_score": f"{sum(question.points for question in assignment.questions):g}",
        "adjustment": f"{adjustment:g}" if adjustment else "",
        "note": " ".join(filter(None, notes)),
        "key": key,
    }  # fmt: skip


def write_table(path: Path, assignment: Assignment, rows: list[Row]) -> None:
    """Write the rows, keeping at the end any column that the instructor has added."""
    ours = [*FIRST_COLUMNS, *(question.name for question in assignment.questions), *LAST_COLUMNS]
    columns = dict.fromkeys([*ours, *(column for row in rows for column in row)])
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([as_text(row.get(column, "")) for column in columns] for row in rows)
    try:
        save(path, "\ufeff" + text.getvalue())  # the mark by which Excel knows UTF-8
    except PermissionError:
        raise ValueError(f"Close {path} in your spreadsheet, and grade again.") from None
