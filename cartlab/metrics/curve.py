"""The confusion matrix at every threshold: ROC, precision-recall and the choice of a threshold."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from cartlab.columns import check_choice, check_number, check_order, read_binary, read_labels
from cartlab.columns.targets import check_known_labels
from cartlab.metrics.confusion import ConfusionMatrix
from cartlab.metrics.display import ResultTable, ShownAsTable, rounded
from cartlab.metrics.labels import UNNAMED, class_names
from cartlab.metrics.proportions import Interval, normal_interval, ratio
from cartlab.metrics.scores import read_scored, read_values


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ThresholdCurve(ShownAsTable):
    """What happens as a threshold falls through the scores. Make one with `from_scores`.

    A case is flagged as positive when its score is at or above the threshold. `thresholds` starts
    at infinity, which flags nothing, and falls through each distinct score. `tp`, `fp`, `tpr`,
    `fpr` and `precision` hold one value for each threshold.

    >>> curve = ThresholdCurve.from_scores([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    >>> curve.thresholds.tolist(), curve.tp.tolist(), curve.auc
    ([inf, 0.8, 0.4, 0.35, 0.1], [0, 1, 1, 2, 2], 0.75)
    """

    thresholds: np.ndarray
    tp: np.ndarray
    fp: np.ndarray
    labels: tuple[str, str] = UNNAMED

    @classmethod
    def from_scores(cls, y_true: ArrayLike, scores: ArrayLike, positive: object = None) -> Self:
        """Return the curve of these scores. A higher score must mean more likely positive."""
        actual, values = read_scored(y_true, scores, positive)
        return cls._of(actual, values, class_names(positive, (y_true, actual)))

    @classmethod
    def _of(cls, actual: np.ndarray, values: np.ndarray, labels: tuple[str, str] = UNNAMED) -> Self:
        ranked, is_positive = _rank(values, actual)
        # Cases with equal scores are flagged together, so only the last of each run is a stop.
        stops = np.flatnonzero(np.append(ranked[:-1] != ranked[1:], True))
        tp = is_positive.cumsum()[stops]
        # The opening infinity is no case, so a stop's position is the number of cases flagged.
        return cls(thresholds=ranked[stops], tp=tp, fp=stops - tp, labels=labels)

    @classmethod
    def from_model(cls, model: Any, X: Any, y: ArrayLike, positive: object = None) -> Self:
        """Return the curve of a fitted classifier's scores for the class `positive`.

        The score is that class's column of `predict_proba`. A model without probabilities gives
        its `decision_function`, with the sign that makes `positive` score high. With more than
        two classes, `positive` is compared with the rest.
        """
        method = getattr(model, "predict_proba", None) or getattr(model, "decision_function", None)
        if method is None:
            raise TypeError(
                f"model must be a classifier with predict_proba or decision_function, but it is a "
                f"{type(model).__name__}. If you have the scores, use from_scores."
            )
        scores, classes = np.asarray(method(X)), list(model.classes_)
        check_order(X=X, y=y)
        labels = read_labels(y, "y", len(scores))
        if positive is None:
            read_binary(None, classes=classes[:2])  # Only 0/1, -1/1 and booleans need no name.
        label = 1 if positive is None and len(classes) <= 2 else positive
        check_choice("positive", label, classes)
        if scores.ndim == 1:
            scores = np.column_stack([-scores, scores])
        values = read_values(scores[:, classes.index(label)], "scores", len(labels))
        if len(classes) <= 2:
            (actual,) = read_binary(positive, y=labels)
            names = class_names(positive, (y, actual))
        elif labels.dtype == bool:  # True equals 1, so it would choose the scores of class 1.
            raise ValueError("y holds booleans, but the model has more classes. Pass their labels.")
        else:
            check_choice("positive", label, labels.unique())
            actual, names = labels.to_numpy() == label, (str(label), f"not {label}")
        check_known_labels(labels, np.asarray(model.classes_), count_as="negative")
        return cls._of(actual, values, names)

    @property
    def tpr(self) -> np.ndarray:
        """The true positive rate, or recall, at each threshold: TP / (TP + FN)."""
        return ratio(self.tp, self.tp[-1])

    @property
    def fpr(self) -> np.ndarray:
        """The false positive rate at each threshold: FP / (TN + FP)."""
        return ratio(self.fp, self.fp[-1])

    @property
    def precision(self) -> np.ndarray:
        """TP / (TP + FP) at each threshold. The first is nan, since nothing is flagged there."""
        return ratio(self.tp, self.tp + self.fp)

    @property
    def auc(self) -> float:
        """The area under the ROC curve: P(a positive outscores a negative), a tie counting half."""
        pairs_won = np.diff(self.fp) @ (self.tp[:-1] + self.tp[1:]) / 2
        return ratio(pairs_won, self.tp[-1] * self.fp[-1])

    @property
    def average_precision(self) -> float:
        """The sum over thresholds of the precision times the rise in recall."""
        return ratio(np.sum(np.diff(self.tp) * self.precision[1:]), self.tp[-1])

    def at(self, threshold: float) -> ConfusionMatrix:
        """Return the confusion matrix from flagging every score at or above `threshold`.

        >>> ThresholdCurve.from_scores([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).at(0.4).precision
        0.5
        """
        if not (isinstance(threshold, float) and math.isinf(threshold)):
            check_number("threshold", threshold)
        last = np.count_nonzero(self.thresholds >= threshold) - 1
        tp, fp = self.tp[last], self.fp[last]
        fn, tn = self.tp[-1] - tp, self.fp[-1] - fp
        return ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn, labels=self.labels)

    def cost(self, cost_fp: float, cost_fn: float) -> np.ndarray:
        """Return the total cost at each threshold, cost_fp · FP + cost_fn · FN."""
        check_number("cost_fp", cost_fp, low=0)
        check_number("cost_fn", cost_fn, low=0)
        return float(cost_fp) * self.fp + float(cost_fn) * (self.tp[-1] - self.tp)

    def cheapest_threshold(self, cost_fp: float, cost_fn: float) -> float:
        """Return the threshold with the least total cost, and the highest of any that tie.

        It is one of the scores, or infinity when it is cheapest to flag nothing.

        >>> curve = ThresholdCurve.from_scores([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
        >>> curve.cheapest_threshold(cost_fp=10, cost_fn=1), curve.cheapest_threshold(1, 10)
        (0.8, 0.35)
        """
        cost = self.cost(cost_fp, cost_fn)
        cheapest = cost <= cost.min() * (1 + 1e-12)  # rounding noise must not break a tie
        return float(self.thresholds[cheapest.argmax()])

    def best_threshold(self, max_fpr: float) -> float:
        """Return the highest threshold that gives the most recall with FPR at most `max_fpr`.

        This is Neyman and Pearson's rule. It gives infinity when no positive can be found within
        the cap. The cap holds on these cases; on new ones the rate may be somewhat higher.

        >>> ThresholdCurve.from_scores([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).best_threshold(0.25)
        0.8
        """
        check_number("max_fpr", max_fpr, low=0, high=1)
        if self.fp[-1] == 0:
            raise ValueError(
                "y_true has no negative cases, so there is no false positive rate to cap. "
                "Choose the threshold on cases of both classes."
            )
        return float(self.thresholds[self.tp[self.fpr <= max_fpr].argmax()])

    def auc_interval(self, level: float = 0.95) -> Interval:
        """Return DeLong's interval for the AUC: AUC ± z standard errors, cut off at 0 and 1.

        It needs two cases of each class, and runs too narrow when a class has few cases or the
        AUC is near 1.

        >>> ThresholdCurve.from_scores([0, 0, 1, 0, 1, 1], [1, 2, 3, 4, 5, 6]).auc_interval()
        (0.5809, 1.0000)
        """
        return normal_interval(self.auc, delong_variance(*self._placements()), level, lowest=0)

    def _placements(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the fraction of its pairs in the right order, for each positive and negative.

        A case is paired with every case of the other class. Both arrays run from the highest
        score down, and the mean of each is the AUC.
        """
        tpr, fpr = self.tpr, self.fpr
        return (
            np.repeat(1 - (fpr[:-1] + fpr[1:]) / 2, np.diff(self.tp)),
            np.repeat((tpr[:-1] + tpr[1:]) / 2, np.diff(self.fp)),
        )

    def _table(self) -> ResultTable:
        rows = {
            f"actually {self.labels[0]}": f"{self.tp[-1]:,}",
            f"actually {self.labels[1]}": f"{self.fp[-1]:,}",
            "distinct scores": f"{len(self.thresholds) - 1:,}",
            "AUC": rounded(self.auc),
            "average precision": rounded(self.average_precision),
        }
        return ResultTable({"threshold curve": rows})


def _rank(scores: np.ndarray, actual: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return infinity and then the scores from the highest down, and which are of positives."""
    # Sorting each class and merging the two runs is much quicker than one argsort of it all.
    positives, negatives = np.sort(scores.compress(actual)), np.sort(scores.compress(~actual))
    runs = np.concatenate([positives, negatives, [np.inf]], dtype=scores.dtype)
    order = runs.argsort(kind="stable")[::-1]
    return runs[order], order < len(positives)


def delong_variance(of_positives: np.ndarray, of_negatives: np.ndarray) -> float:
    """Return the variance of an AUC from its placements: the sum over classes of s² / n."""
    if min(len(of_positives), len(of_negatives)) < 2:
        return math.nan
    return float(sum(each.var(ddof=1) / len(each) for each in (of_positives, of_negatives)))
