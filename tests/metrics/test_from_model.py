"""A threshold curve straight from a model."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import cartlab as cl

RNG = np.random.default_rng(0)
X = RNG.normal(size=(90, 2))
SIGNAL = X[:, 0] + RNG.normal(size=90)
Y = np.where(SIGNAL > 0, "MM", "CH")
from_model = cl.ThresholdCurve.from_model


@pytest.mark.parametrize("model", [cl.LogisticRegression(), cl.SVM()])
def test_either_class_may_be_positive(model):
    expected = roc_auc_score(Y, model.fit(X, Y).decision_function(X))
    for labels in (("CH", "MM"), ("MM", "CH")):
        curve = from_model(model, X, Y, positive=labels[0])
        assert (curve.auc, curve.labels) == (pytest.approx(expected), labels)


@pytest.mark.parametrize("y", [SIGNAL > 0, (SIGNAL > 0) * 1, np.sign(SIGNAL)])
def test_one_is_positive_unless_another_class_is_named(y):
    tree = cl.ClassificationTree(max_depth=2).fit(X, y)
    assert from_model(tree, X, y).auc == pytest.approx(
        roc_auc_score(y, tree.predict_proba(X)[:, 1])
    )


def test_one_of_three_classes_is_compared_with_the_rest():
    y = np.digitize(SIGNAL, [-1, 1])
    tree = cl.ClassificationTree(max_depth=2).fit(X, y)
    expected = roc_auc_score(y, tree.predict_proba(X), multi_class="ovr", average=None)
    assert [from_model(tree, X, y, k).auc for k in range(3)] == pytest.approx(expected)
    with pytest.raises(ValueError, match="positive must be one of 0, 1, 2"):
        from_model(tree, X, y)


@pytest.mark.parametrize(
    ("model", "y", "positive", "message"),
    [
        (cl.SVM().fit(X, Y), Y, None, "Say which"),
        (cl.SVM().fit(X, Y), Y, "ch", "'CH', 'MM'"),
        (cl.SVM().fit(X, Y), SIGNAL > 0, "CH", "not among the labels"),
        (cl.SVM().fit(X, Y), Y[:5], "CH", "lengths must be equal"),
        (cl.SVM(), Y, "CH", "not fitted"),
        (cl.RegressionTree(), Y, "CH", "must be a classifier"),
    ],
)
def test_bad_input_is_refused(model, y, positive, message):
    with pytest.raises((TypeError, ValueError), match=message):
        from_model(model, X, y, positive)


def test_labels_that_are_not_written_as_in_training_do_not_pass_in_silence():
    y = np.digitize(SIGNAL, [-1, 1])
    with pytest.raises(ValueError, match="y holds booleans"):
        from_model(cl.ClassificationTree(max_depth=2).fit(X, y), X, y == 2, positive=True)
    words = np.array(["low", "mid", "high", "mid ", "new"])
    tree = cl.ClassificationTree(max_depth=2).fit(X, words[y])
    with pytest.raises(ValueError, match="y holds 'mid ', which was written 'mid'"):
        from_model(tree, X, words[np.r_[3, y[1:]]], positive="mid")
    with pytest.warns(UserWarning, match="y holds 'new'.*count as negative"):
        from_model(tree, X, words[np.r_[4, y[1:]]], positive="mid")
    tree = cl.ClassificationTree(max_depth=2).fit(X, (SIGNAL > 0) + 1)
    with pytest.raises(ValueError, match="y holds 0, but the model's classes are 1, 2"):
        from_model(tree, X, (SIGNAL > 0) * 1, positive=1)
