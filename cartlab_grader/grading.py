"""Grade a class: every student apart, on every core, keeping each result as it comes."""

import os
import shutil
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from cartlab_grader.marking import Grader
from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.platforms.gradebook import Gradebook
from cartlab_grader.platforms.submissions import Submission, open_class
from cartlab_grader.results import migrations, pages, roster, table
from cartlab_grader.results.records import Record, load_records, save, tests_digest
from cartlab_grader.results.summary import summary_page
from cartlab_grader.results.upload import write_gradebook

BACKUP = "grades-before-upgrade.csv"


def cores() -> int:
    """Return the cores that this process may use, which on a shared server are not all of them."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def some_of(names: list[str]) -> str:
    return table.printable(", ".join(names[:10])) + ", ..." * (len(names) > 10)


@dataclass(frozen=True)
class Results:
    """The folder `--out`, with its records by key and the names that their pages had at first."""

    assignment: Assignment
    out: Path
    records: dict[str, Record]
    old_pages: dict[str, str]

    @classmethod
    def open(cls, assignment: Assignment, out: Path) -> "Results":
        records = load_records(out, assignment.name)
        results = cls(assignment, out, records, pages.page_names(list(records.values())))
        results.read_rows()  # to find a typing slip before the long part
        return results

    def read_rows(self) -> dict[str, table.Row]:
        return table.read_table(self.out / "grades.csv", self.assignment)

    def write_rows(self, rows: dict[str, table.Row]) -> None:
        ordered = sorted(rows.values(), key=lambda row: row.get("student", "").casefold())
        table.write_table(self.out / "grades.csv", self.assignment, ordered)

    def upgrade(self, batch: dict[str, Submission]) -> None:
        """Bring records of format 1 up to date. If rows are joined, keep a copy of the table."""
        rows, keys = self.read_rows(), set(self.records)
        before = set(rows)
        migrations.upgrade(self.assignment, self.records, rows, batch)
        if set(rows) != before:
            if not (self.out / BACKUP).exists():
                shutil.copyfile(self.out / "grades.csv", self.out / BACKUP)
            self.write_rows(rows)
            print(f"Each student now has one row. The table as it was is in {BACKUP}.")
        for key in keys - set(self.records):
            (self.out / "records" / f"{key}.json").unlink()

    def write(self, present: set[str], gradebook: Gradebook | None) -> None:
        """Write the table and pages. A student of an earlier batch stays while their row does."""
        assignment, out, rows = self.assignment, self.out, self.read_rows()
        listed = [each for each in self.records.values() if each.key in present or each.key in rows]
        listed.sort(key=lambda record: record.student.casefold())
        rows |= {
            each.key: table.row_of(assignment, each, rows.get(each.key, {})) for each in listed
        }
        self.write_rows(rows)
        save(out / "written.html", pages.written_page(assignment, listed, rows))
        save(out / "summary.html", summary_page(assignment, listed, rows))
        paths = {key: out / "feedback" / name for key, name in pages.page_names(listed).items()}
        for name in self.old_pages.values():
            (out / "feedback" / name).unlink(missing_ok=True)
        for record in listed:
            save(paths[record.key], pages.feedback_page(assignment, record, rows[record.key]))
        self.report(listed, list(rows.values()))
        if gradebook:
            write_gradebook(
                assignment, gradebook, {each.key: each for each in listed}, rows, paths, out
            )
        elif (out / "gradebook.csv").exists():
            print("gradebook.csv and feedback.zip were not updated. To do so, add --gradebook.")

    def report(self, records: list[Record], rows: list[table.Row]) -> None:
        counts = Counter(row.get("status") for row in rows)
        print(", ".join(f"{count} {status}" for status, count in counts.most_common()))
        if waiting := sum(table.is_waiting(self.assignment, row) for row in rows):
            print(f"{waiting} awaiting marks in all: their answers are in written.html")
        for note, event in (
            (table.CHANGED, "changed a written answer that was already marked"),
            (table.REPLACED, "had other automatic marks in the table before"),
        ):
            if count := sum(note in row.get("note", "") for row in rows):
                print(f"{count} {event}: see the note column")
        if count := sum(bool(each.file_remarks or each.run_remarks) for each in records):
            print(f"{count} may need your attention: see the note column")
        if count := sum(bool(row.get(migrations.OTHER_ROWS)) for row in rows):
            print(f'{count} had two rows with different entries: see "{migrations.OTHER_ROWS}"')
        current = ("", tests_digest(self.assignment))
        if stale := [each.student for each in records if each.tests not in current]:
            print(
                f"Warning: the tests have changed since {len(stale)} were graded. Grade their "
                f"work again: {some_of(stale)}"
            )
        print(f"Wrote grades.csv, written.html, summary.html and feedback in {self.out}")


def grade_all(grader: Grader, batch: dict[str, Submission], results: Results, jobs: int) -> None:
    """Bring the records up to date, in memory and on disk."""
    rows, records = results.read_rows(), results.records
    with ThreadPoolExecutor(jobs) as pool:
        try:
            tasks = [
                pool.submit(grader.grade, key, submission, records.get(key))
                for key, submission in batch.items()
            ]
            for done, task in enumerate(as_completed(tasks), start=1):
                record = records[task.result().key] = task.result()
                record.save(results.out)
                status = table.row_of(grader.assignment, record, rows.get(record.key, {}))["status"]
                name = table.printable(record.student)
                print(f"[{done}/{len(tasks)}] {name}: {status}", file=sys.stderr)
        finally:
            grader.stop.set()
            pool.shutdown(cancel_futures=True)


def grade_class(
    grader: Grader,
    submissions: Path,
    out: Path,
    zip_encoding: str,
    jobs: int | None,
    gradebook: Gradebook | None = None,
) -> None:
    """Grade the folder or zip `submissions` into `out`, and print a summary."""
    if out.resolve().is_relative_to(submissions.resolve()):
        raise ValueError(f"{out} is among the submissions. Choose an --out beside them.")
    results = Results.open(grader.assignment, out)
    known = migrations.known_students(results.records)
    with open_class(submissions, zip_encoding, known) as students, closing(grader.launcher):
        if not students:
            raise ValueError(f"There are no submissions in {submissions}.")
        print(f"Checking the solution of {grader.assignment.name}", file=sys.stderr)
        grader.check_solution()
        results.upgrade(students)
        batch = roster.keyed(students, results.records)
        earlier = [each for each in results.records.values() if each.file and each.format > 1]
        grade_all(grader, batch, results, jobs or cores())
    now = results.records
    if other := sorted(each.student for each in earlier if each.answers != now[each.key].answers):
        print(
            f"For {len(other)}, this batch replaced other work: {some_of(other)}. "
            "If that work was newer, grade its batch again."
        )
    results.write(set(batch), gradebook)


def add_up(assignment: Assignment, out: Path, gradebook: Gradebook | None = None) -> None:
    """Take in the marks typed in `out`'s table. No student's code is run."""
    results = Results.open(assignment, out)
    if not results.records or not (out / "grades.csv").exists():
        raise ValueError(f"There are no grades in {out} yet. Name the submissions to grade.")
    results.upgrade({})
    results.write(set(), gradebook)
