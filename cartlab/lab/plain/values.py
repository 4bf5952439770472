"""Compare a reader's result with the expected one, and write both as Python."""

import json
import math
from numbers import Real
from typing import Any

WIDTH = 41  # characters that fit a phone
LONGEST = 1500
KINDS: dict[Any, str] = {
    type(None): "`None`",
    bool: "`True` or `False`",
    Real: "a number",
    str: "a string",
    dict: "a dictionary",
    list | tuple: "a list or a tuple",
}


def kind(value: Any) -> str:
    found = (name for each, name in KINDS.items() if isinstance(value, each))
    return next(found, f"of the type `{type(value).__name__}`")


def difference(got: Any, expected: Any, place: str = "result", close: float = 1e-9) -> str:
    """Return a sentence on the first place where two values differ, or "" if there is none."""
    subject = "The result" if place == "result" else f"`{place}`"
    if kind(got) != kind(expected):
        return f"{subject} is {kind(got)}, but it must be {kind(expected)}."
    if isinstance(expected, dict):
        if missing := [key for key in expected if key not in got]:
            return f"{subject} has no key `{one_line(missing[0])}`."
        if extra := [key for key in got if key not in expected]:
            return f"{subject} must not have the key `{one_line(extra[0])[:WIDTH]}`."
        keys = list(expected)
    elif isinstance(expected, list | tuple):
        if len(got) != len(expected):
            return f"{subject} has a length of {len(got)}, but it must have {len(expected)}."
        keys = list(range(len(expected)))
    elif is_equal(got, expected, close):
        return ""
    else:
        return f"{subject} is `{one_line(got)[:WIDTH]}`, but it must be `{one_line(expected)}`."
    inner = (difference(got[k], expected[k], f"{place}[{one_line(k)}]", close) for k in keys)
    return next(filter(None, inner), "")


def is_equal(got: Any, expected: Any, close: float) -> bool:
    if not isinstance(expected, Real):
        return got == expected
    if math.isnan(expected):
        return got != got
    return abs(got - expected) <= close * max(1, abs(float(expected)))


def one_line(value: Any) -> str:
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, float):
        return repr(float(f"{value:.12g}"))
    if isinstance(value, dict | list | tuple):
        start, end = brackets(value)
        return start + ", ".join(key + one_line(item) for key, item in items(value)) + end
    return repr(value)


def brackets(value: Any) -> tuple[str, str]:
    return (
        ("{", "}") if isinstance(value, dict) else ("[", "]") if type(value) is list else ("(", ")")
    )


def items(value: Any) -> list[tuple[str, Any]]:
    if isinstance(value, dict):
        return [(f"{one_line(key)}: ", item) for key, item in value.items()]
    return [("", item) for item in value]


def written(value: Any, indent: str = "") -> str:
    """Return a value as Python, with a line for each part of a long table or a tree."""
    plain = repr(value)
    if len(plain) > LONGEST or "{...}" in plain or "[...]" in plain:  # It is huge, or holds itself.
        return plain[:LONGEST] + " …" * (len(plain) > LONGEST)
    line = one_line(value)
    if len(line) <= WIDTH or not isinstance(value, dict | list | tuple):
        return line
    if not any(isinstance(item, dict | list) for _, item in items(value)):
        return line
    inside, (start, end) = indent + "  ", brackets(value)
    parts = "".join(f"{inside}{k}{written(item, inside)},\n" for k, item in items(value))
    return f"{start}\n{parts}{indent}{end}"
