"""Several versions of an exam paper, and their key, as pages to print."""

from html import escape
from itertools import groupby, zip_longest
from pathlib import Path
from random import Random
from string import ascii_lowercase, ascii_uppercase

from practice.bank.drills import Drill
from practice.bank.question import Question, Value
from practice.bank.writing import as_html, number, question_html

Paper = dict[Drill, Question]
RULES = (
    "Show your working. You may use a calculator. Give a fraction, or at least 3 decimal places if "
    "the answer has that many."
)


def choose_kinds(drills: list[Drill], count: int, seed: int) -> list[Drill]:
    """Return `count` kinds in the book's order, spread as evenly as possible over the chapters."""
    rng = Random(seed)
    chapters = [list(own) for _, own in groupby(drills, key=lambda drill: drill.chapter)]
    shuffled = [rng.sample(own, len(own)) for own in rng.sample(chapters, len(chapters))]
    chosen = [drill for turn in zip_longest(*shuffled) for drill in turn if drill][:count]
    return [drill for drill in drills if drill in chosen]


def page(title: str, sections: list[str]) -> str:
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>\n{style}</style>\n<main>\n"
        + "".join(f"<section>\n{section}</section>\n" for section in sections)
        + "</main>\n</html>\n"
    )


def as_answer(question: Question, value: Value) -> str:
    """Return a number, or a choice with its letter."""
    if isinstance(value, str):
        return f"({ascii_lowercase[question.choices.index(value)]}) {escape(value)}"
    return number(value)


def asked(label: str, question: Question) -> str:
    choices = "".join(f"<li>{as_answer(question, choice)}</li>" for choice in question.choices)
    return (
        f"<article>\n<h2>{label}</h2>\n{question_html(question)}"
        + f'<ul class="choices">{choices}</ul>\n' * bool(choices)
        + '<p class="blank answer">Answer</p>\n</article>\n'
    )


def solved(label: str, drill: Drill, question: Question) -> str:
    mistakes = "".join(
        f"<li><b>{as_answer(question, value)}</b>: {escape(explanation)}</li>"
        for value, explanation in question.mistakes
    )
    return (
        f"<article>\n<h2>{label}. {escape(drill.title)} (chapter {drill.chapter}): "
        f"{as_answer(question, question.answer)}</h2>\n{as_html(question.solution)}"
        f'<p>Known mistakes:</p>\n<ul class="mistakes">{mistakes}</ul>\n</article>\n'
    )


def papers_page(papers: list[Paper]) -> str:
    """Return the papers. A question is labelled B3 for version B, so loose sheets can be sorted."""
    return page(
        "Exam",
        [
            f"<h1>Classifiers and CART: exam, version {version}</h1>\n"
            f'<p class="blank">Name</p>\n<p class="blank">Student number</p>\n<p>{RULES}</p>\n'
            + "".join(asked(f"{version}{k}", q) for k, q in enumerate(paper.values(), 1))
            for version, paper in zip(ascii_uppercase, papers, strict=False)
        ],
    )


def key_page(papers: list[Paper], seed: int) -> str:
    """Return each version's answers in a short table, and then its worked solutions."""
    sections = []
    for version, paper in zip(ascii_uppercase, papers, strict=False):
        rows, solutions = "", ""
        for k, (drill, question) in enumerate(paper.items(), 1):
            margin = question.tolerance(question.answer)
            answer = as_answer(question, question.answer) + f" ± {margin}" * bool(margin)
            rows += f"<tr><td>{version}{k}</td><td>{answer}</td></tr>\n"
            solutions += solved(f"{version}{k}", drill, question)
        sections.append(
            f"<h1>Key for version {version}, seed {seed}</h1>\n"
            f'<table class="key">\n<tr><th>Question</th><th>Answer</th></tr>\n{rows}</table>\n'
            + solutions
        )
    return page("Exam key", sections)
