"""Chapter 8: cost-complexity, the weakest link, the 1-SE rule, and reduced-error pruning."""

from fractions import Fraction
from random import Random

import numpy as np

from cartlab import cart
from cartlab.trees.selection import chosen_row
from practice.bank.drills import drill
from practice.bank.material.branches import FIVE_LEAVES, FOUR_LEAVES, Branch, draw_tree
from practice.bank.question import Mistake, Question
from practice.bank.writing import equals, listed, number, table


def grown_on(n: int) -> str:
    return f"This tree was grown on {n} emails. Each node shows its counts as (ham, spam). "


def by_error(tree: Branch, n: int) -> cart.Node:
    return tree.in_cart(lambda node: node.as_leaf / n)


@drill(8, "Cost-complexity", "the-complexity-parameter-alpha", marks=3, minutes=3)
def cost_complexity(rng: Random) -> Question:
    tree = draw_tree(rng, FOUR_LEAVES + FIVE_LEAVES, n := rng.choice([50, 100]))
    alpha, size, risk = (
        Fraction(rng.randint(2, 6), 100),
        len(tree.leaves),
        Fraction(tree.as_branch, n),
    )
    answer = risk + alpha * size
    return Question(
        f"{grown_on(n)}The risk is the error rate. What is the tree's **cost-complexity** at "
        f"α = {number(alpha)}?",
        answer,
        f"The leaves make {listed((leaf.as_leaf for leaf in tree.leaves), ' + ')} = "
        f"{tree.as_branch} mistakes, so the risk is {tree.as_branch} / {n} {equals(risk)}. With "
        f"{size} leaves, the cost-complexity is {number(risk)} + {number(alpha)} × {size} "
        f"{equals(answer)}.",
        [
            Mistake(risk, "That is the risk alone. Add α for each leaf."),
            Mistake(answer - alpha, "You counted the splits. The penalty is α for each leaf."),
            Mistake(risk + alpha * (2 * size - 1), "You counted all the nodes. Count only leaves."),
            Mistake(
                tree.as_branch + alpha * size, f"The risk is a rate. Divide the mistakes by {n}."
            ),
        ],
        lambda: sum(leaf.risk + float(alpha) for leaf in cart.leaves(by_error(tree, n))),
        tree.figure(),
        method=[
            f"Finds the risk, {number(risk)}.",
            f"Adds α for each of the {size} leaves to their risk.",
        ],
    )


@drill(8, "The effective alpha of a node", "the-complexity-parameter-alpha", marks=3, minutes=3)
def link_strength(rng: Random) -> Question:
    tree = draw_tree(rng, FIVE_LEAVES, n := rng.choice([50, 100]))
    node = max(tree.children, key=lambda child: len(child.leaves))
    saved, size, answer = node.as_leaf - node.as_branch, len(node.leaves), node.strength / n
    return Question(
        f"{grown_on(n)}The risk is the error rate. What is the **effective alpha**, g, of node "
        f"{node.name}?",
        answer,
        f"As a leaf, {node.name} makes {node.as_leaf} mistakes. Its {size} leaves make "
        f"{listed((leaf.as_leaf for leaf in node.leaves), ' + ')} = {node.as_branch}. So the "
        f"branch reduces the risk by {saved} / {n}, with {size - 1} extra leaves. Then "
        f"g = ({saved} / {n}) / {size - 1} {equals(answer)}.",
        [
            Mistake(
                node.strength, f"That is the strength, in mistakes. Divide it by all {n} rows."
            ),
            Mistake(
                Fraction(saved, n), "That is the decrease in risk. Divide by the extra leaves."
            ),
            Mistake(
                Fraction(saved, n * size),
                f"You divided by {size} leaves. One leaf remains, so only {size - 1} are extra.",
            ),
            Mistake(
                node.strength / sum(node.counts),
                f"You divided by the rows in the node. Divide by all {n} training rows.",
            ),
        ],
        lambda: cart.link_strengths(by_error(node, n))[0],
        tree.figure(),
        method=[
            f"Finds that the branch corrects {saved} mistakes.",
            f"Divides their number by {n} rows and by {size - 1} extra leaves.",
        ],
    )


@drill(8, "The weakest link", "weakest-link-pruning-by-hand", marks=4, minutes=5)
def weakest_link(rng: Random) -> Question | None:
    tree = draw_tree(rng, FIVE_LEAVES, 100)
    weakest = min(tree.internal, key=lambda node: node.strength)
    if weakest is tree and rng.random() < 0.8:  # In a real tree, the root is seldom the weakest.
        return None

    def why(node: Branch) -> str:
        saved = node.as_leaf - node.as_branch
        said = f"Its strength is {number(node.strength)} in mistakes, and another is lower."
        if saved <= weakest.as_leaf - weakest.as_branch:
            return f"{said} Divide the corrected mistakes by the number of extra leaves."
        if len(node.leaves) == 2 < len(weakest.leaves):
            return f"{said} The weakest link is not always directly above two leaves."
        return said + " You chose the strongest link." * all(
            node.strength >= other.strength for other in tree.internal
        )

    def collapsed_first() -> str:
        before, after = list(cart.pruning_path(by_error(tree, 100)).values())[:2]
        (new,) = set(cart.leaves(after)) - set(cart.leaves(before))
        return f"Node {new.prediction}"

    steps = ([v.name, v.as_leaf, v.as_branch, len(v.leaves) - 1, v.strength] for v in tree.internal)
    return Question(
        f"{grown_on(100)}The risk is the error rate. Which node is the **weakest link**, the first "
        "that cost-complexity pruning collapses?",
        f"Node {weakest.name}",
        "Count each node's mistakes as a leaf and as a branch. Divide the difference by the extra "
        "leaves."
        + table(["node", "as leaf", "as branch", "extra leaves", "strength"], *steps)
        + f"{weakest.name} has the lowest strength. It is collapsed at α = "
        f"{number(weakest.strength)} / 100.",
        [Mistake(f"Node {v.name}", why(v)) for v in tree.internal if v is not weakest],
        collapsed_first,
        tree.figure(),
        [node.strength for node in tree.internal],
        method=[
            "Counts each internal node's mistakes as a leaf and as a branch.",
            "Divides each of their differences by the extra leaves.",
            "Takes the node with their lowest strength.",
        ],
    )


@drill(8, "The optimal subtree", "the-complexity-parameter-alpha", marks=3, minutes=3)
def optimal_subtree(rng: Random) -> Question | None:
    strengths = sorted(rng.sample(range(1, 13), 4), reverse=True)  # in hundredths, root first
    sizes, risks = [1, *sorted(rng.sample(range(2, 9), 4))], [rng.randint(40, 50)]
    for k, g in enumerate(strengths):
        risks.append(risks[k] - g * (sizes[k + 1] - sizes[k]))
    if risks[-1] < 1:
        return None
    alpha = rng.randint(2, 10)
    totals = {size: risk + alpha * size for size, risk in zip(sizes, risks, strict=True)}
    best = min(totals, key=totals.__getitem__)
    # A chain of splits, each with a pure leaf, has this pruning path.
    tree: cart.Node = cart.Leaf(None, risks[-1] / 100, 0, 0)
    for size in range(sizes[-1] - 1, 0, -1):
        leaf = cart.Leaf(None, float(np.interp(size, sizes, risks)) / 100, 0, 0)
        split, pure = cart.Split(size, (), ()), cart.Leaf(None, 0, 0, 0)
        tree = cart.InternalNode(leaf, split, 0, {}, "left", pure, tree)

    def why(size: int) -> str:
        said = f"Its cost-complexity is {number(totals[size] / 100)}, and another is lower."
        return said + " The lowest risk is not enough: add α for each leaf." * (size == sizes[-1])

    path = [[size, risk / 100] for size, risk in zip(sizes, risks, strict=True)][::-1]
    return Question(
        "These subtrees are on a pruning path."
        + table(["leaves", "training risk"], *path)
        + f"Which subtree is optimal at α = {alpha / 100:g}? Give its **number of leaves**.",
        best,
        f"Add {alpha / 100:g} for each leaf to the risk."
        + table(
            ["leaves", "risk", "cost-complexity"], *([*r, totals[int(r[0])] / 100] for r in path)
        )
        + f"The cost-complexity is lowest in the row with {best}.",
        [Mistake(size, why(size)) for size in sizes if size != best],
        lambda: len(cart.leaves(cart.prune(tree, alpha / 100))),
        losses=list(totals.values()),
        method=["Adds α for each leaf to each risk.", "Takes the subtree with their lowest total."],
    )


@drill(
    8,
    "The one-standard-error rule",
    "the-minimum-rule-and-the-one-standard-error-rule",
    marks=2,
    minutes=2,
)
def one_standard_error(rng: Random) -> Question | None:
    sizes = [*sorted(rng.sample(range(2, 20), 5), reverse=True), 1]
    low, at, se = rng.randint(12, 25), rng.randint(1, 3), rng.randint(2, 4)  # in hundredths
    risks = [low + rng.randint(1, 4) for _ in range(at)] + [low]
    while len(risks) < len(sizes):
        risks.append(risks[-1] + rng.randint(1, 2 * len(risks) - 2))
    within = [k for k, risk in enumerate(risks) if risk <= low + se]
    if low + se in risks or within[-1] == at:
        return None
    answer, limit = sizes[within[-1]], (low + se) / 100

    def why(k: int) -> str:
        if k == at:
            return "That is the choice of the minimum rule. The 1-SE rule allows a smaller tree."
        if k in within:
            return "That tree is within the limit, but a smaller tree is too."
        return f"Its risk is above the limit, which is the lowest risk plus one SE: {limit:g}."

    rows = ([size, f"{risk / 100:.2f}"] for size, risk in zip(sizes, risks, strict=True))
    return Question(
        f"Cross-validation gives these risks. Each has a standard error of {se / 100:g}."
        + table(["leaves", "cross-validated risk"], *rows)
        + "Which tree does the one-standard-error rule choose? Give its **number of leaves**.",
        answer,
        f"The lowest risk is {low / 100:g}, so the limit is {low / 100:g} + {se / 100:g} = "
        f"{limit:g}. The trees within the limit have these numbers of leaves: "
        f"{listed(sizes[k] for k in within)}. The rule chooses the smallest, {answer}.",
        [Mistake(size, why(k)) for k, size in enumerate(sizes) if size != answer],
        lambda: sizes[chosen_row(np.array(risks) / 100, np.full(6, se / 100), "1se")],
        losses=risks,
        method=[f"Adds one standard error to the lowest risk: {limit:g}."],
    )


@drill(8, "Reduced-error pruning", "reduced-error-pruning", marks=3, minutes=4)
def reduced_error(rng: Random) -> Question | None:
    training = draw_tree(rng, FOUR_LEAVES, 100)
    predicts = {v.name: int(v.counts[1] > v.counts[0]) for v in training.nodes()}
    steps = []

    def validate(node: Branch) -> Branch:
        """Return the same branch with the counts of a validation set."""
        children = tuple(map(validate, node.children))
        counts = [sum(child.counts[k] for child in children) for k in (0, 1)]
        if not children:
            counts = [
                rng.randint(0, 5) + 5 * (k == predicts[node.name]) * rng.randint(0, 2)
                for k in (0, 1)
            ]
        return Branch(node.name, counts, children)

    def wrong(node: Branch) -> int:
        return node.counts[1 - predicts[node.name]]

    def after_pruning(node: Branch) -> int:
        if not node.children:
            return wrong(node)
        below = sum(map(after_pruning, node.children))
        steps.append([node.name, wrong(node), below, "keep" if below < wrong(node) else "collapse"])
        return min(below, wrong(node))

    tree = validate(training)
    answer = after_pruning(tree)
    if 3 * answer > sum(tree.counts):  # A real tree is mostly right.
        return None
    return Question(
        "Each node shows the class that it predicts, which the training set decided. Below that "
        "are its counts in the **validation set**, as (ham, spam). Do reduced-error pruning. **How "
        "many validation mistakes** does the pruned tree make?",
        answer,
        "Visit children before their parents. Collapse a branch if one leaf is no worse."
        + table(["node", "as leaf", "as branch", "decision"], *steps)
        + f"So the number of mistakes is {answer}.",
        [
            Mistake(sum(map(wrong, tree.leaves)), "That is the count before pruning."),
            Mistake(
                wrong(tree), "That is the root alone. Keep a branch that makes fewer mistakes."
            ),
            Mistake(
                tree.as_branch,
                "You let the validation counts choose each leaf's class. Use the class shown.",
            ),
        ],
        lambda: sum(leaf.risk for leaf in cart.leaves(cart.prune(tree.in_cart(wrong), 0))),
        tree.figure(lambda node: f"{node.name}: {('ham', 'spam')[predicts[node.name]]}"),
        method=[
            "Counts each node's validation mistakes, for the class that is shown.",
            "Works from the leaves upwards, and collapses a branch if the leaf is no worse.",
        ],
    )
