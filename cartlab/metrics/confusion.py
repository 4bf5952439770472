"""The confusion matrix, and every metric that follows from its four counts."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from cartlab.columns import check_number, read_binary
from cartlab.metrics.display import ResultTable, ShownAsTable
from cartlab.metrics.intervals import metric_interval
from cartlab.metrics.labels import UNNAMED, check_not_swapped, class_names
from cartlab.metrics.proportions import Interval, ratio, read_count

_SUMMARY = {
    "prevalence": "(TP + FN) / n",
    "accuracy": "(TP + TN) / n",
    "error_rate": "(FP + FN) / n",
    "precision": "TP / (TP + FP)",
    "npv": "TN / (TN + FN)",
    "recall": "TP / (TP + FN)",
    "fnr": "FN / (TP + FN)",
    "specificity": "TN / (TN + FP)",
    "fpr": "FP / (TN + FP)",
    "f1": "2 TP / (2 TP + FP + FN)",
    "balanced_accuracy": "(recall + specificity) / 2",
    "mcc": "corr(truth, prediction)",
}


@dataclass(frozen=True, kw_only=True, repr=False)
class ConfusionMatrix(ShownAsTable):
    """Counts of true and false positives and negatives. `labels` names the classes, positive first.

    The counts must be given by name, because books and libraries disagree about their order.
    A metric whose denominator is zero is nan, which tables show as "undefined".

    >>> cm = ConfusionMatrix(tp=20, fp=180, fn=10, tn=1820)
    >>> cm.precision, cm.specificity
    (0.1, 0.91)
    """

    tp: int
    fp: int
    fn: int
    tn: int
    labels: tuple[str, str] = field(default=UNNAMED, compare=False)

    def __post_init__(self) -> None:
        for cell in ("tp", "fp", "fn", "tn"):
            object.__setattr__(self, cell, read_count(cell, getattr(self, cell)))
        if np.shape(self.labels) != (2,):
            raise ValueError(
                f"labels must name the two classes, positive first, as in ('spam', 'ham'), "
                f"but it is {self.labels!r}."
            )

    @classmethod
    def from_labels(cls, y_true: ArrayLike, y_pred: ArrayLike, positive: object = None) -> Self:
        """Return the matrix of these labels. `positive` may be left out for 0/1, -1/1 and booleans.

        >>> ConfusionMatrix.from_labels(["spam", "ham"], ["spam", "spam"], positive="spam").fp
        1
        """
        check_not_swapped(y_true, y_pred)
        actual, flagged = read_binary(positive, y_true=y_true, y_pred=y_pred)
        tp = int(np.count_nonzero(actual & flagged))
        fp = int(np.count_nonzero(flagged)) - tp
        fn = int(np.count_nonzero(actual)) - tp
        labels = class_names(positive, (y_true, actual), (y_pred, flagged))
        return cls(tp=tp, fp=fp, fn=fn, tn=len(actual) - tp - fp - fn, labels=labels)

    @property
    def n(self) -> int:
        """The number of cases: TP + FP + FN + TN."""
        return self.tp + self.fp + self.fn + self.tn

    @property
    def prevalence(self) -> float:
        """The proportion of cases that are positive: (TP + FN) / n."""
        return ratio(self.tp + self.fn, self.n)

    @property
    def accuracy(self) -> float:
        """The proportion of predictions that are right: (TP + TN) / n."""
        return ratio(self.tp + self.tn, self.n)

    @property
    def error_rate(self) -> float:
        """The proportion of predictions that are wrong: (FP + FN) / n."""
        return ratio(self.fp + self.fn, self.n)

    @property
    def precision(self) -> float:
        """The proportion of positive predictions that are right: TP / (TP + FP)."""
        return ratio(self.tp, self.tp + self.fp)

    @property
    def ppv(self) -> float:
        """Positive predictive value, medicine's name for precision: TP / (TP + FP)."""
        return self.precision

    @property
    def npv(self) -> float:
        """The proportion of negative predictions that are right: TN / (TN + FN)."""
        return ratio(self.tn, self.tn + self.fn)

    @property
    def recall(self) -> float:
        """The proportion of positive cases that are found: TP / (TP + FN)."""
        return ratio(self.tp, self.tp + self.fn)

    @property
    def sensitivity(self) -> float:
        """Medicine's name for recall: TP / (TP + FN)."""
        return self.recall

    @property
    def fnr(self) -> float:
        """The false negative rate, or rate of Type II errors: FN / (TP + FN)."""
        return ratio(self.fn, self.tp + self.fn)

    @property
    def specificity(self) -> float:
        """The proportion of negative cases that are not flagged: TN / (TN + FP)."""
        return ratio(self.tn, self.tn + self.fp)

    @property
    def fpr(self) -> float:
        """The false positive rate, or rate of Type I errors: FP / (TN + FP)."""
        return ratio(self.fp, self.tn + self.fp)

    @property
    def balanced_accuracy(self) -> float:
        """The accuracy if both classes were equally common: (recall + specificity) / 2."""
        return (self.recall + self.specificity) / 2

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall: 2 TP / (2 TP + FP + FN)."""
        return self.fbeta(1)

    @property
    def mcc(self) -> float:
        """Matthews correlation: (TP·TN − FP·FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN))."""
        tp, fp, fn, tn = self.tp, self.fp, self.fn, self.tn
        return ratio(tp * tn - fp * fn, ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5)

    @property
    def kappa(self) -> float:
        """Cohen's kappa: (accuracy − chance) / (1 − chance).

        Chance is the accuracy of random predictions that are positive as often as these are.
        """
        tp, fp, fn, tn = self.tp, self.fp, self.fn, self.tn
        return ratio(2 * (tp * tn - fp * fn), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))

    def fbeta(self, beta: float) -> float:
        """Return (1 + β²) TP / ((1 + β²) TP + β² FN + FP). A `beta` above 1 favours recall.

        >>> ConfusionMatrix(tp=20, fp=180, fn=10, tn=1820).fbeta(2)
        0.3125
        """
        check_number("beta", beta, low=0)
        hits = (1 + beta**2) * self.tp
        return ratio(hits, hits + beta**2 * self.fn + self.fp)

    def cost(self, cost_fp: float, cost_fn: float) -> float:
        """Return the total cost of the errors, cost_fp · FP + cost_fn · FN.

        >>> ConfusionMatrix(tp=20, fp=180, fn=10, tn=1820).cost(cost_fp=1, cost_fn=50)
        680.0
        """
        check_number("cost_fp", cost_fp, low=0)
        check_number("cost_fn", cost_fn, low=0)
        return float(cost_fp) * self.fp + float(cost_fn) * self.fn

    def interval(
        self,
        metric: str,
        level: float = 0.95,
        method: str = "wilson",
        n_resamples: int = 2000,
        random_state: int | None = 0,
    ) -> Interval:
        """Return a confidence interval `(low, high)` for the metric of this name.

        The methods "wilson" and "exact" serve metrics that are a proportion of cases. "bootstrap"
        serves them all. It draws `n_resamples` resamples, and takes percentiles over those in which
        the metric is defined. It is too narrow when a cell holds few cases, and has no width at a
        proportion of 0 or 1.

        >>> ConfusionMatrix(tp=20, fp=180, fn=10, tn=1820).interval("recall")
        (0.4878, 0.8077)
        """
        return metric_interval(self, metric, level, method, n_resamples, random_state)

    def summary(self) -> pd.DataFrame:
        """Return a table with a row for each metric, giving its formula and its value."""
        values = {metric: getattr(self, metric) for metric in _SUMMARY}
        return ResultTable({"formula": _SUMMARY, "value": values})

    def _table(self) -> ResultTable:
        return ResultTable(
            [
                [f"TP = {self.tp:,}", f"FN = {self.fn:,}", f"{self.tp + self.fn:,}"],
                [f"FP = {self.fp:,}", f"TN = {self.tn:,}", f"{self.fp + self.tn:,}"],
                [f"{self.tp + self.fp:,}", f"{self.fn + self.tn:,}", f"{self.n:,}"],
            ],
            index=[*(f"actually {label}" for label in self.labels), "total"],
            columns=[*(f"predicted {label}" for label in self.labels), "total"],
        )
