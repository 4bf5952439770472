"""Chapter 1: fill a confusion matrix from a story, and compute each ratio from it."""

from random import Random

import cartlab as cl
from practice.bank.drills import drill
from practice.bank.material.matrices import ALL, MEANINGS, STORIES, ask_ratio, draw_counts, grid
from practice.bank.question import Mistake, Question


@drill(1, "Fill a matrix from a story", "the-four-outcomes", marks=2, minutes=2)
def fill_a_matrix(rng: Random) -> Question:
    story, counts, asked = rng.choice(STORIES), draw_counts(rng), rng.choice(["FN", "FP", "TN"])
    tp, fn, fp, tn = counts.values()
    name = {"FN": "false negatives", "FP": "false positives", "TN": "true negatives"}[asked]
    mistakes = [
        Mistake(n, f"That is {cell}, the {MEANINGS[cell]}. The {name} are the {MEANINGS[asked]}.")
        for cell, n in counts.items()
        if cell != asked
    ]
    mistakes += [
        Mistake(fp + tn, "That is all the negative cases, both flagged and not flagged."),
        Mistake(fn + tn, "That is all the cases that were not flagged, positive and negative."),
    ]
    y_true, y_pred = [1] * (tp + fn) + [0] * (fp + tn), [1] * tp + [0] * fn + [1] * fp + [0] * tn
    return Question(
        f"{story.classifier} is tried on {tp + fn + fp + tn} {story.cases}, and {tp + fn} of them "
        f"are {story.positive}. It flags {tp + fp} {story.cases} as {story.positive}, and it is "
        f"right about {tp} of those. How many **{name}** are there?",
        counts[asked],
        f"TP = {tp} is given. The other positive cases were missed: FN = {tp + fn} − {tp} = {fn}. "
        f"The other flagged cases are negative: FP = {tp + fp} − {tp} = {fp}. All the rest are "
        f"true negatives: TN = {tp + fn + fp + tn} − {tp} − {fn} − {fp} = {tn}."
        + grid(story, counts),
        mistakes,
        lambda: getattr(cl.ConfusionMatrix.from_labels(y_true, y_pred), asked.lower()),
        method=[f"Subtracts from the totals to find the {MEANINGS[asked]}."],
    )


@drill(1, "Accuracy", "accuracy-recall-specificity-and-precision", marks=2, minutes=2)
def accuracy(rng: Random) -> Question:
    mistakes = [
        ("FN FP", ALL, "You counted the wrong answers, and that is the error rate."),
        ("TP", ALL, "You counted only TP. True negatives are right answers too."),
        ("TP", "TP FP", "You used only the flagged cases, and that is precision."),
        ("TP", "TP FN", "You used only the positive cases, and that is recall."),
    ]
    return ask_ratio(rng, "accuracy", ["accuracy"], mistakes)


@drill(1, "Recall (sensitivity)", "accuracy-recall-specificity-and-precision", marks=2, minutes=2)
def recall(rng: Random) -> Question:
    mistakes = [
        ("TP", "TP FP", "You divided by the flagged cases, and that is precision."),
        ("FN", "TP FN", "You counted the missed cases, and that is the false negative rate."),
        ("TN", "FP TN", "You used the negative cases, and that is specificity."),
        ("TP", ALL, "You divided by all the cases. Divide only by the positive ones."),
        ("TP TN", ALL, "You counted every right answer, and that is accuracy."),
    ]
    return ask_ratio(rng, "recall", ["recall", "sensitivity", "true positive rate"], mistakes)


@drill(1, "Specificity", "accuracy-recall-specificity-and-precision", marks=2, minutes=2)
def specificity(rng: Random) -> Question:
    mistakes = [
        ("TN", "FN TN", "You divided by the cases that were not flagged, and that is the NPV."),
        ("FP", "FP TN", "You counted the mistakes, and that is the false positive rate."),
        ("TP", "TP FN", "You used the positive cases, and that is sensitivity."),
        ("TN", ALL, "You divided by all the cases. Divide only by the negative ones."),
    ]
    return ask_ratio(rng, "specificity", ["specificity", "true negative rate"], mistakes)


@drill(1, "Precision (PPV)", "accuracy-recall-specificity-and-precision", marks=2, minutes=2)
def precision(rng: Random) -> Question:
    mistakes = [
        ("TP", "TP FN", "You divided by the cases that really are positive, and that is recall."),
        ("FP", "TP FP", "You counted the false alarms. Count the flagged cases that are right."),
        ("TN", "FN TN", "You used the cases that were not flagged, and that is the NPV."),
        ("TP", ALL, "You divided by all the cases. Divide only by the flagged ones."),
        ("TP TN", ALL, "You counted every right answer, and that is accuracy."),
    ]
    return ask_ratio(rng, "precision", ["precision", "positive predictive value"], mistakes)


@drill(
    1, "Negative predictive value", "accuracy-recall-specificity-and-precision", marks=2, minutes=2
)
def npv(rng: Random) -> Question:
    mistakes = [
        ("TN", "FP TN", "You divided by the negative cases, and that is specificity."),
        ("FN", "FN TN", "You counted the wrong answers in this group. Count the right ones."),
        ("TP", "TP FP", "You used the flagged cases, and that is the positive predictive value."),
        ("TN", ALL, "You divided by all the cases. Divide only by those that were not flagged."),
    ]
    return ask_ratio(rng, "npv", ["negative predictive value"], mistakes)
