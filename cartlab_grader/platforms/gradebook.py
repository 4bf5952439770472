"""Read a platform's export of its gradebook, find one assignment's column, and write it back."""

import csv
import io
import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from cartlab_grader.platforms.platform import MOODLE, NAMES, PLATFORMS, PUBLIC_IDS, TOTALS, Platform

NUMBER = r"\d+(?:[.,]\d+)?"
ROWS_ABOVE_HEADER = 20


def columns(header: list[str], pattern: str) -> list[int]:
    return [i for i, each in enumerate(header) if re.fullmatch(pattern, each.strip(), re.I)]


@dataclass(frozen=True)
class Export:
    """The rows of an export as text, and the place of its header and of the column to fill."""

    platform: Platform
    rows: list[list[str]]
    top: int
    id_columns: list[int]
    delimiter: str
    text: str
    column: int = -1

    @property
    def header(self) -> list[str]:
        return self.rows[self.top]

    def cell(self, row: int, column: int) -> str:
        return "".join(self.rows[row][column : column + 1]).strip()

    def is_excused(self, row: int) -> bool:
        return self.cell(row, self.column).upper() == "EX"

    def ids(self, row: int, public: bool = False) -> set[str]:
        """Return the platform's own identifiers in a row, or those that are used outside it."""
        places = columns(self.header, PUBLIC_IDS) if public else self.id_columns
        prefix = r"^\D+" if self.platform is MOODLE and not public else "^#"
        return {re.sub(prefix, "", self.cell(row, column)).casefold() for column in places} - {""}

    def name(self, row: int) -> str:
        places = columns(self.header, NAMES) or ([1] if self.platform is MOODLE else [])
        return " ".join(self.cell(row, column) for column in places).strip()

    @cached_property
    def students(self) -> list[int]:
        """The rows of students. Canvas's "Points Possible" has no identifier, and is not one."""
        below = range(self.top + 1, len(self.rows))
        return [row for row in below if self.ids(row) and self.rows[row] != self.header]

    @property
    def total(self) -> str:
        """What the platform thinks the assignment is marked out of, if the export says."""
        match = re.fullmatch(self.platform.mark_column, self.header[self.column].strip())
        stated = [match.groupdict().get("total") or ""] if match else []
        places = columns(self.header, TOTALS) or [self.column + 1] * (self.platform is MOODLE)
        stated += [self.cell(row, column) for row in self.students[:1] for column in places]
        above = range(self.top + 1, min(self.students, default=0))  # Canvas's "Points Possible"
        stated += [self.cell(row, self.column) for row in above]
        return next((each for each in stated if re.fullmatch(NUMBER, each)), "")

    def filled(self, marks: dict[int, str]) -> str:
        """Return the file's text with these marks in it, by row."""
        has_commas = "," in self.total or (self.delimiter == ";" and "." not in self.total)
        text = io.StringIO()
        ending = "\r\n" if self.text.partition("\n")[0].endswith("\r") else "\n"
        is_quoted = re.match(rf'\ufeff?("[^"]*"{self.delimiter})+"[^"]*"\r?\n', self.text)
        quoting: Literal[0, 1] = csv.QUOTE_ALL if is_quoted else csv.QUOTE_MINIMAL
        writer = csv.writer(text, delimiter=self.delimiter, lineterminator=ending, quoting=quoting)
        for index, row in enumerate(self.rows):
            if index in marks:
                row = row + [""] * (self.column + 1 - len(row))
                row[self.column] = marks[index].replace(".", "," if has_commas else ".")
            writer.writerow(row)
        return "\ufeff" * self.text.startswith("\ufeff") + text.getvalue()


def is_worksheet(rows: list[list[str]]) -> bool:
    """Moodle translates its headings, but each row starts with one word and a number."""
    starts = {re.sub(r"\d+$", "0", row[0].strip()) for row in rows[1:] if any(row)}
    return len(rows[0]) > 4 and len(starts) == 1 and bool(re.fullmatch(r"\D+0", starts.pop()))


def recognised(text: str, delimiter: str) -> Export | None:
    lines = io.StringIO(text.removeprefix("\ufeff"), newline="")
    try:
        rows = list(csv.reader(lines, delimiter=delimiter, strict=True))
    except csv.Error:
        return None
    for top, header in enumerate(rows[:ROWS_ABOVE_HEADER]):
        for platform in PLATFORMS:
            if (ids := columns(header, platform.id_column)) and columns(header, platform.sign):
                return Export(platform, rows, top, ids, delimiter, text)
    for top in range(min(len(rows), ROWS_ABOVE_HEADER)):
        if is_worksheet(rows[top:]) and not rows[top][0][-1:].isdecimal():
            return Export(MOODLE, rows, top, [0], delimiter, text)
    return None


def titles_in(export: Export) -> dict[int, str]:
    """Return the columns that hold an assignment's marks, each with its title if it has one."""
    matches = (
        re.fullmatch(export.platform.mark_column, each.strip(), re.I) for each in export.header
    )
    titles = {i: match.groupdict().get("title", "") for i, match in enumerate(matches) if match}
    if titles or export.platform is not MOODLE:
        return titles
    # In any language the grade comes just before the maximum, which is the same in every row.
    values = [{export.cell(row, i) for row in export.students} for i in range(len(export.header))]
    numeric = [all(re.fullmatch(f"({NUMBER})?", cell) for cell in each) for each in values]
    is_maximum = [numeric[i] and len(each) == 1 and "" not in each for i, each in enumerate(values)]
    return {i: "" for i in range(len(values) - 1) if numeric[i] and is_maximum[i + 1]}


def likely_columns(titles: dict[int, str], assignment: str) -> list[int]:
    """Return the columns named like the assignment: "Homework 1" is hw1, and "HW 10" is not."""
    word, number = re.fullmatch(r"(.*?)[\W_]*(\d*)", assignment).groups()  # type: ignore[union-attr]
    word = "hw|home ?work" if word == "hw" else re.escape(word)
    pattern = rf"(?<![a-z])({word})[\W_]*0*{number.lstrip('0')}(?![.]?\d)"
    named = [column for column, title in titles.items() if re.search(pattern, title, re.I)]
    if named or len(titles) != 1:
        return named
    numbers = {int(each) for title in titles.values() for each in re.findall(r"\d+", title)}
    return list(titles) if not numbers or not number or int(number) in numbers else []


def choose_column(export: Export, path: Path, assignment: str, wanted: str | None) -> int:
    titles, header = titles_in(export), export.header
    fixed = {*export.id_columns, *columns(header, f"{NAMES}|{PUBLIC_IDS}|{TOTALS}")}
    free = [column for column, heading in enumerate(header) if heading and column not in fixed]
    if wanted is None:
        found = likely_columns(titles, assignment)
        problem = f"It is not clear which column of {path} is for {assignment}."
    else:
        found = [column for column in columns(header, re.escape(wanted.strip())) if column in free]
        found = found or [i for i, title in titles.items() if title.lower() == wanted.lower()]
        problem = f'{path} has {len(found) or "no"} columns for marks called "{wanted}".'
    if len(found) == 1:
        return found[0]
    candidates = "".join(f'\n  --column "{header[each].strip()}"' for each in titles or free)
    raise ValueError(f"{problem} Choose one of these:{candidates}")


def read_export(path: Path, assignment: str, column: str | None) -> Export:
    """Return the export at `path`, with the column that is named, or else the assignment's."""
    try:
        text = path.read_bytes().decode("utf-8")
    except FileNotFoundError:
        raise ValueError(f"There is no file {path}.") from None
    except UnicodeDecodeError:
        raise ValueError(f'{path} is not in UTF-8. Export or save it as "CSV UTF-8".') from None
    export = next(filter(None, (recognised(text, delimiter) for delimiter in ",;\t")), None)
    if export is None:
        raise ValueError(
            f"{path} is not a CSV export that cartlab knows. Give the gradebook's export from "
            "Canvas, Blackboard, Brightspace or Gradescope, or the assignment's grading worksheet "
            "from Moodle, with its headings unchanged."
        )
    for row in export.students:
        if any(export.rows[row][len(export.header) :]):
            raise ValueError(f"Row {row + 1} of {path} has more cells than the header has.")
    return replace(export, column=choose_column(export, path, assignment, column))
