import pickle
from functools import cache
from itertools import count

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

import cartlab as cl
from cartlab.columns import read_like
from cartlab.trees import descent
from tests.support.walking import nodes_of, rules_of

FORESTS = {"heart": cl.ClassificationForest, "mpg": cl.RegressionForest}
each_forest = pytest.mark.parametrize("name", FORESTS)


@cache
def fitted(name):
    X, y = cl.datasets.load(name)
    return X, y, FORESTS[name](8, max_features=3, random_state=0).fit(X, y)


def estimates(model, X):
    return getattr(model, "predict_proba", model.predict)(X)


@each_forest
def test_a_forest_averages_its_trees(name):
    X, _, forest = fitted(name)
    mean = np.mean([estimates(tree, X) for tree in forest.estimators_], axis=0)
    np.testing.assert_allclose(estimates(pickle.loads(pickle.dumps(forest)), X), mean)
    importances = sum(tree.feature_importances_ for tree in forest.estimators_) / 8
    pd.testing.assert_series_equal(forest.feature_importances_, importances)
    assert importances.sum() == pytest.approx(1)
    assert {tree.root_.weight for tree in forest.estimators_} == {len(X)}
    assert all(tree.root_.surrogates for tree in forest.estimators_)


@each_forest
def test_without_chance_every_tree_is_the_single_tree(name):
    X, y, _ = fitted(name)
    rules, weights = {"min_samples_leaf": 3, "ccp_alpha": 0.004}, np.arange(len(y)) % 3
    forest = FORESTS[name](2, max_features=None, bootstrap=False, **rules).fit(X, y, weights)
    tree = type(forest.estimators_[0])(**rules).fit(X, y, weights)
    assert [rules_of(each) for each in forest.estimators_] == [rules_of(tree)] * 2
    assert np.isnan(forest.oob_score_)


@pytest.mark.parametrize("n_trees", [1, 4])
def test_a_row_is_scored_only_by_the_trees_that_did_not_draw_it(n_trees):
    rng = np.random.default_rng(0)
    X, y, weights = rng.random((60, 2)), rng.random(60), rng.uniform(1, 2, 60)
    forest = cl.RegressionForest(n_trees, random_state=0).fit(X, y, weights)
    predicted = np.array([tree.predict(X) for tree in forest.estimators_])
    # A full tree reproduces the rows that it drew, and no others.
    expected = np.ma.masked_where(predicted == y, predicted).mean(axis=0).filled(np.nan)
    np.testing.assert_allclose(forest.oob_prediction_, expected)
    scored = ~np.isnan(expected)
    assert 10 < scored.sum() < 60
    y, expected, weights = y[scored], expected[scored], weights[scored]
    spread = weights @ (y - np.average(y, weights=weights)) ** 2
    assert forest.oob_score_ == pytest.approx(1 - weights @ (y - expected) ** 2 / spread)


def test_one_classification_tree_scores_only_its_out_of_bag_rows():
    X, y = cl.datasets.load("cancer")
    forest = cl.ClassificationForest(1, random_state=0).fit(X, y)
    out = ~np.isnan(forest.oob_decision_function_[:, 0])
    assert out.sum() == len(y) - forest.estimators_[0].root_.n_samples
    assert forest.score(X[~out], y[~out]) == 1 > forest.oob_score_
    assert forest.oob_score_ == pytest.approx(forest.score(X[out], y[out]))


@pytest.mark.parametrize(
    ("name", "ours", "theirs"),
    [
        ("cancer", cl.ClassificationForest, RandomForestClassifier),
        ("concrete", cl.RegressionForest, RandomForestRegressor),
    ],
)
def test_as_good_as_scikit_learns(name, ours, theirs):
    X, y = cl.datasets.load(name)
    ours, theirs = ours(random_state=0).fit(X, y), theirs(random_state=0, oob_score=True).fit(X, y)
    assert ours.oob_score_ == pytest.approx(theirs.oob_score_, abs=0.015)
    assert np.corrcoef(ours.feature_importances_, theirs.feature_importances_)[0, 1] > 0.85


def test_the_seed_decides_the_forest_and_threads_do_not():
    X, y = cl.datasets.load("penguins")
    forest = cl.ClassificationForest(120, max_depth=3, random_state=0)  # Three batches.
    one, two, all_cores, other = (
        cl.clone(forest, **change).fit(X, y).oob_decision_function_.tolist()
        for change in ({}, {"n_jobs": 2}, {"n_jobs": -1}, {"random_state": 1})
    )
    assert one == two == all_cores != other


@pytest.mark.parametrize("useful", [np.arange(8.0), list("aabbccdd")])
def test_a_node_draws_on_past_constant_columns(useful):
    X = {f"constant{j}": [j] * 8 for j in range(9)} | {"useful": useful}
    for seed in range(10):
        forest = cl.ClassificationForest(5, max_features=1, bootstrap=False, random_state=seed)
        trees = forest.fit(X, [0] * 4 + [1] * 4).estimators_
        assert {tree.root_.feature for tree in trees} == {"useful"}


@pytest.mark.parametrize(
    ("wanted", "count"), [(1, 1), ("sqrt", 4), ("log2", 4), (0.5, 8), (1.0, 16)]
)
def test_each_node_draws_its_own_features(wanted, count):
    X = np.random.default_rng(0).random((60, 16))
    forest = cl.ClassificationForest(300, max_features=wanted, max_depth=2, random_state=0)
    trees = forest.fit(X, X[:, 5] > 0.5).estimators_
    found = np.mean([tree.root_.feature == 5 for tree in trees])
    assert found == pytest.approx(count / 16, abs=0.06)
    assert count == 16 or any(node.feature == 5 for t in trees for node in nodes_of(t)[1:])


@pytest.mark.parametrize(("wanted", "count"), [("sqrt", 8), ("log2", 6)])
def test_a_named_number_of_features(wanted, count):
    X = np.random.default_rng(0).random((60, 70))

    def outlines(max_features):
        forest = cl.ClassificationForest(5, max_features=max_features, random_state=0)
        return [tree.to_text() for tree in forest.fit(X, X.sum(axis=1) > 35).estimators_]

    assert outlines(wanted) == outlines(count) != outlines(count + 1)


def test_costs_move_the_vote():
    X, y = cl.datasets.load("cancer")
    costs = {("malignant", "benign"): 10}
    forest = cl.ClassificationForest(10, max_depth=2, costs=costs, random_state=0).fit(X, y)
    risk = forest.predict_proba(X)[:, 1]
    assert ((risk > 1 / 11) & (risk < 0.5)).any()
    assert (forest.predict(X) == "malignant").tolist() == (risk > 1 / 11).tolist()


def test_permutation_importance_is_not_fooled_by_a_column_of_many_values():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"noise": rng.random(1000), "signal": rng.choice(["a", "b"], 1000)})
    y = (X["signal"] == "a") ^ (rng.random(1000) < 0.2)
    forest = cl.ClassificationForest(10, random_state=0).fit(X[:300], y[:300])
    assert forest.feature_importances_.idxmax() == "noise"
    table = cl.permutation_importance(forest, X[300:], y[300:])
    assert table.index.tolist() == ["signal", "noise"]
    # With the signal shuffled, the forest can only guess.
    fall = forest.score(X[300:], y[300:]) - 0.5
    assert table["importance"].tolist() == pytest.approx([fall, 0], abs=0.04)
    scoring = {"scoring": lambda model, X, y: 100 * model.score(X, y)}
    np.testing.assert_allclose(
        cl.permutation_importance(forest, X[300:], y[300:], **scoring), 100 * table
    )


@pytest.mark.parametrize("name", ["heart", "mpg", "cancer"])
@pytest.mark.parametrize("at_once", [64, 2**11, 2**15])
def test_trees_of_any_shape_descend_together_as_each_does_alone(name, at_once, monkeypatch):
    monkeypatch.setattr(descent, "AT_ONCE", at_once)
    X, y = cl.datasets.load(name)
    forest = FORESTS.get(name, cl.ClassificationForest)(5, random_state=0).fit(X, y)
    trees = forest.estimators_
    root_only = cl.clone(trees[0], max_depth=0).fit(X, y)
    trees = [root_only, trees[0].prune(n_leaves=1), *trees[1:3], trees[3].prune(n_leaves=1), *trees]
    nodes = [tree.fitted_.nodes for tree in trees]
    values = np.ascontiguousarray(read_like(X, forest.columns_))
    for tree, found in zip(nodes, descent.leaves(nodes, values), strict=True):
        expected = np.empty(len(X), dtype=int)
        for rows, node in tree.descend(values, np.arange(len(X))):
            expected[rows] = node
        assert found.tolist() == expected.tolist()


def test_using_a_forest_does_not_make_its_pickle_larger():
    X, y = cl.datasets.load("heart")
    forest = cl.ClassificationForest(3, random_state=0).fit(X, y)
    before = len(pickle.dumps(forest))
    forest.predict(X), forest.estimators_[0].to_text(), forest.estimators_[1].root_.n_leaves
    assert len(pickle.dumps(forest)) == before


@pytest.mark.parametrize("model", [cl.ClassificationTree(), cl.ClassificationForest(3)])
@pytest.mark.parametrize("as_array", [False, True])
def test_permutation_importance_skips_unused_columns_and_no_surrogate(model, as_array, monkeypatch):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.random((200, 40))).add_prefix("x")
    X["x30"] = X["x3"] + rng.normal(0, 0.1, 200)
    y = X["x3"] + X["x7"] / 2 > 0.75
    X["x3"] = X["x3"].mask(rng.random(200) < 0.1)
    seed = {"random_state": 0, "max_features": None} if hasattr(model, "bootstrap") else {}
    model = cl.clone(model, max_depth=1, max_surrogates=1, **seed).fit(X, y)
    X.loc[::2, "x3"] = np.nan
    new = X.to_numpy() if as_array else X.iloc[:, ::-1].assign(extra=1)
    in_full = cl.permutation_importance(model, new, y, 1, scoring=type(model).score)
    scored, score = [], model.score
    monkeypatch.setattr(model, "score", lambda X, y: scored.append(X) or score(X, y))
    pd.testing.assert_frame_equal(cl.permutation_importance(model, new, y, 1), in_full)
    assert (in_full["importance"] > 0).sum() >= 2
    assert len(scored) <= 7


@pytest.mark.parametrize(
    ("setting", "patience", "shown"), [("", 0, True), ("0", 0, False), ("", 1e9, False)]
)
def test_the_progress_bar_shows_on_a_long_fit_and_wipes_itself(
    setting, patience, shown, monkeypatch, capsys
):
    monkeypatch.setenv("CARTLAB_PROGRESS", setting)
    monkeypatch.setattr("cartlab.forest.PATIENCE", patience)
    monkeypatch.setattr("tqdm.std.time", count().__next__)  # Each tree seems to take a second.
    cl.RegressionForest(3).fit([[0], [1], [2]], [0, 1, 2])
    out, err = capsys.readouterr()
    assert out == ""
    assert ("1/3" in err and err.endswith(" \r")) if shown else err == ""


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("n_estimators", 0),
        *(("max_features", value) for value in ("auto", 0, 3, 1.5, 0.0, True)),
        ("bootstrap", "yes"),
        ("n_jobs", 0),
        ("n_jobs", 1.5),
        ("random_state", -1),
    ],
)
def test_bad_parameters(name, value):
    with pytest.raises(ValueError, match=name):
        cl.ClassificationForest(**{name: value}).fit([[0, 1], [1, 0]], [0, 1])


def test_a_scoring_function_may_read_a_column_that_the_tree_does_not():
    X, y = pd.DataFrame({"signal": range(20), "price": [1, 9, 2, 5] * 5}), np.arange(20) > 9
    tree = cl.ClassificationTree().fit(X, y)

    def takings(model, X, y):
        return X["price"] @ model.predict(X)

    table = cl.permutation_importance(tree, X, y, scoring=takings)
    assert tree.feature_importances_["price"] == 0 < table.loc["price", "std"]
