"""Small classification trees with lettered nodes, for the drills on pruning."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from cartlab import cart
from practice.bank.material.nodes import Counts, draw_node, merged, written
from practice.bank.material.pictures import Box, tree_figure
from practice.bank.question import Figure

# Each shape gives the two children of every internal node.
FOUR_LEAVES = [{"A": "BC", "B": "DE", "C": "FG"}, {"A": "BC", "B": "DE", "D": "FG"}]
FIVE_LEAVES = [
    {"A": "BC", "B": "DE", "C": "FG", "D": "HI"},
    {"A": "BC", "B": "DE", "C": "FG", "G": "HI"},
]


class Branch(NamedTuple):
    """A node with its class counts as (ham, spam), and everything below it."""

    name: str
    counts: Counts
    children: tuple["Branch", ...] = ()

    def nodes(self) -> Iterator["Branch"]:
        """Yield every node, children before their parent."""
        for child in self.children:
            yield from child.nodes()
        yield self

    @property
    def leaves(self) -> list["Branch"]:
        return [node for node in self.nodes() if not node.children]

    @property
    def internal(self) -> list["Branch"]:
        return [node for node in self.nodes() if node.children]

    @property
    def as_leaf(self) -> int:
        """The mistakes of this node, if it is a leaf that predicts its majority class."""
        return min(self.counts)

    @property
    def as_branch(self) -> int:
        return sum(leaf.as_leaf for leaf in self.leaves)

    @property
    def strength(self) -> Fraction:
        """The mistakes that the branch corrects, for each extra leaf."""
        return Fraction(self.as_leaf - self.as_branch, len(self.leaves) - 1)

    def in_cart(self, risk: Callable[["Branch"], float]) -> Any:
        """Return the same tree as `cartlab.cart` has it. Pruning never reads the splits."""
        leaf = cart.Leaf(self.name, risk(self), 0, sum(self.counts))
        if not self.children:
            return leaf
        left, right = (child.in_cart(risk) for child in self.children)
        return cart.InternalNode(leaf, cart.Split(self.name, (), ()), 0, {}, "left", left, right)

    def figure(self, title: Callable[["Branch"], str] = lambda node: node.name) -> Figure:
        def box(node: Branch) -> Box:
            below = " and ".join(child.name for child in node.children)
            words = f"{title(node)} has the counts {written(node.counts)}"
            words += f" and the children {below}." if below else " and is a leaf."
            return Box((title(node), written(node.counts)), words, tuple(map(box, node.children)))

        return tree_figure(box(self))


def draw_tree(rng: Random, shapes: list[dict[str, str]], n_rows: int) -> Branch:
    """Return a tree of one of the shapes, in which every branch corrects some mistakes."""

    def grow(name: str, shape: dict[str, str], sizes: list[int]) -> Branch:
        if name not in shape:
            size = sizes.pop()
            minority = rng.randint(0, min(5, size // 3))
            return Branch(name, rng.sample([minority, size - minority], 2))
        children = tuple(grow(child, shape, sizes) for child in shape[name])
        return Branch(name, merged(*(child.counts for child in children)), children)

    while True:
        shape = rng.choice(shapes)
        tree = grow("A", shape, list(draw_node(rng, len(shape) + 1, [n_rows])))
        has_majorities = all(node.counts[0] != node.counts[1] for node in tree.nodes())
        if has_majorities and all(node.strength > 0 for node in tree.internal):
            return tree
