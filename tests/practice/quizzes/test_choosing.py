"""A paper asks what an examiner would ask, and its versions are equally hard."""

import re
from collections import Counter

import pytest

from practice.bank.drills import BOOK, WEEKEND, on_site
from practice.quizzes import homework
from practice.quizzes.__main__ import N_QUIZ_VARIANTS, request_of
from practice.quizzes.choosing import choose_kinds, minutes_of
from practice.quizzes.options import parser
from practice.quizzes.versions import parallel
from tests.practice.on_site import DRILLS, each_drill, named


def chosen(arguments, seed=1):
    return choose_kinds(request_of(parser("").parse_args(arguments.split())), seed)


@pytest.mark.parametrize("seed", range(1, 9))
def test_a_midterm_fills_its_time_from_the_core_with_every_main_point_and_both_skills(seed):
    kinds = chosen("--chapters 1-2,5-8 --minutes 50", seed)
    assert 48 <= minutes_of(kinds) <= 50 and not any(d.section.is_extra for d in kinds)
    assert tuple(d.chapter for d in kinds if d.main) == WEEKEND
    assert 15 <= minutes_of([d for d in kinds if d.reasoning]) <= 35
    marks = [sum(d.marks for d in kinds if d.chapter == chapter) for chapter in WEEKEND]
    assert max(marks) <= 2 * min(marks)


@pytest.mark.parametrize("seed", range(1, 9))
def test_a_short_paper_gives_each_chapter_one_short_question(seed):
    kinds = chosen("--chapters 1-2,5-8 --minutes 15", seed)
    assert {d.chapter for d in kinds} == set(WEEKEND) and max(d.minutes for d in kinds) <= 5


def test_a_number_of_questions_is_spread_over_the_chapters():
    assert [d.chapter for d in chosen("--chapters 1,5,8 --questions 6")] == [1, 1, 5, 5, 8, 8]
    assert len(chosen("")) == 12


def test_every_kind_can_be_asked_for_by_number_even_the_extras():
    assert Counter(chosen(f"--questions {len(DRILLS)}")) == Counter(DRILLS)


def test_questions_and_minutes_can_both_be_fixed():
    kinds = chosen("--chapters 1-8 --questions 10 --minutes 30")
    assert len(kinds) == 10 and 23 <= minutes_of(kinds) <= 30


def test_named_kinds_stand_alone_or_are_filled_up_from_chapters():
    assert chosen("--kinds twoing,Base_Rate recall") == [
        *map(named, ["recall", "base-rate", "twoing"])
    ]
    kinds = chosen("--kinds twoing --chapters 1 --minutes 20")
    assert {d.chapter for d in kinds[:-1]} == {1} and kinds[-1].name == "twoing"


@pytest.mark.parametrize("name", sorted(path.name for path in BOOK.glob("homework/source/hw*")))
def test_ten_minutes_follow_each_homework_from_the_chapters_that_it_uses(name):
    kinds = chosen(f"--after {name}")
    (notebook,) = BOOK.glob(f"homework/source/{name}/*.ipynb")
    used = {int(k) for k in re.findall(r"\.\./(\d\d)-", notebook.read_text(encoding="utf-8"))}
    assert 9 <= minutes_of(kinds) <= 10 and {d.chapter for d in kinds} <= used
    assert {d.name for d in kinds} <= set(homework.AFTER[name].split())


@each_drill
def test_versions_have_one_wording_and_no_student_has_seen_them(drill):
    seen = on_site(drill) + drill.variants(1, N_QUIZ_VARIANTS, on_site(drill))
    problems = parallel(drill, 1, 2, seen)
    assert len({(problem.wording, problem.difficulty) for problem in problems}) == 1
    assert not {problem.shown for problem in problems} & {problem.shown for problem in seen}
    if (
        re.search(r"\d", problems[0].text + problems[0].parts[0].text)
        and drill.name != "which-error"
    ):
        assert problems[0].shown != problems[1].shown


def test_versions_use_one_name_for_a_rate_and_have_other_answers():
    parts = [problem.parts[0] for problem in parallel(named("type-i-rate"), 312, 8, [])]
    assert len({re.sub(r"\d+", "", part.text) for part in parts}) == 1
    assert len({part.answer for part in parts}) == 8


@pytest.mark.parametrize("seed", range(1, 6))
def test_versions_have_about_the_same_gap_and_the_same_trap(seed):
    splits = [p.parts[0] for p in parallel(named("best-regression-split"), seed, 3, [])]
    ratios = [min(q.losses) / sorted(q.losses)[1] for q in splits]
    assert max(ratios) - min(ratios) < 0.2

    def share_of_spam_works(problem):
        rows = re.findall(r"([ABC]) \| (\d+) \| (\d+)", problem.text)
        pick = max if "highest" in problem.parts[0].text else min
        return problem.parts[0].answer[-1] == pick(rows, key=lambda r: int(r[2]) / int(r[1]))[0]

    assert (
        len(set(map(share_of_spam_works, parallel(named("compare-the-nodes"), seed, 3, [])))) == 1
    )


@pytest.mark.parametrize(
    ("name", "count"),
    [("zero-gain", 3), ("match-the-regions", 3), ("change-the-rows", 3), ("high-accuracy", 2)],
)
def test_versions_have_other_outcomes_in_every_part(name, count):
    for parts in zip(*(p.parts for p in parallel(named(name), 1, count, [])), strict=True):
        assert len({part.answer for part in parts}) == count
