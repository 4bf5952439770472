"""Chapter 9: splits of categorical features, surrogate splits, and costs."""

from fractions import Fraction
from random import Random

import numpy as np

import cartlab as cl
from cartlab import cart
from cartlab.columns import Column
from practice.bank.drills import drill
from practice.bank.material.nodes import draw_node, gini, merged, weighted, written
from practice.bank.question import Mistake, Question
from practice.bank.writing import equals, listed, number, table

FEATURES = ["colour", "region", "shape", "department", "brand", "language", "country", "job"]


@drill(9, "Count the splits of a categorical feature", "sorting-the-categories", marks=2, minutes=2)
def count_subsets(rng: Random) -> Question:
    k, name, is_sorted = rng.randint(4, 9), rng.choice(FEATURES), rng.random() < 0.35
    every = Mistake(
        2 ** (k - 1) - 1, "That is every subset split. After sorting, fewer are needed."
    )
    in_order = Mistake(k - 1, "That counts only the splits that keep the categories in one order.")
    if is_sorted:
        asks = "There are two classes, so CART first sorts the categories by their proportion of "
        asks += "positives. **How many splits** must it then score?"
        solution = f"The best split is between two neighbours in that order: {k} − 1 = {k - 1}."
    else:
        asks = "**How many different splits** into two groups are there?"
        solution = (
            f"Each category goes left or right, which gives {2**k} ways. Two of them leave a side "
            "empty. And swapping left and right gives the same split. So there are "
            f"({2**k} − 2) / 2 = {every.value}."
        )
    rows = [cart.Row({name: c}, c % 2, 1, 1) for c in range(k)]
    splits = cart.subsets(Column(name, tuple(range(k))), rows, "sorted" if is_sorted else "subset")
    return Question(
        f"The feature *{name}* has {k} categories, with no natural order. {asks}",
        (in_order if is_sorted else every).value,
        solution,
        [
            every if is_sorted else in_order,
            Mistake(k, "That is one split for each category, as in one-versus-rest."),
            Mistake(
                2**k - 2, "You counted each subset split twice. Left and right can be swapped."
            ),
            Mistake(2 ** (k - 1), "You counted subsets, and one of them leaves a side empty."),
            Mistake(2**k, "That counts every subset twice, and includes the empty ones."),
        ],
        lambda: sum(bool(split.right) for split in splits),
        method=["Counts the gaps in the sorted order, or each division into two groups once."],
    )


@drill(9, "The best subset of categories", "sorting-the-categories", marks=4, minutes=6, main=True)
def best_subset(rng: Random) -> Question | None:
    counts = {name: draw_node(rng, 2, [5, 10]) for name in "ABCD"}
    rate = {name: Fraction(node[1], sum(node)) for name, node in counts.items()}
    if len(set(rate.values())) < 4:
        return None
    order = "".join(sorted(rate, key=rate.__getitem__))

    def named(group: str) -> str:
        sides = sorted([sorted(group), sorted(set(counts) - set(group))])
        return " against ".join(", ".join(side) for side in sides)

    def after(group: str) -> float:
        sides = group, set(counts) - set(group)
        return weighted(gini, *(merged(*(counts[name] for name in side)) for side in sides))

    def found() -> str:
        rows = [(name, k) for name, node in counts.items() for k in (0, 1) for _ in range(node[k])]
        tree = cl.ClassificationTree(max_depth=1)
        tree.fit({"shop": [name for name, _ in rows]}, [k for _, k in rows])
        leaves = tree.predict_proba({"shop": list(counts)})[:, 0]
        return named(
            "".join(name for name, p in zip(counts, leaves, strict=True) if p == leaves[0])
        )

    tried = {named(order[:k]): after(order[:k]) for k in (1, 2, 3)}
    best = min(tried, key=tried.__getitem__)
    others = {named(g): after(g) for g in ("A", "B", "C", "D", "AB", "AC", "AD")}
    unsorted = "That split does not follow the sorted order, so it cannot be the best."
    return Question(
        "A node holds orders from four shops."
        + table(["shop", "kept", "returned"], *([name, *node] for name, node in counts.items()))
        + "Which **split of the shops** does CART choose, with the Gini impurity?",
        best,
        f"Sort the shops by their proportion of returned orders: "
        f"{', '.join(f'{name} ({number(rate[name])})' for name in order)}. Only the three splits "
        "that keep this order can be the best."
        + table(["split", "weighted Gini"], *tried.items())
        + f"The lowest is {best}.",
        [
            Mistake(k, f"Its weighted Gini impurity is {number(v)}, and another is lower.")
            if k in tried
            else Mistake(k, unsorted)
            for k, v in others.items()
            if k != best
        ],
        found,
        losses=list(others.values()),
        method=[
            "Sorts the shops by their proportion of returned orders.",
            "Finds the weighted Gini impurity of the three splits in their order.",
            "Takes the split with their lowest value.",
        ],
    )


@drill(9, "A surrogate's agreement", "surrogate-splits", marks=2, minutes=2)
def surrogate_agreement(rng: Random) -> Question | None:
    n, missing = rng.choice([20, 25, 40, 50]), rng.choice([5, 10])
    (a, b, c, d), (e, f) = draw_node(rng, 4, [n]), draw_node(rng, 2, [missing])
    if a + d <= max(a + b, c + d) or a * d < 4 * b * c:
        return None
    answer = Fraction(a + d, n)

    def found() -> float:
        cells = [(0, 0), (0, 1), (1, 0), (1, 1), (None, 0), (None, 1)]
        rows = [
            cart.Row({"weight": weight, "height": height}, 0, 1, 1)
            for (weight, height), count in zip(cells, (a, b, c, d, e, f), strict=True)
            for _ in range(count)
        ]
        settings = cart.Settings((Column("weight"), Column("height")), [0], np.ones((1, 1)))
        (primary,) = cart.thresholds(settings.features[0], rows)
        return max(cart.surrogates(primary, rows, settings).values())

    return Question(
        "A node's primary split uses *weight*. A surrogate split uses *height*. The table counts "
        "the node's rows by the side to which each split sends them."
        + table(
            ["", "height: left", "height: right"],
            ["weight: left", a, b],
            ["weight: right", c, d],
            ["weight is missing", e, f],
        )
        + "What is the surrogate's **agreement**?",
        answer,
        f"Only the {n} rows that have a weight can show whether the splits agree. Both send {a} "
        f"left, and both send {d} right. So the agreement is ({a} + {d}) / {n} {equals(answer)}.",
        [
            Mistake(
                Fraction(a + d, n + missing),
                "You divided by all the rows. Leave out the rows whose primary feature is missing.",
            ),
            Mistake(1 - answer, "That is the proportion of rows on which the splits disagree."),
            Mistake(Fraction(a, n), "The splits also agree when both send a row right."),
            Mistake(Fraction(max(a + b, c + d), n), "That is the agreement of the majority rule."),
        ],
        found,
        method=["Divides the rows that go the same way by the rows that have a weight."],
    )


@drill(9, "Route a row with missing values", "surrogate-splits", marks=2, minutes=2)
def route_a_row(rng: Random) -> Question | None:
    names = ["age", "pulse", "weight"]
    primary, *others = rng.sample(names, 3)
    cut = {name: rng.randrange(50, 85, 5) for name in names}
    agreement = dict(zip(others, rng.sample([0.7, 0.75, 0.8, 0.85, 0.9], 2), strict=True))
    low_goes_left = {name: name == primary or rng.random() < 0.5 for name in names}
    n_left = rng.choice([35, 40, 45, 55, 60, 65])
    majority, ranked = (
        "left" if n_left > 50 else "right",
        sorted(others, key=lambda k: -agreement[k]),
    )
    row = {name: cut[name] + rng.choice([-8, -3, 4, 9]) for name in names}
    for name in [primary, *ranked][: rng.choice([0, 1, 1, 1, 2, 2, 3])]:
        del row[name]

    def rule(name: str) -> str:
        return f"{name} {'≤' if low_goes_left[name] else '>'} {cut[name]}"

    def side(name: str) -> str:
        return "left" if (row[name] <= cut[name]) == low_goes_left[name] else "right"

    used = next((name for name in [primary, *ranked] if name in row), "the majority rule")
    way = side(used) if used in row else majority
    reason = (
        "The row has the primary feature, so no surrogate is needed."
        if used == primary
        else f"Of the surrogates that the row can answer, {used} has the highest agreement."
        if used in row
        else "The row has no value for any split, so it follows the majority of the training rows."
    )
    check = f"Most of them went {way}."
    if used in row:
        check = f"For this row, “{rule(used)}” is {'true' if way == 'left' else 'false'}."

    def why(by: str) -> str:
        if by == used:
            return f"That is the right rule but the wrong side. {check}"
        return (
            f"The row has no value for {by}. {reason}" if by in names and by not in row else reason
        )

    def found() -> str:
        x = dict.fromkeys(names) | row
        splits = []
        for name in [primary, *cart.ranked(agreement)]:
            sides = range(cut[name] + 1), range(cut[name] + 1, 200)
            splits.append(cart.Split(name, *(sides if low_goes_left[name] else sides[::-1])))
        by = next((split.feature for split in splits if split.side(x)), "the majority rule")
        return f"By {by}: {cart.route(x, splits, majority)}"

    choices = [(by, to) for by in [*names, "the majority rule"] for to in ("left", "right")]
    return Question(
        f"A node sent {n_left} of its 100 training rows left. It has these splits."
        + table(
            ["split", "left if", "agreement"],
            ["primary", rule(primary), ""],
            *(["surrogate", rule(name), agreement[name]] for name in others),
        )
        + "A new row has these values: "
        + ", ".join(f"{name} {row.get(name, 'missing')}" for name in names)
        + ". **Which rule** sends it on, and to which side?",
        f"By {used}: {way}",
        f"{reason} {check} So the row goes {way}.",
        [Mistake(f"By {by}: {to}", why(by)) for by, to in choices if (by, to) != (used, way)],
        found,
        method=["Says which rule applies, and why."],
    )


@drill(9, "The cost of a leaf", "costs-in-the-leaves-class-weights", marks=3, minutes=3)
def leaf_cost(rng: Random) -> Question | None:
    healthy, sick = draw_node(rng, 2, [20, 25, 40, 50])
    fn, fp = rng.sample([rng.choice([5, 8, 10, 20]), rng.choice([2, 3])], 2)
    as_healthy, as_sick = fn * sick, fp * healthy
    answer, other = sorted([as_healthy, as_sick])
    cheaper, dearer = ("sick", "healthy") if answer == as_sick else ("healthy", "sick")
    # The majority class is usually the cheaper one, and that must not be enough to know.
    if (cheaper == "sick") == (sick > healthy) and rng.random() < 0.6:
        return None
    y = [0] * healthy + [1] * sick

    def found() -> float:
        leaf = cart.fit({"x": [0] * len(y)}, y, costs={(1, 0): fn, (0, 1): fp})
        return cart.leaves(leaf)[0].risk * len(y)

    return Question(
        f"A leaf holds these training patients, as (healthy, sick): {written((healthy, sick))}. A "
        f"false negative costs {fn}, and a false positive costs {fp}. The leaf predicts the class "
        "with the lowest cost. What is the **total cost** of its mistakes?",
        answer,
        f"If it predicts healthy, it misses every sick patient: {listed((fn, sick), ' × ')} = "
        f"{as_healthy}. If it predicts sick, every healthy patient is a false positive: "
        f"{fp} × {healthy} = {as_sick}. So it predicts {cheaper}, and the cost is {answer}.",
        [
            Mistake(other, f"That is the cost of predicting {dearer}. The other cost is lower."),
            Mistake(
                as_healthy + as_sick, "A leaf predicts one class, so it makes one kind of error."
            ),
            Mistake(
                min(fp * sick, fn * healthy),
                "You swapped the costs. A missed sick patient is a false negative.",
            ),
        ],
        found,
        method=[
            f"Finds the cost of each prediction: {as_healthy} and {as_sick}.",
            "Takes the lower of their two costs.",
        ],
    )
