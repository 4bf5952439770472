"""One page on the whole class: its marks, each task's pass rate, and what to teach again."""

import json
import re
import statistics
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from cartlab_grader.notebooks import explanations
from cartlab_grader.notebooks.assignment import STUDENT_COPIES, Assignment, Question
from cartlab_grader.results import table
from cartlab_grader.results.entries import Row
from cartlab_grader.results.pages import render
from cartlab_grader.results.records import Record

MISTAKES_SHOWN = 10
BINS = 10
CHAPTER_LINK = re.compile(r"\[([^\]]+)\]\((\.\./\d[\w-]*\.ipynb)(?:#([^)]*))?\)")


def spread(scores: list[float], total: float) -> dict[str, object]:
    """Return the scores' statistics, and from the top each bin's ends, count and bar's length."""
    counts = Counter(min(int(score * BINS / (total or 1)), BINS - 1) for score in scores)
    first, _, third = statistics.quantiles(
        scores * 2 if len(scores) == 1 else scores, method="inclusive"
    )
    most = max(counts.values())
    return {
        "total": total,
        "mean": statistics.mean(scores),
        "low": min(scores),
        "first": first,
        "median": statistics.median(scores),
        "third": third,
        "high": max(scores),
        "bins": [
            (total * at / BINS, total * (at + 1) / BINS, counts[at], counts[at] / most)
            for at in reversed(range(BINS))
        ],
    }


def pass_rates(questions: list[Question], records: list[Record]) -> Iterator[tuple]:
    """Yield each task's title, the share of students with all of its marks, and its mean mark."""
    for title, group in groupby(questions, lambda each: each.title):
        tests = list(group)
        marks = [sum(record.marks.get(each.name, 0) for each in tests) for record in records]
        rate = statistics.mean(mark >= sum(each.points for each in tests) for mark in marks)
        yield title, rate, statistics.mean(marks)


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
    texts = [c.without_hints for c in assignment.cells if assignment.titles[c.name] == title]
    links = CHAPTER_LINK.findall("\n".join(texts)) or CHAPTER_LINK.findall(
        assignment.cells[0].source
    )
    links = [each for each in links if each[2]] or links
    return "; ".join(dict.fromkeys(section_named(assignment, *each) for each in links))


def mistakes(assignment: Assignment, tests: list[Question], records: list[Record]) -> list[tuple]:
    """Return the commonest hints. One counts once for a student, however many checks gave it."""
    counts: Counter[tuple[str, str]] = Counter()
    for record in records:
        answered = (each for each in tests if record.answers.get(each.answer_cell))
        found = (
            (each.title, explanations.own_part(each.source, record.hints.get(each.name, "")))
            for each in answered
        )
        counts.update(dict.fromkeys(found, 1))
    skipped = {"", explanations.EXPLANATIONS["not reached"]}
    commonest = [each for each in counts.most_common() if each[0][1] not in skipped]
    return [
        (title, hint, count, to_teach(assignment, title))
        for (title, hint), count in commonest[:MISTAKES_SHOWN]
    ]


def summary_page(assignment: Assignment, records: list[Record], rows: dict[str, Row]) -> str:
    """Return the page, which names no student."""
    ran = [record for record in records if record.marks]
    tests = [question for question in assignment.questions if not question.written]
    if waiting := sum(table.is_waiting(assignment, rows[record.key]) for record in ran):
        counted, scores = tests, [sum(record.marks.values()) for record in ran]
    else:
        counted, scores = assignment.questions, [table.number(rows[r.key]["score"]) for r in ran]
    return render(
        "summary.html",
        assignment,
        statuses=Counter(rows[record.key]["status"] for record in records).most_common(),
        ran=len(ran),
        waiting=waiting,
        spread=ran and spread(scores, sum(each.points for each in counted)),
        pass_rates=pass_rates(tests, ran),
        mistakes=mistakes(assignment, tests, ran),
    )
