"""Several versions of an exam paper, and their key, as pages to print."""

from dataclasses import dataclass
from random import Random
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

import jinja2

from practice.bank.drills import Drill
from practice.bank.problem import Problem
from practice.bank.question import Question, Value
from practice.bank.writing import as_html, counted, number, question_html

SHORT_CHOICE = 20  # letters. Longer choices are sentences, which have no natural order.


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


def printed(problem: Problem, rng: Random) -> list[Part]:
    parts = []
    for letter, question in zip(ascii_lowercase, problem.parts, strict=False):
        choices = [] if question.rubric else question.choices
        if any(len(choice) > SHORT_CHOICE for choice in choices):
            rng.shuffle(choices)  # so that a neighbour's tick does not help
        parts.append(Part(f"({letter})" * (len(problem.parts) > 1), question, choices))
    return parts


def versions(exam: Exam) -> dict[str, list[Item]]:
    rng = Random(exam.seed)
    return {
        version: [
            Item(f"{version}{k}", drill, problem, printed(problem, rng))
            for k, (drill, problem) in enumerate(paper.items(), 1)
        ]
        for version, paper in zip(ascii_uppercase, exam.papers, strict=False)
    }


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("practice.quizzes"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters |= {"as_html": as_html, "counted": counted, "question_html": question_html}


def papers_page(exam: Exam) -> str:
    return TEMPLATES.get_template("papers.html").render(exam=exam, versions=versions(exam))


def key_page(exam: Exam) -> str:
    """Return each version's answers in a short table, and then its mark scheme."""
    return TEMPLATES.get_template("key.html").render(exam=exam, versions=versions(exam))
