"""What each box of a tree diagram says, and so how large it is."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from cartlab.plot.colours import CLASS_COLOURS, RESPONSE_COLOURS, class_colours
from cartlab.plot.diagram.layout import Box
from cartlab.plot.style import with_fallbacks
from cartlab.trees.view import category_name, class_counts, column_name, impurity_of

PAD, BAR = 4.5, 4.0  # points: the margin inside a box, and the height of its bar
LEADING = 1.25  # the height of a line, in font sizes


@dataclass(frozen=True)
class Format:
    """A way to write a box: font size, characters to a line, and a pattern for the small print."""

    font_size: float
    line_length: int
    detail: str


# From the most comfortable to the most compact. The brief ones leave things out.
COMPLETE = (
    Format(9.5, 36, "{size} · {summary}"),
    Format(8.5, 36, "{size} · {summary}"),
    Format(8.5, 18, "{size}\n{summary}"),
)
BRIEF = (Format(8, 16, "{size}"), Format(8, 16, ""), Format(8, 36, ""))


@dataclass(frozen=True)
class Line:
    """One line of a box. A strong line is the question or the prediction; the rest are grey."""

    text: str
    font: FontProperties
    strong: bool


@dataclass
class Card(Box):
    """A box with its contents: lines of text over a bar of (proportion, colour) pieces."""

    lines: tuple[Line, ...] = ()
    bar: tuple[tuple[float, Any], ...] = ()
    colour: Any = None
    folded: bool = False
    turns: str = ""  # the way from the root, such as "yny"


class Writer:
    """Turns the nodes of one fitted tree into cards."""

    def __init__(self, tree: Any, depth: int, positive: Any, impurity: bool) -> None:
        self.root, self.impurity = tree.root_, impurity
        self.classes = np.asarray(getattr(tree, "classes_", [])).tolist()
        self.order = tree.fitted_.target.shown_order if self.classes else []
        self.colours = class_colours(self.classes, positive)
        self.positive = self.classes.index(positive) if positive is not None else 1
        means = [] if self.classes else [tip.prediction for tip in _tips(self.root, depth)]
        self.lowest, self.highest = min(means, default=0), max(means, default=0)

    @property
    def key(self) -> list[tuple[str, Any]]:
        """Each class's name and colour, where there are too many for the boxes to name them all."""
        if not 2 < len(self.classes) <= len(CLASS_COLOURS):
            return []
        return [(shorten(str(self.classes[k]), 16), self.colours[k]) for k in self.order]

    def card(self, node: Any, depth: int, form: Format, turns: str = "") -> Card:
        """Return the card for `node`, with its descendants down to `depth` more levels."""
        is_tip = node.is_leaf or depth == 0
        children = () if is_tip else (("y", node.left), ("n", node.right))
        heading = self._prediction(node, form) if is_tip else _question(node, form.line_length)
        detail = self._detail(node, is_tip, form)
        plain = FontProperties(size=form.font_size)
        strong = FontProperties(size=form.font_size, weight="bold") if is_tip else plain
        small = FontProperties(size=max(8, form.font_size - 1))
        lines = [Line(t, strong, True) for t in heading] + [Line(t, small, False) for t in detail]
        bar, colour = self._bar(node)
        return Card(
            width=max(text_width(line.text, line.font) for line in lines) + 2 * PAD,
            height=len(lines) * LEADING * form.font_size + 1.5 * PAD + BAR,
            children=tuple(self.card(n, depth - 1, form, turns + turn) for turn, n in children),
            lines=tuple(lines),
            bar=bar,
            colour=colour,
            folded=is_tip and not node.is_leaf,
            turns=turns,
        )

    def _prediction(self, node: Any, form: Format) -> list[str]:
        if not self.classes:
            return [self._number(node.prediction)]
        return _wrap(str(node.prediction), form.line_length)

    def _detail(self, node: Any, is_tip: bool, form: Format) -> list[str]:
        if self.classes:
            shown = self.positive if len(self.classes) == 2 else int(np.argmax(node.proba))
            summary = f"{_percent(node.proba[shown])} {shorten(str(self.classes[shown]), 16)}"
        else:
            summary = "" if is_tip else f"mean {self._number(node.prediction)}"
        text = form.detail.format(size=f"n = {node.n_samples:,}", summary=summary)
        lines = (text if summary else text.rstrip(" ·\n")).splitlines()
        if self.impurity:
            if self.classes:  # The counts say all that the size and the percentage did.
                lines = _packed(class_counts(node), form.line_length)
            lines.append(impurity_of(node, mse_digits=4))
        if is_tip and not node.is_leaf:
            lines.append(f"{node.n_leaves:,} leaves")
        return lines

    def _bar(self, node: Any) -> tuple[tuple[tuple[float, Any], ...], Any]:
        """Return the bar's pieces and the prediction's colour."""
        if self.classes:
            colour = self.colours[self.classes.index(node.prediction)]
            return tuple((node.proba[k], self.colours[k]) for k in self.order), colour
        filled = (node.prediction - self.lowest) / (self.highest - self.lowest or 1)
        colour = RESPONSE_COLOURS(float(filled))[:3]
        return ((filled, RESPONSE_COLOURS(0.7)[:3]), (1 - filled, (0.86, 0.87, 0.89))), colour

    def _number(self, mean: float) -> str:
        """Return `mean` to three figures of the leaves' range, so that leaves can be told apart."""
        scale = self.highest - self.lowest or abs(mean) or 1
        decimals = 2 - int(np.floor(np.log10(scale)))
        if -10 < decimals < 7:
            return f"{mean:,.{max(decimals, 0)}f}"
        figures = decimals + 1 + int(np.floor(np.log10(abs(mean) or scale)))
        return f"{mean:.{max(figures, 3)}g}"


def in_words(root: Card) -> str:
    """Return the diagram as sentences, for a reader who cannot see it."""
    numbers, sentences = {card.turns: n for n, card in enumerate(root, start=1)}, []
    for card in root:
        text = " ".join(line.text for line in card.lines if line.strong)
        yes, no = (numbers.get(card.turns + turn) for turn in "yn")
        says = f"asks {text}? If yes, node {yes}; if no, node {no}" if yes else f"predicts {text}"
        sentences.append(f"Node {numbers[card.turns]} {says}.")
    return " ".join(["Decision tree:", *sentences])


def _tips(node: Any, depth: int) -> list[Any]:
    if node.is_leaf or depth == 0:
        return [node]
    return _tips(node.left, depth - 1) + _tips(node.right, depth - 1)


def _question(node: Any, length: int) -> list[str]:
    """Return the node's rule in a few lines, broken after the feature's name if need be."""
    name = column_name(node.feature)
    if node.categories is None:
        test = node.rule.removeprefix(f"{name} ").replace("<=", "≤")
    else:
        test = f"in {{{_listing([category_name(each) for each in node.categories], 2 * length)}}}"
    if len(f"{name} {test}") <= length:
        return [" ".join(f"{name} {test}".splitlines())]
    return [shorten(name, 30), *textwrap.wrap(test, max(length, min(len(name), 30)))]


def _listing(names: list[str], length: int) -> str:
    """Return as many categories as fit in `length` characters, and a count of the rest."""
    names = [shorten(each, 24) for each in names]
    ends = np.cumsum([len(each) + 2 for each in names]) - 2
    shown = max(1, int(np.sum(ends <= length)))
    if shown >= len(names) - 1:
        return ", ".join(names)
    return ", ".join([*names[:shown], f"+{len(names) - shown:,} more"])


def _packed(items: list[str], length: int) -> list[str]:
    """Return the items in lines of about `length` characters, without breaking any."""
    words = [shorten(item, 24).replace(" ", "\0") for item in items]
    lines = textwrap.wrap(", ".join(words), length, break_long_words=False, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]


def _wrap(text: str, length: int) -> list[str]:
    return textwrap.wrap(shorten(text, 2 * length), length) or [""]


def shorten(text: str, length: int) -> str:
    """Return `text` on one line of at most `length` characters. Both ends tell labels apart."""
    text = " ".join(text.splitlines())
    return text if len(text) <= length else f"{text[: length // 2]}…{text[1 - length // 2 :]}"


def _percent(proportion: float) -> str:
    """Return a whole percentage, keeping 0% and 100% for nodes that really are pure."""
    if 0 < proportion <= 0.005 or 0.995 <= proportion < 1:
        return "<1%" if proportion < 0.5 else ">99%"
    return f"{proportion:.0%}"


@lru_cache(maxsize=4096)
def text_width(text: str, font: FontProperties) -> float:
    """Return the width of `text` in points, with an allowance for its being fitted to pixels."""
    font = font.copy()
    font.set_family(with_fallbacks(font.get_family()))
    return 1.04 * text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
