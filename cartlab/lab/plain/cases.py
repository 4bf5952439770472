"""What a step's check is made of, and the small tables and trees that the checks share."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Case:
    """One call of the reader's function.

    `mistakes` pairs each piece of advice with what gives the mistake away: a wrong result, a test
    of the result, a kind of error, or words of its message. `about` is said for any other result.
    """

    call: str
    given: dict[str, Any]
    expected: Any
    about: str
    mistakes: list[tuple[Any, str]] = field(default_factory=list)


@dataclass(frozen=True)
class Step:
    functions: tuple[str, ...]
    cases: list[Case]


def emails(*rows: tuple[float, float]) -> list[dict[str, float]]:
    return [{"links": links, "capitals": capitals} for links, capitals in rows]


def labels(letters: str) -> list[str]:
    return [{"h": "ham", "s": "spam"}[letter] for letter in letters]


def leaf(prediction: Any, loss: float = 0) -> dict[str, Any]:
    return {"prediction": prediction, "loss": loss}


def node(own: dict[str, Any], split: tuple[str, float], left: Any, right: Any) -> dict[str, Any]:
    return own | {"split": split, "left": left, "right": right}


def spread(y: list[float]) -> float:
    return max(y) - min(y)


def lowest_leaf(y: list[float]) -> dict[str, Any]:
    return leaf(min(y))


# Other functions than the reader's own, to see whether an argument is really used.
OTHERS = {"spread": spread, "lowest_leaf": lowest_leaf}
SPREAD = "Here the impurity is `spread`: the largest value minus the smallest."
