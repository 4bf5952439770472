"""Chapter 7: a regression tree's steps, changes to its target, and its bias and variance."""

from fractions import Fraction
from itertools import product
from random import Random

import numpy as np

import cartlab as cl
from practice.bank.drills import drill
from practice.bank.material.choices import choose, telling
from practice.bank.material.graphs import steps_figure
from practice.bank.problem import Problem
from practice.bank.question import Mistake, Question
from practice.bank.writing import listed, number, signed, table


@drill(
    7, "Predict: the target changes", "a-leaf-predicts-the-mean", marks=2, minutes=2, reasoning=True
)
def change_the_target(rng: Random) -> Problem:
    centre, gap, k = rng.randint(12, 40), rng.randint(2, 6), rng.choice([3, 5, 10])
    ys, sse = np.array([-gap, -gap, gap, gap]) + centre, 4 * gap**2
    change, new, (mean, means), (total, residuals) = rng.choice(
        [
            (
                f"We add {k} to every target value.",
                ys + k,
                (centre + k, f"The mean rises by {k} too."),
                (sse, "The values and their mean rise equally, so no residual changes."),
            ),
            (
                f"We multiply every target value by {k}.",
                ys * k,
                (centre * k, f"The mean is multiplied by {k} too."),
                (
                    sse * k**2,
                    f"Each residual is multiplied by {k}, so its square is multiplied by {k**2}.",
                ),
            ),
            (
                f"We copy the rows, so that each appears {k} times.",
                ys.repeat(k),
                (centre, "Copies do not change the mean."),
                (sse * k, f"Each squared residual is now in the sum {k} times."),
            ),
        ]
    )
    prediction = Question(
        "What does the leaf **predict** now?",
        mean,
        f"A leaf predicts the mean of its rows. {means}",
        [Mistake(value, means) for value in (centre, centre + k, centre * k) if value != mean],
        lambda: cl.RegressionTree().fit(np.zeros((len(new), 1)), new).predict([[0]])[0],
    )
    guesses = sse, sse + k, sse + 4 * k**2, sse * k, sse * k**2
    loss = Question(
        "What is its **SSE** now, with its new prediction?",
        total,
        f"The SSE is the sum of the squared residuals. {residuals}",
        [Mistake(value, residuals) for value in guesses if value != total],
        lambda: len(new) * cl.impurity.squared_error(new),
    )
    return Problem(
        f"A leaf of a regression tree holds 4 rows. It predicts {centre}, and its sum of "
        "squared errors "
        f"(SSE) is {sse}. {change}",
        [prediction, loss],
    )


@drill(7, "Read a regression tree's steps", "no-extrapolation", marks=2, minutes=2, reasoning=True)
def read_the_steps(rng: Random) -> Problem:
    start, leaves = rng.choice([10, 20, 30]), rng.randint(3, 5)
    edges = [start, *sorted(rng.sample(range(start + 1, start + 10), leaves - 1)), start + 10]
    heights = sorted(rng.sample(range(1, 10), leaves), reverse=rng.random() < 0.5)
    x, end, before, other = rng.choice([(start + 15, -1, -2, 0), (start - 5, 0, 1, -1)])

    def tree() -> cl.RegressionTree:
        middles = np.arange(start, start + 10) + 0.5
        return cl.RegressionTree().fit({"x": middles}, np.repeat(heights, np.diff(edges)))

    splits = Question(
        "**How many splits** does the tree have?",
        leaves - 1,
        "Each flat piece is a leaf, and each jump is a split. The jumps are at "
        f"{listed(edges[1:-1])}.",
        [
            Mistake(leaves, "That is the number of leaves. A split is a jump between two of them."),
            Mistake(2 * leaves - 1, "That is the number of nodes. Count only the jumps."),
        ],
        lambda: tree().n_leaves_ - 1,
    )
    flat = "A tree does not continue a trend. Its prediction stays flat outside the training range."
    outside = Question(
        f"What does the tree **predict** for x = {x}?",
        heights[end],
        f"{x} is {'above' if end else 'below'} every threshold, so it reaches the leaf on the "
        f"{'right' if end else 'left'}. {flat}",
        telling(
            heights[end],
            [
                Mistake(2 * heights[end] - heights[before], flat),
                Mistake(heights[other], "That is the leaf at the other end."),
                Mistake(0, "Every value of x reaches a leaf, and gets that leaf's prediction."),
            ],
        ),
        lambda: tree().predict({"x": [x]})[0],
    )
    return Problem(
        f"A regression tree has one feature, x. Its training rows have x from {start} to "
        f"{start + 10}. "
        "The graph shows its predictions there. No two leaves predict the same value.",
        [splits, outside],
        steps_figure(edges, heights),
    )


@drill(
    7,
    "Tell bias from variance",
    "the-bias-variance-decomposition",
    marks=4,
    minutes=4,
    reasoning=True,
)
def bias_or_variance(rng: Random) -> Problem:
    truth, (shallow, deep) = rng.randint(20, 40), rng.sample("AB", 2)
    bias = {shallow: rng.choice([-6, -5, -4, -3, 3, 4, 5, 6]), deep: rng.choice([-2, 2])}
    far, near = rng.randint(7, 9), rng.randint(3, 5)
    spread = {shallow: [-1, 0, 0, 1], deep: [-far, -near, near + 1, far - 1]}
    made = {k: [truth + bias[k] + d for d in rng.sample(spread[k], 4)] for k in "AB"}
    asked = rng.choice("AB")
    answer, average = bias[asked] ** 2, truth + bias[asked]
    variance = Fraction(sum(d**2 for d in spread[asked]), 4)
    squared = Question(
        f"Estimate the **squared bias** of method {asked} at this point.",
        answer,
        f"Its average prediction is ({listed(made[asked], ' + ')}) / 4 = {average}. The bias is "
        f"{average} − {truth} = {number(bias[asked])}, and {signed(bias[asked])}² = {answer}.",
        [
            Mistake(bias[asked], "That is the bias. Now square it."),
            Mistake(variance, "That is the variance: the spread around the method's own average."),
            Mistake(
                answer + variance,
                "That is the squared bias plus the variance. First average the predictions.",
            ),
        ],
        lambda: (np.mean(made[asked]) - truth) ** 2,
        method=[f"Subtracts the true value from the average prediction, {average}."],
    )
    depth, which, varies = rng.choice([(12, deep, "more"), (1, shallow, "less")])
    rule = "A deep tree follows the noise of its own training set, so it has the higher variance."
    facts = " ".join(f"{k} goes from {min(made[k])} to {max(made[k])}." for k in "AB")
    why = choose(
        "One method grows trees of depth 1, and the other grows trees of depth 12. **Which "
        "method** "
        f"probably has depth {depth}? Say what shows this in the table, and why the depth "
        "causes it.",
        f"Method {which}: its predictions vary {varies} between training sets",
        {
            f"Method {k}: its predictions vary {word} between training sets": rule
            if word != varies
            else facts
            for k, word in product("AB", ("more", "less"))
        },
        f"{facts} {rule} It usually has less bias too.",
        rubric=[
            f"Chooses method {which} because its predictions vary {varies}, or because their "
            f"average is {'nearer to' if depth > 1 else 'further from'} the true value.",
            "Explains this by the depth: a deep tree follows the noise of its training set, or a "
            "tree of depth 1 is too simple to follow the curve.",
        ],
    )
    return Problem(
        f"Two methods are each fitted to four independent training sets. The table gives their "
        f"predictions at one point. The true curve there has the value {truth}."
        + table(
            ["training set", "method A", "method B"], *zip(range(1, 5), *made.values(), strict=True)
        ),
        [squared, why],
    )
