"""The bank as the data that the page's program reads. browser/bank.js gives its types."""

from typing import Any

from docutils.nodes import make_id

from practice.bank.drills import BOOK, WEEKEND, Drill, chapter_file, on_site
from practice.bank.problem import Problem
from practice.bank.question import Question, Value
from practice.bank.writing import as_html, number, question_html

Data = dict[str, Any]


def kind_data(drill: Drill) -> Data:
    page = chapter_file(drill.chapter).relative_to(BOOK).with_suffix(".html").as_posix()
    copied = ("name", "chapter", "title", "marks", "minutes", "main", "reasoning")
    return {name: getattr(drill, name) for name in copied} | {
        "extra": drill.section.is_extra,
        "weekend": drill.chapter in WEEKEND,
        "section": drill.section.title.replace("`", ""),
        # Sphinx makes a heading's id in its own way, and not as a Markdown link does.
        "link": f"{page}#{make_id(drill.section.title)}",
    }


def plain(value: Value) -> float | str:
    return value if isinstance(value, str) else round(float(value), 10)


def target(question: Question, value: Value, says: str = "") -> Data:
    return {"value": plain(value), "tolerance": question.tolerance(value), "says": says}


def part_data(question: Question) -> Data:
    return {
        "text": question_html(question),
        "instruction": question.instruction,
        "choices": question.choices,
        "whole": isinstance(question.answer, int),
        "places": question.places,
        "marks": question.marks,
        "answer": target(question, question.answer, number(question.answer)),
        "mistakes": [target(question, *mistake) for mistake in question.mistakes],
        "solution": as_html(question.solution),
        "accepts": question.follows.accepts if question.follows else {},
    }


def variant_data(problem: Problem) -> Data:
    return {"story": question_html(problem), "parts": [part_data(part) for part in problem.parts]}


def chapter_data(drills: list[Drill]) -> Data:
    variants = {d.name: [variant_data(each) for each in on_site(d)] for d in drills}
    return {"kinds": [kind_data(drill) for drill in drills], "variants": variants}
