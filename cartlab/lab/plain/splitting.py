"""The checks of steps 1 to 6, which end with the best split."""

from cartlab.lab.plain.cases import SPREAD, Case, Step, emails, labels

EARLY = "Is `return` inside the loop? Then the loop ends in its first turn. Move it to the left."
PENGUINS = ["Gentoo", "Chinstrap", "Adelie", "Chinstrap", "Chinstrap", "Gentoo", "Chinstrap"]

# fmt: off
CLASS_COUNTS = Step(("class_counts",), [
    Case("class_counts(y)", {"y": labels("shssh")}, {"spam": 3, "ham": 2},
        "Each class is a key, and its value is the number of times that it is in `y`.", [
        (KeyError, "The first time that you see a label, it has no count yet. "
            "`counts.get(label, 0)` gives 0 for a new label."),
        ({"spam": 1}, EARLY),
        ({"spam": 3}, EARLY),
        ({"ham": 1}, "Only the last label is counted. Make the dictionary before the loop, and "
            "count inside the loop."),
        ({"spam": 1, "ham": 1}, "Every count stays at 1. Add 1 to the count so far."),
        ({"spam": 2, "ham": 1}, "Each count is 1 too low. The first label of a class counts too."),
        ({"spam": 4, "ham": 3}, "Each count is 1 too high. Before its first label, a count is 0."),
        ({"spam": 0.6, "ham": 0.4}, "These are proportions. Return the counts."),
    ]),
    Case("class_counts(y)", {"y": PENGUINS}, {"Gentoo": 2, "Chinstrap": 4, "Adelie": 1},
        "The classes are not always ham and spam. Start each call with a new, empty dictionary, "
        "and take the classes from `y`.", [
        (KeyError, "The classes are not always ham and spam. Take them from `y`."),
    ]),
    Case("class_counts(y)", {"y": labels("h")}, {"ham": 1},
        "Only a class that is in `y` gets a key."),
])

GINI = Step(("gini",), [
    Case("gini(y)", {"y": labels("hhhhs")}, 0.32,
        "The proportions are 4/5 and 1/5, so the impurity is 1 - (16/25 + 1/25).", [
        (0.68, "This is the sum of the squares. Subtract it from 1."),
        (0, "The proportions always add up to 1. Square each one before you add it."),
        (-16, "You square the counts. Divide each count by `len(y)` first."),
        (-3.25, "You divide by the number of classes. Divide by the number of labels, `len(y)`."),
        (-2.4, "Square the whole proportion, with brackets: `(count / len(y)) ** 2`."),
        (0.8, "Square the whole proportion, with brackets: `(count / len(y)) ** 2`."),
        (-1, "`p * 2` is twice `p`. The square is `p ** 2`."),
        (1, "The squares add up to 0. Divide with `/`, because `//` gives only a whole number."),
        (-1.6, "You add a square for each label. Add only one for each class."),
        (0.36, f"Only the first class is in the sum. {EARLY}"),
        (0.96, "Only the last class is in the sum. Start the sum before the loop, and add to it "
            "with `+=`."),
        (0.16, "This is p(1 - p) for one class. Use the formula with all the classes."),
        (0.2, "This is the misclassification error. The Gini impurity uses squares."),
        ("for /: 'str'", "A loop over a dictionary gives "
            "its keys, which are the classes. For the counts, loop over `counts.values()`."),
    ]),
    Case("gini(y)", {"y": PENGUINS}, 4 / 7,
        "There can be any number of classes, with any names. Each adds one square.", [
        (KeyError, "The classes are not always ham and spam. Loop over the counts."),
    ]),
    Case("gini(y)", {"y": list("abcdde")}, 7 / 9, "Each of the five classes adds one square."),
    Case("gini(y)", {"y": labels("ss")}, 0, "A pure node has an impurity of 0."),
])

PARENT, LEFT, RIGHT = 15 / 32, 8 / 25, 4 / 9  # the impurities in the first case below
AFTER = 5 / 8 * LEFT + 3 / 8 * RIGHT
WEIGHTS = "Multiply each child's impurity by its proportion of the rows, here 5/8 and 3/8."
GAIN = Step(("gain",), [
    Case("gain(left, right, gini)", {"left": labels("hhhhs"), "right": labels("hss")},
        PARENT - AFTER,
        "The parent's impurity is 0.469. The children have 0.32 and 0.444, with 5/8 and 3/8 of "
        "the rows.", [
        (PARENT - LEFT - RIGHT, f"The children have no weights. {WEIGHTS}"),
        (PARENT - (LEFT + RIGHT) / 2, f"The children are not of the same size. {WEIGHTS}"),
        (PARENT - 5 * LEFT - 3 * RIGHT, f"Your weights are numbers of rows. {WEIGHTS}"),
        (PARENT - 3 / 8 * LEFT - 5 / 8 * RIGHT, "The two weights are exchanged."),
        (PARENT - 5 / 8 * LEFT + 3 / 8 * RIGHT, "You add the right child's term. Subtract both."),
        ("name 'parent'", "The parent holds the labels of both children: `parent = left + right`."),
        (lambda got: got < -0.9, "A weight is above 1. Put its denominator in brackets, as in "
            "`len(left) / (len(left) + len(right))`."),
        (AFTER, "This is the impurity after the split. Subtract it from the parent's impurity."),
        (AFTER - PARENT, "The sign is wrong. Subtract the children from the parent."),
        (LEFT + RIGHT - AFTER, "The parent's impurity is not the sum of the children's. Join the "
            "labels first: `impurity(left + right)`."),
    ]),
    Case("gain(left, right, spread)", {"left": [1], "right": [5, 7, 9]}, 5,
        f"{SPREAD} Call `impurity` all three times, and never `gini`."),
])

DIFFERENT = "The different values, in order, are 3, 8 and 10."
CANDIDATES = Step(("candidates",), [
    Case("candidates(values)", {"values": [10, 3, 8, 3]}, [5.5, 9.0], DIFFERENT, [
        (IndexError, "The last value has no next neighbour. End the loop one position earlier."),
        ([3, 5.5, 9], "The value 3 is there twice, and no threshold can separate equal values. "
            "Remove the repeats with `set`."),
        ([6.5, 5.5, 5.5], f"Sort the values first, and remove the repeats. {DIFFERENT}"),
        ([6.5, 5.5], f"Sort the values first. {DIFFERENT}"),
        ([9, 6.5], "A set has no order. Sort after you make the set: `sorted(set(values))`."),
        (lambda got: got in ([3, 8, 10], [3, 8]), "These are the values themselves. Return the "
            "midpoints between them."),
        ([7, 13], "Add first, and then divide. That needs brackets: `(a + b) / 2`."),
        ([5, 9], "Divide with `/`, because `//` gives only a whole number."),
        ([2.5, 1], "This is half of the distance. The midpoint is `(a + b) / 2`."),
        ([5.5], f"The last midpoint is missing. Does the loop end too soon? {EARLY}"),
        ([9], "The first midpoint is missing. Start at position 0, and make the list before the "
            "loop."),
        ([6.5, 5.5, 9], "Position -1 is the last value, so you pair the last with the first."),
    ]),
    Case("candidates(values)", {"values": [0.25, -1.5, 0.125, 4, 0, 4]},
        [-0.75, 0.0625, 0.1875, 2.125], "Values can be negative, zero or fractions."),
    Case("candidates(values)", {"values": [7, 7]}, [],
        "With only one different value there is no threshold. Return an empty list."),
])

A, B, C = emails((4, 10), (0, 30), (1, 20))
THREE = {"X": [A, B, C], "y": labels("shh")}
DIVIDE = Step(("divide",), [
    Case('divide(X, y, ("links", 2))', THREE, ([B, C], labels("hh"), [A], labels("s")),
        "A row goes left if its value is at most the threshold, and its label goes with it.", [
        (([A], labels("s"), [B, C], labels("hh")), "Left and right are exchanged. The low values "
            "go left."),
        (([B, C], [A], labels("hh"), labels("s")), "The four lists are in another order. Return "
            "`X_left, y_left, X_right, y_right`."),
        (([0, 1], labels("hh"), [4], labels("s")), "Keep the whole row, and not only its value. "
            "Later splits need the other features."),
        (([], [], [A], labels("s")), EARLY),
        (lambda got: got[0] is got[2], "Your four names are one and the same list. Give each name "
            "its own `[]`."),
        (lambda got: got[1] == list("hamham"), "`+=` adds each letter of a string. Use `.append`."),
        (lambda got: len(got) == 2, "Return four lists: `X_left, y_left, X_right, y_right`."),
        ("KeyError: 'feature'", "`feature` is a variable, so write it with no quotes: "
            "`row[feature]`."),
    ]),
    Case('divide(X, y, ("capitals", 25))', THREE, ([A, C], labels("sh"), [B], labels("h")),
        "Use the feature and the threshold that are in `split`. Keep the rows in their order."),
    Case('divide(X, y, ("links", 1))', THREE, ([B, C], labels("hh"), [A], labels("s")),
        "A value that is equal to the threshold goes left. Compare with `<=`."),
    Case('divide(X, y, ("links", 2))', {"X": [B, A, B], "y": labels("hss")},
        ([B, B], labels("hs"), [A], labels("s")),
        "Two equal rows can have different labels. Take each label from the position of its row, "
        "as `zip(X, y)` does."),
])

FIVE = emails((0, 10), (3, 20), (1, 30), (2, 40), (4, 50))
XOR = {"X": emails((0, 0), (0, 2), (2, 0), (2, 2)), "y": labels("hssh")}
TWINS = {"X": emails((1, 20), (1, 20)), "y": labels("sh")}
LAST = "Is the best gain stored too, whenever you find a better split?"
BEST_SPLIT = Step(("best_split",), [
    Case("best_split(X, y, gini)", {"X": FIVE, "y": labels("hhsss")}, ("capitals", 25.0),
        "Only this split makes both children pure. Its gain is 0.48.", [
        (("links", 0.5), f"This is the first candidate. {EARLY}"),
        (("capitals", 45), f"This is the last candidate. {LAST} Do you return the best split?"),
        (lambda got: got in (("links", 1.5), ("links", 2.5)), "This split has the lowest gain. "
            "Keep the highest."),
        (("capitals", 20), "20 is a value, not a midpoint. Take the thresholds from `candidates`."),
        ((25, "capitals"), "The feature comes first: `(feature, threshold)`."),
        (0.48, "This is the gain. Return the split that has it."),
        (lambda got: len(got) == 3, "Return only the pair `(feature, threshold)`, with no gain."),
        (lambda got: got[0] == 1, "Return the name of the feature, not its position."),
        ("unhashable", "`candidates` needs the values of one feature, and `gain` needs "
            "labels. One of them got whole rows."),
        ("'float' object is not callable", "Give `gain` the function `impurity` itself, "
            "with no brackets after it. Do not call a variable `gain` or `impurity`."),
    ]),
    Case("best_split(X, y, gini)", {"X": FIVE, "y": labels("hshhs")}, ("links", 2.5),
        "The best split is on the first feature. Set the best gain once, before both loops, and "
        "search inside the loop over the features."),
    Case("best_split(X, y, gini)", {"X": emails((0, 5), (2, 5), (4, 5)), "y": labels("hsh")},
        ("links", 1.0), "Two thresholds tie, and the lower one must win. Compare with `>`."),
    Case("best_split(X, y, gini)", {"X": emails((0, 10), (2, 30)), "y": labels("hs")},
        ("links", 1.0), "Two features tie, and the one that is earlier in `X[0]` must win."),
    Case("best_split(X, y, gini)", XOR, ("links", 1.0),
        "Every gain here is 0, but that is still a split. Start the best gain at -1, not at 0.", [
        (UnboundLocalError, "Every gain here is 0, so no split was stored. Start with a best split "
            "of `None` and a best gain of -1."),
    ]),
    Case("best_split(X, y, gini)", TWINS, None,
        "The rows are equal, so there is no candidate. Return just `None`.", [
        (Exception, "The rows are equal, so there is no candidate. Start with a best split of "
            "`None`, and return that."),
    ]),
    Case("best_split(X, y, spread)", {"X": emails((0, 5), (2, 5), (4, 5)), "y": [1, 2, 9]},
        ("links", 3.0), f"{SPREAD} Give `impurity` to `gain`, and not `gini`."),
    Case("best_split(X, y, spread)",
        {"X": emails((0, 5), (2, 5), (4, 5)), "y": [100.3, 100.2, 100.1]}, ("links", 1.0),
        "The two gains are equal, but a tiny arithmetic error makes the second look higher. "
        "Compare with `score > best_gain + 1e-9`."),
])
# fmt: on
