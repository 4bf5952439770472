"""Chapter 5: what makes a node impure, and when a split has no gain."""

from random import Random

import cartlab as cl
from practice.bank.drills import drill
from practice.bank.material.choices import choose
from practice.bank.material.nodes import draw_node, error, gain, gini, merged, proportions, written
from practice.bank.material.pictures import split_figure
from practice.bank.problem import Problem
from practice.bank.writing import number, table


@drill(
    5,
    "Compare nodes without a formula",
    "misclassification-error-gini-impurity-and-entropy",
    marks=2,
    minutes=3,
    reasoning=True,
)
def compare_the_nodes(rng: Random) -> Problem | None:
    tenths, sizes = rng.sample([1, 2, 3, 4], 3), rng.sample([1, 2, 4, 10, 20], 3)
    nodes = {
        name: rng.sample([k * size, (10 - k) * size], 2)
        for name, k, size in zip("ABC", tenths, sizes, strict=True)
    }
    word, pick = rng.choice([("highest", max), ("lowest", min)])
    best, measure = (
        pick(nodes, key=lambda k: gini(nodes[k])),
        rng.choice(["Gini impurity", "entropy"]),
    )
    if best == pick(nodes, key=lambda k: min(nodes[k])):  # Counting rows must not work.
        return None
    shares = {name: f"{number(100 * error(counts))}%" for name, counts in nodes.items()}
    library = cl.impurity.entropy if measure == "entropy" else cl.impurity.gini
    facts = ", ".join(f"{share} in {name}" for name, share in shares.items())
    which = choose(
        f"**Which node** has the {word} {measure}? You do not need its formula.",
        f"Node {best}",
        {
            f"Node {k}": (
                f"Its smaller class has {shares[k]} of its rows. Compare the proportions, and not "
                "the counts."
            )
            for k in nodes
        },
        f"The smaller class has this proportion of the rows: {facts}.",
        by_cartlab=lambda: f"Node {pick(nodes, key=lambda k: library(nodes[k]))}",
        difficulty=best == pick(nodes, key=lambda k: proportions(nodes[k])[1]),
    )
    reasons = {
        "highest": "Its class proportions are the nearest to equal",
        "lowest": "Its class proportions are the furthest from equal",
    }
    rule = "An impurity is highest when the proportions are equal, and it is zero for a pure node."
    sizeless = "An impurity depends only on the proportions, and not on the numbers of rows."
    why = choose(
        "Give the **reason**.",
        reasons[word],
        dict.fromkeys(reasons.values(), rule)
        | {
            f"It has the {most} rows outside its majority class": sizeless
            for most in ("most", "fewest")
        },
        f"{rule} {sizeless}",
        rubric=[
            f"Argues from proportions, and not from counts: {reasons[word].lower()}. Also accept "
            "the three impurities, correctly calculated."
        ],
    )
    rows = ([name, *counts] for name, counts in nodes.items())
    return Problem(
        "Three nodes have these class counts." + table(["node", "ham", "spam"], *rows), [which, why]
    )


# For each sort of split: which gains are above zero, and why.
SORTS = {
    "alike": ("Neither gain", "Both children have the same class proportions as their parent"),
    "same majority": (
        "Only the gain in Gini impurity",
        "The children have different class proportions, but the same majority class",
    ),
    "other majority": ("Both gains", "The children have different majority classes"),
}


@drill(
    5,
    "Predict: which gain is zero?",
    "concavity-why-trees-are-not-grown-by-misclassification-error",
    marks=3,
    minutes=3,
    reasoning=True,
)
def zero_gain(rng: Random) -> Problem:
    sort = rng.choice(list(SORTS))
    left = rng.sample([few := rng.randint(1, 4), few + rng.randint(1, 5)], 2)
    times = rng.choice([2, 3])
    right = [times * n for n in left]
    while sort != "alike" and abs(proportions(left)[0] - proportions(right)[0]) < 0.1:
        is_ham = (left[0] > left[1]) == (sort == "same majority")
        right = sorted(draw_node(rng, 2, [9, 11, 15]), reverse=is_ham)
    left, right = ([10 * n for n in child] for child in rng.sample([left, right], 2))
    (answer, reason), parent = SORTS[sort], merged(left, right)

    def by_cartlab() -> str:
        measures = cl.impurity.error, cl.impurity.gini
        above = sum(m(parent) - cl.impurity.after_split(m, left, right) > 1e-9 for m in measures)
        return list(SORTS.values())[above][0]

    facts = (
        f"The proportion of spam is {number(proportions(left)[1])} on the left, and "
        f"{number(proportions(right)[1])} on the right."
    )
    rules = (
        "Error has a gain only if a prediction changes. Gini has a gain whenever the "
        "proportions differ."
    )
    which = choose(
        "We score this split by its gain in misclassification error, and by its gain in Gini "
        "impurity. **Which gains are above zero**? You do not need to calculate them.",
        answer,
        dict.fromkeys(
            [*(each for each, _ in SORTS.values()), "Only the gain in error"], f"{facts} {rules}"
        ),
        f"The gain in error is {number(gain(error, left, right))}, and the gain in Gini "
        "impurity is "
        f"{number(gain(gini, left, right))}.",
        by_cartlab=by_cartlab,
    )
    why = choose(
        "Give the **reason**, for both of the gains.",
        reason,
        dict.fromkeys((each for _, each in SORTS.values()), facts)
        | {
            "Neither child is pure, and only a split with a pure child "
            "has a gain": "A split can have a gain although both children are mixed."
        },
        f"{facts} The parent is {written(parent)}. {rules}",
        rubric=[
            f"For error: the split {'changes a' if sort == 'other majority' else 'changes no'} "
            "prediction, or its gain is correctly calculated."
            + " Equal proportions show this too."
            * (sort == "alike"),
            "For Gini: the children's proportions are "
            f"{'equal' if sort == 'alike' else 'different'}, or its gain is correctly calculated."
            + " Different majority classes show this too."
            * (sort == "other majority"),
        ],
    )
    return Problem(
        "Each node shows its class counts as (ham, spam).", [which, why], split_figure(left, right)
    )
