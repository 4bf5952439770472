"""Two spellings of one value, such as "Yes" and "yes", which would count as two values."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

from cartlab.columns.containers import are_declared
from cartlab.columns.messages import show

MOST_LISTED = 30  # A message does not list more replacements than this.


def plain(value: Any) -> str:
    """Return a value as text without case, spaces, invisible characters or a full stop."""
    text = unicodedata.normalize("NFKC", str(value)).casefold()
    return "".join(filter(str.isprintable, text)).replace(" ", "").removesuffix(".")


def check_spellings(values: Sequence[Any], where: str, *columns: pd.Series) -> None:
    """Refuse two spellings among the different `values` of these columns, unless declared."""
    if not has_twins(values):
        return
    commonest_first = pd.concat([column.astype(object) for column in columns]).value_counts().index
    if twins := _twins(commonest_first, commonest_first, columns):
        twin, usual = next(iter(twins.items()))
        raise ValueError(
            f"{where} has both {show(usual)} and {show(twin)}. If they mean the same, merge them "
            f"with {_replacement(twins)}. If they differ, declare the values as categories with "
            'column.astype("category"), before you split the rows.'
        )


def check_spelt_as_in_training(
    unseen: Sequence[Any], known: Sequence[Any], where: str, column: pd.Series
) -> None:
    """Refuse a new value that is a training value in another spelling, unless both are declared."""
    if has_twins(known):  # Then spelling has a meaning in this column.
        return
    if twins := _twins(unseen, known, [column]):
        twin, usual = next(iter(twins.items()))
        raise ValueError(
            f"{where} holds {show(twin)}, which was written {show(usual)} in training. If they "
            f"mean the same, use {_replacement(twins)}. If they differ, declare both as "
            'categories: use column.astype("category") before you split the rows.'
        )


def has_twins(values: Sequence[Any]) -> bool:
    return len(set(map(plain, values))) < len(values)


def _twins(
    values: Iterable[Any], preferred: Iterable[Any], columns: Sequence[pd.Series]
) -> dict[Any, Any]:
    """Return, for each value that needs it, the first of the `preferred` that looks like it."""
    usual: dict[str, Any] = {}
    for value in preferred:
        usual.setdefault(plain(value), value)
    pairs = ((value, usual.get(plain(value), value)) for value in values)
    return {a: b for a, b in pairs if a != b and not are_declared([a, b], *columns)}


def _replacement(twins: dict[Any, Any]) -> str:
    if len(twins) > MOST_LISTED:
        return "column.str.strip().str.lower(), on the training rows and on all others"
    # Two ways to store an accent look the same, so show their codes.
    look_alike = any(
        unicodedata.normalize("NFD", str(a)) == unicodedata.normalize("NFD", str(b))
        for a, b in twins.items()
    )
    return f"column.astype(object).replace({ascii(twins) if look_alike else twins})"
