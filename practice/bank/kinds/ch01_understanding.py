"""Chapter 1: what each metric means, when it misleads, and how a threshold moves it."""

from fractions import Fraction
from random import Random

import cartlab as cl
from practice.bank.drills import drill
from practice.bank.material.choices import EITHER, FALLS, RISES, SAME, choose
from practice.bank.material.matrices import (
    RATIOS,
    STORIES,
    added,
    cells,
    draw_counts,
    matrix,
    present,
    ratio,
)
from practice.bank.problem import Problem
from practice.bank.question import Mistake, Question
from practice.bank.writing import equals, number, table

METRICS = "accuracy-recall-specificity-and-precision"
NAMES = {
    "recall": "recall",
    "specificity": "specificity",
    "precision": "precision",
    "npv": "negative predictive value",
    "accuracy": "accuracy",
}
CLAIMS = {
    "recall": [
        "It flags {p}% of the {positive} {cases}.",
        "It is right for {p}% of the {positive} {cases}.",
    ],
    "specificity": [
        "It is right for {p}% of the {negative} {cases}.",
        "{p}% of the {negative} {cases} are not flagged.",
    ],
    "precision": [
        "{p}% of the flagged {cases} really are {positive}.",
        "When it predicts ‘{positive}’, it is right {p}% of the time.",
    ],
    "npv": [
        "{p}% of the {cases} that it does not flag really are {negative}.",
        "When it predicts ‘{negative}’, it is right {p}% of the time.",
    ],
}


@drill(1, "Name the metric in a claim", METRICS, marks=2, minutes=3, reasoning=True)
def name_the_metric(rng: Random) -> Problem:
    story, metric = rng.choice(STORIES), rng.choice(list(CLAIMS))
    claim = rng.choice(CLAIMS[metric]).format(p=rng.randint(70, 98), **story._asdict())
    groups = {key: RATIOS[key][2] for key in NAMES}
    group = groups[metric]
    which = choose(
        "**Which metric** does this claim give?",
        NAMES[metric].capitalize(),
        {
            NAMES[k].capitalize(): (
                f"That is a proportion of {groups[k]}. The claim starts from another group."
            )
            for k in NAMES
        },
        f"The claim gives the {NAMES[metric]}: the proportion of right predictions in one group.",
    )
    why = choose(
        "Give the reason: **which group** of cases is in the denominator?",
        group.capitalize(),
        {groups[k].capitalize(): f"That is the denominator of the {NAMES[k]}." for k in NAMES},
        f"Ask what the percentage is a percentage of. Here that is {group}.",
        rubric=[f"Names {group}, in any words, or as {added(RATIOS[metric][1].split())}."],
    )
    return Problem(
        f"{story.classifier} classifies {story.cases} as {story.positive} or {story.negative}. The "
        f"positive class is *{story.positive}*. Its maker says: “{claim}”",
        [which, why],
    )


@drill(1, "Find the flaw in a ratio", METRICS, marks=3, minutes=3, reasoning=True)
def wrong_denominator(rng: Random) -> Problem:
    counts, metric = draw_counts(rng), rng.choice(list(CLAIMS))
    name, (above, below, group) = NAMES[metric], RATIOS[metric]
    others = [k for k in NAMES if k != metric and above in RATIOS[k][1]]
    used = rng.choice(others)
    totals = {k: sum(counts[cell] for cell in RATIOS[k][1].split()) for k in NAMES}
    answer = ratio(counts, above, below)
    flaw = choose(
        "**What is wrong** with this calculation? Compare the cases that its denominator counts "
        "with those that it should count.",
        f"It should divide by {group}",
        {
            f"It should divide by {RATIOS[k][2]}": f"That is the denominator of the {NAMES[k]}."
            for k in NAMES
        },
        f"{cells(counts)}The report divides by {totals[used]}, which counts {RATIOS[used][2]}. The "
        f"{name} is a proportion of {group}.",
        rubric=[
            f"Says that {totals[used]} counts {RATIOS[used][2]}, in any words, or as "
            f"{added(RATIOS[used][1].split())}.",
            f"Says that it should count {group}, in any words, or as {added(below.split())}.",
        ],
    )
    value = Question(
        f"What is the **right value** of the {name}?",
        answer,
        f"The {name} is {above} / {added(below.split())} = {counts[above]} / {totals[metric]} "
        f"{equals(answer)}.",
        [
            Mistake(Fraction(counts[above], totals[k]), f"You divided by {RATIOS[k][2]}.")
            for k in others
        ],
        lambda: getattr(matrix(counts), metric),
    )
    claim = f"The {name} is {counts[above]} / {totals[used]}."
    return Problem(f"{present(rng, counts)}A report says: “{claim}”", [flaw, value])


# A classifier, its positive class, a sentence on the two harms, and the worse error.
HARMS = [
    (
        "spam filter",
        "spam",
        "A good email in the spam folder does far more harm than spam in the inbox.",
        "FP",
    ),
    (
        "spam filter",
        "spam",
        "The spam carries viruses. Spam in the inbox does far more harm than a good email in the "
        "spam folder.",
        "FN",
    ),
    (
        "cancer test",
        "ill",
        "It is far worse to send an ill patient home than to examine a healthy patient again.",
        "FN",
    ),
    (
        "cancer test",
        "ill",
        "The treatment is dangerous. It is far worse to treat a healthy patient than to leave an "
        "ill patient untreated.",
        "FP",
    ),
    (
        "fraud detector",
        "fraudulent",
        "The payments are small. It is far worse to block an honest payment than to allow a "
        "fraudulent one.",
        "FP",
    ),
    (
        "fraud detector",
        "fraudulent",
        "The payments are large. It is far worse to allow a fraudulent payment than to block an "
        "honest one.",
        "FN",
    ),
]


@drill(
    1,
    "Choose between two classifiers",
    "two-filters-on-real-emails",
    marks=3,
    minutes=3,
    reasoning=True,
)
def which_classifier(rng: Random) -> Problem:
    what, positive, harm, worse = rng.choice(HARMS)
    other, words = "FN" if worse == "FP" else "FP", {"FP": "false positive", "FN": "false negative"}
    best, rest = rng.sample("AB", 2)
    errors = {
        best: {worse: rng.randint(4, 12), other: rng.randint(40, 50)},
        rest: {worse: rng.randint(40, 50), other: rng.randint(4, 12)},
    }
    rows = ([k, e["FP"], e["FN"], 1 - sum(e.values()) / 1000] for k, e in sorted(errors.items()))
    costs = (10, 1) if worse == "FP" else (1, 10)

    def cost(name: str) -> float:
        fp, fn = errors[name]["FP"], errors[name]["FN"]
        return cl.ConfusionMatrix(tp=200 - fn, fp=fp, fn=fn, tn=800 - fp).cost(*costs)

    def reason(cell: str) -> str:
        return f"It makes fewer {words[cell]}s, and those do more harm here"

    which = choose(
        "**Which** of the two should we use?",
        f"Classifier {best}",
        {f"Classifier {rest}": "It makes many more of the mistakes that do more harm."},
        f"Classifier {best} makes far fewer of the mistakes that do more harm.",
        by_cartlab=lambda: f"Classifier {min(errors, key=cost)}",
    )
    why = choose(
        "Give the **reason** for your choice.",
        reason(worse),
        {
            reason(
                other
            ): f"The positive class is {positive}, so the worse mistake is a {words[worse]}.",
            "It has the higher accuracy, so its mistakes do less harm": (
                "Accuracy counts both kinds of mistake equally. Here they are not equally harmful."
            ),
            "It flags more cases, and a classifier that flags more is safer": (
                "To flag more gives fewer false negatives, but more false positives. Ask "
                "which is worse."
            ),
        },
        f"The worse mistake is a {words[worse]}. Classifier {best} makes {errors[best][worse]} of "
        f"those, and {rest} makes {errors[rest][worse]}. The accuracies hide this difference.",
        rubric=[
            f"Says that the worse mistake is a {words[worse]} ({worse}).",
            "Compares the two counts of the mistake that they call worse, and takes the lower.",
        ],
    )
    return Problem(
        f"Two {what}s are tried on the same 1000 cases. The positive class is *{positive}*."
        + table(["classifier", "FP", "FN", "accuracy"], *rows)
        + harm,
        [which, why],
    )


# What happens to each quantity when the threshold rises, and why.
WHEN_RAISED = {
    "recall": (FALLS, "TP changes, and TP + FN does not"),
    "specificity": (RISES, "TN changes, and FP + TN does not"),
    "false positive rate": (FALLS, "FP changes, and FP + TN does not"),
    "false negative rate": (RISES, "FN changes, and TP + FN does not"),
    "prevalence": (SAME, "a threshold changes no true class"),
    "accuracy": (
        EITHER,
        "one of TP and TN rises and the other falls, and we do not know by how much",
    ),
}
MOVES = {True: "From TP to FN, and from FP to TN", False: "From FN to TP, and from TN to FP"}


@drill(
    1, "Predict: the threshold moves", "scores-and-thresholds", marks=3, minutes=3, reasoning=True
)
def move_the_threshold(rng: Random) -> Problem:
    story, (old, new) = rng.choice(STORIES), rng.sample(range(2, 10), 2)
    name = rng.choice(list(WHEN_RAISED))
    (answer, because), raised = WHEN_RAISED[name], new > old
    if not raised:
        answer = {RISES: FALLS, FALLS: RISES}.get(answer, answer)
    fewer = f"A {'higher threshold flags fewer' if raised else 'lower threshold flags more'} cases."
    across = "A threshold cannot change a true class, so each case stays in its row of the matrix."
    moves = choose(
        "**Between which cells** of the confusion matrix do cases move?",
        MOVES[raised],
        {
            MOVES[not raised]: f"That is the other direction. {fewer}",
            "From TP to FP, and from FN to TN": across,
            "From FP to TP, and from TN to FN": across,
        },
        f"{fewer} {across}",
        rubric=[
            f"Says that cases move {half}."
            for half in MOVES[raised].replace("From", "from").split(", and ")
        ],
    )
    effect = choose(
        f"What happens to the **{name}** on these {story.cases}?",
        answer,
        dict.fromkeys([RISES, FALLS, SAME, EITHER], f"{fewer} Here {because}."),
        f"Cases move {MOVES[raised].replace('From', 'from')}. So {because}. {answer}.",
    )
    return Problem(
        f"{story.classifier} flags the {story.cases} whose score is at least a threshold. "
        "We change "
        f"the threshold from {old} to {new}. This changes the prediction for some {story.positive} "
        f"{story.cases} and for some {story.negative} {story.cases}.",
        [moves, effect],
    )


@drill(
    1,
    "Find the flaw in a high accuracy",
    "class-imbalance-and-the-accuracy-paradox",
    marks=4,
    minutes=4,
    reasoning=True,
)
def high_accuracy(rng: Random) -> Problem:
    story, n = rng.choice(STORIES), rng.choice([500, 1000, 2000])
    positives, wrong = (n * percent // 100 for percent in rng.sample(range(1, 9), 2))
    baseline, accuracy = 1 - Fraction(positives, n), 1 - Fraction(wrong, n)
    missed = f"every one of the {story.positive} {story.cases}"
    base = Question(
        f"What is the **accuracy** of a classifier that always predicts *{story.negative}*?",
        baseline,
        f"It is right for all the {n} − {positives} = {n - positives} {story.negative} "
        f"{story.cases}. Its accuracy is {n - positives} / {n} {equals(baseline)}.",
        [
            Mistake(0.5, "That is so only if the two classes have the same size."),
            Mistake(
                1 - baseline, "That is the prevalence. The classifier is right for all the others."
            ),
            Mistake(accuracy, "That is the accuracy in the report. Use the sizes of the classes."),
        ],
        lambda: cl.ConfusionMatrix(tp=0, fp=0, fn=positives, tn=n - positives).accuracy,
        method=[f"Counts all the {story.negative} {story.cases} as right."],
    )
    could = f"Yes: it makes more mistakes than there are {story.positive} {story.cases}"
    could_not = f"No: it makes fewer mistakes than there are {story.positive} {story.cases}"
    count = f"It makes {wrong} mistakes, and {positives} {story.cases} are {story.positive}."
    answer = could if wrong > positives else could_not
    flaw = choose(
        "The accuracy in the report is correct. Is it **possible** that this classifier missed "
        f"{missed}? Give the reason.",
        answer,
        {
            could: count,
            could_not: count,
            f"No: its accuracy shows that it finds most of the {story.positive} {story.cases}": (
                "That would be the recall. With a rare positive class, accuracy mostly measures "
                "the negative class."
            ),
            f"Yes: an accuracy gives no information about the {story.positive} {story.cases}": (
                "It gives some. Every miss is a mistake, so the accuracy limits the number "
                "of misses."
            ),
        },
        f"{count} To miss them all is to make at least {positives} mistakes. So this is "
        f"{'possible' if wrong > positives else 'not possible'}. Its accuracy, {number(accuracy)}, "
        f"is {'below' if wrong > positives else 'above'} the baseline, {number(baseline)}.",
        rubric=[
            f"Compares its {wrong} mistakes with the {positives} positive cases, or its accuracy "
            "with their baseline.",
            "Concludes from this that it is "
            f"{'possible' if wrong > positives else 'not possible'}, or what follows from their "
            "baseline.",
        ],
    )
    return Problem(
        f"{story.classifier} is tried on {n} {story.cases}. Of these, {positives} are "
        f"{story.positive} and the others are {story.negative}. A report says: “Its accuracy is "
        f"{number(100 * accuracy)}%, so it finds nearly all the {story.positive} {story.cases}.”",
        [base, flaw],
    )
