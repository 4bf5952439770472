"""One page on the whole class: its marks, each task's pass rate, and what to teach again."""

import json
import re
import statistics
from collections import Counter
from collections.abc import Sequence
from html import escape
from itertools import groupby

from cartlab_grader.notebooks import explanations
from cartlab_grader.notebooks.assignment import STUDENT_COPIES, Assignment, Question
from cartlab_grader.results import table
from cartlab_grader.results.markup import tag
from cartlab_grader.results.pages import page, with_code
from cartlab_grader.results.records import Record

MISTAKES_SHOWN = 10
BINS = 10
CHAPTER_LINK = re.compile(r"\[([^\]]+)\]\((\.\./\d[\w-]*\.ipynb)(?:#([^)]*))?\)")


def bars(headings: tuple[str, ...], lines: Sequence[tuple[tuple[str, ...], float]]) -> str:
    """Return a table with a bar, of a length from 0 to 1, under the first cell of each row."""
    rows = [
        f'<td>{escape(label)}<div class="bar" style="width: {length:.0%}"></div></td>'
        + "".join(tag("td", cell) for cell in cells)
        for (label, *cells), length in lines
    ]
    head = "".join(tag("th", each) for each in headings)
    return f'<table class="bars"><tr>{"</tr><tr>".join([head, *rows])}</tr></table>'


def spread(scores: list[float], total: float) -> list[str]:
    counts = Counter(min(int(score * BINS / (total or 1)), BINS - 1) for score in scores)
    low, high = (min(scores), max(scores))
    first, _, third = statistics.quantiles(
        scores * 2 if len(scores) == 1 else scores, method="inclusive"
    )
    lines = []
    for place in reversed(range(BINS)):
        start, end = total * place / BINS, total * (place + 1) / BINS
        label = f"{start:g} to {'' if place == BINS - 1 else 'under '}{end:g}"
        lines.append(((label, str(counts[place])), counts[place] / max(counts.values())))
    text = (
        f"Out of {total:g}, the median is {statistics.median(scores):g} and the mean is "
        f"{statistics.mean(scores):.1f}. The quartiles are {first:g} and {third:g}. "
        f"The lowest is {low:g} and the highest is {high:g}."
    )
    return [tag("p", text), bars(("Marks", "Students"), lines)]


def pass_rates(questions: list[Question], records: list[Record]) -> str:
    lines = []
    for title, group in groupby(questions, lambda each: each.title):
        tests = list(group)
        marks = [sum(record.marks.get(each.name, 0) for each in tests) for record in records]
        rate = statistics.mean(mark >= sum(each.points for each in tests) for mark in marks)
        lines.append(((title, f"{rate:.0%}", f"{statistics.mean(marks):.1f}"), rate))
    return bars(("Task", "Pass rate", "Mean mark"), lines)


def section_named(assignment: Assignment, text: str, link: str, anchor: str) -> str:
    """Return the chapter's title and the section's heading, or the link's text without the book."""
    path = assignment.path.parents[3] / STUDENT_COPIES.parent / link.removeprefix("../")
    if not path.exists():
        return " ".join(text.split())
    cells = (cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] != "code")
    headings = re.findall(r"(?m)^#+ (.*)", "\n".join("".join(cell["source"]) for cell in cells))
    letters = re.sub(r"\W", "", anchor).lower()
    section = [f'"{each}"' for each in headings[1:] if re.sub(r"\W", "", each).lower() == letters]
    return ", section ".join([f"Chapter {headings[0]}", *section[:1]])


def to_teach(assignment: Assignment, title: str) -> str:
    """Return the sections that a task's text links to, or else the assignment's chapters."""
    texts = [cell.source for cell in assignment.cells if assignment.titles[cell.name] == title]
    links = CHAPTER_LINK.findall("\n".join(texts)) or CHAPTER_LINK.findall(
        assignment.cells[0].source
    )
    links = [each for each in links if each[2]] or links
    return "; ".join(dict.fromkeys(section_named(assignment, *each) for each in links))


def mistakes(assignment: Assignment, tests: list[Question], records: list[Record]) -> list[str]:
    """Return the commonest hints. One counts once for a student, however many checks gave it."""
    counts: Counter[tuple[str, str]] = Counter()
    for record in records:
        answered = (each for each in tests if record.answers.get(each.answer_cell))
        found = ((each.title, record.hints.get(each.name, "")) for each in answered)
        counts.update(dict.fromkeys(found, 1))
    skipped = {"", explanations.EXPLANATIONS["not reached"]}
    commonest = [each for each in counts.most_common() if each[0][1] not in skipped]
    body = []
    for (title, hint), count in commonest[:MISTAKES_SHOWN]:
        section = to_teach(assignment, title)
        parts = [tag("b", title), f"{count} of {len(records)} students: {with_code(hint)}"]
        parts += [tag("i", f"Teach again: {section}")] if section else []
        body.append(f'<p class="line lost">{"<br>".join(parts)}</p>')
    return body or [tag("p", "No answer failed a check.")]


def summary_page(assignment: Assignment, records: list[Record], rows: dict[str, table.Row]) -> str:
    """Return the page, which names no student."""
    ran = [record for record in records if record.marks]
    tests = [question for question in assignment.questions if not question.written]
    counts = Counter(rows[record.key]["status"] for record in records).most_common()
    statuses = ", ".join(f"{count} {status}" for status, count in counts)
    body = [tag("p", f"Submissions: {statuses}. The figures are for the {len(ran)} that were run.")]
    if ran:
        body.append(tag("h2", "The distribution of marks"))
        if waiting := sum(table.is_waiting(assignment, rows[record.key]) for record in ran):
            body.append(
                tag("p", f"Automatic marks only. Written answers not yet marked: {waiting}.")
            )
            scores = [sum(record.marks.values()) for record in ran]
        else:
            scores = [table.number(rows[record.key]["score"]) for record in ran]
        body += spread(
            scores, sum(each.points for each in (tests if waiting else assignment.questions))
        )
        body += [
            tag("h2", "Tasks"),
            tag("p", "A student passes a task if they earn all of its marks."),
        ]
        body += [pass_rates(tests, ran), tag("h2", "The most common mistakes")]
        body += mistakes(assignment, tests, ran)
    return page(f"{assignment.name}: the class", body)
