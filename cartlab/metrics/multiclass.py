"""The confusion matrix of any number of classes, and averages of a metric over the classes."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from cartlab.columns import check_choice, check_order, read_labels, warn
from cartlab.columns.containers import (
    are_declared,
    distinct,
    factorize,
    in_declared_order,
    is_declared,
    recode,
)
from cartlab.columns.messages import listing, show
from cartlab.columns.misreads import TOTAL
from cartlab.columns.spellings import check_spellings
from cartlab.columns.targets import MAX_CLASSES, refuse_placeholders, refuse_quantity
from cartlab.metrics.confusion import ConfusionMatrix
from cartlab.metrics.display import ResultTable, ShownAsTable
from cartlab.metrics.intervals import METRICS
from cartlab.metrics.labels import check_not_swapped, says_predicted
from cartlab.metrics.proportions import ratio, read_count

MAX_LABELS = 1_000
# These are undefined for a class that is never predicted, or always. That is the model's fault.
OF_PREDICTIONS = ("precision", "ppv", "npv", "mcc")


@dataclass(frozen=True, eq=False, repr=False)
class MulticlassMatrix(ShownAsTable):
    """A confusion matrix for up to 1,000 classes. Make one with `from_labels`, or from `counts`.

    `counts` is a DataFrame with the actual classes in rows and the predicted classes in columns.
    If the names of its axes say the opposite, as in `pd.crosstab(predicted, actual)`, they count.

    >>> m = MulticlassMatrix.from_labels(list("aabbcc"), list("aabccc"))
    >>> m.counts.to_numpy().tolist(), m.kappa
    ([[2, 0, 0], [0, 1, 1], [0, 0, 2]], 0.75)
    """

    counts: pd.DataFrame

    def __post_init__(self) -> None:
        counts = pd.DataFrame(self.counts)
        _check_size(max(counts.shape), "counts has")
        if says_predicted(counts.index.name) > says_predicted(counts.columns.name):
            counts = counts.T
        if set(counts.index) != set(counts.columns) or not counts.index.is_unique:
            raise ValueError(
                f"counts needs one row and one column for each class, but its rows are "
                f"{listing(counts.index)} and its columns are {listing(counts.columns)}. "
                "If you have the labels, use MulticlassMatrix.from_labels(y_true, y_pred)."
            )
        counts = counts.reindex(columns=counts.index)  # [] would take boolean labels for a mask.
        table = ResultTable(counts.map(lambda n: read_count("A count", n)))
        if not isinstance(self.counts, ResultTable):  # That is what `from_labels` counted.
            _refuse_totals(table)
        object.__setattr__(self, "counts", table.rename_axis(index="actual", columns="predicted"))

    @classmethod
    def from_labels(cls, y_true: ArrayLike, y_pred: ArrayLike) -> Self:
        """Return the matrix of these labels. Ordered categories keep their order."""
        check_order(y_true=y_true, y_pred=y_pred)
        check_not_swapped(y_true, y_pred)
        truth = read_labels(y_true, "y_true")
        predictions = read_labels(y_pred, "y_pred", len(truth))
        labels, rows, columns = code_labels(truth, predictions, "y_pred")
        k = len(labels)
        counts = np.bincount(rows * k + columns, minlength=k * k).reshape(k, k)
        return cls(ResultTable(counts, labels, labels))

    @property
    def n(self) -> int:
        """The number of cases."""
        return int(self.counts.to_numpy().sum())

    @property
    def accuracy(self) -> float:
        """The proportion of predictions that are right: the sum of the diagonal, divided by n."""
        return ratio(np.trace(self.counts), self.n)

    @property
    def balanced_accuracy(self) -> float:
        """The accuracy if all classes were equally common: the macro average of recall."""
        return self.average("recall", "macro")

    @property
    def kappa(self) -> float:
        """Cohen's kappa: (accuracy − chance) / (1 − chance).

        Chance is the sum over the classes of (row total / n) · (column total / n).
        """
        counts, n = self.counts.to_numpy(dtype=float), self.n
        by_chance = counts.sum(axis=1) @ counts.sum(axis=0)
        return ratio(n * np.trace(counts) - by_chance, n * n - by_chance)

    @property
    def mcc(self) -> float:
        """Matthews correlation: (n·right − Σ aₖpₖ) / √((n² − Σ aₖ²)(n² − Σ pₖ²)).

        Here aₖ and pₖ are the numbers of cases that are, and are predicted as, class k.
        """
        counts, n = self.counts.to_numpy(dtype=float), self.n
        a, p = counts.sum(axis=1), counts.sum(axis=0)
        return ratio(n * np.trace(counts) - a @ p, math.sqrt((n * n - a @ a) * (n * n - p @ p)))

    def one_vs_rest(self, label: Any) -> ConfusionMatrix:
        """Return the two-class matrix in which `label` is positive and all others are negative."""
        labels, counts = self.counts.index.tolist(), self.counts.to_numpy()
        check_choice("label", label, labels)
        k = labels.index(label)
        tp = counts[k, k]
        fp, fn = counts[:, k].sum() - tp, counts[k].sum() - tp
        names = (str(label), f"not {label}")
        return ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=self.n - tp - fp - fn, labels=names)

    def average(self, metric: str, method: str = "macro") -> float:
        """Return the average of a `metric`, such as "f1", over each class against the rest.

        "macro" is the plain mean. "weighted" weights each class by its number of cases. In both,
        a class that occurs and is never predicted has a precision of 0, as in scikit-learn. A class
        with no cases has no recall, and is left out of that average with a warning. "micro" adds
        up TP, FP, FN and TN over the classes, and computes the metric once from the sums.

        >>> MulticlassMatrix([[8, 0], [1, 1]]).average("recall", "macro")
        0.75
        """
        check_choice("metric", metric, METRICS)
        check_choice("method", method, ("macro", "micro", "weighted"))
        if method == "micro":
            tp, fp, fn, tn = self._by_class("tp", "fp", "fn", "tn").sum()
            return getattr(ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn), metric)
        values = self._by_class(metric)[metric].to_numpy()
        support = self.counts.to_numpy().sum(axis=1)
        if metric in OF_PREDICTIONS:
            values = np.where(np.isnan(values) & (support > 0) & (support < self.n), 0.0, values)
        weights = support if method == "weighted" else np.ones(len(values))
        defined = ~np.isnan(values)
        if weights[~defined].any():
            warn(
                f"{metric} is undefined (0 / 0) for {listing(self.counts.index[~defined])}, so the "
                f"{method} average covers only {defined.sum()} of the {len(values)} classes."
            )
        return ratio(values[defined] @ weights[defined], weights[defined].sum())

    def summary(self) -> pd.DataFrame:
        """Return a row for each class: its precision, recall, F1 and support (number of cases)."""
        return self._by_class("precision", "recall", "f1").assign(support=self.counts.sum(axis=1))

    def _by_class(self, *metrics: str) -> ResultTable:
        matrices = map(self.one_vs_rest, self.counts.index)
        rows = [[getattr(cm, metric) for metric in metrics] for cm in matrices]
        return ResultTable(rows, index=self.counts.index.rename(None), columns=metrics)

    def _table(self) -> ResultTable:
        counts = self.counts.to_numpy()
        counts = np.column_stack([counts, counts.sum(axis=1)])
        names = [*self.counts.index, "total"]
        table = ResultTable(np.vstack([counts, counts.sum(axis=0)]), index=names, columns=names)
        return table.rename_axis(index="actual", columns="predicted")


def code_labels(
    truth: pd.Series, predictions: pd.Series, name: str
) -> tuple[list[Any], np.ndarray, np.ndarray]:
    """Return the labels of both in order, and each one's positions among them.

    Refuse what cannot be class labels.
    """
    where = f"y_true and {name}"
    (rows, actual), (columns, predicted) = factorize(truth, "y_true"), factorize(predictions, name)
    labels = distinct(pd.Series(actual + predicted, dtype=object), where)
    is_declared_together = are_declared(labels, truth, predictions)
    if not is_declared_together:
        _refuse_fractions(labels, where)
    _check_size(len(labels), f"{where} hold")
    if not is_declared_together:
        refuse_placeholders(labels, f"y_true or {name}")
        check_spellings(labels, f"The set of labels in {where}", truth, predictions)
        if not is_declared(truth) and _are_amounts(labels):
            refuse_quantity(labels, "y_true", "To judge a regression, use rmse or mae.")
        if set(actual).isdisjoint(predicted):
            raise ValueError(
                f"y_true holds {listing(actual)} and {name} holds {listing(predicted)}, so no "
                "label matches. Write the labels in the same way in both. If every prediction is "
                "really wrong, declare all the classes with a pd.CategoricalDtype."
            )
    labels = in_declared_order(labels, truth, predictions)
    return labels, recode(rows, actual, labels), recode(columns, predicted, labels)


def _check_size(n_labels: int, where: str) -> None:
    if n_labels > MAX_LABELS:
        raise ValueError(
            f"{where} {n_labels:,} labels; the limit is {MAX_LABELS:,}. For a quantity, use rmse."
        )


def _refuse_fractions(labels: list[Any], where: str) -> None:
    for label in labels:
        if isinstance(label, float) and not label.is_integer():
            raise ValueError(
                f"{where} must hold class labels, but one value is {show(label)}. Use predict, "
                "not predict_proba. For a regression, use rmse or mae."
            )


def _are_amounts(labels: list[Any]) -> bool:
    """Tell many whole numbers from class codes, of which a small test set may lack several."""
    if len(labels) <= 20 or not all(isinstance(label, Real) for label in labels):
        return False
    low, high, gap = labels[0], labels[-1], labels[-1] / len(labels)
    starts_at_one = 0 <= low <= max(1, 4 * gap - 3)
    return not (starts_at_one and (high <= MAX_CLASSES or gap <= 1.5))


def _refuse_totals(table: pd.DataFrame) -> None:
    counts, last = table.to_numpy(), table.index[-1:]
    if len(counts) < 2 or (counts[-1] != counts[:-1].sum(axis=0)).any():
        return
    adds_up_across = (counts[:, -1] == counts[:, :-1].sum(axis=1)).all()
    # A few cases of a last class can add up by chance.
    is_no_chance = counts[-1, -1] >= 10 or not table.index.is_monotonic_increasing
    if adds_up_across and (TOTAL.fullmatch(str(last[0])) or (len(counts) > 2 and is_no_chance)):
        raise ValueError(
            f"The row and the column {listing(last)} hold totals. Call pd.crosstab without "
            "margins=True, or pass counts.iloc[:-1, :-1]. If it is a class, put it first."
        )
