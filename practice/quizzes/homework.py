"""For each assignment, the kinds that practise what its tasks did, the nearest first."""

AFTER = {
    "hw1": "fill-a-matrix which-error base-rate change-the-base-rate scores-to-a-decision power",
    "hw2": (
        "auc-from-a-curve mcnemar-p-value cheapest-threshold which-rows-measured-it standard-error"
    ),
    "hw3": "gini-gain change-the-rows zero-gain best-threshold follow-a-case",
    "hw4": "variance-reduction optimal-subtree one-standard-error find-the-leak weakest-link",
    "hw5": "leaf-cost surrogate-agreement out-of-bag-prediction permutation-importance best-subset",
    "hw6": (
        "logistic-probability total-hinge-loss saving-over-baseline find-the-leak cheapest-model"
    ),
}
MINUTES = 10
