"""Take what was typed in a row into its record: a three-way merge, a cell at a time.

The row's key names the version that the instructor began from. A cell that still holds what that
version showed was not typed in, so it never undoes what the record has gained since.
"""

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.results import table
from cartlab_grader.results.entries import Notice, Version
from cartlab_grader.results.matching import Match
from cartlab_grader.results.table import plain

# A marker with a copy of their own types in more rows than this before it is read.
FEW_ROWS = 5


def value_of(assignment: Assignment, column: str, cell: str) -> str:
    """Return a typed cell as the record keeps it."""
    if column == "adjustment":
        return f"{table.number(cell):g}" if table.number(cell) else ""
    if any(each.name == column for each in assignment.questions):
        return "" if cell in ("", table.AWAITING, table.NO_ANSWER) else f"{table.number(cell):g}"
    return cell.casefold() if column == "remove" else cell


def was_read(match: Match) -> bool:
    """Tell whether the row has something typed that an earlier run took from this version of it."""
    read = match.version.read if match.version else {}
    cells = ((match.line.cells.get(column, ""), values[-1]) for column, values in read.items())
    return any(
        plain(cell) == plain(last) and cell not in ("", table.AWAITING) for cell, last in cells
    )


def may_be_same_copy(matches: list[Match]) -> bool:
    """Tell whether this may be a later save of a sheet that was read, and not another copy."""
    typed_in = sum(bool(each.version and each.version.read) for each in matches)
    return typed_in <= FEW_ROWS or any(map(was_read, matches))


def merge_typed(
    assignment: Assignment, match: Match, base: Version, column: str, is_same_copy: bool
) -> bool:
    """Merge one cell that is for typing in. Tell whether the record keeps a newer value."""
    entries = match.record.entries
    cell, shown = match.line.cells[column], base.row.get(column, "")
    value, read = value_of(assignment, column, cell), base.read.get(column, [])
    was, now = plain(value_of(assignment, column, shown)), plain(entries.typed.get(column, ""))
    earlier = [plain(value_of(assignment, column, each)) for each in read]
    # A cell that is as it was shown may have been typed in and then put back, in a sheet that
    # stayed open. In a second marker's copy, it was only left alone.
    is_in_doubt = is_same_copy or was != "" or column in ("adjustment", "remove")
    may_be_put_back = earlier[-1:] == [now] and is_in_doubt
    if [plain(value)] == earlier[-1:] or (plain(value) == was and not may_be_put_back):
        return plain(value) != now
    base.read[column] = [*read, cell]
    if plain(value) == now:
        return False
    # A sheet that stays open is saved many times, and each save corrects the one before.
    if now == was or (earlier[-1:] == [now] and plain(value) not in (was, *earlier)):
        answers = table.answers_of(assignment, match.record) | base.answers
        entries.enter(column, value, answers.get(column, ""))
    else:
        entries.notify(Notice("conflict", column, value))
    return False


def keep_stray_text(assignment: Assignment, match: Match, base: Version) -> None:
    """Keep what was typed over a computed cell. Over a mark, it holds the row back."""
    entries, row = match.record.entries, table.row_of(assignment, match.record)
    shown = [base] if match.version else entries.versions.values()
    for column in table.computed_columns(assignment):
        cell, read = match.line.cells.get(column, ""), base.read.get(column, [])
        known = ["", row[column], *read, *(each.row.get(column, "") for each in shown)]
        if plain(cell) not in map(plain, known):
            base.read[column] = [*read, cell]
            is_mark = column not in ("student", "status", "max_score", "note")
            if column == "note":
                cell = cell.replace(base.row.get(column, ""), "").strip()
            entries.notify(Notice("overruled" if is_mark else "typed over", column, cell))


def merge(assignment: Assignment, match: Match, is_same_copy: bool) -> list[str]:
    """Merge the row into its record. Return the columns in which the record keeps a newer value.

    `is_same_copy` says that an earlier save of this sheet may have been read.
    """
    entries, cells = match.record.entries, match.line.cells
    # A row that has lost its key may be of any age. So it fills empty cells, and replaces none.
    base = match.version or Version(notices=entries.latest.notices)
    if cells.get("confirm", "").casefold() == table.YES and "confirm" not in base.read:
        base.read["confirm"] = [table.YES]
        entries.confirm(base.notices)
    skipped = {*table.computed_columns(assignment), "confirm", "key"}
    typed = (column for column in cells if column not in skipped)
    newer = [each for each in typed if merge_typed(assignment, match, base, each, is_same_copy)]
    keep_stray_text(assignment, match, base)
    return newer
