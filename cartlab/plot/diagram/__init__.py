"""A diagram of a fitted tree: `cards` words the boxes, `layout` places them, `marks` draws them."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from matplotlib.axes import Axes

from cartlab.columns import check_choice, check_number
from cartlab.columns.containers import as_row
from cartlab.plot.diagram import marks
from cartlab.plot.diagram.cards import BRIEF, COMPLETE, Card, Format, Writer, in_words
from cartlab.plot.diagram.layout import ORIENTATIONS, Orientation, Point
from cartlab.plot.style import axes_or_new, in_any_script

MAX_TIPS, USUAL_TIPS = 64, 20  # leaves, counting a folded subtree as one
PHONE_WIDTH, PAGE_WIDTH = 340, 480  # points: what can be read on a phone, and a book's column
MARGINS = 16, 36  # points around a new figure's diagram, which leave room for a title
LAYOUT_PAD = 3  # points: what matplotlib keeps clear on each side of an Axes


@in_any_script
def tree(
    tree: Any,
    max_depth: int | None = None,
    *,
    highlight: Any = None,
    positive: Any = None,
    orientation: str | None = None,
    impurity: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw a fitted tree: each node's rule, its size, and its class proportions or its mean.

    What lies below `max_depth` is folded into stacked boxes that count their leaves. Left out,
    `max_depth` is the greatest that shows at most 20 leaves and stacks; more than 64 are refused.
    `highlight` is a row whose path is marked, and the class `positive` is drawn in orange. With
    `impurity=True` each box gives its class counts and its impurity, to check a sum done by hand.

    The root is at the top, or at the left if only then the tree fits a phone or a page;
    `orientation`, "vertical" or "horizontal", insists on one. Text never shrinks below 8 points:
    to fit into a given `ax`, the diagram first says less in each box, and then folds more levels.

    >>> import cartlab as cl
    >>> stump = cl.ClassificationTree().fit([[1], [2], [3]], ["ham", "ham", "spam"])
    >>> [text.get_text() for text in tree(stump).texts][:2]
    ['x0 ≤ 2.5', 'n = 3 · 33% spam']
    """
    if not hasattr(tree, "root_"):
        raise ValueError(
            f"Only a fitted tree can be drawn, and this {type(tree).__name__} is not one. Call fit "
            "on a tree, or take one out, as in forest.estimators_[0] or prune_by_cv(...).tree."
        )
    if orientation is not None:
        check_choice("orientation", orientation, list(ORIENTATIONS))
    ways = [way for name, way in ORIENTATIONS.items() if orientation in (None, name)]
    depth = _depth_to_show(tree.root_, max_depth)
    writer = Writer(tree, depth, positive, impurity)
    path = None if highlight is None else _turns(tree, highlight)
    if ax is None:
        root, way = _fit_page(writer, depth, ways)
        key = marks.Key(writer.key)
        width, height = marks.size(root, key)
        ax = axes_or_new(None, ((width + MARGINS[0]) / 72, (height + MARGINS[1]) / 72))
        # A notebook crops a figure to its Axes, so this drops the room of an unused title.
        ax.set(box_aspect=(height + 2) / (width + MARGINS[0] - 2 * LAYOUT_PAD), anchor="N")
    else:
        room = marks.room(ax)
        key = marks.Key(writer.key, min(marks.KEY_WIDTH, room[0] - marks.STACK))
        root, way = _fit_room(writer, depth, ways, key, room)
    marks.draw(ax, root, way, key, path)
    ax.set_label(in_words(root))  # The website adds this to the picture's alt text.
    return ax


def _depth_to_show(root: Any, max_depth: int | None) -> int:
    """Return how many levels to draw below the root."""
    if max_depth is not None:
        check_number("max_depth", max_depth, low=0, whole=True)
    depth, tips, level = 0, 1, [root]
    while depth != max_depth and (splits := [node for node in level if not node.is_leaf]):
        tips += len(splits)
        if max_depth is None and tips > USUAL_TIPS:
            break
        if tips > MAX_TIPS:
            raise ValueError(
                f"At max_depth={max_depth} this tree has more than {MAX_TIPS} leaves, too many to "
                f"draw legibly. Use max_depth={depth} or less, prune it, or print its to_text()."
            )
        depth, level = depth + 1, [child for node in splits for child in (node.left, node.right)]
    return depth


def _turns(tree: Any, row: Any) -> str:
    """Return the answers that `row` gives on its way down the tree, such as "yny"."""
    (leaf,) = tree.apply(as_row(row, "highlight"))
    ways = [(tree.root_, "")]
    for node, turns in ways:
        if node.index == leaf:
            break
        if not node.is_leaf:
            ways += [(node.left, turns + "y"), (node.right, turns + "n")]
    return turns


def _drafts(
    writer: Writer, depth: int, ways: list[Orientation], formats: tuple[Format, ...]
) -> Iterator[tuple[Card, Orientation]]:
    """Yield arranged diagrams, the most readable first."""
    for way, form in product(ways, formats):
        root = writer.card(writer.root, depth, form)
        way.arrange(root)
        yield root, way


def _fit_page(writer: Writer, depth: int, ways: list[Orientation]) -> tuple[Card, Orientation]:
    """Return the first complete diagram that fits a phone, or else a page, or the narrowest."""

    def misfit(draft: tuple[Card, Orientation]) -> tuple[bool, float]:
        width, _ = draft[0].extent()
        return width > PHONE_WIDTH, max(width, PAGE_WIDTH)

    return min(_drafts(writer, depth, ways, COMPLETE), key=misfit)


def _fit_room(
    writer: Writer, depth: int, ways: list[Orientation], key: marks.Key, room: Point
) -> tuple[Card, Orientation]:
    """Return the deepest and most readable diagram that fits into `room`."""
    for shown, formats in product(range(depth, -1, -1), (COMPLETE, BRIEF)):
        for root, way in _drafts(writer, shown, ways, formats):
            width, height = marks.size(root, key)
            if width <= room[0] and height <= room[1]:
                return root, way
    raise ValueError(
        f"This Axes is {room[0] / 72:.1f} by {room[1] / 72:.1f} inches, too small even for the "
        "tree's root. Make the figure larger, or leave ax out."
    )
