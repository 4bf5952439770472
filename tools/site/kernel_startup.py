"""Run in each kernel whose outputs the site shows. It changes nothing that nbval compares."""

from IPython.core.interactiveshell import InteractiveShell as _Shell
from matplotlib.figure import Figure as _Figure

_Shell.instance().run_line_magic("config", "InlineBackend.figure_formats = ['retina']")

# `cartlab.plot.tree` puts a diagram's words in the label of its Axes. cells.py makes them alt text.
_Figure._repr_mimebundle_ = lambda figure, **_: (  # type: ignore[attr-defined]
    {},
    {"labels": [ax.get_label() for ax in figure.axes]},
)
