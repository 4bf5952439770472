"""A record as a row of the table: its marks, its score, and why it is held back."""

import re

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.results.entries import Notice, Row, Version
from cartlab_grader.results.records import Record, digest

AWAITING, NO_ANSWER, HELD, YES = "awaiting marks", "no answer", "held", "yes"
NO_RECORD = "no record"
FIRST_COLUMNS = ("student", "status", "score", "max_score")
LAST_COLUMNS = ("adjustment", "comment", "confirm", "remove", "note", "key")

# What `note` says for each kind of notice. The words are only shown, and never read back.
NOTICES = {
    "changed": "The answer for {column} has changed since it was marked. Read it again.",
    "lost": "This replaced work that you had marked. To get its marks back, grade that work again.",
    "above": "The score of {value} is above the maximum. Correct the adjustment if it is a slip.",
    "conflict": 'An older copy of the sheet had "{value}" under {column}. Which is right?',
    "overruled": '"{value}" was typed under {column}, and is not counted. Use adjustment.',
    "garbled": 'The comment has "??" for a word. Type it again, and save as "CSV UTF-8".',
    "no row": "This student's row had been deleted. To leave them out, type yes under remove.",
    "typed over": 'This was typed under {column}: "{value}".',
    "replaced": "An automatic mark has changed: {column} was {value}.",
}
HOLDS = {"changed", "lost", "above", "conflict", "overruled", "garbled", "no row"}


def columns_of(assignment: Assignment) -> list[str]:
    return [*FIRST_COLUMNS, *(question.name for question in assignment.questions), *LAST_COLUMNS]


def computed_columns(assignment: Assignment) -> list[str]:
    automatic = (question.name for question in assignment.questions if not question.written)
    return [*FIRST_COLUMNS, *automatic, "note"]


def number(text: str) -> float:
    """Return a cell's marks, which a spreadsheet may have saved with a decimal comma."""
    if text in ("", AWAITING, NO_ANSWER):
        return 0.0
    return float(text.replace(",", ".").replace("\N{MINUS SIGN}", "-"))


def plain(text: str) -> str:
    """Return a cell without what a spreadsheet may change: spaces, and a number's spelling."""
    if re.fullmatch(r"[+\-\N{MINUS SIGN}]?\d*[.,]?\d+", text) and len(text) <= 15:
        return f"{number(text):.15g}"
    return " ".join(text.split())


def printable(name: str) -> str:
    """Return a name without the control characters that a terminal would obey."""
    return "".join(each if each.isprintable() else "?" for each in name)


def answers_of(assignment: Assignment, record: Record) -> dict[str, str]:
    """Return a digest of each written answer, unless the record of them is gone."""
    if record.status == NO_RECORD:
        return {}
    written = (each.name for each in assignment.questions if each.written)
    return {name: digest(record.answers.get(name)) for name in written}


def marks_of(assignment: Assignment, record: Record) -> Row:
    marks = {}
    for each in assignment.questions:
        if each.written:
            unmarked = AWAITING if record.answers.get(each.name) else NO_ANSWER
            marks[each.name] = record.entries.typed.get(each.name, unmarked)
        else:
            marks[each.name] = f"{record.marks.get(each.name, 0):g}"
    return marks


def score_of(assignment: Assignment, record: Record) -> str:
    cells = [*marks_of(assignment, record).values(), record.entries.typed.get("adjustment", "")]
    return f"{max(0, round(sum(map(number, cells)), 6)):g}"


def max_score(assignment: Assignment) -> str:
    return f"{sum(question.points for question in assignment.questions):g}"


def notices_of(assignment: Assignment, record: Record) -> list[Notice]:
    """Return what the instructor has yet to confirm."""
    entries, score = record.entries, score_of(assignment, record)
    found = [
        Notice("changed" if record.file else "lost", name, answer)
        for name, answer in answers_of(assignment, record).items()
        if entries.marked.get(name, answer) != answer
    ]
    found += [Notice("above", "score", score)] * (number(score) > number(max_score(assignment)))
    if re.search(r"(?<!\S)\?\?", comment := entries.typed.get("comment", "")):
        found.append(Notice("garbled", "comment", comment))
    return [each for each in found if each not in entries.confirmed] + entries.notices


def holds_of(assignment: Assignment, record: Record) -> list[Notice]:
    return [each for each in notices_of(assignment, record) if each.kind in HOLDS]


def in_words(notices: list[Notice]) -> str:
    return " ".join(dict.fromkeys(NOTICES[each.kind].format(**each._asdict()) for each in notices))


def is_waiting(assignment: Assignment, row: Row) -> bool:
    """Tell whether a written answer needs marks, whatever the row's status is."""
    return any(row.get(each.name) == AWAITING for each in assignment.questions)


def row_of(assignment: Assignment, record: Record) -> Row:
    """Return every cell of a student's row but its key."""
    marks, is_held = marks_of(assignment, record), bool(holds_of(assignment, record))
    status = AWAITING if record.status == "graded" and AWAITING in marks.values() else record.status
    notes = [record.note, *record.file_remarks, *record.run_remarks]
    notes.append(in_words(notices_of(assignment, record)))
    notes.append("To upload the row as it is, type yes under confirm." * is_held)
    return {"adjustment": "", "comment": "", "remove": ""} | record.entries.typed | marks | {
        "student": printable(record.student),
        "status": "removed" if record.entries.is_removed else status,
        "score": score_of(assignment, record),
        "max_score": max_score(assignment),
        "confirm": HELD * is_held,
        "note": printable(" ".join(" ".join(notes).split())),
    }  # fmt: skip


def show(assignment: Assignment, records: list[Record]) -> dict[str, Row]:
    """Return the rows by key. Each names its version, which its record then remembers.

    If one row is new, all get a new version, so that any row tells one sheet from another.
    """
    versions = [
        Version(
            row_of(assignment, each), notices_of(assignment, each), answers_of(assignment, each)
        )
        for each in records
    ]
    is_new, rows = versions != [each.entries.latest for each in records], {}
    for record, version in zip(records, versions, strict=True):
        known = record.entries.versions
        if is_new:
            known["v" + digest(version.row, version.answers, len(known))[:6]] = version
        rows[record.key] = version.row | {"key": f"{record.key}-{next(reversed(known))}"}
    return rows
