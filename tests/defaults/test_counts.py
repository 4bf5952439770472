"""Labels are not taken for counts, nor proportions for sizes, nor totals for a class."""

from collections import Counter

import numpy as np
import pandas as pd
import polars as pl
import pytest
from pytest import approx

import cartlab as cl
from cartlab.impurity import after_split, entropy, error, gini, twoing

pytestmark = pytest.mark.filterwarnings("error")
Y = [1] * 9 + [0] * 5
COLUMNS = {
    "column": pd.DataFrame({"ill": Y})["ill"],
    "unnamed": pd.Series(Y),
    "floats": pd.Series(Y, dtype=float),
    "one column": pd.DataFrame({"ill": Y}),
    "polars": pl.Series("ill", Y),
    "booleans": np.array(Y) == 1,
    "list of booleans": [y == 1 for y in Y],
    "words": ["ill" if y else "well" for y in Y],
    "signs": [2 * y - 1 for y in Y],
    "2 and 4": pd.Series(Y) * 2 + 2,
    "category": pd.Series(Y, dtype="category"),
}


@pytest.mark.parametrize("labels", COLUMNS.values(), ids=COLUMNS)
def test_labels_are_refused_and_their_counts_give_the_impurity(labels):
    for measure in (
        entropy,
        gini,
        error,
        lambda y: after_split(gini, y, y),
        lambda y: twoing(y, y),
    ):
        with pytest.raises(ValueError, match=r"value_counts\(\)|a list for each child"):
            measure(labels)
    assert entropy(pd.Series(np.ravel(labels)).value_counts()) == approx(0.940, abs=5e-4)


@pytest.mark.parametrize("labels", [Y, np.array(Y), [1, 0, 0, 1, 1, 1], [0, 1, 2] * 50])
def test_a_plain_list_that_may_be_labels_gets_one_warning(labels):
    with pytest.warns(UserWarning, match="may be labels.*value_counts") as caught:
        gini(labels)
    assert len(caught) == 1
    assert gini(pd.Series(labels, name="count")) > 0.7  # the remedy, if they are counts


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        (np.bincount([0, 3, 7, 9]), 2),
        (np.bincount([1, 4], minlength=10), 1),
        ([1, 1], 1),
        ([1] * 8, 3),
        ([25] * 16, 4),
        ([0.5, 0.25, 0.25], 1.5),
        ([2.5, 2.5], 1),
        (pd.Series([2, 1, 1]), 1.5),
        (pd.Series(range(16)).value_counts(), 4),
        (pd.DataFrame({"k": range(16), "w": 1}).groupby("k")["w"].sum(), 4),
        (Counter("aabb"), 1),
    ],
)
def test_counts_that_resemble_labels_stay_counts(counts, expected):
    assert entropy(counts) == approx(expected)


@pytest.mark.parametrize("children", [([0.4, 0.6], [1, 0], [0.6, 0.4]), ([0.33] * 3, [1, 0, 0])])
def test_children_as_proportions_are_refused(children):
    with pytest.raises(ValueError, match="Multiply each child by its number of rows"):
        after_split(entropy, *children)
    with pytest.raises(ValueError, match="proportions"):
        twoing(*children[:2])


def test_children_with_their_sizes_or_weights_work():
    proportions, sizes = np.array([[0.4, 0.6], [1, 0], [0.6, 0.4]]), np.array([[5], [4], [5]])
    assert after_split(entropy, *(proportions * sizes)) == approx(0.694, abs=5e-4)
    assert after_split(entropy, *(proportions * sizes / 14)) == approx(0.694, abs=5e-4)
    assert after_split(gini, [1, 0], [0, 1]) == 0


def test_counts_of_children_are_matched_by_class():
    left, right = pd.Series(list("aaab")).value_counts(), pd.Series(list("bbbb")).value_counts()
    assert after_split(gini, left, right) == after_split(gini, [3, 1], [0, 4])


def test_a_total_is_not_a_class_of_an_impurity():
    table = pd.crosstab(pd.Series(list("llrr")), pd.Series(list("abaa")), margins=True)
    for counts in (table, table.loc["l"]):
        with pytest.raises(ValueError, match="'All' holds a total"):
            gini(counts)
    assert gini(table.iloc[:-1, :-1]).tolist() == [0.5, 0]
    assert gini({"some": 1, "All": 3}) == 0.375


X, LABELS, COUNTS = [[0], [0], [1], [1]], list("npnp"), [300, 40, 60, 500]


def repeated(message):
    names = {"X": X, "y": LABELS, "sample_weight": COUNTS, "np": np, "pd": pd}
    exec(message.split("pass no weights: ")[1].split(". If each")[0], names)
    return names["X"], names["y"]


def test_counts_as_weights_are_refused_by_cross_validation():
    with pytest.raises(ValueError, match="table of counts") as caught:
        cl.prune_by_cv(cl.ClassificationTree(), X, LABELS, folds=4, sample_weight=COUNTS)
    choice = cl.prune_by_cv(cl.ClassificationTree(), *repeated(str(caught.value)), folds=4)
    assert choice.tree.n_leaves_ == 2


def test_counts_as_weights_are_refused_by_the_bootstrap():
    forest = cl.ClassificationForest(10, random_state=0)
    with pytest.raises(ValueError, match="table of counts") as caught:
        forest.fit(X, LABELS, COUNTS)
    assert forest.fit(*repeated(str(caught.value))).oob_score_ == approx(800 / 900, abs=0.02)
    assert cl.ClassificationTree().fit(X, LABELS, COUNTS).predict(X).tolist() == list("nnpp")


@pytest.mark.parametrize("n_rows", [12, 300])
@pytest.mark.parametrize(("name", "columns"), [("heart", slice(None)), ("mushroom", slice(4, 5))])
def test_weights_on_ordinary_rows_work(name, columns, n_rows):
    X, y = cl.datasets.load(name)
    X, y = X.iloc[:n_rows, columns], y[:n_rows]
    weights = np.where(y == y[0], 1, 10)
    whole, scaled = (
        cl.prune_by_cv(cl.ClassificationTree(costs={}), X, y, 4, sample_weight=each).table
        for each in (weights, weights / weights.sum())
    )
    assert whole.to_numpy() == approx(scaled.to_numpy())
