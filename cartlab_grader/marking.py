"""Mark one student's work."""

import re
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

from cartlab import __version__
from cartlab_grader.following import Notebook, follow_through
from cartlab_grader.notebooks import explanations
from cartlab_grader.notebooks.given import OUTDATED
from cartlab_grader.notebooks.places import remarks_on_numbers, with_other_numbers
from cartlab_grader.notebooks.restore import Work, restore
from cartlab_grader.platforms.files import Entry, Ungradable
from cartlab_grader.platforms.students import is_late
from cartlab_grader.platforms.submissions import Submission, choose_notebook
from cartlab_grader.results.records import FORMAT, Record, digest, tests_digest
from cartlab_grader.running import runner
from cartlab_grader.running.proof import prove
from cartlab_grader.shared import CHAINED, PATCHED, Failure

UNANSWERED, ABSENT = Failure("not answered"), Failure("absent")
DOCUMENTS = (".doc", ".docx", ".htm", ".html", ".hwp", ".md", ".odt", ".pdf", ".rtf", ".txt")
CAUSES = {
    "BdbQuit": "starts the debugger, and nobody can type during grading.",
    "EOFError": "waits for input(), and nobody can type during grading.",
    "FileNotFoundError": "opens a file that is not here.",
    "PermissionError": "was refused a file outside its folder, the network or another process.",
    "URLError": "could not reach the network, which the sandbox does not allow.",
    "gaierror": "could not reach the network, which the sandbox does not allow.",
    PATCHED: "replaces a function that the check uses, so the check does not count.",
}


def documents_among(submission: Submission) -> list[Entry]:
    """Return the files that may hold a written answer. Blackboard's receipt is not one."""
    return [
        entry
        for entry in submission
        if str(entry).lower().endswith(DOCUMENTS)
        and not re.search(r"\.ipynb|_attempt_[\d-]+\.txt$", str(entry).lower())
    ]


@cache
def installed() -> list[str]:
    """Return every package's name and version, since a notebook may import any of them."""
    return sorted({path.name for folder in sys.path for path in Path(folder).glob("*.*-info")})


def missing_module(message: str, files: tuple[str, ...]) -> str:
    """Say why an import failed. `files` are the paths of those that the student handed in."""
    name = match[1] if (match := re.search(r"'(\w+)", message)) else ""
    if name == "google":
        return "imports google.colab, which exists only in Colab."
    if any(re.search(rf"(^|[/_ -]){name}(\.py$|/.*\.py$)", each) for each in files):
        return f"imports the student's own file {name}.py. Only the notebook is run."
    return (
        f"stopped: {message}. If that is a package, install it and grade again. If it is the "
        "student's own file, only the notebook is run."
    )


def cause_of(failure: Failure, files: tuple[str, ...]) -> str:
    """Return what the code did, if it failed for a reason other than a wrong answer."""
    if failure.kind == "ModuleNotFoundError":
        return missing_module(failure.message, files)
    if failure.cause != CHAINED and (version := explanations.other_version(failure.cause)):
        return f"may work with another version of a library. {version}"
    return CAUSES.get(failure.kind, "")


class Grader(runner.Runner):
    """Marks submissions to one assignment."""

    def lost(self, failures: dict[str, Failure]) -> float:
        return sum(each.points for each in self.assignment.questions if each.name in failures)

    def titles(self, names: list[str]) -> str:
        return ", ".join(dict.fromkeys(f'"{self.assignment.title_of(name)}"' for name in names))

    def remarks_on(
        self, work: Work, failures: dict[str, Failure], files: tuple[str, ...]
    ) -> list[str]:
        """Say where the grader may differ from the student's own Jupyter."""
        remarks = []
        if work.changed:
            remarks.append(
                f"The student changed given code under {self.titles(work.changed)}. The original "
                "code was run, together with any lines that they added."
            )
        if work.in_text:
            remarks.append(
                f"The answer under {self.titles(work.in_text)} is in a Markdown or raw cell. "
                "It was run as code."
            )
        if work.absent:
            remarks.append(
                f"The notebook lacks the task {self.titles(work.absent)}. It may be a copy from "
                "before that task was added."
            )
        for name, failure in failures.items():
            where = self.titles([name])
            if name.endswith("+added") and failure.kind != "NotImplementedError":
                remarks.append(f"Code added to a given cell under {where} failed: {failure.kind}.")
            if not self.lost(failures) or failure.kind == "NotImplementedError":
                continue
            if failure.cause == CHAINED:  # it was made in this cell or in any earlier one
                remarks.append(explanations.other_version(CHAINED))
            if cause := cause_of(failure, files):
                remarks.append(f"The code under {where} {cause}")
            if failure.skipped:
                remarks.append(
                    f"The shell command `{failure.skipped}` was not run, as there was no sandbox."
                )
        return list(dict.fromkeys(remarks))

    def mark(self, record: Record, work: Work, files: tuple[str, ...] = ()) -> Record:
        """Run the work, and add its marks and hints to the record."""
        failures = self.run(work.code)
        if work.as_moved and self.lost(failures):
            failures = min(failures, self.run(work.as_moved), key=self.lost)
        first = failures
        failures, causes = follow_through(Notebook(self.assignment, work.code, first), self.run)
        failures = {name: each for name, each in failures.items() if not name.endswith(OUTDATED)}
        marks, advice = (
            {},
            {name: explanations.explain(failure) for name, failure in failures.items()},
        )
        for test in (each for each in self.assignment.questions if not each.written):
            failure = failures.get(test.name)
            marks[test.name] = 0 if failure else test.points
            if failure:
                failure = failure if work.answers.get(test.answer_cell) else UNANSWERED
                failure = ABSENT if test.answer_cell in work.absent else failure
                # The summary shows a test's own entry, so the student's text is kept apart.
                advice[test.name] = explanations.own_hint(test.source, failure)
                if (in_full := explanations.hint(test.source, failure)) != advice[test.name]:
                    advice[test.name + explanations.IN_FULL] = in_full
        last_tests = {each.title: each.name for each in self.assignment.questions}
        for title, earlier in causes.items():
            names = " and ".join(f'"{each}"' for each in earlier)
            advice[last_tests[title] + explanations.FOLLOWED] = explanations.followed(names)
        stopped = {name: each.kind for name, each in failures.items() if each.kind in runner.LIMITS}
        note = f"Stopped under {self.titles(list(stopped))}. Marks earned elsewhere are kept."
        # "timed out" wins over the other limits, because only that status is run once more.
        limit = "timed out" if "timed out" in stopped.values() else next(iter(stopped.values()), "")
        status, note = (limit, note) if limit else ("graded", "")
        # A run with model answers gives no error's text, so the first run supplies it.
        same = {k: v for k, v in first.items() if k in failures and failures[k].kind == v.kind}
        remarks = self.remarks_on(work, failures | same, files)
        return replace(
            record, status=status, note=note, marks=marks, hints=advice, run_remarks=remarks
        )

    def grade(self, key: str, submission: Submission, earlier: Record | None) -> Record:
        """Return the student's record. The code is not run if `earlier` was for the same work."""
        student, written = submission.student, {}
        try:
            file, cells, remarks = choose_notebook(self.assignment, submission)
        except Ungradable as problem:
            record, remarks = Record(self.assignment.name, "", *problem.args), []
        else:
            owner = submission.owners[file.parts[0]]
            student, work = owner if owner.uid else student, restore(self.assignment, cells)
            remarks += [f"{student.platform} says that this work was late."] * is_late(file)
            documents = ", ".join(map(str, documents_among(submission)))
            remarks += self.remarks_on_writing(work, documents)
            other = with_other_numbers(self.assignment, cells)
            remarks += remarks_on_numbers(self.assignment, other)
            written = {name: each.cells for name, each in work.written.items()}
            # An answer that may be in another file must wait for a person, and not score 0.
            answers = work.answers | {name: work.answers[name] or documents for name in written}
            files = tuple(str(entry) for entry in submission if entry.has(".py"))
            record = replace(self.result_of(work, earlier, files), file=str(file), answers=answers)
            texts = {cell.name: cell.without_hints for cell in other.values()}
            record = replace(record, other_numbers=texts)
        if earlier and earlier.identity.uid and not student.uid:
            student = earlier.identity  # the instructor has put in a file under this name
        elif earlier and not earlier.is_from_format_1 and earlier.student != student.name:
            remarks.append(f"In an earlier batch this student was called {earlier.student}.")
        remarks += [student.doubt] if student.doubt else []
        record = replace(record, student=student.name, key=key, identity=student)
        return replace(record, file_remarks=remarks, written=written)

    def result_of(self, work: Work, earlier: Record | None, files: tuple[str, ...]) -> Record:
        data = [path.read_bytes() for path in self.assignment.data_files]
        cells, blanks = self.assignment.cells, self.assignment.blanks
        models = [cell.source for cell in cells if cell.is_code and cell.name in blanks]
        inputs = (self.limits, self.sandboxed, self.assignment.questions, models, data, work, files)
        fingerprint = digest(__version__, FORMAT, sys.version, installed(), repr(inputs))
        if earlier and earlier.fingerprint == fingerprint:
            return earlier
        record = Record(self.assignment.name, "", "blank", fingerprint=fingerprint)
        record = replace(record, tests=tests_digest(self.assignment))
        own = (step.source.strip() for step in work.code if step.owner == "student")
        is_worked = any(work.answers.values()) or not set(own) <= self.assignment.texts
        return self.mark(record, work, files) if is_worked or work.changed else record

    def remarks_on_writing(self, work: Work, documents: str) -> list[str]:
        remarks = []
        for name, answer in work.written.items():
            empty = f"The answer cell under {self.titles([name])} is empty"
            if answer.is_misplaced:
                remarks.append(f"{empty}. Text was found in another cell.")
            elif documents and not answer.text:
                remarks.append(f"{empty}. Look for the answer in {documents}.")
        return remarks

    def check_solution(self) -> None:
        """Refuse to give a whole class zero because of this machine, or of a broken test."""
        if self.confinement:
            prove(self.run)
        for name, failure in self.run(restore(self.assignment, self.assignment.cells).code).items():
            advice = "A name that a hidden test sets is not kept for later cells. "
            raise ValueError(
                f"Nobody was graded, because the solution itself fails here in cell {name} "
                f"({f'{failure.kind} {failure.message}'.strip()}). "
                f"{advice * (failure.kind == 'NameError')}Run {self.assignment.path} "
                "in Jupyter to see why, or raise --timeout or --memory."
            )
