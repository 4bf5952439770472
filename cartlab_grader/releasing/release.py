"""The steps of a release. Nothing is written until every assignment has passed them all."""

import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from cartlab.course.files import write_whole
from cartlab_grader.marking import Grader
from cartlab_grader.notebooks import wordings
from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.releasing.counts import check_problems, mark_problems
from cartlab_grader.releasing.handout import clash_problems, leak_problems, write_handout
from cartlab_grader.releasing.markers import marker_problems
from cartlab_grader.releasing.renumber import NUMBERS, renumber
from cartlab_grader.running.runner import Limits


def refuse(problems: Iterable[str]) -> None:
    if lines := "\n".join(problems):
        raise ValueError(lines)


def check_text(assignment: Assignment) -> None:
    refuse(marker_problems(assignment.source))  # the student copy is made from the markers
    refuse(
        [
            *leak_problems(assignment),
            *clash_problems(assignment),
            *mark_problems(assignment),
            *check_problems(assignment),
        ]
    )
    # A damaged record must stop the release now, and not after some files are written.
    wordings.read_releases(assignment.path.with_name(wordings.FILE_NAME))


def run_solution(assignment: Assignment, limits: Limits) -> None:
    """The code is the instructor's own, so it needs no sandbox, and runs on any system."""
    print(f"Checking the solution of {assignment.name}", file=sys.stderr)
    grader = Grader(assignment, limits, sandboxed=False)
    with closing(grader.launcher):
        grader.check_solution()


def release_all(assignments: list[Assignment], root: Path, limits: Limits) -> None:
    ready = []
    for stored in assignments:
        try:
            assignment, outdated = renumber(stored.path)
            ready.append((assignment, outdated))
            check_text(assignment)
            run_solution(assignment, limits)
        except ValueError as error:
            reason = str(error).replace("Nobody was graded, because the", "The")
            raise ValueError(f"Nothing was released. In {stored.path}:\n{reason}") from error
    for assignment, outdated in ready:
        for path, text in outdated.items():
            write_whole(path, text)
            print(f"Updated {path} from homework/{NUMBERS}")
        print(f"Wrote {write_handout(assignment, root)}")
