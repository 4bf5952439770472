import re
from itertools import combinations, pairwise

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import same_color
from matplotlib.transforms import Bbox

import cartlab as cl
from cartlab.plot.diagram import layout


def fitted(name, **parameters):
    model = cl.RegressionTree if name in ("mpg", "concrete") else cl.ClassificationTree
    return model(**parameters).fit(*cl.datasets.load(name))


def words(ax):
    return [text.get_text() for text in ax.texts]


def marks(ax, name):
    return next(collection for collection in ax.collections if collection.get_gid() == name)


def assert_legible(ax):
    """No two texts or boxes meet, each text is in one box or clear of all, and all are in `ax`."""
    ax.figure.draw_without_rendering()
    boxes = [
        path.get_extents(marks(ax, "boxes").get_transform())
        for path in marks(ax, "boxes").get_paths()
    ]
    # A folded box is drawn just after the one stacked behind it.
    boxes = [a for a, b in zip(boxes, [*boxes[1:], Bbox.unit()], strict=True) if not is_stack(a, b)]
    texts = [text.get_window_extent().padded(-1) for text in ax.texts]
    for group in (boxes, texts):
        assert not any(a.overlaps(b) for a, b in combinations(group, 2))
    assert all(within(text, box) for text in texts for box in boxes if text.overlaps(box))
    assert all(within(part, ax.bbox) for part in boxes + texts)
    assert min(text.get_fontsize() for text in ax.texts) >= 8


def is_stack(behind, box):
    return np.allclose(behind.size, box.size) and np.allclose(behind.min, box.min, atol=8)


def within(inner, outer):
    return (inner.min >= outer.min - 1).all() and (inner.max <= outer.max + 1).all()


def test_the_spam_tree_of_depth_4_is_legible_on_a_phone():
    tree = fitted("spam", max_depth=4)
    ax = cl.plot.tree(tree)
    assert_legible(ax)
    assert ax.figure.get_figwidth() <= 5
    assert words(ax).count("spam") + words(ax).count("ham") == tree.n_leaves_
    assert words(ax)[:4] == ["char_freq_dollar", "≤ 0.0555", "n = 4,601", "39% spam"]


@pytest.mark.parametrize("orientation", ["vertical", "horizontal"])
@pytest.mark.parametrize("name", ["heart", "penguins", "mushroom", "mpg"])
def test_real_trees_are_legible_either_way(name, orientation):
    ax = cl.plot.tree(fitted(name), orientation=orientation)
    ax.set_title("There is room for a title")
    assert_legible(ax)


@pytest.mark.parametrize("dpi", [72, 150])
@pytest.mark.parametrize("size", [(2.2, 1.5), (3.8, 3.1), (7.5, 3), (4, 8)])
def test_a_tree_shrinks_and_folds_to_fit_a_given_axes(size, dpi):
    figure, ax = plt.subplots(figsize=size, dpi=dpi, layout="constrained")
    assert cl.plot.tree(fitted("penguins", max_depth=5), ax=ax) is ax
    assert_legible(ax)
    assert tuple(figure.get_size_inches()) == size


def random_tree(rng, depth):
    children = [random_tree(rng, depth - 1) for _ in "yn"] if depth and rng.random() < 0.8 else []
    return layout.Box(rng.uniform(25, 200), rng.uniform(20, 70), tuple(children))


@pytest.mark.parametrize("way", layout.ORIENTATIONS.values(), ids=layout.ORIENTATIONS)
def test_no_box_meets_another_box_or_a_strangers_branch_in_any_shape_of_tree(way):
    rng = np.random.default_rng(0)
    for _ in range(100):
        root = random_tree(rng, 4)
        way.arrange(root)
        boxes = {id(box): Bbox.from_bounds(box.x, box.y, box.width, box.height) for box in root}
        assert not any(a.overlaps(b) for a, b in combinations(boxes.values(), 2))
        for parent in root:
            for child in parent.children:
                corners, label = way.branch(parent, child)
                others = [box for key, box in boxes.items() if key not in (id(parent), id(child))]
                for ends in pairwise(corners):
                    assert not any(Bbox(np.sort(ends, axis=0)).overlaps(box) for box in others)
                assert not any(box.padded(3).contains(*label) for box in boxes.values())


def test_folded_boxes_count_their_leaves():
    tree = fitted("heart")
    folded = [word for word in words(cl.plot.tree(tree, max_depth=2)) if word.endswith("leaves")]
    assert len(folded) == 4
    assert sum(int(word.split()[0]) for word in folded) == tree.n_leaves_


def test_a_very_deep_tree_folds_by_default_and_is_refused_in_full():
    x = np.arange(1500)
    tree = cl.ClassificationTree().fit(x[:, None], x % 2)
    assert "1,481 leaves" in words(cl.plot.tree(tree))
    with pytest.raises(ValueError, match=r"more than 64 leaves.*max_depth=63 or less"):
        cl.plot.tree(tree, max_depth=1500)


def test_a_lone_leaf_is_one_box():
    tree = cl.RegressionTree().fit([[0], [1]], [1234.56, 1234.56])
    assert words(cl.plot.tree(tree)) == ["1,235", "n = 2"]


@pytest.mark.parametrize("unit", [1, 1e-9, 1e20])
@pytest.mark.parametrize("offset", [0, 1e6])
def test_means_are_written_with_enough_figures_to_differ(unit, offset):
    y = (np.array([0, 1, 10, 11]) + offset) * unit
    shown = words(cl.plot.tree(cl.RegressionTree().fit([[1], [2], [3], [4]], y)))
    means = [float(shown[at - 1].replace(",", "")) for at, w in enumerate(shown) if w == "n = 1"]
    assert means == pytest.approx(y, rel=0, abs=0.1 * unit)


def test_bars_are_the_class_shares_and_the_positive_class_is_orange():
    tree = cl.ClassificationTree().fit([[1], [2], [3], [4]], ["cancer", "well", "well", "well"])
    ax = cl.plot.tree(tree, positive="cancer")
    widths = [path.get_extents().width for path in marks(ax, "bars").get_paths()[:2]]
    assert widths[0] / sum(widths) == pytest.approx(0.25)
    assert same_color(marks(ax, "bars").get_facecolors()[:2], [cl.plot.POSITIVE, cl.plot.NEGATIVE])
    assert "n = 4 · 25% cancer" in words(ax)


@pytest.mark.parametrize("form", [lambda row: row, dict, lambda row: pd.DataFrame([row])])
def test_the_marked_path_is_the_one_that_the_row_takes(form):
    X, _ = cl.datasets.load("heart")
    tree = fitted("heart", max_depth=3)
    for row in (X.iloc[0], X.iloc[5], X[X["thal"].isna()].iloc[0]):
        ax = cl.plot.tree(tree, highlight=form(row), orientation="vertical")
        path = marks(ax, "path").get_segments()
        turns = ["yes" if line[-1, 0] < line[0, 0] else "no" for line in path]
        assert turns == re.findall(r"\? (yes|no) \(", tree.explain(row))


def test_labels_stay_text():
    X = pd.DataFrame({"$a$ <= in {": [1, 2]})
    ax = cl.plot.tree(cl.ClassificationTree().fit(X, ["$5 to $9", "<b>x</b>"]))
    assert {"$a$ <= in { ≤ 1.5", "$5 to $9", "<b>x</b>"} <= set(words(ax))
    assert not any(text.get_parse_math() for text in ax.texts)
    assert_legible(ax)


def test_long_names_and_lists_are_shortened():
    towns = pd.Categorical([f"town {number:03}" for number in range(200)] * 3)
    tree = cl.ClassificationTree().fit(pd.DataFrame({"n" * 500: towns}), towns.codes % 2)
    ax = cl.plot.tree(tree)
    assert "+93 more}" in " ".join(words(ax))
    assert max(map(len, words(ax))) <= 36
    assert_legible(ax)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_depth": -1}, "max_depth"),
        ({"orientation": "up"}, "orientation"),
        ({"positive": "Yes"}, r"'Yes' is not a class.*\['no', 'yes'\]"),
        ({"highlight": [[1], [2]]}, "one row, not 2"),
        ({"highlight": 0}, "a row's values, not 0"),
    ],
)
def test_bad_options_are_explained(options, message):
    with pytest.raises(ValueError, match=message):
        cl.plot.tree(cl.ClassificationTree().fit([[1], [2]], ["no", "yes"]), **options)


def test_an_unfitted_tree_and_a_tiny_axes_are_explained():
    with pytest.raises(ValueError, match="Only a fitted tree"):
        cl.plot.tree(cl.ClassificationTree())
    with pytest.raises(ValueError, match="too small"):
        cl.plot.tree(fitted("heart"), ax=plt.subplots(figsize=(0.4, 0.4))[1])


def test_a_forest_is_refused_with_the_way_to_one_of_its_trees():
    with pytest.raises(ValueError, match=r"ClassificationForest is not one.*estimators_\[0\]"):
        cl.plot.tree(cl.ClassificationForest(2).fit([[1], [2]], [0, 1]))


@pytest.mark.parametrize("title", ["", "A title"])
@pytest.mark.parametrize("depth", [0, 1, 3])
def test_no_blank_strip_is_left_under_the_tree(depth, title):
    ax = cl.plot.tree(fitted("heart", max_depth=depth))
    ax.set_title(title)
    assert_legible(ax)
    boxes = marks(ax, "boxes")
    lowest = min(path.get_extents(boxes.get_transform()).y0 for path in boxes.get_paths())
    assert (lowest - ax.bbox.y0) * 72 / ax.figure.dpi < 8


def test_a_diagram_can_show_counts_and_impurities():
    X, y = [[0]] * 4 + [[1]] * 4, list("aaababbb")
    ax = cl.plot.tree(cl.ClassificationTree().fit(X, y), impurity=True)
    texts = [text.get_text() for text in ax.texts]
    assert texts[:6] == ["x0 ≤ 0.5", "a: 4, b: 4", "gini = 0.5", "a", "a: 3, b: 1", "gini = 0.375"]


def test_a_small_tree_can_be_read_on_a_phone():
    ax = cl.plot.tree(fitted("heart", max_depth=2))
    assert_legible(ax)
    assert ax.figure.get_figwidth() <= 5  # 8.5 points are then 8.5 pixels or more, at 390 px


@pytest.mark.parametrize(("scale", "shown"), [(1, "MSE = 4.667"), (100, "MSE = 46670")])
def test_a_regression_tree_gives_its_mse_to_four_digits(scale, shown):
    tree = cl.RegressionTree().fit([[1], [2], [3]], [0, scale, 5 * scale])
    assert shown in words(cl.plot.tree(tree, impurity=True))
