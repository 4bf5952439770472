"""Chapter 13: many classes, averages over classes, and error rates by group."""

from fractions import Fraction
from random import Random

import numpy as np

import cartlab as cl
from practice.bank.drills import drill
from practice.bank.question import Mistake, Question
from practice.bank.writing import equals, listed, number, table

CLASSES = ["cat", "dog", "fox"]


def draw_counts(rng: Random) -> tuple[list[list[int]], str]:
    """Return a matrix whose classes have different sizes, and its description."""
    counts = []
    for k, size in enumerate(rng.sample([10, 20, 25, 40, 50], 3)):
        row = [rng.randint(0, 4) * (j != k) for j in range(3)]
        counts.append([count + (size - sum(row)) * (j == k) for j, count in enumerate(row)])
    rows = ([f"actual {name}", *row] for name, row in zip(CLASSES, counts, strict=True))
    shown = table(["", *(f"predicted {name}" for name in CLASSES)], *rows)
    return counts, f"A classifier of photos has this confusion matrix.{shown}"


def matrix_of(counts: list[list[int]]) -> cl.MulticlassMatrix:
    cells = np.ravel(counts)
    actual, predicted = np.repeat(CLASSES, 3).repeat(cells), np.tile(CLASSES, 3).repeat(cells)
    return cl.MulticlassMatrix.from_labels(actual, predicted)


@drill(13, "One class against the rest", "one-class-against-the-rest", marks=2, minutes=2)
def one_vs_rest(rng: Random) -> Question:
    (counts, shown), k = draw_counts(rng), rng.randrange(3)
    name, tp, n = CLASSES[k], counts[k][k], sum(map(sum, counts))
    column = [row[k] for row in counts]
    return Question(
        f"{shown}What is the **precision** for the class {name}?",
        Fraction(tp, sum(column)),
        f"Take {name} as positive and the rest as negative. The photos predicted as {name} are in "
        f"its column: {listed(column, ' + ')} = {sum(column)}. Of those, {tp} are right. So the "
        f"precision is {tp} / {sum(column)} {equals(Fraction(tp, sum(column)))}.",
        [
            Mistake(Fraction(tp, sum(counts[k])), "You divided by the row total. That is recall."),
            Mistake(Fraction(tp, n), f"Divide only by the photos that were predicted as {name}."),
            Mistake(Fraction(sum(counts[j][j] for j in range(3)), n), "That is the accuracy."),
        ],
        lambda: matrix_of(counts).one_vs_rest(name).precision,
        method=["Divides the count on the diagonal by the total of its column."],
    )


@drill(
    13,
    "Macro and micro averages",
    "macro-weighted-and-micro-averages",
    marks=3,
    minutes=3,
    main=True,
)
def averaged_recall(rng: Random) -> Question:
    (counts, shown), method = draw_counts(rng), rng.choice(["macro", "macro", "micro"])
    right, n = [counts[k][k] for k in range(3)], sum(map(sum, counts))
    recalls = [Fraction(tp, sum(row)) for tp, row in zip(right, counts, strict=True)]
    precisions = [Fraction(right[k], sum(row[k] for row in counts)) for k in range(3)]
    macro, micro = sum(recalls, Fraction()) / 3, Fraction(sum(right), n)
    if method == "macro":
        answer, other = macro, Mistake(micro, "That is the micro average, which is the accuracy.")
        solution = (
            f"Divide each count on the diagonal by its row total. The recalls are "
            f"{listed(recalls)}. The macro average is their mean, {number(macro)}."
        )
    else:
        answer, other = micro, Mistake(macro, "That is the macro average. First add the counts.")
        solution = (
            f"Add the counts of all the classes, and then divide: ({listed(right, ' + ')}) / {n} "
            f"{equals(micro)}. This is also the accuracy."
        )
    return Question(
        f"{shown}What is its **{method}-averaged recall**?",
        answer,
        solution,
        [
            other,
            Mistake(sum(precisions) / 3, "That is macro-averaged precision. Recall uses rows."),
        ],
        lambda: matrix_of(counts).average("recall", method),
        method=[
            "Uses the counts on the diagonal, and the totals of the rows.",
            "For macro, averages their three recalls. For micro, adds the counts and then divides.",
        ],
    )


@drill(13, "Error rates by group", "why-both-cannot-hold", marks=4, minutes=4)
def rate_by_group(rng: Random) -> Question:
    tpr, ppv = (Fraction(rng.choice(tenths), 10) for tenths in ([5, 6, 8], [5, 6, 8]))
    sick = dict(zip("AB", rng.sample([60, 120, 240, 360, 480], 2), strict=True))
    group = rng.choice("AB")
    healthy, tp = 1000 - sick[group], int(tpr * sick[group])
    fp = int(tp / ppv) - tp
    other = sum(sick.values()) - sick[group]

    def found() -> float:
        cm = cl.ConfusionMatrix(tp=tp, fp=fp, fn=sick[group] - tp, tn=healthy - fp)
        return cm.fpr if np.allclose([cm.recall, cm.precision], [tpr * 1.0, ppv * 1.0]) else np.nan

    return Question(
        f"Groups A and B have 1000 people each. In A, {sick['A']} are sick, and in B, {sick['B']} "
        f"are sick. In both groups, a test has recall {number(tpr)} and precision {number(ppv)}. "
        f"What is its **false positive rate** in group {group}?",
        Fraction(fp, healthy),
        f"In group {group}, TP = {number(tpr)} × {sick[group]} = {tp}. The test flags {tp} / "
        f"{number(ppv)} = {tp + fp} people, so FP = {fp}. The rate is {fp} / {healthy} "
        f"{equals(Fraction(fp, healthy))}. The other group has another prevalence, so its rate is "
        "different.",
        [
            Mistake(1 - ppv, "That is 1 − precision. Divide FP by the healthy people."),
            Mistake(Fraction(fp, 1000), "You divided by the whole group. Use its healthy people."),
            Mistake(
                tpr * other * (1 / ppv - 1) / (1000 - other), "That is the other group's rate."
            ),
        ],
        found,
        method=[
            f"Finds TP = {tp} from the recall.",
            "Finds FP from their TP and the precision.",
            f"Divides their FP by the {healthy} healthy people.",
        ],
    )
