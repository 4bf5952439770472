"""Every model and metric takes the user's own containers and labels, and leaves them alone."""

import copy
import pickle
import re
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import cartlab as cl

pytestmark = pytest.mark.filterwarnings("error")

TREES = [
    cl.ClassificationTree(),
    cl.ClassificationForest(n_estimators=10, random_state=0),
    cl.RegressionTree(),
    cl.RegressionForest(n_estimators=10, random_state=0),
]
CLASSIFIERS = [*TREES[:2], cl.LogisticRegression(), cl.SVM(), cl.SVM(kernel="rbf")]
MODELS = CLASSIFIERS + TREES[2:]

X = np.repeat([[0.0], [9.0]], 10, axis=0)
WORDS, CODES, FLAGS = ([a] * 10 + [b] * 10 for a, b in [("스팸", "ham"), (7, -2), (True, False)])
LABELS = [
    *(make(y) for y in (WORDS, CODES, FLAGS) for make in (list, np.array, pd.Series, pl.Series)),
    *(pd.Series(y, dtype=kind) for y in (WORDS, CODES, FLAGS) for kind in ("category", object)),
    *(pd.Series(y).convert_dtypes() for y in (WORDS, CODES, FLAGS)),
    pl.Series(WORDS, dtype=pl.Categorical),
    pl.Series(WORDS, dtype=pl.Enum(["스팸", "ham"])),
]


def as_list(y):
    return np.asarray(y).tolist()


def to_polars(frame):
    return pl.DataFrame(frame.astype(object).where(frame.notna(), None).to_dict("list"))


@pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)
def test_predictions_are_the_users_own_labels(model):
    for y in LABELS:
        fitted = cl.clone(model).fit(X, y)
        assert repr(fitted.predict(X).tolist()) == repr(as_list(y))  # repr tells True from 1.
        assert fitted.score(X, y) == 1


@pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)
def test_scoring_against_labels_of_another_kind_is_an_error_not_a_zero(model):
    with pytest.raises(ValueError, match="y holds False, True, but the model's classes are 'ham'"):
        cl.clone(model).fit(X, WORDS).score(X, FLAGS)


@pytest.mark.parametrize("y", LABELS)
def test_metrics_take_the_same_labels(y):
    positive, negative = as_list(y)[0], as_list(y)[-1]
    predicted = [negative] * 3 + as_list(y)[3:]
    scores = pl.Series([0] * 3 + [9] * 7 + [0] * 10)
    cm = cl.ConfusionMatrix.from_labels(y, predicted, positive=positive)
    assert (cm.tp, cm.fp, cm.fn, cm.tn) == (7, 0, 3, 10)
    assert cl.ThresholdCurve.from_scores(y, scores, positive=positive).auc == pytest.approx(0.85)
    assert cl.mcnemar(y, y, predicted).pvalue == pytest.approx(0.25)
    nullable = pd.Series(-X[:, 0], dtype="Float64")
    expected = cl.compare_auc(FLAGS, as_list(scores), -X[:, 0]).pvalue
    assert cl.compare_auc(y, scores, nullable, positive=positive).pvalue == expected


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_every_container_gives_the_same_model_and_none_is_changed(model):
    frame, y = cl.datasets.load("heart")
    if not any(model is tree for tree in TREES):
        frame = pd.get_dummies(frame).fillna(0)
    y = (y == "yes").to_numpy().astype(float)
    expected = cl.clone(model).fit(frame, y).predict(frame)
    tables = [frame.convert_dtypes(), frame.to_numpy(), frame.to_numpy().tolist(), to_polars(frame)]
    for table in tables:
        before = copy.deepcopy((table, y))
        assert_array_equal(cl.clone(model).fit(table, y).predict(table), expected)
        assert pickle.dumps(copy.deepcopy((table, y))) == pickle.dumps(before)


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_columns_match_by_name(model):
    frame = pd.DataFrame({"dose": X[:, 0], "constant": 4})
    fitted = cl.clone(model).fit(frame, CODES)
    assert_allclose(fitted.predict(frame[["constant", "dose"]]), CODES)
    with pytest.raises(ValueError, match="lacks 'dose'"):
        fitted.predict(frame.rename(columns={"dose": "Dose"}))


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_a_fit_that_fails_changes_nothing(model):
    model = cl.clone(model)
    with pytest.raises(ValueError, match="lengths must be equal"):
        model.fit(X, CODES[1:])
    with pytest.raises(ValueError, match="not fitted yet"):
        model.predict(X)
    model.fit(X, CODES)
    with pytest.raises(ValueError, match="missing"):
        model.fit(np.eye(2), [1, None])
    assert_allclose(model.predict(X), CODES)


@pytest.mark.parametrize(
    "name", ["spam", "cancer", "heart", "penguins", "mushroom", "mpg", "concrete"]
)
def test_the_shipped_data_raise_no_warning(name):
    X, y = cl.datasets.load(name)
    tree = cl.RegressionTree if name in ("mpg", "concrete") else cl.ClassificationTree
    for table in (X, to_polars(X)):
        assert tree(max_depth=3).fit(table, y).score(table, y) > 0.5


@pytest.mark.parametrize(("model", "n_classes"), [*((tree, 2) for tree in TREES), (TREES[0], 5)])
def test_5000_levels_take_little_memory(model, n_classes):
    rng = np.random.default_rng(0)
    level = rng.permutation(np.arange(15_000) % 5_000)
    frame = pd.DataFrame({"town": [f"town {i}" for i in level], "x": rng.random(len(level))})
    y = level % n_classes
    tracemalloc.start()
    try:
        score = cl.clone(model).fit(frame, y).score(frame, y)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert score > 0.9
    assert peak < 200e6


def test_the_examples_in_the_appendix_run(tmp_path, monkeypatch):
    page = Path(__file__).parents[1] / "chapters" / "appendix" / "your-own-data.md"
    rows = ["39,5;ill", "36,5;well"] * 10 + ["?;ill", "37,0;?"]
    text = "\n".join(["Ward 3", "temperature;diagnosis", *rows])
    (tmp_path / "patients.csv").write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    names = {}
    for code in re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        exec(code, names)
    assert names["tree"].root_.threshold == 38
    assert names["loaded"].to_text() == names["tree"].to_text()
    assert names["search"].best_score_ > 0.99
