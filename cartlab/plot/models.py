"""What a fitted model predicts, over a plane of two features or along one."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import Normalize
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from cartlab.columns import check_number, check_order, read_classes, read_features, read_response
from cartlab.columns.containers import as_frame, as_series, has_names, in_declared_order
from cartlab.plot.colours import RESPONSE_COLOURS, class_colours, tint
from cartlab.plot.style import INK, NEGATIVE, POSITIVE, axes_or_new, in_any_script, literal
from cartlab.trees.view import column_name

Floats = NDArray[np.float64]
Limits = tuple[float, float]

MARKERS = "o^sDvPX*"  # so that the classes differ in more than colour


@in_any_script
def regions(
    model: Any,
    X: Any,
    y: Any,
    *,
    probability: bool = False,
    positive: Any = None,
    resolution: int = 200,
    ax: Axes | None = None,
) -> Axes:
    """Colour the plane of two features by a fitted model's prediction, under the rows of `X`.

    The model, a classifier or a regressor, is asked about `resolution` points each way. With
    `probability=True` the class colours are mixed in proportion to `predict_proba`. The class
    `positive` is orange. A tree's splits are drawn as lines. Rows with a missing value are not
    shown. The first column of `X` runs across, in whichever order the model learnt them.

    >>> import cartlab as cl
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], ["ham", "ham", "ham", "spam"]
    >>> ax = regions(cl.ClassificationTree().fit(X, y), X, y, positive="spam")
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['ham', 'spam']
    """
    check_number("resolution", resolution, low=2, high=2000, whole=True)
    if probability and not hasattr(model, "predict_proba"):
        raise ValueError(f"{model!r} gives no probabilities. Leave out probability=True.")
    values, names = _read(X, y, 2, "regions")
    limits = [_padded(column) for column in values.T]
    # The middles of the pixels, so that the image lines up with the axes.
    across, up = (np.linspace(*pair, 2 * resolution + 1)[1::2] for pair in limits)
    grid = _like(X, np.column_stack([np.tile(across, resolution), np.repeat(up, resolution)]))
    predicted = np.asarray((model.predict_proba if probability else model.predict)(grid))
    ax = axes_or_new(ax, (5.6, 4.2))
    if hasattr(model, "classes_"):
        pixels = _paint_classes(ax, model.classes_, predicted, values, y, positive)
    else:
        pixels = _paint_response(ax, predicted, values, y)
    image = pixels.reshape(resolution, resolution, 3)
    extent = (*limits[0], *limits[1])
    ax.imshow(image, extent=extent, origin="lower", aspect="auto", interpolation="bilinear")
    if hasattr(model, "root_"):
        fitted, first = [column.name for column in model.columns_], as_frame(grid).columns[0]
        by_name = hasattr(grid, "columns") and set(grid.columns) >= set(fitted)
        cuts = _cuts(model, first if by_name else fitted[0], *limits)
        ax.add_collection(LineCollection(cuts, colors=INK, linewidths=0.8, zorder=0.5))
    ax.set(xlim=limits[0], ylim=limits[1], xlabel=names[0], ylabel=names[1])
    return ax


@in_any_script
def steps(
    model: Any, X: Any, y: Any, *, limits: Limits | None = None, ax: Axes | None = None
) -> Axes:
    """Draw a fitted regressor's prediction along its one feature, over the rows of `X`.

    `limits` is the stretch of the feature to draw, by default a little more than the rows cover.

    >>> import cartlab as cl
    >>> X, y = [[1], [2], [3], [4]], [0, 1, 10, 11]
    >>> line = steps(cl.RegressionTree(max_depth=1).fit(X, y), X, y).lines[0]
    >>> sorted(set(line.get_ydata().tolist()))
    [0.5, 10.5]
    """
    values, names = _read(X, y, 1, "steps")
    x, response = values[:, 0], read_response(y, len(values))
    low, high = limits or _padded(x)
    # The rows' own values are included so that no narrow step is missed.
    along = np.union1d(np.linspace(low, high, 1000), x[(low <= x) & (x <= high)])
    predicted = model.predict(_like(X, along[:, None]))
    ax = axes_or_new(ax)
    ax.scatter(x, response, s=_dot_size(len(x)), color=NEGATIVE, alpha=0.45, linewidths=0)
    ax.plot(along, predicted, color=POSITIVE, drawstyle="steps-mid", linewidth=1.8)
    ax.set(xlim=(low, high), xlabel=names[0], ylabel=_name(y))
    return ax


def _paint_classes(
    ax: Axes, classes: Any, predicted: NDArray[Any], values: Floats, y: Any, positive: Any
) -> Floats:
    """Scatter the rows by class, and return a colour for each label or row of probabilities."""
    classes = np.asarray(classes).tolist()
    colours = class_colours(classes, positive)
    labels, codes = read_classes(y, len(values))
    code_of = {label: code for code, label in enumerate(labels.tolist())}
    shown, dots = in_declared_order(labels.tolist(), as_series(y, "y")), []
    for label in shown:
        if label not in classes:
            raise ValueError(f"y holds {label!r}, but the model was fitted on {classes}.")
        at = classes.index(label)
        style: dict[str, Any] = {"color": colours[at], "marker": MARKERS[at % len(MARKERS)]}
        dots.append(_scatter(ax, values[codes == code_of[label]], len(values), "white", **style))
    _legend(ax, dots, [literal(label) for label in shown])
    if predicted.ndim == 1:
        return tint(colours[pd.Index(classes).get_indexer(pd.Index(predicted))], 0.22)
    # Colour fades to white where the model cannot tell the classes apart.
    certainty = (predicted.max(axis=1, keepdims=True) * len(classes) - 1) / max(len(classes) - 1, 1)
    return tint(colours[predicted.argmax(axis=1)], 0.45 * certainty)


def _paint_response(ax: Axes, predicted: Floats, values: Floats, y: Any) -> Floats:
    """Scatter the rows by response, and return a colour on the same scale for each prediction."""
    response = read_response(y, len(values))
    scale = Normalize(response.min(), response.max())
    dots = _scatter(
        ax, values, len(values), "#555555", c=response, cmap=RESPONSE_COLOURS, norm=scale
    )
    handles, labels = dots.legend_elements(num=MaxNLocator(5), fmt="{x:g}", size=9)
    _legend(ax, handles, labels, title=_name(y))
    return RESPONSE_COLOURS(scale(predicted))[:, :3]


def _scatter(ax: Axes, values: Floats, n_rows: int, edge: str, **style: Any) -> Any:
    x, y = values.T
    return ax.scatter(x, y, s=_dot_size(n_rows), edgecolors=edge, linewidths=0.4, **style)


def _dot_size(n_rows: int) -> float:
    return float(np.clip(360 / np.sqrt(n_rows), 6, 50))


def _legend(ax: Axes, handles: list[Any], labels: list[str], title: str | None = None) -> None:
    style: dict[str, Any] = {"framealpha": 0.85, "edgecolor": "none", "handletextpad": 0.1}
    ax.legend(handles, labels, title=title, title_fontsize=9, fontsize=9, frameon=True, **style)


def _cuts(tree: Any, first: Any, across: Limits, up: Limits) -> list[list[tuple[float, float]]]:
    """Return the two ends of each line with which the tree divides the rectangle.

    `first` is the name of the feature that runs across.
    """
    lines, cells = [], [(tree.root_, across, up)]
    for node, (left, right), (bottom, top) in cells:
        if node.is_leaf:
            continue
        if node.feature == first:
            at = min(max(node.threshold, left), right)
            lines.append([(at, bottom), (at, top)])
            cells += [
                (node.left, (left, at), (bottom, top)),
                (node.right, (at, right), (bottom, top)),
            ]
        else:
            at = min(max(node.threshold, bottom), top)
            lines.append([(left, at), (right, at)])
            cells += [
                (node.left, (left, right), (bottom, at)),
                (node.right, (left, right), (at, top)),
            ]
    return lines


def _read(X: Any, y: Any, count: int, picture: str) -> tuple[Floats, list[str]]:
    """Return the values of `X`, which must be `count` columns of numbers, and their axis labels."""
    check_order(X=X, y=y)
    table = read_features(X)
    if len(table.columns) != count:
        raise ValueError(
            f"plot.{picture} draws {count} of the features, but X has {len(table.columns)}. "
            "Fit a model on just the columns to draw, and pass those."
        )
    for column, values in zip(table.columns, table.values.T, strict=True):
        if column.levels is not None or np.isnan(values).all():
            raise ValueError(
                f"plot.{picture} needs numbers for its axes, and column {column.name!r} has none. "
                "Choose another column, or draw the model with plot.tree."
            )
    return table.values, [literal(column_name(column.name)) for column in table.columns]


def _like(X: Any, values: Floats) -> Any:
    """Return `values` under the column names of `X`, if it has any."""
    return pd.DataFrame(values, columns=as_frame(X).columns) if has_names(X) else values


def _padded(values: Floats) -> Limits:
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    margin = 0.05 * (high - low or abs(low) or 1)
    return low - margin, high + margin


def _name(y: Any) -> str:
    return literal(getattr(y, "name", None) or "y")
