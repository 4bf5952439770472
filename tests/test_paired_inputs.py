"""Inputs that are paired by position are never paired wrongly in silence."""

import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.tree import DecisionTreeClassifier

import cartlab as cl
from cartlab import cart

pytestmark = pytest.mark.filterwarnings("error")

X = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 2)), columns=["a", "b"])
Y = (X["a"] > 0) * 1
ONES, FOLDS, P = 0 * Y + 1, pd.Series(np.arange(60) % 3), (X.sum(axis=1).rank() / 60)
TREE = cl.ClassificationTree().fit(X, Y)
THEIRS = DecisionTreeClassifier().fit(X, Y)
STAIRS = cl.RegressionTree().fit(X[["a"]], X["b"])


def axes():
    return Figure().add_subplot()


# In each call, `move` may change the order of one argument's rows.
CALLS = {
    "tree": lambda move: cl.ClassificationTree().fit(X, move(Y)),
    "weights": lambda move: cl.RegressionTree().fit(X, P, move(ONES)),
    "forest": lambda move: cl.RegressionForest(n_estimators=2).fit(move(X), P),
    "logistic": lambda move: cl.LogisticRegression().fit(X, move(Y)),
    "svm": lambda move: cl.SVM().fit(X, move(Y)),
    "accuracy": lambda move: TREE.score(X, move(Y)),
    "r squared": lambda move: STAIRS.score(X, move(P)),
    "split": lambda move: cl.train_test_split(X, move(Y)),
    "strata": lambda move: cl.train_test_split(X, P, stratify=move(Y)),
    "folds": lambda move: cl.assign_folds(Y, move(FOLDS)),
    "out of fold": lambda move: cl.cross_val_predict(TREE, X, Y, move(FOLDS)),
    "prune by cv": lambda move: cl.prune_by_cv(TREE, X, Y, move(FOLDS)),
    "prune by holdout": lambda move: cl.prune_by_holdout(TREE, X, move(Y)),
    "best fold": lambda move: cl.best_fold_tree(TREE, X, Y, folds=move(FOLDS)),
    "importance": lambda move: cl.permutation_importance(TREE, X, move(Y), 1),
    "importance of any model": lambda move: cl.permutation_importance(THEIRS, X, move(Y), 1),
    "plain cart": lambda move: cart.fit(X, move(Y), max_depth=0),
    "dict of columns": lambda move: TREE.score(dict(X), move(Y)),
    "labels and weights": lambda move: TREE.score(X.set_axis(X.index + 9), Y, move(ONES)),
    "matrix": lambda move: cl.ConfusionMatrix.from_labels(Y, move(Y)),
    "many classes": lambda move: cl.MulticlassMatrix.from_labels(Y, move(Y)),
    "curve": lambda move: cl.ThresholdCurve.from_scores(Y, move(P)),
    "model's curve": lambda move: cl.ThresholdCurve.from_model(TREE, X, move(Y)),
    "brier": lambda move: cl.brier_score(Y, move(P)),
    "calibration": lambda move: cl.calibration_curve(Y, move(P)),
    "delong": lambda move: cl.compare_auc(list(Y), P, move(P)),
    "mcnemar": lambda move: cl.mcnemar(Y, Y, move(Y)),
    "rmse": lambda move: cl.rmse(P, move(P)),
    "mae": lambda move: cl.mae(P, move(P)),
    "regions": lambda move: cl.plot.regions(TREE, X, move(Y), resolution=4, ax=axes()),
    "steps": lambda move: cl.plot.steps(STAIRS, X[["a"]], move(P), ax=axes()),
    "plane": lambda move: cl.explore.plane(X, move(Y)),
    "held-out rows": lambda move: cl.explore.tree(TREE, X, move(Y)),
    "explorer": lambda move: cl.explore.threshold(Y, move(P)),
}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_rows_in_another_order_are_refused_and_rows_in_order_are_not(call, seed):
    call(lambda rows: rows)
    with pytest.raises(ValueError, match="the same rows in another order"):
        call(lambda rows: rows.sample(frac=1, random_state=seed))


def test_both_remedies_for_the_order_work():
    scores = X["a"].sort_values()
    with pytest.raises(ValueError) as caught:
        cl.ThresholdCurve.from_scores(Y, scores)
    by_index, by_position = re.findall(r"pass (\S+)\.(?: |$)", str(caught.value))
    names = {"y_true": Y, "scores": scores}
    assert cl.ThresholdCurve.from_scores(Y, eval(by_index, names)).auc == 1
    assert cl.ThresholdCurve.from_scores(Y, eval(by_position, names)).auc < 0.7


def test_repeated_row_labels_are_not_told_to_use_loc():
    rows = np.arange(60) // 2
    assert TREE.score(X.iloc[rows], Y.iloc[rows]) == 1
    with pytest.raises(ValueError, match="keep both in one table"):
        TREE.score(X.iloc[rows], Y.iloc[rows[::-1]])


def test_other_rows_get_a_warning_but_a_new_index_does_not():
    X_train, X_test, y_train, y_test = cl.train_test_split(X, Y, test_size=0.5)
    with pytest.warns(UserWarning, match="index of X starts"):
        TREE.score(X_test, y_train)
    assert cl.ConfusionMatrix.from_labels(y_test, pd.Series(TREE.predict(X_test))).accuracy == 1
    assert TREE.score(X_train.reset_index(drop=True), y_train) == 1


@pytest.mark.parametrize("swapped", [X[["b", "a"]], {"b": X["b"], "a": X["a"]}], ids=type)
def test_regions_match_columns_by_name(swapped):
    ax = cl.plot.regions(TREE, swapped, Y, resolution=8, ax=axes())
    ((start, end),) = ax.collections[-1].get_segments()
    assert start[1] == end[1] == TREE.root_.threshold
    image = ax.images[0].get_array()
    assert (image == image[:, :1]).all() and (image[0] != image[-1]).any()


def test_twoing_matches_counts_by_class():
    left, right = pd.Series(list("aaab")).value_counts(), pd.Series(list("abbb")).value_counts()
    assert cl.impurity.twoing(left, right) == cl.impurity.twoing([3, 1], [1, 3]) == 0.0625
