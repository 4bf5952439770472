"""A message names the true cause, and its first remedy works."""

import io
import re

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.model_selection import GroupKFold, KFold, ShuffleSplit, TimeSeriesSplit

import cartlab as cl
from cartlab.columns import read_features
from cartlab.plot.style import with_fallbacks

pytestmark = pytest.mark.filterwarnings("error")
RNG = np.random.default_rng(0)
LETTERS = ["".join(each) for each in RNG.choice(list("ABCDEFGHIJ"), (60, 5))]


def error_of(function, *args, **options):
    with pytest.raises((ValueError, TypeError)) as caught:
        function(*args, **options)
    return str(caught.value)


@pytest.mark.parametrize("form", ["{0:04}-{1}", "{0}{1}", "{0:06}"])
def test_codes_are_told_to_go(form):
    codes = [form.format(k, letters) for k, letters in enumerate(LETTERS)]
    message = error_of(read_features, {"customer": codes})
    assert "drop the column" in message and "symbols" not in message
    with pytest.warns(UserWarning, match="drop the column"):
        read_features({"customer": pd.Categorical(codes)})


def test_prices_that_all_differ_are_not_codes_and_mixed_units_are_not_just_removed():
    assert "remove the symbols" in error_of(read_features, {"x": [f"{k} kg" for k in range(60)]})
    masses = [f"{k} {unit}" for k in range(1, 9) for unit in ("g", "kg")]
    assert "different units, such as 'g', 'kg'" in error_of(read_features, {"x": masses})
    seats = [f"{row}{letter}" for row in range(1, 5) for letter in "ABCDEF"]
    assert len(read_features({"seat": seats * 5}).columns[0].levels) == 24


def test_names_that_often_repeat_get_the_warning():
    with pytest.warns(UserWarning, match="2,280 different values in 5,410 rows.*drop"):
        read_features({"name": [f"name {k % 2280}" for k in range(5410)]})


@pytest.mark.parametrize("name", ["Id", "id", "PassengerId", "patient_id", "Sample No.", "index"])
def test_a_column_of_numeric_ids_gets_the_warning_after_a_split_too(name):
    X, y = pd.DataFrame({name: range(1, 151), "x": RNG.random(150)}), np.arange(150) // 50
    for table in (X, cl.train_test_split(X, y)[0]):
        with pytest.warns(UserWarning, match=f"{name}.*drop the column"):
            read_features(table)


def test_measurements_with_such_names_are_quiet():
    numbers = {"lipid": range(50), "mass_index": RNG.random(50), "shop_id": np.arange(50) % 5}
    assert len(read_features(numbers).columns) == 3


def test_the_remedy_works_when_the_only_mark_is_in_the_test_part():
    column = pd.read_csv(io.StringIO("x\n44\n38\n31\n\t?"))["x"]
    remedy = re.search(r"pd\.to_numeric\(.*?\)", error_of(read_features, {"x": column[:3]}))[0]
    values = read_features({"x": eval(remedy, {"pd": pd, "column": column})}).values
    np.testing.assert_equal(values[:, 0], [44, 38, 31, np.nan])


@pytest.mark.parametrize("values", [["2", "4", "more"], ["2", "3", "4", "5more"]])
def test_a_word_among_a_few_numbers_is_called_a_category_first(values):
    message = error_of(read_features, {"persons": values})
    assert "na_values" not in message and message.index("category") < message.index("quantities")


@pytest.mark.parametrize(
    "date",
    ["2023/Nov/16", "16/Nov/2023", "Nov/16/2023", "16NOV2023", "16th November 2023", "11/2023",
     "Thu, 16 Nov 2023", "Thursday, November 16, 2023", "2023-Nov", "16.11.2023 09:30"],
)  # fmt: skip
def test_a_date_is_refused_and_the_remedy_gives_its_year(date):
    message = error_of(read_features, {"seen": [date]})
    remedy = re.search(r"holds dates.*(pd\.to_datetime.*year)", message)[1]
    assert eval(remedy, {"pd": pd, "column": pd.Series([date])}).tolist() == [2023]


@pytest.mark.parametrize(
    "levels",
    [["1.2.3"], ["1.2.3", "1.2.10", "1.2.11"], ["10.1.20.5"], ["1st"], ["T1"], ["3-5"], ["May"],
     ["12-34-56"]],
)  # fmt: skip
def test_what_only_resembles_a_date_is_a_category(levels):
    assert set(read_features({"x": levels}).columns[0].levels) == set(levels)


def test_one_error_names_every_faulty_column():
    table = {"seen": ["2023/Nov/16"], "fine": [1]} | {f"price {k}": ["$5"] for k in range(12)}
    message = error_of(read_features, table)
    assert [name for name in table if repr(name) not in message] == ["fine"]


X, Y = (
    pd.DataFrame({"x": np.arange(30.0)}),
    pd.Series(list("abc")).repeat(10).reset_index(drop=True),
)
TREE = cl.ClassificationTree(max_depth=2).fit(X, Y)


@pytest.mark.parametrize("y", [pd.get_dummies(Y), pd.get_dummies(Y, dtype=int).to_numpy()])
def test_a_one_hot_target_is_told_how_to_undo_it(y):
    remedy = re.search(r"one-hot.*, or (.*)\.$", error_of(TREE.fit, X, y))[1]
    assert cl.clone(TREE).fit(X, eval(remedy, {"np": np, "y": y})).n_leaves_ == 3


def test_probabilities_as_predictions_are_told_to_use_predict():
    for take in (cl.MulticlassMatrix.from_labels, cl.ConfusionMatrix.from_labels):
        assert "use predict and not" in error_of(take, Y, TREE.predict_proba(X))


@pytest.mark.parametrize(
    ("model", "name", "advice"),
    [
        (cl.ClassificationTree, "class_weight", "costs=.*priors="),
        (cl.ClassificationForest, "class_weight", "costs=.*priors="),
        (cl.ClassificationTree, "random_state", "not random"),
        (cl.LogisticRegression, "random_state", "not random"),
        (cl.RegressionTree, "max_leaf_nodes", r"prune\(n_leaves="),
        (cl.SVM, "probability", "decision_function"),
        (cl.RegressionTree, "maxdepth", "'max_depth'"),
    ],
)
def test_a_parameter_of_scikit_learn_gets_advice(model, name, advice):
    assert re.search(advice, error_of(model, **{name: 1}))
    assert re.search(advice, error_of(model().set_params, **{name: 1}))


def test_folds_may_come_from_scikit_learn():
    groups = np.arange(30) % 3
    pairs = list(GroupKFold(3).split(X, Y, groups))
    expected = cl.cross_val_predict(TREE, X, Y, groups)
    for folds in (pairs, iter(pairs)):
        assert cl.cross_val_predict(TREE, X, Y, folds).equals(expected)
    assert cl.prune_by_cv(TREE, X, Y, pairs).alpha == cl.prune_by_cv(TREE, X, Y, groups).alpha
    assert len(cl.best_fold_tree(TREE, X, Y, folds=pairs).trees) == 3
    assert cl.assign_folds(Y, list(KFold(2).split(X))).tolist() == [0] * 15 + [1] * 15
    assert "list(folds.split(X, y, groups))" in error_of(cl.assign_folds, Y, KFold(3))
    for splitter in (ShuffleSplit(3, random_state=0), TimeSeriesSplit(3)):
        assert "a test row of one fold" in error_of(cl.assign_folds, Y, list(splitter.split(X)))


def test_cross_validation_gives_each_warning_once_and_at_the_callers_line():
    table = X.assign(name=LETTERS[:30])
    with pytest.warns(UserWarning) as caught:
        cl.cross_val_predict(TREE, table, Y, 5)
    assert ["drop the column" in str(each.message) for each in caught] == [True, False]
    assert {each.filename for each in caught} == {__file__}


@pytest.mark.skipif(not with_fallbacks([]), reason="No font for Chinese is installed.")
def test_chinese_labels_are_drawn_without_the_books_style():
    table, y = (
        pd.DataFrame({"年齡": range(4), "體重": [0, 1, 0, 1]}),
        ["良性", "良性", "惡性", "惡性"],
    )
    tree, stairs = cl.ClassificationTree().fit(table, y), cl.RegressionTree().fit([[0]], [0])
    curve = cl.ThresholdCurve.from_model(tree, table, y, "惡性")
    for draw in (
        lambda ax: cl.plot.tree(tree, ax=ax),
        lambda ax: cl.plot.confusion_matrix(curve.at(0.5), ax=ax),
        lambda ax: cl.plot.confusion_matrix(cl.MulticlassMatrix.from_labels(y, y), ax=ax),
        lambda ax: cl.plot.regions(tree, table, y, resolution=4, ax=ax),
        lambda ax: cl.plot.steps(stairs, table[["年齡"]], range(4), ax=ax),
        lambda ax: cl.plot.scores(curve, ax=ax),
        lambda ax: cl.plot.roc(curve, label="決策樹", ax=ax),
        lambda ax: cl.plot.intervals({"決策樹": (0.5, 0.4, 0.6)}, ax=ax),
    ):
        with mpl.rc_context({"font.family": "sans-serif"}):  # A missing glyph is a warning.
            draw(Figure().add_subplot()).figure.savefig(io.BytesIO())


@pytest.mark.parametrize("form", ["{} m2", "{}.5 kg/m2", "−{} °C", "${},001"])
def test_a_measure_is_not_taken_for_names(form):
    message = error_of(read_features, {"x": [form.format(k) for k in range(1, 30)]})
    assert "remove the symbols and any thousands separator" in message


@pytest.mark.parametrize("slip", ["about 30.5", "4O", "80+"])
def test_one_mistyped_number_among_many_is_told_to_be_corrected(slip):
    message = error_of(read_features, {"x": [*map(str, range(40)), slip]})
    assert message.index(f"Correct these cells: {slip!r}") < message.index("category")


def test_a_time_is_not_told_to_give_its_year_and_a_shift_is_a_category():
    column = pd.Series(pd.to_timedelta([75, 150], unit="min"))
    remedy = re.search(r"column\.dt.*60", error_of(read_features, {"x": column}))[0]
    assert eval(remedy, {"column": column}).tolist() == [75, 150]
    for times in (["1:15", "2:30"], ["0h 11min"]):
        assert "number of minutes" in error_of(read_features, {"x": times})
    assert len(read_features({"x": ["08:00-16:00", "16:00-24:00"]}).columns[0].levels) == 2


def test_a_row_of_totals_is_refused_before_a_shuffle_hides_it():
    cars, mpg = cl.datasets.load("mpg")
    table = cars.assign(mpg=mpg)
    table = pd.concat([table, table.sum(numeric_only=True).to_frame().T], ignore_index=True)
    tree = cl.RegressionTree(max_depth=1)
    for take in (tree.fit, cl.train_test_split, lambda X, y: cl.cross_val_predict(tree, X, y, 2)):
        for features in (list(cars), ["origin"]):
            assert "holds totals" in error_of(take, table[features], table["mpg"])
            take(table.iloc[:-1][features], table.iloc[:-1]["mpg"])
    assert tree.fit(2.0 ** np.arange(30)[:, np.newaxis], range(30)).n_leaves_ == 2


def test_a_dash_among_the_labels_is_missing_unless_it_names_a_class():
    assert "missing in the rows marked '-'" in error_of(TREE.fit, X, Y.replace("c", "-"))
    for y in (["+", "-", "0"] * 10, ["x", "-"] * 15, Y.replace("c", "-").astype("category")):
        assert "-" in cl.clone(TREE).fit(X, y).classes_


@pytest.mark.parametrize(
    ("values", "fault"),
    [
        ([f"{k},5" for k in range(30)], "numbers or dates"),
        (LETTERS[:30], "names or IDs"),
        (["Bonn", "bonn", "Ulm"] * 10, "two spellings"),
    ],
)
def test_dummies_do_not_hide_a_faulty_column(values, fault):
    with pytest.warns(UserWarning, match=f"from 'c', which .* {fault}"):
        read_features(pd.get_dummies(X.assign(c=values)))
    read_features(pd.get_dummies(X.assign(hour=pd.Categorical(range(30)))))


def test_predictions_given_first_are_refused_where_the_names_show_it():
    y = Y.rename("kind")
    predicted = cl.cross_val_predict(TREE, X, y, 3)
    for take in (cl.MulticlassMatrix.from_labels, cl.ConfusionMatrix.from_labels):
        assert "true labels first" in error_of(take, predicted, y)
    for truth in (y, y.rename("predator"), y.rename("to_predict"), predicted):
        assert cl.MulticlassMatrix.from_labels(truth, predicted).n == 30
