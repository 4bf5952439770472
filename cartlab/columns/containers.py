"""Bring lists, NumPy arrays and polars objects into pandas, and tell numbers from categories."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from cartlab.columns.messages import listing, show


def is_polars(data: Any) -> bool:
    return type(data).__module__.startswith("polars.")


def as_frame(X: Any) -> pd.DataFrame:
    """Return a table as a DataFrame. Columns without names are numbered from 0."""
    if isinstance(X, pd.DataFrame):
        return X
    if hasattr(X, "toarray"):
        raise TypeError("X is a sparse matrix. Make it dense with X.toarray().")
    if isinstance(X, dict):
        return pd.DataFrame(X if any(map(is_list_like, X.values())) else [X])  # Or a single row.
    if is_polars(X) and hasattr(X, "get_columns"):
        return pd.DataFrame({column.name: _from_polars(column) for column in X.get_columns()})
    if _are_named_rows(X):
        return _from_named_rows(X)
    array = _as_array(X)
    if array.ndim == 0:
        raise TypeError(f"X must be a DataFrame, array or list of rows, not a {type(X).__name__}.")
    if array.ndim != 2:
        raise ValueError(
            f"X must be a table of rows of equal length, but its shape is {array.shape}. "
            "Reshape your data: one column is X[['name']] or x.reshape(-1, 1), "
            "and one row is X.iloc[[0]] or [row]."
        )
    return pd.DataFrame(array, dtype=array.dtype if array.dtype == object else None, copy=False)


def has_names(X: Any) -> bool:
    """Tell whether a table says which of its columns is which."""
    return isinstance(X, dict) or hasattr(X, "columns") or _are_named_rows(X)


def _are_named_rows(X: Any) -> bool:
    return isinstance(X, list | tuple) and len(X) > 0 and isinstance(X[0], pd.Series | Mapping)


def _from_named_rows(rows: Sequence[Any]) -> pd.DataFrame:
    names = set(rows[0].keys())
    for at, row in enumerate(rows):
        if differing := names ^ set(row.keys() if hasattr(row, "keys") else ()):
            raise ValueError(
                f"Only one of rows 0 and {at} of X has {listing(sorted(differing, key=str))}. "
                "Give every row the same names, with None for a missing value."
            )
    return pd.DataFrame([dict(row) for row in rows])


def as_row(row: Any, where: str) -> Any:
    """Return a Series, a dict, a list of values or a table of one row as a table of one row."""
    if isinstance(row, pd.Series | dict):
        return pd.DataFrame([dict(row)])
    if not is_list_like(row):
        raise ValueError(f"{where} takes a row's values, not {show(row)}. Try X.iloc[0].")
    if hasattr(row, "_fields"):  # A named tuple keeps its names.
        return [row]
    table = row if _are_named_rows(row) or np.ndim(row) == 2 else [list(row)]
    if len(table) != 1:
        raise ValueError(f"{where} takes one row, not {len(table):,}. Try X.iloc[0].")
    return table


def as_series(values: Any, where: str) -> pd.Series:
    """Return one value per row as a Series. A table with a single column will do."""
    if isinstance(values, pd.Series):
        return values
    if isinstance(values, pd.Categorical):
        return pd.Series(values, copy=False)
    if is_polars(values) and hasattr(values, "dtype"):
        return _from_polars(values)
    if hasattr(values, "columns") and len(values.columns) == 1:
        return as_frame(values).iloc[:, 0]
    if values is None:
        raise ValueError(f"{where} is None. Pass one value for each row.")
    array = _as_array(values)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(
            f"{where} must hold one value for each row, but its shape is {array.shape}. "
            + _for_one_column(array, where, hasattr(values, "idxmax"))
        )
    return pd.Series(array, copy=False).infer_objects()


def _for_one_column(array: np.ndarray, where: str, is_frame: bool) -> str:
    """Return the remedy for a table where one column was expected."""
    table = pd.DataFrame(array if array.ndim == 2 else None).infer_objects()
    is_numbers = table.size > 0 and all(dtype.kind in "biuf" for dtype in table.dtypes)
    if not (is_numbers and np.allclose(table.sum(axis=1), 1, atol=0.02)):
        order = " A split comes in the order X_train, X_test, y_train, y_test." * (where == "y")
        return f"Pass a single column, such as table['name'].{order}"
    if table.isin([0, 1]).all(axis=None) and where in ("y", "y_true"):
        undo = f"{where}.idxmax(axis=1)" if is_frame else f"np.argmax({where}, axis=1)"
        return f"It is one-hot encoded. Pass the labels before that encoding, or {undo}."
    return (
        "It has a probability for each class. For labels, use predict and not predict_proba. "
        "For scores, pass the column of the positive class."
    )


def _as_array(data: Any) -> np.ndarray:
    # Left to itself, NumPy would turn the list [1.5, "red"] into two strings.
    return np.asanyarray(data, dtype=None if hasattr(data, "__array__") else object)


def _from_polars(column: Any) -> pd.Series:
    """Convert by way of NumPy, because polars' own `to_pandas` needs pyarrow."""
    series, kind = pd.Series(column.to_numpy(), name=column.name), type(column.dtype).__name__
    if kind == "Enum":
        return series.astype(pd.CategoricalDtype(list(column.dtype.categories), ordered=True))
    return series.astype("category") if kind == "Categorical" else series


def are_positions(labels: Any) -> bool:
    """Tell whether the names of columns or rows are only 0, 1, 2 and so on."""
    return pd.Index(labels).equals(pd.RangeIndex(len(labels)))


def is_declared(series: pd.Series) -> bool:
    """Tell whether the user has said that the values are categories."""
    return isinstance(series.dtype, pd.CategoricalDtype)


def are_declared(values: Iterable[Any], *columns: pd.Series) -> bool:
    """Tell whether one of the columns declares all of these values as its categories."""
    values = list(values)
    categories = (column.cat.categories for column in columns if is_declared(column))
    return any(all(value in each for value in values) for each in categories)


def in_declared_order(labels: Sequence[Any], *columns: pd.Series) -> list[Any]:
    """Return the labels in the order that one of the columns declares, or else as they are."""
    for column in columns:
        if is_declared(column) and column.cat.ordered:
            place = {label: at for at, label in enumerate(column.cat.categories)}
            return sorted(labels, key=lambda label: place.get(label, len(place)))
    return list(labels)


def holds_numbers(series: pd.Series) -> bool:
    """Tell whether every value that is not missing is a real number or a boolean."""
    if series.dtype.kind != "O" or isinstance(series.dtype, pd.CategoricalDtype | pd.StringDtype):
        return series.dtype.kind in "biuf"
    return all(issubclass(t, Real | Decimal | np.bool_) for t in set(map(type, series.dropna())))


def factorize(series: pd.Series, where: str) -> tuple[np.ndarray, list[Any]]:
    """Return each row's position among the sorted different values (-1 if missing), and those."""
    is_text = isinstance(series.array, pd.arrays.StringArray)  # Its plain array is twice as quick.
    try:
        codes, found = pd.factorize(np.asarray(series.array) if is_text else series)
        levels = sorted(found.tolist(), key=lambda value: (isinstance(value, str), value))
    except TypeError:
        odd = next(value for value in series.dropna() if not isinstance(value, str | int | float))
        raise TypeError(
            f"{where} holds {show(odd)}. Each cell must be one string or one real number."
        ) from None
    return recode(codes, found.tolist(), levels), levels


def distinct(series: pd.Series, where: str) -> list[Any]:
    """Return the different values in sorted order, numbers before text, none missing."""
    return factorize(series, where)[1]


def recode(codes: np.ndarray, old: Any, new: Any) -> np.ndarray:
    """Turn positions in `old` into positions in `new`. Missing and unknown values get -1."""
    position = {level: index for index, level in enumerate(new)}
    return np.array([*(position.get(value, -1) for value in old), -1])[codes]
