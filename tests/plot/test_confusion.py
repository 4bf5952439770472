"""The pictures of the four outcomes: the matrix and the score histograms."""

import io
import math
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import cartlab as cl

Y = np.arange(300) < 100
SCORES = np.random.default_rng(0).beta(2 + 2 * Y, 3)
CURVE = cl.ThresholdCurve.from_scores(Y, SCORES)


def new_axes(size=(3.8, 3.1)):
    return Figure(figsize=size, layout="constrained").add_subplot()


def drawn_text(ax):
    """Return each piece of text as it is drawn. Anything typeset as maths comes in fragments."""
    file = io.StringIO()
    with mpl.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(file, format="svg")
    return [text.text for text in ElementTree.fromstring(file.getvalue()).findall(".//{*}text")]


def bars(ax):
    """Return the bounding boxes of each outcome's bars."""
    return {c.get_gid(): [path.get_extents() for path in c.get_paths()] for c in ax.collections}


def totals(ax):
    return {outcome: sum(box.height for box in boxes) for outcome, boxes in bars(ax).items()}


def test_each_outcome_has_its_corner_colour_and_count():
    ax = new_axes((3.3, 2.8))
    cm = cl.ConfusionMatrix(tp=20, fp=180, fn=10, tn=182_000, labels=("malignant", "benign"))
    with mpl.rc_context(cl.plot.style.STYLE):
        assert cl.plot.confusion_matrix(cm, ax=ax) is ax
    ax.figure.draw_without_rendering()
    cells = sorted(ax.patches, key=lambda p: (-p.get_window_extent().y0, p.get_window_extent().x0))
    expected = {"TP": "20", "FN": "10", "FP": "180", "TN": "182,000"}
    for cell, (outcome, count) in zip(cells, expected.items(), strict=True):
        box = cell.get_window_extent()
        inside = [
            text.get_text()
            for text in ax.texts
            if box.count_contains(text.get_window_extent().corners()) == 4
        ]
        assert inside[:2] == [outcome, count]
        assert len(inside) == 3
        assert to_hex(cell.get_facecolor()) == cl.plot.OUTCOME_COLORS[outcome].lower()
    for ticks in (ax.get_xticklabels(), ax.get_yticklabels()):
        assert [tick.get_text() for tick in ticks] == ["malignant", "benign"]


@pytest.mark.parametrize("threshold", [-math.inf, 0, 0.333, 0.5, SCORES[7], 2, math.inf])
def test_the_bars_add_up_to_the_confusion_matrix_and_hold_still(threshold):
    ax, plain = cl.plot.scores(CURVE, threshold, new_axes()), cl.plot.scores(CURVE, ax=new_axes())
    cm = CURVE.at(threshold)
    assert totals(ax) == {"TP": cm.tp, "FN": cm.fn, "FP": cm.fp, "TN": cm.tn}
    assert {f"{name} {count:.0f}" for name, count in totals(ax).items()} <= set(drawn_text(ax))
    assert ax.axis() == plain.axis()
    drawn = bars(ax)
    assert all(box.y0 >= 0 for box in drawn["TP"] + drawn["FN"])
    assert all(box.y1 <= 0 for box in drawn["FP"] + drawn["TN"])
    assert {box.x0 for boxes in drawn.values() for box in boxes} == {
        box.x0 for boxes in bars(plain).values() for box in boxes
    }


def test_a_few_errors_among_many_cases_still_have_an_outline():
    drawn = {bars.get_gid(): bars for bars in cl.plot.scores(CURVE, 0.8, new_axes()).collections}
    for errors in (drawn["FP"], drawn["FN"]):
        assert errors.get_linewidth()[0] > 0.5
        assert errors.get_edgecolor().sum() < errors.get_facecolor().sum() - 0.5


def test_a_bar_that_the_threshold_cuts_is_stacked():
    curve = cl.ThresholdCurve.from_scores([0, 1, 1, 1, 0], [0, 0.51, 0.53, 0.54, 1])
    drawn = bars(cl.plot.scores(curve, 0.52, new_axes()))
    (missed,), (found,) = drawn["FN"], drawn["TP"]
    assert (missed.x0, missed.y0, missed.y1, found.y1) == (found.x0, 0, found.y0, 3)
    assert missed.height == 1


def test_a_score_on_a_round_threshold_is_drawn_to_its_right():
    curve = cl.ThresholdCurve.from_scores([0, 1, 0], [0, 0.3, 1])
    assert bars(cl.plot.scores(curve, 0.3, new_axes()))["TP"][0].x0 > 0.3


def test_whole_scores_get_a_bar_each_with_the_line_between_them():
    ax = cl.plot.scores(cl.ThresholdCurve.from_scores([0, 1, 1, 1], [1, 2, 3, 5]), 3, new_axes())
    assert [box.intervalx.mean() for box in bars(ax)["TP"]] == pytest.approx([3, 5])
    assert ax.lines[-1].get_xdata()[0] == 2.5


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "scores", [[0.5, 0.5], [0, 0], [1e-30, 2e-30], [0, 1e12], [1.7e9 + 0.25, 1.7e9 + 2], [-3.5, -1]]
)
@pytest.mark.parametrize("y", [[0, 1], [1, 1]])
def test_awkward_scores_lose_no_case(y, scores):
    ax = cl.plot.scores(cl.ThresholdCurve.from_scores(y, scores), scores[1], new_axes())
    assert sum(totals(ax).values()) == 2


def test_labels_are_drawn_as_typed():
    labels = ["$5 to $9", "<b>x</b>"]
    curve = cl.ThresholdCurve.from_scores(labels, [1, 0], labels[0])
    assert set(labels) <= set(drawn_text(cl.plot.confusion_matrix(curve.at(1), new_axes())))
    assert set(labels) <= set(drawn_text(cl.plot.scores(curve, ax=new_axes())))


@pytest.mark.parametrize(
    "labels", [("$5 to $9", "<b>x</b>"), ("malignant tumour", "benign tumour")]
)
def test_the_classes_are_named_beside_a_threshold_too(labels):
    curve = cl.ThresholdCurve.from_scores(labels, [1, 0], labels[0])
    text = " ".join(drawn_text(cl.plot.scores(curve, 1, new_axes())))
    assert all(label in text for label in labels)


def test_raw_data_is_refused_with_the_remedy():
    with pytest.raises(TypeError, match="from_labels"):
        cl.plot.confusion_matrix([[1, 2], [3, 4]])
    with pytest.raises(TypeError, match="from_scores"):
        cl.plot.scores(Y, SCORES)


def test_many_classes_are_drawn_with_the_truth_in_rows_and_labels_as_typed():
    labels = ["$5 to $9", "<b>x</b>", "c"]
    m = cl.MulticlassMatrix.from_labels(labels + labels[:1], [*labels, "c"])
    ax = cl.plot.confusion_matrix(m)
    drawn = {text.get_position(): text.get_text() for text in ax.texts}
    assert (len(drawn), drawn[2, 0], drawn[0, 2]) == (9, "1", "0")
    assert ax.yaxis_inverted()
    assert set(labels) <= set(drawn_text(ax))
    with pytest.raises(ValueError, match="the limit is 30"):
        cl.plot.confusion_matrix(cl.MulticlassMatrix.from_labels(range(31), range(31)))
