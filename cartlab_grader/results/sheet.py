"""`grades.csv` as a file, which a spreadsheet opens and saves in its own way."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.platforms.sheets import readings
from cartlab_grader.results import table
from cartlab_grader.results.entries import Row
from cartlab_grader.results.records import save

# Where a spreadsheet would begin a formula. It may split a line at a semicolon or a tab, too.
CELL_START, FORMULA = r"(^|[;\t])", r"(?=[\s\"]*[=+\-@])"
# A name or an ID that a spreadsheet would round, or write as a power of ten.
FRAGILE = r"\d{12,}|\d+[eE]\d+"


@dataclass(frozen=True)
class Line:
    """A row of the sheet, and its number there."""

    place: int
    cells: Row

    @property
    def key(self) -> str:
        return self.cells.get("key", "").partition("-")[0]

    @property
    def stamp(self) -> str:
        return self.cells.get("key", "").partition("-")[2]

    def __str__(self) -> str:
        return table.printable(f"row {self.place} ({self.cells['student']})")


def refuse(path: Path, problem: str, places: list[str], remedy: str) -> None:
    """Stop, if there are any such places. The sheet is left as it is."""
    if places:
        listed = "".join(f"\n  {each}" for each in places)
        raise ValueError(f"In {path}, {problem}:{listed}\n{remedy} Then grade again.")


def as_text(value: str) -> str:
    """Put an apostrophe before what a spreadsheet would otherwise run as a formula, or alter."""
    if re.fullmatch(FRAGILE, value):
        return f"'{value}"
    is_number = re.fullmatch(r"[+-][\d.,]+", value)
    return value if is_number else re.sub(CELL_START + FORMULA, r"\1'", value)


def from_text(cell: str) -> str:
    cell = re.sub(f"^'({FRAGILE})$", r"\1", cell)
    return re.sub(f"{CELL_START}'{FORMULA}", r"\1", cell.strip()).strip()


def headings(cells: list[str], ours: list[str]) -> list[str]:
    """Return the headings, with `Max score` or `ADJUSTMENT` spelt as we spell it."""
    header = list(map(from_text, cells))
    missing = {re.sub(r"[\W_]", "", each).casefold(): each for each in ours if each not in header}
    return [missing.get(re.sub(r"[\W_]", "", each).casefold(), each) for each in header]


def read_sheet(path: Path, assignment: Assignment) -> list[Line]:
    """Return the rows that are not empty, each with a cell for every heading."""
    if not path.exists():
        return []
    for sheet in readings(path, skipinitialspace=True):
        filled = [each for each in enumerate(sheet.rows, start=1) if "".join(each[1]).strip()]
        header = headings(filled[0][1], table.columns_of(assignment)) if filled else []
        if "student" in header:
            break
    else:
        raise ValueError(
            f'The first row of {path} has no heading "student". Put the headings back in the first '
            "row as they were, or move the file away to get a new one from the records."
        )
    lines, unnamed = [], []
    for place, row in filled[1:]:
        cells = [(column, from_text(cell)) for column, cell in zip_longest(header, row) if cell]
        named = {column: cell for column, cell in cells if column and cell}
        lines.append(Line(place, dict.fromkeys(filter(None, header), "") | named))
        if any(cell and not (column and header.count(column) == 1) for column, cell in cells):
            unnamed.append(str(lines[-1]))
    remedy = "Give each column a heading of its own in the first row."
    refuse(path, "these rows have a cell under no heading, or a repeated one", unnamed, remedy)
    return lines


def write_sheet(path: Path, columns: list[str], rows: list[Row]) -> bytes:
    """Write the rows, with the instructor's own columns after `columns`. Return the content."""
    columns = list(dict.fromkeys([*columns, *(column for row in rows for column in row)]))
    text = io.StringIO()
    csv.writer(text).writerow(map(as_text, columns))
    # Without quotes, LibreOffice would split a comment at its semicolon.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerows([as_text(row.get(column, "")) for column in columns] for row in rows)
    content = text.getvalue().encode("utf-8-sig", "replace")  # Excel knows UTF-8 by its first bytes
    save(path, content)
    return content
