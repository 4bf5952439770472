"""Scores of the other class, and predictions, are not taken for the positive class's scores."""

import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import cartlab as cl

pytestmark = pytest.mark.filterwarnings("error")
from_scores = cl.ThresholdCurve.from_scores
X = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 2)), columns=["a", "b"])
IS_ILL = (X["a"] + X["b"] / 3 + np.random.default_rng(1).normal(size=200) / 3 > 0).rename(None)
Y = IS_ILL.map({True: "ill", False: "well"})
P = cl.cross_val_predict(cl.LogisticRegression(), X, Y, 3, "predict_proba")
TAKERS = {
    "curve": lambda scores: from_scores(Y, scores, "ill"),
    "brier": lambda scores: cl.brier_score(Y, scores, "ill"),
    "calibration": lambda scores: cl.calibration_curve(Y, scores, "ill"),
    "first of two": lambda scores: cl.compare_auc(Y, scores, P["ill"], "ill"),
    "second of two": lambda scores: cl.compare_auc(Y, P["ill"], scores, "ill"),
    "explorer": lambda scores: cl.explore.threshold(Y, scores, "ill"),
}


@pytest.mark.parametrize("take", TAKERS.values(), ids=TAKERS)
def test_the_other_class_is_refused_by_name_and_gets_a_warning_without(take):
    for named in (
        P[:, 1],
        P[["well"]],
        P["well"].round(2),
        pd.Series(P["well"].array, name="well"),
    ):
        with pytest.raises(ValueError, match=r"named 'well'.*positive class is 'ill'"):
            take(named)
    with pytest.warns(UserWarning, match="higher for 'well'.*from_model") as caught:
        take(P["well"].to_numpy())
    assert len(caught) == 1
    for right in (P["ill"], 1 - P["well"], P["ill"].to_numpy()):
        take(right)


@pytest.mark.parametrize(("y", "positive"), [(Y, "ill"), (1 - IS_ILL, 0), (~IS_ILL, False)])
@pytest.mark.parametrize("method", ["decision_function", "predict_proba"])
def test_the_remedy_turns_the_scores_round(y, positive, method):
    scores = cl.cross_val_predict(cl.LogisticRegression(), X, y, 3, method)
    scores = scores if scores.ndim == 1 else scores[:, 1]
    assert scores.name == max(y)
    with pytest.raises(ValueError) as caught:
        from_scores(y, scores, positive)
    remedy = re.search(r"pass (.*?)\. If", str(caught.value))[1]
    assert from_scores(y, eval(remedy, {"scores": scores}), positive).auc > 0.9


def test_a_useless_model_is_refused_only_for_the_wrong_class():
    found = set()
    for seed in range(8):
        noise = np.random.default_rng(seed + 10).normal(size=(200, 2))
        p = cl.cross_val_predict(cl.LogisticRegression(), noise, Y, 3, "predict_proba")
        auc = from_scores(Y, 1 - p["well"], "ill").auc
        found.add(auc > 0.5)
        if auc > 0.5:
            with pytest.raises(ValueError, match="named 'well'"):
                from_scores(Y, p["well"], "ill")
    assert found == {True, False}


def test_a_numbered_feature_is_not_named_for_class_zero():
    feature = pd.DataFrame(-X.to_numpy())[0]
    with pytest.warns(UserWarning, match="higher for 0"):
        assert from_scores(IS_ILL * 1, feature).auc < 0.1


@pytest.mark.parametrize("y", [IS_ILL, IS_ILL * 1, IS_ILL * 1.0, IS_ILL * 2 - 1])
def test_predictions_as_scores_get_a_warning_and_the_model_gives_the_right_curve(y):
    model = cl.LogisticRegression().fit(X, y)
    for predicted in (model.predict(X), cl.cross_val_predict(model, X, y, 3)):
        with pytest.warns(UserWarning, match="holds only the labels.*from_model"):
            flat = from_scores(y, predicted).auc
        assert flat == approx(cl.ConfusionMatrix.from_labels(y, predicted).balanced_accuracy)
    assert cl.ThresholdCurve.from_model(model, X, y).auc > flat + 0.05


def test_the_probabilities_of_pure_leaves_are_scores():
    tree = cl.ClassificationTree().fit(X, IS_ILL * 1)
    assert from_scores(IS_ILL * 1, tree.predict_proba(X)[:, 1]).auc == 1
    assert cl.ThresholdCurve.from_model(tree.fit(X, IS_ILL * 1.0), X, IS_ILL * 1.0).auc == 1
