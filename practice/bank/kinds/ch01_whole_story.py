"""Chapter 1: from a table of scores to a confusion matrix, two metrics and a decision."""

from fractions import Fraction
from random import Random

import cartlab as cl
from practice.bank.drills import drill
from practice.bank.material.choices import choose, telling
from practice.bank.material.matrices import MEANINGS
from practice.bank.problem import Problem
from practice.bank.question import FollowThrough, Mistake, Question
from practice.bank.writing import equals, listed, number, table

CELLS = {"TP": "true positives", "FP": "false positives", "FN": "false negatives"}
KEEP = "Keep this threshold: both conditions are met"
HIGHER = "Try a higher threshold: the precision is too low"
LOWER = "Try a lower threshold: the recall is too low"


def outcomes(emails: list[tuple[int, bool]], threshold: int) -> dict[str, list[int]]:
    """Return the numbers of the emails in each cell."""
    found: dict[str, list[int]] = {cell: [] for cell in MEANINGS}
    for k, (score, is_spam) in enumerate(emails, 1):
        flagged = score >= threshold
        found[("T" if flagged == is_spam else "F") + ("P" if flagged else "N")].append(k)
    return found


@drill(1, "From scores to a decision", "scores-and-thresholds", marks=6, minutes=6, main=True)
def scores_to_a_decision(rng: Random) -> Problem | None:
    labels = rng.sample([True] * 4 + [False] * 4 + [rng.random() < 0.6 for _ in range(2)], 10)
    emails = [(rng.randint(1, 7) + 2 * is_spam, is_spam) for is_spam in labels]
    t = rng.choice([score for score, _ in emails])
    members, strict = outcomes(emails, t), outcomes(emails, t + 1)
    n = {cell: len(each) for cell, each in members.items()}
    if min(n.values()) < 1 or n["FP"] == n["FN"]:
        return None
    values = {
        "FP": Fraction(n["TP"], n["TP"] + n["FP"]),
        "FN": Fraction(n["TP"], n["TP"] + n["FN"]),
    }
    wanted = [Fraction(rng.choice([45, 55, 65, 70, 85]), 100) for _ in values]

    def decision(precision: Fraction, recall: Fraction) -> str | None:
        met = precision >= wanted[0], recall >= wanted[1]
        return {(True, True): KEEP, (False, True): HIGHER, (True, False): LOWER}.get(met)

    def is_good(threshold: int) -> bool:
        tp, fp, fn = (len(outcomes(emails, threshold)[cell]) for cell in CELLS)
        return tp > 0 and decision(Fraction(tp, tp + fp), Fraction(tp, tp + fn)) == KEEP

    def by_cartlab(name: str) -> float:
        curve = cl.ThresholdCurve.from_scores(labels, [score for score, _ in emails])
        return float(getattr(curve.at(t), name))

    def count(cell: str) -> Question:
        mistakes = [Mistake(len(strict[cell]), f"You did not flag a score of exactly {t}.")]
        for other in ["FN", "FP"] if cell != "TP" else ["TN"]:
            mistakes.append(Mistake(n[other], f"That is {other}, the {MEANINGS[other]}."))
        if cell != "FN":
            mistakes.append(
                Mistake(n["TP"] + n["FP"], "That is all the flagged emails, spam and ham.")
            )
        return Question(
            f"How many **{CELLS[cell]}** are there?",
            n[cell],
            f"These are the {MEANINGS[cell]}. Their numbers in the table are: "
            f"{listed(members[cell])}.",
            telling(n[cell], mistakes),
            lambda: by_cartlab(cell.lower()),
            difficulty=len(strict[cell]) == n[cell],
        )

    def metric(name: str, cell: str, part: str, other: str, other_cell: str) -> Question:
        return Question(
            f"What is the **{name}**?",
            values[cell],
            f"The {name} is TP / (TP + {cell}) = {n['TP']} / ({n['TP']} + {n[cell]}) "
            f"{equals(values[cell])}.",
            telling(
                values[cell],
                [
                    Mistake(
                        values[other_cell], f"You used {other_cell}, and that gives the {other}."
                    ),
                    Mistake(Fraction(n["TP"], 10), "You divided by all the emails."),
                ],
            ),
            lambda: by_cartlab(name),
            follows=FollowThrough(
                f"their TP / (their TP + their {cell})", {f"a / (a + {part})": ""}
            ),
        )

    precision, recall = values.values()
    answer = decision(precision, recall)
    if answer is None or (answer == KEEP and rng.random() < 0.75):
        return None
    # The advice must work: some threshold in its direction meets both conditions.
    if not any(map(is_good, {HIGHER: range(t, 10), LOWER: range(1, t), KEEP: [t]}[answer])):
        return None
    facts = f"The precision is {number(precision)}, and the recall is {number(recall)}."
    least_precision, least_recall = map(number, wanted)
    advice = choose(
        f"The owner wants a precision of at least {least_precision}, and a recall of at least "
        f"{least_recall}. What is the **best advice**?",
        answer,
        dict.fromkeys([KEEP, HIGHER, LOWER], f"{facts} Compare each with its condition.")
        | {
            "Try a lower threshold: the precision is too low": (
                "A lower threshold flags more ham. That usually lowers the precision."
            ),
            "Try a higher threshold: the recall is too low": (
                "A higher threshold flags fewer emails, so it never raises the recall."
            ),
        },
        f"{facts} A higher threshold usually raises the precision, and a lower one raises "
        "the recall.",
        follows=FollowThrough(
            "any advice that suits their precision and recall",
            {
                KEEP: f"d ≥ {least_precision} and e ≥ {least_recall}",
                HIGHER: f"{least_precision} > d",
                LOWER: f"{least_recall} > e",
            },
        ),
    )
    rows = (
        [k, score, "spam" if is_spam else "ham"] for k, (score, is_spam) in enumerate(emails, 1)
    )
    return Problem(
        f"A spam filter gives each email a score. It flags an email whose score is at least {t}. "
        "The positive class is *spam*." + table(["email", "score", "true class"], *rows),
        [
            *map(count, CELLS),
            metric("precision", "FP", "b", "recall", "FN"),
            metric("recall", "FN", "c", "precision", "FP"),
            advice,
        ],
    )
