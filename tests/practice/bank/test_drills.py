"""Every kind of drill, over many seeds, gives clear questions whose answers agree with cartlab."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest

from practice.bank.drills import N_VARIANTS, SITE_SEED, all_drills
from practice.bank.question import Mistake, Question

CHAPTERS = Path(__file__).parents[3] / "chapters"
DRILLS = all_drills()
each_drill = pytest.mark.parametrize("drill", DRILLS, ids=lambda drill: drill.name)


@cache
def many(drill):
    """Return the questions of the site, and some from each of eight other seeds."""
    return drill.variants(SITE_SEED) + [q for seed in range(1, 9) for q in drill.variants(seed, 4)]


def test_names_and_titles_differ():
    assert len({d.name for d in DRILLS}) == len({d.title for d in DRILLS}) == len(DRILLS)


def test_every_chapter_has_drills():
    chapters = {int(path.name[:2]) for path in CHAPTERS.glob("[0-9]*.ipynb")}
    assert chapters <= {drill.chapter for drill in DRILLS} and len(DRILLS) >= 40


@each_drill
def test_a_kind_names_its_section_and_its_mark_scheme_adds_up(drill):
    assert drill.section.title and 1 <= drill.minutes <= 2 * drill.marks
    assert {question.marks for question in many(drill)} == {drill.marks}


def test_a_section_that_the_chapter_lacks_is_named():
    with pytest.raises(LookupError, match="#no-such-heading, which 01-"):
        _ = replace(DRILLS[0], anchor="no-such-heading").section


def test_a_leaf_with_costs_predicts_either_class_and_often_the_minority():
    questions = many(next(drill for drill in DRILLS if drill.name == "leaf-cost"))
    counts = [re.search(r"\((\d+), (\d+)\)", q.text).groups() for q in questions]
    sick = ["So it predicts sick" in question.solution for question in questions]
    majority = [(int(b) > int(a)) == is_sick for (a, b), is_sick in zip(counts, sick, strict=True)]
    assert 0.3 < sum(sick) / len(sick) < 0.7 and 0.3 < sum(majority) / len(sick) < 0.7


@each_drill
@pytest.mark.filterwarnings("error")
def test_each_answer_agrees_with_cartlab(drill):
    for question in many(drill):
        answer = question.answer
        expected = answer if isinstance(answer, str) else pytest.approx(float(answer))
        assert question.by_cartlab() == expected, question.text


@each_drill
def test_no_mistake_is_within_the_tolerance_of_the_answer(drill):
    for question in many(drill):
        assert question.mistakes
        for value, explanation in question.mistakes:
            assert value != question.answer and explanation.endswith(".")
            if not question.choices:
                reach = question.tolerance(question.answer) + question.tolerance(value)
                assert abs(value - question.answer) > reach


@each_drill
def test_a_seed_fixes_the_variants_and_they_differ(drill):
    def shown(questions):
        return [(q.text, q.figure) for q in questions]

    on_site = many(drill)[:N_VARIANTS]
    assert len(set(shown(on_site))) == N_VARIANTS >= 20
    assert shown(on_site) == shown(drill.variants(SITE_SEED)) != shown(drill.variants(1))
    assert len({q.answer for q in on_site}) > 1


@each_drill
def test_the_texts_hold_no_tex_and_no_raw_python(drill):
    for question in many(drill)[:N_VARIANTS]:
        explanations = [mistake.explanation for mistake in question.mistakes]
        text = " ".join([question.text, question.solution, *explanations, *question.choices])
        assert not re.search(r"[$\\]|Fraction\(|np\.|\bnan\b|\d\.\d{5}", text), text
        if question.figure:
            assert question.figure.alt and len(ElementTree.fromstring(question.figure.svg))


@pytest.mark.parametrize(
    "drill",
    [d for d in DRILLS if re.search("best|weakest|optimal|cheapest-model|one-standard", d.name)],
    ids=lambda drill: drill.name,
)
def test_the_best_candidate_never_ties(drill):
    for question in many(drill):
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
