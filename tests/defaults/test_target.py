"""The target among the features is refused by its name, and gets a warning by its values."""

import re

import numpy as np
import pandas as pd
import pytest

import cartlab as cl
from cartlab import cart

pytestmark = pytest.mark.filterwarnings("error")
X, Y = cl.datasets.load("heart")
X = X.select_dtypes("number").fillna(0)
WHOLE = X.assign(heart_disease=Y)
CODED = X.assign(heart_disease=(Y == "yes") * 1)
CARS, MPG = cl.datasets.load("mpg")
BIRDS, SPECIES = cl.datasets.load("penguins")
GRADE = ((Y == "yes") * (1 + np.arange(len(Y)) % 3)).rename("grade")
TREE, STAIRS = cl.ClassificationTree(max_depth=3), cl.RegressionTree(max_depth=3)

NAMED = {
    "left in": (TREE, WHOLE, Y),
    "one-hot": (TREE, pd.get_dummies(WHOLE), Y),
    "one dummy": (cl.LogisticRegression(), pd.get_dummies(WHOLE, drop_first=True), Y),
    "y recoded": (TREE, WHOLE, Y.map({"yes": 1, "no": 0})),
    "y as a table": (TREE, WHOLE, Y.to_frame()),
    "X rescaled": (cl.SVM(), cl.Standardizer().fit_transform(CODED), Y),
    "grades merged": (TREE, X.assign(grade=GRADE), GRADE > 0),
    "three classes": (TREE, pd.get_dummies(BIRDS.assign(species=SPECIES)), SPECIES),
    "quantity": (STAIRS, CARS.assign(mpg=MPG), MPG),
    "logarithm": (STAIRS, CARS.assign(mpg=MPG), np.log(MPG)),
    "derived": (cl.RegressionForest(2), CARS.assign(log_mpg=np.log(MPG)), MPG),
}
UNNAMED = {
    "where": (TREE, WHOLE, np.where(Y == "yes", 1, 0)),
    "one-hot": (TREE, pd.get_dummies(WHOLE), Y.to_numpy()),
    "three classes": (TREE, pd.get_dummies(BIRDS.assign(species=SPECIES)), SPECIES.to_numpy()),
    "another name": (TREE, X.assign(outcome=Y), Y),
    "text": (TREE, BIRDS.assign(kind=SPECIES), list(SPECIES)),
    "logarithm": (STAIRS, CARS.assign(mpg=MPG), np.log(MPG).to_numpy()),
    "rounded": (STAIRS, CARS.assign(economy=MPG.round()), MPG),
    "a cut": (TREE, CARS.assign(mpg=MPG), MPG > 25),
}


def without_it(message, X):
    return eval(re.search(r"X\.drop\(.*?\)", str(message))[0], {"X": X})


@pytest.mark.parametrize(("model", "X", "y"), NAMED.values(), ids=NAMED)
def test_it_is_refused_where_the_name_shows_it(model, X, y):
    with pytest.raises(ValueError, match="X still holds the target") as caught:
        cl.cross_val_predict(model, X, y, 2)
    rest = without_it(caught.value, X)
    assert cl.clone(model).fit(rest, y).score(rest, y) < 0.99


@pytest.mark.parametrize(("model", "X", "y"), UNNAMED.values(), ids=UNNAMED)
def test_it_gets_one_warning_where_only_the_values_do(model, X, y):
    with pytest.warns(UserWarning, match="may be the target y again") as caught:
        cl.cross_val_predict(model, X, y, 3)
    assert len(caught) == 1
    cl.clone(model).fit(without_it(caught[0].message, X), y)


def test_every_way_to_grow_a_tree_refuses_it():
    for grow in (
        cart.fit,
        *(lambda X, y, f=f: f(TREE, X, y) for f in (cl.prune_by_cv, cl.best_fold_tree)),
    ):
        with pytest.raises(ValueError, match="X still holds the target"):
            grow(WHOLE, Y)


def test_a_target_that_only_shares_a_name_is_fitted():
    months = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 5)), columns=list("abcde"))
    STAIRS.fit(months[:-1], months["a"].shift(-1)[:-1])
    STAIRS.fit(CARS.assign(mpg_claimed=MPG + np.arange(len(MPG)) % 3), MPG)
    TREE.fit(pd.DataFrame(X.to_numpy()), pd.Series(Y.to_numpy(), name=0))


def test_toy_tables_stay_usable():
    toy = pd.DataFrame({"links": range(40), "length": np.arange(40) % 7})
    assert TREE.fit(toy, toy["links"] > 9).n_leaves_ == 2
    assert STAIRS.fit(toy[["links"]], toy["links"]).n_leaves_ == 8
    assert TREE.fit({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]}, [0, 0, 1, 1]).n_leaves_ == 2
    with pytest.warns(UserWarning, match="may be the target"):
        assert STAIRS.fit(toy, toy["links"] ** 2).n_leaves_ == 8
    with pytest.warns(UserWarning, match="may be the target"):
        assert STAIRS.fit(toy[:8], toy["links"][:8]).n_leaves_ == 8
