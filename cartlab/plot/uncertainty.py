"""Estimates with their confidence intervals."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from cartlab.plot.style import PALETTE, axes_or_new, in_any_script, literal


@in_any_script
def intervals(rows: Mapping[Any, Any], ax: Axes | None = None) -> Axes:
    """Draw a dot and whisker for each entry of `rows`, a dict `{name: (estimate, (low, high))}`.

    An entry may also be written `(estimate, low, high)`. An undefined estimate is shown in words.
    """
    if not isinstance(rows, Mapping) or not rows:
        raise ValueError("rows must be a dict with entries like 'tree': (0.9, (0.85, 0.94)).")
    estimates, lows, highs = np.transpose([_read_row(name, row) for name, row in rows.items()])
    ax = axes_or_new(ax, (6.0, 0.9 + 0.4 * len(rows)))
    places = np.arange(len(rows))
    ax.hlines(places, lows, highs, color=PALETTE[0], lw=2)
    ax.plot([*lows, *highs], [*places, *places], "|", color=PALETTE[0], ms=8, mew=1.5)
    ax.plot(estimates, places, "o", color=PALETTE[0], ms=8, mec="white")
    for place in places[np.isnan(estimates)]:
        ax.text(
            0.5, place, "undefined", transform=ax.get_yaxis_transform(), ha="center", va="center"
        )
    ax.set_yticks(places, [literal(name) for name in rows])
    ax.set_ylim(len(rows) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)
    ax.grid(axis="x", color="#E6E6E6")
    ax.set_axisbelow(True)
    ax.spines["left"].set_visible(False)
    return ax


def _read_row(name: object, row: Any) -> tuple[float, float, float]:
    try:
        estimate, low, high = np.hstack(row).astype(float)
    except (TypeError, ValueError):
        raise ValueError(
            f"The row {name!r} is {row!r}. Give it as (estimate, (low, high)), "
            'such as (cm.recall, cm.interval("recall")).'
        ) from None
    return estimate, low, high
