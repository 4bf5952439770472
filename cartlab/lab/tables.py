"""The lab's real data, and cartlab's trees on it, as lists and dictionaries."""

from functools import cache
from typing import Any

import cartlab as cl
from cartlab.lab.plain.pictures import COMPARED
from cartlab.plot.style import NEGATIVE, OUTCOME_COLORS, POSITIVE


def biopsies() -> tuple[Any, Any, Any, Any]:
    """Return `X_train, X_test, y_train, y_test`. No homework uses this data."""
    X, y = cl.datasets.load("cancer")
    plane = X[["mean_radius", "mean_texture"]].set_axis(["radius", "texture"], axis=1)
    return cl.train_test_split(plane, y, test_size=0.5)


def plain_tree(model: Any, X: Any, y: Any) -> dict[str, Any]:
    """Return a tree that was fitted to these rows in the form that the lab's `grow` gives."""

    def copy(node: Any, X: Any, y: Any) -> dict[str, Any]:
        if isinstance(model, cl.RegressionTree):
            own = {"prediction": float(node.prediction)}
            own["loss"] = float(((y - node.prediction) ** 2).sum())
        else:
            own = {"prediction": node.prediction, "loss": int((y != node.prediction).sum())}
        if node.is_leaf:
            return own
        left = X[node.feature] <= node.threshold
        return own | {
            "split": (node.feature, float(node.threshold)),
            "left": copy(node.left, X[left], y[left]),
            "right": copy(node.right, X[~left], y[~left]),
        }

    return copy(model.root_, X, y)


@cache
def tables() -> dict[str, Any]:
    """Return all that the pictures need besides the reader's code."""
    X, X_test, y, y_test = biopsies()
    cars, mpg = cl.datasets.load("mpg")
    power = cars[["horsepower"]].dropna()
    mpg = mpg[power.index]
    full = cl.ClassificationTree().fit(X, y)
    regression = cl.RegressionTree(max_depth=int(COMPARED["depth"])).fit(power, mpg)
    classes = {"target": "diagnosis", "classes": ["benign", "malignant"]}
    looks = classes | {"colours": [NEGATIVE, POSITIVE], "outcomes": OUTCOME_COLORS}
    quantity = {"target": "mpg", "classes": [], "colours": [NEGATIVE]}
    return {
        "train": {"X": X.to_dict("records"), "y": y.tolist(), **looks},
        "test": {"X": X_test.to_dict("records"), "y": y_test.tolist(), **looks},
        "cars": {"X": power.to_dict("records"), "y": mpg.tolist(), **quantity},
        "cartlab": {
            "full tree": plain_tree(full, X, y),
            "pruned tree": plain_tree(full.prune(COMPARED["alpha"]), X, y),
            "regression tree": plain_tree(regression, power, mpg),
        },
    }
