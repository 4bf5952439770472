"""Labels, responses, scores, weights and parameters."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

from cartlab.columns import (
    check_choice,
    check_number,
    read_binary,
    read_classes,
    read_response,
    read_weights,
)
from cartlab.metrics.scores import read_scored

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("labels", [[0, 1], [-1, 1], [False, True], [0.0, 1.0]])
def test_positive_may_be_left_out_for_the_usual_codes(labels):
    assert read_binary(None, y=labels)[0].tolist() == [False, True]
    assert read_binary(labels[0], y=labels)[0].tolist() == [True, False]


def test_booleans_and_zeros_and_ones_are_the_same_labels():
    actual, predicted = read_binary(None, y_true=[0, 1], y_pred=np.array([True, False]))
    assert (actual.tolist(), predicted.tolist()) == ([False, True], [True, False])


def test_a_sample_may_hold_negatives_alone():
    assert read_binary("spam", y=["ham", "ham"])[0].tolist() == [False, False]


@pytest.mark.parametrize(
    ("positive", "y_true", "y_pred", "message"),
    [
        (None, ["cancer", "healthy"], ["cancer"] * 2, "'cancer', 'healthy'.*positive="),
        (None, [1, 2], [1, 2], "positive="),
        ("Spam", ["spam", "ham"], ["ham"] * 2, "'Spam' is not among.*'ham', 'spam'"),
        ("Spam", ["spam"], ["spam"], "'Spam' is not among"),
        (1, ["ham"], ["ham"], "1 is not among"),
        (1, [0, 1], [2, 1], "at most two.*0, 1, 2"),
        (1, [0, 1, 2], [0, 0, 0], "at most two"),
        (1, [0, 1], [0.2, 0.9], "threshold"),
        (1, [0, 1], [0], "y_pred has 1 values, but there are 2"),
        (1, [], [], "y_true has no rows"),
        (1, [0, 1], [0, np.nan], "y_pred is missing.*position 1"),
        ("yes", ["yes", "?"], ["yes"] * 2, r"missing.*'\?'"),
    ],
)
def test_bad_binary_labels(positive, y_true, y_pred, message):
    with pytest.raises(ValueError, match=message):
        read_binary(positive, y_true=y_true, y_pred=y_pred)


@pytest.mark.parametrize("declare", [pd.Categorical, lambda y: pd.Series(y, dtype="category")])
def test_numbers_declared_as_categories_are_classes(declare):
    classes, codes = read_classes(declare(range(20, 60)), 40)
    assert (classes.tolist(), codes.tolist()) == (list(range(20, 60)), list(range(40)))


@pytest.mark.parametrize(
    ("y", "message"),
    [
        (pd.Series(["a", None], name="kind"), "'kind'.*missing.*position 1.*dropna"),
        (pd.Series([1, None], dtype="Int64"), "missing"),
        (pl.Series([True, None]), "missing"),
        (["a", "b", "?"], r"missing.*'\?'.*na_values"),
        (["a", "b", " "], "missing.*' '"),
        (pd.Series([1, 2.5], name="mpg"), r"'mpg'.*continuous.*2\.5.*RegressionTree"),
        (list(range(20, 60)) * 10, "continuous.*20"),
        (list(range(30)), "continuous"),
        ([f"{i},5" for i in range(30)] * 10, "numbers as text.*decimal"),
        ([f"kind {i}" for i in range(101)] * 3, "101 classes.*limit is 100"),
        ([[0, 1], [1, 0]], r"one value for each row.*\(2, 2\)"),
    ],
)
def test_bad_classes(y, message):
    with pytest.raises(ValueError, match=message):
        read_classes(y, len(y))


@pytest.mark.parametrize(
    "y", [list(range(26)) * 5, ["0", "1"], pd.Series([0.5, 1.5], dtype="category"), [[3], [4]]]
)
def test_classes_that_only_resemble_quantities(y):
    classes, codes = read_classes(y, len(y))
    assert classes[codes].tolist() == np.ravel(y).tolist()


def read_scores(scores, n_rows):
    return read_scored(np.zeros(n_rows), scores, positive=1)


@pytest.mark.parametrize(
    ("reader", "values", "message"),
    [
        (read_response, ["low", "high"], "must hold numbers.*'low'.*classifier"),
        (read_response, ["1,5", "2"], "numbers as text.*'1,5'"),
        (read_response, [1, np.inf], "inf at position 1"),
        (read_response, None, "y is None"),
        (read_scores, ["ham", "spam"], "predict_proba"),
        (read_scores, np.eye(2), "2 columns. Pass only that of the positive class"),
        (read_scores, [0.5, np.nan], "scores is missing"),
        (read_weights, [1, -2], "negative at position 1"),
        (read_weights, [0, 0], "zero for every row"),
        (read_weights, [1], "1 values, but there are 2 rows"),
    ],
)
def test_bad_numbers(reader, values, message):
    with pytest.raises(ValueError, match=message):
        reader(values, 2)


@pytest.mark.parametrize("value", [0, 5, 2.5, "2", None, True, np.nan, np.inf])
def test_check_number_refuses(value):
    with pytest.raises(ValueError, match="k must be a whole number that is above 0 and below 5"):
        check_number("k", value, low=0, high=5, whole=True, strict=True)


def test_bounds_are_included_unless_strict():
    check_number("k", np.int64(5), low=5, high=5, whole=True)
    with pytest.raises(ValueError, match=r"at most 5, not 5\.5"):
        check_number("k", np.float32(5.5), high=5)


def test_check_choice_lists_the_choices():
    with pytest.raises(ValueError, match="rule must be one of 'min', '1se', not '2se'"):
        check_choice("rule", "2se", ["min", "1se"])
