"""Small trees and ROC curves in SVG, narrow enough for a phone and plain enough for paper."""

from collections.abc import Iterator
from html import escape
from itertools import accumulate, count
from typing import NamedTuple

from practice.bank.question import Figure

BLUE = "#00639b"
LINE_HEIGHT, LETTER_WIDTH = 16, 7.4  # in pixels, for text of 14 pixels


class Box(NamedTuple):
    """A node to draw: its lines of text, the same in words, and its two children if it has any."""

    lines: tuple[str, ...]
    words: str
    children: tuple["Box", ...] = ()


def svg(width: float, height: float, parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="sans-serif" font-size="14" '
        f'text-anchor="middle">{"".join(parts)}</svg>'
    )


def text(x: float, y: float, words: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}">{escape(words)}</text>'


def nodes_of(box: Box) -> Iterator[Box]:
    yield box
    for child in box.children:
        yield from nodes_of(child)


def tree_figure(root: Box, answers: tuple[str, str] = ("", "")) -> Figure:
    """Draw a tree from the top down. `answers` labels the left and the right branches."""
    boxes = list(nodes_of(root))
    n_leaves, height = len(boxes) // 2 + 1, LINE_HEIGHT * max(len(b.lines) for b in boxes) + 8
    slot, step, leaf_numbers = min(320 / n_leaves, 90), height + 30, count()
    lines, shapes, bottoms = [], [], []

    def draw(box: Box, top: float) -> float:
        """Draw a branch, and return the x of its top node."""
        below = [draw(child, top + step) for child in box.children]
        x = sum(below) / 2 if below else slot * (next(leaf_numbers) + 0.5)
        for end, answer, side in zip(below, answers, (-1, 1), strict=False):
            lines.append(f"M{x:.0f} {top + height}L{end:.0f} {top + step}")
            shapes.append(text((x + end) / 2 + 24 * side, top + height + 17, answer) * bool(answer))
        width = LETTER_WIDTH * max(map(len, box.lines)) + 12
        width = max(width, 34) if below else min(max(width, 34), slot - 4)
        shapes.append(
            f'<rect x="{x - width / 2:.0f}" y="{top}" width="{width:.0f}" height="{height}" '
            f'rx="4" fill="{"white" if below else "#dcecf7"}" stroke="{BLUE}"/>'
        )
        first = top + (height - LINE_HEIGHT * len(box.lines)) / 2 + 13
        shapes.extend(text(x, first + LINE_HEIGHT * k, line) for k, line in enumerate(box.lines))
        bottoms.append(top + height)
        return x

    draw(root, 6)
    parts = [f'<path d="{"".join(lines)}" stroke="#555"/>', *shapes]
    alt = "A decision tree. " + " ".join(box.words for box in boxes)
    return Figure(svg(slot * n_leaves, max(bottoms) + 6, parts), alt)


def roc_figure(labels: list[int]) -> Figure:
    """Draw on squared paper the ROC curve of labels that are sorted from the highest score down."""
    n_up, size, left, top = sum(labels), 210, 62, 12
    n_right, bottom = len(labels) - n_up, top + size
    xs = [left + size * k / n_right for k in range(n_right + 1)]
    ys = [bottom - size * k / n_up for k in range(n_up + 1)]
    ups = list(accumulate(labels, initial=0))
    points = [(k - up, up) for k, up in enumerate(ups)]
    grid = [f"M{x:g} {top}v{size}" for x in xs] + [f"M{left} {y:g}h{size}" for y in ys]
    curve = " ".join(f"{xs[right]:g},{ys[up]:g}" for right, up in points)
    parts = [
        f'<path d="{"".join(grid)}" stroke="#aaa"/>',
        f'<polyline points="{curve}" fill="none" stroke="{BLUE}" stroke-width="4"/>',
        *(text(x, bottom + 19, f"{k / n_right:g}") for k, x in enumerate(xs)),
        *(text(left - 20, y + 5, f"{k / n_up:g}") for k, y in enumerate(ys)),
        text(left + size / 2, bottom + 39, "false positive rate"),
        f'<g transform="rotate(-90)">{text(-top - size / 2, 16, "true positive rate")}</g>',
    ]
    through = ", ".join(f"({right / n_right:g}, {up / n_up:g})" for right, up in points)
    alt = f"An ROC curve on a grid of {n_right} by {n_up} rectangles. It goes through {through}."
    return Figure(svg(left + size + 14, bottom + 48, parts), alt)
