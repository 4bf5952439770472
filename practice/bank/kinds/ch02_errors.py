"""Chapter 2: the two types of error, their rates, and what a positive result means."""

from fractions import Fraction
from random import Random

import cartlab as cl
from practice.bank.drills import drill
from practice.bank.material.matrices import ALL, ask_ratio, cells, draw_counts, matrix, present
from practice.bank.material.scores import curve_of, draw_scores, flagged, in_words
from practice.bank.question import Mistake, Question
from practice.bank.writing import equals, listed, number, table

# The null hypothesis; the truth if it is true and if it is false; keeping it and rejecting it.
TESTS = [
    ("the email is not spam", "The email is from a friend", "The email is spam",
     "The filter puts it in the inbox", "The filter puts it in the spam folder"),
    ("the patient is healthy", "The patient is healthy", "The patient has cancer",
     "The test result is negative", "The test result is positive"),
    ("the accused person is innocent", "The person did not do it", "The person did it",
     "The court says 'not guilty'", "The court says 'guilty'"),
    ("there is no fire", "Nothing is burning", "The kitchen is on fire",
     "The alarm stays silent", "The alarm rings"),
    ("the drug has no effect", "The drug does nothing", "The drug really helps",
     "The study finds no effect", "The study reports an effect"),
    ("the payment is honest", "The card's owner is paying", "A thief is paying",
     "The bank allows the payment", "The bank blocks the payment"),
    ("the bag holds no weapon", "The bag holds only clothes", "The bag holds a knife",
     "The scanner lets the bag pass", "The scanner stops the bag"),
    ("the water is not safe", "The water is polluted", "The water is clean",
     "The inspector keeps the beach closed", "The inspector declares the water safe"),
]  # fmt: skip
# By whether the null is false, and whether it is rejected: the cell, its name and its meaning.
OUTCOMES = {
    (0, 1): ("fp", "A Type I error", "a true null hypothesis is rejected"),
    (1, 0): ("fn", "A Type II error", "a false null hypothesis is not rejected"),
    (1, 1): ("tp", "No error: a true positive", "a false null hypothesis is rejected"),
    (0, 0): ("tn", "No error: a true negative", "a true null hypothesis is not rejected"),
}


@drill(
    2,
    "Which error is Type I?",
    "the-null-hypothesis-and-the-two-types-of-error",
    marks=1,
    minutes=1,
    reasoning=True,
)
def which_error(rng: Random) -> Question:
    (null, *words), (false, rejected) = rng.choice(TESTS), rng.choice([*OUTCOMES, (0, 1), (1, 0)])
    facts = [words[false], words[2 + rejected]]
    rng.shuffle(facts)
    _, name, meaning = OUTCOMES[false, rejected]

    def by_cartlab() -> str:
        cm = cl.ConfusionMatrix.from_labels([0, 1, false], [0, 1, rejected])
        before = {"tp": 1, "tn": 1, "fp": 0, "fn": 0}
        return next(name for cell, name, _ in OUTCOMES.values() if getattr(cm, cell) > before[cell])

    return Question(
        f"The null hypothesis is that *{null}*.\n\n{facts[0]}. {facts[1]}. What is this outcome?",
        name,
        f"{words[false]}, so the null is {'false' if false else 'true'}. {words[2 + rejected]}, so "
        f"the null is {'rejected' if rejected else 'not rejected'}.",
        [
            Mistake(other, f"Your choice means that {means}. Here {meaning}.")
            for _, other, means in OUTCOMES.values()
            if other != name
        ],
        by_cartlab,
    )


@drill(
    2,
    "The Type I error rate",
    "the-type-i-error-rate-the-type-ii-error-rate-and-power",
    marks=2,
    minutes=2,
)
def type_i_rate(rng: Random) -> Question:
    mistakes = [
        ("FP", "TP FP", "You divided by the flagged cases, and that is the false discovery rate."),
        ("FN", "TP FN", "You counted the missed cases, and that is the Type II error rate."),
        ("TN", "FP TN", "You counted the right answers, and that is specificity, 1 − α."),
        ("FP", ALL, "You divided by all the cases. Divide only by the negative ones."),
    ]
    return ask_ratio(rng, "fpr", ["Type I error rate", "false positive rate"], mistakes)


@drill(
    2,
    "The Type II error rate",
    "the-type-i-error-rate-the-type-ii-error-rate-and-power",
    marks=2,
    minutes=2,
)
def type_ii_rate(rng: Random) -> Question:
    mistakes = [
        (
            "FN",
            "FN TN",
            "You divided by the cases that were not flagged, not by the positive ones.",
        ),
        ("FP", "FP TN", "You counted the false alarms, and that is the Type I error rate."),
        ("TP", "TP FN", "You counted the right answers, and that is the power, 1 − β."),
        ("FN", ALL, "You divided by all the cases. Divide only by the positive ones."),
    ]
    return ask_ratio(rng, "fnr", ["Type II error rate", "false negative rate"], mistakes)


@drill(
    2,
    "Power at a threshold",
    "the-type-i-error-rate-the-type-ii-error-rate-and-power",
    marks=2,
    minutes=2,
)
def power(rng: Random) -> Question | None:
    ill, healthy = draw_scores(rng, rng.choice([5, 8]), rng.choice([6, 7]))
    t = rng.choice(ill)
    answer, tp, fp = flagged(ill, t), sum(s >= t for s in ill), sum(s >= t for s in healthy)
    if answer == 1:  # This would be the usual answer, since its mistakes seldom coincide.
        return None
    return Question(
        f"{in_words(ill, healthy)}We flag a patient whose score is at least {t}. What is the "
        "**power** of this test?",
        answer,
        f"The power is the proportion of the ill patients who are flagged. Of {len(ill)} ill "
        f"patients, {tp} have a score of {t} or more. So the power is {tp} / {len(ill)} "
        f"{equals(answer)}.",
        [
            Mistake(flagged(ill, t + 1), f"A score of exactly {t} is flagged too."),
            Mistake(1 - answer, "That is β, the Type II error rate. The power is 1 − β."),
            Mistake(1 - flagged(healthy, t), "That is 1 − α, the specificity. The power is 1 − β."),
            Mistake(
                Fraction(tp, tp + fp), "You divided by the flagged patients: that is precision."
            ),
        ],
        lambda: curve_of(ill, healthy).at(t).recall,
        method=["Divides the flagged ill patients by all the ill patients."],
    )


@drill(
    2,
    "A positive result at a low base rate",
    "the-base-rate-fallacy",
    marks=4,
    minutes=4,
    main=True,
)
def base_rate(rng: Random) -> Question:
    prevalence, recall = rng.choice([1, 2, 4, 5]), rng.choice([70, 75, 80, 90, 95])
    # If the two were equal, specificity times prevalence would also give the false positives.
    alpha = rng.choice([each for each in (2, 4, 5, 8, 10, 20) if each != prevalence])
    ill, healthy = 100 * prevalence, 100 * (100 - prevalence)
    tp, fp = ill * recall // 100, healthy * alpha // 100
    answer = Fraction(tp, tp + fp)
    rate = rng.choice([f"Type I error rate is {alpha}%", f"specificity is {100 - alpha}%"])
    return Question(
        f"In a town, {prevalence}% of the people have a disease. A test for it has a sensitivity "
        f"of {recall}%, and its {rate}. One person, chosen at random, gets a positive result. "
        "What is the **probability that this person has the disease**?",
        answer,
        f"Imagine 10000 people. Of these, {ill} are ill and {healthy} are healthy. The test flags "
        f"{recall}% of {ill} = {tp} ill people, and {alpha}% of {healthy} = {fp} healthy people. "
        f"So the positive predictive value is {tp} / ({tp} + {fp}) {equals(answer)}.",
        [
            Mistake(recall / 100, "That is P(flagged | ill). You need P(ill | flagged)."),
            Mistake(1 - alpha / 100, "That is the specificity, 1 − α. It ignores the base rate."),
            Mistake(1 - answer, "That is the probability that the person is healthy."),
            Mistake(tp / 10000, "You divided by all the people. Divide by the flagged people."),
            Mistake(tp / fp, "Those are the odds, TP / FP. The probability is TP / (TP + FP)."),
        ],
        lambda: cl.ConfusionMatrix(tp=tp, fn=ill - tp, fp=fp, tn=healthy - fp).ppv,
        method=[
            f"Finds the true positives: {tp} in 10000, or the same proportion.",
            f"Finds the false positives: {fp} in 10000, or the same proportion.",
            "Divides their TP by their TP + FP.",
        ],
        magnifies=2,
    )


@drill(
    2,
    "The total cost of the errors",
    "misclassification-costs-which-error-is-worse",
    marks=2,
    minutes=2,
)
def total_cost(rng: Random) -> Question:
    counts, (cost_fp, cost_fn) = draw_counts(rng), rng.sample([1, 2, 5, 10, 20], 2)
    fp, fn = counts["FP"], counts["FN"]
    answer = cost_fp * fp + cost_fn * fn
    return Question(
        f"{present(rng, counts)}A Type I error costs {cost_fp}, and a Type II error costs "
        f"{cost_fn}. What is the **total cost**?",
        answer,
        f"{cells(counts)}A Type I error is a false positive, and a Type II error is a false "
        f"negative. So the total cost is {cost_fp} × {fp} + {cost_fn} × {fn} = {answer}.",
        [
            Mistake(cost_fn * fp + cost_fp * fn, "You exchanged the errors. Type I is FP."),
            Mistake(fp + fn, "That is the number of errors. Multiply each by its cost."),
        ],
        lambda: matrix(counts).cost(cost_fp, cost_fn),
        method=[f"Multiplies FP by {cost_fp} and FN by {cost_fn}, and adds."],
    )


@drill(
    2,
    "The Neyman-Pearson rule",
    "the-neyman-pearson-rule-and-the-significance-level",
    marks=2,
    minutes=2,
)
def neyman_pearson(rng: Random) -> Question | None:
    false = sorted(rng.sample(range(1, 16), 5), reverse=True)
    true = sorted(rng.sample(range(40, 99), 5), reverse=True)
    limit, thresholds = rng.choice([5, 10]), range(start := rng.randint(1, 5), start + 5)
    rows = list(zip(thresholds, false, true, strict=True))
    allowed = [t for t, fp, _ in rows if fp <= limit]
    if not 1 < len(allowed) < 5:
        return None
    over = "Its α is above the significance level."
    weak = "Its α is within the limit, but another allowed threshold has more power."

    def scores(counts: list[int]) -> list[int]:
        return [start - 1 + sum(k < n for n in counts) for k in range(100)]

    return Question(
        "A test has these error rates at five thresholds."
        + table(["threshold", "α", "β"], *([t, fp / 100, 1 - tp / 100] for t, fp, tp in rows))
        + f"The significance level is {number(limit / 100)}. Which **threshold** does the "
        "Neyman-Pearson rule choose?",
        allowed[0],
        f"The thresholds from {allowed[0]} upwards have an α of at most {number(limit / 100)}. "
        f"Among them, {allowed[0]} has the lowest β, and so it has the most power.",
        [Mistake(t, weak if t in allowed else over) for t in thresholds if t != allowed[0]],
        lambda: curve_of(scores(true), scores(false)).best_threshold(limit / 100),
        losses=[1 - Fraction(tp, 100) for t, _, tp in rows if t in allowed],
        method=[f"Keeps only the thresholds whose α is within the limit: {listed(allowed)}."],
    )
