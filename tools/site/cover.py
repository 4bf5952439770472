"""A Sphinx extension that puts the live cover in the place of the welcome page's picture."""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

import cartlab as cl
from cartlab.explore.workbench import embed
from cartlab.plot.style import OUTCOME_COLORS
from tools.site.extras import html

PICTURE = "chapters/images/cover.png"
TITLE = "A tree of one question for breast biopsies, and its confusion matrix"


def live_cover() -> str:
    """Return the cover as HTML. It opens at CART's first cut, and shows patients new to CART."""
    X, y = cl.datasets.load("cancer")
    X = X[["mean_radius", "mean_texture"]]
    X_train, X_test, y_train, y_test = cl.train_test_split(X, y, test_size=0.3, random_state=0)
    threshold = cl.ClassificationTree(max_depth=1).fit(X_train, y_train).root_.threshold
    assert threshold is not None
    given = cl.explore.plane(X_test, y_test, positive="malignant").given | {
        "features": ["radius of the cell nuclei", "texture"],
        "classes": ["no cancer", "cancer"],
        "threshold": round(threshold, 1),
        "outcomes": OUTCOME_COLORS,
    }
    return embed(Path(__file__).parent / "browser" / "cover", TITLE, given)


def bring_to_life(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Keep the picture for a browser that runs no scripts. Any other browser does not fetch it."""
    for image in list(doctree.findall(nodes.image)):
        if image["uri"] == PICTURE:
            paragraph = image.parent
            live = [html(f"{live_cover()}<noscript>"), paragraph.deepcopy(), html("</noscript>")]
            paragraph.replace_self(live)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-resolved", bring_to_life)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
