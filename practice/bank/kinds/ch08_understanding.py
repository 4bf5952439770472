"""Chapter 8: what alpha does, why a rule chooses its subtree, and a tree from rows to pruning."""

from fractions import Fraction
from itertools import pairwise
from random import Random

import numpy as np

import cartlab as cl
from cartlab.trees.selection import chosen_row
from practice.bank.drills import drill
from practice.bank.material import nodes
from practice.bank.material.choices import choose, telling
from practice.bank.material.nodes import gain, gini, written
from practice.bank.problem import Problem
from practice.bank.question import FollowThrough, Mistake, Question
from practice.bank.writing import equals, number, table

# For each place of the new alpha: what happens, why, and what that does to the error.
ALPHAS = {
    "above": (
        "It has fewer leaves, and a higher training error",
        "The penalty for a leaf is now large enough to collapse a branch",
        "A smaller subtree is now optimal. It has lost a branch that corrected training mistakes.",
    ),
    "below": (
        "It has more leaves, and a lower training error",
        "The penalty for a leaf is now small enough to keep another branch",
        "A larger subtree is now optimal. Its extra branch corrects training mistakes.",
    ),
    "inside": (
        "It has the same leaves, and the same training error",
        "The penalty for a leaf has not changed enough to matter",
        "The same subtree is still optimal, so it makes the same training mistakes.",
    ),
}


@drill(8, "Predict: alpha changes", "the-pruning-path", marks=2, minutes=3, reasoning=True)
def change_alpha(rng: Random) -> Problem:
    below, low, *inside, high, above = (k / 200 for k in sorted(rng.sample(range(1, 11), 6)))
    (old, other), place = rng.sample(inside, 2), rng.choice(list(ALPHAS))
    new = {"above": above, "below": below, "inside": other}[place]
    effect, reason, result = ALPHAS[place]
    fact = f"The new α is {place} the range from {low} to {high}."
    fits = "On a pruning path, more leaves always give a lower training error."
    what = choose(
        "What is true of the **optimal subtree** now, compared with before?",
        effect,
        {each: f"{fact} α is the penalty for each leaf." for each, _, _ in ALPHAS.values()}
        | {
            "It has fewer leaves, and a lower training error": fits,
            "It has more leaves, and a higher training error": fits,
        },
        f"{fact} {result}",
        difficulty=place == "inside",
    )
    why = choose(
        "Say **what α means** in pruning, and use this to explain your answer.",
        reason,
        {each: fact for _, each, _ in ALPHAS.values()}
        | {
            "The tree is grown again, and the new α gives it other splits": (
                "Pruning only collapses branches of the same full tree. It changes no split."
            )
        },
        "α is the penalty for each leaf. A branch is kept only if it lowers the risk by more than "
        "the penalty for its extra leaves.",
        rubric=[
            f"Argues from the penalty, in any words: {reason}. To say only that α is {place} the "
            "range earns nothing."
        ],
    )
    return Problem(
        f"On a pruning path, a subtree with {rng.randint(4, 7)} leaves is optimal only for α "
        f"from {low} "
        f"to {high}. The risk is the training error. We change α from {old} to {new}.",
        [what, why],
    )


@drill(
    8,
    "Choose a subtree, and say why",
    "the-minimum-rule-and-the-one-standard-error-rule",
    marks=4,
    minutes=4,
    main=True,
    reasoning=True,
)
def defend_a_subtree(rng: Random) -> Problem | None:
    sizes = [rng.randint(25, 60), *sorted(rng.sample(range(2, 16), 4), reverse=True), 1]
    low, se = rng.randint(18, 24), rng.randint(3, 4)  # in hundredths, as the risks are
    at, chosen = rng.choice([(1, 2), (1, 3), (2, 3), (2, 4), (3, 4)])
    risks = [low + se + rng.randint(1, 3)]
    risks += [low + (k != at) * rng.randint(1, se - 1) for k in range(1, chosen + 1)]
    while len(risks) < 6:
        risks.append(max(risks[-1], low + se) + rng.randint(2, 5) + 10 * (len(risks) == 5))
    training = [
        round(risks[-1] * (size**-0.55 - sizes[0] ** -0.55) / (1 - sizes[0] ** -0.55))
        for size in sizes
    ]
    training = [min(fit, risk) for fit, risk in zip(training, risks, strict=True)]
    # On a pruning path, each step costs more for each leaf than the step before.
    steps = pairwise(zip(sizes, training, strict=True))
    costs = [Fraction(after - before, more - fewer) for (more, before), (fewer, after) in steps]
    if any(a >= b for a, b in pairwise([Fraction(0), *costs])):
        return None
    limit = f"{low / 100:g} + {se / 100:g} = {(low + se) / 100:g}"
    reasons = {
        0: "It overfits: its training risk is low, but its cross-validated risk is above the limit",
        at: "A smaller subtree is also within the limit, and so small a difference may be chance",
        5: (
            "It underfits: its training risk is high, and its cross-validated risk is "
            "above the limit"
        ),
    }

    def why_not(k: int) -> str:
        if k == 0:
            return "It has the lowest training risk. But the rule uses the cross-validated risk."
        if k == at:
            return "That is the choice of the minimum rule. The 1-SE rule allows a smaller tree."
        return (
            "A smaller tree is also within the limit."
            if k < chosen
            else f"Its risk is above the limit, {limit}."
        )

    which = Question(
        "Which subtree does the one-standard-error rule choose? Give its **number of leaves**.",
        sizes[chosen],
        f"The limit is the lowest cross-validated risk plus one standard error: {limit}. The "
        "smallest "
        f"subtree within this limit has {sizes[chosen]} leaves.",
        [Mistake(size, why_not(k)) for k, size in enumerate(sizes) if k != chosen],
        lambda: sizes[chosen_row(np.array(risks) / 100, np.full(6, se / 100), "1se")],
        losses=risks,
        method=[f"Finds the limit, {limit}."],
    )
    rival = rng.choice(list(reasons))
    fact = (
        f"Its training risk is {training[rival] / 100:g}, and its cross-validated risk is "
        f"{risks[rival] / 100:g}. The limit is {limit}."
    )
    above = "Says that its cross-validated risk is more than one standard error above the lowest."
    rule, sense = {
        0: (above, "It overfits: its low training risk does not hold for new rows."),
        5: (above, "It underfits: it is too small to follow the pattern."),
        at: (
            "Says that a smaller subtree is within one standard error of it.",
            "A difference of less than one standard error may be chance. A smaller tree is easier "
            "to read, and it changes less with the data.",
        ),
    }[rival]
    rubric = [rule, f"Says, in any words: {sense}"]
    if rival == at:
        rubric[1] = (
            "Says that so small a difference may be chance, or names a benefit of a smaller tree. "
            "To say only that we prefer it earns nothing."
        )
    why = choose(
        f"A colleague prefers the subtree with {sizes[rival]} "
        f"{'leaf' if rival == 5 else 'leaves'}. **Why** does the rule not "
        "choose it? Give one reason why the rule's choice is good.",
        reasons[rival],
        dict.fromkeys(reasons.values(), fact)
        | {
            "The rule compares the training risks, and another subtree has a better "
            "training risk": (
                "The training risk always prefers the largest tree. The rule uses the "
                "cross-validated risk."
            )
        },
        f"{fact} {sense}",
        rubric=rubric,
        difficulty=rival == at,
    )
    rows = (
        [size, f"{a / 100:.2f}", f"{b / 100:.2f}"]
        for size, a, b in zip(sizes, training, risks, strict=True)
    )
    return Problem(
        "These subtrees are on a pruning path. Each cross-validated risk has a standard error of "
        f"{se / 100:g}." + table(["leaves", "training risk", "cross-validated risk"], *rows),
        [which, why],
    )


@drill(8, "From rows to a pruned tree", "the-complexity-parameter-alpha", marks=8, minutes=8)
def rows_to_pruning(rng: Random) -> Problem | None:
    n = rng.choice([10, 12])
    y = [rng.choice(["ham", "spam"]) for _ in range(n)]
    X = {
        name: [("no", "yes")[(label == "spam") == (rng.random() < 0.7)] for label in y]
        for name in ("link", "image")
    }
    splits = {
        name: [
            [list(zip(column, y, strict=True)).count((value, k)) for k in ("ham", "spam")]
            for value in ("yes", "no")
        ]
        for name, column in X.items()
    }
    if any(child[0] == child[1] for split in splits.values() for child in split):
        return None
    gains = {name: gain(gini, *split) for name, split in splits.items()}
    wrong = {name: sum(map(min, split)) for name, split in splits.items()}
    (other, best), root = sorted(gains, key=gains.__getitem__), nodes.merged(*splits["link"])
    saved, (yes, no) = min(root) - wrong[best], splits["link"]
    if saved < 1 or wrong[best] in (0, wrong[other]) or gains[best] - gains[other] < 0.03:
        return None
    after, alpha = nodes.weighted(gini, yes, no), Fraction(saved, n)

    def stump(*names: str) -> cl.ClassificationTree:
        return cl.ClassificationTree(max_depth=1).fit({name: X[name] for name in names}, y)

    steps = {"Root": root, "With a link": yes, "With no link": no}
    first = Question(
        "What is the **gain** (the decrease in Gini impurity) of the split on *link*?",
        gains["link"],
        "The counts are (ham, spam).\n\n"
        + "".join(
            f"- {who}, {written(c)}: {nodes.gini_sum(c)} {equals(gini(c))}\n"
            for who, c in steps.items()
        )
        + f"\nThe gain is {number(gini(root))} − {sum(yes)}/{n} × {number(gini(yes))} − "
        f"{sum(no)}/{n} × "
        f"{number(gini(no))} {equals(gains['link'])}.",
        [
            Mistake(
                after, "That is the children's weighted impurity. Subtract it from the root's."
            ),
            *[
                Mistake(
                    gini(root) - (gini(yes) + gini(no)) / 2,
                    "You must weight each child by its size.",
                )
            ]
            * (sum(yes) != sum(no)),
        ],
        lambda: stump("link").root_.gain,
        method=[
            f"Counts the classes in the children: {written(yes)} and {written(no)}.",
            "Finds the Gini impurities of the root and of their children.",
            "Weights their children by size, and subtracts from the root's impurity.",
        ],
        magnifies=6,
    )
    larger = f"CART takes the larger gain. That of link is {number(gains['link'])}."
    second = choose(
        f"The split on *image* has the gain {gains['image']:.3f}. **Which split** does "
        "CART choose?",
        f"The split on {best}",
        {f"The split on {other}": larger},
        larger,
        by_cartlab=lambda: f"The split on {stump(*X).root_.feature}",
        follows=FollowThrough(
            "the split with the larger gain, by their value",
            {
                "The split on link": f"a ≥ {gains['image']:.3f}",
                "The split on image": f"{gains['image']:.3f} ≥ a",
            },
        ),
    )
    third = Question(
        "The tree stops after the split that CART chooses. **How many training mistakes** do its "
        "two leaves make in total?",
        wrong[best],
        f"The leaves of the split on {best} are {' and '.join(map(written, splits[best]))}. Each "
        "predicts its majority "
        f"class, so the mistakes are {' + '.join(str(min(leaf)) for leaf in splits[best])} = "
        f"{wrong[best]}.",
        telling(
            wrong[best],
            [
                Mistake(wrong[other], f"That is for the split on {other}."),
                Mistake(min(root), "That is for the root alone."),
                Mistake(n - wrong[best], "That is the number of right predictions."),
            ],
        ),
        lambda: n * (1 - stump(*X).score(X, y)),
        follows=FollowThrough(
            "the mistakes of their split", {f"(1 - b) * {wrong['image']} + b * {wrong['link']}": ""}
        ),
    )
    fourth = Question(
        "The risk is the training error rate. What is the **smallest α** at which "
        "cost-complexity pruning collapses this split?",
        alpha,
        f"The root alone makes {min(root)} mistakes, and the two leaves make {wrong[best]}. So "
        "the one extra "
        f"leaf reduces the risk by ({min(root)} − {wrong[best]}) / {n} {equals(alpha)}.",
        telling(
            alpha,
            [
                Mistake(saved, f"That counts mistakes. Divide by the {n} rows to get a risk."),
                Mistake(alpha / 2, "You divided by 2 leaves. Only one of them is extra."),
            ],
        ),
        lambda: max(stump(*X).pruning_path()["alpha"]),
        method=[f"Subtracts their mistakes from the root's {min(root)}."],
        follows=FollowThrough(
            f"({min(root)} − their mistakes) / {n}",
            {f"({min(root)} - c) / {n}": f"{min(root)} ≥ c"},
        ),
    )
    return Problem(
        "CART grows a tree on these emails. The two features say whether an email has a link, and "
        "whether it has an image." + table([*X, "class"], *zip(*X.values(), y, strict=True)),
        [first, second, third, fourth],
    )
