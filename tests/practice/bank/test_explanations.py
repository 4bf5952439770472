"""What a solution or a named mistake says is true of the question that the reader sees."""

import re
from pathlib import Path

import numpy as np
import pytest

import cartlab as cl
from practice.bank.material.choices import telling
from practice.bank.question import Mistake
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


def test_a_value_that_two_mistakes_give_has_both_explanations():
    mistakes = [Mistake(1, "One."), Mistake(2, "Right by luck."), Mistake(1, "Other.")]
    assert telling(2, mistakes) == [Mistake(1, "One. Another possible cause: Other.")]


def test_a_strict_threshold_is_named_in_every_count_that_it_changes():
    for problem in ON_SITE["scores-to-a-decision"]:
        t = int(re.search(r"at least (\d)", problem.text)[1])
        rows = [(int(s) > t, c) for s, c in re.findall(r"(\d) \| (spam|ham)", problem.text)]
        counts = map(rows.count, [(True, "spam"), (True, "ham"), (False, "spam")])
        for part, count in zip(problem.parts, counts, strict=False):
            assert count == part.answer or f"exactly {t}" in dict(part.mistakes)[count]


@pytest.mark.parametrize(
    ("name", "k", "point", "needs"),
    [
        ("wrong-denominator", 0, 0, r"\d+ counts (all )?the"),
        ("change-alpha", 1, 0, "Argues from the penalty"),
        ("defend-a-subtree", 1, 1, "overfits|underfits|chance, or names a benefit"),
        ("bias-or-variance", 1, 1, "follows the noise"),
        ("find-the-leak", 1, 1, "cannot help for a new patient"),
    ],
)
def test_a_reason_earns_its_mark_only_with_an_idea_that_the_question_lacks(name, k, point, needs):
    for problem in ON_SITE[name]:
        assert re.search(needs, problem.parts[k].rubric[point])
        assert not re.search(needs, problem.text + problem.parts[k].text)


def test_a_solution_does_not_send_the_reader_to_another_part():
    assert not [q.solution for q in QUESTIONS if re.search(r"[Pp]art \([a-f]\)", q.solution)]


def test_the_solution_for_a_new_alpha_goes_in_the_direction_of_its_answer():
    words = {"fewer": "smaller", "more": "larger", "the": "same"}
    for what, _ in (problem.parts for problem in ON_SITE["change-alpha"]):
        assert re.findall(r"(\w+) subtree", what.solution) == [words[what.answer.split()[2]]]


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
