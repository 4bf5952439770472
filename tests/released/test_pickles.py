"""A model or a result saved by any release loads, and does all that it did."""

import pickle
import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import cartlab as cl
from cartlab import cart
from tests.released.cases import FIXTURES, each_entry, each_release, moved, pinned, table


def load(release, name):
    return pickle.loads((FIXTURES / release / name).read_bytes())


def axes():
    return Figure(figsize=(10, 8)).add_subplot()


def assert_same(found, expected):
    if np.asarray(expected).dtype.kind == "f":
        np.testing.assert_allclose(found, expected, rtol=1e-6, atol=1e-6)
    else:
        assert np.asarray(found).tolist() == expected


def assert_answers_as_it_did(model, old):
    rows = table(old["data"])[2][:25]
    for method, answers in old["answers"].items():
        assert_same(getattr(model, method)(rows), answers)


@each_entry("models.json")
def test_it_answers_as_it_did_and_can_be_saved_again(release, kind, old):
    model = load(release, "models.pickle")[kind]
    assert [name for name in old["attributes"] if not hasattr(model, name)] == []
    assert_answers_as_it_did(model, old)
    assert_answers_as_it_did(pickle.loads(pickle.dumps(model)), old)


@each_entry("models.json")
def test_its_clone_learns_the_same_model(release, kind, old):
    twin = cl.clone(load(release, "models.pickle")[kind])
    assert repr(twin) == old["repr"]
    twin.fit(*table(old["data"])[:2])
    assert [name for name in old["attributes"] if not hasattr(twin, name)] == []
    assert_answers_as_it_did(twin, old)


@each_entry("models.json", having="path")
def test_a_tree_prunes_explains_and_draws(release, kind, old):
    tree = load(release, "models.pickle")[kind]
    _, _, X, y = table(old["data"])
    assert_same(tree.pruning_path().to_numpy(), old["path"])
    assert_same(tree.prune(n_leaves=3).predict(X[:25]), old["pruned"])
    assert cl.prune_by_holdout(tree, X, y).n_leaves_ <= tree.n_leaves_
    # A stored tree now shows every digit of the threshold that it uses, where it showed six.
    rules = [re.sub(r"\d+\.\d{7,}", lambda x: f"{float(x[0]):g}", r) for r in tree.rules()["rule"]]
    assert rules == old["rules"]
    assert tree.root_.rule in tree.to_text()
    assert tree.root_.rule.split()[0] in tree.explain(X[:1])
    assert tree.root_.rule.split()[0] in cl.plot.tree(tree, ax=axes()).texts[0].get_text()


@each_entry("models.json", since="1.1.0", having="edges")
def test_a_tree_sends_a_value_at_its_threshold_the_way_that_it_did(release, kind, old):
    """The values are each threshold as stored, the next float above, and the threshold as shown."""
    tree, edges = load(release, "models.pickle")[kind], old["edges"]
    rows = moved(old["data"], edges["changes"])
    assert_same(tree.apply(rows), edges["apply"])
    assert_same(tree.predict(rows), edges["predict"])


@each_entry("models.json", having="path")
def test_a_tree_shows_the_thresholds_that_it_uses(release, kind, old):
    tree = load(release, "models.pickle")[kind]
    used = tree.fitted_.nodes.routing.splits[0].threshold
    assert {float(text) for text in re.findall(r"<= ([^:]+):", tree.to_text())} <= set(used)


@each_entry("results.json", since="1.1.0")
def test_a_result_holds_what_it_held_shows_and_can_be_saved_again(release, kind, old):
    """`old` has expressions in `it`, the result, each with the value that it had."""
    result = load(release, "results.pickle")[kind]
    names = {"cl": cl, "cart": cart, "pd": pd, "table": table, "axes": axes}
    for it in (result, pickle.loads(pickle.dumps(result))):
        for expression, value in old.items():
            assert_same(eval(expression, names | {"it": it}), value)
    assert repr(result)
    assert not hasattr(result, "_repr_html_") or "<" in result._repr_html_()


@each_release()
@pytest.mark.parametrize("kind", ["classification forest", "regression forest"])
def test_a_forest_gives_up_its_trees(release, kind):
    forest = load(release, "models.pickle")[kind]
    twin = cl.clone(forest).fit(*table(pinned(release, "models.json")[kind]["data"])[:2])
    assert forest.oob_score_ == pytest.approx(twin.oob_score_)
    assert_same(forest.feature_importances_, twin.feature_importances_.tolist())
    for old, new in zip(forest.estimators_, twin.estimators_, strict=True):
        assert old.prune(n_leaves=3).to_text() == new.prune(n_leaves=3).to_text()
    assert cl.plot.tree(forest.estimators_[0], ax=axes()).texts


@each_release()
def test_a_choice_of_tree_shows_and_draws(release):
    old = load(release, "choices.pickle")
    X, y, _, _ = table("heart")
    new = cl.prune_by_cv(cl.ClassificationTree(), X, y, folds=3)
    assert (repr(old["cv"]), old["cv"].tree.to_text()) == (repr(new), new.tree.to_text())
    assert cl.plot.pruning_curve(old["cv"], ax=axes()).lines
    new = cl.best_fold_tree(cl.ClassificationTree(max_depth=2), X, y, folds=2)
    assert repr(old["fold"]) == repr(new)


def test_the_views_of_a_tree_saved_by_the_first_release_still_read():
    old = load("1.0.0", "views.pickle")
    assert repr(old["node"].right) == "Node(leaf: spam, n = 3 [0, 3])"
    assert (old["node"].prediction, old["node"].proba.tolist()) == ("ham", [0.5, 0.5])
    assert old["rules"]["rule"].tolist() == ["c in {a}", "c in {b}"]
    assert "c in {b}: spam" in repr(old["text"])
