"""Chapter 6: reading a classification tree, and searching for its best split."""

import math
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Any

import numpy as np
import pandas as pd

import cartlab as cl
from cartlab import cart
from practice.bank.drills import drill
from practice.bank.material.nodes import MIDPOINT, draw_node, error, gain, gini, weighted, written
from practice.bank.material.pictures import Box, tree_figure
from practice.bank.question import Mistake, Question
from practice.bank.writing import equals, listed, number, table


def cart_node(feature: str, threshold: float, left: Any, right: Any) -> cart.InternalNode:
    split = cart.Split(feature, pd.Interval(-math.inf, threshold), pd.Interval(threshold, math.inf))
    return cart.InternalNode(cart.Leaf(None, 0, 0, 0), split, 0, {}, "left", left, right)


@drill(6, "Follow a case down a tree", "impure-leaves-and-class-probabilities", marks=2, minutes=2)
def follow_a_case(rng: Random) -> Question:
    age, pulses = rng.randrange(40, 70, 5), rng.sample(range(60, 100, 5), 2)
    leaves = [draw_node(rng, 2, [5, 10, 20]) for _ in range(4)]
    case = {"age": age + rng.choice([-12, -3, 0, 0, 4, 9]), "pulse": rng.choice([*pulses, 72, 88])}
    first = int(case["age"] > age)
    second = int(case["pulse"] > pulses[first])
    reached, scores = 2 * first + second, [Fraction(leaf[1], sum(leaf)) for leaf in leaves]
    boxes = [Box((written(leaf),), f"That leads to the leaf {written(leaf)}.") for leaf in leaves]

    def asks(when: str, question: str, yes: Box, no: Box) -> Box:
        ways = (yes._replace(words=f"Yes: {yes.words}"), no._replace(words=f"No: {no.words}"))
        return Box((f"{question}?",), f"{when} asks whether {question}.", ways)

    below = [
        asks(f"The {side} child", f"pulse ≤ {pulses[k]}", *boxes[2 * k : 2 * k + 2])
        for k, side in enumerate(["left", "right"])
    ]
    ends = [cart.Leaf(score, 0, 0, 0) for score in scores]
    tree = cart_node(
        "age", age, *(cart_node("pulse", pulses[k], *ends[2 * k :][:2]) for k in (0, 1))
    )
    rule = "A value that is at most the threshold goes left."
    mistakes = [
        Mistake(score, f"That is another leaf. Check the question on {feature}. {rule}")
        for k, score in enumerate(scores)
        if k != reached and (feature := "pulse" if k // 2 == first else "age")
    ]
    odds = Fraction(leaves[reached][1], leaves[reached][0])
    mistakes.append(
        Mistake(
            odds, "You divided by the healthy patients. Divide by all the patients in the leaf."
        )
    )
    return Question(
        f"Each leaf shows its training counts as (healthy, sick). A patient has age {case['age']} "
        f"and pulse {case['pulse']}. What **probability of being sick** does the tree give?",
        scores[reached],
        f"Is {case['age']} ≤ {age}? {('Yes', 'No')[first]}. Is {case['pulse']} ≤ {pulses[first]}? "
        f"{('Yes', 'No')[second]}. So the patient reaches the leaf {written(leaves[reached])}. Its "
        f"proportion of sick patients is {leaves[reached][1]} / {sum(leaves[reached])} "
        f"{equals(scores[reached])}.",
        [*mistakes, Mistake(1 - scores[reached], "That is the probability of being healthy.")],
        lambda: cart.predict(tree, case),
        tree_figure(asks("The root", f"age ≤ {age}", *below), ("yes", "no")),
        method=[f"Reaches the leaf {written(leaves[reached])}."],
        difficulty=case["age"] == age or case["pulse"] == pulses[first],
    )


@drill(6, "Count the candidate splits", "candidate-splits", marks=2, minutes=2)
def candidate_splits(rng: Random) -> Question:
    n = rng.randint(6, 8)
    X = {name: [rng.randint(1, 7) for _ in range(n)] for name in ("links", "images")}
    distinct = [sorted(set(values)) for values in X.values()]
    a, b = (len(values) - 1 for values in distinct)
    rows = [cart.Row(dict(x), 0, 1, 1) for _, x in pd.DataFrame(X).iterrows()]
    return Question(
        f"A node holds {n} emails, with two numeric features."
        + table(list(X), *zip(*X.values(), strict=True))
        + "CART tries one threshold between each two neighbouring values of a feature. **How many "
        "candidate splits** does this node have?",
        a + b,
        f"The different values of *links* are {listed(distinct[0])}, with {a} thresholds between "
        f"them. Those of *images* are {listed(distinct[1])}, with {b}. A split uses one feature, "
        f"so there are {a} + {b} = {a + b}.",
        [
            Mistake(2 * (n - 1), "No threshold can separate two rows that have the same value."),
            Mistake(a + b + 2, "You counted the values. There is one threshold fewer for each."),
            Mistake(a * b, "A split uses only one feature. So add, and do not multiply."),
        ],
        lambda: sum(len(cart.thresholds(cart.Column(name), rows)) for name in X),
        method=["For each feature, counts one threshold fewer than it has different values."],
    )


@drill(6, "The best threshold", "the-best-split", marks=4, minutes=6)
def best_threshold(rng: Random) -> Question | None:
    xs = sorted(rng.sample(range(1, 21), rng.choice([5, 6])))
    ys = [rng.choice(["ham", "spam"]) for _ in xs]
    if sum(a != b for a, b in pairwise(ys)) < 2:
        return None
    splits = {
        (a + b) / 2: [[part.count("ham"), part.count("spam")] for part in (ys[:k], ys[k:])]
        for k, (a, b) in enumerate(pairwise(xs), 1)
    }
    after = {t: weighted(gini, *children) for t, children in splits.items()}
    best = min(after, key=after.__getitem__)
    mistakes = [
        Mistake(t, f"Its weighted Gini impurity is {number(value)}, and another is lower.")
        for t, value in after.items()
        if t != best
    ]
    steps = ([t, *map(written, splits[t]), value] for t, value in after.items())
    return Question(
        "A node holds these emails."
        + table(["links", "class"], *zip(xs, ys, strict=True))
        + "Which **threshold** does CART choose, with the Gini impurity? Give the midpoint.",
        best,
        "Try each midpoint. The counts are (ham, spam)."
        + table(["t", "left", "right", "weighted Gini"], *steps)
        + f"The lowest weighted impurity gives the largest gain. So the threshold is {best:g}.",
        mistakes + [Mistake(x, MIDPOINT) for x in xs],
        lambda: cl.ClassificationTree(max_depth=1).fit({"links": xs}, ys).root_.threshold,
        losses=list(after.values()),
        method=[
            "Tries midpoints, and counts the classes on each side.",
            "Finds the Gini impurity of each of their children.",
            "Weights the children by their sizes, and takes their best split.",
        ],
    )


@drill(6, "The best of three splits", "the-best-split", marks=4, minutes=6)
def best_feature(rng: Random) -> Question | None:
    parent = draw_node(rng, 2, [12, 16, 20])
    lefts = {name: [rng.randint(0, count) for count in parent] for name in "ABC"}
    splits = {k: (left, [parent[0] - left[0], parent[1] - left[1]]) for k, left in lefts.items()}
    if min(parent) < 5 or any(sum(child) < 2 for split in splits.values() for child in split):
        return None
    after = {name: weighted(gini, *split) for name, split in splits.items()}
    if 0 in after.values():  # A perfect split would need no calculation.
        return None
    best = min(after, key=after.__getitem__)

    def why(name: str) -> str:
        said = f"Its weighted Gini impurity is {number(after[name])}, and another is lower."
        if weighted(error, *splits[name]) <= weighted(error, *splits[best]):
            return f"{said} CART does not choose by counting mistakes."
        return said + " One pure child is not enough." * (min(map(gini, splits[name])) == 0)

    y, within = np.repeat([0, 1], parent), np.r_[0 : parent[0], 0 : parent[1]]
    X = {f"Split {name}": within >= np.array(left)[y] for name, left in lefts.items()}
    steps = ([k, *map(gini, split), after[k], gain(gini, *split)] for k, split in splits.items())
    return Question(
        f"A node has the class counts {written(parent)}. Three splits give these children."
        + table(["split", "left", "right"], *([k, *map(written, s)] for k, s in splits.items()))
        + "**Which split** does CART choose, with the Gini impurity?",
        f"Split {best}",
        f"The node's Gini impurity is {number(gini(parent))}. These are the children's."
        + table(["split", "left", "right", "weighted", "gain"], *steps)
        + f"Split {best} has the largest gain.",
        [Mistake(f"Split {name}", why(name)) for name in splits if name != best],
        lambda: cl.ClassificationTree(max_depth=1).fit(X, y).root_.feature,
        losses=list(after.values()),
        method=[
            "Finds the Gini impurity of each child.",
            "Weights their impurities by the children's sizes.",
            "Takes the split with their lowest weighted impurity, or their largest gain.",
        ],
    )
