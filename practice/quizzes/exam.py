"""Several versions of an exam paper, and their key, as pages to print."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from random import Random
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

import jinja2

from practice.bank.drills import Drill
from practice.bank.problem import Problem
from practice.bank.question import Question, Value
from practice.bank.writing import as_html, counted, data_url, number, question_html

LABEL = re.compile(r"\w+ (\d+|[A-Z])")  # Choices such as "Map 2" keep their order.


@dataclass(frozen=True)
class Exam:
    title: str
    occasion: str
    date: str
    minutes: int
    papers: list[dict[Drill, Problem]]
    seed: int
    command: str


class Part(NamedTuple):
    """A question as one version prints it. The paper and the key share its order of choices."""

    letter: str
    question: Question
    choices: list[str]

    @property
    def margin(self) -> float:
        """How far off an answer may be. One that needs no rounding has no margin on paper."""
        answer = self.question.answer
        if isinstance(answer, str) or (self.question.magnifies == 1 and round(answer, 2) == answer):
            return 0
        return self.question.tolerance(answer)

    def written(self, value: Value) -> str:
        """Return a number, or a choice with its place in the list."""
        if isinstance(value, str) and self.choices:
            return f"{value} (box {self.choices.index(value) + 1})"
        return number(value)


class Item(NamedTuple):
    """A problem on a paper. Its label is B3 in version B, so that loose sheets can be sorted."""

    label: str
    drill: Drill
    problem: Problem
    parts: list[Part]


def in_order(question: Question, boxes: Counter[int], rng: Random) -> list[str]:
    """Return the choices, with the answer in a box that the earlier versions used least."""
    choices = [] if question.rubric else question.choices
    if all(map(LABEL.fullmatch, choices)):
        return choices
    box = min(rng.sample(range(len(choices)), len(choices)), key=boxes.__getitem__)
    boxes[box] += 1
    wrong = rng.sample([each for each in choices if each != question.answer], len(choices) - 1)
    return [*wrong[:box], str(question.answer), *wrong[box:]]


def versions(exam: Exam) -> dict[str, list[Item]]:
    rng = Random(exam.seed)
    boxes: dict[tuple[Drill, str], Counter[int]] = defaultdict(Counter)

    def printed(drill: Drill, problem: Problem) -> list[Part]:
        return [
            Part(
                f"({letter})" * (len(problem.parts) > 1), q, in_order(q, boxes[drill, letter], rng)
            )
            for letter, q in zip(ascii_lowercase, problem.parts, strict=False)
        ]

    return {
        version: [
            Item(f"{version}{k}", drill, problem, printed(drill, problem))
            for k, (drill, problem) in enumerate(paper.items(), 1)
        ]
        for version, paper in zip(ascii_uppercase, exam.papers, strict=False)
    }


def on_paper(question: Question | Problem) -> str:
    figure = question.figure
    source = data_url(figure._replace(svg=figure.wide)) if figure and figure.wide else None
    return question_html(question, source)


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("practice.quizzes"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters |= {"as_html": as_html, "counted": counted, "on_paper": on_paper}


def papers_page(exam: Exam) -> str:
    return TEMPLATES.get_template("papers.html").render(exam=exam, versions=versions(exam))


def key_page(exam: Exam) -> str:
    """Return each version's answers in a short table, and then its mark scheme."""
    return TEMPLATES.get_template("key.html").render(exam=exam, versions=versions(exam))
