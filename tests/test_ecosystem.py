"""Every model works with scikit-learn's tools."""

import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn import base
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import cartlab as cl

CLASSIFIERS = [
    cl.ClassificationTree(max_depth=8),
    cl.ClassificationForest(n_estimators=5, random_state=0),
    cl.LogisticRegression(),
    cl.SVM(),
    cl.SVM(kernel="rbf"),
]
REGRESSORS = [cl.RegressionTree(), cl.RegressionForest(n_estimators=5, random_state=0)]
MODELS = [*CLASSIFIERS, *REGRESSORS, cl.Standardizer()]

OWN_WORDS = "The input is refused, but in words for a student rather than in scikit-learn's."
EXCEPTIONS = {
    "check_complex_data": OWN_WORDS,
    "check_dtype_object": OWN_WORDS,
    "check_estimators_empty_data_messages": OWN_WORDS,
    "check_n_features_in_after_fitting": OWN_WORDS,
    "check_requires_y_none": OWN_WORDS,
    "check_supervised_y_2d": "A y with a single column is unambiguous, so it gets no warning.",
}


def exceptions(model):
    listed = dict(EXCEPTIONS)
    if hasattr(model, "predict"):
        listed["check_estimators_unfitted"] = "cartlab cannot import scikit-learn's NotFittedError."
    if hasattr(model, "bootstrap"):
        listed["check_sample_weight_equivalence_on_dense_data"] = (
            "The bootstrap draws a row of weight 2 as one row, but two copies separately."
        )
    return listed


with warnings.catch_warnings():
    warnings.filterwarnings("ignore", ".*does not inherit from")  # By design.
    each_check = parametrize_with_checks(MODELS, expected_failed_checks=exceptions)


@pytest.mark.filterwarnings("error::UserWarning")
@each_check
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("model", MODELS, ids=repr)
@pytest.mark.parametrize("clone", [cl.clone, base.clone])
def test_a_clone_has_the_parameters_but_not_the_fit(model, clone):
    twin = clone(cl.clone(model).fit([[0], [1], [2], [3]], [0, 0, 1, 1]))
    assert vars(twin) == model.get_params()


def test_repr_shows_what_was_changed_and_a_wrong_name_is_refused():
    assert repr(cl.clone(cl.SVM(C=2), kernel="rbf")) == "SVM(C=2, kernel='rbf')"
    with pytest.raises(ValueError, match=r"SVM has no parameter 'c'.*are 'C'"):
        cl.clone(cl.SVM(), c=2)


@pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)
def test_cross_validated_auc_in_a_pipeline_is_cartlabs_own(model):
    X, y = cl.datasets.load("cancer")
    folds = cl.assign_folds(y, 3)
    pipeline = make_pipeline(cl.Standardizer(), cl.clone(model))
    aucs = cross_val_score(pipeline, X, y, cv=PredefinedSplit(folds), scoring="roc_auc")
    pipeline.fit(X[folds != 0], y[folds != 0])
    if hasattr(model, "decision_function"):
        scores = pipeline.decision_function(X[folds == 0])
    else:
        scores = pipeline.predict_proba(X[folds == 0])[:, 1]
    curve = cl.ThresholdCurve.from_scores(y[folds == 0], scores, positive="malignant")
    assert aucs[0] == pytest.approx(curve.auc)
    assert aucs.min() > 0.85


@pytest.mark.parametrize("model", REGRESSORS, ids=repr)
def test_a_regressors_score_is_r_squared(model):
    X, y = cl.datasets.load("mpg")
    own, r2 = (cross_val_score(model, X, y, cv=2, scoring=scoring) for scoring in (None, "r2"))
    np.testing.assert_allclose(own, r2)
    assert np.isfinite(own).all()


@pytest.mark.parametrize(
    ("model", "name", "grid"),
    [
        (CLASSIFIERS[0], "penguins", {"max_depth": [1, 4]}),
        (CLASSIFIERS[1], "penguins", {"max_depth": [1, 4]}),
        (REGRESSORS[0], "mpg", {"max_depth": [1, 4]}),
        (REGRESSORS[1], "mpg", {"max_depth": [1, 4]}),
        (make_pipeline(cl.Standardizer(), cl.SVM()), "cancer", {"svm__C": [1e-6, 4]}),
        (cl.LogisticRegression(), "cancer", {"C": [1e-9, 4]}),
    ],
)
@pytest.mark.slow
def test_grid_search_in_two_processes(model, name, grid):
    X, y = cl.datasets.load(name)
    folds = PredefinedSplit(cl.assign_folds(y, 3))
    search = GridSearchCV(model, grid, cv=folds, n_jobs=2, error_score="raise").fit(X, y)
    assert list(search.best_params_.values()) == [4]
    assert search.score(X, y) > 0.8


@pytest.mark.filterwarnings("error")
def test_grid_search_pairs_a_new_table_with_the_training_labels_by_position():
    X_train, _, y_train, _ = cl.train_test_split(*cl.datasets.load("cancer"))
    scaled = pd.DataFrame(cl.Standardizer().fit_transform(X_train.to_numpy()))
    search = GridSearchCV(cl.ClassificationTree(), {"max_depth": [1, 3]}, error_score="raise")
    assert search.fit(scaled, y_train).best_score_ > 0.9
