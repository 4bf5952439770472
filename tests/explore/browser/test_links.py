"""Weakest-link pruning by hand: its table and path against cartlab's, and its controls."""

import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe

import cartlab as cl
from tests.explore.browser.hands import HEADER, Keyboard, button, hears, text
from tests.support.book import LAPTOP, PHONE

# The leaves H, I, E, F, J and K of chapter 8's tree: five features, and counts of ham and spam.
LEAVES = {"00000": (46, 3), "00100": (1, 2), "01000": (1, 7), "10000": (1, 26)}
LEAVES |= {"10010": (5, 1), "10011": (1, 6)}
COUNTS = np.ravel(list(LEAVES.values()))
KINDS = pd.DataFrame([list(map(int, kind)) for kind in LEAVES for _ in "hs"], columns=[*"vwxyz"])
LABELS = np.tile(["ham", "spam"], 6)
X, Y = KINDS.loc[KINDS.index.repeat(COUNTS)], LABELS.repeat(COUNTS)
TREE = cl.ClassificationTree().fit(X, Y)
EMAILS = cl.explore.tree(TREE, positive="spam", links=True)
FIRST = ["A 45 8 5 7.4", "B 12 5 2 3.5", "C 7 3 2 2", "D 5 4 1 1", "G 6 2 1 4"]
ROWS = """table => [...table.children].map(row =>
  [...row.children].map(cell => (cell.querySelector("mark") ?? cell).textContent).join(" "))"""


def node(bench, letter):
    return bench.locator(f'g[data-letter="{letter}"]')


def strengths(bench):
    return bench.get_by_role("table", name="Strengths").evaluate(ROWS)[1:]


def path_of(bench):
    return bench.get_by_role("table", name="Your path").evaluate(ROWS)


def lit(bench, tag):
    found = bench.locator(f"{tag}.wb-lit[data-letter]").all()
    return "".join(sorted(each.get_attribute("data-letter") for each in found))


def test_the_emails_are_pruned_as_in_the_chapter(show, hand):
    bench = show(EMAILS)
    assert strengths(bench) == FIRST
    assert text(node(bench, "I"), "title") == "I: 1 ham, 2 spam"
    hand.press(node(bench, "D"))
    hears(bench, "Yes, D was the weakest link. Alpha = 1 / 100 = 0.01.")
    assert strengths(bench) == ["A 45 9 4 9", "B 12 6 1 6", FIRST[2], FIRST[4]]
    assert (text(bench, "s"), text(bench, "mark")) == ("8 5 7.4 5 2 3.5", "9 4 9 6 1 6")
    for letter in "CBA":
        hand.press(node(bench, letter))
    assert path_of(bench) == [
        "Pruned none D ✓ C ✓ B ✓ A ✓",
        "Leaves 6 5 3 2 1",
        "Mistakes 8 9 13 19 45",
        "Alpha 0 0.01 0.02 0.06 0.26",
    ]


def test_a_wrong_cut_is_named_and_can_be_taken_back(show, hand):
    bench = show(EMAILS)
    hand.press(node(bench, "G"))
    hears(bench, "G was not the weakest link. Its strength was 4, and D had only 1.")
    hand.press(node(bench, "C"))
    hears(bench, "But 1 earlier node was not.")
    hand.press(button(bench, "Restore all"))
    assert strengths(bench) == FIRST
    hand.press(button(bench, "Undo"))
    assert path_of(bench)[0] == "Pruned none G ✗ C ✓"
    for letter in "CG":
        hand.press(node(bench, letter))
    assert (strengths(bench), text(bench, "mark")) == (FIRST, "")


def test_a_row_lights_its_branch_and_a_node_its_row(show, page, hand):
    bench = show(EMAILS)
    if isinstance(hand, Keyboard):
        for _ in "ABDC":
            page.keyboard.press("Tab")
    else:
        hand.press(bench.locator('div[data-letter="C"]'))
    assert (lit(bench, "g"), lit(bench, "div"), strengths(bench)) == ("CFGJK", "C", FIRST)
    node(bench, "D").hover()
    assert (lit(bench, "g"), lit(bench, "div")) == ("DHI", "D")
    page.mouse.move(0, 0)
    assert lit(bench, "*") == ""


@pytest.mark.parametrize("seed", range(6))
def test_cutting_the_least_strength_each_time_gives_cartlabs_path(show, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(5, size=(70, 3)), rng.integers(2 + seed % 3, size=70)
    tree = cl.ClassificationTree(max_depth=3).fit(X, y, rng.integers(1, 2 + seed % 2, size=70))
    bench = show(cl.explore.tree(tree, links=True))
    while rows := strengths(bench):
        node(bench, min(rows, key=lambda row: float(row.split()[-1]))[0]).press("Enter")
    cuts, *figures = (row.split()[1:] for row in path_of(bench))
    # Among tied links, cartlab lists only the subtree that is left after the last.
    found = {alpha: (int(n), int(wrong)) for n, wrong, alpha in zip(*figures, strict=True)}
    path = tree.pruning_path().shown()
    mistakes = (path["risk"] * tree.root_.weight).round()
    assert "✗" not in cuts
    assert found == {a: (n, m) for a, n, m in zip(path.alpha, path.n_leaves, mistakes, strict=True)}


def test_the_cuts_survive_a_reload(show, page):
    bench = show(EMAILS)
    node(bench, "D").click()
    page.reload()
    assert path_of(bench)[0] == "Pruned none D ✓"


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_the_screen_keeps_its_height_and_passes_axe(show, page, screen, scheme):
    page.set_viewport_size(screen)
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    bench = show(EMAILS)
    height = bench.bounding_box()["height"]
    assert height <= screen["height"] - HEADER
    for letter in "DCBA":
        node(bench, letter).click()
        assert bench.bounding_box()["height"] == height
        if letter == "D":
            audit = Axe().run(page, ".cartlab-workbench")
            assert audit.violations_count == 0, audit.generate_report()


def test_labels_stay_text_and_a_lone_leaf_is_shown(show, page):
    tree = cl.ClassificationTree().fit({"<i>": ["<i>a", "b"]}, ["</script>", "<i>"])
    leaf = cl.ClassificationTree().fit([[1]], ["ham"])
    bench = show(cl.explore.tree(tree, links=True), cl.explore.tree(leaf, links=True))
    assert page.locator("i").count() == 0
    assert text(node(bench, "A"), "title") == "A: 1 </script>, 1 <i>. Split on <i>"
    assert "There is nothing to prune" in text(page, ".wb-verdict")


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        (cl.RegressionTree().fit(X, Y == "spam"), "is a regression tree"),
        (cl.ClassificationTree(costs={("ham", "spam"): 5}).fit(X, Y), "costs or priors"),
        (cl.ClassificationTree(priors={"ham": 0.5, "spam": 0.5}).fit(X, Y), "costs or priors"),
        (cl.ClassificationTree(ccp_risk="impurity").fit(X, Y), "impurity"),
        (cl.ClassificationTree().fit(KINDS, LABELS, COUNTS / 7), "weights"),
        (cl.ClassificationTree().fit(X, np.arange(100) % 5), "5 classes"),
    ],
)
def test_a_risk_that_the_table_cannot_count_is_refused(tree, message):
    with pytest.raises(ValueError, match=f"{message}.*Leave out links=True"):
        cl.explore.tree(tree, links=True)
    assert cl.explore.tree(tree).kind == "tree"


def test_rows_and_large_trees_are_refused():
    with pytest.raises(ValueError, match="Leave out X, y and row"):
        cl.explore.tree(TREE, X, Y, links=True)
    large = cl.ClassificationTree().fit(np.arange(9)[:, None], np.arange(9) % 2)
    with pytest.raises(ValueError, match=r"9 leaves.*prune\(n_leaves=8\)"):
        cl.explore.tree(large, links=True)
    assert cl.explore.tree(large.prune(n_leaves=8), links=True).kind == "links"
