"""The confusion matrix of many classes, against scikit-learn."""

import math

import numpy as np
import pandas as pd
import polars as pl
import pytest
from pytest import approx
from sklearn import metrics

import cartlab as cl

pytestmark = pytest.mark.filterwarnings("error")
from_labels = cl.MulticlassMatrix.from_labels
SCORERS = {
    "precision": metrics.precision_score,
    "recall": metrics.recall_score,
    "f1": metrics.f1_score,
}


@pytest.mark.parametrize("k", [2, 3, 12])
def test_every_metric_agrees_with_scikit_learn(k):
    rng = np.random.default_rng(k)
    y = rng.choice(k, 500, p=np.arange(1, k + 1) / sum(range(k + 1)))
    pred = np.where(rng.random(500) < 0.6, y, rng.choice(k, 500))
    m = from_labels(y, pred)
    assert m.counts.to_numpy().tolist() == metrics.confusion_matrix(y, pred).tolist()
    assert m.accuracy == approx(metrics.accuracy_score(y, pred))
    assert m.balanced_accuracy == approx(metrics.balanced_accuracy_score(y, pred))
    assert m.kappa == approx(metrics.cohen_kappa_score(y, pred))
    expected = np.transpose(metrics.precision_recall_fscore_support(y, pred))
    assert m.summary().to_numpy() == approx(expected)
    for label in range(k):
        assert m.one_vs_rest(label) == cl.ConfusionMatrix.from_labels(y == label, pred == label)
    for metric, score in SCORERS.items():
        for method in ("macro", "micro", "weighted"):
            assert m.average(metric, method) == approx(score(y, pred, average=method))


def test_an_average_leaves_out_the_recall_of_a_class_with_no_cases():
    y, pred = list("aabbba"), list("aaabbc")
    m = from_labels(y, pred)
    with pytest.warns(UserWarning, match="recall is undefined .* for 'c'.* 2 of the 3"):
        assert m.average("recall") == approx((2 / 3 + 2 / 3) / 2)
    for metric, method in [("recall", "weighted"), ("f1", "macro"), ("f1", "weighted")]:
        expected = SCORERS[metric](y, pred, average=method, zero_division=np.nan)
        assert m.average(metric, method) == approx(expected)
    assert m.average("recall", "micro") == m.accuracy
    assert "undefined" in repr(m.summary())


def test_one_class_has_no_kappa():
    m = from_labels(["a", "a"], ["a", "a"])
    assert m.accuracy == 1
    assert math.isnan(m.kappa)


@pytest.mark.parametrize("kind", [np.array, pd.Series, pd.Categorical, pl.Series, tuple])
def test_any_container_gives_the_same_counts(kind):
    counts = from_labels(kind(list("cabca")), kind(list("cabaa"))).counts
    assert counts.loc["c"].to_dict() == {"a": 1, "b": 0, "c": 1}


def test_whole_floats_match_integers():
    assert from_labels([1, 2, 3], [1.0, 2.0, 2.0]).accuracy == approx(2 / 3)


def test_typed_counts_are_matched_by_name():
    m = cl.MulticlassMatrix(pd.DataFrame([[1, 8], [5, 2]], index=["a", "b"], columns=["b", "a"]))
    assert m.counts.to_numpy().tolist() == [[8, 1], [2, 5]]
    with pytest.raises(ValueError, match="one row and one column"):
        cl.MulticlassMatrix([[1, 2, 3], [4, 5, 6]])
    with pytest.raises(ValueError, match="whole number"):
        cl.MulticlassMatrix([[0.5, 0.5], [0, 1]])


def test_it_shows_its_labels_as_typed_with_totals():
    m = from_labels(["<b>x</b>", "total", "total"], ["<b>x</b>", "<b>x</b>", "total"])
    assert "&lt;b&gt;x" in m._repr_html_()
    assert repr(m).splitlines()[-1].split() == ["total", "2", "1", "3"]


@pytest.mark.parametrize(
    ("y", "pred", "message"),
    [
        (["a", "b"], ["a"], "lengths must be equal"),
        (["a", None], ["a", "b"], "y_true is missing"),
        (["a", "?"], ["a", "b"], "missing in the rows marked"),
        ([], [], "no rows"),
        ([0, 1], [0.2, 0.9], "not predict_proba"),
        ([0, 1], np.eye(2), "one value for each row"),
        (["a", "b"], [0, 1], "no label matches"),
        (["1", "2"], [1, 2], "has both '1' and 1"),
        (range(5000), range(5000), "the limit is 1,000"),
    ],
)
def test_bad_labels_are_refused(y, pred, message):
    with pytest.raises(ValueError, match=message):
        from_labels(y, pred)


def test_a_wrong_name_is_refused_with_the_choices():
    m = from_labels(list("abc"), list("abc"))
    with pytest.raises(ValueError, match="'a', 'b', 'c'"):
        m.one_vs_rest("A")
    with pytest.raises(ValueError, match="'f1'"):
        m.average("F1")
    with pytest.raises(ValueError, match="'macro'"):
        m.average("f1", "mean")


def test_boolean_labels_are_two_classes():
    matrix = from_labels([False, False, False, True, True], [False, False, True, True, True])
    assert matrix.counts.to_numpy().tolist() == [[2, 1], [0, 2]]
    assert matrix.summary()["support"].tolist() == [3, 2]
    assert (matrix.accuracy, matrix.one_vs_rest(False).recall) == approx((0.8, 2 / 3))
    assert "total" in repr(matrix)


def test_the_margins_of_a_crosstab_are_not_counted_as_a_class():
    actual, predicted = pd.Series(list("aabbc")), pd.Series(list("abbbc"))
    assert cl.MulticlassMatrix(pd.crosstab(actual, predicted)).accuracy == 0.8
    with pytest.raises(ValueError, match="without margins"):
        cl.MulticlassMatrix(pd.crosstab(actual, predicted, margins=True))
