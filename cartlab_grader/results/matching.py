"""Find whose each row of grades.csv is, and refuse a sheet that could give a wrong mark."""

import math
import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.results import table
from cartlab_grader.results.entries import Version
from cartlab_grader.results.records import Record, is_key
from cartlab_grader.results.sheet import Line, refuse
from cartlab_grader.results.table import plain
from cartlab_grader.shared import Student

# A sort loses no value. Where most of a column has changed, allow for a few corrections as well.
SHARE_MOVED = 0.75


class Match(NamedTuple):
    """A row of the sheet, and the record that it shows."""

    line: Line
    record: Record

    @property
    def version(self) -> Version | None:
        """The row as it was before the instructor typed in it, if its key says so."""
        return self.record.entries.versions.get(self.line.stamp)


def names_of(record: Record) -> set[str]:
    shown = (each.row["student"] for each in record.entries.versions.values())
    return {plain(table.printable(name)) for name in (record.student, *shown)}


def without_record(assignment: Assignment, line: Line) -> Record:
    """Return a record that keeps what was typed in the row until the student is graded again."""
    name, note = line.cells["student"], "The record is gone. Grade this student's work again."
    record = Record(
        assignment.name, name, table.NO_RECORD, note, key=line.key, identity=Student(name)
    )
    record.entries.versions["before the record was lost"] = Version(line.cells)
    return record


def match_lines(
    path: Path, assignment: Assignment, lines: list[Line], records: dict[str, Record]
) -> list[Match]:
    """Pair each row with a record, by its key or else by its name. The two must not disagree."""
    keys_by_name = defaultdict(set)
    for key, record in records.items():
        for name in names_of(record):
            keys_by_name[name].add(key)
    matches, crossed, unknown = [], [], []
    for line in lines:
        named = keys_by_name[plain(line.cells["student"])]
        if line.key in records:
            matches.append(Match(line, records[line.key]))
            if named and line.key not in named:
                crossed.append(
                    f"{line} has the key of {table.printable(records[line.key].student)}"
                )
        elif len(named) == 1:
            matches.append(Match(line, records[min(named)]))
        elif is_key(line.key):
            matches.append(Match(line, without_record(assignment, line)))
        else:
            unknown.append(str(line))
    remedy = (
        "Some columns were sorted without the others. Undo the sort. Or, if each name still has "
        "its own marks and comment beside it, delete the column key."
    )
    refuse(path, "these rows have another student's key", crossed, remedy)
    remedy = "Put back the row's name and key, or move the row to another file."
    refuse(path, "these rows have no key, and name no one student who was graded", unknown, remedy)
    uses = Counter(each.record.key for each in matches)
    doubled = [str(each.line) for each in matches if uses[each.record.key] > 1]
    refuse(path, "a student has several rows", doubled, "Keep one row for each student.")
    return matches


def has_lost_letters(cell: str, shown: str) -> bool:
    """Tell whether the cell is as shown, but with question marks for letters outside ASCII."""
    outlines = {re.sub(r"[?\x80-\U0010ffff]+", "?", each) for each in (cell, shown)}
    return len(outlines) == 1 and set(cell) - {"?"} < set(shown) - {"?"} and len(cell) >= len(shown)


def restore_letters(matches: list[Match]) -> None:
    """Put back the letters that a save as plain CSV has lost."""
    for match in matches:
        shown = (match.version or match.record.entries.latest).row
        for column, cell in match.line.cells.items():
            if has_lost_letters(cell, shown.get(column, "")):
                match.line.cells[column] = shown[column]


def moved_in(column: str, matches: list[Match]) -> list[Line]:
    """Return the changed rows, if the values that left some of them have turned up in others."""
    changes, empty, filled = [], ("", table.AWAITING), 0
    for match in matches:
        version = match.version or match.record.entries.latest
        shown, now = plain(version.row.get(column, "")), plain(match.line.cells[column])
        before = plain(version.read.get(column, [shown])[-1])
        filled += before not in empty
        if version.row and now not in (shown, before):
            changes.append((match.line, before, now))
    lost = Counter(before for _, before, _ in changes if before not in empty)
    moved = (lost & Counter(now for _, _, now in changes)).total()
    left_a_gap = any(now in empty and before not in empty for _, before, now in changes)
    share = SHARE_MOVED if 2 * lost.total() > filled else 1
    is_sorted = moved >= max(1 if left_a_gap else 2, share * lost.total())
    return [line for line, _, _ in changes] if is_sorted else []


def check_order(path: Path, matches: list[Match]) -> None:
    """Refuse a sheet whose names and keys stayed together while other columns were sorted."""
    moved = defaultdict(list)
    for column in matches[0].line.cells if matches else ():
        for line in moved_in(column, matches) if column not in ("key", "confirm") else ():
            if line.cells.get("confirm", "").casefold() != table.YES:
                moved[str(line)].append(column)
    places = [f"{line}: {', '.join(columns)}" for line, columns in moved.items()]
    remedy = (
        "If some columns were sorted without the others, undo the sort. If you meant these "
        "changes, type yes under confirm in each of these rows. If you cannot undo the sort, "
        "rename the file: you get a new one with the marks of the last run."
    )
    refuse(path, "these cells hold what other rows held", places, remedy)


def check_headings(path: Path, assignment: Assignment, matches: list[Match]) -> None:
    """Refuse a sheet in which a column that counts seems to have a new name."""
    if not matches:
        return
    ours, header = table.columns_of(assignment), matches[0].line.cells
    shown = {column for each in matches if each.version for column in each.version.row}
    known = {column for each in matches for column in each.record.entries.latest.row}
    written = [each.name for each in assignment.questions if each.written]
    needed = {*written, "adjustment", "comment", "confirm", "remove"}
    needed &= shown or {*written, "adjustment", "comment"}
    if missing := sorted(needed - set(header)):
        new = [each for each in header if each not in ours and each not in known]
        remedy = f"Change a renamed heading back. Add an empty {missing[0]} if you deleted it."
        refuse(path, f"{' and '.join(missing)} is missing, and these are new", new, remedy)


def check_values(path: Path, assignment: Assignment, matches: list[Match]) -> None:
    most = table.number(table.max_score(assignment))
    ranges = {each.name: (0.0, each.points) for each in assignment.questions if each.written}
    words = {"confirm": ("", table.YES, table.HELD), "remove": ("", table.YES)}
    wrong = []
    for line, _ in matches:
        for column, (low, high) in (ranges | {"adjustment": (-most, most)}).items():
            try:
                value = table.number(line.cells.get(column, ""))
            except ValueError:
                value = math.nan
            if not low <= value <= high:
                advice = f"Type a number from {low:g} to {high:g}"
                wrong.append(f"{line} has {line.cells[column]!r} under {column}. {advice}.")
        for column, allowed in words.items():
            if line.cells.get(column, "").casefold() not in allowed:
                advice = "Type yes, or nothing"
                wrong.append(f"{line} has {line.cells[column]!r} under {column}. {advice}.")
    refuse(path, "some cells cannot be counted", wrong, "Correct them and save.")
