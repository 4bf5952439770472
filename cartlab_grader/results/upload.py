"""Write `gradebook.csv` and `feedback.zip`, ready to upload, and say who is left out of them."""

import io
import re
import zipfile
from collections import Counter, defaultdict
from pathlib import Path

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.platforms import PLATFORMS
from cartlab_grader.platforms.gradebook import Gradebook
from cartlab_grader.results import table
from cartlab_grader.results.records import Record, save
from cartlab_grader.shared import Student

NOTHING = "Nothing was handed in, so no mark is filled in"
UNFINISHED = "The marks are not all in, so no mark is filled in"
NO_ROW = "This work matches no row of the export"
UNCLEAR = "It is not clear which row this work belongs to, so no mark is filled in"
BY_NAME = "Matched by name alone, because the export lacks the number in the file's name"
EXCUSED = "Excused in the export, so no mark is filled in"
REPLACED = "The export had another mark, which is replaced"
NO_PAGE = "Not in feedback.zip, because the platform did not name the file. Send the page yourself"

Lists = dict[str, list[str]]


def letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def rows_of(student: Student, gradebook: Gradebook) -> tuple[set[int], bool]:
    """Return the rows that may be the student's, and whether only their name says so."""
    for platform in PLATFORMS:
        if platform.name == student.platform:
            return platform.rows_of(student, gradebook)
    # The file is named after a username, or as in the `student` column.
    name, _, number = student.name.rpartition("_")
    numbered = gradebook.with_id([number])
    named = {row for row in numbered if letters(gradebook.names[row]) == letters(name)}
    return gradebook.with_id([student.name], public=True) or named, False


def match_rows(gradebook: Gradebook, records: list[Record], lists: Lists) -> dict[str, set[int]]:
    """Return each student's rows by key. A student may have one row for each of their sections."""
    matched = {}
    found = {record.key: rows_of(record.identity, gradebook) for record in records}
    claims = Counter(row for rows, _ in found.values() for row in rows)
    for record in records:
        rows, by_name = found[record.key]
        people = {frozenset(gradebook.ids(row)) for row in rows}
        if not rows:
            lists[NO_ROW].append(record.student)
        elif len(people) > 1 or any(claims[row] > 1 for row in rows):
            lists[UNCLEAR].append(record.student)
        else:
            matched[record.key] = rows
            lists[BY_NAME] += [record.student] * by_name
    for row in gradebook.students:
        if not claims[row]:
            reason = EXCUSED if gradebook.is_excused(row) else NOTHING
            lists[reason].append(f"{gradebook.names[row]} ({min(gradebook.ids(row))})".strip())
    return matched


def what_is_missing(assignment: Assignment, record: Record, row: table.Row) -> str:
    """Return why the student's score is not final, or nothing if it is."""
    typed = table.typed_in(assignment, row)
    if table.is_waiting(assignment, row):
        return table.AWAITING
    if table.CHANGED in row["note"]:
        return "a written answer has changed" if record.file else record.status
    is_marked = any(name in typed for name in ("adjustment", *assignment.blanks))
    return "" if record.file or is_marked else record.status


def write_gradebook(
    assignment: Assignment,
    gradebook: Gradebook,
    records: dict[str, Record],
    rows: dict[str, table.Row],
    pages: dict[str, Path],
    out: Path,
) -> None:
    """Fill in the export for each student whose score is final, and zip up their pages."""
    lists: Lists = defaultdict(list)
    marks: dict[int, str] = {}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for key, places in match_rows(gradebook, list(records.values()), lists).items():
            record, score = records[key], rows[key]["score"]
            old = gradebook.cell(min(places), gradebook.column)
            if missing := what_is_missing(assignment, record, rows[key]):
                kept = f"; the export's {old} stays" if old else ""
                lists[UNFINISHED].append(f"{record.student} ({missing}{kept})")
            elif gradebook.is_excused(min(places)):
                lists[EXCUSED].append(record.student)
            else:
                marks |= dict.fromkeys(places, score)
                if old[:1].isdecimal() and not table.is_same(old, score):
                    lists[REPLACED].append(f"{record.student} ({old} to {score})")
                if not gradebook.platform.feedback:
                    archive.write(pages[key], pages[key].name)
                elif name := gradebook.platform.page_name(record.identity, gradebook, min(places)):
                    archive.write(pages[key], name)
                else:
                    lists[NO_PAGE].append(record.student)
    lists[NO_ROW] += [row.get("student", key) for key, row in rows.items() if key not in records]
    save(out / "gradebook.csv", gradebook.filled(marks))
    save(out / "feedback.zip", packed.getvalue())
    report(assignment, gradebook, len(marks), lists)


def report(assignment: Assignment, gradebook: Gradebook, filled: int, lists: Lists) -> None:
    platform, column = gradebook.platform, gradebook.header[gradebook.column]
    print(
        f'\nWrote gradebook.csv for {platform.name}, with "{column}" filled in for {filled} of '
        f"{len(gradebook.students)} students, and feedback.zip with their pages"
    )
    if platform.advice and filled:
        print(platform.advice)
    if not platform.feedback:
        print(f"feedback.zip is not for {platform.name}. Send each page to its student yourself.")
    total = sum(question.points for question in assignment.questions)
    if gradebook.total and table.number(gradebook.total) != total:
        print(
            f"Warning: {platform.name} has this assignment out of {gradebook.total}, but the marks "
            f"are out of {total:g}. Change it in {platform.name} before you upload."
        )
    for heading, names in lists.items():
        if names:
            print(f"{heading} ({len(names)}):", *map(table.printable, names), sep="\n  ")
