"""Bring a folder that an earlier release graded up to the present format."""

import re
from collections import defaultdict
from copy import deepcopy
from dataclasses import replace

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.platforms import INDEX_FILES
from cartlab_grader.platforms.files import Entry
from cartlab_grader.platforms.students import identify, plain_name, upload_time
from cartlab_grader.platforms.submissions import Submission
from cartlab_grader.results import table
from cartlab_grader.results.entries import Entries, Notice, Version
from cartlab_grader.results.merging import value_of
from cartlab_grader.results.records import FORMAT, Record, digest
from cartlab_grader.results.roster import new_key
from cartlab_grader.results.sheet import Line
from cartlab_grader.shared import Student

# How format 1 named a student. It split some students over several rows, and merged others.
FORMAT_1_NAMES = (
    r"(.+_\d+)_assignsubmission_.*",
    r".+_([^_]+)_attempt_\d{4}(?:-\d\d){5}.*",
    r"([^_]+)(?:_(?:LATE|late))?(_\d+)_\d{4,}_.+",
)
OTHER_ROWS = "other rows"
# Formats 1 and 2 kept their state in the sheet, as these words. They must never be reworded.
OLD_CHANGED = "A written answer has changed since it was marked."
OLD_REPLACED = "Automatic marks were replaced (to overrule them, use adjustment):"


def has_state_in_sheet(record: Record) -> bool:
    return record.format <= 2


def renamed(lines: list[Line]) -> list[Line]:
    """In an older sheet, a column called `confirm` or `remove` is the instructor's own."""
    stamps = [line.stamp for line in lines if line.stamp]
    if not stamps or any(each.startswith("v") for each in stamps):
        return lines
    names = {"confirm": "my confirm", "remove": "my remove"}
    return [
        Line(line.place, {names.get(column, column): cell for column, cell in line.cells.items()})
        for line in lines
    ]


def take_row(assignment: Assignment, record: Record, line: Line) -> None:
    """Move into a record of format 1 or 2 what only its row held.

    The key was STUDENT-ANSWERS, or STUDENT-ANSWERS-MARKED while the note said that they differed.
    Both were digests of all the written answers together.
    """
    entries, cells, note = record.entries, line.cells, line.cells.get("note", "")
    answers = table.answers_of(assignment, record)
    present, _, marked = line.stamp.partition("-")
    read = marked if OLD_CHANGED in note else present
    is_changed = bool(line.stamp) and read != digest(*map(record.answers.get, answers))
    for column in cells:
        if column not in (*table.computed_columns(assignment), "confirm", "key"):
            answer = "unknown" if is_changed and column in answers else answers.get(column, "")
            entries.enter(column, value_of(assignment, column, cells[column]), answer)
    for name, mark in re.findall(r"(\S+) was (\S+)[,.](?: |$)", note.partition(OLD_REPLACED)[2]):
        entries.notify(Notice("replaced", name, mark))
    for name, mark in record.marks.items():
        if cells.get(name) and table.plain(cells[name]) != f"{mark:g}":
            entries.notify(Notice("overruled", name, cells[name]))
    entries.versions["before format 3"] = Version(cells)


def format_1_name(entry: Entry) -> str:
    matches = (re.fullmatch(pattern, plain_name(entry)) for pattern in FORMAT_1_NAMES)
    return next(("".join(match.groups()) for match in matches if match), plain_name(entry))


def file_of(record: Record) -> Entry:
    """Return the file that was graded, or else the one that the student may be named after."""
    is_text_entry = record.student.endswith(("_text", "_link"))
    return Entry(tuple((record.file or record.student + ".html" * is_text_entry).split("/")), None)


def owners_of(records: dict[str, Record], batch: dict[str, Submission]) -> dict[str, list[Student]]:
    """Return whose work each record of format 1 holds, by the batch or else by its file's name."""
    old = {key: record for key, record in records.items() if record.is_from_format_1}
    by_top, by_name = defaultdict(list), defaultdict(list)
    for submission in batch.values():
        for top in submission.owners:
            by_top[top].append(submission.student)
        for name in set(map(format_1_name, submission)):
            by_name[name].append(submission.student)
    known = [each.student for each in batch.values()] + [each.identity for each in records.values()]
    parsed = identify([file_of(record) for record in old.values()], known)
    tops = {key: file_of(record).parts[0] for key, record in old.items()}
    return {
        key: by_top[top] or parsed.get(top) or by_name[old[key].student] or [old[key].identity]
        for key, top in tops.items()
    }


def known_students(records: dict[str, Record]) -> list[Student]:
    old = [student for students in owners_of(records, {}).values() for student in students]
    return old + [record.identity for record in records.values()]


def join(entries: Entries, other: Record) -> None:
    """Add to a student's entries those of another record of theirs."""
    for column, cell in other.entries.typed.items():
        if column not in entries.typed:
            entries.enter(column, cell, other.entries.marked.get(column, ""))
            if column in other.entries.scored:
                entries.scored[column] = other.entries.scored[column]
        elif cell != entries.typed[column]:
            name = other.entries.latest.row.get("student", other.student)
            has, typed = entries.typed.get(OTHER_ROWS, ""), f"{name} had {column}: {cell}."
            entries.enter(OTHER_ROWS, has if typed in has else f"{has} {typed}".strip())


def upgrade(records: dict[str, Record], listed: set[str], batch: dict[str, Submission]) -> None:
    """Finish what `take_row` began. `listed` are the keys that the sheet has."""
    for key, record in records.items():
        if record.format < FORMAT:
            # The row was deleted to remove the student, or was lost when a stale sheet was saved.
            if has_state_in_sheet(record) and listed and key not in listed:
                record.entries.notify(Notice("no row"))
            records[key] = replace(record, format=FORMAT)
    identify_format_1(records, listed, batch)


def identify_format_1(
    records: dict[str, Record], listed: set[str], batch: dict[str, Submission]
) -> None:
    """Give records of format 1 their platform's identity, and each student a single record."""
    keys_by_student = defaultdict(list)
    nobodies = {name.partition(".")[0] for name in INDEX_FILES}
    for key, students in owners_of(records, batch).items():
        record = records[key]
        if not record.file and (len(students) > 1 or record.student in nobodies):
            if not record.entries.typed:
                del records[key]
            elif len(students) > 1:
                names = " and ".join(student.name for student in students)
                remark = f"This row mixed up {names}. Move what you typed to their rows, then "
                records[key] = replace(record, file_remarks=[remark + "remove it."])
            continue
        for number, student in enumerate(students):  # a group's work had one row
            own = new_key(student, records) if number else key
            records[own] = replace(record, key=own, student=student.name, identity=student)
            records[own] = replace(records[own], entries=deepcopy(record.entries))
            if student.doubt:
                records[own] = replace(records[own], file_remarks=[student.doubt])
            keys_by_student[student.platform, student.uid or student.name].append(own)
    for key, record in records.items():  # a row of this format may be the same student's, too
        same = (record.identity.platform, record.identity.uid)
        if not record.is_from_format_1 and same in keys_by_student:
            keys_by_student[same].append(key)
    for keys in keys_by_student.values():
        keys.sort(key=lambda key: (key in listed, rank(records[key])), reverse=True)
        for key in keys[1:]:
            join(records[keys[0]].entries, records[key])
            del records[key]


def rank(record: Record) -> tuple:
    """Of one student's records, the best is a notebook that was graded, and the latest."""
    time = upload_time(file_of(record))
    is_new = not record.is_from_format_1
    return is_new, bool(record.marks), time.isoformat() if time else "", record.file
