"""A platform's export of its gradebook: whose each row is, and the file with marks filled in."""

import csv
import io
import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from cartlab_grader.platforms.sheets import Sheet

if TYPE_CHECKING:
    from cartlab_grader.platforms.platform import Platform

NUMBER = r"\d+(?:[.,]\d+)?"
# Columns of any export: the names that a student has outside the platform, and a person's name.
PUBLIC_IDS = "SIS User ID|SIS Login ID|Username|Student ID|OrgDefinedId|SID|ID number|Email.*"
NAMES = "Student|Name|Full name|(First|Last) ?Name"
TOTALS = "Maximum grade|Max Points"


def columns(header: list[str], pattern: str) -> list[int]:
    return [i for i, each in enumerate(header) if re.fullmatch(pattern, each.strip(), re.I)]


@dataclass(frozen=True)
class Gradebook:
    """The rows of an export as text, and the place of its header and of the column to fill.

    `is_chosen` says that the instructor named that column. `saved` is the time of the file.
    """

    platform: "Platform"
    sheet: Sheet
    top: int
    id_columns: list[int]
    column: int = -1
    is_chosen: bool = False
    saved: datetime = datetime.min

    @property
    def rows(self) -> list[list[str]]:
        return self.sheet.rows

    @property
    def header(self) -> list[str]:
        return self.rows[self.top]

    def columns(self, pattern: str) -> list[int]:
        return columns(self.header, pattern)

    def cell(self, row: int, column: int) -> str:
        return "".join(self.rows[row][column : column + 1]).strip()

    def is_excused(self, row: int) -> bool:
        return self.cell(row, self.column).upper() == "EX"

    def ids(self, row: int, public: bool = False) -> set[str]:
        """Return the platform's own identifiers in a row, or those that are used outside it."""
        places = self.columns(PUBLIC_IDS) if public else self.id_columns
        prefix = "^#" if public else f"^{self.platform.id_prefix}"
        return {re.sub(prefix, "", self.cell(row, column)).casefold() for column in places} - {""}

    @cached_property
    def names(self) -> dict[int, str]:
        return {row: self.platform.name_in(self, row) for row in self.students}

    @cached_property
    def rows_by_id(self) -> dict[tuple[bool, str], set[int]]:
        rows = defaultdict(set)
        for row in self.students:
            for public in (False, True):
                for each in self.ids(row, public):
                    rows[public, each].add(row)
        return rows

    def with_id(self, ids: list[str], public: bool = False) -> set[int]:
        """Return the rows that have any of these identifiers."""
        return {row for each in ids for row in self.rows_by_id.get((public, each.casefold()), ())}

    @cached_property
    def students(self) -> list[int]:
        """The rows of students. Canvas's "Points Possible" has no identifier, and is not one."""
        below = range(self.top + 1, len(self.rows))
        return [row for row in below if self.ids(row) and self.rows[row] != self.header]

    @property
    def is_ours(self) -> bool:
        """Tell whether the column is known to be this assignment's, by its title or by choice."""
        return self.is_chosen or bool(self.platform.mark_columns(self).get(self.column))

    @cached_property
    def total(self) -> str:
        """What the platform thinks the assignment is marked out of, if the export says."""
        match = re.fullmatch(self.platform.mark_column, self.header[self.column].strip())
        stated = [match.groupdict().get("total") or ""] if match else []
        places = self.platform.total_columns(self)
        stated += [self.cell(row, column) for row in self.students for column in places]
        above = range(self.top + 1, min(self.students, default=0))  # Canvas's "Points Possible"
        stated += [self.cell(row, self.column) for row in above]
        return next((each for each in stated if re.fullmatch(NUMBER, each)), "")

    def filled(self, marks: dict[int, str]) -> str:
        """Return the file's text with these marks in it, by row."""
        original, delimiter = self.sheet.text, self.sheet.delimiter
        has_commas = "," in self.total or (delimiter == ";" and "." not in self.total)
        text = io.StringIO()
        ending = "\r\n" if original.partition("\n")[0].endswith("\r") else "\n"
        is_quoted = re.match(rf'\ufeff?("[^"]*"{delimiter})+"[^"]*"\r?\n', original)
        quoting: Literal[0, 1] = csv.QUOTE_ALL if is_quoted else csv.QUOTE_MINIMAL
        writer = csv.writer(text, delimiter=delimiter, lineterminator=ending, quoting=quoting)
        for index, row in enumerate(self.rows):
            if index in marks:
                row = row + [""] * (self.column + 1 - len(row))
                row[self.column] = marks[index].replace(".", "," if has_commas else ".")
                for column, cell in self.platform.other_cells(self, index).items():
                    row[column] = cell
            writer.writerow(row)
        return "\ufeff" * original.startswith("\ufeff") + text.getvalue()
