"""Chapter 4: flaws in a reported score, and what decides its standard error."""

from random import Random

from practice.bank.drills import drill
from practice.bank.material.choices import choose
from practice.bank.problem import Problem

CHOSE = "The same rows were used to choose the model and to measure it"
FITTED = "The same rows were used to fit the model and to measure it"
FRESH = "The rows that measured the model had no part in fitting or choosing it"
# The set that chose the model, the set that measured it, and what matters about that.
USES = [
    ("validation", "test", FRESH),
    ("validation", "test", FRESH),
    ("test", "test", CHOSE),
    ("validation", "validation", CHOSE),
    ("validation", "training", FITTED),
]
EFFECTS = {
    CHOSE: "The winner was probably lucky on those rows, so it looks better than it is.",
    FITTED: "The model has learnt details of those rows, so it looks better than it is.",
    FRESH: "For the model, those rows are like new cases.",
}


@drill(
    4,
    "Find the flaw in a reported score",
    "the-winners-curse",
    marks=3,
    minutes=3,
    main=True,
    reasoning=True,
)
def which_rows_measured_it(rng: Random) -> Problem:
    chose, measured, reason = rng.choice(USES)
    name, percent = rng.choice(
        [("accuracy", rng.randint(82, 95)), ("error rate", rng.randint(5, 18))]
    )
    fair = "It is neither too high nor too low"
    answer = fair if reason == FRESH else f"It is too {'high' if name == 'accuracy' else 'low'}"
    fact = (
        f"The training set fitted the model, the {chose} set chose it, and the {measured} set "
        "measured it."
    )
    bias = choose(
        f"We want to know the {name} on new cases. **On average**, what is true of an "
        "estimate that "
        "is made in this way?",
        answer,
        dict.fromkeys([fair, "It is too high", "It is too low"], f"{fact} {EFFECTS[reason]}"),
        f"{fact} So the estimate is {'fair' if reason == FRESH else 'too good'} on average.",
    )
    why = choose(
        "Give the **reason**.",
        reason,
        dict.fromkeys(EFFECTS, fact)
        | {
            "The test set and the validation set have fewer rows than the training set": (
                "Fewer rows make an estimate noisier. They do not make it wrong on average."
            )
        },
        f"{fact} {EFFECTS[reason]}",
        rubric=[f"Says, in any words: {reason}.", f"Explains the effect: {EFFECTS[reason]}"],
    )
    return Problem(
        "A report says: “We divided our rows at random into a training set, a validation set and a "
        f"test set. We fitted {rng.choice([20, 30, 50])} models on the training set. We kept "
        "the model "
        f"that did best on the {chose} set. Its {name} on the {measured} set is {percent}%.”",
        [bias, why],
    )


# Each step of a study: done soundly, done with a leak, the leak, and the remedy.
STEPS = [
    (
        "The features are blood tests, and the medicines given before the diagnosis.",
        "The features are blood tests, and the medicines given after the diagnosis.",
        "A feature is not known until the label is known",
        "use only the features that are known when the prediction is made",
    ),
    (
        "We put a random quarter of the patients, with all their rows, in the test set.",
        "We put a random quarter of the rows in the test set.",
        "Rows of one patient are in both the training set and the test set",
        "keep all the rows of a patient on one side of the split",
    ),
    (
        "We kept the {k} features that best predict the label in the training set.",
        "We kept the {k} features that best predict the label in the whole table.",
        "The labels of the test set helped to build the model",
        "choose the features on the training set alone",
    ),
]


@drill(4, "Find the leak", "data-leakage", marks=3, minutes=3, reasoning=True)
def find_the_leak(rng: Random) -> Problem:
    bad, k = rng.randrange(len(STEPS)), rng.choice([5, 10, 20])
    steps = [step[j == bad].format(k=k) for j, step in enumerate(STEPS)]
    steps.append("We fitted a model on the training set, and measured it once on the test set.")
    _, _, leak, remedy = STEPS[bad]
    helps = "That helps the model on the test rows, but it cannot help for a new patient."
    sound = [f"Step {j + 1} is sound. It is right to {step[3]}." for j, step in enumerate(STEPS)]
    which = choose(
        "**Which step** causes data leakage?",
        f"Step {bad + 1}",
        {
            f"Step {j}": why
            for j, why in enumerate([*sound, "Step 4 is sound. It uses the test set once."], 1)
        },
        f"Step {bad + 1} gives the model information that it will not have in real use.",
    )
    why = choose(
        "**Why** does that step make the test accuracy too high?",
        leak,
        {step[2]: why for step, why in zip(STEPS, sound, strict=True)}
        | {
            "A quarter of the data is too little for a test set": (
                "A small test set makes an estimate noisy. It does not make it too high."
            )
        },
        f"{leak}. {helps} The remedy is to {remedy}.",
        rubric=[
            f"Says, in any words: {leak}.",
            f"Explains the effect, and not only a remedy: {helps}",
        ],
    )
    return Problem(
        "A study predicts the diagnosis of a new patient. Its table has "
        f"{rng.randrange(200, 900, 50)} patients, with "
        f"{rng.randint(3, 5)} very similar rows for each. Its report gives these steps.\n\n"
        + "\n".join(f"{j}. {step}" for j, step in enumerate(steps, 1)),
        [which, why],
    )


SIZES = {
    1: "About the same",
    4: "About half as large",
    16: "About a quarter as large",
    1 / 4: "About twice as large",
    1 / 16: "About four times as large",
}


@drill(
    4,
    "Predict: the test set changes",
    "sample-size-how-large-must-a-test-set-be",
    marks=3,
    minutes=3,
    reasoning=True,
)
def change_the_test_set(rng: Random) -> Problem:
    name, own, other = rng.choice([("recall", "ill", "healthy"), ("specificity", "healthy", "ill")])
    first = {"ill": rng.randrange(80, 220, 20), "healthy": rng.randrange(400, 1000, 100)}
    factors = dict(zip((own, other), rng.sample([1, 4, 1 / 4], 2), strict=True))
    second = {group: round(n * factors[group]) for group, n in first.items()}
    counts = (
        f"The {name} is a proportion of the {own} patients, so n is first {first[own]} and then "
        f"{second[own]}."
    )
    root = (
        "The standard error is √(p (1 − p) / n). So four times the cases give half the "
        "standard error."
    )
    size = choose(
        f"How large is the **standard error** of the {name} in the second test set, compared with "
        "the first?",
        SIZES[factors[own]],
        dict.fromkeys(SIZES.values(), f"{counts} {root}"),
        f"If the {name} is 0.8, for example, its standard error is first "
        f"{0.4 / first[own] ** 0.5:.4f} and then {0.4 / second[own] ** 0.5:.4f}.",
        difficulty=factors[own] == 1,
    )
    reason = "It is proportional to {}, where n counts {} patients".format
    why = choose(
        "Give the **reason**.",
        reason("1 / √n", f"the {own}"),
        {reason("1 / √n", group): counts for group in (f"the {other}", "all the")}
        | {reason("1 / n", group): root for group in ("the ill", "the healthy", "all the")},
        f"{counts} {root}",
        rubric=[
            f"Says that only the {own} patients count.",
            "Applies 1 / √n, or the whole formula, to the change in their n.",
        ],
    )
    return Problem(
        f"We measure the {name} of one classifier on two test sets. The positive class is "
        "*ill*. The "
        f"true {name} is the same for both.\n\n"
        + "\n".join(
            f"- The {which} has {n['ill']} ill and {n['healthy']} healthy patients."
            for which, n in (("first", first), ("second", second))
        ),
        [size, why],
    )
