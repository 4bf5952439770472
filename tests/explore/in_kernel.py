"""Move a chapter's explorers across their whole range, in the kernel in which nbval ran it.

An error inside a widget's callback fails neither the notebook nor nbval, so it is sought here.
The conftest.py at the root calls `record_explorers` before a chapter, and `check_explorers` after.
"""

import sys
from functools import cache
from unittest.mock import patch

from IPython.display import publish_display_data

from cartlab.explore import Explorer

shown = []  # each explorer, with its live widget


def record_explorers():
    make = Explorer.widget

    def widget(explorer):
        shown.append((explorer, make(explorer)))
        return shown[-1][1]

    Explorer.widget = widget


def axes_of(explorer):
    axes = [panel.ax for panel in explorer.panels]
    return [(ax.get_xlim(), ax.get_ylim(), ax.get_position(original=True).bounds) for ax in axes]


def sweep(explorer, widget):
    """Move the live sliders through every setting. Return the site's page, of the same frames."""
    _, *rows, view = widget.children
    draw, views = explorer.frame, set()
    assert explorer._view(draw(explorer.start)) == view.value, "a later cell changed its data"
    axes = axes_of(explorer)

    @cache
    def frame(*setting):
        drawn = draw(setting)
        assert axes_of(explorer) == axes, setting
        return drawn

    with patch.object(Explorer, "frame", lambda _, setting: frame(*setting)):
        for setting in explorer.settings():
            for row, position in zip(rows, setting, strict=True):
                row.children[0].value = position
            views.add(view.value)
        assert len(views) > len(explorer.settings()) / 2
        return explorer.page()


def check_explorers(count):
    """Check each explorer, and send their pages as metadata, which nbval does not compare."""
    assert len(shown) == count
    assert "cartlab.course" not in sys.modules, "the site's stored runs ignore cartlab/course"
    pages = {widget.model_id: sweep(explorer, widget) for explorer, widget in shown}
    publish_display_data({}, metadata={"pages": pages})
