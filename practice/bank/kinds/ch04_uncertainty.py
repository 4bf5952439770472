"""Chapter 4: folds, standard errors, sample sizes and McNemar's test."""

import math
from fractions import Fraction
from random import Random

import numpy as np

import cartlab as cl
from practice.bank.drills import drill
from practice.bank.question import Mistake, Question
from practice.bank.writing import equals, listed, number, table


@drill(4, "Rows in k-fold cross-validation", "k-fold-cross-validation", marks=2, minutes=2)
def rows_in_folds(rng: Random) -> Question:
    n, k, percent = 200 * rng.randint(1, 10), rng.choice([4, 5, 10]), rng.choice([10, 20, 30, 40])
    train = n * (100 - percent) // 100
    fold = train // k

    def by_cartlab() -> int:
        y = np.arange(n) % 2
        y_train = cl.train_test_split(y[:, None], y, test_size=percent / 100)[2]
        return int((cl.assign_folds(y_train, k) != 0).sum())

    return Question(
        f"A table has {n} rows. We put {percent}% of them aside as a test set. On the other rows "
        f"we do {k}-fold cross-validation. On **how many rows** is each of the {k} models fitted?",
        train - fold,
        f"The training set has {n} − {n - train} = {train} rows, so each fold has {train} / {k} = "
        f"{fold}. Each model is fitted on {k - 1} folds: {k - 1} × {fold} = {train - fold} rows.",
        [
            Mistake(fold, "That is the fold that is held out. The model is fitted on the others."),
            Mistake(train, "That is the whole training set. One fold is held out each time."),
            Mistake(n - n // k, "You used the test set too. It has no part in cross-validation."),
        ],
        by_cartlab,
        method=["Leaves out the test set, and then one fold of the other rows."],
    )


def variance(right: int, n: int) -> float:
    """Return the variance of n answers, each counted as 1 if it is right and 0 if it is not."""
    return cl.impurity.squared_error(np.arange(n) < right)


@drill(
    4,
    "The standard error of an accuracy",
    "the-standard-error-of-an-accuracy",
    marks=2,
    minutes=2,
)
def standard_error(rng: Random) -> Question:
    n = rng.choice([20, 25, 40, 50, 80, 100])
    right = rng.randint(n * 6 // 10, n * 9 // 10)
    p = right / n
    answer = math.sqrt(p * (1 - p) / n)
    return Question(
        f"A classifier is right for {right} of {n} test cases. What is the **standard error** of "
        "its accuracy?",
        answer,
        f"The accuracy is {right} / {n} = {number(p)}. The standard error is √(p (1 − p) / n) = "
        f"√({number(p)} × {number(1 - p)} / {n}) {equals(answer)}.",
        [
            Mistake(answer**2, "That is the variance. Take its square root."),
            Mistake(math.sqrt(p * (1 - p)), "That is the standard deviation of one case. Use n."),
            Mistake(1.96 * answer, "That is the 95% margin of error, 1.96 standard errors."),
            Mistake(answer / math.sqrt(n), "You divided by n outside the square root."),
            Mistake(math.sqrt(p * (1 - p) / right), "You divided by the right cases. Use all n."),
        ],
        lambda: math.sqrt(variance(right, n) / n),
        method=[f"Uses √(p (1 − p) / n), with n = {n}."],
    )


@drill(4, "The size of a test set", "sample-size-how-large-must-a-test-set-be", marks=3, minutes=3)
def sample_size(rng: Random) -> Question | None:
    percent, margin = rng.randint(70, 95), rng.randint(1, 6) / 100
    p = percent / 100
    exact = 1.96**2 * p * (1 - p) / margin**2
    if not 0.1 < exact % 1 < 0.9:
        return None
    sizes = np.arange(1, 10_000)
    return Question(
        f"You expect an accuracy near {number(p)}. You want a margin of error of at most "
        f"±{number(margin)}, at 95% confidence (z = 1.96). **How many test cases** do you need?",
        math.ceil(exact),
        f"n = z² p (1 − p) / m² = 1.96² × {number(p)} × {number(1 - p)} / {number(margin)}² ≈ "
        f"{exact:.1f}. Round up, to {math.ceil(exact)}.",
        [
            Mistake(math.floor(exact), "Round up. With fewer cases, the margin is too wide."),
            Mistake(math.ceil(exact / 1.96), "You did not square z."),
            Mistake(math.ceil(exact * margin), "You did not square the margin of error."),
        ],
        lambda: sizes[1.96 * np.sqrt(variance(percent, 100) / sizes) <= margin][0],
        method=["Uses z² p (1 − p) / m².", "Rounds their result up."],
    )


def comparison(both: int, only_a: int, only_b: int, neither: int) -> str:
    return "Two classifiers, A and B, are tested on the same cases." + table(
        ["cases", "B is right", "B is wrong"],
        ["A is right", both, only_a],
        ["A is wrong", only_b, neither],
    )


def mcnemar(both: int, only_a: int, only_b: int, neither: int) -> cl.metrics.comparison.McNemarTest:
    right = np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], [both, only_a, only_b, neither], axis=0)
    y = np.arange(len(right)) % 2
    return cl.mcnemar(y, *(np.where(each, y, 1 - y) for each in right.T))


@drill(4, "McNemar's chi-squared statistic", "mcnemars-test-and-the-p-value", marks=2, minutes=2)
def mcnemar_statistic(rng: Random) -> Question:
    both, neither, total = rng.randint(100, 200), rng.randint(5, 30), rng.choice([25, 32, 40, 50])
    c = total - (b := rng.randint(6, total - 6))
    answer, n = Fraction((b - c) ** 2, total), both + total + neither

    def by_cartlab() -> float:
        test = mcnemar(both, b, c, neither)
        return (test.only_a - test.only_b) ** 2 / (test.only_a + test.only_b)

    return Question(
        f"{comparison(both, b, c, neither)}What is **McNemar's chi-squared statistic**, without "
        "the continuity correction?",
        answer,
        f"Only the {total} discordant pairs matter. χ² = ({b} − {c})² / ({b} + {c}) "
        f"{equals(answer)}. This is {'above' if answer > 3.84 else 'not above'} 3.84, so the "
        f"difference is {'' if answer > 3.84 else 'not '}significant at the level 0.05.",
        [
            Mistake(answer * total / n, "You divided by all the cases. Use the discordant pairs."),
            Mistake(Fraction(abs(b - c), total), "You did not square the difference."),
            Mistake((abs(b - c) - 1) ** 2 / total, "You used the continuity correction."),
            Mistake(
                (both - neither) ** 2 / (both + neither),
                "You used the cases on which A and B agree. They do not tell which is better.",
            ),
        ],
        by_cartlab,
        method=[f"Uses (b − c)² / (b + c), with the discordant counts {b} and {c}."],
    )


@drill(4, "McNemar's exact p-value", "mcnemars-test-and-the-p-value", marks=3, minutes=4)
def mcnemar_p_value(rng: Random) -> Question:
    both, neither = rng.randint(30, 90), rng.randint(2, 9)
    few, many = rng.randint(1, 2), rng.randint(4, 7)
    (b, c), n = rng.sample([few, many], 2), few + many
    ways = [math.comb(n, k) for k in range(few + 1)]
    answer = Fraction(2 * sum(ways), 2**n)
    return Question(
        f"{comparison(both, b, c, neither)}What is the two-sided **p-value** of McNemar's exact "
        "test?",
        answer,
        f"They disagree on {n} cases. If they are equally accurate, these are like {n} tosses of a "
        f"fair coin, which have {2**n} equally probable results. In {listed(ways, ' + ')} = "
        f"{sum(ways)} of those results, A wins {few} or fewer. The same is true of B. So the "
        f"p-value is 2 × {sum(ways)} / {2**n} {equals(answer)}.",
        [
            Mistake(answer / 2, "That is one side. Count the equally extreme results of both."),
            Mistake(Fraction(2 * ways[-1], 2**n), "Count the more extreme results too."),
            Mistake(Fraction(ways[-1], 2**n), "That is only this one result. Count both tails."),
            Mistake(Fraction(few, n), "That is a proportion of the disagreements, not a p-value."),
        ],
        lambda: mcnemar(both, b, c, neither).pvalue,
        method=[
            f"Treats the {n} disagreements as tosses of a fair coin.",
            f"Adds the probabilities of {few} or fewer wins, and doubles the sum.",
        ],
        magnifies=6,
    )
