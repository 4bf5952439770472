"""Chapter 1: the metrics that summarise the whole matrix in one number."""

from fractions import Fraction
from random import Random

from practice.bank.drills import drill
from practice.bank.material.matrices import ALL, cells, draw_counts, matrix, present, ratio
from practice.bank.question import Mistake, Question
from practice.bank.writing import equals, number

ACCURACY = "That is the plain accuracy."


@drill(1, "The F1 score", "the-f1-score", marks=2, minutes=2)
def f1_score(rng: Random) -> Question:
    counts = draw_counts(rng)
    tp, fn, fp, _ = counts.values()
    answer = Fraction(2 * tp, 2 * tp + fn + fp)
    mean = (ratio(counts, "TP", "TP FN") + ratio(counts, "TP", "TP FP")) / 2
    return Question(
        f"{present(rng, counts)}What is its **F1 score**?",
        answer,
        f"{cells(counts)}F1 = 2 TP / (2 TP + FN + FP) = {2 * tp} / ({2 * tp} + {fn} + {fp}) "
        f"{equals(answer)}. This is the harmonic mean of precision and recall.",
        [
            Mistake(mean, "That is the ordinary mean of precision and recall, not the harmonic."),
            Mistake(answer / 2, "You left out the 2 in the numerator."),
            Mistake(ratio(counts, "TP", "TP FN FP"), "You counted TP once. F1 counts it twice."),
            Mistake(ratio(counts, "TP TN", ALL), f"{ACCURACY} F1 does not use TN."),
        ],
        lambda: matrix(counts).f1,
        method=["Uses 2 TP / (2 TP + FN + FP), or the harmonic mean of precision and recall."],
        magnifies=2,
    )


@drill(1, "Balanced accuracy", "class-imbalance-and-the-accuracy-paradox", marks=3, minutes=3)
def balanced_accuracy(rng: Random) -> Question:
    counts = draw_counts(rng)
    tp, fn, fp, tn = counts.values()
    recall, specificity = Fraction(tp, tp + fn), Fraction(tn, fp + tn)
    answer, with_precision = (recall + specificity) / 2, (recall + Fraction(tp, tp + fp)) / 2
    return Question(
        f"{present(rng, counts)}What is its **balanced accuracy**?",
        answer,
        f"{cells(counts)}Recall = {tp} / {tp + fn} {equals(recall)}, and specificity = {tn} / "
        f"{fp + tn} {equals(specificity)}. Balanced accuracy is their mean, {number(answer)}.",
        [
            Mistake(ratio(counts, "TP TN", ALL), f"{ACCURACY} It favours the larger class."),
            Mistake(with_precision, "You averaged recall and precision. Use specificity."),
            Mistake(2 * answer, "You added recall and specificity. Now divide by 2."),
        ],
        lambda: matrix(counts).balanced_accuracy,
        method=["Finds the recall and the specificity.", "Takes the mean of their two values."],
    )


@drill(1, "Cohen's kappa", "balanced-accuracy-mcc-and-kappa", marks=3, minutes=4)
def kappa(rng: Random) -> Question:
    positives, flagged = rng.choice([20, 30, 40]), rng.choice([10, 20, 30, 40])
    tp = rng.randint(min(positives, flagged) // 2 + 2, min(positives, flagged) - 1)
    counts = {"TP": tp, "FN": positives - tp, "FP": flagged - tp}
    counts["TN"] = 100 - sum(counts.values())
    accuracy, p, q = ratio(counts, "TP TN", ALL), Fraction(positives, 100), Fraction(flagged, 100)
    chance = p * q + (1 - p) * (1 - q)
    answer = (accuracy - chance) / (1 - chance)
    return Question(
        f"{present(rng, counts)}What is its **Cohen's kappa**?",
        answer,
        f"{cells(counts)}The accuracy is {number(accuracy)}. The prevalence is {number(p)}, and "
        f"the proportion flagged is {number(q)}. So chance would give the accuracy {number(p)} × "
        f"{number(q)} + {number(1 - p)} × {number(1 - q)} {equals(chance)}.\n\nKappa = "
        f"({number(accuracy)} − {number(chance)}) / (1 − {number(chance)}) {equals(answer)}.",
        [
            Mistake(accuracy, f"{ACCURACY} Kappa compares it with chance."),
            Mistake(accuracy - chance, "You subtracted chance. Now divide by 1 − chance."),
            Mistake(2 * accuracy - 1, "You took chance to be 0.5. Compute it from the totals."),
            Mistake(chance, "That is the accuracy that chance would give. It is only one step."),
        ],
        lambda: matrix(counts).kappa,
        method=[
            f"Finds the accuracy that chance would give, {number(chance)}.",
            "Uses (accuracy − chance) / (1 − chance), with their values.",
        ],
    )
