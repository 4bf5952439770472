"""New rows are matched to the training columns, and a column that lost its values is named."""

import re

import numpy as np
import pandas as pd
import pytest

import cartlab as cl
from cartlab import cart

pytestmark = pytest.mark.filterwarnings("error")
X = pd.DataFrame({"age": [20, 25, 60, 70, 30, 65], "income": [90, 10, 20, 80, 40, 50]})
Y = ["no", "no", "yes", "yes", "no", "yes"]
TREES = [cl.ClassificationTree(), cl.ClassificationForest(9, max_features=None, random_state=0)]
LINEAR = [cl.LogisticRegression(), cl.SVM()]
ROW = {"income": 90, "age": 20}


@pytest.mark.parametrize("model", TREES + LINEAR, ids=repr)
def test_rows_with_names_are_matched_by_name(model):
    model = cl.clone(model).fit(X, Y)
    for rows in ([pd.Series(ROW)], [ROW], (ROW,), list(pd.DataFrame([ROW]).itertuples())):
        assert model.predict(rows).tolist() == ["no"]
    assert model.predict([[90, 20]]).tolist() == ["yes"]
    assert cl.clone(model).fit(X.to_dict("records"), Y).predict(ROW).tolist() == ["no"]


def test_every_reader_of_a_row_matches_by_name():
    tree = cl.ClassificationTree().fit(X, Y)
    for row in ([ROW], [pd.Series(ROW)], next(pd.DataFrame([ROW]).itertuples())):
        assert "predict no" in tree.explain(row)
    scaler = cl.Standardizer().fit(X)
    assert scaler.transform([ROW]).tolist() == scaler.transform([[20, 90]]).tolist()


def test_rows_with_different_names_are_refused():
    tree = cl.ClassificationTree().fit(X, Y)
    with pytest.raises(ValueError, match=r"rows 0 and 1 of X has 'Age', 'age'.*None"):
        tree.predict([ROW, {"income": 1, "Age": 70}])
    assert len(tree.predict([ROW, {"income": 1, "age": None}])) == 2


def test_a_numbered_table_with_too_many_columns_is_refused():
    numbered = pd.DataFrame(np.column_stack([range(6), X]))
    with pytest.raises(ValueError, match="3 columns, but the model was fitted on 2"):
        cl.ClassificationTree().fit(X.to_numpy(), Y).predict(numbered)
    assert cl.ClassificationTree().fit(numbered[[1, 2]], Y).predict(numbered).tolist() == Y


RATED = pd.DataFrame({"credit": ["Good", "Bad"] * 6, "noise": range(12)})
REPAID = ["yes", "no"] * 6


def coded(names):
    return RATED.assign(credit=RATED["credit"].map(dict(zip(names, [1, 0], strict=True))))


@pytest.mark.parametrize("model", TREES + LINEAR, ids=repr)
def test_a_column_emptied_by_a_slip_is_named(model):
    slip, right = coded(["good", "bad"]), coded(["Good", "Bad"])
    message = r"Every value of column 'credit' is missing.*column\.map"
    is_tree = model in TREES
    with pytest.warns(match=message) if is_tree else pytest.raises(ValueError, match=message):
        cl.clone(model).fit(slip, REPAID)
    fitted = cl.clone(model).fit(right, REPAID)
    with pytest.warns(match=message) if is_tree else pytest.raises(ValueError, match=message):
        fitted.predict(slip)
    assert fitted.score(right, REPAID) == 1


def test_one_row_with_a_gap_is_quiet_and_so_are_a_few_rows_of_a_sparse_column():
    tree = cl.ClassificationTree().fit(coded(["Good", "Bad"]), REPAID)
    tree.predict({"credit": None, "noise": 3})
    sparse = RATED.assign(note=[1.0] + [np.nan] * 11)
    assert cl.ClassificationTree().fit(sparse, REPAID).score(sparse[1:], REPAID[1:]) == 1


def test_an_emptied_target_is_not_told_to_drop_every_row():
    with pytest.raises(ValueError, match=r"Every value of y .*column\.map") as caught:
        cl.ClassificationTree().fit(X, pd.Series(Y).map({"Yes": 1, "No": 0}))
    assert "dropna" not in str(caught.value)


@pytest.mark.parametrize("encode", [pd.get_dummies, lambda rows: rows])
def test_the_advice_for_the_dummies_of_one_row_works(encode):
    X_train, new_rows = pd.get_dummies(RATED), RATED.iloc[[1]]
    model = cl.LogisticRegression().fit(X_train, REPAID)
    with pytest.raises(ValueError, match="lacks") as caught:
        model.predict(encode(new_rows))
    remedy = re.search(r"with (pd.get_dummies.*?=0\))", str(caught.value))[1]
    names = {"pd": pd, "X_train": X_train, "new_rows": new_rows}
    assert model.predict(eval(remedy, names)).tolist() == ["no"]


def test_a_measurement_that_is_lacking_is_not_filled_with_zeros():
    flowers = X.set_axis(["petal_length", "petal_width"], axis=1)
    with pytest.raises(ValueError, match="Add or rename") as caught:
        cl.SVM().fit(flowers, Y).predict(flowers[["petal_width"]])
    assert "reindex" not in str(caught.value)


def test_categories_that_were_recoded_after_training_are_refused():
    with pytest.raises(ValueError, match="holds 0, 1, but in training it held 'Bad', 'Good'"):
        cl.ClassificationTree().fit(RATED, REPAID).predict(coded(["Good", "Bad"]))


def test_the_plain_cart_says_how_to_predict_a_table():
    tree = cart.fit(X, Y)
    for table in (X, X.to_dict("list")):
        with pytest.raises(ValueError, match="one row") as caught:
            cart.predict(tree, table)
        remedy = re.search(r"\[.*\]", str(caught.value))[0]
        assert eval(remedy, {"cart": cart, "pd": pd, "tree": tree, "X": table}) == Y
    with pytest.raises(ValueError, match="lacks 'age'"):
        cart.predict(tree, {"Age": 20})


def test_a_standardizer_is_not_fitted_to_one_row():
    with pytest.raises(ValueError, match="transform on new rows"):
        cl.Standardizer().fit_transform(X[:1])
    assert cl.Standardizer().fit(X).transform(X[:1]).abs().min(axis=None) > 1
