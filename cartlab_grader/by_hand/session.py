"""The graded folder while it is marked. Other programs may change it at any moment.

Nothing is kept only here. A change reads its record afresh under the folder's lock, and has been
written before the page hears of it. The sheet comes in through the merge that `grade` uses.
"""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from cartlab_grader.by_hand.answer import Answer
from cartlab_grader.grading import report, write_pages
from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.results.folder import EMPTIED, OLDER, Busy, Folder, locked
from cartlab_grader.results.records import FORMAT, Record, load_record, record_files
from cartlab_grader.results.reuse import Note
from cartlab_grader.results.rubric import rubric_of
from cartlab_grader.results.upload import print_lists

Stamp = tuple[int, int, int] | None


class Outdated(RuntimeError):
    """The answer, its marks or its rubric are no longer as the marker saw them."""


def stamp_of(path: Path | str) -> Stamp:
    """Return what changes whenever the file is saved."""
    try:
        status = os.stat(path)  # noqa: PTH116 (making a Path takes longer than the call)
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


class Session:
    """`fault` is why the sheet could not be read or the results written, until they can be."""

    def __init__(self, assignment: Assignment, out: Path) -> None:
        self.out, self.sheet = out, out / "grades.csv"
        self.records: dict[str, Record] = {}
        self.answers: dict[str, list[Answer]] = {}
        self.stamps: dict[Path, Stamp] = {}
        self.record_stamps: dict[str, Stamp] = {}
        self.history: list[Answer] = []
        self.notes: list[Note] = []
        self.fault: Exception | None = None
        self.use(assignment)
        if not self.questions:
            raise ValueError(f"{assignment.name} has no written answers to mark.")
        if not record_files(out):
            raise ValueError(f"There are no grades in {out} yet. Run `cartlab grade` first.")
        print(f"Opening {out}", file=sys.stderr)
        with locked(out):
            self.read_records()
            is_old = any(each.format < FORMAT for each in self.records.values())
            self.write()  # an earlier session may have been killed
        if self.fault and is_old:  # the marks of an older folder are only in its sheet
            raise self.fault

    def use(self, assignment: Assignment) -> None:
        stamp = stamp_of(assignment.path)
        self.questions = [each for each in assignment.questions if each.written]
        self.rubrics = {each.name: rubric_of(assignment, each) for each in self.questions}
        self.assignment, self.stamps, self.record_stamps = assignment, {assignment.path: stamp}, {}

    def has_changed(self, path: Path) -> bool:
        return path not in self.stamps or self.stamps[path] != stamp_of(path)

    def read(self, key: str) -> None:
        path = self.out / "records" / f"{key}.json"
        stamp, record = stamp_of(path), load_record(path, self.assignment.name)
        self.records[key], self.record_stamps[key] = record, stamp
        asked = self.questions if record.file and not record.entries.is_removed else []
        self.answers[key] = [
            Answer(self.assignment, each, self.rubrics[each.name], record) for each in asked
        ]

    def read_records(self) -> None:
        """Read those that are new or have changed. This runs at every key, so it must be quick."""
        files = record_files(self.out)
        for key, file in files.items():
            if self.record_stamps.get(key) != stamp_of(file):
                self.read(key)
        for key in self.records.keys() - files.keys():
            del self.records[key], self.answers[key]
            self.record_stamps.pop(key, None)

    def attempt(self, work: Callable[[Folder], None]) -> None:
        """Use the sheet, under the lock. If that fails, marking goes on: a later merge is safe."""
        try:
            folder = Folder(self.assignment, self.out)
            work(folder)
            print_lists({EMPTIED: folder.messages[EMPTIED]})
            self.fault = None
        except (ValueError, OSError) as error:
            print(f"cartlab: {error}", file=sys.stderr)
            self.fault = error

    def take_in(self, folder: Folder) -> None:
        self.stamps[self.sheet] = stamp_of(self.sheet)
        folder.take_in({})
        folder.save()

    def write(self) -> None:
        """Write the sheet and the pages. Call it under the lock."""

        def work(folder: Folder) -> None:
            self.stamps.pop(self.sheet, None)
            self.notes = write_pages(folder).notes
            stamp = stamp_of(self.sheet)
            if folder.sheet_bytes() == folder.written:  # it may have been saved again already
                self.stamps[self.sheet] = stamp

        self.attempt(work)
        self.read_records()

    def refresh(self) -> None:
        """See what others have changed. While a run has the folder, that run takes in the sheet."""
        if self.has_changed(self.assignment.path):
            self.use(Assignment(self.assignment.path))
        if self.has_changed(self.sheet):
            with suppress(Busy), locked(self.out, wait=False):
                self.attempt(self.take_in)
        self.read_records()

    def listed(self) -> list[Answer]:
        """Return every answer, a question at a time."""
        order = {each.name: at for at, each in enumerate(self.questions)}
        answers = (each for own in self.answers.values() for each in own)
        return sorted(answers, key=lambda each: (order[each.question.name], each.id))

    def find(self, address: str) -> Answer:
        for answer in (each for own in self.answers.values() for each in own):
            if answer.id == address:
                return answer
        raise Outdated

    def change(self, address: str, revision: str, edit: Callable[[Answer], None]) -> int:
        """Save a change, if the answer is still as it was seen. Return its place in `history`."""
        self.refresh()
        with locked(self.out, wait=False):
            key = self.find(address).record.key
            self.read(key)  # a file's time may be too coarse to show another marker's change
            before = self.find(address)
            if before.revision != revision:
                raise Outdated
            record = replace(before.record, entries=deepcopy(before.entries))
            edit(replace(before, record=record))
            record.save(self.out)
            self.read(key)
        # Undoing needs none of the bulk of a record.
        entries = replace(before.entries, versions={})
        self.history.append(
            replace(before, record=Record("", "", "", key=record.key, entries=entries))
        )
        return len(self.history) - 1

    def undo(self, address: str, revision: str, place: int) -> None:
        if not 0 <= place < len(self.history) or self.history[place].id != address:
            raise ValueError("There is no such change to take back.")
        self.change(address, revision, lambda answer: answer.restore(self.history[place]))

    def publish(self) -> None:
        self.refresh()
        with locked(self.out, wait=False):
            self.write()

    def close(self) -> None:
        """Write the results, and print what `cartlab grade` would."""
        print("\nYour marks are saved. Writing grades.csv and the feedback", file=sys.stderr)
        with locked(self.out):
            folder = Folder(Assignment(self.assignment.path), self.out)
            results = write_pages(folder)
        folder.messages[OLDER] = []  # it would list every mark that was given on the page
        report(folder, results)
