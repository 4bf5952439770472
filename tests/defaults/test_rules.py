"""What a tree shows is what it does."""

import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import cartlab as cl
from cartlab import cart

pytestmark = pytest.mark.filterwarnings("error")


def test_a_value_on_the_printed_threshold_goes_the_printed_way():
    X, y = {"dose": [0.1, 0.7]}, ["low", "high"]
    tree = cl.ClassificationTree().fit(X, y)
    assert "dose <= 0.4: low" in tree.to_text()
    assert tree.predict({"dose": 0.4})[0] == cart.predict(cart.fit(X, y), {"dose": 0.4}) == "low"


@pytest.mark.parametrize("unit", [1e-12, 1e-3, 1, 1e7, 1e20])
@pytest.mark.parametrize("shift", [0, 1e6])
def test_every_shown_threshold_is_short_and_exact(unit, shift):
    rng = np.random.default_rng(0)
    X, y = (rng.normal(size=(80, 2)) + shift) * unit, rng.normal(size=80)
    X[:, 1] = X[:, 0] + X[:, 1] / 9
    forest = cl.RegressionForest(2, max_surrogates=1, random_state=0).fit(X, y)
    tree = cl.RegressionTree(max_surrogates=1).fit(X, y)
    assert tree.score(X, y) == pytest.approx(1)
    for each in (tree, *forest.estimators_):
        shown = {float(text) for text in re.findall(r"<= ([^:]+):", each.to_text())}
        primary, surrogate = each.fitted_.nodes.routing.splits
        assert shown == set(primary.threshold)
        used = [*shown, *surrogate.threshold[np.isfinite(surrogate.threshold)]]
        assert all(float(f"{t:.{13 if shift else 7}g}") == t for t in used)


def test_a_threshold_between_opposite_values_is_zero():
    assert cl.ClassificationTree().fit([[-0.3], [0.1 + 0.2]], [0, 1]).root_.rule == "x0 <= 0"


DOSES = pd.DataFrame({"dose": pd.Categorical([3, 8, 20, 70] * 2, ordered=True)})


def test_a_level_that_cannot_reach_a_node_is_in_no_view():
    tree = cl.RegressionTree().fit(DOSES, [0, 1, 10, 12] * 2)
    assert re.findall(r"\{(.*?)\}", tree.to_text()) == ["3, 8", "3", "8", "20, 70", "20", "70"]
    assert (tree.root_.right.rule, tree.root_.right.categories) == ("dose in {20}", (20,))
    assert "dose in {20}? no" in tree.explain({"dose": 70})
    assert "dose in {20}" in [text.get_text() for text in cl.plot.tree(tree, ax=axes()).texts]
    assert "in {20}" in cl.explore.tree(tree)._repr_html_()


def test_the_rest_leaves_out_a_category_that_has_gone():
    tree = cl.RegressionTree(categorical_split="one_vs_rest").fit({"c": list("abc")}, [90, 0, 1])
    assert re.findall(r"\{(.*?)\}", tree.to_text()) == ["a", "b, c", "b", "c"]


def test_a_category_with_a_comma_reads_as_one():
    tree = cl.ClassificationTree().fit({"town": ["Paris, TX", "Rome", "Ulm"]}, [0, 1, 1])
    drawn = cl.plot.tree(tree, ax=axes()).texts[0].get_text()
    for view in (tree.to_text(), repr(tree.rules()), tree.explain(["Rome"]), drawn):
        assert '{"Paris, TX"}' in view


def test_a_size_given_as_an_alpha_gets_a_warning():
    tree = cl.ClassificationTree().fit(*cl.datasets.load("heart"))
    with pytest.warns(UserWarning, match=r"prune\(n_leaves=4\)"):
        assert tree.prune(4).n_leaves_ == 1
    assert tree.prune(n_leaves=4).n_leaves_ > 1 == tree.prune(0.9).n_leaves_
    stairs = cl.RegressionTree().fit([[1], [2], [3], [4]], [0, 1, 10, 11])
    assert (stairs.prune(4).n_leaves_, stairs.prune(25).n_leaves_) == (2, 1)


SIZES = ["small", "medium", "large"]
SIZE = pd.Series(pd.Categorical(SIZES * 4, SIZES, ordered=True))
PLANE = pd.DataFrame({"mass": np.arange(12) % 3 + np.arange(12) / 20, "noise": [0] * 6 + [1] * 6})


def axes():
    return Figure(figsize=(9, 7)).add_subplot()


def test_ordered_classes_keep_their_order_in_matrices_and_pictures():
    tree = cl.ClassificationTree().fit(PLANE, SIZE)
    matrix = cl.MulticlassMatrix.from_labels(SIZE, tree.predict(PLANE))
    assert matrix.counts.index.tolist() == matrix.summary().index.tolist() == SIZES
    for texts in (
        cl.plot.confusion_matrix(matrix, ax=axes()).get_xticklabels(),
        cl.plot.regions(tree, PLANE, SIZE, resolution=4, ax=axes()).get_legend().get_texts(),
        cl.plot.tree(tree, ax=axes()).texts[-5::2],
    ):
        assert [text.get_text() for text in texts] == SIZES
    assert re.search("small.{1,9}medium.{1,9}large", cl.explore.plane(PLANE, SIZE)._repr_html_())
    assert "(small: 4, medium: 0, large: 0)" in tree.explain(PLANE.iloc[0])
    assert tree.classes_.tolist() == sorted(SIZES)  # as scikit-learn's scorers expect
