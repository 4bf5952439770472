"""Small graphs in SVG: ROC curves, two densities, decision regions and a step function."""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from practice.bank.material.pictures import BLUE, svg, text
from practice.bank.question import Figure

PALE = ("#dcecf7", "#fbe3cc", "#ffffff")  # Letters and numbers, not colours, tell areas apart.


def upright(x: float, y: float, words: str) -> str:
    return f'<g transform="rotate(-90)">{text(-y, x, words)}</g>'


def roc_points(labels: Sequence[int]) -> list[tuple[int, int]]:
    """Return (FP, TP) as the first 0, 1, 2, ... of these labels are flagged."""
    return [(k - up, up) for k, up in enumerate(accumulate(labels, initial=0))]


def roc_figure(labels: list[int], marked: Mapping[int, int] | None = None) -> Figure:
    """Draw on squared paper the ROC curve of labels that are sorted from the highest score down.

    `marked` gives the number to write at some points, by how many cases are flagged there.
    """
    n_up, size, left, top = sum(labels), 210, 62, 12
    n_right, bottom = len(labels) - n_up, top + size
    xs = [left + size * k / n_right for k in range(n_right + 1)]
    ys = [bottom - size * k / n_up for k in range(n_up + 1)]
    points = roc_points(labels)
    grid = [f"M{x:g} {top}v{size}" for x in xs] + [f"M{left} {y:g}h{size}" for y in ys]
    curve = " ".join(f"{xs[right]:g},{ys[up]:g}" for right, up in points)
    parts = [
        f'<path d="{"".join(grid)}" stroke="#aaa"/>',
        f'<polyline points="{curve}" fill="none" stroke="{BLUE}" stroke-width="4"/>',
        *(text(x, bottom + 25, f"{k / n_right:g}") for k, x in enumerate(xs)),
        *(text(left - 26, y + 5, f"{k / n_up:g}") for k, y in enumerate(ys)),
        text(left + size / 2, bottom + 44, "false positive rate"),
        upright(14, top + size / 2, "true positive rate"),
    ]
    places = [f"({right / n_right:g}, {up / n_up:g})" for right, up in points]
    alt = f"An ROC curve on a grid of {n_right} by {n_up} rectangles. It goes through "
    alt += f"{', '.join(places)}."
    for k, name in (marked or {}).items():
        x, y = xs[points[k][0]], ys[points[k][1]]
        parts.append(f'<circle cx="{x:g}" cy="{y:g}" r="10" fill="white" stroke="black"/>')
        parts.append(text(x, y + 5, str(name)))
        alt += f" Point {name} is at {places[k]}."
    return Figure(svg(left + size + 14, bottom + 52, parts), alt)


def densities_figure(names: Mapping[str, int], threshold: int) -> Figure:
    """Draw the ill above an axis and the healthy below, with a number in each cell's area."""
    axis, parts = 100, []
    for mean, sign, cells, fill in [(188, -1, ("FN", "TP"), 1), (132, 1, ("TN", "FP"), 0)]:
        heights = {x: 72 * math.exp(-(((x - mean) / 42) ** 2) / 2) for x in range(8, 313, 4)}
        outline = " ".join(f"{x},{axis + sign * height:.0f}" for x, height in heights.items())
        parts.append(
            f'<polygon points="8,{axis} {outline} 312,{axis}" fill="{PALE[fill]}" stroke="#333"/>'
        )
        for cell, side in zip(cells, (-1, 1), strict=True):
            x = threshold + side * (34 if cell[0] == "T" else 13)
            parts.append(text(x, axis + 5 + 14 * sign, str(names[cell])))
    parts += [
        f'<path d="M{threshold} 20V182" stroke="black" stroke-width="2" stroke-dasharray="5 3"/>',
        text(threshold, 14, "threshold"),
        text(268, 50, "ill people"),
        text(56, 176, "healthy people"),
        text(258, 134, "higher score →"),
    ]
    alt = (
        "Two bell curves of scores, with a threshold through both. Higher scores are to the right. "
        f"The ill people's curve has area {names['FN']} on the left of the threshold and area "
        f"{names['TP']} on the right. The healthy people's curve has area {names['TN']} on the "
        f"left and area {names['FP']} on the right."
    )
    return Figure(svg(320, 188, parts), alt)


class Region(NamedTuple):
    """A rectangle of the plane from 0 to 10, and its class."""

    xs: tuple[int, int]
    ys: tuple[int, int]
    label: str


def map_parts(regions: Sequence[Region], name: str, left: int, top: int, unit: int) -> list[str]:
    bottom, middle = top + 10 * unit, left + 5 * unit
    parts = [text(middle, top - 7, name), text(middle, bottom + 29, "x")]
    parts.append(text(left - 32, top + 5 * unit + 4, "y"))
    for (x0, x1), (y0, y1), label in regions:
        x, y, width, height = left + unit * x0, bottom - unit * y1, x1 - x0, y1 - y0
        parts.append(
            f'<rect x="{x}" y="{y}" width="{unit * width}" height="{unit * height}" '
            f'fill="{PALE["ABC".index(label)]}" stroke="#333"/>'
        )
        parts.append(text(x + unit * width / 2, y + unit * height / 2 + 5, label))
    for x in sorted({x for region in regions for x in region.xs}):
        parts.append(text(left + unit * x, bottom + 15, str(x)))
    for y in sorted({y for region in regions for y in region.ys}):
        parts.append(text(left - 12, bottom - unit * y + 5, str(y)))
    return parts


def maps_figure(tree: Figure, tree_width: int, maps: Sequence[Sequence[Region]]) -> Figure:
    """Draw a tree of depth 2, and four numbered maps of decision regions below it."""

    def drawn(across: int, unit: int) -> str:
        right, down = 10 * unit + 56, 10 * unit + 66
        width = across * right + 8
        parts = [f'<g transform="translate({(width - tree_width) / 2:g})">{tree.svg}</g>']
        for k, regions in enumerate(maps):
            corner = 44 + right * (k % across), 178 + down * (k // across)
            parts += map_parts(regions, f"Map {k + 1}", *corner, unit)
        return svg(width, 148 + down * len(maps) / across, parts)

    alt = tree.alt
    for k, regions in enumerate(maps, 1):
        alt += f" Map {k}:"
        for (x0, x1), (y0, y1), label in sorted(regions):
            alt += f" {label} for x from {x0} to {x1} and y from {y0} to {y1}."
    return Figure(drawn(2, 10), alt, drawn(4, 12))


def steps_figure(edges: Sequence[int], heights: Sequence[int]) -> Figure:
    """Draw a step function. x runs over ten units from the first edge, and y from 0 to 10."""
    left, bottom, across, up = 46, 172, 26, 16
    xs = {x: left + across * (x - edges[0]) for x in range(edges[0], edges[-1] + 1)}
    grid = [f"M{x} {bottom}v{-10 * up}" for x in xs.values()]
    grid += [f"M{left} {bottom - up * y}h{10 * across}" for y in range(11)]
    steps = list(zip(pairwise(edges), heights, strict=True))
    line = " ".join(f"{xs[x]},{bottom - up * y}" for ends, y in steps for x in ends)
    parts = [
        f'<path d="{"".join(grid)}" stroke="#ccc"/>',
        f'<polyline points="{line}" fill="none" stroke="{BLUE}" stroke-width="3"/>',
        *(text(xs[x], bottom + 18, str(x)) for x in list(xs)[::2]),
        *(text(left - 14, bottom - up * y + 5, str(y)) for y in range(11)),
        text(left + 5 * across, bottom + 36, "x"),
        upright(14, bottom - 5 * up, "prediction"),
    ]
    alt = "A step function. It is " + ", ".join(f"{y} from x = {a} to {b}" for (a, b), y in steps)
    return Figure(svg(320, bottom + 44, parts), f"{alt}.")
