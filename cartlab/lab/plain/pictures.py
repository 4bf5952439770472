"""Run the reader's code on real data, and describe a picture of the results for drawing/ to draw.

A picture has frames, between which a slider moves. A frame has a caption and some panels.
"""

import json
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from cartlab.lab.plain.checking import FINISH, Report, blame, explain
from cartlab.lab.plain.running import Names, run
from cartlab.lab.plain.values import difference

Data = dict[str, Any]
Own = SimpleNamespace  # the reader's functions

NO_LIMIT = 1000
ALPHAS = [0, 0.0015, 0.002, 0.004, 0.006, 0.02, 0.3]  # Each gives another tree.
COMPARED = {"alpha": 0.006, "depth": 4}  # for the pruned tree and the regression tree


def frame(caption: str, *panels: Data, label: object = "") -> Data:
    return {"label": str(label), "caption": caption, "panels": panels}


def picture(table: Data, *frames: Data, slider: str = "", start: int = 0) -> Data:
    """The rows of `table` are the points of every map in the picture."""
    rows = {"X": [list(row.values()) for row in table["X"]], "features": list(table["X"][0])}
    return {"table": table | rows, "frames": frames, "slider": slider, "start": start}


def panel(kind: str, title: str, **parts: Any) -> Data:
    return {"kind": kind, "title": title} | parts


def tree_and_map(tree: Data, title: str = "Its regions") -> tuple[Data, Data]:
    return panel("tree", "Your tree (yes goes left)", tree=tree), panel("map", title, tree=tree)


def top(node: Data, depth: int) -> Data:
    """Return the first levels of a tree. That is quicker than growing it again for each depth."""
    if depth == 0 or "split" not in node:
        return {"prediction": node["prediction"], "loss": node["loss"]}
    return node | {side: top(node[side], depth - 1) for side in ("left", "right")}


def leaves(node: Data) -> list[Data]:
    return leaves(node["left"]) + leaves(node["right"]) if "split" in node else [node]


def size(tree: Data) -> str:
    return f"{len(leaves(tree))} leaves" if "split" in tree else "1 leaf"


def classifier(own: Own, train: Data, depth: int) -> Data:
    return own.grow(train["X"], train["y"], depth, own.gini, own.majority_leaf)


def regressor(own: Own, cars: Data) -> Data:
    return own.grow(cars["X"], cars["y"], COMPARED["depth"], own.variance, own.mean_leaf)


def mistakes(own: Own, tree: Data, table: Data) -> list[int]:
    return [i for i, row in enumerate(table["X"]) if own.predict(tree, row) != table["y"][i]]


def gains(own: Own, table: Data, feature: str) -> list[tuple[float, float]]:
    """Return the gain at 40 thresholds, evenly spaced along a feature."""
    pairs = [(row[feature], label) for row, label in zip(table["X"], table["y"], strict=True)]
    low, high, found = min(pairs)[0], max(pairs)[0], []
    for threshold in (low + (high - low) * (i + 0.5) / 40 for i in range(40)):
        left = [label for value, label in pairs if value <= threshold]
        right = [label for value, label in pairs if value > threshold]
        found.append((threshold, own.gain(left, right, own.gini)))
    return found


def counts_bars(own: Own, train: Data, **_: Any) -> Data:
    counts = own.class_counts(train["y"])
    caption = f"Your code counted the {len(train['y'])} biopsies that your tree will learn from."
    bars = panel("bars", "The training set", counts=counts, most=max(counts.values()))
    return picture(train, frame(caption, bars))


def impurity_curve(own: Own, train: Data, **_: Any) -> Data:
    curve = [(k / 40, own.gini(["malignant"] * k + ["benign"] * (40 - k))) for k in range(41)]
    spot = (train["y"].count("malignant") / len(train["y"]), own.gini(train["y"]))
    caption = (
        "Your impurity is 0 for a pure node, and highest for an equal mix. "
        f"The ring marks the training biopsies, at {spot[1]:.3f}."
    )
    axes = ["proportion malignant", "Gini impurity"]
    chart = panel("chart", "Your impurity curve", axes=axes, lines={"Gini": curve}, rings=[spot])
    return picture(train, frame(caption, chart))


def gain_curve(own: Own, train: Data, **_: Any) -> Data:
    curve = gains(own, train, "radius")
    peak = max(curve, key=lambda point: point[1])
    caption = (
        f"Your code scored {len(curve)} thresholds on the radius. The gain is highest near "
        f"{peak[0]:.0f}, where the two classes meet."
    )
    axes = ["threshold on radius", "gain"]
    chart = panel("chart", "Your gain", axes=axes, lines={"gain": curve}, rings=[peak])
    return picture(train, frame(caption, chart, panel("map", "The biopsies")))


def threshold_lines(own: Own, train: Data, **_: Any) -> Data:
    apart = slice(173, 179)  # six rows that are far enough apart to see a line between any two
    few = train | {"X": train["X"][apart], "y": train["y"][apart]}
    frames = []
    for feature in few["X"][0]:
        cuts = [(feature, t) for t in own.candidates([row[feature] for row in few["X"]])]
        total = len(own.candidates([row[feature] for row in train["X"]]))
        caption = (
            f"For these six biopsies, your code finds {len(cuts)} thresholds on {feature}. "
            f"For the whole training set it finds {total}."
        )
        frames.append(frame(caption, panel("map", "Your candidates", cuts=cuts), label=feature))
    return picture(few, *frames, slider="Feature")


def two_sides(own: Own, train: Data, **_: Any) -> Data:
    frames = []
    for threshold in range(10, 21):
        split = ("radius", threshold)
        _, left, _, right = own.divide(train["X"], train["y"], split)
        counts = {
            f"{side}: {label}": own.class_counts(y).get(label, 0)
            for side, y in (("left", left), ("right", right))
            for label in train["classes"]
        }
        caption = (
            f"Your code sends {len(left)} biopsies left and {len(right)} right. "
            f"The gain is {own.gain(left, right, own.gini):.3f}. Which threshold gains most?"
        )
        bars = panel("bars", "The two children", counts=counts, most=train["y"].count("benign"))
        frames.append(
            frame(caption, panel("map", "The split", cuts=[split]), bars, label=threshold)
        )
    return picture(train, *frames, slider="Threshold on radius", start=2)


def best_cut(own: Own, train: Data, **_: Any) -> Data:
    feature, threshold = split = own.best_split(train["X"], train["y"], own.gini)
    _, left, _, right = own.divide(train["X"], train["y"], split)
    best = (threshold, own.gain(left, right, own.gini))
    lines = {name: gains(own, train, name) for name in train["X"][0]}
    lines[feature] = sorted([*lines[feature], best])
    caption = (
        f"Your search chose {feature} ≤ {threshold:g}, with a gain of {best[1]:.3f}. "
        "The ring marks it: no threshold on either feature gains more."
    )
    chart = panel("chart", "Your gains", axes=["threshold", "gain"], lines=lines, rings=[best])
    return picture(train, frame(caption, chart, panel("map", "Your best split", cuts=[split])))


def stump(own: Own, train: Data, **_: Any) -> Data:
    split = own.best_split(train["X"], train["y"], own.gini)
    _, left, _, right = own.divide(train["X"], train["y"], split)
    root, left, right = map(own.majority_leaf, (train["y"], left, right))
    caption = (
        f"One leaf alone makes {root['loss']} mistakes. With your best split and a leaf on each "
        f"side, there are only {left['loss'] + right['loss']}."
    )
    tree = root | {"split": split, "left": left, "right": right}
    return picture(train, frame(caption, *tree_and_map(tree)))


def growth(own: Own, train: Data, **_: Any) -> Data:
    deepest, frames = classifier(own, train, 4), []
    for depth in range(5):
        tree = top(deepest, depth)
        loss = sum(leaf["loss"] for leaf in leaves(tree))
        caption = f"Your code grew this tree. It has {size(tree)}, and {loss} training mistakes."
        frames.append(frame(caption, *tree_and_map(tree), label=depth))
    return picture(train, *frames, slider="Depth", start=3)


def new_rows(own: Own, train: Data, test: Data, **_: Any) -> Data:
    tree = classifier(own, train, 3)
    wrong, n = mistakes(own, tree, test), len(test["y"])
    caption = (
        f"Your tree of depth 3 has never seen these {n} test biopsies. "
        f"It is right for {n - len(wrong)} of them. Rings mark its {len(wrong)} mistakes."
    )
    return picture(test, frame(caption, panel("map", "Your predictions", tree=tree, ringed=wrong)))


def matrix(own: Own, train: Data, test: Data, **_: Any) -> Data:
    deepest, frames = classifier(own, train, 3), []
    for depth in range(4):
        tree = top(deepest, depth)
        found = own.evaluate(test["y"], [own.predict(tree, row) for row in test["X"]], "malignant")
        precision, recall = (f"{found[key]:.3f}" for key in ("precision", "recall"))
        caption = (
            f"On the test set, your tree misses {found['FN']} cancers. Its precision is "
            f"{precision.replace('nan', 'undefined')}, and its recall is {recall}."
        )
        counts = {key: found[key] for key in ("TP", "FN", "FP", "TN")}
        cells = panel("matrix", "Your confusion matrix", counts=counts)
        plane = panel("map", "Its mistakes", tree=tree, ringed=mistakes(own, tree, test))
        frames.append(frame(caption, cells, plane, label=depth))
    return picture(test, *frames, slider="Depth", start=3)


def staircase(own: Own, cars: Data, **_: Any) -> Data:
    deepest, frames = regressor(own, cars), []
    for depth in range(4):
        tree = top(deepest, depth)
        error = sum(leaf["loss"] for leaf in leaves(tree)) / len(cars["y"])
        caption = (
            "Your tree now predicts a car's miles per gallon (mpg) from its horsepower. "
            f"With {size(tree)}, the training mean squared error is {error:.1f}."
        )
        frames.append(frame(caption, *tree_and_map(tree, "Its predictions"), label=depth))
    return picture(cars, *frames, slider="Depth", start=2)


def pruning(own: Own, train: Data, test: Data, **_: Any) -> Data:
    full = classifier(own, train, NO_LIMIT)
    trees = [own.prune(full, alpha, len(train["y"])) for alpha in ALPHAS]
    lines = {
        name: [(len(leaves(t)), len(mistakes(own, t, table)) / len(table["y"])) for t in trees]
        for name, table in (("training", train), ("test", test))
    }
    frames = []
    for alpha, tree, *rings in zip(ALPHAS, trees, *lines.values(), strict=True):
        caption = (
            f"With {size(tree)}, the training error is {rings[0][1]:.3f} and the test error is "
            f"{rings[1][1]:.3f}. To choose alpha, use cross-validation, not the test set."
        )
        axes = ["leaves", "error rate"]
        chart = panel("chart", "Your errors", axes=axes, lines=lines, rings=rings)
        frames.append(frame(caption, chart, *reversed(tree_and_map(tree)), label=alpha))
    return picture(train, *frames, slider="Alpha", start=4)


def comparison(own: Own, train: Data, cars: Data, cartlab: Data, **_: Any) -> Data:
    full = classifier(own, train, NO_LIMIT)
    pruned = own.prune(full, COMPARED["alpha"], len(train["y"]))
    trees = {"full tree": full, "pruned tree": pruned, "regression tree": regressor(own, cars)}
    # cartlab rounds a threshold to six digits.
    found = {name: difference(tree, cartlab[name], "tree", 1e-5) for name, tree in trees.items()}
    caption = " ".join(
        f"Your {name} ({size(trees[name])}) " + (f"differs: {fault}" if fault else "is the same.")
        for name, fault in found.items()
    )
    yours = panel("tree", "Your pruned tree", tree=pruned)
    theirs = panel("tree", "cartlab's pruned tree", tree=cartlab["pruned tree"])
    return picture(train, frame(caption, yours, theirs)) | {"same": not any(found.values())}


PICTURES: list[Callable[..., Data]] = [
    *(counts_bars, impurity_curve, gain_curve, threshold_lines, two_sides, best_cut),
    *(stump, growth, new_rows, matrix, staircase, pruning, comparison),
]


def with_picture(report: Report, names: Names, tables: Data) -> Report:
    """Add its picture to the report of a step that has passed, or say why there is none."""

    def draw() -> Data:
        drawn = PICTURES[report.step - 1](Own(**names), **deepcopy(tables))
        # The last digits differ between machines, and nbval compares the picture.
        text = json.dumps(drawn, allow_nan=False, default=float)
        return json.loads(text, parse_float=lambda number: float(f"{float(number):.6g}"))

    outcome = run(draw, names, is_small=False)
    if outcome.error:
        fault = explain(outcome.error, report.step, names, anywhere=True)
        fault.advice = f"It passed the small tests, but failed on the real data. {fault.advice}"
        return blame(fault, report.step)
    report = replace(report, picture=outcome.value)
    if report.step != FINISH:
        return report
    if outcome.value["same"]:
        return replace(report, headline="Your trees are the same as cartlab's, at every node.")
    advice = "Compare your rules for ties with the text of steps 6, 7 and 12, and do not round."
    return replace(
        report, headline="Your trees differ from cartlab's.", advice=advice, passed=False
    )
