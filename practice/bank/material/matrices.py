"""Confusion matrices and their stories, for the drills that need one."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

import cartlab as cl
from practice.bank.question import Mistake, Question, Value
from practice.bank.writing import equals, table

ALL = "TP FN FP TN"


class Story(NamedTuple):
    classifier: str
    cases: str
    positive: str
    negative: str


STORIES = [
    Story("A spam filter", "emails", "spam", "ham"),
    Story("A cancer test", "patients", "ill", "healthy"),
    Story("A fraud detector", "payments", "fraudulent", "honest"),
    Story("A camera in a factory", "parts", "faulty", "good"),
]

# Each ratio of the matrix: the cells above the line, the cells below it, and those cases in words.
RATIOS = {
    "recall": ("TP", "TP FN", "the cases that really are positive"),
    "specificity": ("TN", "FP TN", "the cases that really are negative"),
    "precision": ("TP", "TP FP", "the flagged cases"),
    "npv": ("TN", "FN TN", "the cases that were not flagged"),
    "fpr": ("FP", "FP TN", "the cases that really are negative"),
    "fnr": ("FN", "TP FN", "the cases that really are positive"),
    "accuracy": ("TP TN", ALL, "all the cases"),
}
MEANINGS = {
    "TP": "positive cases that were flagged",
    "FN": "positive cases that were not flagged",
    "FP": "negative cases that were flagged",
    "TN": "negative cases that were not flagged",
}


def draw_counts(rng: Random) -> dict[str, int]:
    """Return the four cells of a classifier that is better than chance."""
    unit = rng.choice([1, 1, 2, 5, 10])
    tp, tn = rng.randint(8, 30), rng.randint(25, 80)
    counts = {"TP": tp, "FN": rng.randint(2, tp - 2), "FP": rng.randint(2, 20), "TN": tn}
    return {cell: unit * count for cell, count in counts.items()}


def matrix(counts: dict[str, int]) -> cl.ConfusionMatrix:
    return cl.ConfusionMatrix(tp=counts["TP"], fn=counts["FN"], fp=counts["FP"], tn=counts["TN"])


def grid(story: Story, counts: dict[str, int], negative_first: bool = False) -> str:
    """Return the matrix as a table, in our order or in that of scikit-learn."""
    step = -1 if negative_first else 1
    names = [story.positive, story.negative][::step]
    cells = [[counts["TP"], counts["FN"]][::step], [counts["FP"], counts["TN"]][::step]][::step]
    rows: list[list[Value]] = [
        [f"actually {name}", *row] for name, row in zip(names, cells, strict=True)
    ]
    return table(["cases", *(f"predicted {name}" for name in names)], *rows)


def present(rng: Random, counts: dict[str, int]) -> str:
    """Return a story and its matrix. Some come in the other order, as they do in other books."""
    story = rng.choice(STORIES)
    start = f"{story.classifier} gives these results. The positive class is *{story.positive}*."
    return start + grid(story, counts, negative_first=rng.random() < 0.25)


def cells(counts: dict[str, int]) -> str:
    return "The cells are " + ", ".join(f"{cell} = {n}" for cell, n in counts.items()) + ".\n\n"


def ratio(counts: dict[str, int], above: str, below: str) -> Fraction:
    return Fraction(*(sum(counts[cell] for cell in part.split()) for part in (above, below)))


def added(terms: Sequence[object]) -> str:
    return str(terms[0]) if len(terms) == 1 else f"({' + '.join(map(str, terms))})"


def ask_ratio(
    rng: Random, metric: str, names: list[str], mistakes: list[tuple[str, str, str]]
) -> Question:
    """Ask for a ratio under one of its names. A mistake is (above, below, explanation)."""
    counts, name, (above, below, group) = draw_counts(rng), rng.choice(names), RATIOS[metric]
    answer, parts = ratio(counts, above, below), [above.split(), below.split()]
    formula = " / ".join(added(part) for part in parts)
    numbers = " / ".join(added([counts[cell] for cell in part]) for part in parts)
    return Question(
        f"{present(rng, counts)}What is its **{name}**?",
        answer,
        f"{cells(counts)}The {name} divides by {group}: {formula} = {numbers} {equals(answer)}.",
        [Mistake(ratio(counts, top, bottom), why) for top, bottom, why in mistakes],
        lambda: getattr(matrix(counts), metric),
        method=[f"Uses {formula}."],
    )
