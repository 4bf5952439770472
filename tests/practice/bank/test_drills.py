"""Every kind of drill, over many seeds, gives clear questions whose answers agree with cartlab."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from practice.bank.drills import BOOK, N_VARIANTS, SITE_SEED, on_site
from practice.bank.question import Mistake, Question
from tests.practice.on_site import DRILLS, each_drill, many, many_parts, named


def test_names_and_titles_differ():
    assert len({d.name for d in DRILLS}) == len({d.title for d in DRILLS}) == len(DRILLS)


def test_every_chapter_has_one_main_kind_in_its_core():
    chapters = {int(path.name[:2]) for path in BOOK.glob("chapters/[0-9]*.ipynb")}
    assert [d.chapter for d in DRILLS if d.main and not d.section.is_extra] == sorted(chapters)


@each_drill
def test_a_kind_names_its_section_and_its_mark_scheme_adds_up(drill):
    assert drill.section.title
    assert drill.marks <= drill.minutes <= math.ceil(1.5 * drill.marks), "Marks follow the work."
    assert {problem.marks for problem in many(drill)} == {drill.marks}
    assert len({tuple(part.marks for part in problem.parts) for problem in many(drill)}) == 1


def test_a_section_that_the_chapter_lacks_is_named():
    with pytest.raises(LookupError, match="#no-such-heading, which 01-"):
        _ = replace(DRILLS[0], anchor="no-such-heading").section


def test_a_leaf_with_costs_predicts_either_class_and_often_the_minority():
    questions = many_parts(named("leaf-cost"))
    counts = [re.search(r"\((\d+), (\d+)\)", q.text).groups() for q in questions]
    sick = ["So it predicts sick" in question.solution for question in questions]
    majority = [(int(b) > int(a)) == is_sick for (a, b), is_sick in zip(counts, sick, strict=True)]
    assert 0.3 < sum(sick) / len(sick) < 0.7 and 0.3 < sum(majority) / len(sick) < 0.7


@each_drill
@pytest.mark.filterwarnings("error")
def test_each_answer_agrees_with_cartlab(drill):
    for question in many_parts(drill):
        answer = question.answer
        expected = answer if isinstance(answer, str) else pytest.approx(float(answer))
        if question.by_cartlab:
            assert question.by_cartlab() == expected, question.text
        else:
            assert question.choices, "A number needs a second way to find it."


@each_drill
def test_no_mistake_is_within_the_tolerance_of_the_answer(drill):
    for question in many_parts(drill):
        assert question.mistakes
        for value, explanation in question.mistakes:
            assert value != question.answer and explanation.endswith(".")
            if not question.choices:
                reach = question.tolerance(question.answer) + question.tolerance(value)
                assert abs(value - question.answer) > reach


@each_drill
def test_a_seed_fixes_the_variants_and_they_differ(drill):
    shown = [problem.shown for problem in on_site(drill)]
    again, other = ([p.shown for p in drill.variants(seed, 4)] for seed in (SITE_SEED, 1))
    assert len(set(shown)) == N_VARIANTS >= 20 and shown[:4] == again != other


@each_drill
def test_the_texts_hold_no_tex_no_raw_python_and_no_sign_that_moodle_reserves(drill):
    for problem in on_site(drill):
        texts = [problem.text]
        for part in problem.parts:
            texts += [part.text, part.solution, *part.choices, *part.method, *part.rubric]
            texts += [mistake.explanation for mistake in part.mistakes]
        assert not re.search(
            r"[$\\{}#~]|Fraction\(|np\.|\b(nan|None)\b|\d\.\d{5}", " ".join(texts)
        ), texts
        for _, figure in problem.shown:
            assert figure is None or (figure.alt and len(ElementTree.fromstring(figure.svg)))
        # The exports give a problem one picture, above its story.
        assert len(problem.parts) == 1 or not any(part.figure for part in problem.parts)


@pytest.mark.parametrize(
    "drill",
    [d for d in DRILLS if re.search("best|weakest|optimal|cheapest-model|one-standard", d.name)],
    ids=lambda drill: drill.name,
)
def test_the_best_candidate_never_ties(drill):
    for question in many_parts(drill):
        lowest, second, *_ = sorted(question.losses)
        assert second - lowest >= 0.01


def test_a_tie_for_the_best_is_drawn_again():
    question = Question("?", "A", "", [Mistake("B", "No.")], str, losses=[0.2, 0.3, 0.3])
    assert question.is_clear and not replace(question, losses=[0.2, 0.3, 0.2]).is_clear


def test_numbers_that_could_be_confused_are_drawn_again():
    clear = Question("?", Fraction(3, 8), "", [Mistake(0.4, "No.")], float)
    close = replace(clear, mistakes=[Mistake(0.38, "No.")])
    twice = replace(clear, mistakes=[Mistake(0.5, "One."), Mistake(0.5, "Other.")])
    assert (clear.is_clear, close.is_clear, twice.is_clear) == (True, False, False)
    with pytest.raises(ValueError, match="only 0 variants"):
        replace(DRILLS[0], make=lambda rng: close).variants(0)


@pytest.mark.parametrize("name", ["defend-a-subtree", "optimal-subtree"])
def test_each_step_of_a_printed_pruning_path_costs_more_for_each_leaf(name):
    for problem in many(named(name)):
        rows = re.findall(r"(?m)^\| (\d+) \| ([\d.]+) ", problem.text + problem.parts[0].text)
        costs = [
            (Fraction(b) - Fraction(a)) / (int(m) - int(n)) for (m, a), (n, b) in pairwise(rows)
        ]
        assert len(costs) >= 4 and all(a < b for a, b in pairwise([0, *costs])), rows
