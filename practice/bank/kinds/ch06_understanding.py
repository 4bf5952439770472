"""Chapter 6: searching again in each node, a tree's map, and a tree's size."""

from fractions import Fraction
from itertools import accumulate, pairwise, product
from random import Random
from statistics import mean
from typing import Any

import cartlab as cl
from cartlab import cart
from practice.bank.drills import drill
from practice.bank.material.choices import choose, telling
from practice.bank.material.graphs import Region, maps_figure
from practice.bank.material.nodes import MIDPOINT, gini, weighted
from practice.bank.material.pictures import Box, tree_figure
from practice.bank.problem import Problem
from practice.bank.question import FollowThrough, Mistake, Question
from practice.bank.writing import equals, listed, number, table


@drill(6, "Grow the next split", "recursive-partitioning", marks=4, minutes=4, main=True)
def grow_the_next_split(rng: Random) -> Problem | None:
    widths = sorted(rng.sample(range(1, 17), 8))
    white = sorted(rng.sample(widths, rng.choice([3, 4, 5, 5, 5])))
    k = rng.randint(1, len(white) - 1)
    narrow, wide = rng.sample(["edible", "poisonous"], 2)
    (a, b), t = white[k - 1 : k + 1], Fraction(white[k - 1] + white[k], 2)
    X: dict[str, list[Any]] = {
        "white": ["yes" if w in white else "no" for w in widths],
        "width": widths,
    }
    y = [(narrow if w <= a else wide) if w in white else "edible" for w in widths]
    between = [w for w in widths if a < w < b]
    new = rng.choice([w for w in range(a, b + 1) if w not in widths and w != t] or [0])
    if not between or not new or t in widths:
        return None

    def after(goes_left: list[bool]) -> float:
        rows = list(zip(goes_left, y, strict=True))
        return weighted(
            gini, *([rows.count((side, c)) for c in (narrow, wide)] for side in (True, False))
        )

    if (
        after([w in white for w in widths])
        > min(after([w <= v for w in widths]) for v in widths[:-1]) - 0.01
    ):
        return None  # The root would not ask about the colour.

    def predicted() -> str:
        tree = cl.ClassificationTree().fit(X, y)
        return str(tree.predict({"white": ["yes"], "width": [new]})[0]).capitalize()

    in_node = {"width": white}, [label for w, label in zip(widths, y, strict=True) if w in white]
    candidates = Question(
        "**How many candidate splits** does the node of white mushrooms have?",
        len(white) - 1,
        f"The node holds only the white mushrooms, with the widths {listed(white)}. There are "
        f"{len(white) - 1} thresholds between them. Colour gives no candidate, because all "
        "are white.",
        [
            Mistake(7, "You used every row of the table. A node uses only its own rows."),
            Mistake(
                len(white),
                "There is one threshold fewer than there are widths, and colour cannot split "
                "this node.",
            ),
        ],
        lambda: len(
            cart.thresholds(cart.Column("width"), [cart.Row({"width": w}, 0, 1, 1) for w in white])
        ),
    )
    others = [Fraction(p + q, 2) for p, q in pairwise([a, *between, b])]
    threshold = Question(
        "Which **threshold** on the width does CART choose in that node? Give the midpoint.",
        t,
        f"The white mushrooms up to {a} are {narrow}, and those from {b} are {wide}. A split "
        "between them makes two pure children, so it has the largest gain. Its threshold is "
        f"({a} + {b}) / 2 {equals(t)}.",
        telling(
            t,
            [
                *(
                    Mistake(
                        other,
                        "That midpoint uses a mushroom that is not white, and so is not in "
                        "this node.",
                    )
                    for other in others
                ),
                *(Mistake(w, MIDPOINT) for w in (a, b)),
            ],
        ),
        lambda: cl.ClassificationTree().fit(*in_node).root_.threshold,
        method=[f"Splits between the widths {a} and {b}, where both children are pure."],
    )
    answer, other = (narrow, wide) if new <= t else (wide, narrow)
    path = (
        f"It is white, and {new} is {'below' if new <= t else 'above'} the threshold {number(t)}."
    )
    prediction = choose(
        f"A new mushroom is white, and its width is {new}. What does the finished tree "
        "**predict**?",
        answer.capitalize(),
        {other.capitalize(): path},
        f"{path} The training mushrooms in that leaf are {answer}.",
        by_cartlab=predicted,
        follows=FollowThrough(
            "the class on that side of their threshold",
            {narrow.capitalize(): f"b ≥ {new}", wide.capitalize(): f"{new} > b"},
        ),
    )
    return Problem(
        "CART grows a tree on these invented mushrooms, with the Gini impurity. The root "
        "asks “is it "
        "white?”. CART now searches for a split in the node of white mushrooms."
        + table(["white", "width", "class"], *zip(*X.values(), y, strict=True)),
        [candidates, threshold, prediction],
    )


@drill(
    6,
    "Match a tree to its regions",
    "decision-regions-and-the-decision-boundary",
    marks=1,
    minutes=2,
    reasoning=True,
)
def match_the_regions(rng: Random) -> Question:
    (first, second), (s, t) = rng.sample("xy", 2), rng.sample([3, 4, 6, 7], 2)
    (alone, low, high), side = rng.sample("ABC", 3), rng.randrange(2)

    def regions(wrong_side: bool, swapped: bool) -> list[Region]:
        halves, divided = [(0, s), (s, 10)], side ^ wrong_side
        below, above = (high, low) if swapped else (low, high)
        found = [
            (halves[1 - divided], (0, 10), alone),
            (halves[divided], (0, t), below),
            (halves[divided], (t, 10), above),
        ]
        return [
            Region(p, q, label) if first == "x" else Region(q, p, label) for p, q, label in found
        ]

    def leaf(answer: str, label: str) -> Box:
        return Box((label,), f"{answer}: class {label}.")

    words = ("Yes", "No")
    inner = Box(
        (f"{second} ≤ {t}?",),
        f"{words[side]}: ask whether {second} ≤ {t}.",
        (leaf("Then yes", low), leaf("Then no", high)),
    )
    children = (inner, leaf("No at the root", alone)) if side == 0 else (leaf("Yes", alone), inner)
    tree = tree_figure(
        Box((f"{first} ≤ {s}?",), f"The root asks whether {first} ≤ {s}.", children), ("yes", "no")
    )
    faults = rng.sample(list(product([False, True], repeat=2)), 4)
    half = f"{first} {'≤' if side == 0 else '>'} {s}"
    where = f"The question on {second} divides only the part where {half}."
    which = f"There, the answer yes to “{second} ≤ {t}?” gives class {low}."
    return choose(
        "The tree predicts class A, B or C from the features x and y. **Which map** shows its "
        "decision regions?",
        f"Map {faults.index((False, False)) + 1}",
        {
            f"Map {k}": where
            if wrong_side
            else f"The lines are right, but two classes are exchanged. {where} {which}"
            for k, (wrong_side, _) in enumerate(faults, 1)
        },
        f"The root cuts the whole map at {first} = {s}. {where} {which} The other part is all "
        f"class {alone}.",
        figure=maps_figure(tree, 270, [regions(*fault) for fault in faults]),
    )


@drill(6, "Predict: the data changes", "candidate-splits", marks=2, minutes=2, reasoning=True)
def change_the_rows(rng: Random) -> Question:
    xs, k = list(accumulate(rng.choice([4, 6, 8]) for _ in range(5))), rng.randint(2, 3)
    ys, (a, b) = ["ham"] * k + ["spam"] * (5 - k), xs[k - 1 : k + 1]
    old, far = Fraction(a + b, 2), 10 * xs[-1]
    change, new_xs, new_ys = rng.choice(
        [
            (f"We correct the length {xs[-1]} to {far}.", [*xs[:-1], far], ys),
            ("We copy each spam email, so that it appears twice.", xs + xs[k:], ys + ys[k:]),
            ("We multiply every length by 10.", [10 * x for x in xs], ys),
            (f"We add a ham email of length {b - 1}.", [*xs, b - 1], [*ys, "ham"]),
            (f"We remove the email of length {b}.", xs[:k] + xs[k + 1 :], ys[:k] + ys[k + 1 :]),
        ]
    )
    ham, spam = (
        [x for x, y in zip(new_xs, new_ys, strict=True) if y == name] for name in ("ham", "spam")
    )
    answer = Fraction(max(ham) + min(spam), 2)
    return Question(
        "CART splits these emails by their length."
        + table(["length", "class"], *zip(xs, ys, strict=True))
        + f"{change} Which **threshold** does CART choose now? Give the midpoint.",
        answer,
        "The best split still separates ham from spam. Only the two neighbours of that "
        "split decide "
        f"its threshold: ({max(ham)} + {min(spam)}) / 2 {equals(answer)}.",
        telling(
            answer,
            [
                Mistake(
                    old, "That was the threshold before. A neighbour of the split has changed."
                ),
                Mistake(
                    (mean(ham) + mean(spam)) / 2,
                    "That is halfway between the means of the classes. CART uses only the two "
                    "neighbours.",
                ),
                Mistake(max(ham), MIDPOINT),
                Mistake(min(spam), MIDPOINT),
            ],
        ),
        lambda: cl.ClassificationTree().fit({"length": new_xs}, new_ys).root_.threshold,
        method=[f"Splits between {max(ham)} and {min(spam)}."],
    )


FAULTS = {
    "underfits": "it has too few leaves to follow the pattern",
    "overfits": "it has learnt noise in its training rows",
}


@drill(
    6,
    "Choose a depth, and say why",
    "overfitting-and-the-bayes-error",
    marks=3,
    minutes=3,
    reasoning=True,
)
def choose_the_depth(rng: Random) -> Problem:
    depths, best = (
        [1, *sorted(rng.sample(range(2, 10), 3)), rng.choice([15, 20])],
        rng.randint(1, 3),
    )
    new = [rng.randint(14, 19)] * 5  # in hundredths, as the training errors are
    training = [new[best] - rng.randint(3, 4)] * 5
    for k in range(best - 1, -1, -1):
        new[k] = new[k + 1] + rng.randint(4, 7)
        training[k] = new[k] - rng.randint(1, 2)
    for k in range(best + 1, 5):
        new[k], training[k] = new[k - 1] + rng.randint(3, 4), training[k - 1] // 3 if k < 4 else 0
    which = choose(
        "**Which depth** should we choose?",
        f"Depth {depths[best]}",
        {
            f"Depth {d}": "Another depth has a lower error on new rows."
            + " The training error cannot choose: it never rises with the depth." * (k == 4)
            for k, d in enumerate(depths)
        },
        f"We care about new rows. Their error is lowest at depth {depths[best]}.",
        losses=new,
    )
    k, fault = rng.choice([(0, "underfits"), (4, "overfits")])
    signs = (
        "Both of its errors are high."
        if k == 0
        else "Its training error is far below its error on new rows."
    )
    why = choose(
        f"The tree of depth {depths[k]} makes many mistakes on new rows. **Name its fault**, and "
        "give the cause.",
        f"It {fault}: {FAULTS[fault]}",
        {
            f"It {name}: {cause}": signs
            if cause != FAULTS[fault]
            else f"The cause is right. But we then say that the tree {fault}."
            for name, cause in product(FAULTS, FAULTS.values())
        },
        f"{signs} So it {fault}: {FAULTS[fault]}.",
        rubric=[
            f"Says that it {fault}, or that it has high {'variance' if k else 'bias'}.",
            f"Gives the cause, in any words: {FAULTS[fault]}. Also accept that it is too "
            f"{'complex, or has too many leaves' if k else 'simple'}.",
        ],
    )
    rows = (
        [d, f"{a / 100:.2f}", f"{b / 100:.2f}"]
        for d, a, b in zip(depths, training, new, strict=True)
    )
    return Problem(
        "Five trees are grown on the same training rows. We measure their error rates on "
        "those rows, "
        "and on many new rows." + table(["depth", "training error", "error on new rows"], *rows),
        [which, why],
    )
