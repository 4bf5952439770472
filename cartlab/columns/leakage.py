"""Notice the target among the features, where a model only has to copy it."""

import re
from typing import Any

import numpy as np
import pandas as pd

from cartlab.columns.containers import as_series, factorize, holds_numbers
from cartlab.columns.features import Table
from cartlab.columns.messages import listing, warn

FEW_ROWS = 20  # In fewer rows than this, a column can follow y by chance, or to make an example.
FEW_COLUMNS = 3  # In an example of so few columns, y is often a threshold on one of them.


def check_target_is_apart(table: Table, y: Any) -> None:
    """Refuse a column that is y by its name and its values. Warn if only its values are y's."""
    y, values = as_series(y, "y"), table.values
    if values.shape[1] < 2:
        return
    step = max(1, len(y) // 30)
    suspects = _follows(values[::step], y.iloc[::step])  # A look at a few rows rules out most.
    suspects |= [column.name == y.name for column in table.columns]
    if not suspects.any():
        return
    n_varying = np.count_nonzero(np.fmin.reduce(values) < np.fmax.reduce(values))
    certain: list[Any] = []
    likely: list[Any] = []
    for at in np.flatnonzero(suspects) if n_varying > 1 else ():
        name, column = table.columns[at].name, values[:, at]
        n_values, is_same_name = pd.Series(column).nunique(), name == y.name
        if n_values < 2:
            continue
        if len(y) < FEW_ROWS:
            if is_same_name and _follows(column[:, np.newaxis], y)[0]:
                likely.append(name)
        elif _follows(column[:, np.newaxis], y)[0]:
            if _is_named_after(name, y.name):
                # An example's y = X["a"] ** 2 has the name "a" too.
                is_curve = n_values > len(y) / 4 and not np.array_equal(column, y)
                (likely if is_curve and n_varying == 2 else certain).append(name)
            elif _names_or_copies_labels(name, column, y):
                likely.append(name)
        elif is_same_name and n_varying > FEW_COLUMNS and _is_cut_from(column, y):
            is_code = n_values <= min(20, len(y) / 4)  # as in y = table["grade"] > 0
            (certain if is_code else likely).append(name)
    if certain:
        raise ValueError(
            f"X still holds the target y, as {listing(certain)}, so the model would only copy it. "
            f"Remove it with X.drop(columns={certain + likely}). If y is something else, give it "
            "its own name with y.rename('target')."
        )
    if likely:
        warn(
            f"{listing(likely)} in X may be the target y again, and then the model only has to "
            f"copy it. If so, remove it with X.drop(columns={likely})."
        )


def _follows(values: np.ndarray, y: pd.Series) -> np.ndarray:
    """Tell which columns can be computed from y. If y is a quantity, they must keep its order."""
    codes, labels = factorize(y, "y")
    order = codes.argsort()
    with np.errstate(over="ignore"):
        steps, is_new_label = np.diff(values[order], axis=0), np.diff(codes[order]) > 0
    follows = (steps[~is_new_label] == 0).all(axis=0)
    if len(labels) > len(y) / 4 and holds_numbers(y):  # Too few values repeat to show anything.
        between = steps[is_new_label]
        follows &= (between >= 0).all(axis=0) | (between <= 0).all(axis=0)
    return follows


def _is_named_after(name: Any, target: Any) -> bool:
    """Tell whether a name is the target's, alone or as in "disease_yes" and "log_price"."""
    if not isinstance(target, str) or not target:
        return target is not None and name == target
    return bool(re.search(rf"(^|[\W_]){re.escape(target)}($|[\W_])", str(name), re.IGNORECASE))


def _names_or_copies_labels(name: Any, column: np.ndarray, y: pd.Series) -> bool:
    """Tell whether a column that follows y tells its labels apart, or is a label's dummy."""
    sizes, labels = pd.Series(column).value_counts(), y.unique()
    is_dummy = len(sizes) == 2 and any(str(name).endswith(f"_{label}") for label in labels)
    by_chance = len(y) - sizes.iloc[0] < 3
    return (is_dummy or len(sizes) >= min(len(labels), 10)) and not by_chance


def _is_cut_from(column: np.ndarray, y: pd.Series) -> bool:
    """Tell whether y can be computed from a column, with one range of it for each label."""
    rows = pd.DataFrame({"x": column, "y": factorize(y, "y")[0]}).dropna().drop_duplicates()
    in_order = rows.sort_values("x")["y"]
    n_runs = int(np.count_nonzero(np.diff(in_order))) + 1
    return rows["x"].is_unique and 1 < n_runs == in_order.nunique() <= len(y) / 4
