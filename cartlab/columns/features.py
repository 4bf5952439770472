"""Turn a table of features into one array of floats, and remember what each column meant."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from cartlab.columns import identifiers, misreads, spellings
from cartlab.columns.containers import as_frame, factorize, holds_numbers, is_declared, recode
from cartlab.columns.matching import match_columns
from cartlab.columns.messages import listing, show, warn

MAX_LEVELS = 10_000
EMPTIED = (
    "Look at the step that made it. For example, column.map gives a missing value for every "
    "value that is not spelt exactly as in its dict."
)

Result = TypeVar("Result")


@dataclass(frozen=True)
class Column:
    """A feature: its name (its index in an array) and, if it has categories, those `levels`.

    A column is `empty` if it had only missing values in training. It is never read again.
    The last two fields serve only to choose a message about new rows.
    """

    name: Any
    levels: tuple[Any, ...] | None = None
    ordered: bool = False
    empty: bool = False
    missing: float = field(default=0.0, compare=False)  # the proportion of the training rows
    is_dummy: bool = field(default=False, compare=False)  # 0 or 1, and named as by get_dummies


@dataclass(frozen=True, eq=False)
class Table:
    """Features as floats. A category is its position in `levels`, and a missing value is nan."""

    values: np.ndarray
    columns: tuple[Column, ...]


def read_features(X: Any) -> Table:
    """Check a training table, and decide which of its columns are numbers and which categories.

    >>> table = read_features([[1.5, "red"], [None, "blue"]])
    >>> table.values.tolist(), table.columns[1].levels
    ([[1.5, 1.0], [nan, 0.0]], ('blue', 'red'))
    """
    frame = as_frame(X)
    _check_shape(frame)
    misreads.check_header(frame)
    identifiers.warn_of_row_numbers(frame)
    if _is_plain(frame):
        values = frame.to_numpy(dtype=float)
        gaps = np.isnan(values)
        missing = gaps.mean(axis=0).tolist() if gaps.any() else [0.0] * frame.shape[1]
        columns = tuple(map(_number_column, frame, values.T, missing))
    else:
        columns, arrays = zip(*_each(_read_column, frame.items()), strict=True)
        values = np.column_stack(arrays)
    misreads.refuse_totals(values, [column.name for column in columns])
    misreads.warn_of_dummies([str(c.name) for c in columns if c.is_dummy], len(values))
    return Table(_checked(frame, values), columns)


def read_like(X: Any, columns: Sequence[Column], for_tree: bool = False) -> np.ndarray:
    """Encode new rows like the training rows. Columns match by name if both tables have names."""
    frame = match_columns(X, columns)
    _check_shape(frame)
    if _is_plain(frame) and all(c.levels is None and not c.empty for c in columns):
        values = frame.to_numpy(dtype=float)
    else:
        pairs = zip(columns, (series for _, series in frame.items()), strict=True)
        values = np.column_stack(_each(_encode_column, pairs))
    if for_tree and len(values) > 1:
        # In a few rows, a column that often had no value in training can be empty by chance.
        suspects = np.flatnonzero(np.isnan(values[:20]).all(axis=0)).tolist()
        unlikely = [at for at in suspects if columns[at].missing ** len(values) < 0.001]
        warn_of_empty([columns[at] for at in unlikely if frame.iloc[:, at].isna().all()])
    return _checked(frame, values)


def warn_of_empty(columns: Sequence[Column]) -> None:
    """Warn, on behalf of a tree, that these columns have no values."""
    if names := [column.name for column in columns]:
        warn(f"Every value of column {listing(names)} is missing, so it is not used. {EMPTIED}")


def refuse_categories(columns: Sequence[Column], model: str) -> None:
    """Refuse categories on behalf of a model that does arithmetic on its features."""
    for column in columns:
        if column.levels is not None:
            raise ValueError(
                f"{model} needs numbers, but column {show(column.name)} holds categories, such as "
                f"{show(column.levels[0])}. Give each its own 0/1 column with pd.get_dummies(X)."
            )


def require_numbers(
    values: np.ndarray, columns: Sequence[Column], model: str, is_training: bool = True
) -> np.ndarray:
    """Refuse categories and missing values, on behalf of a model that does arithmetic."""
    refuse_categories(columns, model)
    if not is_training:  # A stored model may have been fitted with an empty column.
        values = np.where([column.empty for column in columns], 0.0, values)
    if (gaps := np.isnan(values)).any():
        names = np.array([column.name for column in columns], dtype=object)
        if len(values) > 1 and (empty := names[gaps.all(axis=0)]).size:
            raise ValueError(
                f"Every value of column {listing(empty)} is missing (NaN), and {model} cannot use "
                f"missing values. {EMPTIED} If it never had values, drop it from all rows."
            )
        raise ValueError(
            f"{model} cannot use missing values (NaN), and column "
            f"{listing(names[gaps.any(axis=0)])} has some. Fill them with "
            "X.fillna(X_train.median()), drop those rows, or use a tree."
        )
    if abs(values).max() > 1e100:
        name = columns[int(abs(values).max(axis=0).argmax())].name
        raise ValueError(f"Column {show(name)} has values beyond 1e100. Use larger units.")
    return values


def _check_shape(frame: pd.DataFrame) -> None:
    if frame.shape[1] == 0:
        raise ValueError(
            "X has no columns. If the file came out as one column, which became y, "
            "read it with the right separator, such as pd.read_csv(..., sep=';')."
        )
    if len(frame) == 0:
        raise ValueError("X has no rows. Check the filter or the file that it came from.")
    if not frame.columns.is_unique:
        name = show(frame.columns[frame.columns.duplicated()][0])
        raise ValueError(f"The column name {name} is repeated. Drop or rename one of the columns.")


def _is_plain(frame: pd.DataFrame) -> bool:
    """Tell whether the table is all NumPy numbers, and so can be converted in one step."""
    return all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in frame.dtypes)


def _each(read: Callable[[Any, pd.Series], Result], columns: Iterable[Any]) -> list[Result]:
    """Read every column, so that one error can name all the faulty ones."""
    results, faults = [], {}
    for column, series in columns:
        try:
            results.append(read(column, series))
        except ValueError as error:
            faults[getattr(column, "name", column)] = str(error)
    if faults:
        lines, rest = list(faults.values())[:8], list(faults)[8:]
        lines += [f"Columns {listing(rest, 200)} have faults too."] if rest else []
        raise ValueError("\n".join(lines))
    return results


def _number_column(name: Any, values: np.ndarray, missing: float) -> Column:
    may_be_dummy = values[0] in (0, 1) and "_" in str(name)
    is_dummy = may_be_dummy and bool(((values == 0) | (values == 1)).all())
    return Column(name, empty=missing == 1, missing=missing, is_dummy=is_dummy)


def _read_column(name: Any, series: pd.Series) -> tuple[Column, np.ndarray]:
    where = f"Column {show(name)}"
    if holds_numbers(series):
        values = series.to_numpy(dtype=float, na_value=np.nan)
        return _number_column(name, values, float(np.isnan(values).mean())), values
    codes, found = factorize(series, where)
    if not found:
        return Column(name, empty=True, missing=1.0), np.full(len(series), np.nan)
    declared, n_filled = is_declared(series), int(np.count_nonzero(codes >= 0))
    ordered = declared and bool(series.cat.ordered)
    levels = series.cat.categories.tolist() if ordered else found
    if not declared:
        misreads.check_not_dates(series, levels, where)
        misreads.check_not_numbers(levels, n_filled, where)
    if len(levels) > MAX_LEVELS:
        raise ValueError(
            f"{where} has {len(levels):,} categories, such as {show(levels[0])}; the limit is "
            f"{MAX_LEVELS:,}. Drop the column, or merge its rare categories."
        )
    if not ordered and identifiers.are_identifiers(len(found), n_filled, declared):
        identifiers.warn_of_identifiers(found, n_filled, where)
    elif not declared:
        spellings.check_spellings(found, where, series)
    codes = recode(codes, found, levels) if ordered else codes
    column = Column(name, tuple(levels), ordered, missing=1 - n_filled / len(series))
    return column, np.where(codes < 0, np.nan, codes)


def _encode_column(column: Column, series: pd.Series) -> np.ndarray:
    where, remedy = f"Column {show(column.name)}", "Prepare new rows as the training rows were."
    if column.empty:
        return np.full(len(series), np.nan)
    if column.levels is None:
        return misreads.as_numbers(series, where, remedy)
    (codes, found), known = factorize(series, where), set(column.levels)
    if unseen := [value for value in found if value not in known]:
        spellings.check_spelt_as_in_training(unseen, column.levels, where, series)
        if {isinstance(each, str) for each in found}.isdisjoint(isinstance(k, str) for k in known):
            raise ValueError(
                f"{where} holds {listing(found)}, but in training it held "
                f"{listing(column.levels)}. {remedy}"
            )
        warn(
            f"{where} has values not seen in training, which count as missing values: "
            f"{listing(unseen)}. Check their spelling against {listing(column.levels)}."
        )
    codes = recode(codes, found, column.levels)
    return np.where(codes < 0, np.nan, codes)


def _checked(frame: pd.DataFrame, values: np.ndarray) -> np.ndarray:
    """Check for huge values. The array may be the user's own memory, so make it read-only."""
    if (values >= misreads.EXACT).any() or (values <= -misreads.EXACT).any():
        for (name, series), floats in zip(frame.items(), values.T, strict=True):
            misreads.check_large(series, floats, f"Column {show(name)}")
    return np.lib.stride_tricks.as_strided(values, writeable=False)
