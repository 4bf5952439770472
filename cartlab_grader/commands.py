"""The grader's subcommands, which the `cartlab` command finds through an entry point.

Every use of the command loads this module, and students lack the extra `teach`. So each subcommand
imports its own tools.
"""

import argparse
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

OUR_TABLES = ("gradebook.csv", "grades.csv")


def require_nbgrader() -> None:
    """Say at once that it is missing. It is imported late, because it takes much memory."""
    if not find_spec("nbgrader"):
        raise ModuleNotFoundError(name="nbgrader")


def release(options: argparse.Namespace) -> None:
    require_nbgrader()
    from cartlab_grader.notebooks.assignment import Assignment
    from cartlab_grader.releasing.release import release_all
    from cartlab_grader.running.runner import Limits

    name, root = options.assignment, Path()
    names = [name] if name else [each.name for each in Assignment.find_all(root)]
    assignments = [Assignment.find(root, each) for each in names]
    release_all(assignments, root, Limits(options.timeout, options.memory))


def grade(options: argparse.Namespace) -> None:
    require_nbgrader()
    from cartlab_grader.grading import add_up, grade_class
    from cartlab_grader.marking import Grader
    from cartlab_grader.notebooks.assignment import Assignment
    from cartlab_grader.platforms.gradebook_reader import read_gradebook
    from cartlab_grader.running.runner import Limits

    assignment = Assignment.find(Path(), options.assignment)
    out, path = options.out, options.gradebook
    if options.column and not path:
        raise ValueError("--column chooses a column of the export. Give --gradebook too.")
    if path and path.resolve() in {(out / name).resolve() for name in OUR_TABLES}:
        raise ValueError(f"Grading writes {path}. Give the export another name or folder.")
    gradebook = read_gradebook(path, assignment.name, options.column) if path else None
    if options.submissions is None:
        add_up(assignment, out, gradebook)
    else:
        assignment.make_student_copy_apart()
        limits = Limits(options.timeout, options.memory)
        grader = Grader(assignment, limits, not options.no_sandbox, (out, options.submissions))
        grade_class(grader, options.submissions, out, options.zip_encoding, options.jobs, gradebook)


def mark(options: argparse.Namespace) -> None:
    require_nbgrader()
    from cartlab_grader.by_hand.server import serve
    from cartlab_grader.by_hand.session import Session
    from cartlab_grader.notebooks.assignment import Assignment

    session = Session(Assignment.find(Path(), options.assignment), options.out)
    serve(session, options.port, opens_browser=not options.no_browser)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"give a whole number above 0, not {text!r}")
    return int(text)


def register(command: Callable[..., Callable[..., object]]) -> None:
    """Add the subcommands. `command(function, summary)` returns a new one's `add_argument`."""
    add = command(release, "instructors: make the student copies from homework/source")
    add("assignment", nargs="?", help="such as hw1 (default: all)")
    add("--timeout", type=positive, default=30, metavar="SECONDS", help="per cell (default: 30)")
    add("--memory", type=positive, default=2000, metavar="MB", help="in all (default: 2000)")

    add = command(grade, "instructors: grade a class")
    add("assignment", help="such as hw1")
    add(
        "submissions",
        type=Path,
        nargs="?",
        help="a folder or zip, with a folder or file per student; omit it to add up typed marks",
    )
    add("--out", type=Path, required=True, metavar="DIR", help="where grades and feedback go")
    add(
        "--gradebook",
        type=Path,
        metavar="EXPORT.csv",
        help="your platform's export; writes gradebook.csv and feedback.zip to upload",
    )
    add("--column", metavar="HEADING", help="the export's column for these marks, if it is unclear")
    add("--timeout", type=positive, default=30, metavar="SECONDS", help="per cell (default: 30)")
    add("--memory", type=positive, default=2000, metavar="MB", help="per student (default: 2000)")
    add("--jobs", type=positive, metavar="N", help="students at a time (default: one a core)")
    add("--no-sandbox", action="store_true", help="run students' code with all your rights")
    add("--zip-encoding", default="utf-8", metavar="NAME", help="of a zip's names (default: utf-8)")

    add = command(mark, "instructors: mark a graded class's written answers, in a browser")
    add("assignment", help="such as hw1")
    add("--out", type=Path, required=True, metavar="DIR", help="the folder that `grade` wrote")
    add("--port", type=positive, default=0, metavar="N", help="on 127.0.0.1 (default: a free one)")
    add("--no-browser", action="store_true", help="only print the page's address")
