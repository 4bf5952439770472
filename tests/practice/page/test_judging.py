"""A typed answer is read as people type it, and is judged to the precision that was asked for."""

import json
import math
import re

import pytest

from cartlab.explore.workbench import EXPORT, bundle
from practice.bank.question import Mistake, Question
from practice.page.data import part_data
from practice.page.extension import BROWSER
from tests.practice.on_site import ON_SITE, QUESTIONS


def asking(answer):
    return Question("?", answer, "", [Mistake(0.6, "That is precision.")], float)


@pytest.fixture(scope="module")
def judge(browser):
    """Return the page's own `judge`, for a list of (question, typed text)."""
    page = browser.new_page()
    page.add_script_tag(content=EXPORT.sub("", bundle(BROWSER / "judging.js")))

    def judge(cases):
        bare = [[part_data(q) | {"text": "", "solution": ""}, typed] for q, typed in cases]
        script = "cases => JSON.stringify(JSON.parse(cases).map(c => judge(...c)))"
        return json.loads(page.evaluate(script, json.dumps(bare)))

    return judge


@pytest.mark.parametrize(
    ("answer", "outcome", "typed"),
    [
        (3 / 8, "right", ["3/8", "0.375", "0,375", "37.5%", "37,5 %", " 6 / 16", ".375"]),
        (
            3 / 8,
            "right",
            ["０．３７５", "+0.375", "1.5/4", "3/2/4", "3/8 = 0.375", "３／（３＋５）"],
        ),
        (3 / 8, "right", ["3/(3+5)", "1 − (1/4)² − (3/4)²", "1-0.25^2-0.75**2", "2 × 1/4 x 3/4"]),
        (3 / 8, "right", ["√(9/64)", "SQRT(9)/8", "log₂(8)/8", "-1/8+1/2", "ln(exp(3))/8"]),
        (3 / 8, "right", ["450/1,200", "75% * 0,5", "3*2^-3", "-2^2+4.375"]),
        (3 / 8, "wrong", ["0.6", "3/5", "60%", "0.9", "-0.375", "5/8", "0", "1,375", "3/3+5"]),
        (3 / 8, "again", ["", "abc", "3/0", "0.3.7", "0.375 0.6", "<b>", "1½", "3/(3+5", "3/"]),
        (3 / 8, "again", ["constructor", "alert(1)", "()", "3)/8", "9^9^9", "√-1", "3 8", "3/8="]),
        (3 / 8, "again", ["37.5", "0.4", "0.38", "38%"]),
        (10 / 17, "right", ["0.588", "0.5882", "0.589", "58.8%"]),
        (10 / 17, "wrong", ["0.5922", "0.590", "0.586"]),
        (2 / 3, "right", ["0.667", "0.666"]),
        (2 / 3, "wrong", ["0.6"]),
        (0.55, "again", ["0.6"]),
        (10.125, "right", ["10,125", "10.125", "81/8"]),
        (10.125, "again", ["10", "10.1"]),
        (1200, "right", ["1200", "1 200", "1,200", "1.200", "1200.0", "2400/2", "1300-100"]),
        (1200, "again", ["12%"]),
        (1200, "wrong", ["1201", "1200.5", "12"]),
        (-0.25, "right", ["-0.25", "−0,25", "-1/4", "- 25%"]),
    ],
)
def test_answers_are_read_as_people_type_them(judge, answer, outcome, typed):
    verdicts = judge((asking(answer), text) for text in typed)
    found = {text: verdict["outcome"] for text, verdict in zip(typed, verdicts, strict=True)}
    assert found == dict.fromkeys(typed, outcome)


def test_a_mistake_with_two_decimal_places_is_still_named(judge):
    question = Question("?", 0.375, "", [Mistake(2 / 3, "That is recall.")], float)
    assert judge([(question, "0.67")])[0]["message"] == "Not right. That is recall."


@pytest.mark.parametrize("mark", ".,")
def test_every_answer_is_right_and_every_known_mistake_is_named(judge, mark):
    cases, expected = [], []
    for question in QUESTIONS[::3]:
        said = [(value, f"Not right. {why}") for value, why in question.mistakes]
        for value, message in [(question.answer, "Right."), *said]:
            digits = 0 if isinstance(value, int) else 3
            typed = value if question.choices else f"{float(value):.{digits}f}".replace(".", mark)
            cases.append((question, typed))
            expected.append(message)
    found = zip(cases, judge(cases), expected, strict=True)
    assert [(q.text, typed, v) for (q, typed), v, e in found if v["message"] != e][:3] == []


def out_of_bag(n, trees):
    return round(((n - 1) / n) ** n, 3) * trees


def gini(_, *counts):
    return 1 - sum(round(round(count / sum(counts), 3) ** 2, 3) for count in counts)


def entropy(_, *counts):
    proportions = [round(count / sum(counts), 3) for count in counts]
    return sum(round(p * round(math.log2(1 / p), 3), 3) for p in proportions)


def odds(ratio, p):
    return (new := ratio * round(p / (1 - p), 3)) / (1 + new)


@pytest.mark.parametrize(
    ("name", "by_hand"),
    [
        ("out-of-bag-trees", out_of_bag),
        ("gini-impurity", gini),
        ("node-entropy", entropy),
        ("odds-ratio", odds),
    ],
)
def test_rounding_each_step_to_three_places_does_no_harm(judge, name, by_hand):
    cases = []
    for (question,) in (problem.parts for problem in ON_SITE[name]):
        numbers = map(float, re.findall(r"\d+(?:\.\d+)?", question.text))
        cases.append((question, f"{by_hand(*numbers):.{question.places}f}"))
    assert {verdict["outcome"] for verdict in judge(cases)} == {"right"}
