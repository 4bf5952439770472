"""Grade a class: every student apart, on every core, keeping each result as it comes."""

import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cartlab_grader.marking import Grader
from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.platforms.gradebook import Gradebook
from cartlab_grader.platforms.submissions import Submission, open_class
from cartlab_grader.results import migrations, pages, reuse, roster, table
from cartlab_grader.results.entries import Row
from cartlab_grader.results.folder import Folder, locked
from cartlab_grader.results.records import Record, load_records, record_files, save, tests_digest
from cartlab_grader.results.summary import summary_page
from cartlab_grader.results.upload import print_lists, write_gradebook
from cartlab_grader.shared import MachineFault

MOST_REMARKS = 5


def cores() -> int:
    """Return the cores that this process may use, which on a shared server are not all of them."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def some_of(names: list[str]) -> str:
    return table.printable(", ".join(names[:10])) + ", ..." * (len(names) > 10)


class Results(NamedTuple):
    """What was written: the rows and the feedback pages by key, and the notes on reused work."""

    rows: dict[str, Row]
    pages: dict[str, Path]
    notes: list[reuse.Note]


def print_remarks(records: list[Record]) -> None:
    remarked = [each for each in records if each.file_remarks or each.run_remarks]
    if remarked:
        print(f"{len(remarked)} may need your attention:")
    for each in remarked[:MOST_REMARKS]:
        remarks = " ".join([*each.file_remarks, *each.run_remarks])
        print(" ", table.printable(f"{each.student}: {' '.join(remarks.split())}"))
    if others := [each.student for each in remarked[MOST_REMARKS:]]:
        print(f"  See the note column of grades.csv for {some_of(others)}")


def report(folder: Folder, results: Results) -> None:
    assignment, rows = folder.assignment, results.rows
    records = [folder.records[key] for key in results.pages]
    counts = Counter(row["status"] for row in rows.values())
    print(", ".join(f"{count} {status}" for status, count in counts.most_common()))
    if waiting := sum(table.is_waiting(assignment, rows[each.key]) for each in records):
        command = pages.command("mark", assignment, folder.out)
        print(f"{waiting} awaiting marks in all. To mark them, run: {command}")
    if results.notes:
        print(f"Notes on similar work, for you only, are in reuse.html: {len(results.notes)}")
    print_remarks(records)
    columns = dict.fromkeys(column for row in rows.values() for column in row)
    if own := [each for each in columns if each not in table.columns_of(assignment)]:
        print(f"These columns are kept, and are not counted: {some_of(own)}")
    held: list[str] = []
    noted: list[str] = []
    for record in records:
        if notices := table.notices_of(assignment, record):
            line = f"{record.student}: {table.in_words(notices)}"
            (held if table.holds_of(assignment, record) else noted).append(line)
    print_lists(folder.messages)
    print_lists({"Noted until you type yes under confirm": noted})
    print_lists({"Held back until you correct the row, or type yes under confirm": held})
    current = ("", tests_digest(assignment))
    if stale := [each.student for each in records if each.tests not in current]:
        print(
            f"Warning: the tests have changed since {len(stale)} were graded. Grade their "
            f"work again: {some_of(stale)}"
        )
    print(f"Wrote grades.csv, written.html, summary.html and feedback in {folder.out}")


def write_pages(folder: Folder) -> Results:
    """Write the table, and the pages of every student who was not removed."""
    assignment, out, rows = folder.assignment, folder.out, folder.sync()
    everyone = [folder.records[key] for key in rows]
    listed = [each for each in everyone if not each.entries.is_removed]
    notes = reuse.notes_on(assignment, listed)
    save(out / "reuse.html", pages.render("reuse.html", assignment, notes=notes))
    save(out / "written.html", pages.written_page(assignment, listed, rows, len(notes)))
    save(out / "summary.html", summary_page(assignment, listed, rows))
    names = pages.page_names(everyone)
    paths = {each.key: out / "feedback" / names[each.key] for each in listed}
    for name in folder.first_pages - {path.name for path in paths.values()}:
        (out / "feedback" / name).unlink(missing_ok=True)
    for record in listed:
        save(paths[record.key], pages.feedback_page(assignment, record, rows[record.key]))
    return Results(rows, paths, notes)


def write_results(folder: Folder, gradebook: Gradebook | None) -> None:
    results = write_pages(folder)
    report(folder, results)
    if gradebook:
        everyone = [folder.records[key] for key in results.rows]
        write_gradebook(folder.assignment, gradebook, everyone, results.pages, folder.out)
    elif (folder.out / "gradebook.csv").exists():
        print("gradebook.csv and feedback.zip were not updated. To do so, add --gradebook.")


def grade_all(grader: Grader, batch: dict[str, Submission], folder: Folder, jobs: int) -> None:
    """Bring the records up to date. Work that times out is run once more, alone."""
    earlier, done = dict(folder.records), 0

    def grade(key: str, before: Record | None) -> Record:
        try:
            return grader.grade(key, batch[key], before)
        except MachineFault as fault:
            raise RuntimeError(
                f"This machine failed while grading {table.printable(batch[key].student.name)}: "
                f"{str(fault).rstrip('.')}. Nothing was kept of that run, and nothing was written "
                "to upload. Fix the fault, and run the same command to go on."
            ) from None

    def keep(record: Record) -> None:
        nonlocal done
        folder.put(record)
        done += 1
        row = table.row_of(grader.assignment, folder.records[record.key])
        print(f"[{done}/{len(batch)}] {row['student']}: {row['status']}", file=sys.stderr)

    slow = []
    with ThreadPoolExecutor(jobs) as pool:
        try:
            tasks = [pool.submit(grade, key, earlier.get(key)) for key in batch]
            for record in (task.result() for task in as_completed(tasks)):
                before = earlier.get(record.key)
                is_cached = before and before.fingerprint == record.fingerprint != ""
                if record.status == "timed out" and not is_cached:
                    slow.append(record)  # not kept, so an interruption cannot make it final
                else:
                    keep(record)
            for record in slow:
                name = table.printable(record.student)
                print(f"{name} timed out, and is run once more, alone", file=sys.stderr)
                before = replace(earlier.get(record.key, record), fingerprint="")
                keep(pool.submit(grade, record.key, before).result())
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
    known = migrations.known_students(load_records(out, grader.assignment.name))
    with open_class(submissions, zip_encoding, known) as students, closing(grader.launcher):
        if not students:
            raise ValueError(f"There are no submissions in {submissions}.")
        print(f"Checking the solution of {grader.assignment.name}", file=sys.stderr)
        grader.check_solution()
        with locked(out):
            folder = Folder(grader.assignment, out)
            folder.take_in(students)  # also to find a typing slip before the long part
            folder.save()
            now = folder.records
            earlier = [each for each in now.values() if each.file and not each.is_from_format_1]
            grade_all(grader, roster.keyed(students, now), folder, jobs or cores())
            other = sorted(
                each.student for each in earlier if each.answers != now[each.key].answers
            )
            if other:
                print(
                    f"For {len(other)}, this batch replaced other work: {some_of(other)}. "
                    "If that work was newer, grade its batch again."
                )
            write_results(folder, gradebook)


def add_up(assignment: Assignment, out: Path, gradebook: Gradebook | None = None) -> None:
    """Take in the marks typed in `out`'s table. No student's code is run."""
    if not record_files(out):
        raise ValueError(f"There are no grades in {out} yet. Name the submissions to grade.")
    with locked(out):
        write_results(Folder(assignment, out), gradebook)
