"""Check the value of a parameter."""

import math
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

from cartlab.columns.messages import listing, show


def check_number(
    name: str,
    value: Any,
    *,
    low: float | None = None,
    high: float | None = None,
    whole: bool = False,
    strict: bool = False,
) -> None:
    """Refuse anything but a finite number between the bounds, which `strict` excludes."""
    if (
        isinstance(value, Integral if whole else Real)
        and not isinstance(value, bool)
        and math.isfinite(value)
        and (low is None or (float(value) > low if strict else float(value) >= low))
        and (high is None or (float(value) < high if strict else float(value) <= high))
    ):
        return
    words = ("above", "below") if strict else ("at least", "at most")
    bounds = [f"{word} {at}" for word, at in zip(words, (low, high), strict=True) if at is not None]
    wanted = "a whole number" if whole else "a finite number"
    if bounds:
        wanted += " that is " + " and ".join(bounds)
    raise ValueError(f"{name} must be {wanted}, not {show(value)}.")


def check_choice(name: str, value: Any, choices: Iterable[Any]) -> None:
    """Refuse a value that is not one of the choices."""
    choices = list(choices)
    if value not in choices:
        raise ValueError(f"{name} must be one of {listing(choices, 20)}, not {show(value)}.")
