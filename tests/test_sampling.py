import numpy as np
import pandas as pd
import polars as pl
import pytest

import cartlab as cl
from cartlab.sampling import holdout_mask

Y = np.repeat(["a", "b", "c"], [70, 23, 7])
ROWS = np.arange(100)


def test_seeded_splits_never_change():
    """The notebooks store results that depend on these very rows."""
    y = list("aaaaaabbbb")
    assert cl.train_test_split(range(10), y)[:2] == ([3, 1, 8, 6, 0, 4, 9], [2, 7, 5])
    assert cl.assign_folds(y, 3).tolist() == [0, 2, 1, 0, 1, 2, 1, 2, 0, 0]


@pytest.mark.parametrize(("size", "n_test"), [(0.25, 25), (0.07, 7), (0.333, 34), (12, 12)])
def test_each_row_lands_once_and_each_class_gets_its_share(size, n_test):
    train, test, y_train, y_test = cl.train_test_split(ROWS, Y, size)
    assert sorted([*train, *test]) == list(ROWS)
    assert (Y[train].tolist(), Y[test].tolist()) == (y_train.tolist(), y_test.tolist())
    assert len(test) == n_test
    for label in "abc":
        assert abs((y_test == label).sum() - n_test * np.mean(label == Y)) < 1
    assert np.flatnonzero(holdout_mask(Y, size)).tolist() == sorted(test)


def test_the_split_depends_on_the_seed_but_not_on_the_names_of_the_classes():
    def held(y, seed):
        return cl.train_test_split(ROWS, y, random_state=seed)[1].tolist()

    assert held(Y == "a", 0) == held(np.where(Y == "a", 0.0, 1.0), 0) != held(Y == "a", 1)


def test_stratify_takes_labels_as_in_scikit_learn():
    usual = cl.train_test_split(ROWS, Y)[1].tolist()
    assert cl.train_test_split(ROWS, Y, stratify=pd.Series(Y))[1].tolist() == usual
    assert cl.train_test_split(ROWS, ROWS / 7, stratify=Y)[1].tolist() == usual
    assert cl.train_test_split(ROWS, Y, stratify=None)[1].tolist() != usual


def test_a_quantity_is_not_stratified():
    quantity = np.repeat([0.5, 1.5], 50)
    plain = cl.assign_folds(quantity, stratify=False).tolist()
    assert cl.assign_folds(quantity).tolist() == plain != cl.assign_folds(quantity > 1).tolist()


@pytest.mark.parametrize("library", [pd, pl])
def test_frames_stay_frames(library):
    X, y = library.DataFrame({"row": ROWS}), library.Series(Y)
    _, X_test, _, y_test = cl.train_test_split(X, y)
    assert (type(X_test), type(y_test)) == (type(X), type(y))
    assert Y[X_test["row"].to_numpy()].tolist() == y_test.to_list()


def test_a_dict_of_columns_becomes_a_frame():
    assert cl.train_test_split({"row": ROWS}, Y)[1].shape == (25, 1)


def test_folds_are_even_in_size_and_in_each_class():
    counts = pd.crosstab(cl.assign_folds(Y, 6), Y, margins=True).iloc[:-1]
    assert len(counts) == 6
    assert (counts.max() - counts.min()).max() == 1


def test_folds_may_be_given_as_labels():
    assert cl.assign_folds([0, 1, 0, 1], ["z", "x", "z", "y"]).tolist() == [2, 0, 2, 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cl.train_test_split(ROWS[:5], Y), "100 values, but there are 5 rows"),
        (lambda: cl.train_test_split(ROWS, Y, 1.5), "test_size must be"),
        (lambda: cl.train_test_split([0], [0]), "one side empty"),
        (lambda: cl.train_test_split(ROWS, Y, random_state=-1), "random_state must be"),
        (lambda: cl.train_test_split(ROWS, Y, stratify="site"), "a label for each row"),
        (lambda: cl.train_test_split(ROWS, Y, stratify=Y[:5]), "stratify has 5 values"),
        (lambda: cl.assign_folds(Y, 1), "at least 2"),
        (lambda: cl.assign_folds(Y, 101), "at most 100"),
        (lambda: cl.assign_folds(Y, [1] * 100), "same fold"),
        (lambda: cl.assign_folds(Y, [1, 2]), "folds has 2 values"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


ROW = np.arange(200)
ANY_TARGET = {
    "prices": 100_000 + 137 * ROW,
    "prices, each twice": 100_000 + 137 * (ROW // 2),
    "prices and zeros": np.where(ROW % 2, 137 * ROW, 0),
    "whole floats": 5.0 * ROW,
    "fractions": ROW / 7,
    "a few whole numbers": ROW[:12] + 3,
    "names": np.array([f"row {row}" for row in ROW]),
    "dates": np.datetime64("2020-01-01") + ROW,
    "classes": ROW % 3,
}


@pytest.mark.parametrize("y", ANY_TARGET.values(), ids=ANY_TARGET)
def test_for_any_target_seeds_give_different_splits_and_any_row_can_be_tested(y):
    rows = np.arange(len(y))
    tests = [frozenset(cl.train_test_split(rows, y, random_state=seed)[1]) for seed in range(50)]
    assert tests[0] != tests[1] and frozenset.union(*tests) == set(rows)
    folds = np.array([cl.assign_folds(y, 4, random_state=seed) for seed in range(20)])
    assert (folds != folds[0]).any(axis=0).all()


def test_labels_given_to_stratify_by_are_used_even_with_fractions():
    dose = np.repeat([0.5, 1.5], [8, 32])
    for seed in range(5):
        test = cl.train_test_split(dose, ROW[:40], random_state=seed, stratify=dose)[1]
        assert (test == 0.5).sum() == 2
    with pytest.warns(UserWarning, match="only one row, so the rows are not stratified"):
        cl.train_test_split(ROW, ROW, stratify=ROW)


def test_rows_that_draw_the_same_random_number_keep_their_order(monkeypatch):
    class Ties:
        def random(self, n):
            return np.arange(n) % 2 / 2

    monkeypatch.setattr("cartlab.draws.stream", lambda seed: Ties())
    folds = cl.assign_folds([0] * 200, folds=200)
    assert folds.argsort().tolist() == [*range(0, 200, 2), *range(1, 200, 2)]
