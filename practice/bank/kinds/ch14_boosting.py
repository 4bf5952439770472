"""Chapter 14: one step of boosting, and the gain ratio."""

from fractions import Fraction
from random import Random

import numpy as np

import cartlab as cl
from practice.bank.drills import drill
from practice.bank.material.nodes import (
    draw_node,
    entropy,
    entropy_sum,
    gain,
    merged,
    weighted,
    written,
)
from practice.bank.question import Mistake, Question
from practice.bank.writing import equals, listed, number, signed, table


@drill(
    14,
    "One step of gradient boosting",
    "boosting-by-hand-fit-the-residuals",
    marks=4,
    minutes=4,
    main=True,
)
def boosting_step(rng: Random) -> Question | None:
    left, right = rng.sample(range(2, 12), 2), rng.sample(range(22, 32), 2)
    ys = left + right if rng.random() < 0.5 else right + left
    if sum(ys) % 4:
        return None
    start, rate, x = sum(ys) // 4, Fraction(rng.choice([1, 2, 3, 4]), 10), rng.randint(1, 4)
    residuals = [y - start for y in ys]
    own = residuals[:2] if x <= 2 else residuals[2:]
    step = Fraction(sum(own), 2)
    answer, X = start + rate * step, {"x": [1, 2, 3, 4]}

    def found() -> float:
        tree = cl.RegressionTree(max_depth=1).fit(X, np.subtract(ys, np.mean(ys)))
        return np.mean(ys) + float(rate) * tree.predict({"x": [x]})[0]

    return Question(
        "Gradient boosting with squared error starts from the mean of y. Its first tree has one "
        f"split, x ≤ 2.5. The learning rate is {number(rate)}."
        + table(["x", "y"], *enumerate(ys, 1))
        + f"What does the model **predict** for x = {x} after this tree?",
        answer,
        f"The mean is {start}, so the residuals are {listed(residuals)}. The row's leaf predicts "
        f"the mean of its residuals, {number(step)}. So the model predicts {start} + "
        f"{number(rate)} × {signed(step)} {equals(answer)}.",
        [
            Mistake(start + step, "You left out the learning rate."),
            Mistake(rate * step, "That is the change. Add it to the first prediction, the mean."),
            Mistake(start - rate * step, "A residual is the true value minus the prediction."),
            Mistake(
                start + rate * (start + step), "The tree is fitted to the residuals, not to y."
            ),
            Mistake(start + rate * residuals[x - 1], "A leaf predicts the mean of its residuals."),
        ],
        found,
        method=[
            f"Finds the mean, {start}, and the residuals.",
            "Takes the mean of their residuals in the row's leaf.",
            "Multiplies that by the learning rate, and adds it to their first prediction.",
        ],
    )


@drill(14, "The gain ratio", "c45-and-the-gain-ratio", marks=4, minutes=6)
def gain_ratio(rng: Random) -> Question | None:
    sizes = rng.choice([(4, 4, 8), (2, 2, 4), (4, 4, 4), (5, 5, 10)])
    children = [rng.choice([draw_node(rng, 2, [n]), [n, 0], [0, n]]) for n in sizes]
    parent, decrease = merged(*children), gain(entropy, *children)
    if decrease < 0.15:
        return None
    after, answer = weighted(entropy, *children), decrease / entropy(sizes)
    measure = cl.impurity.entropy
    return Question(
        f"A split has three children, with the class counts {', '.join(map(written, children))}. "
        "What is its **gain ratio**, as in C4.5?",
        answer,
        f"The parent has the counts {written(parent)} and the entropy {number(entropy(parent))}. "
        f"The children's entropies are {listed(map(entropy, children))}, and their weighted "
        f"average is {number(after)}. So the information gain is {number(decrease)}. The split "
        f"information is the entropy of the children's sizes: {entropy_sum(sizes)} "
        f"{equals(entropy(sizes))}. The gain divided by this is {number(answer)}.",
        [
            Mistake(decrease, "That is the information gain. Divide it by the split information."),
            Mistake(entropy(sizes), "That is the split information. Divide the gain by it."),
            Mistake(decrease / 3, "Divide by the entropy of the children's sizes, and not by 3."),
            Mistake(entropy(sizes) / decrease, "You divided the wrong way. The gain is on top."),
            Mistake(
                decrease / entropy(parent),
                "You divided by the parent's entropy. Use the entropy of the children's sizes.",
            ),
        ],
        lambda: (measure(parent) - cl.impurity.after_split(measure, *children)) / measure(sizes),
        method=[
            f"Finds the information gain, {number(decrease)}.",
            f"Finds the split information, {number(entropy(sizes))}.",
            "Divides their gain by their split information.",
        ],
        magnifies=5,
    )
