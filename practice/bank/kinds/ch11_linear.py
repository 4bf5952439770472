"""Chapter 11: probabilities and odds in logistic regression, and the SVM's hinge loss."""

import math
from fractions import Fraction
from random import Random

import numpy as np
from scipy.special import logit
from sklearn.metrics import hinge_loss

import cartlab as cl
from practice.bank.drills import drill
from practice.bank.question import Mistake, Question
from practice.bank.writing import equals, listed, number, signed, table


def probability(weights: list[float], intercept: float, x: list[float]) -> float:
    """Return what `cl.LogisticRegression` predicts, if it has these coefficients."""
    model = cl.LogisticRegression().fit(np.eye(2, len(x)) + 0.5, [0, 1])
    model.coef_, model.intercept_ = np.array([weights]), np.array([intercept])
    return float(model.predict_proba([x])[0, 1])


@drill(
    11,
    "A probability from logistic regression",
    "logistic-regression-log-odds-and-the-sigmoid",
    marks=3,
    minutes=3,
    main=True,
)
def logistic_probability(rng: Random) -> Question | None:
    w = [rng.choice([0.5, 1, 1.5]), rng.choice([-1, -0.5, 0.5])]
    b, x = rng.choice([-3, -2, -1, 1]), [float(rng.randint(1, 4)) for _ in w]
    s = w[0] * x[0] + w[1] * x[1] + b
    if not 0 < abs(s) <= 2.5:
        return None
    answer = 1 / (1 + math.exp(-s))
    return Question(
        f"A logistic regression has the weights ({listed(w)}) and the intercept {number(b)}. What "
        f"**probability of the positive class** does it give to the row ({listed(x)})?",
        answer,
        f"The score is {number(w[0])} × {number(x[0])} + {signed(w[1])} × {number(x[1])} + "
        f"{signed(b)} = {number(s)}. So the probability is 1 / (1 + exp({number(-s)})) "
        f"{equals(answer)}.",
        [
            Mistake(s, "That is the score, or log odds. Put it into the sigmoid function."),
            Mistake(math.exp(s), "Those are the odds. The probability is odds / (1 + odds)."),
            Mistake(1 - answer, "That is for the negative class. Check the sign in exp(−s)."),
            Mistake(1 / (1 + math.exp(b - s)), "You left out the intercept."),
        ],
        lambda: probability(w, b, x),
        method=[f"Finds the score, {number(s)}.", "Puts their score into 1 / (1 + exp(−s))."],
    )


@drill(11, "An odds ratio", "odds-ratios-and-the-decision-boundary", marks=3, minutes=3)
def odds_ratio(rng: Random) -> Question:
    p, ratio = Fraction(rng.randrange(5, 85, 5), 100), rng.randint(2, 8)
    odds = p / (1 - p)
    answer = ratio * odds / (1 + ratio * odds)
    return Question(
        f"In a logistic regression, smoking has an odds ratio of {ratio}. The model gives a "
        f"non-smoker a probability of disease of {number(p)}. What **probability** does it give a "
        "smoker whose other features are the same?",
        answer,
        f"The non-smoker's odds are {number(p)} / {number(1 - p)} = {odds}. The smoker's odds are "
        f"{ratio} × {odds} = {ratio * odds}. The probability is odds / (1 + odds) "
        f"{equals(answer)}.",
        [
            Mistake(ratio * p, "An odds ratio multiplies the odds, and not the probability."),
            Mistake(ratio * odds, "Those are the new odds. The probability is odds / (1 + odds)."),
            Mistake(
                ratio * p / (1 + ratio * p), "First turn the probability into odds: p / (1 − p)."
            ),
        ],
        lambda: probability([math.log(ratio)], logit(float(p)), [1]),
        method=[
            f"Turns the probability into odds, and multiplies by {ratio}.",
            "Turns their new odds into a probability.",
        ],
        magnifies=ratio,
    )


@drill(11, "The hinge loss", "soft-margin-slack-and-hinge-loss", marks=3, minutes=3)
def total_hinge_loss(rng: Random) -> Question:
    ys = rng.sample([1, 1, -1, -1], 4)
    margins = rng.sample(
        [rng.randint(11, 25), *rng.sample(range(1, 10), 2), -rng.randint(1, 15)], 4
    )
    ms = [Fraction(m, 10) for m in margins]
    scores = [y * m for y, m in zip(ys, ms, strict=True)]
    losses = [max(1 - m, Fraction()) for m in ms]
    answer = sum(losses, Fraction())
    return Question(
        "An SVM gives these scores to four rows. The labels are 1 and −1."
        + table(["label", "score"], *zip(ys, scores, strict=True))
        + "What is the **sum of their hinge losses**?",
        answer,
        f"Multiply each score by its label, which gives m = {listed(ms)}. The hinge loss is "
        f"max(0, 1 − m). So the sum is {listed(losses, ' + ')} {equals(answer)}.",
        [
            Mistake(answer / 4, "That is the mean. The question asks for the sum."),
            Mistake(4 - sum(ms), "A hinge loss is never negative. If m is above 1, the loss is 0."),
            Mistake(1 - min(ms), "A row on the right side also has a loss, if m is below 1."),
            Mistake(
                sum(max(Fraction(), 1 - s) for s in scores),
                "First multiply each score by its label.",
            ),
        ],
        lambda: 4 * hinge_loss(ys, [float(s) for s in scores]),
        method=[
            "Multiplies each score by its label.",
            "Adds max(0, 1 − m) for each of their products m.",
        ],
    )
