"""Chapter 3: a threshold's place on an ROC curve, and ranking against calibration."""

from random import Random

from practice.bank.drills import drill
from practice.bank.material.choices import choose
from practice.bank.material.graphs import roc_figure, roc_points
from practice.bank.material.scores import curve_of, draw_ranking, in_words
from practice.bank.problem import Problem
from practice.bank.question import Question
from practice.bank.writing import number


@drill(3, "Find a threshold on an ROC curve", "the-roc-curve", marks=2, minutes=3, reasoning=True)
def point_on_the_curve(rng: Random) -> Question:
    labels, scores = draw_ranking(rng, 5, 5), sorted(rng.sample(range(1, 21), 10), reverse=True)
    ill, healthy = (
        sorted(s for s, y in zip(scores, labels, strict=True) if y == k) for k in (1, 0)
    )
    marked = dict(zip(sorted(rng.sample(range(1, 10), 4)), rng.sample(range(1, 5), 4), strict=True))
    flagged, points = rng.choice(list(marked)), roc_points(labels)
    t, (fp, tp) = scores[flagged - 1], points[flagged]

    def by_cartlab() -> str:
        cm = curve_of(ill, healthy).at(t)
        return f"Point {marked[points.index((cm.fp, cm.tp))]}"

    return choose(
        f"{in_words(ill, healthy)}The picture shows their ROC curve. We flag a patient whose score "
        f"is at least {t}. **Which point** belongs to this threshold?",
        f"Point {marked[flagged]}",
        {
            f"Point {name}": (
                f"That point belongs to the threshold {scores[k - 1]}, which flags {points[k][1]} "
                f"of the ill patients and {points[k][0]} of the healthy ones."
            )
            for k, name in marked.items()
        },
        f"This threshold flags {tp} of the 5 ill patients, so the true positive rate is "
        f"{number(tp / 5)}. It flags {fp} of the 5 healthy patients, so the false positive rate is "
        f"{number(fp / 5)}.",
        by_cartlab=by_cartlab,
        figure=roc_figure(labels, marked),
        method=[f"Finds the two rates: TPR = {number(tp / 5)} and FPR = {number(fp / 5)}."],
    )


# By whether the order of the scores is kept, and whether the scores stay calibrated.
CHANGES = {
    (True, False): [
        ("We divide every score by 2.", "Of the emails that now score 0.4, 80% are spam."),
        ("We square every score.", "Of the emails that now score 0.25, half are spam."),
    ],
    (True, True): [
        ("We move the threshold from 0.5 to 0.9.", "A threshold changes no score."),
        ("We count every email twice.", "Each score has the same proportion of spam as before."),
    ],
    (False, False): [
        (
            "We replace every score s by 1 − s.",
            "Of the emails that now score 0.9, only 10% are spam.",
        )
    ],
    (False, True): [
        (
            "We give every email the score {p}.",
            "Of the emails that score {p}, the proportion {p} are spam.",
        )
    ],
}


@drill(
    3,
    "Predict: the scores change",
    "calibration-does-08-mean-80",
    marks=3,
    minutes=3,
    reasoning=True,
)
def change_the_scores(rng: Random) -> Problem:
    outcome, p = rng.choice(list(CHANGES)), rng.choice([0.2, 0.3, 0.4])
    change, proportions = (text.format(p=p) for text in rng.choice(CHANGES[outcome]))
    order = (
        "The AUC depends only on the order of the scores, which "
        f"{'is kept' if outcome[0] else 'changes'}."
    )

    def effect(ranks: bool, calibrated: bool) -> str:
        return (
            f"The AUC {'stays the same' if ranks else 'falls'}, and the scores are "
            f"{'still' if calibrated else 'no longer'} calibrated"
        )

    def reason(ranks: bool, calibrated: bool) -> str:
        return (
            f"The order of the scores {'is kept' if ranks else 'changes'}. A score "
            f"{'still equals' if calibrated else 'no longer equals'} the "
            "proportion of spam among the emails that have it"
        )

    why_not = {key: order if key[0] != outcome[0] else proportions for key in CHANGES}
    what = choose(
        "What happens to the **AUC** and to the **calibration**?",
        effect(*outcome),
        {effect(*key): why for key, why in why_not.items()},
        f"{proportions} The ROC curve {'does not change' if outcome[0] else 'is lower'}.",
    )
    why = choose(
        "Give the **reason** for each half of your answer.",
        reason(*outcome),
        {reason(*key): why for key, why in why_not.items()},
        f"{order} {proportions}",
        rubric=[
            "For the AUC, says that the order of the scores "
            f"{'is kept' if outcome[0] else 'changes'}.",
            f"For calibration, gives a reason such as this. {proportions}",
        ],
    )
    return Problem(
        f"A filter gives each email a calibrated probability of spam as its score. Its AUC is "
        f"{rng.randint(80, 96) / 100:g}. The proportion of spam in the emails is {p}. {change}",
        [what, why],
    )
