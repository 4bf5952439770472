"""No kind can be passed by a habit: a way of answering that needs no understanding."""

import re
from collections import Counter
from functools import cache

import pytest

from practice.bank.drills import Drill, on_site
from practice.bank.question import Mistake, Question
from practice.bank.writing import number
from tests.practice.on_site import each_drill, many


@cache
def words(text):
    return frozenset(re.findall(r"\w+", text.lower()))


def guesses(problem, part):
    """Return the answer that each habit gives."""
    options = part.choices or (sorted(part.values) if part.losses else [])
    found = {f"option {k}": option for k, option in enumerate(options)}
    found |= {f"option {k} from the end": option for k, option in enumerate(options[::-1])}
    story = f"{problem.text} {part.text}"
    if not part.choices:
        numbers = [float(x) for x in re.findall(r"\d+(?:\.\d+)?", story)]
        return found | {f"number {k} of the text": x for k, x in enumerate(numbers)}
    scores = {
        "length": len,
        "words of the question": lambda option: len(words(option) & words(story)),
        "words of the other options": lambda option: sum(
            len(words(option) & words(o)) for o in options if o != option
        ),
    }
    for name, score in scores.items():
        found |= {f"most {name}": max(options, key=score), f"least {name}": min(options, key=score)}
    return found


def best_habits(problems):
    """Return for each part its best habit, and for each problem whether that habit is right."""
    found = []
    for k in range(len(problems[0].parts)):
        wins = []
        for problem in problems:
            part = problem.parts[k]
            habits = {h for h, guess in guesses(problem, part).items() if guess == part.answer}
            wins.append(habits | {f"always {part.answer}"})
        habit, _ = Counter(h for each in wins for h in sorted(each)).most_common(1)[0]
        found.append((habit, [habit in each for each in wins]))
    return found


def passing_habits(problems, most_for_a_part=2 / 3, most_for_all=1 / 2):
    best, n = best_habits(problems), len(problems)
    whole = sum(map(all, zip(*(wins for _, wins in best), strict=True))) / n
    rates = [(habit, sum(wins) / n) for habit, wins in best]
    return [each for each in rates if whole > most_for_all or each[1] > most_for_a_part]


@each_drill
def test_no_habit_passes_a_kind_over_many_seeds(drill):
    """Even the best habit for each part, chosen afterwards, fails half of the problems."""
    problems = [problem for seed in range(1, 31) for problem in drill.variants(seed, 3)]
    assert passing_habits(problems) == []


@each_drill
def test_no_habit_passes_the_few_variants_on_the_site(drill):
    assert passing_habits(on_site(drill), 3 / 4, 2 / 3) == []


@each_drill
def test_no_variant_is_passed_by_copying_numbers_from_its_sentences(drill):
    """One such variant is too many, since every version of a paper may have its wording."""
    for problem in many(drill):
        sentences = re.sub(r"\|.*", "", "\n".join(text for text, _ in problem.shown))
        numbers = set(re.findall(r"−?\d+(?:\.\d+)?", sentences))
        assert not {number(part.answer) for part in problem.parts} <= numbers, sentences


@pytest.mark.parametrize(
    "options",
    [
        lambda rng: ("spam", rng.choice(["ham", "toast"])),
        lambda rng: (f"{rng.random()} and a careful reason", str(rng.random())),
    ],
    ids=["one class", "the longest"],
)
def test_a_kind_with_a_habit_is_caught(options):
    def make(rng):
        right, wrong = options(rng)
        return Question(f"{rng.random()}?", right, "", [Mistake(wrong, "No.")])

    assert passing_habits(Drill("weak", 1, "Weak", "", 1, 1, make).variants(1))
