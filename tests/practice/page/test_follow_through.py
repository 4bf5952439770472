"""In the mock exam, a slip costs marks once, whatever the slip was."""

import re

import pytest

from cartlab.explore.workbench import EXPORT, bundle
from practice.bank.kinds.ch01_whole_story import HIGHER, KEEP, LOWER
from practice.page.data import variant_data
from practice.page.extension import BROWSER
from tests.practice.on_site import ON_SITE


@pytest.fixture(scope="module")
def earns(browser):
    """Return a function that says whether the page gives marks for the last of some answers."""
    page = browser.new_page()
    page.set_content(f'<base href="{BROWSER.as_uri()}">')  # bank.js needs an address.
    page.add_script_tag(content=EXPORT.sub("", bundle(BROWSER / "mock-paper.js")))

    def earns(problem, *answers):
        given = [*map(str, answers), *[""] * (len(problem.parts) - len(answers))]
        item = {"variant": variant_data(problem), "given": given}
        return page.evaluate("item => markItem(item)", item)[len(answers) - 1]["marks"] > 0

    return earns


def test_after_right_answers_no_mistake_follows(earns):
    for problem in (problem for each in ON_SITE.values() for problem in each[:4]):
        right = [p.answer if p.choices else float(p.answer) for p in problem.parts]
        for k, part in enumerate(problem.parts):
            if part.follows:
                assert not any(earns(problem, *right[:k], value) for value in part.values[1:])


def test_ratios_and_advice_follow_from_any_counts(earns):
    problem = ON_SITE["scores-to-a-decision"][0]
    assert earns(problem, 9, 2, 4, "0,818") and earns(problem, 9, 2, 4, "", "9/13")
    assert not earns(problem, 9, 2, 4, "9/13") and not earns(problem, 9, "", 4, "1")
    limits = re.findall(r"at least (0\.\d+)", problem.parts[-1].text)
    for ratios, advice in [(limits, KEEP), ((0.1, 1), HIGHER), (("100%", 0.1), LOWER)]:
        accepted = {a for a in (KEEP, HIGHER, LOWER) if earns(problem, 9, 2, 4, *ratios, a)}
        assert accepted == {advice, problem.parts[-1].answer}


def test_a_prediction_follows_from_any_threshold(earns):
    for problem in ON_SITE["grow-the-next-split"][:6]:
        prediction = problem.parts[-1]
        near, far = (99, 0) if "is below" in prediction.solution else (0, 99)
        wrong = prediction.mistakes[0].value
        assert earns(problem, "", far, wrong) and not earns(problem, "", near, wrong)


def test_pruning_follows_from_the_other_split(earns):
    for problem in ON_SITE["rows-to-pruning"][:6]:
        _, split, count, alpha = problem.parts
        other = split.mistakes[0].value
        theirs = next(value for value, why in count.mistakes if other[4:] in why)
        assert earns(problem, 0.9 if "link" in other else 0, other)
        assert earns(problem, "", other, theirs) and not earns(problem, "", "", theirs)
        root, n = re.search(r"\((\d+) − \d+\) / (\d+)", alpha.solution).groups()
        assert earns(problem, "", "", 0, f"{root}/{n}")
