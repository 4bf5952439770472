"""Time `cartlab grade` beside a plain `nbgrader autograde` on the same class.

python benchmarks/grading.py [--students 30] [--assignment hw1] [--rounds 1] [--alone]
    [--follow-through]

Each student has the kept right or wrong answer to each task, drawn at random. Both commands are
timed from start to exit, on a fresh folder, and must give every student the same automatic marks.
`--alone` leaves out nbgrader, and also gives the peak memory of all the processes together.
`--follow-through` gives the CPU time with and without follow-through marks, for that class and for
one whose work is all right. The race with nbgrader is run without them, as nbgrader has none.
"""

import argparse
import copy
import csv
import math
import os
import random
import shutil
import sys
import sysconfig
import tempfile
import time
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import nbformat
import psutil

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.running import sandbox

ROOT = Path(__file__).resolve().parent.parent

# As in an activated environment, since nbgrader calls `alembic` and `python` by name.
ACTIVATED = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}

WITH_FOLLOWING = ["-m", "cartlab.course"]
WITHOUT_FOLLOWING = [
    "-c",
    "from cartlab.course.cli import main; from cartlab_grader import marking; "
    "marking.follow_through = lambda notebook, run: (notebook.failures, {}); main()",
]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # of the command and all that it started; Windows does not report it
    megabytes: float
    load: float  # the machine's load average over the last five minutes

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s (CPU {self.cpu_seconds:.1f} s, load {self.load:.1f})"


class Result(NamedTuple):
    cost: Cost
    marks: dict[str, float]


def make_class(assignment: Assignment, course: Path, students: int, right: float = 0.8) -> None:
    """Lay out a course folder as nbgrader expects it, with its submissions collected."""
    shutil.copytree(assignment.path.parent, course / "source" / assignment.name)
    shutil.copy(ROOT / "homework" / "nbgrader_config.py", course)
    kept = tomllib.loads((ROOT / f"homework/answers/{assignment.name}.toml").read_text("utf-8"))
    draw = random.Random(0)
    for number in range(students):
        notebook = copy.deepcopy(assignment.student_copy)
        for cell in notebook.cells:
            kind = "right" if draw.random() < right else "wrong"
            if answers := [each["code"] for each in kept[kind] if each["cell"] == cell.id]:
                cell.source = draw.choice(answers)
        folder = course / "submitted" / f"student{number:02}" / assignment.name
        folder.mkdir(parents=True)
        nbformat.write(notebook, folder / assignment.path.name)


def megabytes(process: psutil.Process) -> float:
    """Return the memory of a process and its children. Linux counts what they share only once."""
    total, family = 0, [process]
    with suppress(psutil.Error):
        family += process.children(recursive=True)
    for each in family:
        with suppress(psutil.Error):
            memory = each.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total / 10**6


def cpu_of_children() -> float:
    return os.times().children_user + os.times().children_system


def run(*arguments: str, cwd: Path, watch_memory: bool = False) -> Cost:
    command, peak = [sys.executable, *arguments], 0.0
    start, cpu = time.perf_counter(), cpu_of_children()
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen(command, cwd=cwd, env=ACTIVATED, stdout=log, stderr=log)
        while watch_memory and process.poll() is None:
            peak = max(peak, megabytes(process))
            time.sleep(0.25)
        if process.wait():
            log.seek(0)
            sys.exit(log.read().decode(errors="replace"))
    return Cost(time.perf_counter() - start, cpu_of_children() - cpu, peak, psutil.getloadavg()[1])


def scores(path: Path, column: str) -> dict[str, float]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[column]: float(row["score"]) for row in csv.DictReader(file)}


def with_cartlab(name: str, course: Path, start: list[str], watch_memory: bool = False) -> Result:
    shutil.rmtree(course / "out", ignore_errors=True)
    grade = ["grade", name, str(course / "submitted"), "--out", str(course / "out")]
    grade += [] if sandbox.abi() else ["--no-sandbox"]
    cost = run(*start, *grade, cwd=ROOT, watch_memory=watch_memory)
    path = course / "out" / "grades.csv"
    if "timed out" in path.read_text("utf-8"):
        sys.exit("A submission timed out, so this machine is too busy to measure.")
    return Result(cost, scores(path, "student"))


def with_nbgrader(name: str, course: Path) -> Result:
    run("-m", "nbgrader", "generate_assignment", name, cwd=course)
    cost = run("-m", "nbgrader", "autograde", name, cwd=course)
    run("-m", "nbgrader", "export", cwd=course)
    return Result(cost, scores(course / "grades.csv", "student_id"))


def race(
    assignment: Assignment, students: int, alone: bool = False
) -> tuple[Result, Result | None]:
    """Return the results of cartlab and, unless it runs alone, of nbgrader."""
    with tempfile.TemporaryDirectory() as scratch:
        make_class(assignment, Path(scratch), students)
        start = WITH_FOLLOWING if alone else WITHOUT_FOLLOWING
        ours = with_cartlab(assignment.name, Path(scratch), start, watch_memory=alone)
        return ours, None if alone else with_nbgrader(assignment.name, Path(scratch))


def cost_of_following(assignment: Assignment, students: int, right: float) -> str:
    """Compare grading with and without follow-through, when this share of answers is right."""
    with tempfile.TemporaryDirectory() as scratch:
        make_class(assignment, Path(scratch), students, right)
        without, ours = (
            with_cartlab(assignment.name, Path(scratch), start)
            for start in (WITHOUT_FOLLOWING, WITH_FOLLOWING)
        )
    gains = [ours.marks[name] - mark for name, mark in without.marks.items()]
    ratio = ours.cost.cpu_seconds / (without.cost.cpu_seconds or math.nan)
    return (
        f"{right:.0%} right: with {ours.cost}, without {without.cost}, CPU ratio {ratio:.2f}; "
        f"{sum(gain > 0 for gain in gains)} students gain {sum(gains):g} marks"
    )


def report(ours: Result, theirs: Result | None) -> str:
    if theirs is None:
        return f"cartlab {ours.cost}, at most {ours.cost.megabytes:.0f} MB"
    if ours.marks != theirs.marks:
        sys.exit(f"The marks differ.\ncartlab:  {ours.marks}\nnbgrader: {theirs.marks}")
    ratio = ours.cost.seconds / theirs.cost.seconds
    cpu_ratio = ours.cost.cpu_seconds / (theirs.cost.cpu_seconds or math.nan)
    ratios = f"ratio {ratio:.2f} (CPU {cpu_ratio:.2f})"
    return f"cartlab {ours.cost}, nbgrader {theirs.cost}, {ratios}, same marks"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--assignment", default="hw1")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--alone", action="store_true")
    parser.add_argument("--follow-through", action="store_true")
    options = parser.parse_args()
    print(f"{options.students} submissions of {options.assignment}, {os.cpu_count()} cores")
    print(f"Landlock version {sandbox.abi()}" if sandbox.abi() else "No sandbox on this system")
    for _ in range(options.rounds):
        assignment = Assignment.find(ROOT, options.assignment)
        if options.follow_through:
            for right in (0.8, 1):
                print(cost_of_following(assignment, options.students, right), flush=True)
        else:
            print(report(*race(assignment, options.students, options.alone)))
