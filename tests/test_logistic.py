import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model

import cartlab as cl

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("name", ["spam", "cancer"])
@pytest.mark.parametrize("C", [0.001, 1, 1000])
def test_agrees_with_scikit_learn(name, C):
    X, y = cl.datasets.load(name)
    X = cl.Standardizer().fit_transform(X)
    ours = cl.LogisticRegression(C=C).fit(X, y)
    # A weight of C on every row is the same as C, whose name differs between versions.
    theirs = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-12)
    theirs.fit(X, y, sample_weight=np.full(len(y), C))
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-6)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-6)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-7)
    assert ours.predict(X).tolist() == theirs.predict(X).tolist()


def test_without_a_penalty_it_finds_the_observed_shares():
    X, y = [[0]] * 4 + [[1]] * 4, [0, 0, 0, 1, 0, 1, 1, 1]
    model = cl.LogisticRegression(C=1e12).fit(X, y)
    assert_allclose(model.predict_proba([[0], [1]])[:, 1], [0.25, 0.75])
    assert_allclose(model.coef_, [[np.log(9)]])


def test_separable_classes_and_huge_scores_do_not_overflow():
    model = cl.LogisticRegression(C=1e10).fit([[0], [1]], [0, 1])
    assert model.predict_proba([[-1e6], [1e6]]).tolist() == [[1, 0], [0, 1]]


def test_copies_of_a_column_in_huge_units_fit_as_one_does():
    x, y = np.arange(6.0)[:, None] * 1e9, [0, 0, 1, 0, 1, 1]
    once = cl.LogisticRegression().fit(x, y).predict_proba(x)
    twice = cl.LogisticRegression().fit(x[:, [0, 0]], y).predict_proba(x[:, [0, 0]])
    assert_allclose(twice, once)
