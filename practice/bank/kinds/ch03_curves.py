"""Chapter 3: ROC curves, average precision, the Brier score and the cheapest threshold."""

import math
from fractions import Fraction
from itertools import accumulate, product
from random import Random

import numpy as np

import cartlab as cl
from practice.bank.drills import drill
from practice.bank.material.graphs import roc_figure
from practice.bank.material.scores import (
    curve_of,
    curve_of_ranking,
    draw_ranking,
    draw_scores,
    in_words,
)
from practice.bank.question import Mistake, Question
from practice.bank.writing import equals, listed, number, table


@drill(
    3, "AUC by counting pairs", "the-area-under-the-roc-curve-auc", marks=3, minutes=4, main=True
)
def auc_by_pairs(rng: Random) -> Question:
    ill, healthy = draw_scores(rng, rng.choice([3, 4]), rng.choice([4, 5]))
    pairs = list(product(ill, healthy))
    wins, ties, n = sum(a > b for a, b in pairs), sum(a == b for a, b in pairs), len(pairs)
    answer = Fraction(2 * wins + ties, 2 * n)
    rows = [[s, sum(s > h for h in healthy), healthy.count(s)] for s in ill]
    return Question(
        f"{in_words(ill, healthy)}What is the **AUC**?",
        answer,
        f"There are {len(ill)} × {len(healthy)} = {n} pairs of an ill and a healthy patient. "
        "Compare each ill patient with all the healthy patients."
        + table(["ill patient's score", "is higher than", "ties with"], *rows)
        + f"A tie counts as one half. So AUC = ({wins} + {ties}/2) / {n} {equals(answer)}.",
        [
            Mistake(Fraction(wins, n), "You counted a tie as 0. It counts as one half."),
            Mistake(Fraction(wins + ties, n), "You counted a tie as 1. It counts as one half."),
            Mistake(1 - answer, "You counted the pairs in which the healthy patient is higher."),
            Mistake(answer * n, "That is the Mann-Whitney statistic. Divide by the pairs."),
        ],
        lambda: curve_of(ill, healthy).auc,
        method=[
            f"Counts the pairs in the right order, {wins}, and the ties, {ties}.",
            f"Counts each of their ties as one half, and divides by {n}.",
        ],
    )


@drill(3, "AUC from an ROC curve", "the-area-under-the-roc-curve-auc", marks=2, minutes=2)
def auc_from_a_curve(rng: Random) -> Question | None:
    n_up, n_right = rng.choice([4, 5]), rng.choice([4, 5])
    labels = draw_ranking(rng, n_up, n_right)
    heights = [up for up, label in zip(accumulate(labels), labels, strict=True) if not label]
    answer = Fraction(sum(heights), n_up * n_right)
    if not 0.5 < answer < 1:
        return None
    return Question(
        "This is the ROC curve of a classifier. What is its **AUC**?",
        answer,
        f"The grid has {n_right} × {n_up} = {n_up * n_right} equal rectangles. From left to right, "
        f"the columns have {listed(heights, ' + ')} = {sum(heights)} of them under the curve. So "
        f"AUC = {sum(heights)} / {n_up * n_right} {equals(answer)}.",
        [
            Mistake(1 - answer, "That is the area above the curve."),
            Mistake(answer - Fraction(1, 2), "You left out the area under the diagonal."),
            Mistake(sum(heights), "That is the number of rectangles. The whole grid has area 1."),
        ],
        lambda: curve_of_ranking(labels).auc,
        roc_figure(labels),
        method=["Adds the areas of the rectangles under the curve."],
    )


@drill(3, "Youden's index from an ROC curve", "youdens-index", marks=2, minutes=2)
def youden(rng: Random) -> Question | None:
    labels = draw_ranking(rng, 5, n_right := rng.choice([4, 5]))
    ups = enumerate(accumulate(labels), 1)
    points = [(Fraction(k - up, n_right), Fraction(up, 5)) for k, up in ups]
    fpr, tpr = max(points, key=lambda point: point[1] - point[0])
    if not 0 < fpr < tpr:
        return None
    curve = curve_of_ranking(labels)
    return Question(
        "This is the ROC curve of a classifier. What is the largest value of **Youden's index** "
        "on this curve?",
        tpr - fpr,
        "Youden's index is TPR − FPR, the height above the diagonal. Try each corner that points "
        f"up and to the left. No corner is better than FPR = {number(fpr)}, TPR = {number(tpr)}, "
        f"where the index is {number(tpr)} − {number(fpr)} = {number(tpr - fpr)}.",
        [
            Mistake(1 + tpr - fpr, "You added sensitivity and specificity. Now subtract 1."),
            Mistake((1 + tpr - fpr) / 2, "That is the balanced accuracy at the best point."),
            Mistake(tpr, "That is a true positive rate. Subtract the false positive rate."),
        ],
        lambda: max(curve.tpr - curve.fpr),
        roc_figure(labels),
        method=["Finds TPR − FPR at the corners of the curve."],
    )


@drill(
    3, "Average precision", "the-precision-recall-curve-and-average-precision", marks=3, minutes=3
)
def average_precision(rng: Random) -> Question:
    labels = draw_ranking(rng, rng.choice([3, 4]), rng.choice([3, 4, 5]))
    precisions = [Fraction(up, k) for k, up in enumerate(accumulate(labels), 1)]
    places = [k for k, label in enumerate(labels, 1) if label]
    total = sum((precisions[k - 1] for k in places), Fraction())
    answer, terms = total / len(places), [f"{up}/{k}" for up, k in enumerate(places, 1)]
    return Question(
        "A filter sorts some emails from the highest score to the lowest. There are no ties. "
        f"In this order, their true classes are:\n\n{listed(('ham', 'spam')[k] for k in labels)}"
        "\n\nThe positive class is *spam*. What is the **average precision**?",
        answer,
        f"The spams are in the positions {listed(places)}. Find the precision just after each "
        f"spam, and take the mean: ({' + '.join(terms)}) / {len(places)} {equals(answer)}.",
        [
            Mistake(sum(precisions) / len(labels), "You used every position. Use only the spams."),
            Mistake(total / len(labels), "You divided by all the emails. Divide by the spams."),
            Mistake(precisions[-1], "That is the precision when every email is flagged."),
        ],
        lambda: curve_of_ranking(labels).average_precision,
        method=["Finds the precision just after each spam.", "Takes the mean of their precisions."],
    )


@drill(3, "The Brier score", "the-brier-score-and-proper-scoring-rules", marks=3, minutes=3)
def brier(rng: Random) -> Question:
    labels = rng.sample([1, 0, 1, 0, rng.randint(0, 1)], rng.choice([4, 5]))
    scores = [(rng.randint(1, 6) + 3 * label) / 10 for label in labels]
    errors = [abs(score - label) for score, label in zip(scores, labels, strict=True)]
    answer = sum(error**2 for error in errors) / len(errors)
    truth = [("ham", "spam")[label] for label in labels]
    squares = " + ".join(f"{number(error)}²" for error in errors)
    return Question(
        "A filter gives each email a probability of spam."
        + table(["true class", "probability of spam"], *zip(truth, scores, strict=True))
        + "What is its **Brier score**?",
        answer,
        "Write y = 1 for spam and y = 0 for ham. The Brier score is the mean of (probability − y)²"
        f": ({squares}) / {len(errors)} {equals(answer)}.",
        [
            Mistake(sum(errors) / len(errors), "You did not square the differences."),
            Mistake(answer * len(errors), "That is the sum. Divide by the number of emails."),
            Mistake(math.sqrt(answer), "The Brier score has no square root."),
            Mistake(
                sum((1 - error) ** 2 for error in errors) / len(errors),
                "You exchanged the labels. Spam is 1 and ham is 0.",
            ),
        ],
        lambda: cl.brier_score(truth, scores, positive="spam"),
        method=[
            "Finds each difference between the probability and the label, 1 or 0.",
            "Takes the mean of the squares of their differences.",
        ],
    )


@drill(
    3,
    "The cheapest threshold",
    "the-cheapest-threshold-the-bayes-decision-rule",
    marks=2,
    minutes=2,
)
def cheapest_threshold(rng: Random) -> Question:
    cost_fp, cost_fn = rng.sample([1, 2, 3, 4, 5, 7, 9, 15, 19], 2)
    n, answer = cost_fp + cost_fn, Fraction(cost_fp, cost_fp + cost_fn)

    def by_cartlab() -> float:
        """Try every threshold on calibrated scores: k of the n cases that score k are positive."""
        labels, scores = zip(*((i < k, k) for k in range(n + 1) for i in range(n)), strict=True)
        curve = cl.ThresholdCurve.from_scores(labels, scores)
        costs = np.asarray(curve.cost(cost_fp, cost_fn))
        return float(curve.thresholds[costs == costs.min()].min() / n)

    return Question(
        f"A model gives calibrated probabilities. A false positive costs {cost_fp}, and a false "
        f"negative costs {cost_fn}. Which **threshold** gives the lowest expected cost?",
        answer,
        f"To flag a case of probability p has the expected cost (1 − p) × {cost_fp}. Not to flag "
        f"it has the expected cost p × {cost_fn}. The two are equal at p = {cost_fp} / ({cost_fp} "
        f"+ {cost_fn}) {equals(answer)}. Above this, it is cheaper to flag.",
        [
            Mistake(1 - answer, "You exchanged the costs. Put that of a false positive on top."),
            Mistake(Fraction(cost_fp, cost_fn), "Those are odds. Divide by the sum of the costs."),
            Mistake(0.5, "That is right only when the two errors have the same cost."),
        ],
        by_cartlab,
        method=["Divides the cost of a false positive by the sum of the two costs."],
    )
