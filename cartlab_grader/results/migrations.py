"""Bring a folder that an earlier release graded up to the present format."""

import re
from collections import defaultdict
from dataclasses import replace

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.platforms import INDEX_FILES
from cartlab_grader.platforms.files import Entry
from cartlab_grader.platforms.students import identify, plain_name, upload_time
from cartlab_grader.platforms.submissions import Submission
from cartlab_grader.results import table
from cartlab_grader.results.records import Record
from cartlab_grader.results.roster import new_key
from cartlab_grader.shared import Student

# How format 1 named a student. It split some students over several rows, and merged others.
FORMAT_1_NAMES = (
    r"(.+_\d+)_assignsubmission_.*",
    r".+_([^_]+)_attempt_\d{4}(?:-\d\d){5}.*",
    r"([^_]+)(?:_(?:LATE|late))?(_\d+)_\d{4,}_.+",
)
OTHER_ROWS = "other rows"


def format_1_name(entry: Entry) -> str:
    matches = (re.fullmatch(pattern, plain_name(entry)) for pattern in FORMAT_1_NAMES)
    return next(("".join(match.groups()) for match in matches if match), plain_name(entry))


def file_of(record: Record) -> Entry:
    """Return the file that was graded, or else the one that the student may be named after."""
    is_text_entry = record.student.endswith(("_text", "_link"))
    return Entry(tuple((record.file or record.student + ".html" * is_text_entry).split("/")), None)


def owners_of(records: dict[str, Record], batch: dict[str, Submission]) -> dict[str, list[Student]]:
    """Return whose work each record of format 1 holds, by the batch or else by its file's name."""
    old = {key: record for key, record in records.items() if record.format == 1}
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


def joined(assignment: Assignment, rows: list[table.Row]) -> table.Row:
    """Return the first of a student's rows, with what the instructor typed in the others."""
    row = dict(rows[0])
    for other in rows[1:]:
        has = table.typed_in(assignment, row)
        for column, cell in table.typed_in(assignment, other).items():
            if column not in has:
                row[column] = cell
                if any(question.name == column for question in assignment.questions):
                    # The mark was for the other row's answer, and the key says which that was.
                    row["key"] = f"{row['key'].partition('-')[0]}-{other['key'].partition('-')[2]}"
            elif cell != has[column]:
                typed = f"{other['student']} had {column}: {cell}."
                row[OTHER_ROWS] = f"{row.get(OTHER_ROWS, '')} {typed}".strip()
    return row


def upgrade(
    assignment: Assignment,
    records: dict[str, Record],
    rows: dict[str, table.Row],
    batch: dict[str, Submission],
) -> None:
    """Give records of format 1 their platform's identity, and each student a single row."""
    keys_by_student = defaultdict(list)
    nobodies = {name.partition(".")[0] for name in INDEX_FILES}
    for key, students in owners_of(records, batch).items():
        record = records[key]
        if not record.file and (len(students) > 1 or record.student in nobodies):
            if not table.typed_in(assignment, rows.get(key, {})):
                del records[key]
                rows.pop(key, None)
            elif len(students) > 1:
                names = " and ".join(student.name for student in students)
                remark = f"This row mixed up {names}. Move what you typed to their rows, then "
                records[key] = replace(record, file_remarks=[remark + "delete it."])
            continue
        for number, student in enumerate(students):  # a group's work had one row
            own = new_key(student, records) if number else key
            records[own] = replace(record, key=own, student=student.name, identity=student)
            if student.doubt:
                records[own] = replace(records[own], file_remarks=[student.doubt])
            if key in rows:
                rows[own] = rows[key] | {"key": rows[key]["key"].replace(key, own)}
            keys_by_student[student.platform, student.uid or student.name].append(own)
    for key, record in records.items():  # a row of this format may be the same student's, too
        same = (record.identity.platform, record.identity.uid)
        if record.format > 1 and same in keys_by_student:
            keys_by_student[same].append(key)
    for keys in keys_by_student.values():
        keys.sort(key=lambda key: (key in rows, rank(records[key])), reverse=True)
        if listed := [rows.pop(key) for key in keys if key in rows]:
            rows[keys[0]] = joined(assignment, listed)
        for key in keys[1:]:
            del records[key]


def rank(record: Record) -> tuple:
    """Of one student's records, the best is a notebook that was graded, and the latest."""
    time = upload_time(file_of(record))
    return record.format, bool(record.marks), time.isoformat() if time else "", record.file
