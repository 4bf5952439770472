"""The places where a notebook holds a task's invented numbers, or values that follow from them.

A place is a piece of a cell's text, with a Python expression for each value:
`on <<patients>> patients`. It is found by the text around the values, however that is spaced.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from cartlab_grader.notebooks.assignment import Assignment, Cell

SLOT = re.compile(r"<<(.+?)>>")


def read_toml(path: Path) -> dict:
    """Return the file's tables, or none if there is no such file."""
    try:
        return tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{path} cannot be read: {error}. Correct it there.") from None


def formulas_of(assignment: Assignment) -> dict[str, dict]:
    """Return the formulas of each task that has some, by the name of its answer cell."""
    return read_toml(assignment.path.parents[2] / "formulas" / f"{assignment.name}.toml")


def matches(place: str, text: str) -> list[re.Match]:
    """Find a place. A value at the very end of it reaches to the end of the line."""
    around = [re.findall(r"\w+|\S", part) for part in SLOT.split(place)[::2]]
    pattern = r"\s*(\S.*?)\s*".join(r"\s*".join(map(re.escape, part)) for part in around)
    return list(re.finditer(rf"(?<!\w){pattern}{'' if around[-1] else '$'}", text, re.M))


def fill(place: str, text: str, value_of: Callable[[str], str]) -> str:
    """Return the text with new values, everywhere that it has this place."""
    values = list(enumerate(map(value_of, SLOT.findall(place)), start=1))
    for match in reversed(matches(place, text)):
        for group, value in reversed(values):
            text = text[: match.start(group)] + value + text[match.end(group) :]
    return text


def values_at(place: str, wordings: list[str]) -> set[tuple[str, ...]]:
    """Return the values in the first of these wordings that has the place."""
    found = ({match.groups() for match in matches(place, text)} for text in wordings)
    return next(filter(None, found), set())


def has_other_numbers(assignment: Assignment, cell: Cell, places: list[str]) -> bool:
    """A wording that is older than a place has the numbers of the first wording with it."""
    wordings = assignment.handed_out(cell.name)[::-1]
    since = wordings[wordings.index(cell.source) :] if cell.source in wordings else [cell.source]
    return any(values_at(place, since) - values_at(place, wordings[-1:]) for place in places)


def with_other_numbers(assignment: Assignment, submitted: list[Cell]) -> dict[str, Cell]:
    """Return by task a cell of the student's notebook that gives other numbers than today's."""
    texts = [cell for cell in submitted if not cell.is_code and cell.name not in assignment.blanks]
    return {
        task: cell
        for task, formulas in formulas_of(assignment).items()
        for cell in reversed(texts)
        if cell.name in formulas["places"]
        and has_other_numbers(assignment, cell, formulas["places"][cell.name])
    }


def remarks_on_numbers(assignment: Assignment, tasks: Iterable[str]) -> Iterator[str]:
    for task in tasks:
        yield (
            f'This notebook gives other numbers in "{assignment.title_of(task)}", so it may '
            "be from an earlier term. It was marked with today's numbers."
        )
