"""Bring a source up to date with homework/numbers.toml, and refuse numbers that spoil a task.

The formulas, the solutions and the checks are the instructor's own code, so they run here.
"""

import io
import json
import math
import re
import tomllib
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import nbformat
import numpy as np

from cartlab.course.checks import checksum, has_checksum
from cartlab_grader.notebooks import places
from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.notebooks.explanations import BEGIN_HIDDEN

NUMBERS = "numbers.toml"


def whole(**counts: float) -> list[int]:
    """Return these counts as integers, or refuse the first that cannot be a count."""
    for name, count in counts.items():
        if count < -1e-9 or abs(count - round(count)) > 1e-9:
            raise ValueError(f"{name} would be {count:g}, but a count is a whole number from 0 up.")
    return [round(count) for count in counts.values()]


def signed(number: float) -> str:
    return f"{'-' if number < 0 else '+'} {as_text(abs(number))}"


def stamp(answer: object, within: float = 0.001, one_in: int = 50) -> str:
    """Return the arguments of `has_checksum` that follow the answer."""
    tolerance = "" if within == 0.001 else f", within={within}"
    return f"{checksum(answer, within, one_in)}{tolerance}, one_in={one_in}"


def as_text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    return f"{round(value, 6):.12g}" if isinstance(value, float) else str(value)


def as_code(value: object) -> str:
    """Sets are sorted and decimals rounded, so that every machine writes the same code."""
    if isinstance(value, set):
        return f"set({sorted(value)})"
    return repr(round(float(value), 6) if isinstance(value, float) else value)


def failure_of(code: str, answer: dict[str, Any]) -> str:
    """Run checks on an answer. Return the hint of the first that fails, or "" if none does."""
    at_once = SimpleNamespace(run=lambda **_: lambda check: check())
    try:
        exec(code, {"np": np, "has_checksum": has_checksum, "task_checks": at_once} | answer)
    except AssertionError as error:
        return str(error) or "An assert with no message fails."
    return ""


class Task:
    """One task, worked with the given numbers. Making it changes the cells of the source."""

    def __init__(
        self, assignment: Assignment, name: str, formulas: dict, given: dict, kept: dict
    ) -> None:
        self.formulas = formulas
        self.cells = {cell.id: cell for cell in assignment.source.cells}
        # A second Assignment, because this one would remember the cells before they change.
        questions = Assignment(assignment.path).questions
        self.points = {each.name: each.points for each in questions if each.answer_cell == name}
        self.wrong, self.right = (
            [each for each in kept.get(kind, []) if each["cell"] == name and "formula" in each]
            for kind in ("wrong", "right")
        )
        tools = {"np": np, "math": math, "whole": whole, "signed": signed, "stamp": stamp}
        self.values: dict[str, Any] = tools | given
        exec(formulas["working"], self.values)
        self.solve(name)
        exec(formulas.get("rules", ""), self.values)
        for mistake in self.wrong:
            self.values[mistake["name"]] = SimpleNamespace(**self.answer(mistake["formula"]))
        for other in formulas["places"].keys() - {name}:
            self.fill(other)

    def solve(self, name: str) -> None:
        """Run the solution with the given numbers, and store what it prints."""
        self.fill(name)
        with redirect_stdout(io.StringIO()) as printed:
            exec(self.cells[name].source, self.values)
        for output in self.cells[name].outputs:
            output.text = printed.getvalue()

    def fill(self, name: str) -> None:
        cell = self.cells[name]
        for place in self.formulas["places"][name]:
            if not places.matches(place, cell.source):
                raise LookupError(
                    f"cell {name} no longer has the text '{place}'. Put it back, or give its new "
                    "wording in homework/formulas."
                )
            cell.source = places.fill(place, cell.source, lambda x: as_text(eval(x, self.values)))

    def answer(self, formula: str) -> dict[str, Any]:
        """Return the values that the task asks for, after this change to the right ones."""
        values = dict(self.values)
        exec(formula, values)
        return {name: values[name] for name in self.formulas["tolerances"]}

    def code(self, formula: str) -> str:
        return "; ".join(f"{name} = {as_code(x)}" for name, x in self.answer(formula).items())

    def problems(self) -> Iterator[str]:
        """Try the task's own checks on rounded right answers, and on each known mistake."""
        tests = {name: self.cells[name].source for name in self.points}
        near = [
            f"{name} {sign}= 0.99 * {tolerance}"
            for name, tolerance in self.formulas["tolerances"].items()
            if tolerance and self.values[name]  # nobody rounds 0
            for sign in "+-"
        ]
        for mistake in self.wrong:
            yield from self.problems_with(mistake, tests)
        for formula in ["", *near, *(each["formula"] for each in self.right)]:
            if hints := [
                x for test in tests.values() if (x := failure_of(test, self.answer(formula)))
            ]:
                yield f'A right answer, rounded as the task allows, would be told "{hints[0]}"'
                return

    def problems_with(self, mistake: dict, tests: dict[str, str]) -> Iterator[str]:
        formula = "; ".join(mistake["formula"].strip().splitlines())
        which = f"The known mistake {mistake['name']} ({formula})"
        answer = self.answer(mistake["formula"])
        right = self.answer("")
        lost = sum(self.points[name] for name in tests if failure_of(tests[name], answer))
        hints = (failure_of(test.partition(BEGIN_HIDDEN)[0], answer) for test in tests.values())
        if not lost or as_text([*answer.values()]) == as_text([*right.values()]):
            yield f"{which} gives the right answer."
        elif lost != mistake["loses"]:
            yield f"{which} would lose {lost:g} marks, and not {mistake['loses']:g}."
        elif not any(mistake["hint"] in each for each in hints):
            yield f"{which} looks like another answer to the checks, and would not get its hint."


def with_code(entry: str, tasks: dict[str, Task]) -> str:
    """Return the text of a kept answer, with the `code` that its `formula` gives."""
    for (answer,) in tomllib.loads(entry).values():
        if "formula" in answer:
            code = json.dumps(tasks[answer["cell"]].code(answer["formula"]))
            return re.sub(r"(?m)^code = .*\n", "", entry).rstrip() + f"\ncode = {code}\n\n"
    return entry


def renumber(path: Path) -> tuple[Assignment, dict[Path, str]]:
    """Return the assignment with today's numbers, and the new text of each outdated file."""
    assignment, folder = Assignment(path), path.parents[2]
    answers = folder / "answers" / f"{assignment.name}.toml"
    given = places.read_toml(folder / NUMBERS).get(assignment.name, {})
    formulas, tasks = places.formulas_of(assignment), {}
    if unmatched := sorted(given.keys() ^ formulas.keys()):
        raise ValueError(
            f"{assignment.name}.{unmatched[0]} needs both numbers in {folder / NUMBERS} and "
            f"formulas in {folder / 'formulas'}. Check its spelling."
        )
    for name in formulas:
        try:
            task = Task(assignment, name, formulas[name], given[name], places.read_toml(answers))
            found = list(task.problems())
        except LookupError as error:
            raise ValueError(f"Task {name}: {error}") from error
        except (ArithmeticError, AssertionError, NameError, TypeError, ValueError) as error:
            found = [str(error)]
        if found:
            where = f"Change the numbers under [{assignment.name}.{name}] in {folder / NUMBERS}."
            raise ValueError("\n".join([*found, where]))
        tasks[name] = task
    files = {}
    if assignment.source != Assignment(path).source:
        files[path] = nbformat.writes(assignment.source) + "\n"
    if tasks:
        stored = answers.read_text("utf-8-sig")
        entries = (with_code(each, tasks) for each in re.split(r"(?m)^(?=\[\[\w+\]\]$)", stored))
        if (text := "".join(entries).rstrip() + "\n") != stored:
            files[answers] = text
    return assignment, files
