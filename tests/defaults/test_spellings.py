"""Two spellings of a value are refused, unless both are declared as categories."""

import re

import numpy as np
import pandas as pd
import pytest

import cartlab as cl
from cartlab import cart

pytestmark = pytest.mark.filterwarnings("error")
X, Y = cl.datasets.load("heart")
MIXED = Y.where(np.arange(len(Y)) % 3 > 0, Y.str.capitalize())
TREE = cl.ClassificationTree(max_depth=3).fit(X, Y)
TAKERS = {
    "fit": lambda y: cl.clone(TREE).fit(X, y).to_text(),
    "out of fold": lambda y: cl.cross_val_predict(TREE, X, y, 2).tolist(),
    "score": lambda y: TREE.score(X, y),
    "holdout": lambda y: cl.prune_by_holdout(TREE, X, y).n_leaves_,
    "matrix": lambda y: cl.ConfusionMatrix.from_labels(y, TREE.predict(X), "yes"),
    "many classes": lambda y: cl.MulticlassMatrix.from_labels(y, TREE.predict(X)).accuracy,
    "predictions": lambda y: cl.MulticlassMatrix.from_labels(Y, y).accuracy,
    "curve": lambda y: cl.ThresholdCurve.from_scores(y, X["age"], "yes").auc,
    "model's curve": lambda y: cl.ThresholdCurve.from_model(TREE, X, y, "yes").auc,
    "mcnemar": lambda y: cl.mcnemar(y, TREE.predict(X), Y),
}


def merged(error, column):
    remedy = re.search(r"column\.(astype\(object\)\.replace\(.*?\}\)|str.*?lower\(\))", str(error))
    return eval(remedy[0], {"column": column})


@pytest.mark.parametrize("take", TAKERS.values(), ids=TAKERS)
def test_labels_are_refused_and_the_remedy_gives_the_result_of_clean_labels(take):
    with pytest.raises(ValueError, match=r"'(Yes|No)'") as caught:
        take(MIXED)
    assert take(merged(caught.value, MIXED)) == take(Y)


@pytest.mark.parametrize("twin", ["CAFÉ", " café ", "cafe\u0301", "ｃａｆé", "café.", "café\u200b"])
def test_a_feature_is_refused_and_the_commonest_spelling_is_kept(twin):
    shop = pd.Series(["café", twin, "café", "bar"])
    with pytest.raises(ValueError, match="'shop' has both 'café' and") as caught:
        cl.ClassificationTree().fit({"shop": shop}, [1, 1, 1, 0])
    assert merged(caught.value, shop).tolist() == ["café", "café", "café", "bar"]


def test_very_many_second_spellings_get_one_general_remedy():
    towns = pd.Series([f"{name} {k}" for k in range(40) for name in ["town"] * 7 + ["Town"]])
    with pytest.raises(ValueError, match="has both") as caught:
        cl.RegressionTree().fit({"town": towns}, range(320))
    assert merged(caught.value, towns).nunique() == 40


@pytest.mark.parametrize("dtype", [str, "category"])
def test_new_rows_in_capitals_are_refused_with_every_column_named(dtype):
    mushrooms, y = cl.datasets.load("mushroom")
    mushrooms, y = mushrooms[::20].dropna(axis=1), y[::20]
    tree = cl.ClassificationTree().fit(mushrooms.astype(dtype), y)
    shouted = mushrooms.apply(lambda column: column.str.upper()).astype(dtype)
    with pytest.raises(ValueError, match=r"was written .* in training") as caught:
        tree.predict(shouted)
    assert all(repr(name) in str(caught.value) for name in mushrooms)
    first = mushrooms.columns[0]
    assert tree.score(mushrooms.assign(**{first: merged(caught.value, shouted[first])}), y) == 1


def test_the_plain_cart_refuses_another_spelling_too():
    tree = cart.fit({"odour": ["none", "foul"]}, ["edible", "poisonous"])
    with pytest.raises(ValueError, match="'Foul', which was written 'foul'"):
        cart.predict(tree, {"odour": "Foul"})


def test_declared_categories_are_all_meant():
    gene = pd.Series(["AA", "Aa", "aa"] * 10, dtype="category")
    dose = pd.DataFrame({"dose": [0, 1, 2] * 10})
    tree = cl.ClassificationTree().fit(dose, gene)
    predicted = tree.predict(dose)
    assert tree.score(dose, gene) == tree.score(dose, gene.to_numpy()) == 1
    assert cl.MulticlassMatrix.from_labels(gene, predicted).counts.shape == (3, 3)
    assert cl.MulticlassMatrix.from_labels(gene, cl.cross_val_predict(tree, dose, gene)).n == 30
    assert cl.mcnemar(gene, predicted, predicted).pvalue == 1
    assert cl.ThresholdCurve.from_model(tree, dose, gene, "aa").auc == 1
    assert cl.ConfusionMatrix.from_labels(gene[:1], predicted[:1], "aa").tn == 1
    by_gene = cl.RegressionTree().fit({"gene": gene[:2]}, [0, 1])
    assert by_gene.predict({"gene": "Aa"}).tolist() == [1]
    with pytest.warns(UserWarning, match="not seen in training"):
        by_gene.predict({"gene": "aa"})


def test_labels_that_may_be_the_classes_renamed_are_refused_unless_declared():
    x, y = [[0], [1], [2], [3]], pd.Series([0, 0, 1, 1])
    tree = cl.ClassificationTree().fit(x, y)
    for renamed in (y + 1, 2 * y - 1):
        with pytest.raises(ValueError, match="the model's classes are 0, 1"):
            tree.score(x, renamed)
    with pytest.warns(UserWarning, match="count as wrong"):
        assert tree.score(x, (y + 1).astype(pd.CategoricalDtype([0, 1, 2]))) == 0
    with pytest.warns(UserWarning, match="count as wrong"):
        assert tree.score(x, [0, 0, 1, 2]) == 0.75
