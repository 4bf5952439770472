"""Published results, and inputs that have broken other libraries."""

import pickle

import numpy as np
import pandas as pd
import pytest

import cartlab as cl
from tests.support.walking import rules_of

Y4 = np.array([0, 0, 1, 1])
TREES = [cl.ClassificationTree, cl.RegressionTree]


def column(values):
    return np.array(values, dtype=float)[:, np.newaxis]


@pytest.mark.parametrize(
    ("criterion", "feature", "gain"),
    [("gini", "b", 1 / 6), ("entropy", "b", 0.3113), ("twoing", "b", 1 / 12), ("error", "a", 0.25)],
)
def test_the_800_rows(criterion, feature, gain):
    X = {"a": np.repeat([0, 1, 0, 1], [300, 100, 100, 300]), "b": np.repeat([0, 1], [600, 200])}
    root = cl.ClassificationTree(criterion).fit(X, np.repeat([0, 1], 400)).root_
    assert (root.feature, root.gain) == (feature, pytest.approx(gain, abs=1e-4))


def test_one_subset_of_odours_makes_120_errors():
    X, y = cl.datasets.load("mushroom")
    stump = cl.ClassificationTree(max_depth=1).fit(X, y)
    assert stump.root_.rule == "odor in {almond, anise, none}"
    assert (stump.predict(X) != y).sum() == 120


def test_spam_as_in_the_elements_of_statistical_learning():
    """On 1,536 test rows of their own, Hastie et al. had 9.3% with 17 leaves, and 4.88%."""
    X, y = cl.datasets.load("spam")
    tree = cl.ClassificationTree("entropy")
    assert cl.clone(tree, max_depth=1).fit(X, y).root_.feature == "char_freq_dollar"
    X, X_test, y, y_test = cl.train_test_split(X, y, test_size=1536)
    pruned = tree.fit(X, y).prune(n_leaves=17)
    forest = cl.ClassificationForest(50, random_state=0).fit(X, y)
    assert 1 - pruned.score(X_test, y_test) == pytest.approx(0.093, abs=0.02)
    assert 1 - forest.score(X_test, y_test) == pytest.approx(0.0488, abs=0.015)


@pytest.mark.parametrize(
    ("simulate", "n", "error"), [(cl.datasets.digits, 200, 0.30), (cl.datasets.waveform, 300, 0.29)]
)
def test_the_errors_of_breiman_et_al(simulate, n, error):
    """Theirs is one training sample, and the error varies by about 0.02 between samples."""
    X_test, y_test = simulate(5000, random_state=99)
    samples = [simulate(n, random_state=seed) for seed in range(10)]
    trees = [cl.prune_by_cv(cl.ClassificationTree(), X, y).tree for X, y in samples]
    errors = [1 - tree.score(X_test, y_test) for tree in trees]
    assert np.mean(errors) == pytest.approx(error, abs=0.03)


@pytest.mark.parametrize("kind", TREES)
@pytest.mark.parametrize(
    "x",
    [
        np.arange(1, 5) * 1e-9,
        1.7e9 + np.arange(4),
        [1, np.nextafter(1, 2)],
        [np.nextafter(1, 0), 1],
        [0, 5e-324],
        [1e308, 1.6e308],
        [-1.6e308, 1.6e308],
    ],
)
def test_any_two_different_numbers_can_be_parted(kind, x):
    y = np.repeat([0, 1], len(x) // 2)
    tree = kind().fit(column(x), y)
    assert tree.n_leaves_ == 2
    assert np.isfinite(tree.root_.threshold)
    assert tree.predict(column(x)).tolist() == y.tolist()


def test_the_threshold_itself_goes_left():
    tree = cl.ClassificationTree().fit(column([0.1, 0.2]), [0, 1])
    at = tree.root_.threshold
    assert tree.predict(column([at, np.nextafter(at, 1)])).tolist() == [0, 1]


@pytest.mark.parametrize("y", [Y4, Y4 * 1e-9, Y4 + 1e9, Y4 * 1e-200, Y4 * 1e150])
def test_a_tiny_or_offset_response_is_split_like_any_other(y):
    assert rules_of(cl.RegressionTree().fit(column([1, 2, 3, 4]), y)) == ["x0 <= 2.5", None, None]


def test_a_constant_response_is_one_leaf():
    tree = cl.RegressionTree().fit(column(range(10)), [1234.56] * 10)
    assert (tree.n_leaves_, tree.root_.prediction, tree.root_.impurity) == (1, 1234.56, 0)
    assert tree.pruning_path().to_numpy().tolist() == [[0, 1, 0]]
    assert tree.feature_importances_.tolist() == [0]


@pytest.mark.parametrize("kind", TREES)
@pytest.mark.parametrize("sign", [1, -1])
def test_the_first_of_two_equal_columns_is_always_used(kind, sign):
    x, weights, noise = np.random.default_rng(0).random((3, 200))
    y = noise if kind is cl.RegressionTree else noise > 0.5
    tree = kind().fit({"first": x, "second": sign * x}, y, weights)
    assert tree.feature_importances_.tolist() == [1, 0]
    assert not tree.rules()["rule"].str.contains("second").any()


def test_equal_rows_with_different_labels_make_one_mixed_leaf():
    tree = cl.ClassificationTree().fit([[1, "a"]] * 4, [0, 1, 1, 1])
    assert (tree.n_leaves_, tree.predict_proba([[1, "a"]]).tolist()) == (1, [[0.25, 0.75]])


@pytest.mark.parametrize("criterion", ["gini", "entropy", "error", "twoing"])
def test_a_zero_gain_does_not_stop_growth(criterion):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    tree = cl.ClassificationTree(criterion).fit(X, y)
    assert (tree.root_.gain, tree.n_leaves_, tree.score(X, y)) == (0, 4, 1)


def test_a_tree_deeper_than_pythons_recursion_limit():
    X, y = column(range(1500)), np.arange(1500) % 2
    tree = pickle.loads(pickle.dumps(cl.ClassificationTree().fit(X, y)))
    assert (tree.depth_, tree.score(X, y)) == (1499, 1)
    assert (len(tree.to_text().splitlines()), len(tree.rules())) == (2999, 1500)
    assert len(tree.explain([1499]).splitlines()) == 1500
    assert tree.prune(alpha=0.1).n_leaves_ == 1
    assert cl.prune_by_holdout(tree, X, y).n_leaves_ == 1500


@pytest.mark.parametrize("kind", TREES)
def test_a_row_of_weight_zero_does_not_move_the_threshold(kind):
    assert kind().fit(column([0, 1, 10]), [0, 1, 1], [1, 0, 1]).root_.threshold == 5


def test_an_unseen_category_goes_as_a_gap_would():
    X, y = cl.datasets.load("heart")
    tree = cl.ClassificationTree().fit(X, y)
    name = tree.root_.feature
    with pytest.warns(UserWarning, match=f"{name}.*'novel'"):
        unseen = tree.apply(X.assign(**{name: "novel"}))
    with pytest.warns(UserWarning, match=f"Every value of column '{name}'"):
        assert unseen.tolist() == tree.apply(X.assign(**{name: None})).tolist()
    assert unseen.tolist() != tree.apply(X).tolist()


def test_columns_in_another_order_are_matched_by_name():
    X, y = cl.datasets.load("penguins")
    tree = cl.ClassificationTree().fit(X, y)
    assert tree.apply(X.iloc[:, ::-1]).tolist() == tree.apply(X).tolist()


def test_a_label_stays_text_in_the_table_of_rules():
    X = pd.DataFrame({"<i>price</i>": pd.Categorical(["$5 to $9", "free"])})
    html = cl.ClassificationTree().fit(X, ["<b>x</b>", "y"]).rules()._repr_html_()
    assert "&lt;b&gt;x&lt;/b&gt;" in html
    assert "&lt;i&gt;price&lt;/i&gt; in {$5 to $9}" in html
    assert "mathjax_ignore tex2jax_ignore" in html
