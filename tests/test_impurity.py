import math

import numpy as np
import pytest
from scipy import stats

from cartlab.impurity import after_split, entropy, error, gini, squared_error, twoing

XA, XB = ([300, 100], [100, 300]), ([400, 200], [0, 200])
COUNTS = np.random.default_rng(0).integers(0, 20, size=(50, 4))


@pytest.mark.parametrize(
    ("measure", "root", "after_a", "after_b"),
    [(gini, 0.5, 0.375, 1 / 3), (entropy, 1, 0.811, 0.689), (error, 0.5, 0.25, 0.25)],
)
def test_the_800_rows(measure, root, after_a, after_b):
    assert measure([400, 400]) == root
    assert after_split(measure, *XA) == pytest.approx(after_a, abs=5e-4)
    assert after_split(measure, *XB) == pytest.approx(after_b, abs=5e-4)


def test_a_table_gives_one_value_a_row():
    assert gini([*XA, *XB]) == pytest.approx([0.375, 0.375, 4 / 9, 0])
    assert entropy(COUNTS) == pytest.approx(stats.entropy(COUNTS, base=2, axis=1))


def gini_decrease(left, right):
    return gini(np.add(left, right)) - after_split(gini, left, right)


def test_twoing_is_half_the_gini_decrease_for_two_classes_only():
    for a, b, c, d in COUNTS + 1:
        assert twoing([a, b], [c, d]) == pytest.approx(gini_decrease([a, b], [c, d]) / 2)
    assert twoing([5, 5, 0, 0], [0, 0, 5, 5]) == gini_decrease([5, 5, 0, 0], [0, 0, 5, 5]) == 0.25


@pytest.mark.parametrize(("measure", "even"), [(gini, 0.75), (entropy, 2), (error, 0.75)])
def test_pure_even_and_empty_nodes(measure, even):
    assert repr(measure([0, 7, 0])) == "0.0"
    assert measure([3, 3, 3, 3]) == measure([0.25] * 4) == even
    assert math.isnan(measure([0, 0]))
    assert after_split(measure, [3, 1], [0, 0]) == measure([3, 1])


def test_squared_error_weighs_children_by_their_rows():
    assert after_split(squared_error, [0, 2], [10]) == pytest.approx(2 / 3)
    assert after_split(squared_error, [0, 1], [10, 11]) == 0.25
    assert squared_error(np.array([0, 1, 10, 11]) + 1e12) == 25.25
    assert squared_error([1234.56] * 10) == 0


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (gini, [[3, -1]], "0 or more,.* one is -1"),
        (entropy, [[]], "there are none"),
        (error, [["spam", "ham"]], "labels, such as spam.*value_counts"),
        (gini, [[1, np.inf]], "list of finite numbers"),
        (gini, [5], "list of finite numbers"),
        (after_split, [gini, [1, 2], [1, 2, 3]], "a count for every class"),
        (after_split, [[1, 2], [3, 4]], "Give a measure"),
        (after_split, [gini, [[1, 2], [3, 4]]], "a list for each child"),
        (twoing, [[1, -2], [3, 4]], "0 or more"),
    ],
)
def test_bad_counts(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
