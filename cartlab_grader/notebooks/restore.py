"""Rebuild a submission from the source's own cells and the student's work."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace

from cartlab_grader.notebooks.assignment import Assignment, Cell
from cartlab_grader.notebooks.given import Given, names_in
from cartlab_grader.notebooks.statements import names_read, statements
from cartlab_grader.notebooks.written import Written, find_written
from cartlab_grader.shared import Step


@dataclass(frozen=True)
class Layout:
    """A notebook's cells: the assignment's by name, and the student's by the cell they follow.

    `as_code` has, by answer, the code of the Markdown cells beside it that hold that answer.
    """

    kept: dict[str, Cell]
    added: dict[str, list[Cell]]
    as_code: dict[str, list[Cell]]

    @classmethod
    def of(cls, assignment: Assignment, submitted: list[Cell]) -> "Layout":
        ours, last = {cell.name for cell in assignment.cells}, ""
        layout = cls({}, defaultdict(list), defaultdict(list))
        for cell in submitted:
            if cell.name in ours and cell.name not in layout.kept:
                layout.kept[cell.name], last = cell, cell.name
            else:
                layout.added[last].append(cell)
        return layout


@dataclass(frozen=True)
class Work:
    """The steps to run, what the student put in each answer's place, and given cells they changed.

    If they moved cells, `as_moved` has the steps in their order. `in_text` has the answers whose
    code was not in a code cell, and `absent` those whose whole task the notebook lacks.
    """

    code: list[Step]
    answers: dict[str, str]
    changed: list[str]
    as_moved: list[Step]
    written: dict[str, Written] = field(repr=False)
    in_text: list[str]
    absent: list[str]


def code_in(text: str) -> str:
    """Return the code in a Markdown cell: its fenced blocks if it has any, or else all of it."""
    return "\n".join(re.findall(r"(?ms)^ *```[^\n]*\n(.*?)^ *```", text)) or text


def run_text_as_code(assignment: Assignment, layout: Layout) -> list[str]:
    """Make code of each answer that is in a Markdown or raw cell, and return their names."""
    found = []
    written = {question.name for question in assignment.questions if question.written}
    solutions = {cell.name: cell.source for cell in assignment.cells if cell.is_code}
    for name, cells in answer_cells(assignment, layout).items():
        if name in written or name not in solutions:
            continue
        own, asked = layout.kept.get(name), names_set(solutions[name])
        typed = [cell for cell in cells if cell.source.strip() not in assignment.texts]
        in_code = {n for cell in typed if cell.is_code for n in names_set(cell.source)}
        for cell in (each for each in typed if not each.is_code):
            code = replace(cell, source=code_in(cell.source), is_code=True)
            if cell is own:
                layout.kept[name] = code
            elif names_set(code.source) & asked and not in_code & asked:
                layout.as_code[name].append(code)
            else:
                continue
            found.append(name)
    return found


def names_set(source: str) -> set[str]:
    return names_in(statements(source) or ())


def absent_tasks(assignment: Assignment, layout: Layout, answers: dict[str, str]) -> list[str]:
    """Return the answers to tasks that were added after this notebook was handed out."""
    always = set.intersection(*({cell.name for cell in each} for each in assignment.releases))
    titles = {assignment.titles[name] for name in layout.kept}
    return [
        name
        for name in assignment.blanks
        if name not in layout.kept
        and not answers[name]
        and (name not in always or assignment.titles[name] not in titles)
    ]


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
    solutions = (cell for cell in assignment.cells if cell.is_code and cell.name not in given)
    asked = {name for cell in solutions for name in names_set(cell.source)}
    steps: dict[str, list[Step]] = {"": []}
    for cell in assignment.cells:
        name, own = cell.name, layout.kept.get(cell.name)
        if name not in given:
            steps[name] = [Step(name, own.source)] if own and own.is_code else []
            steps[name] += [Step(f"{name}+text", each.source) for each in layout.as_code[name]]
        elif name in tests:
            steps[name] = given[name].test_steps(imports, asked)
        else:
            steps[name] = given[name].steps(is_new=name not in always)
            found = (each for each in statements(cell.source) or () if each.is_import)
            imports += "".join(f"{each.text}\n" for each in found if "*" not in each.binds)
    for name in steps:
        sources = [cell.source for cell in layout.added[name] if cell.is_code]
        steps[name] += [Step(f"{name}+{count}", each) for count, each in enumerate(sources, 1)]
    return steps


def without_idle_colab(steps: list[Step]) -> list[Step]:
    """Leave out imports from google.colab that nothing uses. Elsewhere they would stop a cell."""
    used = {name for step in steps for name in names_read(step.source)}

    def kept(line: re.Match[str]) -> str:
        names = names_set(line[0])
        return "" if names and names.isdisjoint(used | {"*"}) else line[0]

    imports = re.compile(r"(?m)^(from|import) google\.colab\b[^;\n]*$")
    return [replace(step, source=imports.sub(kept, step.source)) for step in steps]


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
    in_text = run_text_as_code(assignment, layout)
    steps = steps_by_cell(assignment, layout)
    names, moved = list(steps), ["", *layout.kept]
    for index, name in enumerate(names):
        if name not in moved:
            moved.insert(moved.index(names[index - 1]) + 1, name)
    orders = ([step for name in each for step in steps[name]] for each in (names, moved))
    code, as_moved = map(without_idle_colab, orders)
    changed = [name for name, cell in given_cells(assignment, layout).items() if cell.was_changed]
    answers, written = {}, {}
    for name, cells in answer_cells(assignment, layout).items():
        texts = (cell.source.strip() for cell in cells)
        answers[name] = "\n\n".join(text for text in texts if text not in assignment.texts)
        if any(question.name == name for question in assignment.questions):
            written[name] = find_written(assignment, submitted, name, cells)
            answers[name] = written[name].text
    as_moved, absent = (
        as_moved if as_moved != code else [],
        absent_tasks(assignment, layout, answers),
    )
    return Work(code, answers, changed, as_moved, written, in_text, absent)
