"""The curve from which cross-validation chooses the size of a tree."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from cartlab.plot.style import GREY, NEGATIVE, POSITIVE, axes_or_new
from cartlab.trees.selection import chosen_row


def pruning_curve(choice: Any, *, ax: Axes | None = None) -> Axes:
    """Draw a `choice` from `prune_by_cv`: risk against the number of leaves, and the tree chosen.

    Each bar reaches one standard error either side of the cross-validated risk. The dashed line is
    one standard error above the lowest: the 1-SE rule takes the smallest tree on or below it.

    >>> import cartlab as cl
    >>> X, y = [[x] for x in range(20)], [0] * 10 + [1] * 10
    >>> ax = pruning_curve(cl.prune_by_cv(cl.ClassificationTree().fit(X, y), X, y))
    >>> ax.get_legend().get_texts()[-1].get_text()
    'chosen: 2 leaves'
    """
    if not hasattr(choice, "table") or "cv_se" not in choice.table:
        raise ValueError(
            f"plot.pruning_curve draws what prune_by_cv returns, not a {type(choice).__name__}."
        )
    table, size = choice.table, choice.tree.n_leaves_
    leaves, risk, error = (table[name].to_numpy() for name in ("n_leaves", "cv_risk", "cv_se"))
    ax = axes_or_new(ax)
    ax.vlines(leaves, risk - error, risk + error, color=NEGATIVE, linewidth=1, alpha=0.5)
    ax.plot(leaves, risk, "o-", color=NEGATIVE, linewidth=1.5, ms=3.5, label="cross-validated")
    ax.plot(leaves, table["risk"], color=GREY, linewidth=1.5, label="training")
    best = chosen_row(risk, error, "min")
    ceiling = risk[best] + error[best]
    ax.axhline(ceiling, color=POSITIVE, linestyle="--", linewidth=1, label="lowest + 1 SE")
    label = f"chosen: {size:,} {'leaf' if size == 1 else 'leaves'}"
    ax.plot(
        [size], risk[leaves == size][:1], "o", color=POSITIVE, ms=11, mfc="none", mew=2, label=label
    )
    _count_leaves(ax, leaves.max())
    ax.set(ylabel="Risk", ylim=(0, 1.08 * (risk + error).max() or 1))
    ax.legend(loc="upper right" if risk[leaves.argmax()] < 0.6 * risk.max() else "best")
    return ax


def _count_leaves(ax: Axes, most: int) -> None:
    """Make the horizontal axis count leaves; on a long path, spread out the small trees."""
    if most <= 20:
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        ax.set_xlabel("Number of leaves")
        return
    ax.set(xscale="log", xlabel="Number of leaves (log scale)")
    ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if most < 1000 else (1,)))
    ax.xaxis.set_minor_locator(NullLocator())
    ax.xaxis.set_major_formatter("{x:,.0f}")
