"""The workbench in which a reader cuts a plane of points, and so grows a tree."""

import math
from typing import Any

import numpy as np
from matplotlib.colors import to_hex

from cartlab import columns
from cartlab.columns.containers import holds_numbers, in_declared_order, recode
from cartlab.columns.messages import show
from cartlab.columns.misreads import INSIST, as_numbers
from cartlab.columns.targets import is_quantity
from cartlab.explore import stills
from cartlab.explore.workbench import Workbench
from cartlab.plot.colours import class_colours, response_colours
from cartlab.plot.style import NEGATIVE
from cartlab.trees.view import column_name

MAX_POINTS = 600  # More would hide one another on a phone.
MAX_CLASSES = 6  # Each has a shape of its own.
FOR_QUANTITY = 'To predict a quantity, pass task="regression".'


def plane(X: Any, y: Any, task: str = "classification", *, positive: Any = None) -> Workbench:
    """Return a workbench in which you cut the plane of two features, and see each cut's gain.

    You can also let CART cut, and add, move, relabel or remove points. Your tree is compared with
    CART's tree of as many cuts, each made in the leaf where it gains most. The class `positive` is
    orange. If `task` is "regression", `y` is a quantity, and one feature gives a staircase.
    `X` holds numbers, with no missing values. The limits are 600 points and 6 classes.

    >>> plane([[0, 0], [0, 1], [1, 0], [1, 1]], ["ham", "spam", "spam", "ham"], positive="spam")
    Workbench: 4 points and their classification tree
    """
    columns.check_choice("task", task, ["classification", "regression"])
    columns.check_order(X=X, y=y)
    values, features = _read_points(X)
    target = columns.read_labels(y, "y", len(values))
    name = "y" if target.name is None else str(target.name)
    classes: list[Any] = []
    if task == "regression":
        as_numbers(target, "y", 'To predict labels, pass task="classification".')
        heights = columns.read_response(target, len(values))
        columns.require_numbers(heights[:, None], [columns.Column(name)], "explore.plane")
        colours = response_colours(np.linspace(0, 1, 16)) if len(features) == 2 else [NEGATIVE]
        shades = np.rint(_scaled(heights) * (len(colours) - 1))
    else:
        classes, heights = _read_classes(target, len(features))
        colours, shades = list(map(to_hex, class_colours(classes, positive))), heights
    given = {"X": values.tolist(), "y": heights.tolist(), "features": features, "target": name}
    given |= {"classes": list(map(str, classes)), "colours": colours}
    still = _still(np.column_stack([values, heights]), [*features, name], shades, colours, classes)
    title = f"{len(values)} points and their {task} tree"
    return Workbench("plane", title, {**given, "most": MAX_POINTS}, still)


def _read_points(X: Any) -> tuple[np.ndarray, list[str]]:
    table = columns.read_features(X)
    n_rows, n_features = table.values.shape
    if n_features > 2:
        pair = [column.name for column in table.columns[:2]]
        raise ValueError(
            f"explore.plane draws at most 2 features, but X has {n_features}. "
            f"Choose two, as in pd.DataFrame(X)[{pair}]."
        )
    if n_rows > MAX_POINTS:
        raise ValueError(
            f"X has {n_rows:,} rows, and explore.plane takes at most {MAX_POINTS}. Take a sample: "
            f"_, X, _, y = cl.train_test_split(X, y, test_size={300 / n_rows:.2g})"
        )
    for column, values in zip(table.columns, table.values.T, strict=True):
        if column.levels is None and np.isnan(values).any():
            raise ValueError(
                f"Column {show(column.name)} is missing in {np.isnan(values).sum()} of {n_rows} "
                "rows, and a point needs a place. Drop those rows: "
                "keep = pd.DataFrame(X).notna().all(axis=1); X, y = X[keep], y[keep]"
            )
    values = columns.require_numbers(table.values, table.columns, "explore.plane")
    return values, [column_name(column.name) for column in table.columns]


def _read_classes(y: Any, n_features: int) -> tuple[list[Any], np.ndarray]:
    if holds_numbers(y) and is_quantity(found := sorted(set(y)), len(y)):
        raise ValueError(
            f"y looks continuous, with {len(found)} different values. {FOR_QUANTITY} {INSIST}"
        )
    classes, codes = columns.read_classes(y, len(y))
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"y has {len(classes)} classes, and explore.plane takes at most {MAX_CLASSES}. "
            f"Merge some, or keep only their rows. {FOR_QUANTITY}"
        )
    if n_features == 1:
        raise ValueError(f"Classes need 2 features to be drawn on, but X has 1. {FOR_QUANTITY}")
    shown = in_declared_order(classes.tolist(), y)
    return shown, recode(codes, classes.tolist(), shown)


def _scaled(values: np.ndarray) -> np.ndarray:
    """Return the values moved and stretched to run from 0 to 1."""
    return (values - values.min()) / (np.ptp(values) or 1)


def _still(
    places: np.ndarray, names: list[str], shades: np.ndarray, colours: list[str], classes: list[Any]
) -> str:
    pixels = np.column_stack([40 + 310 * _scaled(places[:, 0]), 235 - 220 * _scaled(places[:, 1])])
    marks = [stills.stroke("M28 5V247H360")]
    marks += [stills.text(195, 260, names[0]), stills.text(14, 125, names[1], turn=-90)]
    for shade, colour in enumerate(colours):
        dots = "".join(f"M{x:.0f} {y:.0f}h0" for x, y in pixels[shades == shade])
        marks.append(stills.stroke(dots, colour, 6))
    for at, label in enumerate(classes):
        x, y = 70 + 115 * (at % 3), 286 + 28 * (at // 3)
        marks.append(stills.box(x, y, 110, 24, colours[at], str(label)))
    return stills.picture(365, 275 + 28 * math.ceil(len(classes) / 3), marks)
