"""The finished program is small and plain, and it grows and prunes the same trees as cartlab."""

import ast
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import cartlab as cl
from cartlab.lab.plain.values import difference
from cartlab.lab.tables import plain_tree
from tests.support.lab import NAME, SOLUTIONS
from tests.support.leaks import ROOT, SOURCES, leaks

PROGRAM = "\n\n\n".join(SOLUTIONS)


@pytest.fixture(scope="module")
def own():
    exec(PROGRAM, names := {})
    return SimpleNamespace(**names)


def random_table(seed):
    """Few different values, so that there are many ties and many equal rows."""
    rng = np.random.default_rng(seed)
    shape = rng.integers(8, 70), rng.integers(1, 5)
    values = rng.integers(0, rng.choice([2, 4, 30]), shape) / 4
    return rng, pd.DataFrame(values, columns=list("dcba")[: shape[1]])


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("is_regression", [False, True])
def test_it_grows_prunes_and_predicts_as_cartlab_does(own, seed, is_regression):
    rng, X = random_table(seed)
    depth = int(rng.choice([1, 3, 100]))
    if is_regression:
        y, kind = rng.integers(0, 9, len(X)) / 2, cl.RegressionTree
        functions = own.variance, own.mean_leaf
    else:
        y, kind = rng.choice(list("cab")[: rng.integers(2, 4)], len(X)), cl.ClassificationTree
        functions = own.gini, own.majority_leaf
    model = kind(max_depth=depth).fit(X, y)
    tree = own.grow(X.to_dict("records"), y.tolist(), depth, *functions)
    assert difference(tree, plain_tree(model, X, y)) == ""

    new = X + 0.125  # Many of these lie exactly on a threshold.
    predicted = [own.predict(tree, row) for row in new.to_dict("records")]
    assert difference(predicted, model.predict(new).tolist()) == ""
    # At an alpha of the path, two subtrees tie.
    for alpha in [0.013, *model.pruning_path()["alpha"].iloc[:6]]:
        pruned = plain_tree(model.prune(alpha), X, y)
        assert difference(own.prune(tree, alpha, len(y)), pruned) == ""


@pytest.mark.parametrize("seed", range(10))
def test_it_judges_as_cartlab_does(own, seed):
    y, predicted = np.random.default_rng(seed).choice(["ham", "spam"], (2, 4)).tolist()
    cm = cl.ConfusionMatrix.from_labels([*y, "spam"], [*predicted, "ham"], positive="spam")
    ours = own.evaluate([*y, "spam"], [*predicted, "ham"], "spam")
    assert difference(ours, {key: getattr(cm, key.lower()) for key in ours}) == ""


def test_it_is_about_100_lines_of_functions_with_no_library():
    tree = ast.parse(PROGRAM)
    assert all(isinstance(statement, ast.FunctionDef) for statement in tree.body)
    assert not any(isinstance(n, ast.Import | ast.ImportFrom | ast.Lambda) for n in ast.walk(tree))
    lines = [line.strip() for line in PROGRAM.splitlines()]
    assert 90 <= sum(bool(line) and not line.startswith(("#", '"""')) for line in lines) <= 110


def test_the_lab_holds_no_homework_solution_and_uses_other_data():
    files = [ROOT / f"{NAME}.ipynb", *(ROOT / "cartlab/lab").rglob("*.py")]
    assert leaks("".join(file.read_text(encoding="utf-8") for file in files)) == []
    homework = "".join(source.read_text(encoding="utf-8") for source in SOURCES)
    assert r"load(\"heart\")" in homework
    assert r"load(\"cancer\")" not in homework and r"load(\"mpg\")" not in homework
