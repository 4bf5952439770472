"""The remedy in a message works when it is followed to the letter, and ordinary tables fit."""

import ast
import io
import re
import warnings
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.pipeline import make_pipeline

import cartlab as cl
from cartlab.columns import read_features

pytestmark = pytest.mark.filterwarnings("error")


def error_of(function, *args, **options):
    with pytest.raises(ValueError) as caught:
        function(*args, **options)
    return str(caught.value)


@pytest.mark.parametrize("positive", ["no", "yes"])
@pytest.mark.parametrize("metric", [cl.ThresholdCurve.from_scores, cl.brier_score])
def test_the_advice_names_the_column_of_the_positive_class(metric, positive):
    X, y = cl.datasets.load("heart")
    both = cl.ClassificationTree(max_depth=2).fit(X, y).predict_proba(X)
    (column,) = re.findall(r"\[:, (\d)\]", error_of(metric, y, both, positive=positive))
    assert cl.ThresholdCurve.from_scores(y, both[:, int(column)], positive=positive).auc > 0.8


def test_a_mark_for_a_missing_value_is_named_before_a_decimal_comma():
    def read(**options):
        text = io.StringIO("x;y\n1,5;0\n2,5;0\n?;1\n3;1\n-;1")
        return read_features(pd.read_csv(text, sep=";", decimal=",", **options))

    message = error_of(read)
    marks = ast.literal_eval(re.search(r"na_values=(\[.*?\])", message)[1])
    assert "decimal" not in message
    np.testing.assert_equal(read(na_values=marks).values[:, 0], [1.5, 2.5, np.nan, 3, np.nan])


def test_the_advice_merges_every_second_spelling():
    column = pd.Series(["yes", "yes.", "no", "No ", "no\u200b"])
    remedy = re.search(r"column\.astype\(object\).*\}\)", error_of(read_features, {"x": column}))[0]
    assert len(set(read_features({"x": eval(remedy)}).values[:, 0])) == 2


@pytest.mark.parametrize("values", [["0", "1", "2", "3+"], ["1601", "2666", "PC 17599", "LINE"]])
def test_codes_that_are_mostly_digits_are_called_categories_first(values):
    message = error_of(read_features, {"x": values})
    assert "na_values" not in message and message.index("category") < message.index("quantities")
    assert len(read_features({"x": pd.Series(values).astype("category")}).columns[0].levels) == 4


def test_the_costs_that_are_advised_for_a_rare_class_give_a_tree():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1000, 2))
    y = np.where(rng.random(1000) < np.where(X[:, 0] > 1, 0.3, 0.015), "ill", "well")
    with pytest.warns(UserWarning, match="only the root, which predicts 'well'") as caught:
        assert cl.prune_by_cv(cl.ClassificationTree(), X, y).tree.n_leaves_ == 1
    costs = ast.literal_eval(re.search(r"costs=(\{.*\})", str(caught[0].message))[1])
    assert cl.prune_by_cv(cl.ClassificationTree(costs=costs), X, y).tree.root_.feature == 0


def test_huge_whole_numbers_that_become_equal_are_refused():
    x, y = 17 * 10**17 + np.arange(8), [0] * 4 + [1] * 4
    with pytest.raises(ValueError, match=r"'t' has numbers that differ only after.*Subtract"):
        cl.ClassificationTree().fit({"t": x}, y)
    with pytest.raises(ValueError, match="scores has numbers that differ only after"):
        cl.ThresholdCurve.from_scores(y, x)
    assert cl.ClassificationTree().fit({"t": x.astype(float)}, y).n_leaves_ == 1
    assert cl.ClassificationTree().fit({"t": x - x[0]}, y).n_leaves_ == 2
    assert cl.ClassificationTree().fit({"t": x[0] + np.arange(8) * 10**9}, y).n_leaves_ == 2


@pytest.mark.parametrize("half", [Decimal("0.5"), Fraction(1, 2), np.float32(0.5)])
def test_numbers_of_mixed_types_are_numbers(half):
    column = pd.Series([half, True, None], dtype=object).fillna(0)
    assert read_features({"x": column}).values[:, 0].tolist() == [0.5, 1, 0]


def test_ordinary_names_are_not_refused():
    warnings.filterwarnings("ignore", ".*may be a second")
    dummies = pd.get_dummies(pd.DataFrame({"x": ["1", "1.1"]}))
    places = pd.DataFrame({"City, State": ["Austin, TX", "Boise, ID"]})
    for X in (pd.DataFrame({"Q1": [0, 1], "Q1.1": [5, 3]}), dummies, places):
        assert cl.ClassificationTree().fit(X, [0, 1]).predict(X).tolist() == [0, 1]


def test_mcnemar_takes_many_classes():
    test = cl.mcnemar(list("abcabc"), list("abcabb"), list("bbcaab"))
    assert (test.only_a, test.only_b, test.pvalue) == (2, 0, 0.5)
    assert "class labels" in error_of(cl.mcnemar, [0, 1, 1], [0, 1, 0], [0, 0.7, 1])


@pytest.mark.parametrize("unit", [1e-100, 1e80, 1e140])
def test_the_unit_of_the_target_does_not_change_the_pruned_tree(unit):
    X, y = cl.datasets.load("mpg")
    plain, scaled = (cl.prune_by_cv(cl.RegressionTree(max_depth=4), X, y * u) for u in (1, unit))
    assert scaled.tree.n_leaves_ == plain.tree.n_leaves_
    np.testing.assert_allclose(scaled.table["cv_se"] / unit**2, plain.table["cv_se"])


def test_a_probability_may_pass_its_limits_by_a_rounding_error():
    assert cl.brier_score([0, 1], [-1e-17, 1.0000000000000002]) == 0
    assert "between 0 and 1" in error_of(cl.brier_score, [0, 1], [0, 1.0001])


def test_a_pipeline_can_set_the_output_of_a_standardizer():
    pipeline = make_pipeline(cl.Standardizer()).set_output(transform="pandas")
    assert clone(pipeline).fit_transform([[1], [3]]).to_dict("list") == {"x0": [-1, 1]}
    assert pipeline.fit(pd.DataFrame({"a": [1, 3]})).get_feature_names_out().tolist() == ["a"]
