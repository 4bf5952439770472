"""Whether two classifiers differ, judged on the same test cases."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from cartlab.columns import check_order, read_labels
from cartlab.columns.spellings import check_spellings
from cartlab.metrics.curve import ThresholdCurve, delong_variance
from cartlab.metrics.display import ResultTable, ShownAsTable, rounded
from cartlab.metrics.multiclass import code_labels
from cartlab.metrics.proportions import Interval, normal_interval
from cartlab.metrics.scores import read_scored


@dataclass(frozen=True, repr=False)
class AucComparison(ShownAsTable):
    """Two AUCs, their `difference` (A minus B) with its `interval`, and DeLong's `pvalue`."""

    auc_a: float
    auc_b: float
    difference: float
    interval: Interval
    level: float
    pvalue: float

    def _table(self) -> ResultTable:
        rows = {
            "AUC of A": rounded(self.auc_a, 4),
            "AUC of B": rounded(self.auc_b, 4),
            "difference, A - B": rounded(self.difference, 4),
            f"{100 * self.level:g}% interval": repr(self.interval),
            "p-value": rounded(self.pvalue, 4),
        }
        return ResultTable({"DeLong's test": rows})


@dataclass(frozen=True, repr=False)
class McNemarTest(ShownAsTable):
    """How many cases `only_a` got right, how many `only_b` did, and McNemar's `pvalue`."""

    only_a: int
    only_b: int
    pvalue: float

    def _table(self) -> ResultTable:
        rows = {
            "only A is right": f"{self.only_a:,}",
            "only B is right": f"{self.only_b:,}",
            "p-value": rounded(self.pvalue, 4),
        }
        return ResultTable({"McNemar's test": rows})


def compare_auc(
    y_true: ArrayLike,
    scores_a: ArrayLike,
    scores_b: ArrayLike,
    positive: object = None,
    level: float = 0.95,
) -> AucComparison:
    """Test whether two sets of scores for the same cases have the same AUC, by DeLong's method.

    The two-sided p-value takes z = (AUC of A − AUC of B) / standard error to be standard normal.
    The result has `auc_a`, `auc_b`, `difference`, `interval` and `pvalue`.

    >>> result = compare_auc([0, 0, 0, 1, 1, 1], [1, 2, 4, 3, 5, 6], [1, 5, 4, 3, 2, 6])
    >>> round(result.difference, 3), round(result.pvalue, 3)
    (0.333, 0.221)
    """
    check_order(y_true=y_true, scores_a=scores_a, scores_b=scores_b)
    a = read_scored(y_true, scores_a, positive, "scores_a")
    b = read_scored(y_true, scores_b, positive, "scores_b")
    auc_a, positives_a, negatives_a = _placements_by_case(*a)
    auc_b, positives_b, negatives_b = _placements_by_case(*b)
    difference = auc_a - auc_b
    # Differences case by case cancel whatever makes a case hard for both classifiers.
    variance = delong_variance(positives_a - positives_b, negatives_a - negatives_b)
    if variance == 0:
        pvalue = float(difference == 0)
    else:
        pvalue = math.erfc(abs(difference) / math.sqrt(2 * variance))
    interval = normal_interval(difference, variance, level, lowest=-1)
    return AucComparison(auc_a, auc_b, difference, interval, level, pvalue)


def _placements_by_case(
    actual: np.ndarray, values: np.ndarray
) -> tuple[float, np.ndarray, np.ndarray]:
    """Return the AUC, then the placements of the positives and of the negatives in row order."""
    curve = ThresholdCurve._of(actual, values)
    of_positives, of_negatives = curve._placements()
    rank_positives = np.argsort(-values[actual]).argsort()
    rank_negatives = np.argsort(-values[~actual]).argsort()
    return curve.auc, of_positives[rank_positives], of_negatives[rank_negatives]


def mcnemar(y_true: ArrayLike, pred_a: ArrayLike, pred_b: ArrayLike) -> McNemarTest:
    """Test whether two sets of predictions for the same cases have the same error rate.

    Only the cases that just one classifier gets right count. If neither is better, each such case
    is a toss of a fair coin, and the p-value is the exact two-sided binomial one. There may be any
    number of classes. The result has `only_a`, `only_b` and `pvalue`.

    >>> mcnemar([1, 1, 1, 0, 0, 0], [1, 1, 1, 0, 0, 0], [0, 0, 0, 1, 1, 0]).pvalue
    0.0625
    """
    from scipy.special import bdtr

    check_order(y_true=y_true, pred_a=pred_a, pred_b=pred_b)
    truth = read_labels(y_true, "y_true")
    given = {"pred_a": pred_a, "pred_b": pred_b}
    predictions = {name: read_labels(each, name, len(truth)) for name, each in given.items()}
    columns = [truth, *predictions.values()]
    if len(labels := list({label for each in columns for label in each.unique()})) > 2:
        for name, each in predictions.items():
            code_labels(truth, each, name)
    check_spellings(labels, "The set of labels in y_true, pred_a and pred_b", *columns)
    actual, a, b = (each.to_numpy() for each in (truth, *predictions.values()))
    only_a = int(np.count_nonzero((a == actual) & (b != actual)))
    only_b = int(np.count_nonzero((b == actual) & (a != actual)))
    one_tail = float(bdtr(min(only_a, only_b), only_a + only_b, 0.5))
    return McNemarTest(only_a, only_b, min(1.0, 2 * one_tail))
