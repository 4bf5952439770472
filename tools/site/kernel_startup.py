"""Run in each kernel of the site's build, to pass a tree diagram's words on to cells.py.

A figure's plain-text output becomes the labels of its Axes. `cartlab.plot.tree` sets that label.
"""

from matplotlib.figure import Figure as _Figure

_Figure._repr_pretty_ = lambda figure, printer, cycle: printer.text(  # type: ignore[attr-defined]
    "\n".join([repr(figure), *(ax.get_label() for ax in figure.axes)])
)
