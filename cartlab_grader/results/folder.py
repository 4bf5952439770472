"""The folder `--out`: its records, kept in step with grades.csv, by one process at a time."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.platforms.submissions import Submission
from cartlab_grader.results import matching, merging, migrations, pages, sheet, table
from cartlab_grader.results.entries import Entries, Row
from cartlab_grader.results.records import FORMAT, Record, load_records, save

BACKUP = "grades-before-upgrade.csv"
OLDER = "The sheet was older than the records, which keep the newer entry"
EMPTIED = "These cells were emptied. If that was a slip, type them in again"


class Busy(RuntimeError):
    """Another run has the folder."""


@contextmanager
def locked(out: Path, wait: bool = True) -> Iterator[None]:
    """Wait for any other run. SQLite's lock works on every system, and ends with its process."""
    out.mkdir(parents=True, exist_ok=True)
    try:
        lock = sqlite3.connect(out / ".lock", timeout=1 if wait else 0.1)
    except sqlite3.Error as error:
        raise OSError(f"{out} cannot be written to ({error}).") from None
    with closing(lock):
        has_waited = False
        while True:
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
                break
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise OSError(f"{out} cannot be written to ({error}).") from None
                if not wait:
                    raise Busy(f"Another run is using {out}.") from None
                if not has_waited:
                    print(f"Waiting for another run to finish in {out}", file=sys.stderr)
                has_waited = True
        yield


class Folder:
    """The records by key. Make one only while `locked(out)`."""

    def __init__(self, assignment: Assignment, out: Path) -> None:
        self.assignment, self.out, self.path = assignment, out, out / "grades.csv"
        self.records = load_records(out, assignment.name)
        self.first_keys = set(self.records)
        self.first_pages = set(pages.page_names(list(self.records.values())).values())
        self.columns = table.columns_of(assignment)
        self.messages: dict[str, list[str]] = {OLDER: [], EMPTIED: []}
        self.written = b""  # the sheet as `sync` left it

    def sheet_bytes(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def take_in(self, batch: dict[str, Submission]) -> None:
        """Read the sheet into the records, and bring older records up to date."""
        assignment, path = self.assignment, self.path
        is_old = any(each.format < FORMAT for each in self.records.values())
        lines = migrations.renamed(sheet.read_sheet(path, assignment))
        joined = self.first_keys - set(self.records)
        lines = [line for line in lines if line.key not in joined]
        matches = matching.match_lines(path, assignment, lines, self.records)
        matching.restore_letters(matches)
        matching.check_headings(path, assignment, matches)
        matching.check_order(path, matches)
        matching.check_values(path, assignment, matches)
        if is_old and lines and not (self.out / BACKUP).exists():
            save(self.out / BACKUP, self.sheet_bytes())
            print(f"The folder is now in format {FORMAT}. The table as it was is in {BACKUP}.")
        self.merge(matches)
        migrations.upgrade(self.records, {each.record.key for each in matches}, batch)
        self.columns += [each for line in lines[:1] for each in line.cells]

    def merge(self, matches: list[matching.Match]) -> None:
        is_same_copy = merging.may_be_same_copy(matches)
        self.messages[OLDER] = []
        for match in matches:
            record, before = match.record, dict(match.record.entries.typed)
            if migrations.has_state_in_sheet(record):
                migrations.take_row(self.assignment, record, match.line)
            elif newer := merging.merge(self.assignment, match, is_same_copy):
                self.messages[OLDER].append(f"{match.line}: {', '.join(newer)}")
            self.messages[EMPTIED] += [
                f'{match.line}: {column} was "{cell}"'
                for column, cell in before.items()
                if column not in record.entries.typed and column != "remove"
            ]
            self.records[record.key] = record

    def put(self, record: Record) -> None:
        """Keep a new result, with all that the instructor has entered for that student."""
        earlier = self.records.get(record.key)
        entries = earlier.entries if earlier else Entries()
        if earlier and (earlier.marks or entries.notices):
            for name in earlier.marks | record.marks:
                old, new = (f"{each.marks.get(name, 0):g}" for each in (earlier, record))
                entries.note_new_mark(name, old, new)
        for name, answer in table.answers_of(self.assignment, record).items():
            if name in entries.typed:
                entries.marked.setdefault(name, answer)  # for a row that outlived its record
        self.records[record.key] = replace(record, entries=entries, is_from_format_1=False)
        self.records[record.key].save(self.out)

    def save(self) -> None:
        for record in self.records.values():
            record.save(self.out)

    def sync(self) -> dict[str, Row]:
        """Take in the sheet, write it anew, and return its rows by key, in its order."""
        content = None
        while content != self.sheet_bytes():  # it may be saved again while the records are written
            content = self.sheet_bytes()
            self.take_in({})
            ordered = sorted(self.records.values(), key=lambda each: each.student.casefold())
            rows = table.show(self.assignment, ordered)
            self.save()  # first, so that the sheet never names a version that the records lack
        self.written = sheet.write_sheet(self.path, self.columns, list(rows.values()))
        for key in self.first_keys - set(self.records):
            (self.out / "records" / f"{key}.json").unlink(missing_ok=True)
        return rows
