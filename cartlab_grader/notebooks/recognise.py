"""Know an assignment and its cells, even after an editor has dropped their metadata and ids."""

import re
from dataclasses import replace
from itertools import pairwise

from cartlab_grader.notebooks.assignment import Assignment, Cell

# The fraction of their words that two cells must have in common for one to be a copy of the other.
LIKENESS = 0.7
# `cartlab copy` and the website's download both change where a link leads.
LINK_TO_BOOK = re.compile(r"\]\((?:\\.|[^)\s])*\)")


def likeness(words: set[str], other: set[str]) -> float:
    """Return how alike a given cell and a student's are. They may have added much to it."""
    holds_it = len(words) >= 10 and len(words & other) >= 0.95 * len(words)
    return max(len(words & other) / len(words | other), LIKENESS * holds_it)


def with_links(assignment: Assignment, cell: Cell) -> Cell:
    """Spell the links in a given cell as they were released, or they would count as an edit."""
    given = [line for text in assignment.handed_out(cell.name) for line in text.split("\n")]
    originals = {LINK_TO_BOOK.sub("]", line): line for line in reversed(given)}
    lines = (
        line if line in given else originals.get(LINK_TO_BOOK.sub("]", line), line)
        for line in cell.source.split("\n")
    )
    return replace(cell, source="\n".join(lines))


def with_names(assignment: Assignment, submitted: list[Cell]) -> list[Cell]:
    """Put back lost names: a given cell is known by its words, and an answer by its place."""
    cells = list(submitted)
    ours = {cell.name for release in assignment.releases for cell in release}
    place = {cell.name: index for index, cell in reversed(list(enumerate(cells)))}
    free = {i: set(cell.source.split()) for i, cell in enumerate(cells) if cell.name not in ours}

    def claim(index: int, original: Cell) -> None:
        if index in free and cells[index].is_code == original.is_code:
            cells[index], place[original.name] = replace(cells[index], name=original.name), index
            del free[index]

    # The closest pairs go first, so that two cells with similar words are not confused.
    given = {cell for release in assignment.releases for cell in release if cell.name not in place}
    pairs = [
        (-likeness(words, other), index, original.name, original.is_code)
        for original in given
        if original.name not in assignment.blanks and (words := set(original.source.split()))
        for index, other in free.items()
    ]
    for closeness, index, name, is_code in sorted(pairs):
        if -closeness >= LIKENESS and name not in place:
            claim(index, Cell(name, "", is_code))
    for release in assignment.releases:
        for above, cell in pairwise(release):
            if cell.name in assignment.blanks and cell.name not in place and above.name in place:
                claim(place[above.name] + 1, cell)
    return cells


def recognise(assignment: Assignment, stored: list[dict]) -> list[Cell] | None:
    """Return a notebook's cells by name, or None if it is a chapter or another assignment."""
    releases = [{cell.name for cell in release} for release in assignment.releases]
    ours = set().union(*releases)
    marked = {Cell.of(cell).name for cell in stored if "nbgrader" in cell.get("metadata", {})}
    cells = with_names(assignment, [Cell.of(cell) for cell in stored])
    # Assignments share a few names, such as "setup", so one name in common proves nothing.
    found = {cell.name for cell in cells}
    has_most = any(len(found & names) > len(names) / 2 for names in releases)
    is_copy = has_most or len(marked & ours) > len(marked - ours)
    return [with_links(assignment, cell) for cell in cells] if is_copy else None
