"""Chapter 13: why the macro and the micro average differ."""

from random import Random

import numpy as np

from practice.bank.drills import drill
from practice.bank.material.choices import choose
from practice.bank.problem import Problem
from practice.bank.writing import number, table

# By the sign of micro minus macro: the answer, and its reason.
CASES = {
    1: (
        "The micro average",
        "The micro average gives most weight to the largest class, whose recall is the highest",
    ),
    -1: (
        "The macro average",
        "The micro average gives most weight to the largest class, whose recall is the lowest",
    ),
    0: (
        "They are equal",
        "The classes have the same size, so both averages give them the same weight",
    ),
}


@drill(
    13,
    "Predict: which average is higher?",
    "macro-weighted-and-micro-averages",
    marks=3,
    minutes=3,
    reasoning=True,
)
def which_average(rng: Random) -> Problem:
    sign, small = rng.choice(list(CASES)), rng.choice([20, 30, 40, 50])
    recalls = [tenths / 10 for tenths in sorted(rng.sample(range(3, 10), 3), reverse=sign > 0)]
    sizes = [small * (rng.choice([10, 20]) if sign else 1), small, small]
    (answer, reason), rows = CASES[sign], rng.sample(list(zip(sizes, recalls, strict=True)), 3)
    macro, micro = float(np.mean(recalls)), float(np.average(recalls, weights=sizes))
    weights = (
        "The macro average gives each class the same weight. The micro average weights it "
        "by its size."
    )
    which = choose(
        "**Which is higher**: the macro-averaged recall or the micro-averaged recall? You do not "
        "need to calculate them.",
        answer,
        {each: weights for each, _ in CASES.values()},
        f"The macro average is {number(macro)}, and the micro average is {number(micro)}.",
        by_cartlab=lambda: CASES[int(np.sign(round(micro - macro, 9)))][0],
        difficulty=sign == 0,
    )
    why = choose(
        "Give the **reason**.",
        reason,
        {
            each: "Look again at the sizes and the recalls in the table."
            for _, each in CASES.values()
        }
        | {
            "The macro average gives most weight to the largest class, and the micro "
            "average does not": weights
        },
        f"{weights} {reason}.",
        rubric=[
            "Says that micro weights the classes by their sizes, and that macro weights "
            "them equally.",
            f"Applies this to the table, in any words: {reason}.",
        ],
    )
    named = ([name, *row] for name, row in zip(("cat", "dog", "fox"), rows, strict=True))
    return Problem(
        "A classifier of photos has these results on a test set."
        + table(["true class", "photos", "recall"], *named),
        [which, why],
    )
