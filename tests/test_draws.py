"""A seed gives the numbers that it gave in 1.0.0 and 1.1.0, whatever the version of NumPy.

The expected numbers are those of `np.random.default_rng(seed)` in NumPy 2.4.6.
"""

import numpy as np
import pytest

import cartlab as cl
from cartlab import draws
from tests.support.changed_numpy import change_generator


def test_a_seed_keeps_its_numbers():
    assert draws.stream(0).random(2).tolist() == [0.6369616873214543, 0.2697867137638703]
    assert draws.stream(1).permutation(8).tolist() == [5, 0, 1, 4, 2, 6, 3, 7]
    assert draws.stream(2).multinomial(500, [0.1, 0.2, 0.7]).tolist() == [53, 108, 339]
    assert draws.integers(draws.streams(3, 2)[1], 1000, 4).tolist() == [712, 100, 159, 632]


def test_integers_are_drawn_again_where_they_would_be_biased():
    """With this many to choose from, three draws in ten are dropped."""
    rng = draws.stream(0)
    assert draws.integers(rng, 1_500_000_000, 1000).sum() == 774666059164
    assert rng.random() == 0.9563346594226189


def test_a_choice_of_one_takes_no_draw():
    rng = draws.stream(0)
    assert draws.integers(rng, 1, 3).tolist() == [0, 0, 0]
    assert rng.random() == draws.stream(0).random()


@pytest.mark.parametrize("count", [1, 7, 300])
@pytest.mark.parametrize("n", [1, 2, 13])
def test_permutations_are_those_of_one_call_for_each(n, count):
    at_once, in_turn = draws.stream(5), draws.stream(5)
    expected = [in_turn.permutation(n).tolist() for _ in range(count)]
    assert draws.permutations(at_once, n, count).T.tolist() == expected
    assert at_once.random() == in_turn.random()


def test_a_generator_starts_as_its_seed_does_and_moves_on():
    rng, y = np.random.default_rng(7), [0, 1] * 20
    first, second, seeded = (cl.assign_folds(y, random_state=r).tolist() for r in (rng, rng, 7))
    assert first == seeded != second


def test_a_change_to_numpy_changes_no_seeded_result(monkeypatch):
    def results():
        X, y = cl.datasets.digits(100)
        forest = cl.ClassificationForest(30, random_state=0).fit(X, y)
        return [
            X.to_numpy().tolist(),
            cl.assign_folds(y, 3).tolist(),
            cl.train_test_split(X, y)[0].index.tolist(),
            forest.predict_proba(X).tolist(),
            cl.permutation_importance(forest.estimators_[0], X, y).to_dict(),
            cl.ConfusionMatrix(tp=30, fp=9, fn=7, tn=80).interval("f1", method="bootstrap"),
        ]

    before, number = results(), np.random.default_rng(0).random()
    change_generator(monkeypatch.setattr)
    assert np.random.default_rng(0).random() != number
    assert results() == before
