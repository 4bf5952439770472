"""Read a platform's export of its gradebook, and find one assignment's column in it."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from itertools import product
from pathlib import Path

from cartlab_grader.platforms import PLATFORMS
from cartlab_grader.platforms.gradebook import NAMES, PUBLIC_IDS, TOTALS, Gradebook, columns
from cartlab_grader.platforms.sheets import Sheet, readings

ROWS_ABOVE_HEADER = 20


def recognised(sheet: Sheet) -> Gradebook | None:
    """Return the sheet as the export of the platform whose header it has."""
    places = list(product(range(min(len(sheet.rows), ROWS_ABOVE_HEADER)), PLATFORMS))
    for top, platform in places:
        header = sheet.rows[top]
        if (ids := columns(header, platform.id_column)) and columns(header, platform.sign):
            return Gradebook(platform, sheet, top, ids)
    for top, platform in places:
        if ids := platform.translated_ids(sheet.rows[top:]):
            return Gradebook(platform, sheet, top, ids)
    return None


def likely_columns(titles: dict[int, str], assignment: str) -> list[int]:
    """Return the columns named like the assignment: "Homework 1" is hw1, and "HW 10" is not."""
    word, number = re.fullmatch(r"(.*?)[\W_]*(\d*)", assignment).groups()  # type: ignore[union-attr]
    word = "hw|home ?work" if word == "hw" else re.escape(word)
    pattern = rf"(?<![a-z])({word})[\W_]*0*{number.lstrip('0')}(?![.]?\d)"
    named = [column for column, title in titles.items() if re.search(pattern, title, re.I)]
    # An export of one assignment, such as Moodle's, has no title.
    return named or [column for column, title in titles.items() if not title]


def choose_column(gradebook: Gradebook, path: Path, assignment: str, wanted: str | None) -> int:
    titles, header = gradebook.platform.mark_columns(gradebook), gradebook.header
    fixed = {*gradebook.id_columns, *gradebook.columns(f"{NAMES}|{PUBLIC_IDS}|{TOTALS}")}
    free = [column for column, heading in enumerate(header) if heading and column not in fixed]
    if wanted is None:
        found = likely_columns(titles, assignment)
        problem = f"It is not clear which column of {path} is for {assignment}."
    else:
        found = [
            column for column in gradebook.columns(re.escape(wanted.strip())) if column in free
        ]
        found = found or [i for i, title in titles.items() if title.lower() == wanted.lower()]
        problem = f'{path} has {len(found) or "no"} columns for marks called "{wanted}".'
    if len(found) == 1:
        return found[0]
    candidates = "".join(f'\n  --column "{header[each].strip()}"' for each in titles or free)
    raise ValueError(f"{problem} Choose one of these:{candidates}")


def read_gradebook(path: Path, assignment: str, column: str | None) -> Gradebook:
    """Return the export at `path`, with the column that is named, or else the assignment's."""
    gradebook = next(filter(None, map(recognised, readings(path, strict=True))), None)
    if gradebook is None:
        raise ValueError(
            f"{path} is not a CSV export that cartlab knows. Give the gradebook's export from "
            "Canvas, Blackboard, Brightspace or Gradescope, or the assignment's grading worksheet "
            "from Moodle, with its headings unchanged."
        )
    for row in gradebook.students:
        if any(gradebook.rows[row][len(gradebook.header) :]):
            raise ValueError(f"Row {row + 1} of {path} has more cells than the header has.")
    return replace(
        gradebook,
        column=choose_column(gradebook, path, assignment, column),
        is_chosen=column is not None,
        saved=datetime.fromtimestamp(path.stat().st_mtime, UTC),
    )
