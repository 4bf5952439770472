"""What logistic regression and both SVMs must all do."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import cartlab as cl

pytestmark = pytest.mark.filterwarnings("error")

X = pd.DataFrame({"x": [0.0, 1, 2, 3, 4, 5]})
Y = ["sick", "sick", "well", "sick", "well", "well"]


@pytest.fixture(params=[cl.LogisticRegression(), cl.SVM(), cl.SVM(kernel="rbf", gamma=1)], ids=repr)
def model(request):
    return cl.clone(request.param)


def test_a_positive_score_means_the_second_class(model):
    scores = model.fit(X, Y).decision_function(X)
    assert model.classes_.tolist() == ["sick", "well"]
    assert scores[0] < 0 < scores[-1]
    assert (model.predict(X) == "well").tolist() == (scores > 0).tolist()


def test_offsets_and_constant_columns_change_nothing(model):
    expected = model.fit(X, Y).decision_function(X)
    awkward = (X + 1.7e9).assign(constant=0.1)
    assert_allclose(model.fit(awkward, Y).decision_function(awkward), expected, atol=1e-5)


def test_says_so_when_it_does_not_converge(model):
    with pytest.warns(UserWarning, match="did not converge in 1 steps.*max_iter"):
        model.set_params(max_iter=1).fit(X, Y)


@pytest.mark.parametrize(
    ("features", "labels", "message"),
    [
        (X.assign(town="Ulm"), Y, "'town'.*'Ulm'.*get_dummies"),
        (X.replace(2, np.nan), Y, "missing values.*'x'.*fillna"),
        (X * 1e200, Y, "'x'.*larger units"),
        (X, list("aabbcc"), "'a', 'b', 'c'.*against the rest"),
        (X, list("aaaaaa"), "two classes.*'a'"),
        (np.zeros((6, 2_001)), Y, "2,001 columns.*2,000"),
    ],
)
def test_bad_training_data(model, features, labels, message):
    with pytest.raises(ValueError, match=message):
        model.fit(features, labels)


def test_a_missing_value_in_new_rows_is_refused(model):
    with pytest.raises(ValueError, match=r"missing values.*'x'"):
        model.fit(X, Y).predict([[np.nan]])


@pytest.mark.parametrize("bad", [{"C": 0}, {"C": "1"}, {"max_iter": 0}])
def test_bad_parameters(model, bad):
    with pytest.raises(ValueError, match=f"^{next(iter(bad))}.* must be"):
        model.set_params(**bad).fit(X, Y)
