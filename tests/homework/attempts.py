"""Try each kept answer in the grader's shell: `python -m tests.homework.attempts SOURCE RESULTS`.

The solution is run once. Just before each of its answers, every kept answer to that task is tried
in a copy of the shell, with the cells that follow it up to the next answer. Just after it,
the answers that are fitted to the visible checks are tried in the same way.
"""

import itertools
import json
import numbers
import re
import sys
import tomllib
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.notebooks.restore import restore
from cartlab_grader.running.isolation import isolated
from cartlab_grader.running.shell import Shell
from cartlab_grader.shared import Step


class Memoriser:
    """A function that is right only for the arguments that it met while it was `learning`."""

    def __init__(self, function):
        self.function, self.results, self.learning = function, {}, True

    def __call__(self, *args, **options):
        key = repr([self.describe(each) for each in (*args, *options.values())])
        if not self.learning and key not in self.results:
            return next(iter(self.results.values()))
        self.results[key] = self.function(*args, **options)
        return self.results[key]

    @staticmethod
    def describe(argument):
        if isinstance(argument, pd.DataFrame):
            return argument.to_dict()
        if isinstance(argument, np.ndarray):
            return argument.tolist()
        return getattr(argument, "__name__", argument)


def failures_of(shell, steps):
    failures = {}
    for step in steps:
        if step.name not in failures and (failure := shell.run(step)):
            failures[step.name] = asdict(failure)
    return failures


def failures_after_memorising(shell, functions, steps):
    memorisers = {name: Memoriser(shell.user_ns[name]) for name in functions}
    shell.user_ns.update(memorisers)
    failures_of(shell, [step for step in steps if step.owner != "hidden"])
    for each in memorisers.values():
        each.learning = False
    return failures_of(shell, steps)


def numbers_in(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.size < 10):
        return [number for each in value for number in numbers_in(each)]
    return [float(value)] if isinstance(value, numbers.Real) else []


def text_of(assignment, title):
    own = (cell for cell in assignment.cells if assignment.titles[cell.name] == title)
    return " ".join(cell.source for cell in own if not cell.is_code)


def main(source, results):
    assignment, shell, tried, asked = Assignment(source), Shell.start(), [], {}
    kept = tomllib.loads((source.parents[2] / f"answers/{assignment.name}.toml").read_text("utf-8"))
    steps = restore(assignment, assignment.cells).code

    def attempt(answer, failures, *arguments):
        run = partial(failures, shell, *arguments)
        tried.append([answer, isolated(run, shell.user_ns, set(shell.user_ns_hidden))])

    for index, step in enumerate(steps):
        below = list(itertools.takewhile(lambda each: each.owner != "student", steps[index + 1 :]))
        own = [each for each in itertools.chain(*kept.values()) if each["cell"] == step.name]
        for answer in (each for each in own if "code" in each):
            attempt(answer, failures_of, [Step(step.name, answer["code"]), *below])
        known = set(shell.user_ns)
        if failure := shell.run(step):
            print(f"The solution fails in {step.name}: {failure}", file=sys.__stderr__)
            sys.exit(1)
        for answer in (each for each in own if "change" in each):
            attempt(answer, failures_of, [Step(step.name, answer["change"]), *below])
        if functions := re.findall(r"^def (\w+)", assignment.blanks.get(step.name, ""), re.M):
            attempt({"cell": step.name}, failures_after_memorising, functions, below)
        elif step.name in assignment.blanks:
            prose = text_of(assignment, assignment.titles[step.name])
            new = [name for name in set(shell.user_ns) - known if f"`{name}`" in prose]
            asked[step.name] = numbers_in([shell.user_ns[name] for name in new])
    results.write_text(json.dumps({"tried": tried, "asked": asked}), encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
