"""Chapter 2: what an error rate says, and how thresholds, costs and base rates change things."""

from itertools import accumulate
from random import Random

import cartlab as cl
from practice.bank.drills import drill
from practice.bank.material.choices import FALLS, RISES, SAME, choose, direction
from practice.bank.material.graphs import densities_figure
from practice.bank.problem import Problem
from practice.bank.question import Question
from practice.bank.writing import table

NULL = "The null hypothesis is that a person is healthy."
AREAS = {
    "FP": ("Type I error rate, α", "healthy people who are flagged"),
    "FN": ("Type II error rate, β", "ill people who are not flagged"),
    "TP": ("power", "ill people who are flagged"),
    "TN": ("specificity", "healthy people who are not flagged"),
}
# A change, what it does to the two error rates, and why.
CHANGES = [
    (
        "The threshold moves to the right.",
        "α falls and β rises",
        "Fewer people are flagged, both healthy and ill.",
    ),
    (
        "The threshold moves to the left.",
        "α rises and β falls",
        "More people are flagged, both healthy and ill.",
    ),
    (
        "The ill people's curve moves to the right.",
        "α stays the same and β falls",
        "More ill people are flagged, and α depends only on the healthy people.",
    ),
    (
        "The healthy people's curve moves to the left.",
        "α falls and β stays the same",
        "Fewer healthy people are flagged, and β depends only on the ill people.",
    ),
]


@drill(
    2,
    "Read the two error rates in a picture",
    "the-trade-off-between-the-two-errors",
    marks=2,
    minutes=2,
    reasoning=True,
)
def read_the_areas(rng: Random) -> Problem:
    names, cell = dict(zip(AREAS, rng.sample(range(1, 5), 4), strict=True)), rng.choice(list(AREAS))
    change, effect, because = rng.choice(CHANGES)
    area = choose(
        f"**Which area** is the {AREAS[cell][0]}?",
        f"Area {names[cell]}",
        {
            f"Area {names[k]}": f"Those are the {who}. That is the {name}."
            for k, (name, who) in AREAS.items()
        },
        f"We need the {AREAS[cell][1]}. The flagged people are on the right of the threshold.",
    )
    moved = choose(
        f"{change} Nothing else moves. What happens to the **Type I error rate** α and the **Type "
        "II error rate** β?",
        effect,
        {option: because for _, option, _ in CHANGES} | {"α falls and β falls": because},
        f"α is area {names['FP']}, and β is area {names['FN']}. {because}",
    )
    return Problem(
        "The curves show the scores of ill people and of healthy people. Each curve has a "
        "total area "
        f"of 1. A test flags a person whose score is at least the threshold. {NULL}",
        [area, moved],
        densities_figure(names, rng.choice([154, 160, 166])),
    )


RATES = {
    "Type I error rate": "{}% of the healthy people get a positive result",
    "false discovery rate": "{}% of the people with a positive result are healthy",
    "Type II error rate": "{}% of the ill people get a negative result",
    "power": "{}% of the ill people get a positive result",
    "positive predictive value": "{}% of the people with a positive result are ill",
}
# A rate, and the one that people take it for.
CONFUSED = [
    ("Type I error rate", "false discovery rate"),
    ("false discovery rate", "Type I error rate"),
    ("power", "positive predictive value"),
    ("positive predictive value", "power"),
    ("Type II error rate", "Type I error rate"),
]


@drill(2, "Find the flaw in a leaflet", "the-base-rate-fallacy", marks=2, minutes=2, reasoning=True)
def what_a_rate_says(rng: Random) -> Question:
    given, taken_for = rng.choice(CONFUSED)
    percent = rng.randint(2, 25) if "rate" in given else rng.randint(70, 95)
    says = {name: sentence.format(percent) for name, sentence in RATES.items()}
    group = says[given].split("% of ")[1].split(" get ")[0].split(" are ")[0]
    return choose(
        f"A leaflet describes a test for a disease. {NULL} The leaflet says: “The {given} is "
        f"{percent}%. So {says[taken_for]}.”\n\nIts first sentence is true, but its second "
        "does not "
        f"follow. What does the {percent}% **really mean**?",
        says[given],
        {sentence: f"That sentence describes the {name}." for name, sentence in says.items()},
        f"The {given} is a proportion of {group}. The leaflet describes the {taken_for}, which is "
        "a proportion of another group.",
        rubric=[
            f"Says that it is a percentage of {group}.",
            f"Gives the whole meaning, in any words: {says[given]}.",
        ],
    )


@drill(
    2, "Predict: the base rate changes", "the-base-rate-fallacy", marks=3, minutes=3, reasoning=True
)
def change_the_base_rate(rng: Random) -> Problem:
    before, after = rng.sample([rng.choice([1, 2, 3]), rng.choice([20, 25, 30, 40])], 2)
    recall, specificity = rng.choice([80, 85, 90]), rng.choice([90, 92, 95])
    name = rng.choice(
        [
            "precision",
            "false discovery rate",
            "Type I error rate",
            "precision",
            "false discovery rate",
            "Type II error rate",
        ]
    )
    is_rarer, is_within_a_class = after < before, name.startswith("Type")
    answer = SAME if is_within_a_class else FALLS if is_rarer == (name == "precision") else RISES

    def measured(percent: int) -> float:
        tp, tn = percent * recall, (100 - percent) * specificity
        cm = cl.ConfusionMatrix(tp=tp, fn=100 * percent - tp, fp=100 * (100 - percent) - tn, tn=tn)
        rates = {"Type I error rate": cm.fpr, "Type II error rate": cm.fnr}
        return (rates | {"precision": cm.precision, "false discovery rate": 1 - cm.precision})[name]

    more, fewer = (
        f"There are now {k} false positives for each true positive" for k in ("more", "fewer")
    )
    within = "It is a proportion of one true class, whose size does not matter"
    counts = (
        f"In 10000 people, TP goes from {before * recall} to {after * recall}, and FP from "
        f"{(100 - before) * (100 - specificity)} to {(100 - after) * (100 - specificity)}."
    )
    one_class = (
        f"The {name} is measured among the "
        f"{'healthy' if name == 'Type I error rate' else 'ill'} people alone."
    )
    both = f"The {name} is a proportion of the flagged people, who come from both classes."
    fact = one_class if is_within_a_class else f"{both} {counts}"
    effect = choose(
        f"What happens to its **{name}**?",
        answer,
        dict.fromkeys([RISES, FALLS, SAME], fact),
        f"The {name} is {measured(before):.3f} in the first clinic, and {measured(after):.3f} in "
        "the second.",
        by_cartlab=lambda: direction(measured(before), measured(after)),
    )
    rubric = [
        "Says that the flagged people include both true and false positives, or gives Bayes' rule.",
        "Says, or shows with numbers, that false positives become a "
        f"{'larger' if is_rarer else 'smaller'} part of them.",
    ]
    if is_within_a_class:
        rubric = [
            f"Says that {one_class[0].lower()}{one_class[1:]}",
            "Says that the size of that group does not affect it, or that it is 1 − "
            f"{'specificity' if name == 'Type I error rate' else 'sensitivity'}.",
        ]
    why = choose(
        "Give the **reason**.",
        within if is_within_a_class else more if is_rarer else fewer,
        dict.fromkeys([more, fewer, within], fact)
        | {
            "Each ill person is now harder or easier for the test to find": (
                "The sensitivity has not changed. Only the sizes of the two classes have."
            )
        },
        fact,
        rubric=rubric,
    )
    return Problem(
        f"A test for a disease has a sensitivity of {recall}% and a specificity of {specificity}%. "
        f"We take it from a clinic where {before}% of the people are ill to one where {after}% are "
        "ill. Its sensitivity and its specificity stay the same.",
        [effect, why],
    )


@drill(
    2,
    "Choose a threshold from the costs",
    "misclassification-costs-which-error-is-worse",
    marks=4,
    minutes=4,
    reasoning=True,
)
def choose_a_threshold(rng: Random) -> Problem | None:
    fps, fns = (list(accumulate(sorted(rng.sample(range(1, 16), 5)))) for _ in range(2))
    errors = dict(enumerate(zip(fps[::-1], fns, strict=True), 1))
    c_fp, c_fn = rng.sample([1, rng.choice([2, 3, 4, 5])], 2)
    costs = {t: c_fp * fp + c_fn * fn for t, (fp, fn) in errors.items()}
    best, fewest = min(costs, key=costs.__getitem__), min(errors, key=lambda t: sum(errors[t]))
    if best in (1, 5) or (best == fewest and rng.random() < 0.7):
        return None

    def cheapest() -> str:
        matrices = {
            t: cl.ConfusionMatrix(tp=99 - fn, fp=fp, fn=fn, tn=99 - fp)
            for t, (fp, fn) in errors.items()
        }
        return f"Threshold {min(matrices, key=lambda t: matrices[t].cost(c_fp, c_fn))}"

    sums = ([t, f"{c_fp} × {fp} + {c_fn} × {fn} = {costs[t]}"] for t, (fp, fn) in errors.items())
    which = choose(
        f"A Type I error costs {c_fp}, and a Type II error costs {c_fn}. **Which "
        "threshold** has the "
        "lowest total cost?",
        f"Threshold {best}",
        {
            f"Threshold {t}": f"Its total cost is {cost}, and another is lower."
            + " It makes the fewest errors, but they are not equally costly." * (t == fewest)
            for t, cost in costs.items()
        },
        "A Type I error is a false positive." + table(["threshold", "total cost"], *sums),
        by_cartlab=cheapest,
        losses=list(costs.values()),
        method=[f"Finds {c_fp} × FP + {c_fn} × FN for the thresholds."],
    )
    kind, cell, way = rng.choice(
        [("I", "false positives", "higher"), ("II", "false negatives", "lower")]
    )
    names = "A Type I error is a false positive, and a Type II error is a false negative."
    options = {
        f"A {side} one, because it gives fewer {errors}": names
        if errors != cell
        else f"Look at the table: a {way} threshold gives fewer {cell}."
        for side in ("higher", "lower")
        for errors in ("false positives", "false negatives")
    }
    why = choose(
        f"Now a Type {kind} error becomes 100 times as costly as it was. Should we choose a "
        "**higher "
        "or a lower** threshold than before? Give the reason.",
        f"A {way} one, because it gives fewer {cell}",
        options,
        f"{names} So we must now avoid {cell}, and a {way} threshold gives fewer of them.",
        rubric=[
            f"Says that we need fewer {cell}, or shows the new costs.",
            f"Concludes from this that the threshold must be {way}. With no reason, this earns "
            "nothing.",
        ],
    )
    return Problem(
        f"A test flags a person whose score is at least a threshold. {NULL} The table counts its "
        "errors at five thresholds."
        + table(["threshold", "FP", "FN"], *([t, *counts] for t, counts in errors.items())),
        [which, why],
    )
