"""Rebuild a submission from the source's own cells and the student's work."""

from collections import defaultdict
from dataclasses import dataclass, field

from cartlab_grader.notebooks.assignment import Assignment, Cell
from cartlab_grader.notebooks.given import Given
from cartlab_grader.notebooks.statements import statements
from cartlab_grader.notebooks.written import Written, find_written
from cartlab_grader.shared import Step


@dataclass(frozen=True)
class Layout:
    """A notebook's cells: the assignment's by name, and the student's by the cell they follow."""

    kept: dict[str, Cell]
    added: dict[str, list[Cell]]

    @classmethod
    def of(cls, assignment: Assignment, submitted: list[Cell]) -> "Layout":
        ours, last = {cell.name for cell in assignment.cells}, ""
        layout = cls({}, defaultdict(list))
        for cell in submitted:
            if cell.name in ours and cell.name not in layout.kept:
                layout.kept[cell.name], last = cell, cell.name
            else:
                layout.added[last].append(cell)
        return layout


@dataclass(frozen=True)
class Work:
    """The steps to run, what the student put in each answer's place, and given cells they changed.

    If they moved cells, `as_moved` has the steps in their order.
    """

    code: list[Step]
    answers: dict[str, str]
    changed: list[str]
    as_moved: list[Step]
    written: dict[str, Written] = field(repr=False)


def given_cells(assignment: Assignment, layout: Layout) -> dict[str, Given]:
    copies = {name: cell.source for name, cell in layout.kept.items()}
    return {
        cell.name: Given(
            cell.name, cell.source, assignment.handed_out(cell.name), copies.get(cell.name)
        )
        for cell in assignment.cells
        if cell.is_code and cell.name not in assignment.blanks
    }


def steps_by_cell(assignment: Assignment, layout: Layout) -> dict[str, list[Step]]:
    """Return the steps of each cell, followed by those of the cells that were added after it."""
    given, imports = given_cells(assignment, layout), ""
    tests = {question.name for question in assignment.questions}
    always = set.intersection(*({cell.name for cell in each} for each in assignment.releases))
    steps: dict[str, list[Step]] = {"": []}
    for cell in assignment.cells:
        name, own = cell.name, layout.kept.get(cell.name)
        if name not in given:
            steps[name] = [Step(name, own.source)] if own and own.is_code else []
        elif name in tests:
            steps[name] = given[name].test_steps(imports)
        else:
            steps[name] = given[name].steps(is_new=name not in always)
            found = (each for each in statements(cell.source) or () if each.is_import)
            imports += "".join(f"{each.text}\n" for each in found if "*" not in each.binds)
    for name in steps:
        sources = [cell.source for cell in layout.added[name] if cell.is_code]
        steps[name] += [Step(f"{name}+{count}", each) for count, each in enumerate(sources, 1)]
    return steps


def answer_cells(assignment: Assignment, layout: Layout) -> dict[str, list[Cell]]:
    """Return each answer's own cell, with the new cells on either side of it."""
    found, above = {}, ""
    for cell in assignment.cells:
        if cell.name in assignment.blanks:
            own = [layout.kept[cell.name]] if cell.name in layout.kept else []
            found[cell.name] = layout.added[above] + own + layout.added[cell.name]
        above = cell.name if cell.name in layout.kept else above
    return found


def restore(assignment: Assignment, submitted: list[Cell]) -> Work:
    """Return the work with every given cell and test as the source has it, once and in order.

    A cell that the student added, split off or duplicated stays after the cell it followed.
    """
    layout = Layout.of(assignment, submitted)
    steps = steps_by_cell(assignment, layout)
    names, moved = list(steps), ["", *layout.kept]
    for index, name in enumerate(names):
        if name not in moved:
            moved.insert(moved.index(names[index - 1]) + 1, name)
    code, as_moved = ([step for name in each for step in steps[name]] for each in (names, moved))
    changed = [name for name, cell in given_cells(assignment, layout).items() if cell.was_changed]
    answers, written = {}, {}
    for name, cells in answer_cells(assignment, layout).items():
        texts = (cell.source.strip() for cell in cells)
        answers[name] = "\n\n".join(text for text in texts if text not in assignment.texts)
        if any(question.name == name for question in assignment.questions):
            written[name] = find_written(assignment, submitted, name, cells)
            answers[name] = written[name].text
    return Work(code, answers, changed, as_moved if as_moved != code else [], written)
