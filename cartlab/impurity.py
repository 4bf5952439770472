"""How mixed a node is, and how much a split helps.

`error`, `entropy` and `gini` take the count or the proportion of each class in a node. Given a
table with a node in each row, they return a value for each row. An empty node's impurity is nan.
For a column of labels `y`, the counts are `y.value_counts()`.
"""

import warnings
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from cartlab.columns import warn
from cartlab.columns.containers import is_polars
from cartlab.columns.misreads import TOTAL

__all__ = ["after_split", "entropy", "error", "gini", "squared_error", "twoing"]

Measure = Callable[[Any], Any]

COUNT_THEM = "Give the number of rows in each class: pd.Series(labels).value_counts()."


def error(counts: ArrayLike) -> Any:
    """Return the misclassification error, `1 - max(p)`, where `p` holds the class proportions.

    >>> error([300, 100])
    0.25
    """
    return _plain(1 - _proportions(_counts(counts)).max(axis=-1))


def entropy(counts: ArrayLike) -> Any:
    """Return the entropy in bits, `sum(p * log2(1 / p))`. An absent class adds nothing.

    >>> entropy([400, 400]), entropy([0, 200])
    (1.0, 0.0)
    """
    p = _proportions(_counts(counts))
    return _plain(0 - (p * np.log2(np.where(p > 0, p, 1))).sum(axis=-1))


def gini(counts: ArrayLike) -> Any:
    """Return the Gini impurity, `sum(p * (1 - p))`.

    >>> gini([300, 100])
    0.375
    """
    p = _proportions(_counts(counts))
    return _plain((p * (1 - p)).sum(axis=-1))


def squared_error(values: ArrayLike) -> float:
    """Return the impurity of a regression node, `mean((y - mean(y)) ** 2)`, from its `values`.

    >>> squared_error([0, 1, 10, 11])
    25.25
    """
    y = _numbers(values, "values")
    return float(np.var(y - y.flat[0])) if y.size else float("nan")


def after_split(measure: Measure, *children: ArrayLike) -> float:
    """Return the children's impurities, averaged with their sizes as weights.

    Each of the `children` is what `measure` takes: class counts, or values for `squared_error`.
    Proportions are refused, because they do not show the children's sizes.

    >>> round(after_split(gini, [400, 200], [0, 200]), 4)
    0.3333
    """
    nodes = _children(measure, children)
    sizes = [len(node) if measure is squared_error else node.sum() for node in nodes]
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*may be labels")  # `_children` has said so.
        parts = [size * measure(node) for size, node in zip(sizes, nodes, strict=True) if size]
    return float(sum(parts) / sum(sizes)) if parts else float("nan")


def twoing(left: ArrayLike, right: ArrayLike) -> float:
    """Return a split's score, `pL * pR / 4 * sum(abs(p_left - p_right)) ** 2`. Higher is better.

    `left` and `right` are the class counts in the two children.
    `pL` and `pR` are the fractions of the rows that go each way, and `p_left` and `p_right` are the
    class proportions in the children. With two classes this is half the decrease in Gini impurity.

    >>> twoing([300, 100], [100, 300])
    0.0625
    """
    left, right = _children(twoing, (left, right))
    difference = np.abs(_proportions(left) - _proportions(right)).sum()
    return float(_proportions(np.array([left.sum(), right.sum()])).prod() / 4 * difference**2)


def _proportions(counts: np.ndarray) -> np.ndarray:
    with np.errstate(invalid="ignore"):
        return counts / counts.sum(axis=-1, keepdims=True)


def _counts(given: Any) -> np.ndarray:
    """Return class counts as floats. Refuse class labels, which would give a wrong impurity."""
    given = pd.Series(given, name="count") if isinstance(given, Mapping) else given
    array = np.asarray(given)
    if array.size and array.ndim and array.dtype.kind in "bOU":
        raise ValueError(f"These are labels, such as {array.flat[0]}, and not counts. {COUNT_THEM}")
    counts = _numbers(array, "counts")
    if counts.size == 0 or counts.min() < 0:
        found = f"one is {counts.min():g}" if counts.size else "there are none"
        raise ValueError(f"Counts must be 0 or more, as in [3, 1], but {found}. {COUNT_THEM}")
    if isinstance(given, pd.Series | pd.DataFrame):
        last = given.axes[-1][-1]
        if TOTAL.fullmatch(str(last)) and np.allclose(2 * counts[..., -1], counts.sum(axis=-1)):
            raise ValueError(
                f"{last!r} holds a total. Leave it out, or if it is a class, rename it."
            )
    if counts.ndim == 1 or (hasattr(given, "columns") and counts.shape[1] == 1):
        _check_not_labels(given, counts.ravel())
    return counts


def _check_not_labels(given: Any, values: np.ndarray) -> None:
    """Refuse a table's column of class codes. In a plain list they may be counts, so only warn."""
    name = getattr(given, "name", None)
    if len(values) < 3 or name in ("count", "proportion") or (values % 1 != 0).any():
        return
    n_values, are_binary = len(np.unique(values)), values.max() == 1
    are_codes = are_binary or (1 < n_values <= len(values) / 3 and values.max() < 10)
    # What groupby and crosstab count has the classes in its index, and that index has a name.
    is_tally = getattr(getattr(given, "index", None), "name", None) and len(values) <= 30
    is_column = isinstance(given, pd.Series | pd.DataFrame) or is_polars(given)
    is_long = len(values) > (4 if isinstance(given, list | tuple) and n_values > 1 else 10)
    is_many = len(values) > 30 and 1 < n_values <= len(values) / 10
    insist = f'If they are counts of {len(values)} classes, pass pd.Series(counts, name="count").'
    if is_column and not is_tally and ((are_codes and (is_long or name is not None)) or is_many):
        raise ValueError(f"This column seems to hold labels, and not counts. {COUNT_THEM} {insist}")
    if not is_tally and ((are_codes and is_long) or is_many):
        warn(f"These {len(values)} numbers may be labels, and not counts. {COUNT_THEM} {insist}")


def _children(measure: object, children: tuple[Any, ...]) -> list[np.ndarray]:
    if not callable(measure) or not children or any(np.ndim(child) > 1 for child in children):
        raise ValueError("Give a measure and a list for each child, as in (gini, [3, 1], [0, 4]).")
    if measure is squared_error:
        return [_numbers(child, "each child") for child in children]
    nodes = [_counts(child) if np.size(child) else np.zeros(0) for child in children]
    if all(isinstance(child, pd.Series | Mapping) for child in children):
        # value_counts puts the largest class first, and leaves out a class with no rows.
        by_class = pd.DataFrame([dict(child) for child in children])
        nodes = list(by_class.fillna(0).to_numpy(dtype=float))
    if len({len(node) for node in nodes}) > 1:
        raise ValueError(
            f"The children have {[len(node) for node in nodes]} counts. Give every child a count "
            f"for every class, with 0 for a class that it lacks. For labels: {COUNT_THEM}"
        )
    table = np.array([node for node in nodes if node.any()])
    if len(table) > 1 and (table % 1 != 0).any() and np.allclose(table.sum(axis=1), 1, atol=0.015):
        raise ValueError(
            "Each child adds up to 1, so these are proportions, which do not show the children's "
            "sizes. Multiply each child by its number of rows. If they are weights, multiply all "
            "of them by 10."
        )
    return nodes


def _numbers(values: ArrayLike, name: str) -> np.ndarray:
    array = np.asarray(values)
    if array.ndim == 0 or array.dtype.kind not in "biuf" or not np.isfinite(array).all():
        raise ValueError(f"{name} must be a list of finite numbers, such as [3, 1]: {array!r:.60}")
    return array.astype(float, copy=False)


def _plain(result: np.ndarray) -> Any:
    return float(result) if result.ndim == 0 else result
