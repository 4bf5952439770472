"""Names, IDs and row numbers, with which a tree can memorise its training rows."""

import re
from typing import Any

import pandas as pd

from cartlab.columns.messages import show, warn

NO_NAME = re.compile(r"(Unnamed: [\d.]+)?")
ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|no|nr|number|index|key)\.?|row|obs|case|record|sample|serial|#)"
    r"|.*[a-z](Id|ID|No)|.*(번호|編號|编号)"
)
DROP = "Names and IDs say nothing about new rows: drop the column."


def are_identifiers(n_values: int, n_rows: int, declared: bool = False) -> bool:
    """Tell whether a column has so many different values that most new rows would have new ones."""
    nearly_all_differ = n_values >= 10 and n_values >= 0.9 * n_rows
    return nearly_all_differ or (not declared and n_values >= 50 and n_values > 0.35 * n_rows)


def warn_of_identifiers(levels: list[Any], n_rows: int, where: str) -> None:
    warn(
        f"{where} has {len(levels):,} different values in {n_rows:,} rows, such as "
        f"{show(levels[0])}. {DROP}"
    )


def warn_of_row_numbers(frame: pd.DataFrame) -> None:
    """Warn of a column of whole numbers that its name and its values both show to be an ID."""
    for name in frame.columns.tolist():
        is_unnamed = NO_NAME.fullmatch(str(name))
        if not (is_unnamed or ID_NAME.fullmatch(str(name))) or frame[name].dtype.kind not in "iuf":
            continue
        numbers = frame[name].dropna()
        if numbers.empty or (numbers % 1 != 0).any():
            continue
        if is_unnamed and numbers.is_unique:
            warn(
                f"Column {show(name)} has no name and looks like row numbers, such as "
                f"{show(numbers.iloc[0])}. Drop it, or use pd.read_csv(..., index_col=0)."
            )
        elif are_identifiers(numbers.nunique(), len(numbers)):
            warn_of_identifiers(numbers.unique().tolist(), len(numbers), f"Column {show(name)}")
