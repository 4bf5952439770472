"""The plain CART on its own, and the page that walks through it. tests/trees compares it."""

import ast
import doctest
import math
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from cartlab import cart

SOURCE = Path(cart.__file__).read_text(encoding="utf-8")
PAGE = (Path(__file__).parent.parent / "chapters/appendix/cart.md").read_text(encoding="utf-8")


def test_the_file_stands_apart_from_the_engine():
    assert "cartlab.trees" not in SOURCE


def test_the_page_shows_every_function_and_class_once():
    defined = [node.name for node in ast.parse(SOURCE).body if hasattr(node, "name")]
    assert sorted(re.findall(r":pyobject: (\w+)", PAGE)) == sorted(defined)


def test_the_examples_and_the_solutions_on_the_page_run(monkeypatch):
    monkeypatch.setattr(cart, "IMPURITY", dict(cart.IMPURITY))  # A solution adds a criterion.
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", PAGE, re.DOTALL))
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "", "", 0))
    assert result.failed == 0 < result.attempted


@pytest.mark.parametrize("criterion", cart.IMPURITY)
def test_the_sorted_subsets_include_the_best_of_all(criterion):
    feature, rng = cart.Column("c", tuple("abcde")), np.random.default_rng(0)
    for _ in range(10):
        y = rng.integers(9 if criterion == "squared_error" else 2, size=30)
        rows = [cart.Row({"c": rng.choice(feature.levels)}, k, rng.random(), 1) for k in y]
        sorted_, every = (
            max(
                cart.gain(*split.divide(rows), criterion)
                for split in cart.subsets(feature, rows, method)
                if split.right
            )
            for method in ("sorted", "subset")
        )
        assert sorted_ == pytest.approx(every)


@pytest.mark.parametrize(
    "x",
    [[1e-9, 2e-9], [1.7e9, 1.7e9 + 1], [1e308, 1.6e308], [1 + 2**-52, 1 + 2**-51]],
    ids=["tiny", "large", "huge", "adjacent"],
)
def test_any_two_numbers_can_be_separated(x):
    tree = cart.fit({"x": x}, [0, 1])
    assert math.isfinite(tree.split.left.right)
    assert [cart.predict(tree, {"x": value}) for value in x] == [0, 1]


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), (1, 1e9)])
def test_the_units_of_the_response_do_not_matter(scale, shift):
    y = np.array([10, 0, 11, 1]) * scale + shift
    tree = cart.fit({"c": list("abcd")}, y, criterion="squared_error")
    assert (tree.split.left, tree.split.right) == (("b", "d"), ("a", "c"))
    path = cart.pruning_path(tree)
    assert [alpha / scale**2 for alpha in path] == pytest.approx([0, 0.125, 25])
    assert [len(cart.leaves(each)) for each in path.values()] == [4, 2, 1]


def test_a_surrogate_answers_for_a_missing_value():
    X = {"links": [0, 1, 2, 4, 9], "sender": ["friend"] * 3 + ["stranger"] * 2}
    tree = cart.fit(X, ["ham", "ham", "ham", "spam", "spam"])
    assert cart.predict(tree, {"links": None, "sender": "stranger"}) == "spam"


def test_a_gain_of_zero_does_not_stop_growth():
    tree = cart.fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    assert [leaf.impurity for leaf in cart.leaves(tree)] == [0] * 4


@pytest.mark.parametrize(
    ("n_rows", "options", "message"),
    [
        (501, {}, "501 rows.*at most 500.*ClassificationTree"),
        (33, {}, "'c' has over 10 categories.*one_vs_rest"),
        (6, {"criterion": "Gini"}, "criterion must be one of"),
        (6, {"max_depth": -1}, "max_depth must be"),
        (6, {"ccp_risk": "gini"}, "ccp_risk must be one of"),
        (6, {"priors": {0: 1}}, "priors must be a dict"),
        (6, {"criterion": "squared_error", "priors": {0: 1}}, "takes no priors"),
        (6, {"criterion": "squared_error", "costs": {(0, 1): 2}}, "takes no costs"),
    ],
)
def test_bad_input_is_refused(n_rows, options, message):
    rows = np.arange(n_rows)
    with pytest.raises(ValueError, match=message):
        cart.fit({"c": pd.Categorical(rows % 11)}, rows % 3, **options)


def test_an_infinite_new_value_is_not_taken_for_a_missing_one():
    tree = cart.fit({"x": [1, 2, 3]}, [0, 1, 1])
    assert [cart.predict(tree, {"x": value}) for value in (-math.inf, None, math.inf)] == [0, 1, 1]
