"""What a solution or a named mistake says is true of the question that the reader sees."""

import re
from pathlib import Path

import numpy as np
import pytest

import cartlab as cl
from practice.bank.writing import equals, listed
from tests.practice.on_site import ON_SITE, QUESTIONS

METRICS = {
    "accuracy": lambda cm: cm.accuracy,
    "error rate": lambda cm: 1 - cm.accuracy,
    "precision|positive predictive value": lambda cm: cm.precision,
    "false discovery rate": lambda cm: 1 - cm.precision,
    "recall|sensitivity|power": lambda cm: cm.recall,
    "specificity": lambda cm: cm.specificity,
    "NPV": lambda cm: cm.npv,
    "false positive rate|Type I error rate": lambda cm: cm.fpr,
    "false negative rate|Type II error rate": lambda cm: cm.fnr,
}


def with_matrices():
    """Yield each question that shows a confusion matrix, with the counts that a reader finds."""
    table = r"class is \*(\w+)\*\.\n\n\| cases \| predicted (\w+) \| predicted \w+ \|\n"
    for question in QUESTIONS:
        if found := re.search(table, question.text):
            counts = [int(count) for count in re.findall(r"\| (\d+) ", question.text)]
            tp, fn, fp, tn = counts if found[1] == found[2] else counts[::-1]
            yield question, cl.ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=tn)


def test_a_solution_names_the_cells_as_the_table_shows_them():
    cases = list(with_matrices())
    assert len(cases) > 200
    for question, cm in cases:
        cells = f"TP = {cm.tp}, FN = {cm.fn}, FP = {cm.fp}, TN = {cm.tn}."
        assert cells in question.solution, question.text


def test_a_solution_puts_each_cell_where_its_formula_has_it():
    formula = r": ([TFPN()+/ ]+) = ([\d()+/ ]+) [=≈]"
    cases = [(f, cm) for q, cm in with_matrices() if (f := re.search(formula, q.solution))]
    assert len(cases) > 100
    for found, cm in cases:
        filled = re.sub("[TF][PN]", lambda cell: "{0." + cell[0].lower() + "}", found[1])
        assert filled.format(cm) == found[2]


@pytest.mark.parametrize("names", METRICS)
def test_a_mistake_that_is_called_a_metric_has_that_metrics_value(names):
    called = re.compile(rf"[Tt]hat is (the )?(plain )?({names})[.,]")
    cases = [(m, cm) for q, cm in with_matrices() for m in q.mistakes if called.search(m[1])]
    assert cases
    for (value, explanation), cm in cases:
        assert float(value) == pytest.approx(METRICS[names](cm)), explanation


def test_no_mistakes_value_changes_unnoticed():
    """Most explanations cannot be checked by a program, so each kind's first variant is recorded.

    Before you change a line of mistakes.txt, read each value beside its explanation.
    """
    lines = [
        f"{name}{f' ({letter})' * (len(first.parts) > 1)}: {listed(part.values[1:])}"
        for name, (first, *_) in ON_SITE.items()
        for letter, part in zip("abcdef", first.parts, strict=False)
        if not part.choices
    ]
    assert lines == Path(__file__).with_name("mistakes.txt").read_text("utf-8").splitlines()


def test_a_rounded_result_is_not_called_equal():
    assert [equals(x) for x in (3 / 8, 1 / 3, 0.12341)] == ["= 0.375", "≈ 0.3333", "≈ 0.1234"]


def test_follow_through_from_the_right_answers_gives_the_right_answer():
    problems = [problem for each in ON_SITE.values() for problem in each]
    cases = [(problem, part) for problem in problems for part in problem.parts if part.follows]
    assert len(cases) > 100
    for problem, part in cases:
        assert (
            part.follows.value(*(problem.parts[k].answer for k in part.follows.parts))
            == part.answer
        )
        assert not part.choices or {value for _, value in problem.followed(part)} <= {*part.choices}


def test_the_right_map_is_the_one_that_agrees_with_the_tree():
    for (question,) in (problem.parts for problem in ON_SITE["match-the-regions"]):
        tree, *maps = re.split(r" Map \d:", question.figure.alt)
        (first, s), (second, t) = re.findall(r"(\w) ≤ (\d)", tree)
        leaves = dict(re.findall(r"(Then yes|Then no|Yes|No at the root): class (\w)", tree))
        right = []
        for k, regions in enumerate(maps, 1):
            agrees = []
            for label, *ends in re.findall(
                r"(\w) for x from (\d+) to (\d+) and y from (\d+) to (\d+)", regions
            ):
                centre = dict(
                    zip("xy", np.reshape(ends, (2, 2)).astype(int).mean(axis=1), strict=True)
                )
                below = leaves["Then yes" if centre[second] <= int(t) else "Then no"]
                agrees.append(
                    label
                    == leaves.get("Yes" if centre[first] <= int(s) else "No at the root", below)
                )
            right += [f"Map {k}"] * all(agrees)
        assert right == [question.answer]
