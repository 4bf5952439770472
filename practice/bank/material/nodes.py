"""Class counts and their impurities, for the drills on splits."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random

from practice.bank.writing import listed

Counts = Sequence[int]
Impurity = Callable[[Counts], float | Fraction]
MIDPOINT = "That is a value from the table. CART takes the midpoint of two neighbouring values."


def draw_node(rng: Random, n_classes: int, sizes: Sequence[int] = (8, 10, 16, 20, 25)) -> Counts:
    """Return counts of 1 or more that add up to one of the `sizes`."""
    size = rng.choice(sizes)
    ends = [0, *sorted(rng.sample(range(1, size), n_classes - 1)), size]
    return [ends[k + 1] - ends[k] for k in range(n_classes)]


def merged(*nodes: Counts) -> Counts:
    return [sum(counts) for counts in zip(*nodes, strict=True)]


def written(counts: Counts) -> str:
    return f"({listed(counts)})"


def proportions(counts: Counts) -> list[Fraction]:
    return [Fraction(count, sum(counts)) for count in counts]


def error(counts: Counts) -> Fraction:
    return 1 - max(proportions(counts))


def gini(counts: Counts) -> Fraction:
    return Fraction(1) - sum(p**2 for p in proportions(counts))


def entropy(counts: Counts, base: float = 2) -> float:
    return sum(p * math.log(1 / p, base) for p in proportions(counts) if p)


def weighted(impurity: Impurity, *children: Counts) -> float:
    """Return the children's impurities, averaged with their sizes as weights."""
    return float(sum(sum(child) * impurity(child) for child in children) / sum(merged(*children)))


def gain(impurity: Impurity, *children: Counts) -> float:
    return impurity(merged(*children)) - weighted(impurity, *children)


def gini_sum(counts: Counts) -> str:
    return "1 − " + " − ".join(f"({count}/{sum(counts)})²" for count in counts)


def entropy_sum(counts: Counts) -> str:
    n = sum(counts)
    return " + ".join(f"{count}/{n} × log₂({n}/{count})" for count in counts if count)
