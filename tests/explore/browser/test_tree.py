"""What the tree workbench tells its reader, and what it gives back to Python."""

import re

import numpy as np
import pandas as pd
import pytest

import cartlab as cl
from tests.explore.browser.hands import button, cell, hears, text

X, Y = cl.datasets.load("heart")
TREE = cl.ClassificationTree().fit(X, Y).prune(n_leaves=9)


def split(bench, path):
    return bench.locator(f'[data-path="{path}"]')


def own_figures(bench):
    return bench.get_by_role("row").nth(1).get_by_role("cell").all_text_contents()


def test_pressing_a_split_while_following_a_row_prunes_nothing_and_says_why(show, hand):
    bench = show(cl.explore.tree(TREE.prune(n_leaves=4), row=X.iloc[1]))
    story = text(bench, ".wb-story")
    hand.press(split(bench, ""))
    hears(bench, "choose Prune first")
    assert "choose Prune first" in text(bench, ".wb-hint")
    assert text(bench, ".wb-story") == story
    hand.press(button(bench, "Prune"))
    hand.press(split(bench, ""))
    hand.press(button(bench, "Follow a row"))
    assert "from a node that you pruned" in text(bench, ".wb-score")


def test_the_call_that_is_shown_gives_the_tree_that_was_pruned_by_hand(show):
    bench, before, sizes = show(cl.explore.tree(TREE)), TREE.to_text(), set()
    for path in ("01", "0", "1", "0", ""):
        split(bench, path).press("Enter")
        mine = eval(text(bench, "code"), {"cl": cl, "tree": TREE})
        leaves, risk, _ = map(float, own_figures(bench))
        assert (mine.n_leaves_, 1 - mine.score(X, Y)) == pytest.approx((leaves, risk), rel=1e-3)
        sizes.add(leaves)
    assert len(sizes) > 3 and TREE.to_text() == before


@pytest.mark.parametrize("node", [-1, 99, 1.5, "A", True])
def test_a_node_that_is_not_there_is_refused(node):
    with pytest.raises((TypeError, ValueError), match="each of nodes must be a whole number"):
        cl.explore.subtree(TREE, [node])


def test_a_leaf_shows_its_class_counts(show):
    stump = TREE.prune(n_leaves=2)
    bench = show(cl.explore.tree(stump))
    assert text(bench, ".wb-order") == "Counts: [no, yes]"
    for leaf in (stump.root_.left, stump.root_.right):
        assert str(leaf.counts.astype(int).tolist()) in text(bench, "text")
    many = cl.ClassificationTree().fit({"x": [0, 0, 1, 1, 1]}, [*"abcde"])
    assert "2 training rows (a: 1, b: 1)" in text(show(cl.explore.tree(many)), "title")


def test_long_names_are_shown_whole_or_by_both_ends(show):
    whole, longer = "number_of_visits_in_the_last_year", "a very long question " * 5 + "2024"
    labels = ["needs a second visit", "ham", "ham", "spam"]
    tree = cl.ClassificationTree().fit({whole: [0, 0, 1, 1], longer: [0, 1, 0, 1]}, labels)
    shown = "".join(show(cl.explore.tree(tree)).locator("text").all_text_contents())
    assert whole in shown and "needsasecondvisit" in shown.replace(" ", "")
    assert re.search("a very long.*….*question 2024", shown)


def test_a_column_of_true_and_false_is_chosen_or_typed(show):
    table = pd.DataFrame({"smokes": [False, True], "age": [30, 30]})
    tree = cl.ClassificationTree().fit(table, ["well", "ill"])
    bench = show(cl.explore.tree(tree, row=table.iloc[0]))
    assert "smokes = False. Is it False? Yes" in text(bench, ".wb-story")
    bench.get_by_role("combobox", name="smokes").select_option("True")
    assert text(bench, ".wb-score").startswith("Prediction: ill")
    bench = show(cl.explore.tree(tree))
    button(bench, "Follow a row").click()
    for typed, prediction in ("True", "ill"), ("false", "well"):
        cell(bench, "smokes").fill(typed)
        assert text(bench, ".wb-story").startswith(f"Prediction: {prediction}")


def test_alpha_is_typed_in_any_style(show):
    bench = show(cl.explore.tree(TREE))
    for typed in ("0,02", "2%", "1/50"):
        cell(bench, "Alpha").fill("0")
        cell(bench, "Alpha").fill(typed)
        best = bench.get_by_role("row").nth(2).get_by_role("cell").first
        assert int(best.text_content()) == TREE.prune(0.02).n_leaves_ < TREE.n_leaves_
    cell(bench, "Alpha").fill("1,500")
    assert "Type 1500 or 1.5. It is still 0.02." in text(bench, ".wb-fault")


def test_a_gap_that_comes_from_rounding_alpha_is_called_a_tie(show):
    bench, alphas = show(cl.explore.tree(TREE)), TREE.pruning_path().shown()["alpha"][1:]
    for alpha in alphas:
        cell(bench, "Alpha").fill(alpha)
        assert re.search("They tie|the same cost", text(bench, ".wb-note"))
        button(bench, "Prune to the best").click()
    button(bench, "Restore all").click()
    gap = float(re.search(r"is (\S+) above", text(bench, ".wb-note"))[1])
    assert gap > np.max(alphas.astype(float))


def test_the_keys_are_named_when_the_keyboard_reaches_the_tree(show, page):
    bench = show(cl.explore.tree(TREE))
    button(bench, "Follow a row").focus()
    for is_in_tree in (True, False):
        page.keyboard.press("Tab")
        assert ("arrow keys" in text(bench, ".wb-hint")) == is_in_tree


def test_the_readers_tree_alpha_and_row_survive_a_reload(show, page):
    bench = show(cl.explore.tree(TREE))
    split(bench, "0").click()
    cell(bench, "Alpha").fill("0.02")
    figures = own_figures(bench)
    button(bench, "Follow a row").click()
    bench.get_by_role("combobox").first.select_option(index=2)
    story = text(bench, ".wb-story")
    page.reload()
    assert text(bench, ".wb-story") == story
    button(bench, "Prune").click()
    assert (own_figures(bench), cell(bench, "Alpha").input_value()) == (figures, "0.02")
