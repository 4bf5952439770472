"""A matrix of many classes reads its table's labels, and its averages do not flatter."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics

import cartlab as cl

pytestmark = pytest.mark.filterwarnings("error")
from_labels = cl.MulticlassMatrix.from_labels
ACTUAL, PREDICTED = pd.Series(list("aabbbb")), pd.Series(list("aaaaab"))


@pytest.mark.parametrize(
    ("truth", "guess"),
    [("actual", "predicted"), ("y_true", "y_pred"), ("species", "predict"), ("Truth", "model")],
)
def test_the_names_of_the_axes_count(truth, guess):
    actual, predicted = ACTUAL.rename(truth), PREDICTED.rename(guess)
    for table in (pd.crosstab(predicted, actual), pd.crosstab(actual, predicted)):
        assert cl.MulticlassMatrix(table).one_vs_rest("a").recall == 1


@pytest.mark.parametrize("name", ["All", "Total", "Summe", "합계"])
def test_totals_are_refused_under_any_name(name):
    table = pd.crosstab(ACTUAL, PREDICTED, margins=True, margins_name=name)
    with pytest.raises(ValueError, match=r"hold totals.*counts.iloc\[:-1, :-1\]"):
        cl.MulticlassMatrix(table)
    assert cl.MulticlassMatrix(table.iloc[:-1, :-1]).n == 6


def test_a_class_whose_counts_add_up_is_a_class():
    counts = [[1, 0, 1], [0, 1, 1], [1, 1, 2]]
    assert (cl.MulticlassMatrix(counts).n, cl.MulticlassMatrix([[50, 50], [50, 50]]).n) == (8, 200)
    names = np.array(["a", "b", "total"])
    rows, columns = (np.repeat(each.ravel(), np.ravel(counts)) for each in np.indices((3, 3)))
    assert from_labels(names[rows], names[columns]).n == 8


@pytest.mark.parametrize("method", ["macro", "weighted"])
def test_a_class_that_is_never_predicted_has_a_precision_of_zero_in_an_average(method):
    y, predicted = list("aaaaaaaabc"), ["a"] * 10
    expected = metrics.precision_score(y, predicted, average=method, zero_division=0)
    assert from_labels(y, predicted).average("precision", method) == approx(expected)
    assert expected == approx({"macro": 0.8 / 3, "weighted": 0.64}[method])
    assert from_labels(y, predicted).average("mcc", method) == 0


def test_a_quantity_is_not_taken_for_classes():
    rng = np.random.default_rng(0)
    for low, high in [(100, 900), (5, 990), (18, 90)]:
        prices = rng.integers(low, high, 200)
        with pytest.raises(ValueError, match=r"looks continuous.*rmse"):
            from_labels(prices, np.sort(prices))
        with pytest.raises(ValueError, match="looks continuous"):
            cl.mcnemar(prices, prices, prices)
        assert from_labels(pd.Categorical(prices), prices).accuracy == 1


@pytest.mark.parametrize(("k", "n"), [(26, 30), (100, 40), (300, 1500)])
def test_class_codes_are_classes_even_in_a_small_test_set(k, n):
    codes = np.random.default_rng(k).integers(k, size=(2, n))
    assert from_labels(*codes).accuracy == approx(np.mean(codes[0] == codes[1]))


def test_predictions_may_all_be_wrong_if_the_classes_are_declared():
    kind = pd.CategoricalDtype(["cat", "dog", "fox"])
    assert from_labels(pd.Series(["cat"] * 2, dtype=kind), ["dog", "fox"]).accuracy == 0
    with pytest.raises(ValueError, match=r"no label matches.*CategoricalDtype"):
        from_labels(["cat", "cat"], ["dog", "fox"])


def test_the_limit_holds_for_a_table_of_counts_too():
    with pytest.raises(ValueError, match="1,001 labels; the limit is 1,000"):
        cl.MulticlassMatrix(np.eye(1001))


@pytest.mark.parametrize("k", [2, 5])
def test_mcc_agrees_with_scikit_learn(k):
    y, noise = np.random.default_rng(k).integers(k, size=(2, 200))
    predicted = np.where(np.arange(200) % 2, y, noise)
    assert from_labels(y, predicted).mcc == approx(metrics.matthews_corrcoef(y, predicted))


def test_no_table_of_labels_is_typeset_as_maths():
    y = ["$5 to $9", "more"] * 5
    p = cl.cross_val_predict(cl.ClassificationTree(), [[0], [1]] * 5, y, 2, "predict_proba")
    for table in (p, p.head(), p.round(2), from_labels(y, y).summary().round(2)):
        assert "mathjax_ignore" in table._repr_html_()
