"""Match the rows of several inputs, and match new columns to those of training."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any

import pandas as pd

from cartlab.columns.containers import are_positions, as_frame, has_names
from cartlab.columns.messages import listing, warn

if TYPE_CHECKING:
    from cartlab.columns.features import Column


def check_order(**inputs: Any) -> None:
    """Refuse two pandas inputs that hold the same rows in different orders.

    Indexes with different labels are paired by position, because one of them is usually new, as
    in pd.DataFrame(array) or pd.Series(predictions).
    """
    for (first, theirs), (name, index) in combinations(_indexes(inputs), 2):
        if len(index) != len(theirs) or index.equals(theirs):
            continue
        starts = (
            f"The index of {first} starts {listing(theirs[:3])}, and that of {name} starts "
            f"{listing(index[:3])}."
        )
        by_position = f"If the order is already right, pass {name}.to_numpy()."
        if index.isin(theirs).all() and theirs.isin(index).all():
            by_index = f"To pair the rows by index, pass {name}.loc[{first}.index]."
            if not index.is_unique:
                by_index = "To pair the rows, keep both in one table while you sort or shuffle it."
            raise ValueError(
                f"{starts} They hold the same rows in another order. {by_index} {by_position}"
            )
        # A new index is sorted, and so are the folds of it that scikit-learn makes.
        are_shuffled = not (index.is_monotonic_increasing or theirs.is_monotonic_increasing)
        if are_shuffled and index.dtype == theirs.dtype:
            warn(
                f"{starts} They may be different rows, but they are paired by position. Take both "
                f"from the same split. {by_position}"
            )


def _indexes(inputs: dict[str, Any]) -> Iterator[tuple[str, pd.Index]]:
    for name, value in inputs.items():
        if isinstance(value, dict):
            if any(isinstance(column, pd.Series) for column in value.values()):
                yield f"pd.DataFrame({name})", pd.DataFrame(value).index
        elif isinstance(value, pd.Series | pd.DataFrame):
            yield name, value.index


def match_columns(X: Any, columns: Sequence["Column"]) -> pd.DataFrame:
    """Return the training columns of `X`: by name if both tables have names, else by position."""
    frame, names = as_frame(X), [column.name for column in columns]
    if isinstance(X, list | tuple) and set(getattr(X[0], "_fields", ())) >= set(names):
        return pd.DataFrame(X)[names]  # Named tuples, as itertuples makes them.
    if frame.columns.tolist() == names:  # The usual case needs no selection, which is slow.
        return frame
    lacking = [column for column in columns if column.name not in frame.columns]
    are_numbered = are_positions(names), are_positions(frame.columns)
    if has_names(X) and not lacking and not all(are_numbered):
        return frame[names]
    if not any(are_numbered):
        raise ValueError(_lacks(lacking, frame))
    if frame.shape[1] != len(names):
        raise ValueError(
            f"X has {frame.shape[1]} columns, but the model was fitted on {len(names)}. "
            "Pass the same columns in the same order."
        )
    return frame


def _lacks(lacking: list["Column"], frame: pd.DataFrame) -> str:
    # Filling in zeros is right only for a dummy, so any other column is named first.
    names = [column.name for column in lacking if not column.is_dummy]
    remedy = "Add or rename columns so that the names match."
    if not names:
        names = [column.name for column in lacking]
        remedy = (
            "If they come from pd.get_dummies, it made columns only for the categories of these "
            "rows. Encode new rows with pd.get_dummies(new_rows).reindex(columns=X_train.columns, "
            f"fill_value=0), and without drop_first. Otherwise: {remedy}"
        )
    return (
        f"X lacks {listing(names)}, which the model was fitted on. "
        f"Its columns are {listing(frame.columns)}. {remedy}"
    )
