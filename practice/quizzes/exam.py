"""Several versions of an exam paper, and their key, as pages to print."""

from itertools import groupby, zip_longest
from random import Random
from string import ascii_lowercase, ascii_uppercase

import jinja2

from practice.bank.drills import Drill
from practice.bank.question import Question, Value
from practice.bank.writing import as_html, number, question_html

Paper = dict[Drill, Question]


def choose_kinds(drills: list[Drill], count: int, seed: int) -> list[Drill]:
    """Return `count` kinds in the book's order, spread as evenly as possible over the chapters."""
    rng = Random(seed)
    chapters = [list(own) for _, own in groupby(drills, key=lambda drill: drill.chapter)]
    shuffled = [rng.sample(own, len(own)) for own in rng.sample(chapters, len(chapters))]
    chosen = [drill for turn in zip_longest(*shuffled) for drill in turn if drill][:count]
    return [drill for drill in drills if drill in chosen]


def as_answer(value: Value, question: Question) -> str:
    """Return a number, or a choice with its letter."""
    if isinstance(value, str):
        return f"({ascii_lowercase[question.choices.index(value)]}) {value}"
    return number(value)


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("practice.quizzes"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters |= {"as_answer": as_answer, "as_html": as_html, "question_html": question_html}


def papers_page(papers: list[Paper]) -> str:
    versions = zip(ascii_uppercase, papers, strict=False)
    return TEMPLATES.get_template("papers.html").render(versions=versions)


def key_page(papers: list[Paper], seed: int) -> str:
    """Return each version's answers in a short table, and then its worked solutions."""
    versions = zip(ascii_uppercase, papers, strict=False)
    return TEMPLATES.get_template("key.html").render(versions=versions, seed=seed)
