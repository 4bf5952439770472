"""Check what comes one to a row: labels, responses, scores and weights."""

from typing import Any, NoReturn

import numpy as np
import pandas as pd

from cartlab.columns import identifiers, misreads, spellings
from cartlab.columns.containers import (
    are_declared,
    as_series,
    distinct,
    factorize,
    holds_numbers,
    is_declared,
)
from cartlab.columns.features import EMPTIED
from cartlab.columns.matching import check_order
from cartlab.columns.messages import listing, show, warn

MAX_CLASSES = 100


def read_labels(values: Any, name: str, n_rows: int | None = None) -> pd.Series:
    """Return one value for each row, with none missing."""
    series = as_series(values, name)
    if n_rows is not None and len(series) != n_rows:
        raise ValueError(
            f"{name} has {len(series):,} values, but there are {n_rows:,} rows. "
            "The lengths must be equal: take both from the same rows."
        )
    if len(series) == 0:
        raise ValueError(f"{name} has no rows. Check the filter or the file that it came from.")
    if (missing := np.asarray(pd.isna(series.array))).any():
        if missing.all():
            raise ValueError(f"Every value of {_where(name, series)} is missing (NaN). {EMPTIED}")
        raise ValueError(
            f"{_where(name, series)} is missing (NaN) in {missing.sum():,} of {len(series):,} "
            f"rows, first at position {missing.argmax()}. If the file has no value there, drop "
            "those rows from the whole table with table.dropna(subset=column_name). If it has, a "
            "step such as column.map lost the value: check the spelling in its dict."
        )
    return series


def read_classes(y: Any, n_rows: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted class labels, and each row's position among them.

    >>> classes, codes = read_classes(["spam", "ham", "spam"], 3)
    >>> classes.tolist(), codes.tolist()
    (['ham', 'spam'], [1, 0, 1])
    """
    series = read_labels(y, "y", n_rows)
    where = _where("y", series)
    codes, classes = factorize(series, where)
    if not is_declared(series):
        _check_are_classes(series, classes, where)
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"{where} has {len(classes):,} classes, such as {show(classes[0])}; the limit is "
            f"{MAX_CLASSES}. Merge the rare ones or, for a quantity, use a RegressionTree."
        )
    return pd.Series(classes).to_numpy(copy=True), codes


def is_quantity(numbers: list[Any], n_rows: int) -> bool:
    """Tell a quantity from class labels, by its different values in sorted order."""
    like_codes = numbers[0] in (0, 1) and numbers[-1] <= min(MAX_CLASSES, n_rows / 2)
    return any(number % 1 != 0 for number in numbers) or (len(numbers) > 20 and not like_codes)


def _check_are_classes(series: pd.Series, classes: list[Any], where: str) -> None:
    """Refuse a quantity, and a placeholder or a spelling that would become a class of its own."""
    if not holds_numbers(series):
        refuse_placeholders(classes, where)
        if len(classes) > 20:
            misreads.check_not_dates(series, classes, where)
            misreads.check_not_numbers(classes, len(series), where)
            if identifiers.are_identifiers(len(classes), len(series), declared=True):
                identifiers.warn_of_identifiers(classes, len(series), where)
        spellings.check_spellings(classes, where, series)
    elif is_quantity(classes, len(series)):
        refuse_quantity(classes, where, "Use a RegressionTree or RegressionForest.")


def refuse_quantity(numbers: list[Any], where: str, remedy: str) -> NoReturn:
    example = next((number for number in numbers if number % 1 != 0), numbers[0])
    raise ValueError(
        f"{where} looks continuous, with {len(numbers):,} different values such as "
        f"{show(example)}. {remedy} {misreads.INSIST}"
    )


def refuse_placeholders(labels: list[Any], where: str) -> None:
    marks = {"", "?"}
    if len(labels) > 2 and "+" not in labels:  # Otherwise "-" is the name of a class.
        marks |= {"-", "--", "–", "—", ".", "n/a", "n.a.", "#n/a", "nan", "null"}
    for label in labels:
        if isinstance(label, str) and label.strip().lower() in marks:
            raise ValueError(
                f"{where} is missing in the rows marked {show(label)}. Drop them, or read the "
                f"file with na_values=[{show(label)}] and use dropna. {misreads.INSIST}"
            )


def check_known_labels(y: pd.Series, classes: np.ndarray, count_as: str = "wrong") -> None:
    """Refuse labels that may be a model's classes written in another way. Warn of a new class."""
    found, known = distinct(y, "y"), classes.tolist()
    if not (others := [label for label in found if label not in known]):
        return
    spellings.check_spelt_as_in_training(others, known, "y", y)
    but = f"y holds {listing(others)}, but the model's classes are {listing(known)}."
    may_be_renamed = others == found or len(found) == len(known)
    if may_be_renamed and not are_declared(found + known, y):
        raise ValueError(
            f"{but} Label the rows as in training. If these are new classes, declare all the "
            'classes with y.astype("category"), before you split the rows.'
        )
    warn(f"{but} Those rows count as {count_as}.")


def read_response(y: Any, n_rows: int) -> np.ndarray:
    """Return a regression target as floats."""
    response = read_numbers(y, "y", n_rows, "To predict labels, use a classifier.")
    misreads.refuse_totals(response[:, np.newaxis], ["y"])
    return response


def read_weights(sample_weight: Any, n_rows: int) -> np.ndarray:
    """Return the weight of each row; 1 if none are given."""
    if sample_weight is None:
        return np.ones(n_rows)
    weights = read_numbers(sample_weight, "sample_weight", n_rows, "Give each row a number.")
    if weights.min() < 0:
        raise ValueError(
            f"sample_weight is negative at position {weights.argmin()}: {weights.min()}. "
            "A weight says how many times a row counts, so use 0 or more."
        )
    if not weights.any():
        raise ValueError("sample_weight is zero for every row. Give some row a positive weight.")
    return weights


def read_binary(positive: Any, **vectors: Any) -> list[np.ndarray]:
    """Return, for each named vector of labels, which of its rows are of the positive class.

    >>> read_binary("spam", y_true=["spam", "ham"], y_pred=["ham", "ham"])
    [array([ True, False]), array([False, False])]
    """
    check_order(**vectors)
    columns: list[pd.Series] = []
    found: list[Any] = []
    for name, values in vectors.items():
        columns.append(read_labels(values, name, len(columns[0]) if columns else None))
        found += _labels_in(columns[-1], name)
    labels, where = list(dict.fromkeys(found)), " and ".join(vectors)
    if not are_declared(labels, *columns):
        refuse_placeholders(labels, " or ".join(vectors))
    spellings.check_spellings(labels[:MAX_CLASSES], f"The set of labels in {where}", *columns)
    if len(labels) > 2:
        raise ValueError(
            f"There must be at most two labels in {where}, but there are more: {listing(labels)}. "
            "For many classes, use MulticlassMatrix or y == label. For scores, use a threshold."
        )
    positive = _positive_label(positive, labels, columns)
    return [np.asarray(column.to_numpy() == positive, dtype=bool) for column in columns]


def _positive_label(positive: Any, labels: list[Any], columns: list[pd.Series]) -> Any:
    if positive is None:
        if set(labels) <= {0, 1} or set(labels) <= {-1, 1}:
            return 1
        raise ValueError(
            f"Say which of the labels {listing(labels)} is the positive class, "
            "the one to be detected, with positive=..."
        )
    # A sample may hold negatives alone, but then `positive` must not be their label mistyped.
    only_negatives = len(labels) == 1 and (
        are_declared([positive, *labels], *columns)
        or (
            isinstance(positive, str) == isinstance(labels[0], str)
            and not spellings.has_twins([positive, *labels])
        )
    )
    if positive not in labels and not only_negatives:
        raise ValueError(
            f"positive={show(positive)} is not among the labels found: {listing(labels)}. "
            "Pass one of them, exactly as it is written."
        )
    return positive


def _labels_in(series: pd.Series, name: str) -> list[Any]:
    """Return the different labels. Two numbers, the usual case, are found without hashing."""
    if series.dtype.kind in "biuf":
        values = series.to_numpy()
        low, high = values.min(), values.max()
        if ((values == low) | (values == high)).all():
            return sorted({low, high})
    return distinct(series, name)


def read_numbers(values: Any, name: str, n_rows: int, remedy: str) -> np.ndarray:
    """Return one finite float for each row. `remedy` is the advice if the values are text."""
    series = read_labels(values, name, n_rows)
    numbers = misreads.as_numbers(series, _where(name, series), remedy)
    misreads.check_large(series, numbers, _where(name, series))
    return numbers


def _where(name: str, series: pd.Series) -> str:
    return name if series.name in (None, "") else f"{name} (column {show(series.name)})"
