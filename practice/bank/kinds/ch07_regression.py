"""Chapter 7: a leaf's mean and its sum of squares, the best split, and regression metrics."""

import math
from fractions import Fraction
from itertools import pairwise
from random import Random
from statistics import median

import cartlab as cl
from practice.bank.drills import drill
from practice.bank.material.nodes import MIDPOINT
from practice.bank.question import Mistake, Question
from practice.bank.writing import equals, listed, number, signed, table


def mean(ys: list[int]) -> Fraction:
    return Fraction(sum(ys), len(ys))


def sse(ys: list[int]) -> Fraction:
    return sum(((y - mean(ys)) ** 2 for y in ys), Fraction())


def squares(ys: list[int]) -> str:
    """Return the sum for the SSE of a node, written out."""
    return " + ".join(f"{signed(y - mean(ys))}²" for y in ys) + f" {equals(sse(ys))}"


def draw_targets(rng: Random, n: int, centre: int) -> list[int]:
    """Return n whole numbers whose mean is `centre`, so that their residuals are whole too."""
    residuals = [rng.randint(-3, 3) for _ in range(n - 1)]
    return [centre + residual for residual in rng.sample([*residuals, -sum(residuals)], n)]


@drill(7, "The prediction of a leaf", "a-leaf-predicts-the-mean", marks=2, minutes=2)
def leaf_mean(rng: Random) -> Question:
    n_left, n_right = rng.randint(3, 4), rng.randint(3, 4)
    xs = sorted(rng.sample(range(2, 30, 2), n_left + n_right))
    sides = [draw_targets(rng, n_left, rng.randint(30, 36)), draw_targets(rng, n_right, 15)]
    ys, t = sides[0] + sides[1], (xs[n_left - 1] + xs[n_left]) // 2
    x = rng.choice([t, t + 1, xs[0] + 1, xs[-1] + 5])
    own, other = sides if x <= t else sides[::-1]
    return Question(
        f"A regression tree is fitted to this data. It has one split, x ≤ {t}."
        + table(["x", "y"], *zip(xs, ys, strict=True))
        + f"What does it **predict** for x = {x}?",
        mean(own),
        f"The row goes {'left' if x <= t else 'right'}. A leaf predicts the mean of its training "
        f"rows: ({listed(own, ' + ')}) / {len(own)} {equals(mean(own))}.",
        [
            Mistake(mean(other), "That is the other leaf. A value that is at most t goes left."),
            Mistake(median(own), "That is the middle value. A leaf predicts the mean."),
            Mistake(mean(ys), "That is the mean of all the rows. Use only the rows in the leaf."),
        ],
        lambda: cl.RegressionTree(max_depth=1).fit({"x": xs}, ys).predict({"x": [x]})[0],
        method=[f"Takes the mean of y in the {'left' if x <= t else 'right'} leaf."],
        difficulty=x == t,
    )


@drill(7, "A leaf's sum of squares", "a-leaf-predicts-the-mean", marks=3, minutes=3)
def leaf_sse(rng: Random) -> Question:
    ys = draw_targets(rng, n := rng.randint(4, 5), rng.randint(12, 30))
    return Question(
        f"A leaf holds the target values {listed(ys)}. What is its **sum of squared errors** "
        "(SSE), also called the residual sum of squares?",
        sse(ys),
        f"The leaf predicts the mean, {number(mean(ys))}. Subtract the mean from each value, "
        f"square, and add: {squares(ys)}.",
        [
            Mistake(sse(ys) / n, "That is the mean squared error. Do not divide by n."),
            Mistake(sse(ys) / (n - 1), "That is the sample variance. Do not divide by n − 1."),
            Mistake(sum(abs(y - mean(ys)) for y in ys), "You did not square the residuals."),
            Mistake(sum(y**2 for y in ys), "You squared the values. First subtract their mean."),
        ],
        lambda: n * cl.impurity.squared_error(ys),
        method=[
            f"Finds the mean, {number(mean(ys))}.",
            "Adds the squared differences from their mean.",
        ],
    )


@drill(7, "Variance reduction", "the-best-split-variance-reduction", marks=4, minutes=5)
def variance_reduction(rng: Random) -> Question | None:
    left, right = (draw_targets(rng, n, rng.randint(6, 20)) for n in rng.sample([2, 3, 4], 2))
    ys, n = left + right, len(left + right)
    if mean(ys) % 1:
        return None
    after = sse(left) + sse(right)
    answer, X = (sse(ys) - after) / n, {"x": [0] * len(left) + [1] * len(right)}
    steps = {"Parent": ys, "Left": left, "Right": right}
    return Question(
        f"A split divides the target values of a node like this.\n\n- Left: {listed(left)}\n"
        f"- Right: {listed(right)}\n\nWhat is its **gain**, the decrease in mean squared error?",
        answer,
        "".join(f"- {k}: mean {number(mean(v))}, SSE = {squares(v)}\n" for k, v in steps.items())
        + f"\nThe gain is ({sse(ys)} − {sse(left)} − {sse(right)}) / {n} {equals(answer)}.",
        [
            Mistake(answer * n, "That is the decrease in SSE. Divide by the number of rows."),
            Mistake(after / n, "That is the MSE after the split. Subtract it from the parent's."),
            Mistake(
                sse(ys) / n - (sse(left) / len(left) + sse(right) / len(right)) / 2,
                "You averaged the children's MSEs equally. Weight each child by its size.",
            ),
        ],
        lambda: cl.RegressionTree().fit(X, ys).root_.gain,
        method=[
            f"Finds the parent's SSE, {sse(ys)}, or its MSE.",
            f"Finds the children's SSEs, {sse(left)} and {sse(right)}, or their MSEs.",
            f"Divides their decrease in SSE by {n}, or weights their MSEs by size and subtracts.",
        ],
        magnifies=float(4 + sse(left) / len(left) + sse(right) / len(right)),
    )


@drill(
    7,
    "The best split for regression",
    "the-best-split-variance-reduction",
    marks=4,
    minutes=6,
    main=True,
)
def best_regression_split(rng: Random) -> Question:
    xs, ys = sorted(rng.sample(range(1, 13), 4)), rng.sample(range(1, 16), 4)
    sides = {(a + b) / 2: (ys[:k], ys[k:]) for k, (a, b) in enumerate(pairwise(xs), 1)}
    after = {t: sse(left) + sse(right) for t, (left, right) in sides.items()}
    rows = [
        [t, listed(map(mean, both), " and "), listed(map(sse, both), " and "), after[t]]
        for t, both in sides.items()
    ]
    best = min(after, key=after.__getitem__)
    jumps = dict(zip(after, (abs(a - b) for a, b in pairwise(ys)), strict=True))
    threes = sum(ys[:3]), sum(ys[1:])
    mistakes = [
        Mistake(t, f"Its children have a total SSE of {number(value)}, and another is lower.")
        for t, value in after.items()
        if t != best
    ]
    return Question(
        "A node of a regression tree holds these rows. The target is y."
        + table(["x", "y"], *zip(xs, ys, strict=True))
        + "Compare all the candidate splits. Which **threshold** on x does CART choose? Give "
        "the midpoint.",
        best,
        "Try each midpoint. Each child predicts its own mean."
        + table(["t", "children's means", "their SSEs", "total"], *rows)
        + f"The total SSE is lowest at {best:g}.",
        mistakes + [Mistake(x, MIDPOINT) for x in xs],
        lambda: cl.RegressionTree(max_depth=1).fit({"x": xs}, ys).root_.threshold,
        losses=list(after.values()),
        # A mean in thirds makes the squares slow to compute.
        difficulty=(jumps[best] == max(jumps.values()), sum(total % 3 > 0 for total in threes)),
        method=[
            "Tries the three midpoints, and finds the mean of each child.",
            "Finds the SSE of each child, from their means or from running sums.",
            "Adds the two SSEs of each split, and takes their lowest total.",
        ],
    )


def draw_predictions(rng: Random) -> tuple[list[int], list[int], str]:
    """Return true values, predictions, and a table of both."""
    ys = [2 * y for y in draw_targets(rng, rng.randint(4, 5), rng.randint(10, 15))]
    predictions = [y + rng.randint(-4, 4) for y in ys]
    rows = table(["true value", "prediction"], *zip(ys, predictions, strict=True))
    return ys, predictions, f"A model makes these predictions on a test set.{rows}"


@drill(
    7,
    "Root mean squared error",
    "regression-metrics-mse-rmse-mae-and-r-squared",
    marks=3,
    minutes=3,
)
def rmse(rng: Random) -> Question:
    ys, predictions, shown = draw_predictions(rng)
    residuals = [y - prediction for y, prediction in zip(ys, predictions, strict=True)]
    total, n = sum(r**2 for r in residuals), len(ys)
    return Question(
        f"{shown}What is its **root mean squared error** (RMSE)?",
        math.sqrt(total / n),
        f"The residuals are {listed(residuals)}. Their squares add up to {total}. So the RMSE is "
        f"√({total} / {n}) {equals(math.sqrt(total / n))}.",
        [
            Mistake(total / n, "That is the MSE. Take its square root."),
            Mistake(sum(map(abs, residuals)) / n, "That is the mean absolute error (MAE)."),
            Mistake(math.sqrt(total), "You did not divide by the number of rows."),
            Mistake(math.sqrt(total) / n, "Divide by the number of rows before the square root."),
        ],
        lambda: cl.rmse(ys, predictions),
        method=[
            f"Adds the squared residuals: {total}.",
            f"Divides their sum by {n}, and then takes the square root.",
        ],
    )


@drill(7, "R squared", "regression-metrics-mse-rmse-mae-and-r-squared", marks=4, minutes=4)
def r_squared(rng: Random) -> Question | None:
    ys, predictions, shown = draw_predictions(rng)
    total = sum((y - prediction) ** 2 for y, prediction in zip(ys, predictions, strict=True))
    if not 0 < total < sse(ys):
        return None
    answer, n = 1 - total / sse(ys), len(ys)
    return Question(
        f"{shown}What is its **R squared**?",
        answer,
        f"The model's squared residuals add up to {total}. The mean of the true values is "
        f"{mean(ys)}, and predicting that mean gives {squares(ys)}. So R² = 1 − {total} / "
        f"{sse(ys)} {equals(answer)}.",
        [
            Mistake(
                1 - answer, "That is the proportion that is not explained. Subtract it from 1."
            ),
            Mistake(1 - total / n / sse(ys), "You divided a mean by a sum. Use two sums."),
            Mistake(1 - math.sqrt(1 - answer), "Use the squared errors, with no square root."),
        ],
        lambda: 1 - cl.rmse(ys, predictions) ** 2 / cl.impurity.squared_error(ys),
        method=[
            f"Adds the squared residuals: {total}.",
            f"Adds the squared differences from the mean: {sse(ys)}.",
            "Subtracts the ratio of their two sums from 1.",
        ],
    )
