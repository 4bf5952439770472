"""The feedback page for each student, and the page of written answers for the marker."""

import re
import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import jinja2

from cartlab_grader.notebooks.assignment import Assignment, Question
from cartlab_grader.notebooks.explanations import FOLLOWED, IN_FULL
from cartlab_grader.results import markup
from cartlab_grader.results.entries import Row
from cartlab_grader.results.records import Record
from cartlab_grader.results.table import AWAITING, NO_ANSWER, holds_of, number

WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)\s*(\..*)?", re.IGNORECASE)

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("cartlab_grader.results"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(AWAITING=AWAITING, NO_ANSWER=NO_ANSWER, IN_FULL=IN_FULL)
TEMPLATES.filters.update(
    cell_html=markup.cell_html,
    cut=markup.cut,
    g="{:g}".format,
    markdown=markup.markdown,
    number=number,
    with_code=markup.with_code,
)


def render(template: str, assignment: Assignment, **values: object) -> str:
    return TEMPLATES.get_template(template).render(assignment=assignment, **values)


def command(verb: str, assignment: Assignment, out: Path) -> str:
    """Return a command for this folder, quoted for this system's shell."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join(["cartlab", verb, assignment.name, "--out", str(out)])


@dataclass(frozen=True)
class Part:
    """One answer in a task, and its questions. Code that lost marks is open, above its errors."""

    text: str
    questions: list[Question]
    labels: list[str]
    is_open: bool
    errors: list[str]


def cell_errors(assignment: Assignment, record: Record, title: str) -> list[str]:
    """Return the errors of the cells under that heading, other than its checks."""
    checks = {question.name + end for question in assignment.questions for end in ("", IN_FULL)}
    errors = (
        hint
        for name, hint in record.hints.items()
        if name not in checks and not name.endswith(FOLLOWED) and assignment.title_of(name) == title
    )
    return list(dict.fromkeys(errors))


def parts_of(task: list[Question], errors: list[str], record: Record) -> Iterator[Part]:
    """Yield the parts of a task. Its errors are shown once, in the first part that is open."""
    checks = [each for each in task if not each.written]
    for cell, group in groupby(task, lambda each: each.answer_cell):
        questions, text = list(group), record.answers.get(cell, "")
        labels = [
            "Written answer" if each.written else f"Check {checks.index(each) + 1}"
            for each in questions
        ]
        has_failed = any(each.name in record.hints for each in questions)
        is_open = bool(text) and has_failed and not questions[0].written
        yield Part(text, questions, labels, is_open, errors)
        errors = [] if is_open else errors


def feedback_page(assignment: Assignment, record: Record, row: Row) -> str:
    """Return a student's marks and hints."""
    asked = assignment.questions if record.file else []
    tasks = [
        (title, parts_of(list(task), cell_errors(assignment, record, title), record))
        for title, task in groupby(asked, lambda each: each.title)
    ]
    followed = {
        assignment.title_of(name): hint
        for name, hint in record.hints.items()
        if name.endswith(FOLLOWED)
    }
    return render(
        "feedback.html",
        assignment,
        record=record,
        row=row,
        pending=sum(each.points for each in assignment.questions if row[each.name] == AWAITING),
        comment=row["comment"],
        has_mistakes=any(each.name in record.hints for each in asked),
        setup_errors=cell_errors(assignment, record, assignment.title_of("")),
        tasks=tasks,
        followed=followed,
    )


def written_page(
    assignment: Assignment, records: list[Record], rows: dict[str, Row], notes: int
) -> str:
    """Return every written answer, a question at a time, under its rubric and model answer."""
    changed = {
        (record.key, each.column)
        for record in records
        for each in holds_of(assignment, record)
        if each.kind == "changed"
    }
    unread = {
        question.name: [
            record
            for record in records
            if rows[record.key][question.name] == AWAITING or (record.key, question.name) in changed
        ]
        for question in assignment.questions
    }
    return render(
        "written.html",
        assignment,
        records=records,
        rows=rows,
        unread=unread,
        changed=changed,
        notes=notes,
    )


def page_names(records: list[Record]) -> dict[str, str]:
    """Return by key a file name for each student that is safe, and distinct, on every system."""
    safe = [re.sub(r"[^\w .,()'-]", "_", each.student)[:60].strip(" .") for each in records]
    uses = Counter(stem.casefold() for stem in safe)
    return {
        record.key: f"{stem}.html"
        if stem == record.student
        and uses[stem.casefold()] == 1
        and not WINDOWS_DEVICES.fullmatch(stem)
        else f"{stem.replace('.', '_')}-{record.key}.html"
        for record, stem in zip(records, safe, strict=True)
    }
