"""The checks of steps 7 to 12, which grow, use and prune a tree."""

from math import nan

from cartlab.lab.plain.cases import SPREAD, Case, Step, emails, labels, leaf, node
from cartlab.lab.plain.running import EndlessLoop, EndlessRecursion
from cartlab.lab.plain.splitting import EARLY, PENGUINS, TWINS, XOR

HAM, SPAM = leaf("ham"), leaf("spam")
TIE = "The classes tie, so the first in alphabetical order wins."

# fmt: off
MAJORITY_LEAF = Step(("majority_leaf",), [
    Case("majority_leaf(y)", {"y": PENGUINS}, leaf("Chinstrap", 3),
        "Four of the seven labels are Chinstrap, so the other three are mistakes.", [
        ("Chinstrap", 'Return a dictionary with the keys `"prediction"` and `"loss"`.'),
        (leaf("Chinstrap", 4), "This loss counts the right labels. Count the wrong ones."),
        (leaf("Chinstrap", 3 / 7), "The loss is a number of labels. Do not divide it."),
        (leaf("Chinstrap", 1), "The loss counts the labels of all the other classes, not only of "
            "the smallest."),
        (lambda got: got["prediction"] == 4, "The prediction is the class, not its count."),
        (lambda got: got["prediction"] == "Gentoo", "Gentoo is the last class in alphabetical "
            "order. Compare the counts, not the names, and remember the highest count so far."),
        (lambda got: got["prediction"] == "Adelie", "Adelie is the first class in alphabetical "
            f"order, and the rarest. Look for the highest count. {EARLY}"),
    ]),
    Case("majority_leaf(y)", {"y": labels("sh")}, leaf("ham", 1),
        f"{TIE} Go through `sorted(counts)`, and compare with `>`."),
    Case("majority_leaf(y)", {"y": labels("hs")}, leaf("ham", 1),
        f"{TIE} Go through `sorted(counts)`, and compare with `>`."),
    Case("majority_leaf(y)", {"y": list("ccabb")}, leaf("b", 3), f"{TIE} Here b and c tie."),
    Case("majority_leaf(y)", {"y": labels("ss")}, SPAM, "A pure leaf makes no mistakes."),
])

TWO, LINKS, CAPITALS = emails((0, 10), (2, 10)), ("links", 1.0), ("capitals", 1.0)
STUMP = node(leaf("ham", 1), LINKS, HAM, SPAM)
NO_SPLIT = "The rows are equal, so `best_split` returns `None`. Then return the leaf."
BOTH_SIDES = "Each child is grown by `grow`, from the rows and labels of its own side."
GROW = Step(("grow",), [
    Case("grow(X, y, 0, gini, majority_leaf)", {"X": TWO, "y": labels("hs")}, leaf("ham", 1),
        "`max_depth` is 0, so return the leaf `make_leaf(y)`, with no split."),
    Case("grow(X, y, 5, gini, majority_leaf)", {"X": TWO, "y": labels("ss")}, SPAM,
        "All the labels are the same, so return the leaf, with no split."),
    Case("grow(X, y, 5, gini, majority_leaf)", TWINS, leaf("ham", 1), NO_SPLIT, [
        (TypeError, NO_SPLIT),
    ]),
    Case("grow(X, y, 1, gini, majority_leaf)", {"X": TWO, "y": labels("hs")}, STUMP, BOTH_SIDES, [
        (EndlessRecursion, f"The calls never end, since the problem stays the same. {BOTH_SIDES}"),
        (leaf("ham", 1), "This node must be split. Stop only if `max_depth` is 0, and store the "
            "split and both children in the node."),
        (node(leaf("ham", 1), LINKS, SPAM, HAM), "The left and right children are exchanged."),
        (lambda got: "prediction" not in got, "An internal node keeps its prediction and loss too, "
            "for pruning. Start from `make_leaf(y)`, and add three keys to that dictionary."),
        (lambda got: "split" not in got, 'Store the split too, in `node["split"]`.'),
        (lambda got: got["left"] == got["right"], f"The two children are the same. {BOTH_SIDES}"),
    ]),
    Case("grow(X, y, 1, gini, majority_leaf)", XOR,
        node(leaf("ham", 2), LINKS, leaf("ham", 1), leaf("ham", 1)),
        "The tree may have only one level of splits. Give `max_depth - 1` to both children.", [
        (leaf("ham", 2), "The best gain here is 0, but that is no reason to stop."),
    ]),
    Case("grow(X, y, 2, gini, majority_leaf)", XOR,
        node(leaf("ham", 2), LINKS, STUMP | {"split": CAPITALS},
            node(leaf("ham", 1), CAPITALS, SPAM, HAM)),
        f"Both children must be split again. {BOTH_SIDES} Give `max_depth - 1` to each."),
    Case("grow(X, y, 2, spread, lowest_leaf)",
        {"X": emails(*[(2 * i, 5) for i in range(6)]), "y": [1, 2, 9, 51, 52, 59]},
        node(leaf(1), ("links", 5.0), node(leaf(1), ("links", 3.0), leaf(1), leaf(9)),
            node(leaf(51), ("links", 9.0), leaf(51), leaf(59))),
        f"{SPREAD} A leaf predicts its lowest value. Use `impurity` and `make_leaf` everywhere, "
        "and never `gini` or `majority_leaf`. Test for a pure node with `len(set(y)) == 1`."),
])

LOW = node(leaf("ham", 2), ("capitals", 15), leaf("ham", 1), SPAM)
TREE = node(leaf("ham", 8), ("links", 2.5), LOW, leaf("spam", 1))
MOVE = 'Each turn must move down, as in `node = node["left"]`, and then read the new split.'
LEAF = 'A leaf has no key `"split"`. Test with `"split" in node` before you read it.'
PREDICT = Step(("predict",), [
    Case("predict(tree, row)", {"tree": TREE, "row": {"links": 4, "capitals": 10}}, "spam",
        "4 links is more than 2.5, so the row goes right. Return the prediction of that leaf.", [
        (EndlessLoop, f"The loop does not end, so it was stopped. {MOVE}"),
        (EndlessRecursion, "The calls never end. Call `predict` on a child, not on the same node."),
        ("KeyError: 'split'", LEAF),
        (leaf("spam", 1), 'This is the whole leaf. Return only its `"prediction"`.'),
        ("ham", "The row must go right, because 4 is more than 2.5. Are the sides exchanged? Or do "
            'you stop at the root? Every node has a `"prediction"`, so test for `"split"`.'),
    ]),
    Case("predict(tree, row)", {"tree": TREE, "row": {"links": 1, "capitals": 10}}, "ham",
        "The row goes left twice.", [
        ("spam", "The row must go left twice, as its values are low. Are the sides exchanged?"),
        (EndlessLoop, f"The loop does not end, so it was stopped. {MOVE}"),
    ]),
    Case("predict(tree, row)", {"tree": TREE, "row": {"links": 1, "capitals": 30}}, "spam",
        f"The row goes left and then right, so one move is not enough. {MOVE}"),
    Case("predict(tree, row)", {"tree": TREE, "row": {"links": 2.5, "capitals": 15}}, "ham",
        "A value that is equal to the threshold goes left. Compare with `<=`."),
    Case("predict(tree, row)", {"tree": SPAM, "row": {"links": 1, "capitals": 10}}, "spam",
        "A tree can be just one leaf.", [(KeyError, LEAF)]),
    Case("predict(tree, row)",
        {"tree": node(HAM, ("links", 0.5), HAM, TREE), "row": {"links": 1, "capitals": 30}}, "spam",
        "A tree can have any depth. Go on until the node has no split."),
])


def results(*values: float) -> dict[str, float]:
    return dict(zip(("TP", "FN", "FP", "TN", "precision", "recall"), values, strict=True))


TEN = {"y": labels("sssshhhhhh"), "predicted": labels("ssshsshhhh")}
UNDEFINED = 'A denominator is 0, so that ratio is undefined. Test for this, and use `float("nan")`.'
EVALUATE = Step(("evaluate",), [
    Case('evaluate(y, predicted, "spam")', TEN, results(3, 1, 2, 4, 0.6, 0.75),
        "Precision is TP / (TP + FP), and recall is TP / (TP + FN).", [
        (lambda got: (got["FN"], got["FP"]) == (2, 1), "FN and FP are exchanged. A false negative "
            "is actually positive, but it is predicted negative."),
        (lambda got: (got["FN"], got["TN"]) == (4, 1), "FN and TN are exchanged. A true negative "
            "is actually negative, and it is predicted negative."),
        (lambda got: got["TP"] == 7, "TP counts only the right predictions of the positive class."),
        (lambda got: got["TP"] + got["FN"] + got["FP"] + got["TN"] == 1, "Only one row is counted. "
            f"Set the counts to 0 before the loop, and add with `+=`. {EARLY}"),
        (results(3, 1, 2, 4, 0.75, 0.6), "Precision and recall are exchanged. Precision divides by "
            "the predicted positives, TP + FP."),
        (lambda got: got["precision"] == 3, "Put the denominator in brackets: `tp / (tp + fp)`."),
        (results(3, 1, 2, 4, 60, 75), "Return proportions from 0 to 1, not percentages."),
        (lambda got: "tp" in got, 'Write the four keys in capital letters, as in `"TP"`.'),
    ]),
    Case('evaluate(y, predicted, "ham")', TEN, results(4, 2, 1, 3, 0.8, 2 / 3),
        "Now ham is the positive class. Compare with the argument `positive`."),
    Case('evaluate(y, predicted, "c")', {"y": list("ca"), "predicted": list("cb")},
        results(1, 0, 0, 1, 1, 1), "Both a and b are negative, so the second row is a true "
        "negative. Compare each value with `positive`, and not with the other value."),
    Case('evaluate(y, predicted, "spam")', {"y": labels("sh"), "predicted": labels("hh")},
        results(0, 1, 0, 1, nan, 0), f"{UNDEFINED} Here only the precision is undefined.", [
        (ZeroDivisionError, UNDEFINED),
    ]),
    Case('evaluate(y, predicted, "spam")', {"y": labels("hh"), "predicted": labels("sh")},
        results(0, 0, 1, 1, 0, nan), f"{UNDEFINED} Here only the recall is undefined.", [
        (ZeroDivisionError, UNDEFINED),
    ]),
])

NUMBERS = {"y": [1, 2, 4, 11]}
REGRESSION = Step(("mean_leaf", "variance"), [
    Case("mean_leaf(y)", NUMBERS, leaf(4.5, 61),
        "The mean is 4.5, and the squared errors are 12.25, 6.25, 0.25 and 42.25.", [
        (4.5, 'Return a dictionary with the keys `"prediction"` and `"loss"`.'),
        (leaf(4.5, 61 / 4), "This loss is the mean of the squares. Return their sum."),
        (leaf(4.5, 0), "The errors always add up to 0. Square each one before you add it."),
        (leaf(4.5, 13), "You add the sizes of the errors. Add their squares."),
        (leaf(4.5, -63), "Square the whole error, with brackets: `(value - mean) ** 2`."),
        (leaf(4.5, 42.25), "Only the last value is in the loss. Add to it with `+=`."),
        (leaf(4.5, 12.25), f"Only the first value is in the loss. {EARLY}"),
        (lambda got: got["prediction"] == 4, "Divide with `/`, because `//` gives only a whole "
            "number."),
    ]),
    Case("mean_leaf(y)", {"y": [-1, -1, 3]}, leaf(1 / 3, 32 / 3),
        "A repeated value counts each time."),
    Case("variance(y)", NUMBERS, 61 / 4, "The SSE is 61, and there are 4 values.", [
        ("'dict' and 'int'", '`mean_leaf` returns a dictionary. Take its `"loss"`.'),
        (61, "This is the SSE. Divide it by the number of values."),
        (61 / 3, "Divide by `len(y)`, and not by `len(y) - 1`."),
        (61**0.5 / 2, "This is the standard deviation. Do not take the square root."),
    ]),
    Case("variance(y)", {"y": [-1, -1, 3]}, 32 / 9, "A repeated value counts each time."),
    Case("variance(y)", {"y": [7]}, 0, "One value has a variance of 0."),
])

PRUNED = TREE | {"left": leaf("ham", 2)}
CROSSED = node(leaf("ham", 2), LINKS, STUMP, node(leaf("ham", 1), CAPITALS, SPAM, HAM))
PRUNE = Step(("cost", "prune"), [
    Case("cost(tree, 0.25, 20)", {"tree": leaf("ham", 2)}, 0.35,
        "This leaf costs 2 / 20 + 0.25.", [
        (2.25, "Divide the loss by `n`, the number of training rows."),
        (0.1, "Add the penalty `alpha` for the leaf."),
        (2.25 / 20, "Divide only the loss by `n`, and then add `alpha`."),
        (KeyError, LEAF),
    ]),
    Case("cost(tree, 0.25, 20)", {"tree": TREE}, 0.85,
        "The three leaves have a total loss of 2, so the tree costs 2 / 20 + 3 * 0.25.", [
        (0.65, "An internal node's own loss does not count. Call `cost` on each of its children."),
        (1.35, "Only a leaf has the penalty `alpha`. An internal node adds nothing."),
    ]),
    Case("prune(tree, 0.1, 20)", {"tree": SPAM}, SPAM, "A leaf stays a leaf.", [(KeyError, LEAF)]),
    Case("prune(tree, 0.01, 20)", {"tree": TREE}, TREE,
        "At this small alpha, each branch costs less than one leaf. So keep the whole tree.", [
        (leaf("ham", 8), "At this small alpha, each branch costs less than one leaf. Do you keep "
            "the choice that costs more? Or do you compare with `node`? That is the old branch. "
            "Make a leaf, and compare with that."),
    ]),
    Case("prune(tree, 0.1, 20)", {"tree": TREE}, PRUNED,
        "The left branch costs 0.25, and as one leaf it costs 0.2. So it becomes that leaf.", [
        (TREE, "Nothing was pruned. Store the results of `prune` as the children of the copy. The "
            'leaf to compare with has only the keys `"prediction"` and `"loss"`.'),
    ]),
    Case("prune(tree, 0.1, 20)", {"tree": TREE | {"left": SPAM, "right": LOW}},
        TREE | {"left": SPAM, "right": leaf("ham", 2)}, "Prune the right child too."),
    Case("prune(tree, 0.2, 20)", {"tree": TREE}, PRUNED,
        "One leaf costs 0.6, and the old tree costs 0.7. But with pruned children it costs only "
        "0.55. Prune the children first, and find the cost of the new branch."),
    Case("prune(tree, 0.3, 20)", {"tree": TREE}, leaf("ham", 8),
        "At this large alpha, the root alone costs least. Return it as a leaf."),
    Case("prune(tree, 0.1, 4)", {"tree": CROSSED}, CROSSED,
        "The root's split helps only with the splits below it. Find the cost of the whole branch."),
    Case("prune(tree, 0.25, 4)", {"tree": STUMP}, leaf("ham", 1),
        "The branch and the leaf both cost 0.5. In a tie, the smaller tree wins."),
    Case("prune(tree, 0.1, 10)", {"tree": node(leaf("ham", 8), LINKS, leaf("ham", 7), SPAM)},
        leaf("ham", 8), "Both choices cost 0.9, but a tiny arithmetic error makes the branch look "
        "cheaper. Keep it only if it costs less by more than `1e-9`."),
])
# fmt: on
