import numpy as np
import pandas as pd
import pytest

import cartlab as cl

X = pd.DataFrame(
    {
        "size": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
        "colour": ["red"] * 3 + ["blue", "grey"] * 2 + ["blue"] * 3,
    }
)
TREE = cl.ClassificationTree(max_surrogates=1).fit(X, list("aaabbbbbcc"))


def test_the_outline():
    assert TREE.to_text().splitlines() == [
        "all rows: b, n = 10 [3, 5, 2]",
        "  size <= 3.5: a, n = 3 [3, 0, 0] *",
        "  size > 3.5: b, n = 7 [0, 5, 2]",
        "    size <= 8.5: b, n = 5 [0, 5, 0] *",
        "    size > 8.5: c, n = 2 [0, 0, 2] *",
    ]
    assert TREE.to_text(max_depth=1).splitlines()[2:] == ["  size > 3.5: b, n = 7 [0, 5, 2] ..."]


def test_rules_merge_the_conditions_on_one_column():
    assert TREE.rules().to_numpy().tolist() == [
        ["size <= 3.5", "a", 3, 1],
        ["3.5 < size <= 8.5", "b", 5, 1],
        ["size > 8.5", "c", 2, 1],
    ]
    root = cl.RegressionTree(max_depth=0).fit([[0], [1]], [1, 2])
    assert root.rules().to_numpy().tolist() == [["all rows", 1.5, 2]]


def meets(X, condition):
    if " in {" in condition:
        name, levels = condition.removesuffix("}").split(" in {")
        return X[name].isin(levels.split(", "))
    return X.eval(condition)


@pytest.mark.parametrize("how", ["subset", "one_vs_rest"])
def test_each_rule_picks_out_the_rows_of_its_leaf(how):
    X, y = cl.datasets.load("heart")
    X, y = X.dropna(), y[X.notna().all(axis=1)]
    tree = cl.ClassificationTree(max_depth=4, categorical_split=how).fit(X, y)
    leaves, predicted = tree.apply(X), tree.predict(X)
    for leaf, rule, prediction, n_samples, proba in tree.rules().itertuples():
        rows = np.all([meets(X, condition) for condition in rule.split(" and ")], axis=0)
        assert rows.tolist() == (leaves == leaf).tolist()
        assert (set(predicted[rows]), rows.sum()) == ({prediction}, n_samples)
        assert proba == pytest.approx((y[rows] == prediction).mean())


def test_a_rule_shows_enough_digits_to_part_the_rows():
    for x, rule in [([0.1, 0.2], "x0 <= 0.15"), ([1.7e9, 1.7e9 + 1], "x0 <= 1700000000.5")]:
        assert cl.ClassificationTree().fit(np.c_[x], [0, 1]).root_.rule == rule


@pytest.mark.parametrize(
    "row", [X.iloc[8], X.iloc[[8]], [9, "blue"], {"colour": "blue", "size": 9}]
)
def test_explain_takes_a_row_in_any_form(row):
    assert TREE.explain(row).splitlines() == [
        "size <= 3.5? no (size = 9)",
        "size <= 8.5? no (size = 9)",
        "predict c: 2 training rows (a: 0, b: 0, c: 2)",
    ]


@pytest.mark.parametrize(
    ("colour", "reason"),
    [
        ("red", "yes (size is missing; the surrogate asks colour in {red}, and colour = red)"),
        (None, "no (size is missing and no surrogate applies, so follow the majority)"),
    ],
)
def test_explain_says_how_a_missing_value_was_sent(colour, reason):
    assert (
        TREE.explain({"size": None, "colour": colour}).splitlines()[0] == f"size <= 3.5? {reason}"
    )


def test_explain_says_when_a_category_never_reached_the_node():
    rows = {"x": [0, 0, 0, 1, 1, 1, 1], "c": list("aababcc")}
    tree = cl.RegressionTree().fit(rows, [0, 0, 1, 9, 9, 9, 9])
    assert "no training row here had c = c" in tree.explain({"x": 0, "c": "c"})


def test_explain_never_states_a_false_comparison():
    tree = cl.ClassificationTree().fit([[0], [2 / 3]], [0, 1])
    assert tree.root_.rule == "x0 <= 0.333333"
    assert tree.explain([0.3333332]).startswith("x0 <= 0.333333? no (x0 = 0.3333332)")
    assert tree.explain([0.333333]).startswith("x0 <= 0.333333? yes (x0 = 0.333333)")


def test_explain_gives_every_digit_of_a_value():
    x = 1_700_000_000_000 + np.arange(4)
    tree = cl.RegressionTree().fit(np.c_[x], x)
    assert tree.explain([x[2]]).splitlines()[-2:] == [
        "x0 <= 1700000000002.5? yes (x0 = 1700000000002)",
        "predict 1700000000002: the mean of 1 training row",
    ]


def test_explain_says_when_costs_overrule_the_majority():
    x, y = [[0]] * 4, ["No", "No", "No", "Yes"]
    assert cl.ClassificationTree(costs={("Yes", "No"): 5}).fit(x, y).explain([0]).splitlines() == [
        "predict Yes: 4 training rows (No: 3, Yes: 1)",
        "No is the largest class, but the costs favour Yes: its expected cost is 0.75 against 1.25",
    ]
    assert "costs" not in cl.ClassificationTree().fit(x, y).explain([0])


@pytest.mark.parametrize(
    ("criterion", "shown"),
    [("gini", "gini = 0.62"), ("entropy", "entropy = 1.485"), ("twoing", "gini = 0.62")],
)
def test_the_outline_can_show_impurities(criterion, shown):
    tree = cl.ClassificationTree(criterion=criterion).fit(X, list("aaabbbbbcc"))
    assert tree.to_text(impurity=True).splitlines()[0] == f"all rows: b, n = 10 [3, 5, 2], {shown}"
    tree = cl.RegressionTree().fit([[1], [2], [3], [4]], [0, 1, 10, 11])
    assert tree.to_text(0, impurity=True) == "all rows: 5.5, n = 4, MSE = 25.25 ..."


def test_a_node_knows_its_family():
    root = TREE.root_
    assert repr(root) == "Node(size <= 3.5: b, n = 10 [3, 5, 2])"
    assert root.left == TREE.root_.left != root.right
    assert (root.left.left, root.left.rule, root.left.surrogates) == (None, None, ())
    assert repr(root.surrogates) == "(Surrogate(colour in {red}, agreement 1.000),)"


def test_a_rule_gives_the_proportion_of_the_class_that_the_costs_chose():
    X, y = [[0]] * 4 + [[1]] * 4, list("nnnynnnn")
    rules = cl.ClassificationTree(costs={("y", "n"): 9}).fit(X, y).rules()
    assert (rules["prediction"].tolist(), rules["proba"].tolist()) == (["y", "n"], [0.25, 1])
