"""Write `gradebook.csv` and `feedback.zip`, ready to upload, and say who is left out of them."""

import io
import re
import zipfile
from collections import Counter, defaultdict
from pathlib import Path

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.platforms.gradebook import Export
from cartlab_grader.platforms.platform import BLACKBOARD, BRIGHTSPACE, CANVAS, GRADESCOPE, MOODLE
from cartlab_grader.platforms.students import numbered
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


def words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", name.casefold()))


def letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


class Index:
    """The rows of an export, by each thing that a student may be known by."""

    def __init__(self, export: Export) -> None:
        self.export = export
        self.rows: dict[tuple, set[int]] = defaultdict(set)
        for row in export.students:
            self.rows["name", words(export.name(row))].add(row)
            for public in (False, True):
                for each in export.ids(row, public):
                    self.rows[public, each].add(row)

    def with_id(self, ids: list[str], public: bool) -> set[int]:
        return set().union(*(self.rows[public, each.casefold()] for each in ids))

    def find(self, student: Student) -> tuple[set[int], bool]:
        """Return the rows that may be the student's, and whether only their name says so."""
        export, (name, _, number) = self.export, student.name.rpartition("_")
        if not student.platform:  # a file named after a username, or as in the `student` column
            numbered = self.with_id([number], public=False)
            named = {row for row in numbered if letters(export.name(row)) == letters(name)}
            return self.with_id([student.name], public=True) or named, False
        if student.platform in (BLACKBOARD.name, GRADESCOPE.name):
            is_own = student.platform == export.platform.name == BLACKBOARD.name
            return self.with_id(student.ids, public=not is_own), False
        if student.platform != export.platform.name:
            return set(), False  # one platform's numbers mean nothing on another
        found = self.with_id(student.ids, public=False)
        if export.platform is not BRIGHTSPACE:
            return found, False
        # The number in Brightspace's file names need not be the one that it exports.
        names = {row: words(export.name(row)) for row in found}
        found = {row for row in found if not names[row] or names[row] & words(name)}
        return (found, False) if found else (self.rows["name", words(name)], True)


def match_rows(export: Export, records: list[Record], lists: Lists) -> dict[str, set[int]]:
    """Return each student's rows by key. A student may have one row for each of their sections."""
    index, matched = Index(export), {}
    found = {record.key: index.find(record.identity) for record in records}
    claims = Counter(row for rows, _ in found.values() for row in rows)
    for record in records:
        rows, by_name = found[record.key]
        people = {frozenset(export.ids(row)) for row in rows}
        if not rows:
            lists[NO_ROW].append(record.student)
        elif len(people) > 1 or any(claims[row] > 1 for row in rows):
            lists[UNCLEAR].append(record.student)
        else:
            matched[record.key] = rows
            lists[BY_NAME] += [record.student] * by_name
    for row in export.students:
        if not claims[row]:
            reason = EXCUSED if export.is_excused(row) else NOTHING
            lists[reason].append(f"{export.name(row)} ({min(export.ids(row))})".strip())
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


def name_in_zip(export: Export, row: int, student: Student, page: Path) -> str:
    """Return the name by which the platform knows whose page this is, if it can be made."""
    if not export.platform.feedback:
        return page.name
    if export.platform is MOODLE:  # the worksheet has all that the name needs
        fields = {"name": export.name(row) or "Participant", "id": min(export.ids(row))}
        return student.feedback or numbered(MOODLE, fields).feedback
    is_theirs = export.platform is not CANVAS or student.uid in export.ids(row)
    return student.feedback if is_theirs else ""


def write_gradebook(
    assignment: Assignment,
    export: Export,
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
        for key, places in match_rows(export, list(records.values()), lists).items():
            record, score = records[key], rows[key]["score"]
            old = export.cell(min(places), export.column)
            if missing := what_is_missing(assignment, record, rows[key]):
                kept = f"; the export's {old} stays" if old else ""
                lists[UNFINISHED].append(f"{record.student} ({missing}{kept})")
            elif export.is_excused(min(places)):
                lists[EXCUSED].append(record.student)
            else:
                marks |= dict.fromkeys(places, score)
                if old[:1].isdecimal() and not table.is_same(old, score):
                    lists[REPLACED].append(f"{record.student} ({old} to {score})")
                if name := name_in_zip(export, min(places), record.identity, pages[key]):
                    archive.write(pages[key], name)
                else:
                    lists[NO_PAGE].append(record.student)
    lists[NO_ROW] += [row.get("student", key) for key, row in rows.items() if key not in records]
    save(out / "gradebook.csv", export.filled(marks))
    save(out / "feedback.zip", packed.getvalue())
    report(assignment, export, len(marks), lists)


def report(assignment: Assignment, export: Export, filled: int, lists: Lists) -> None:
    platform, column = export.platform, export.header[export.column]
    print(
        f'\nWrote gradebook.csv for {platform.name}, with "{column}" filled in for {filled} of '
        f"{len(export.students)} students, and feedback.zip with their pages"
    )
    if platform.advice and filled:
        print(platform.advice)
    if not platform.feedback:
        print(f"feedback.zip is not for {platform.name}. Send each page to its student yourself.")
    total = sum(question.points for question in assignment.questions)
    if export.total and table.number(export.total) != total:
        print(
            f"Warning: {platform.name} has this assignment out of {export.total}, but the marks "
            f"are out of {total:g}. Change it in {platform.name} before you upload."
        )
    for heading, names in lists.items():
        if names:
            print(f"{heading} ({len(names)}):", *map(table.printable, names), sep="\n  ")
