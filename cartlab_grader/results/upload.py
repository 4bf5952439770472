"""Write `gradebook.csv` and `feedback.zip`, ready to upload, and say who is left out of them."""

import io
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.platforms import PLATFORMS
from cartlab_grader.platforms.gradebook import Gradebook
from cartlab_grader.results import table
from cartlab_grader.results.records import Record, digest, save
from cartlab_grader.shared import Student

NOTHING = "Nothing was handed in, so no mark is filled in"
UNFINISHED = "The marks are not all in, so no mark is filled in"
NO_ROW = "This work matches no row of the export"
UNCLEAR = "It is not clear which row this work belongs to, so no mark is filled in"
SHARED = (
    "Several pieces of work are for one student, so no mark is filled in. In grades.csv, type yes "
    "under remove for each that does not count"
)
BY_NAME = "Matched by name alone, because the export lacks the number in the file's name"
EXCUSED = "Excused in the export, so no mark is filled in"
REPLACED = "The export had another mark, which is replaced"
REMOVED = "Removed in grades.csv, so this work is not counted"
HELD = "Held back, so no mark is filled in"
TOO_HIGH = "Above the platform's maximum, so no mark is filled in. Raise it there, and export again"
FOREIGN = (
    "The export has a mark that cartlab did not give, and may be another assignment's, so no mark "
    'is filled in. To replace these marks, add --column "{}"'
)
ZERO = "The platform may skip a mark of 0. After the upload, check these, and enter the 0 yourself"
NO_PAGE = "Not in feedback.zip, because the platform did not name the file. Send the page yourself"

Lists = dict[str, list[str]]


def letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def team_rows(student: Student, gradebook: Gradebook) -> set[int]:
    is_its_own = student.platform == gradebook.platform.name
    return gradebook.platform.team_rows(student, gradebook) if is_its_own else set()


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
    teams = {each.key: team_rows(each.identity, gradebook) for each in records}
    found = {
        each.key: (teams[each.key], False) if teams[each.key] else rows_of(each.identity, gradebook)
        for each in records
    }
    removed = [each for each in records if each.entries.is_removed]
    records = [each for each in records if not each.entries.is_removed]
    claims = Counter(row for each in records for row in found[each.key][0])
    lists[REMOVED] += [each.student for each in removed]
    accounted_for = {row for rows, _ in found.values() for row in rows}
    for record in records:
        rows, by_name = found[record.key]
        people = set() if teams[record.key] else {frozenset(gradebook.ids(row)) for row in rows}
        if not rows:
            lists[NO_ROW].append(record.student)
        elif len(people) > 1:
            lists[UNCLEAR].append(record.student)
        elif shared := [row for row in rows if claims[row] > 1]:
            lists[SHARED].append(f"{record.student} (for {gradebook.names[min(shared)]})")
        else:
            matched[record.key] = rows
            lists[BY_NAME] += [record.student] * by_name
    for row in gradebook.students:
        if row not in accounted_for:
            reason = EXCUSED if gradebook.is_excused(row) else NOTHING
            lists[reason].append(f"{gradebook.names[row]} ({min(gradebook.ids(row))})".strip())
    return matched


def what_is_missing(assignment: Assignment, record: Record) -> str:
    """Return why the student's score is not final, or nothing if it is."""
    if table.AWAITING in table.marks_of(assignment, record).values():
        return table.AWAITING
    is_marked = any(name in record.entries.typed for name in ("adjustment", *assignment.blanks))
    return "" if record.file or (is_marked and record.status != table.NO_RECORD) else record.status


def obstacle(
    assignment: Assignment, gradebook: Gradebook, record: Record, places: set[int]
) -> tuple[str, str] | None:
    """Return why the student gets no mark: the heading to list them under, and the details."""
    score, olds = table.score_of(assignment, record), marks_in(gradebook, places)
    kept = f"; the export's {', '.join(olds)} stays" if olds else ""
    if missing := what_is_missing(assignment, record):
        return UNFINISHED, missing + kept
    if holds := table.holds_of(assignment, record):
        return HELD, table.in_words(holds).removesuffix(".") + kept
    if gradebook.is_excused(min(places)):
        return EXCUSED, "EX"
    most = table.number(gradebook.total)
    # A score above our own maximum was confirmed, and most platforms take extra credit.
    is_extra = most == table.number(table.max_score(assignment)) and gradebook.platform.takes_extra
    if 0 < most < table.number(score) and not is_extra:
        return TOO_HIGH, f"{score} out of {gradebook.total}"
    if not gradebook.is_ours and set(map(table.plain, olds)) - {score, *record.entries.uploaded}:
        heading = FOREIGN.format(gradebook.header[gradebook.column].strip())
        return heading, f"{', '.join(olds)} to {score}"
    return None


def marks_in(gradebook: Gradebook, places: set[int]) -> list[str]:
    return sorted({gradebook.cell(place, gradebook.column) for place in places} - {"", "-"})


def marks_digest(assignment: Assignment, records: Iterable[Record]) -> bytes:
    """Return a digest of the class's marks and comments. feedback.zip has it as its comment."""
    marks = [
        (
            each.key,
            table.score_of(assignment, each),
            table.marks_of(assignment, each),
            [each.entries.lines_behind(question.name) for question in assignment.questions],
            each.entries.typed.get("comment", ""),
            bool(table.holds_of(assignment, each)),
        )
        for each in sorted(records, key=lambda each: each.key)
        if not each.entries.is_removed
    ]
    return digest(marks).encode()


def is_outdated(assignment: Assignment, records: Iterable[Record], out: Path) -> bool:
    """Tell whether the files to upload are known to have been written from other marks."""
    try:
        with zipfile.ZipFile(out / "feedback.zip") as archive:
            return archive.comment not in (b"", marks_digest(assignment, records))
    except (OSError, zipfile.BadZipFile):
        return False


def write_gradebook(
    assignment: Assignment,
    gradebook: Gradebook,
    records: list[Record],
    pages: dict[str, Path],
    out: Path,
) -> None:
    """Fill in the export for each student whose score is final, and zip up their pages."""
    lists: Lists = defaultdict(list)
    marks: dict[int, str] = {}
    matched, packed = match_rows(gradebook, records, lists), io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = marks_digest(assignment, records)
        for record in (each for each in records if each.key in matched):
            places, page = matched[record.key], pages[record.key]
            if found := obstacle(assignment, gradebook, record, places):
                lists[found[0]].append(f"{record.student} ({found[1]})")
                continue
            score = table.score_of(assignment, record)
            marks |= dict.fromkeys(places, score)
            if score not in record.entries.uploaded:
                record.entries.uploaded.append(score)
                record.save(out)
            other = [each for each in marks_in(gradebook, places) if table.plain(each) != score]
            lists[REPLACED] += [f"{record.student} ({old} to {score})" for old in other]
            lists[ZERO] += [record.student] * (score == "0" and gradebook.platform.may_skip_zero)
            if not gradebook.platform.feedback:
                archive.write(page, page.name)
            elif name := gradebook.platform.page_name(record.identity, gradebook, min(places)):
                archive.write(page, name)
            else:
                lists[NO_PAGE].append(record.student)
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
    print_lists(lists)


def print_lists(lists: Lists) -> None:
    for heading, names in lists.items():
        if names:
            print(f"{heading} ({len(names)}):", *map(table.printable, names), sep="\n  ")
