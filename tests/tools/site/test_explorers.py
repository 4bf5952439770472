"""The explorers on the website, where there is no Python behind them."""

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np

import cartlab as cl
from tests.support.book import CHAPTERS, code_cells
from tests.support.looks import sweep


def readout(explorer):
    status = explorer.get_by_role("status")
    names, values = (status.locator(part).all_inner_texts() for part in ("dt", "dd"))
    return dict(zip(names, values, strict=True))


def threshold_arguments(monkeypatch):
    """Run chapter 1 as far as its explorer, and return the labels and scores that it explores."""
    calls, names = [], {"display": print}
    monkeypatch.setattr(
        cl.explore, "threshold", lambda *data, positive: calls.append((*data, positive))
    )
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))
    plt.switch_backend("agg")
    with mpl.rc_context():
        for cell in code_cells(CHAPTERS[0]):
            exec(cell.source, names)
            if calls:
                return calls[0]
    raise AssertionError("Chapter 1 has no threshold explorer.")


def test_the_threshold_explorer_shows_cartlabs_counts(page, visit, monkeypatch):
    y, scores, positive = threshold_arguments(monkeypatch)
    visit(CHAPTERS[0])
    explorer = page.get_by_role("group", name="A threshold and its confusion matrix").first
    seen = set()
    for caption in sweep(explorer.get_by_role("slider")):
        flagged = np.asarray(scores) >= float(caption)
        cm = cl.ConfusionMatrix.from_labels(np.asarray(y) == positive, flagged)
        shown = readout(explorer)
        counts = tuple(int(shown[cell].replace(",", "")) for cell in ("TP", "FN", "FP", "TN"))
        assert counts == (cm.tp, cm.fn, cm.fp, cm.tn), caption
        seen.add(counts)
    assert len(seen) > 5


def test_labels_stay_text_in_an_explorer_on_the_site(page, visit, faults):
    labels = ["<b>x</b>", "$5 to $9", r"\(x\) &amp; y", '"></script><i>x</i>', "악성"]
    explorer = cl.explore.Explorer(
        labels[3],
        [cl.explore.Slider(labels[0], labels, show=str)],
        [cl.explore.Panel(labels[3], lambda ax, label: ax.plot(len(label), "o"))],
        lambda label: {label: label},
    )

    # Served as part of a real chapter, so that MathJax is there to misread the labels.
    def insert(route):
        chapter = route.fetch().text()
        body = chapter.replace("</article>", f"{explorer.page()}</article>")
        route.fulfill(body=body, content_type="text/html")

    page.route(f"**/{CHAPTERS[0]}.html", insert)
    visit(CHAPTERS[0])
    shown = page.locator(".cartlab-explorer").last
    assert (
        shown.get_attribute("aria-label") == shown.locator("img").get_attribute("alt") == labels[3]
    )
    assert shown.locator("label span").inner_text() == labels[0]
    for label, caption in zip(labels, sweep(shown.get_by_role("slider")), strict=True):
        page.evaluate("MathJax.typesetPromise()")
        assert (caption, readout(shown)) == (label, {label: label})
        assert shown.locator("b, i, mjx-container").count() == 0
    assert faults == []
