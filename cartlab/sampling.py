"""Seeded splits of the rows: a test set, or folds for cross-validation."""

import math
from collections.abc import Iterator, Sequence
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from cartlab import draws
from cartlab.columns import check_number, check_order, read_labels, warn
from cartlab.columns.containers import distinct, factorize, holds_numbers
from cartlab.columns.misreads import refuse_totals
from cartlab.columns.targets import is_quantity


def train_test_split(
    X: Any, y: Any, test_size: float = 0.25, random_state: int | None = 0, stratify: Any = True
) -> tuple[Any, Any, Any, Any]:
    """Shuffle the rows and return `X_train, X_test, y_train, y_test`, of the types given.

    `test_size` is a fraction of the rows, rounded up, or a whole number of rows. With `stratify`,
    each class keeps its proportion in the test set, to within one row. As in scikit-learn,
    `stratify` may also be the labels to stratify by. The same `random_state` always gives the same
    split. A `y` is not stratified if a classifier would refuse it as continuous, or if more than a
    quarter of its rows have a value that no other row has.

    >>> X_train, X_test, y_train, y_test = train_test_split(np.eye(8), list("aaaabbbb"))
    >>> X_train.shape, sorted(y_test)
    ((6, 8), ['a', 'b'])
    """
    X = pd.DataFrame(X) if isinstance(X, dict) else X
    check_order(X=X, y=y, stratify=stratify)
    labels = read_labels(y, "y", len(X))
    if isinstance(X, pd.DataFrame):  # After the shuffle, nothing would show a row of totals.
        numbers = X.loc[:, [dtype.kind in "iuf" for dtype in X.dtypes]]
        refuse_totals(numbers.to_numpy(dtype=float, na_value=np.nan), list(numbers))
    if labels.dtype.kind in "iuf":
        refuse_totals(labels.to_numpy(dtype=float)[:, np.newaxis], ["y"])
    in_test = _hold_out(labels, "test_size", test_size, random_state, stratify)
    order = _shuffled(labels, random_state, stratify=False)
    train, test = order[~in_test[order]], order[in_test[order]]
    return take_rows(X, train), take_rows(X, test), take_rows(y, train), take_rows(y, test)


def assign_folds(
    y: Any, folds: Any = 10, random_state: int | None = 0, stratify: Any = True
) -> np.ndarray:
    """Return a fold number, counting from 0, for each row.

    `folds` is how many folds to make, one label per row to keep groups of rows together, or the
    pairs of training and test rows from the `split` method of a splitter of scikit-learn.
    The rows are shuffled and given to the folds in turn. `stratify` is as in `train_test_split`.

    >>> folds = assign_folds(list("aaaaaabbb"), folds=3)
    >>> np.bincount(folds).tolist(), sorted(folds[6:].tolist())
    ([3, 3, 3], [0, 1, 2])
    """
    check_order(y=y, folds=folds, stratify=stratify)
    labels = read_labels(y, "y")
    if hasattr(folds, "get_n_splits"):
        raise TypeError(f"folds is a {type(folds).__name__}. Pass list(folds.split(X, y, groups)).")
    folds = list(folds) if isinstance(folds, Iterator) else folds
    if isinstance(folds, list | tuple) and folds and is_list_like(folds[0]) and len(folds[0]) == 2:
        return _from_pairs(folds, len(labels))
    if is_list_like(folds):
        fold, names = factorize(read_labels(folds, "folds", len(labels)), "folds")
        if len(names) < 2:
            raise ValueError("folds puts every row in the same fold. Use at least two labels.")
        return fold
    check_number("folds", folds, low=2, high=len(labels), whole=True)
    fold = np.empty(len(labels), dtype=np.intp)
    fold[_shuffled(labels, random_state, stratify)] = np.arange(len(labels)) % folds
    return fold


def _from_pairs(pairs: Sequence[Any], n_rows: int) -> np.ndarray:
    """Return the fold of each row, from the training rows and the test rows of each fold."""
    tests, every_row = [np.ravel(test) for _, test in pairs], np.arange(n_rows)
    parts = [tests, *(map(np.ravel, pair) for pair in pairs)]
    if not all(np.array_equal(np.sort(np.concatenate([*rows])), every_row) for rows in parts):
        raise ValueError(
            f"In folds, each of the {n_rows:,} rows must be a test row of one fold, and a training "
            "row of all the others. Use KFold, StratifiedKFold or GroupKFold on these rows."
        )
    fold = np.empty(n_rows, dtype=np.intp)
    for k, test in enumerate(tests):
        fold[test] = k
    return fold


def holdout_mask(
    y: Any, size: float, random_state: int | None = 0, stratify: Any = True
) -> np.ndarray:
    """Return True for each row that `train_test_split` would put in the test set."""
    return _hold_out(read_labels(y, "y"), "holdout", size, random_state, stratify)


def _hold_out(
    labels: pd.Series, name: str, size: float, random_state: int | None, stratify: Any
) -> np.ndarray:
    n_rows, is_count = len(labels), isinstance(size, Integral)
    check_number(name, size, low=0, high=n_rows if is_count else 1, strict=True)
    # Rounding first keeps 0.07 * 100 = 7.000000000000001 from becoming 8 rows.
    n_held = int(size) if is_count else math.ceil(round(size * n_rows, 9))
    if not 0 < n_held < n_rows:
        raise ValueError(f"{name}={size} of {n_rows} rows leaves one side empty. Use more rows.")
    evenly_spaced = (2 * np.arange(n_held) + 1) * n_rows // (2 * n_held)
    held = np.zeros(n_rows, dtype=bool)
    held[_shuffled(labels, random_state, stratify)[evenly_spaced]] = True
    return held


def _shuffled(labels: pd.Series, random_state: int | None, stratify: Any) -> np.ndarray:
    """Return the row numbers in random order, class by class if stratified."""
    order = _random_order(len(labels), random_state)
    is_given = np.ndim(stratify) > 0
    if is_given:
        labels = read_labels(stratify, "stratify", len(labels))
    elif stratify not in (True, False, None):
        raise ValueError(f"stratify must be True, False or a label for each row, not {stratify!r}.")
    elif not stratify or (
        holds_numbers(labels) and is_quantity(distinct(labels, "y"), len(labels))
    ):
        return order
    # Classes go in order of appearance, so renaming them does not change the split.
    classes = pd.factorize(labels)[0]
    # A row that is alone in its class cannot be shuffled, so every seed would treat it alike.
    if np.count_nonzero(np.bincount(classes) == 1) > max(1, len(labels) / 4):
        if is_given:
            warn("Too many labels in stratify have only one row, so the rows are not stratified.")
        return order
    short = classes.astype(np.min_scalar_type(classes.max()))  # These sort several times as fast.
    return order[short[order].argsort(kind="stable")]


def _random_order(n_rows: int, random_state: int | None) -> np.ndarray:
    """Return the rows in the order of a random number that each draws. A tie keeps their order."""
    lots = draws.stream(random_state).random(n_rows)
    order = lots.argsort()  # Much quicker than a stable sort, and ties are very rare.
    return order if np.diff(lots[order]).all() else lots.argsort(kind="stable")


def take_rows(data: Any, rows: np.ndarray) -> Any:
    """Return the rows at these positions, in the type of container that holds them."""
    if isinstance(data, pd.DataFrame | pd.Series):
        return data.iloc[rows]
    if isinstance(data, list | tuple | range):
        return [data[row] for row in rows]
    return data[rows]
