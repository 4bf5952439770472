"""What the workbenches accept and refuse. tests/explore/browser runs them in a browser."""

import base64
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import polars as pl
import pytest

import cartlab as cl

pytestmark = pytest.mark.filterwarnings("error")

RNG = np.random.default_rng(0)
X = pd.DataFrame(RNG.normal(size=(600, 2)), columns=["a", "b"])
Y = pd.Series(RNG.choice(["ham", "spam"], 600))
STUMP = cl.ClassificationTree(max_depth=1).fit(X, Y)
ALL_THREE = """
import hashlib, cartlab as cl
X, y = cl.datasets.load("heart")
tree = cl.ClassificationTree(max_depth=3).fit(X, y)
for bench in (
    cl.explore.counts(cl.ConfusionMatrix.from_labels(y, tree.predict(X), positive="yes")),
    cl.explore.plane(X[["age", "cholesterol"]], y),
    cl.explore.tree(tree, X, y, row=X.iloc[0]),
):
    print(hashlib.sha256(bench._repr_html_().encode()).hexdigest())
"""


def still(bench):
    return ElementTree.fromstring(base64.b64decode(re.search('base64,(.*?)"', bench.page())[1]))


@pytest.mark.slow
def test_the_html_is_the_same_in_every_process():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", ALL_THREE], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second and len(set(first.split())) == 3


def test_a_page_can_be_saved_in_any_encoding():
    labels = Y.replace("ham", "악성")
    matrix = cl.ConfusionMatrix.from_labels(labels, labels, positive="악성")
    tree = cl.ClassificationTree(max_depth=1).fit(X, labels)
    for bench in cl.explore.counts(matrix), cl.explore.plane(X, labels), cl.explore.tree(tree):
        assert bench.page().isascii()


def test_a_workbench_at_its_limits_adds_under_150_kb():
    wide = pd.DataFrame(RNG.normal(size=(600, 30)) + X[["a"]].to_numpy()).add_prefix("feature_")
    tree = cl.RegressionTree(max_surrogates=5).fit(wide, X["b"]).prune(n_leaves=64)
    assert tree.n_leaves_ > 60
    for bench in cl.explore.plane(X, X["a"], "regression"), cl.explore.tree(tree, wide, X["b"]):
        assert len(bench.page().encode()) < 150_000


def test_the_still_pictures_show_the_data_and_keep_labels_as_text():
    name, y = "<b>&\x01", Y.replace("ham", "</svg>")
    table = X.rename(columns={"a": name})
    counts = cl.explore.counts(cl.ConfusionMatrix(tp=1, fn=2, fp=3, tn=4000, labels=(name, "no")))
    assert {"predicted <b>&", "TN", "4,000"} <= set(still(counts).itertext())
    plane = still(cl.explore.plane(table, y))
    assert list(plane.itertext()) == ["<b>&", "b", "</svg>", "spam"]
    dots = [path.get("d").count("h0") for path in plane.findall("{*}path")]
    assert dots == [0, (Y == "ham").sum(), (Y == "spam").sum()]
    tree = cl.ClassificationTree().fit({name: [1, 2]}, ["</svg>", "spam"])
    assert list(still(cl.explore.tree(tree)).itertext()) == ["<b>&", "≤ 1.5", "</svg>", "spam"]


def test_a_still_pictures_letters_keep_11_pixels_on_a_phone():
    matrix = cl.ConfusionMatrix(tp=1, fn=2, fp=3, tn=4)
    for bench in cl.explore.counts(matrix), cl.explore.plane(X, Y), cl.explore.tree(STUMP):
        size, width = (float(still(bench).get(name)) for name in ("font-size", "width"))
        assert size * min(1, 346 / width) >= 11


@pytest.mark.parametrize("table", [X.to_dict("list"), pl.DataFrame(X.to_dict("list"))], ids=type)
def test_every_kind_of_table_gives_the_same_workbench(table):
    assert cl.explore.plane(table, list(Y)).page() == cl.explore.plane(X, Y).page()
    held_out = cl.explore.tree(STUMP, table, list(Y))
    assert held_out.page() == cl.explore.tree(STUMP, X[["b", "a"]], Y).page()


def test_the_positive_class_is_orange():
    plane = cl.explore.plane(X, Y, positive="ham").given
    assert plane["colours"][plane["classes"].index("ham")] == cl.plot.POSITIVE.lower()
    root = cl.explore.tree(STUMP, positive=STUMP.root_.prediction).given["root"]
    assert root["colour"] == cl.plot.POSITIVE.lower()


def remedy(call, *arguments, pattern):
    with pytest.raises(ValueError, match=pattern) as caught:
        call(*arguments)
    return re.search(pattern, str(caught.value))[1]


@pytest.mark.parametrize("kind", [pd.DataFrame, np.asarray])
@pytest.mark.parametrize("n_rows", [601, 100_000])
def test_too_many_points_get_a_way_to_sample(n_rows, kind):
    rows = RNG.integers(600, size=n_rows)
    names = {"cl": cl, "X": kind(X.iloc[rows]), "y": Y.iloc[rows]}
    exec(remedy(cl.explore.plane, names["X"], names["y"], pattern="at most 600.*: (.*)"), names)
    assert 280 < len(cl.explore.plane(names["X"], names["y"]).given["X"]) < 320


@pytest.mark.parametrize("kind", [pd.DataFrame, np.asarray])
def test_missing_values_and_extra_columns_get_remedies_that_work(kind):
    names = {"pd": pd, "X": kind(X.assign(b=X["b"].where(X.index > 4), c=1)), "y": Y}
    names["X"] = eval(remedy(cl.explore.plane, names["X"], Y, pattern=r"as in (.*)\."), names)
    exec(remedy(cl.explore.plane, names["X"], Y, pattern="missing in 5 .*rows: (.*)"), names)
    assert cl.explore.plane(names["X"], names["y"]).given["X"] == X[5:].to_numpy().tolist()


@pytest.mark.parametrize(
    ("table", "y"),
    [(X, X["a"]), (X, X.index), (X, X.index % 10), (X[["a"]], X.index % 2)],
    ids=["fractions", "many whole numbers", "ten values", "one feature"],
)
def test_a_quantity_gets_a_message_that_names_task(table, y):
    task = remedy(cl.explore.plane, table, y, pattern='task="(.*?)"')
    assert cl.explore.plane(table, y, task=task).given["y"] == list(y)


def test_fractions_that_are_classes_can_be_declared():
    y = Y.map({"ham": 0.5, "spam": 1.5})
    kind = remedy(cl.explore.plane, X, y, pattern=r'astype\("(.*)"\)')
    assert cl.explore.plane(X, y.astype(kind)).given["classes"] == ["0.5", "1.5"]


def test_too_many_leaves_get_a_way_to_prune():
    tree = cl.ClassificationTree().fit(X, Y)
    pruned = eval(remedy(cl.explore.tree, tree, pattern=r"at most 64.* as in (.*)\."))
    assert (
        repr(cl.explore.tree(pruned)) == f"Workbench: A tree of {pruned.n_leaves_} leaves to prune"
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cl.explore.counts([[1, 2], [3, 4]]), "must be a ConfusionMatrix"),
        (lambda: cl.explore.counts(cl.ConfusionMatrix(tp=10**9, fn=0, fp=0, tn=0)), "999,999,999"),
        (lambda: cl.explore.plane(X, Y, task="regress"), "'classification', 'regression'"),
        (lambda: cl.explore.plane(X, Y, task="regression"), 'task="classification"'),
        (lambda: cl.explore.plane(X.assign(b=Y), Y), "column 'b' holds categories"),
        (lambda: cl.explore.plane(X, Y[1:]), "599 values"),
        (lambda: cl.explore.plane(X, Y, positive="Spam"), "not a class"),
        (lambda: cl.explore.plane(X, X["a"] * 1e200, "regression"), "larger units"),
        (lambda: cl.explore.tree(cl.ClassificationTree()), "not fitted"),
        (lambda: cl.explore.tree(cl.ClassificationForest()), r"estimators_\[0\]"),
        (lambda: cl.explore.tree(STUMP, X), "both X and y"),
        (lambda: cl.explore.tree(STUMP, X, Y + "s"), "knows only 'ham', 'spam'"),
        (lambda: cl.explore.tree(STUMP, row=X), "one row"),
    ],
)
def test_bad_input_gets_a_message(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
