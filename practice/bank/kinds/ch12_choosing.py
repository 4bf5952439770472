"""Chapter 12: choosing a model by its cost, and comparing it with having no model."""

from fractions import Fraction
from random import Random

import cartlab as cl
from practice.bank.drills import drill
from practice.bank.question import Mistake, Question
from practice.bank.writing import equals, table

MODELS = ["Tree", "Forest", "Logistic regression", "SVM"]


@drill(12, "The model with the lowest cost", "step-3-choose-by-cost", marks=3, minutes=3, main=True)
def cheapest_model(rng: Random) -> Question | None:
    c_fp, c_fn = rng.sample([1, rng.choice([3, 4, 5, 10])], 2)
    errors = {name: (rng.randint(1, 15), rng.randint(1, 15)) for name in MODELS}
    costs = {name: c_fp * fp + c_fn * fn for name, (fp, fn) in errors.items()}
    best = min(costs, key=costs.__getitem__)
    fewest = min(map(sum, errors.values()))
    if sum(errors[best]) == fewest or len(set(errors.values())) < len(MODELS):
        return None

    def why(name: str) -> str:
        said = f"Its total cost is {costs[name]}, and another is lower."
        if sum(errors[name]) == fewest:
            return f"{said} It makes the fewest errors, but the two errors have different costs."
        swapped = {k: c_fn * fp + c_fp * fn for k, (fp, fn) in errors.items()}
        return said + " You may have swapped the costs." * (swapped[name] == min(swapped.values()))

    matrices = {
        k: cl.ConfusionMatrix(tp=50 - fn, fp=fp, fn=fn, tn=150 - fp)
        for k, (fp, fn) in errors.items()
    }
    sums = ([k, f"{c_fp} × {fp} + {c_fn} × {fn} = {costs[k]}"] for k, (fp, fn) in errors.items())
    return Question(
        f"A false positive costs {c_fp}, and a false negative costs {c_fn}. Four models make these "
        "errors in their out-of-fold predictions for the same rows."
        + table(["model", "FP", "FN"], *([name, *counts] for name, counts in errors.items()))
        + "**Which model** has the lowest cost?",
        best,
        "Multiply each kind of error by its cost." + table(["model", "total cost"], *sums),
        [Mistake(name, why(name)) for name in MODELS if name != best],
        lambda: min(MODELS, key=lambda name: matrices[name].cost(c_fp, c_fn)),
        losses=list(costs.values()),
        method=["Finds the total cost of each model.", "Takes the model with their lowest cost."],
    )


@drill(12, "The saving over having no model", "what-best-means", marks=4, minutes=4)
def saving_over_baseline(rng: Random) -> Question | None:
    n, c_fn = rng.choice([200, 400, 500]), rng.choice([3, 5, 10, 20])
    positives, fp, fn = rng.randrange(20, 100, 10), rng.randint(5, 30), rng.randint(1, 8)
    cost, nobody, everybody = fp + c_fn * fn, c_fn * positives, n - positives
    if cost >= min(nobody, everybody) or nobody == everybody:
        return None
    better, worse = sorted([nobody, everybody])
    answer = Fraction(100 * (better - cost), n)

    def cost_of(fp: int, fn: int) -> float:
        cm = cl.ConfusionMatrix(tp=positives - fn, fp=fp, fn=fn, tn=n - positives - fp)
        return 100 * cm.cost(1, c_fn) / cm.n

    return Question(
        f"A test set has {n} patients, and {positives} are sick. A model gives {fp} false "
        f"positives and {fn} false negatives. A false positive costs 1, and a false negative costs "
        f"{c_fn}. With no model, you flag everybody or nobody, whichever costs less. How much does "
        "the model **save per 100 patients**?",
        answer,
        f"Flagging everybody costs {everybody}. Flagging nobody costs {c_fn} × {positives} = "
        f"{nobody}. So the baseline costs {better}. The model costs {fp} + {c_fn} × {fn} = {cost}. "
        f"The saving is 100 × ({better} − {cost}) / {n} {equals(answer)}.",
        [
            Mistake(better - cost, f"That is the saving for all {n} patients. Give it per 100."),
            Mistake(
                Fraction(100 * cost, n),
                "That is the model's cost. Subtract it from the baseline's.",
            ),
            Mistake(Fraction(100 * (worse - cost), n), "You used the baseline that costs more."),
            Mistake(answer / 100, "That is the saving for one patient. Multiply it by 100."),
        ],
        lambda: min(cost_of(n - positives, 0), cost_of(0, positives)) - cost_of(fp, fn),
        method=[
            f"Finds the cost of the cheaper baseline, {better}.",
            f"Finds the model's cost, {cost}.",
            "Gives the difference of their costs per 100 patients.",
        ],
        places=2,
        magnifies=200,
    )
