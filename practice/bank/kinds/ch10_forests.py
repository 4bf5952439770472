"""Chapter 10: bootstrap samples, out-of-bag predictions, and the variance of an average."""

from fractions import Fraction
from random import Random

import numpy as np
from scipy.stats import binom

import cartlab as cl
from practice.bank.drills import drill
from practice.bank.question import Mistake, Question
from practice.bank.writing import equals, listed, number, table


@drill(10, "How often a row is out of bag", "the-out-of-bag-oob-error", marks=3, minutes=3)
def out_of_bag_trees(rng: Random) -> Question:
    n, trees = rng.randint(3, 6), rng.randrange(10, 210, 10)
    p = Fraction(n - 1, n) ** n
    return Question(
        f"A training set has only {n} rows. Bagging grows {trees} trees, each on a bootstrap "
        "sample. For **how many trees** is the first row out of bag, on average? The answer need "
        "not be a whole number.",
        trees * p,
        f"A bootstrap sample is {n} draws with replacement. Each draw misses the row with "
        f"probability {n - 1}/{n}. All {n} draws miss it with probability {p}. So the expected "
        f"number of trees is {trees} × {p} {equals(trees * p)}.",
        [
            Mistake(p, f"That is the probability for one tree. Multiply it by {trees}."),
            Mistake(trees * (1 - p), "That is the number of trees whose sample contains the row."),
            Mistake(Fraction(trees * (n - 1), n), f"That is for one draw. A sample has {n} draws."),
            Mistake(trees * 0.368, "The proportion 0.368 is the limit for a large training set."),
        ],
        lambda: trees * binom.pmf(0, n, 1 / n),
        method=[
            f"Finds the probability that one sample misses the row, {number(p)}.",
            f"Multiplies their probability by {trees}.",
        ],
        places=1,
        magnifies=trees * (1 + n / 2),
    )


@drill(10, "An out-of-bag prediction", "the-out-of-bag-oob-error", marks=2, minutes=2, main=True)
def out_of_bag_prediction(rng: Random) -> Question | None:
    samples = [sorted(rng.choices(range(1, 6), k=5)) for _ in range(5)]
    row, ys = rng.randint(1, 5), [rng.randint(10, 30) for _ in samples]
    out = [k for k, sample in enumerate(samples) if row not in sample]
    if not 2 <= len(out) <= 3:
        return None
    total = sum(ys[k] for k in out)
    answer = Fraction(total, len(out))
    rows = ([k + 1, listed(samples[k]), y] for k, y in enumerate(ys))
    return Question(
        f"A regression forest has 5 trees. The table shows each tree's bootstrap sample, and its "
        f"prediction for row {row}."
        + table(["tree", "rows drawn", "prediction"], *rows)
        + f"What is the **out-of-bag prediction** for row {row}?",
        answer,
        f"Row {row} is out of bag for the trees {listed(k + 1 for k in out)}. Their mean is "
        f"({listed((ys[k] for k in out), ' + ')}) / {len(out)} {equals(answer)}.",
        [
            Mistake(Fraction(sum(ys), 5), "That uses all the trees. Some were grown on this row."),
            Mistake(
                Fraction(sum(ys) - total, 5 - len(out)),
                "Those trees were grown on this row. Use the trees that did not draw it.",
            ),
            Mistake(Fraction(total, 5), f"Divide by the {len(out)} trees that you used."),
        ],
        lambda: np.average(ys, weights=(np.array(samples) != row).all(axis=1)),
        method=[f"Averages only the trees {listed(k + 1 for k in out)}."],
    )


@drill(
    10,
    "The variance of an average of trees",
    "the-variance-of-an-average-of-trees",
    marks=2,
    minutes=2,
)
def variance_of_average(rng: Random) -> Question:
    variance, trees = rng.choice([2, 4, 5, 8, 10]), rng.choice([4, 5, 10, 20])
    rho = Fraction(rng.randint(1, 8), 10)
    floor, rest = rho * variance, (1 - rho) * variance / trees
    covariance = variance * np.where(np.eye(trees), 1, float(rho))
    return Question(
        f"The prediction of one tree has variance {variance}. The predictions of any two trees "
        f"have correlation {number(rho)}. What is the **variance of the average** of "
        f"{trees} trees?",
        floor + rest,
        f"The variance is ρσ² + (1 − ρ)σ² / B. Here that is {number(rho)} × {variance} + "
        f"{number(1 - rho)} × {variance} / {trees} {equals(floor + rest)}.",
        [
            Mistake(
                Fraction(variance, trees), "That is for independent trees. These are correlated."
            ),
            Mistake(floor, "That is the limit for very many trees. Add the second term."),
            Mistake(rest, "That is only the second term. Add ρσ²."),
            Mistake(floor + Fraction(variance, trees), "The second term needs the factor 1 − ρ."),
        ],
        lambda: covariance.mean(),
        method=["Uses ρσ² + (1 − ρ)σ² / B."],
    )


@drill(10, "Permutation importance", "feature-importance", marks=3, minutes=3)
def permutation_importance(rng: Random) -> Question:
    n = rng.choice([20, 25, 40, 50])
    right = n - rng.randint(2, 6)
    shuffled = [right - rng.randint(1, 9) for _ in range(3)]
    after = Fraction(sum(shuffled), 3 * n)
    answer = Fraction(right, n) - after

    def accuracy(count: int) -> float:
        return cl.ConfusionMatrix(tp=count, fn=n - count, fp=0, tn=0).accuracy

    return Question(
        f"A forest is right for {right} of {n} test rows. You shuffle the column *age* three "
        f"times. The forest is then right for {listed(shuffled)} rows. What is the **permutation "
        "importance** of *age*, in accuracy?",
        answer,
        f"The accuracy is {right} / {n} {equals(Fraction(right, n))}. After shuffling, its mean is "
        f"({listed(shuffled, ' + ')}) / (3 × {n}) {equals(after)}. The importance is the decrease, "
        f"{equals(answer)[2:]}.",
        [
            Mistake(after, "That is the accuracy after shuffling. The importance is the decrease."),
            Mistake(-answer, "Subtract the accuracy after shuffling from the accuracy before."),
            Mistake(3 * answer, "You added the three decreases. Take their mean."),
            Mistake(n * answer, f"That is a number of rows. Divide by {n} to get an accuracy."),
        ],
        lambda: accuracy(right) - np.mean([accuracy(count) for count in shuffled]),
        method=[
            f"Finds the mean accuracy after shuffling, {number(after)}.",
            "Subtracts their mean from the accuracy before shuffling.",
        ],
        magnifies=2,
    )
