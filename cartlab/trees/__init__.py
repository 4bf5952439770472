"""Classification and regression trees. To learn how they work, read `cartlab.cart`.

`estimators` has the two trees, and `selection` chooses their size. `training` checks the input,
and `engine` grows a `FittedTree` from it. That is in `fitted`, and is made of `nodes`, `splits`
and one of the `targets`. `view`, `text` and `results` show it to the user, and `descent` finds
the leaves of new rows.
"""

from cartlab.importance import permutation_importance
from cartlab.trees.estimators import ClassificationTree, RegressionTree
from cartlab.trees.selection import best_fold_tree, prune_by_cv, prune_by_holdout
from cartlab.trees.view import Node

__all__ = [
    "ClassificationTree",
    "Node",
    "RegressionTree",
    "best_fold_tree",
    "permutation_importance",
    "prune_by_cv",
    "prune_by_holdout",
]
