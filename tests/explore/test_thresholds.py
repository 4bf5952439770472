from itertools import combinations

import numpy as np
import pytest
from matplotlib.figure import Figure

import cartlab as cl

SCORES = {
    "probabilities": np.linspace(0.013, 0.97, 50),
    "tenths": np.arange(11) / 10,
    "counts": np.arange(12),
    "margins": np.linspace(-7.3, 2.2, 50),
    "tiny": np.arange(1, 9) * 1e-9,
    "timestamps": 1.7e9 + np.arange(8),
    "long tail": 1e4 + np.exp(np.linspace(-3, 12, 300)) ** 2 / 1e3,
    "one far away": np.append(np.random.default_rng(0).normal(0, 0.1, 300), 999),
    "all equal": np.full(6, 0.5),
}


@pytest.mark.parametrize("scores", SCORES.values(), ids=SCORES)
def test_the_slider_runs_from_flagging_all_to_none_and_counts_as_its_caption_says(scores):
    truth = np.arange(len(scores)) % 2 == 1
    explorer = cl.explore.threshold(truth, scores)
    (slider,) = explorer.sliders
    flagged = []
    for value, caption in zip(slider.values, slider.captions, strict=True):
        shown, above = explorer.readout(value), scores >= float(caption)
        assert (int(shown["TP"]), int(shown["FP"])) == (
            (above & truth).sum(),
            (above & ~truth).sum(),
        )
        flagged.append(above.sum())
    assert (flagged[0], flagged[-1]) == (len(scores), 0)
    assert len(flagged) <= 45
    assert explorer.readout(slider.values[-1])["precision"] == "undefined"
    assert explorer.frame([0]).pictures != explorer.frame([len(flagged) - 1]).pictures


def test_the_positive_class_is_not_guessed():
    with pytest.raises(ValueError, match="positive"):
        cl.explore.threshold(["ill", "well"], [0.9, 0.1])


def test_the_stops_and_the_bars_follow_scores_with_a_long_tail():
    X, y = cl.datasets.load("spam")
    explorer = cl.explore.threshold(y, X["capital_run_length_longest"], positive="spam")
    recalls = [float(explorer.readout(stop)["recall"]) for stop in explorer.sliders[0].values]
    assert (recalls[0], recalls[-1]) == (1, 0) and -np.diff(recalls).min() < 0.1
    curve = cl.ThresholdCurve.from_scores(y, X["capital_run_length_longest"], positive="spam")
    ax = cl.plot.scores(curve, ax=Figure().add_subplot())
    assert sum(len(bars.get_paths()) for bars in ax.collections) > 40


@pytest.mark.parametrize(
    "near", [SCORES["one far away"][:-1], np.linspace(0, 1, 300), np.arange(300) % 6 - 2]
)
@pytest.mark.parametrize("far", [999, -999, 1e12])
def test_one_far_score_leaves_stops_among_the_others(near, far):
    scores = np.append(near, far)
    [slider] = cl.explore.threshold(scores > np.median(scores), scores).sliders
    flagged = {np.sum(near >= stop) for stop in slider.values}
    assert len(flagged) >= min(len(set(near)), 35)


@pytest.mark.parametrize("scores", ["one far away", "long tail"])
@pytest.mark.parametrize(
    "labels",
    [("malignant", "benign"), [f"customer who cancelled within {n} days" for n in (30, 90)]],
)
def test_no_labels_overprint_and_each_outcome_has_one_corner(scores, labels):
    scores = SCORES[scores]
    explorer = cl.explore.threshold(
        np.where(scores > np.median(scores), *labels), scores, labels[0]
    )
    assert explorer.frame(explorer.start) == explorer.frame(explorer.start)
    corners = []
    for ax in (panel.ax for panel in explorer.panels):
        for ticks in (ax.get_xticklabels(), ax.get_yticklabels()):
            boxes = [tick.get_window_extent() for tick in ticks]
            assert len(boxes) > 1 and not any(a.overlaps(b) for a, b in combinations(boxes, 2))
        assert len({tick.get_text() for tick in ax.get_xticklabels()}) > 1
        assert ax.yaxis.label.get_window_extent().height < ax.figure.bbox.height
        tags = {t.get_text()[:2]: t.get_window_extent() for t in ax.texts if t.get_text().isupper()}
        x, y = ax.transAxes.transform([0.5, 0.5])
        corners.append({name: (box.x0 > x, box.y0 > y) for name, box in tags.items()})
    assert len(corners[0]) == 4 and corners[0] == corners[1]
