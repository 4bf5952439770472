"""Drawing an arranged tree on an Axes."""

from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PatchCollection, PolyCollection
from matplotlib.font_manager import FontProperties
from matplotlib.patches import FancyBboxPatch
from matplotlib.transforms import Affine2D, BboxTransformTo, ScaledTranslation, Transform

from cartlab.plot.colours import tint
from cartlab.plot.diagram.cards import BAR, PAD, Card, text_width
from cartlab.plot.diagram.layout import Orientation, Point
from cartlab.plot.style import INK

EDGE, SMALL_PRINT = "#A3A9B0", "#4A5158"
STACK = 2.5  # how far the box behind a folded one sticks out, in points
KEY_ROW, KEY_WIDTH = 14, 200  # points: the height of a row of the key, and its usual width


@dataclass(frozen=True)
class Key:
    """Each class's name and colour, in rows as wide as the tree or `width`, whichever is more."""

    entries: list[tuple[str, Any]]
    width: float = KEY_WIDTH


def room(ax: Axes) -> Point:
    """Return the width and height of `ax` in points, once it has given up its ticks."""
    figure: Any = ax.figure
    ax.set_axis_off()
    if engine := figure.figure.get_layout_engine():
        engine.execute(figure.figure)
    return ax.bbox.width * 72 / figure.dpi, ax.bbox.height * 72 / figure.dpi


def size(root: Card, key: Key) -> Point:
    """Return the width and height of the tree with its key, in points."""
    width, height = root.extent()
    for (x, y), (name, _) in zip(_key_places(root, key), key.entries, strict=True):
        width, height = max(width, x + _key_entry_width(name)), y + KEY_ROW / 2
    return width + STACK, height + STACK


def draw(ax: Axes, root: Card, way: Orientation, key: Key, path: str | None) -> None:
    """Draw the tree at the top of `ax`, marking the cards and branches along `path`."""
    figure: Any = ax.figure
    ax.set_axis_off()
    # Text has a fixed size, so the boxes must too: resizing the figure then cannot crowd them.
    points = (
        Affine2D().translate(-size(root, key)[0] / 2, 1).scale(1 / 72, -1 / 72)
        + figure.dpi_scale_trans
        + ScaledTranslation(0.5, 1, BboxTransformTo(ax.bbox))
    )
    marked = {path[:length] for length in range(len(path) + 1)} if path is not None else set()
    _draw_cards(ax, points, root, marked)
    _draw_branches(ax, points, root, way, marked)
    for (x, y), (name, colour) in zip(_key_places(root, key), key.entries, strict=True):
        _write(ax, points, (x + 4, y), "■", size=9, color=colour)
        _write(ax, points, (x + 11, y), name, size=8.5, color=SMALL_PRINT, ha="left")


def _draw_cards(ax: Axes, points: Transform, root: Card, marked: set[str]) -> None:
    boxes, pieces, colours = [], [], []
    for card in root:
        fill = "white" if card.children else tint(card.colour, 0.2)
        edge = EDGE if card.children else _dark(card.colour)
        if card.folded:
            boxes.append(_box(card, STACK, fc=fill, ec=edge, lw=0.8))
        edge, thickness = (INK, 1.8) if card.turns in marked else (edge, 0.8)
        boxes.append(_box(card, 0, fc=fill, ec=edge, lw=thickness))
        step = (card.height - 1.5 * PAD - BAR) / len(card.lines)
        for number, line in enumerate(card.lines):
            place = card.centre[0], card.y + 2.5 + (number + 0.5) * step
            colour = INK if line.strong else SMALL_PRINT
            _write(ax, points, place, line.text, fontproperties=line.font, color=colour)
        left, top, bottom = card.x + PAD, card.bottom - 2.5 - BAR, card.bottom - 2.5
        for proportion, colour in card.bar:
            right = left + proportion * (card.width - 2 * PAD)
            pieces.append([(left, top), (right, top), (right, bottom), (left, bottom)])
            colours.append(colour)
            left = right
    _add(ax, points, PatchCollection(boxes, match_original=True, gid="boxes"))
    _add(ax, points, PolyCollection(pieces, facecolors=colours, linewidths=0, gid="bars"))


def _dark(colour: Any) -> Any:
    """Return a shade of `colour` that shows as a thin line on white, however pale it was."""
    rgb = tint(colour, 1)
    return rgb * min(0.85, 0.45 / rgb.mean())


def _draw_branches(
    ax: Axes, points: Transform, root: Card, way: Orientation, marked: set[str]
) -> None:
    plain: list[list[Point]] = []
    taken: list[list[Point]] = []
    for card in root:
        for child, answer in zip(card.children, ("yes", "no"), strict=False):
            corners, place = way.branch(card, child)
            is_taken = child.turns in marked
            (taken if is_taken else plain).append(corners)
            _write(ax, points, place, answer, size=8, color=INK if is_taken else SMALL_PRINT)
    for lines, colour, thickness, name in ((plain, EDGE, 1, "branches"), (taken, INK, 2, "path")):
        style: dict[str, Any] = {"joinstyle": "round", "zorder": 0.5, "gid": name}
        _add(ax, points, LineCollection(lines, colors=colour, linewidths=thickness, **style))


def _box(card: Card, offset: float, **style: Any) -> FancyBboxPatch:
    corner = card.x + offset, card.y + offset
    return FancyBboxPatch(corner, card.width, card.height, "round,pad=0,rounding_size=3", **style)


def _key_places(root: Card, key: Key) -> list[Point]:
    """Return where each entry of the key starts, in rows below the tree."""
    width, height = root.extent()
    places, x, y = [], 0.0, height + KEY_ROW
    for name, _ in key.entries:
        if x and x + _key_entry_width(name) > max(width, key.width):
            x, y = 0.0, y + KEY_ROW
        places.append((x, y))
        x += _key_entry_width(name)
    return places


def _key_entry_width(name: str) -> float:
    return text_width(name, FontProperties(size=8.5)) + 20


def _write(ax: Axes, points: Transform, place: Point, text: str, **style: Any) -> None:
    style.setdefault("ha", "center")
    baseline = place[1] + 3  # `place` is level with the middle of the letters
    ax.text(place[0], baseline, text, transform=points, parse_math=False, in_layout=False, **style)


def _add(ax: Axes, points: Transform, marks: Any) -> None:
    marks.set(transform=points, clip_on=False, in_layout=False)
    ax.add_collection(marks, autolim=False)
