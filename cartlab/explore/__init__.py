"""Things to try, in a notebook and on the website.

An explorer's sliders drive pictures that Python draws. A workbench computes in the browser.
"""

from cartlab.explore.branches import subtree, tree
from cartlab.explore.cases import dots
from cartlab.explore.explorer import Explorer
from cartlab.explore.matrix import counts
from cartlab.explore.parts import Panel, Slider
from cartlab.explore.points import plane
from cartlab.explore.thresholds import threshold
from cartlab.explore.workbench import Workbench

__all__ = [
    "Explorer",
    "Panel",
    "Slider",
    "Workbench",
    "counts",
    "dots",
    "plane",
    "subtree",
    "threshold",
    "tree",
]
