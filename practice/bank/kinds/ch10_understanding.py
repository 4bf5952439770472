"""Chapter 10: when more trees help, and when only less correlated trees do."""

from fractions import Fraction
from random import Random

from practice.bank.drills import drill
from practice.bank.material.choices import choose
from practice.bank.problem import Problem
from practice.bank.writing import number

TREES, CORRELATION = "Double the number of trees", "Halve the correlation"


@drill(
    10,
    "Predict: which change helps a forest?",
    "the-variance-of-an-average-of-trees",
    marks=3,
    minutes=4,
    reasoning=True,
)
def change_the_forest(rng: Random) -> Problem:
    is_large = rng.random() < 0.5
    trees = rng.choice([50, 100, 200] if is_large else [2, 4, 5])
    rho = Fraction(rng.randrange(20, 70, 10) if is_large else rng.randint(1, 5), 100)
    variance, word = rng.choice([2, 4, 10, 20]), rng.choice(["larger", "smaller"])

    def total(correlation: Fraction, count: int) -> Fraction:
        return variance * (correlation + (1 - correlation) / count)

    after = {TREES: total(rho, 2 * trees), CORRELATION: total(rho / 2, trees)}
    results = (
        f"The variance is now {number(total(rho, trees))}. It would be {number(after[TREES])} with "
        f"twice the trees, and {number(after[CORRELATION])} with half the correlation."
    )
    which = choose(
        f"**Which change** has the {word} effect on the variance of the average?",
        CORRELATION if is_large == (word == "larger") else TREES,
        dict.fromkeys(after, results),
        results,
        by_cartlab=lambda: (min if word == "larger" else max)(after, key=after.__getitem__),
    )
    terms = (
        f"The first term, ρσ², is {number(rho * variance)}. The second, (1 − ρ)σ² / B, is "
        f"{number((1 - rho) * variance / trees)}. More trees lower only the second."
    )
    reasons = {
        True: "Most of the variance is in the term that more trees cannot lower",
        False: "Most of the variance is in the term that more trees can lower",
    }
    why = choose(
        "Give the **reason**.",
        reasons[is_large],
        dict.fromkeys(reasons.values(), terms)
        | {
            "Twice as many trees always halve "
            "the variance": "That is so only for independent trees.",
            "Twice as many trees make the forest overfit": (
                "More trees never raise the variance of the average."
            ),
        },
        terms,
        rubric=[
            "Puts the numbers into ρσ² + (1 − ρ)σ² / B, or says that more trees lower only its "
            "second term.",
            f"Says that the {'first' if is_large else 'second'} term is the larger, or compares "
            "the two new variances.",
        ],
    )
    return Problem(
        f"We average {trees} trees. The prediction of one tree has variance {variance}. The "
        f"predictions of any two trees have correlation {number(rho)}.",
        [which, why],
    )
