"""Small trees in SVG, narrow enough for a phone and plain enough for paper."""

from collections.abc import Iterator
from html import escape
from itertools import count
from typing import NamedTuple

from practice.bank.material.nodes import Counts, merged, written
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


def split_figure(left: Counts, right: Counts) -> Figure:
    def box(name: str, counts: Counts, *children: Box) -> Box:
        return Box((name, written(counts)), f"The {name} node is {written(counts)}.", children)

    parent = merged(left, right)
    return tree_figure(box("parent", parent, box("left", left), box("right", right)))
