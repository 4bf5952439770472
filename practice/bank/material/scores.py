"""A few cases with scores, for the drills on thresholds and curves."""

from fractions import Fraction
from random import Random

import cartlab as cl
from practice.bank.writing import listed


def draw_ranking(rng: Random, n_positive: int, n_negative: int) -> list[int]:
    """Return labels from the highest score down, for a score that is better than chance."""
    labels = [1] * n_positive + [0] * n_negative
    return sorted(labels, key=lambda label: -rng.gauss(label, 1))


def draw_scores(rng: Random, n_positive: int, n_negative: int) -> tuple[list[int], list[int]]:
    """Return the scores of the positive and the negative cases, from 1 to 9 and with ties."""
    positives = sorted(rng.randint(3, 9) for _ in range(n_positive))
    return positives, sorted(rng.randint(1, 7) for _ in range(n_negative))


def in_words(positives: list[int], negatives: list[int]) -> str:
    return (
        f"A test gives these scores.\n\n- Ill patients (positive): {listed(positives)}\n"
        f"- Healthy patients (negative): {listed(negatives)}\n\n"
    )


def flagged(scores: list[int], threshold: int) -> Fraction:
    """Return the proportion of the scores that reach the threshold."""
    return Fraction(sum(score >= threshold for score in scores), len(scores))


def curve_of(positives: list[int], negatives: list[int]) -> cl.ThresholdCurve:
    labels = [1] * len(positives) + [0] * len(negatives)
    return cl.ThresholdCurve.from_scores(labels, positives + negatives)


def curve_of_ranking(labels: list[int]) -> cl.ThresholdCurve:
    return cl.ThresholdCurve.from_scores(labels, range(len(labels), 0, -1))
