"""Chapter 5: the impurity of a node, and the gain of a split."""

import math
from collections.abc import Callable
from fractions import Fraction
from random import Random

import cartlab as cl
from practice.bank.drills import drill
from practice.bank.material import nodes
from practice.bank.material.nodes import (
    Counts,
    draw_node,
    entropy,
    error,
    gini,
    proportions,
    written,
)
from practice.bank.material.pictures import split_figure
from practice.bank.question import Mistake, Question
from practice.bank.writing import equals, listed, number


def a_node(counts: Counts) -> str:
    return f"A node holds {len(counts)} classes, with the counts {written(counts)}."


@drill(
    5,
    "Misclassification error",
    "misclassification-error-gini-impurity-and-entropy",
    marks=2,
    minutes=2,
)
def misclassification_error(rng: Random) -> Question:
    counts = draw_node(rng, 3)
    n, most, answer = sum(counts), max(counts), error(counts)
    return Question(
        f"{a_node(counts)} What is its **misclassification error**?",
        answer,
        f"As a leaf, the node predicts a largest class, and is right for {most} of its {n} rows. "
        f"So the error is 1 − {most}/{n} {equals(answer)}.",
        [
            Mistake(1 - answer, "That is the proportion that the node predicts correctly."),
            Mistake(min(counts) / n, "You counted only the smallest class. Two classes are wrong."),
            Mistake(gini(counts), "That is the Gini impurity."),
            Mistake(n - most, "That is the number of mistakes. Divide by the number of rows."),
        ],
        lambda: cl.impurity.error(counts),
        method=["Divides the rows outside one largest class by all the rows."],
    )


@drill(5, "Gini impurity", "misclassification-error-gini-impurity-and-entropy", marks=2, minutes=2)
def gini_impurity(rng: Random) -> Question:
    counts = draw_node(rng, rng.choice([2, 2, 3]))
    answer = gini(counts)
    return Question(
        f"{a_node(counts)} What is its **Gini impurity**?",
        answer,
        f"The node has {sum(counts)} rows. Subtract the square of each class's proportion from 1: "
        f"{nodes.gini_sum(counts)} {equals(answer)}.",
        [
            Mistake(1 - answer, "That is the sum of the squares. Subtract it from 1."),
            Mistake(answer / 2, "That is half of it. Add p (1 − p) for every class."),
            Mistake(error(counts), "That is the misclassification error."),
            Mistake(entropy(counts), "That is the entropy."),
        ],
        lambda: cl.impurity.gini(counts),
        method=["Subtracts the squared proportions from 1, or adds p (1 − p) for each class."],
        magnifies=4,
    )


@drill(5, "Entropy", "misclassification-error-gini-impurity-and-entropy", marks=2, minutes=3)
def node_entropy(rng: Random) -> Question:
    counts = draw_node(rng, rng.choice([2, 2, 3]))
    answer = entropy(counts)
    return Question(
        f"{a_node(counts)} What is its **entropy**, in bits?",
        answer,
        f"Add p × log₂(1/p) for each class: {nodes.entropy_sum(counts)} {equals(answer)}. "
        "On a calculator, log₂(x) is ln(x) / ln(2).",
        [
            Mistake(entropy(counts, math.e), "You used ln. For bits, divide by ln(2)."),
            Mistake(entropy(counts, 10), "You used the logarithm to base 10. Bits need base 2."),
            Mistake(-answer, "You lost a minus sign. An entropy is never negative."),
            Mistake(
                sum(math.log2(1 / p) for p in proportions(counts)),
                "You added the surprises. First multiply each by its class's proportion.",
            ),
        ],
        lambda: cl.impurity.entropy(counts),
        method=["Adds p × log₂(1/p) for each class."],
        magnifies=5,
    )


def ask_gain(
    rng: Random, name: str, impurity: nodes.Impurity, as_sum: Callable[[Counts], str]
) -> Question | None:
    """Ask for the gain of a split. It is at least 0.1, so rounding on the way does no harm."""
    left, right = (draw_node(rng, 2, [4, 5, 6, 8, 10, 12]) for _ in range(2))
    parent, answer = nodes.merged(left, right), nodes.gain(impurity, left, right)
    if answer < 0.1:
        return None
    before, on_left, on_right = impurity(parent), impurity(left), impurity(right)
    after, n, measure = before - answer, sum(parent), getattr(cl.impurity, impurity.__name__)
    other_bases = [
        Mistake(answer * math.log(2), "You used ln. For bits, divide by ln(2)."),
        Mistake(answer * math.log10(2), "You used the logarithm to base 10. Bits need base 2."),
    ]
    steps = {"Parent": parent, "Left child": left, "Right child": right}
    return Question(
        f"The nodes show the counts of two classes. What is the **{name}** of this split?",
        answer,
        "".join(f"- {who}: {as_sum(c)} {equals(impurity(c))}\n" for who, c in steps.items())
        + f"\nThe weighted impurity of the children is {sum(left)}/{n} × {number(on_left)} + "
        f"{sum(right)}/{n} × {number(on_right)} {equals(after)}. Subtract it from the parent's "
        f"impurity. The gain is {number(answer)}.",
        [
            Mistake(
                after, "That is the children's weighted impurity. Subtract it from the parent's."
            ),
            Mistake(before - (on_left + on_right) / 2, "You must weight each child by its size."),
            Mistake(
                before - on_left - on_right, "You added the children's impurities. Weight them."
            ),
            Mistake(
                nodes.gain(gini if impurity is entropy else entropy, left, right),
                "That is the wrong impurity. Information gain uses entropy. Gini gain uses Gini.",
            ),
            *(other_bases if impurity is entropy else []),
        ],
        lambda: measure(parent) - cl.impurity.after_split(measure, left, right),
        split_figure(left, right),
        method=[
            "Finds the impurities of the parent and of both children.",
            f"Weights their children's impurities by {sum(left)}/{n} and {sum(right)}/{n}.",
            "Subtracts their weighted impurity from their parent's impurity.",
        ],
        magnifies=6,
        # A pure or evenly mixed node needs no calculation, and tenths are quicker than ninths.
        difficulty=(
            sum(0 in counts or counts[0] == counts[1] for counts in steps.values()),
            sum(10 * counts[0] % sum(counts) == 0 for counts in steps.values()),
        ),
    )


@drill(
    5,
    "The Gini gain of a split",
    "the-decrease-in-impurity-and-information-gain",
    marks=4,
    minutes=5,
    main=True,
)
def gini_gain(rng: Random) -> Question | None:
    return ask_gain(rng, "gain (the decrease in Gini impurity)", gini, nodes.gini_sum)


@drill(5, "Information gain", "the-decrease-in-impurity-and-information-gain", marks=4, minutes=6)
def information_gain(rng: Random) -> Question | None:
    return ask_gain(rng, "information gain, in bits,", entropy, nodes.entropy_sum)


@drill(5, "The twoing criterion", "the-twoing-criterion-for-many-classes", marks=3, minutes=4)
def twoing(rng: Random) -> Question | None:
    left, right = draw_node(rng, 3, [10, 20]), draw_node(rng, 3, [10, 20, 30])
    pairs = list(zip(proportions(left), proportions(right), strict=True))
    total, n = sum((abs(a - b) for a, b in pairs), Fraction()), sum(left) + sum(right)
    sizes = Fraction(sum(left) * sum(right), n**2)
    answer = sizes / 4 * total**2
    if total < 0.6:
        return None
    return Question(
        "The nodes show the counts of three classes. What is the **twoing score** of this split?",
        answer,
        "For each class, find the difference between its proportions in the two children. Their "
        f"sum is {listed((abs(a - b) for a, b in pairs), ' + ')} {equals(total)}. The score is "
        f"({sum(left)}/{n} × {sum(right)}/{n}) / 4 × {number(total)}² {equals(answer)}.",
        [
            Mistake(4 * answer, "You did not divide by 4."),
            Mistake(sizes / 4 * total, "You did not square the sum of the differences."),
            Mistake(
                sizes / 4 * sum((a - b) ** 2 for a, b in pairs),
                "You squared each difference. First add their absolute values, and then square.",
            ),
        ],
        lambda: cl.impurity.twoing(left, right),
        split_figure(left, right),
        method=[
            f"Adds the absolute differences of the proportions: {number(total)}.",
            "Squares their sum, multiplies by the children's two proportions, and divides by 4.",
        ],
    )
