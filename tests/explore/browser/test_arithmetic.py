"""The workbenches' JavaScript gives cartlab's answers, on seeded inputs that are full of ties."""

import numpy as np
import pandas as pd
import pytest

import cartlab as cl
from cartlab.explore.workbench import BROWSER, bundle

CRITERIA = ["gini", "entropy", "error", "twoing", "squared_error"]
METRICS = {
    "Accuracy": "accuracy",
    "Error rate": "error_rate",
    "Recall": "recall",
    "FNR (Type II)": "fnr",
    "Specificity": "specificity",
    "FPR (Type I)": "fpr",
    "Precision": "precision",
    "FDR": "fdr",
    "NPV": "npv",
    "Prevalence": "prevalence",
    "F1": "f1",
    "Balanced accuracy": "balanced_accuracy",
    "MCC": "mcc",
    "Cohen's kappa": "kappa",
}


@pytest.fixture
def compute(page):
    """Return a function that runs `body` on each of the `cases`, with a module's exports as `m`."""

    def compute(module, body, cases):
        script = f"""async ([source, cases]) => {{
          const m = await import(`data:text/javascript,${{encodeURIComponent(source)}}`);
          return cases.map({body});
        }}"""
        return page.evaluate(script, [bundle(BROWSER / module), cases])

    return compute


def random_counts():
    rng = np.random.default_rng(0)
    sizes = 10 ** rng.choice([0, 0, 0, 1, 2, 8], size=(200, 4)) * rng.integers(1, 9, (200, 4)) + 1
    return [
        dict(zip(["TP", "FN", "FP", "TN"], row, strict=True))
        for row in rng.integers(sizes).tolist()
    ]


def matrix(counts):
    return cl.ConfusionMatrix(**{cell.lower(): count for cell, count in counts.items()})


def test_every_metric(compute):
    cases = [*random_counts(), dict.fromkeys(["TP", "FN", "FP", "TN"], 0)]
    body = "c => Object.fromEntries(m.METRICS.map(each => [each.name, each.work(c).value]))"
    for counts, found in zip(cases, compute("counts/metrics.js", body, cases), strict=True):
        cm = matrix(counts)
        expected = {
            name: 1 - cm.precision if own == "fdr" else getattr(cm, own)
            for name, own in METRICS.items()
        }
        assert found == pytest.approx(expected, rel=1e-9, abs=1e-12, nan_ok=True), counts


def test_other_prevalences_keep_both_error_rates_exactly(compute):
    cases = random_counts()
    found = compute("counts/prevalence.js", "c => m.atOtherPrevalences(c, 999999999)", cases)
    assert sum(map(len, found)) > 1000
    for counts, stops in zip(cases, found, strict=True):
        assert counts in stops
        matrices = [matrix(stop) for stop in stops]
        assert len({(str(cm.fpr), str(cm.fnr)) for cm in matrices}) == 1
        assert (np.diff([cm.prevalence for cm in matrices]) > 0).all()


def test_numbers_are_rounded_as_python_rounds_them(compute):
    values = [top / bottom for bottom in (7, 16, 80, 400) for top in range(-bottom, bottom)]
    assert compute("numbers.js", "m.rounded", values) == [f"{value:.3f}" for value in values]


def test_typed_numbers_are_read_in_every_usual_form(compute):
    numbers = {"50%": 0.5, "0,375": 0.375, "0,02": 0.02, "3/8": 0.375, "0,7 %": 0.007, ",5": 0.5}
    numbers |= {"−1,5e-3": -0.0015, "1 200": 1200, "1,234.5": 1234.5, "1.234,5": 1234.5, "１２": 12}
    numbers |= {"48.200": 48.2} | dict.fromkeys(["48,200", "", "-", "1/0", "1/2/3", "10²", "1,2,3"])
    counts = {"48,200": 48200, "1.000.000": 10**6, "48 200": 48200, "1e3": 1000, "1.000": None}
    body = "([text, isCount]) => JSON.parse(JSON.stringify(m.readNumber(text, isCount)))"
    for expected, is_count in (numbers, False), (counts, True):
        found = compute("numbers.js", body, [[typed, is_count] for typed in expected])
        assert dict(zip(expected, found, strict=True)) == expected
    assert compute("numbers.js", "m.twoReadings", ["-48,200", "0,375"]) == [
        "-48,200 can be read in two ways. Type -48200 or -48.2.",
        "",
    ]


def random_plane(seed, criterion):
    """Return a few points on a coarse grid, so that values, gains and counts often tie."""
    rng = np.random.default_rng(seed)
    n, is_regression = rng.integers(2, 70), criterion == "squared_error"
    shape = n, 1 if is_regression and seed % 3 == 0 else 2
    X = rng.integers(rng.choice([2, 4, 8, 1000]), size=shape) * rng.choice([1, 0.1, -1e-7])
    y = rng.integers(rng.integers(2, 6), size=n)
    y = y * rng.choice([1, 0.1, 1e-9]) + rng.choice([0, 100]) if is_regression else y
    given = cl.explore.plane(X, y, "regression" if is_regression else "classification").given
    points = [{"x": x, "y": y} for x, y in zip(given["X"], given["y"], strict=True)]
    task = {"criterion": criterion, "nClasses": len(given["classes"])}
    return X, np.array(given["y"]), {"points": points, "task": task}


def assert_same_branch(region, node):
    summary = region["summary"]
    assert (summary["n"], "cut" not in region) == (node.n_samples, node.is_leaf)
    assert summary["prediction"] == pytest.approx(node.prediction, rel=1e-12, abs=1e-20)
    assert summary["impurity"] == pytest.approx(node.impurity, rel=1e-9, abs=1e-30)
    if not node.is_leaf:
        cut = region["cut"]
        assert (cut["feature"], cut["threshold"]) == (node.feature, node.threshold)
        assert cut["gain"] == pytest.approx(node.gain, abs=1e-9 * node.impurity)
        assert_same_branch(region["children"][0], node.left)
        assert_same_branch(region["children"][1], node.right)


@pytest.mark.parametrize("criterion", CRITERIA)
def test_whole_trees(criterion, compute):
    planes = [random_plane(seed, criterion) for seed in range(40)]
    body = """({ points, task }) => JSON.parse(JSON.stringify(
      m.grow(m.plant(points, task), Infinity),
      (key, value) => key === "sorted" ? undefined : value))"""
    roots = compute("plane/grow.js", body, [case for _, _, case in planes])
    is_regression = criterion == "squared_error"
    model = cl.RegressionTree() if is_regression else cl.ClassificationTree(criterion=criterion)
    for (X, y, _), root in zip(planes, roots, strict=True):
        assert_same_branch(root, model.fit(X, y).root_)


def gain(criterion, left, right):
    if criterion == "squared_error":
        both = np.append(left, right)
        return both.var() - (len(left) * left.var() + len(right) * right.var()) / len(both)
    left, right = np.bincount(left, minlength=6), np.bincount(right, minlength=6)
    if criterion == "twoing":
        return cl.impurity.twoing(left, right)
    impurity = getattr(cl.impurity, criterion)
    return impurity(left + right) - cl.impurity.after_split(impurity, left, right)


@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_gain_of_a_cut_by_hand_even_through_a_point(criterion, compute):
    planes = [random_plane(seed, criterion) for seed in range(12)]
    body = """({ points, task }) => points.map(({ x }) => new m.Board(points, task).gainOf(
      { feature: x.length - 1, threshold: x.at(-1) }))"""
    found = compute("plane/board.js", body, [case for _, _, case in planes])
    for (X, y, _), gains in zip(planes, found, strict=True):
        sides = [X[:, -1] <= threshold for threshold in X[:, -1]]
        y = y - y.min()
        expected = [None if s.all() else gain(criterion, y[s], y[~s]) for s in sides]
        assert gains == pytest.approx(expected, abs=1e-9 * y.var())


def test_the_rival_tree_is_scikit_learns_with_as_many_leaves(compute):
    from sklearn.tree import DecisionTreeRegressor

    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(80, 2)), rng.normal(size=80)
    points = [{"x": x, "y": y} for x, y in zip(X.tolist(), y.tolist(), strict=True)]
    body = """([points, n], _, __, task = { criterion: "squared_error", nClasses: 0 }) =>
      m.lossOf(m.grow(m.plant(points, task), n))"""
    found = compute("plane/grow.js", body, [[points, n] for n in range(1, 12)])
    peers = [DecisionTreeRegressor(max_leaf_nodes=n + 1).fit(X, y) for n in range(1, 12)]
    assert found == pytest.approx([((y - peer.predict(X)) ** 2).sum() for peer in peers])


def random_tree(seed):
    """Return a tree grown on numbers, categories and missing values, and rows that it never saw."""
    rng = np.random.default_rng(seed)
    base = rng.integers(6, size=110)
    noisy = [base + rng.integers(3, size=110) for _ in range(4)]
    X = pd.DataFrame({"up": noisy[0] / 3, "down": -noisy[1], "kind": [f"k{k}" for k in noisy[2]]})
    X["size"] = pd.Categorical(noisy[3], ordered=True)
    X, y = X.mask(rng.random(X.shape) < 0.25), (base // 2 + (rng.random(110) < 0.3)) % 3
    model = [
        cl.ClassificationTree(),
        cl.ClassificationTree(costs={(0, 1): 3}, max_surrogates=1),
        cl.ClassificationTree(criterion="entropy", ccp_risk="impurity", max_surrogates=0),
        cl.RegressionTree(),
    ][seed % 4]
    return model.fit(X[:60], y[:60]), X[60:], y[60:]


def held_out(tree, X, y):
    predicted = tree.predict(X)
    if isinstance(tree, cl.RegressionTree):
        return cl.rmse(y, predicted) ** 2
    costs = [(tree.costs or {}).get(pair, 1) for pair in zip(y, predicted, strict=True)]
    return np.mean(costs * (y != predicted))


@pytest.mark.parametrize("seed", range(8))
def test_pruning_at_every_stop_of_the_slider_and_every_exact_alpha(seed, compute):
    tree, X, y = random_tree(seed)
    path, root = tree.pruning_path(), cl.explore.tree(tree, X, y).given["root"]
    body = """([root, exact]) => [m.alphaStops(root), exact].map(alphas =>
      alphas.map(alpha => [alpha, m.assess(root, m.prunedAt(root, alpha))]))"""
    ((stops, exact),) = compute("tree/pruning.js", body, [[root, path["alpha"].tolist()]])
    assert {found["leaves"] for _, found in stops} == set(path["n_leaves"])
    for alpha, found in stops + exact:
        pruned = tree.prune(alpha)
        risk = path.set_index("n_leaves")["risk"][pruned.n_leaves_]
        expected = {"leaves": pruned.n_leaves_, "risk": risk, "error": held_out(pruned, X, y)}
        assert found == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize("seed", range(8))
def test_rows_with_missing_values_take_cartlabs_path(seed, compute):
    tree, X, _ = random_tree(seed)
    root, rows = cl.explore.tree(tree).given["root"], tree._read_new(X)
    body = """([root, rows]) => rows.map(row =>
      m.route(root, new Set(), row).turns.map(({ side, rank }) => [side, rank]))"""
    (paths,) = compute(
        "tree/route.js", body, [[root, np.where(np.isnan(rows), None, rows).tolist()]]
    )
    for at, (turns, leaf) in enumerate(zip(paths, tree.apply(X), strict=True)):
        node = tree.root_
        for (side, rank), line in zip(turns, tree.explain(X.iloc[[at]]).splitlines(), strict=False):
            assert ("surrogate asks" in line, "majority" in line) == (rank > 0, rank < 0)
            node = node.right if side else node.left
        assert node.index == leaf
