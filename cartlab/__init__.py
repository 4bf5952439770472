"""Judge classifiers and grow CART decision trees, in NumPy written to be read."""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from cartlab import datasets, impurity
from cartlab.cross_validation import cross_val_predict
from cartlab.estimator import clone
from cartlab.forest import ClassificationForest, RegressionForest
from cartlab.logistic import LogisticRegression
from cartlab.metrics import (
    ConfusionMatrix,
    MulticlassMatrix,
    ThresholdCurve,
    brier_score,
    calibration_curve,
    compare_auc,
    exact_interval,
    mae,
    mcnemar,
    rmse,
    wilson_interval,
)
from cartlab.sampling import assign_folds, train_test_split
from cartlab.scaling import Standardizer
from cartlab.svm import SVM
from cartlab.trees import (
    ClassificationTree,
    Node,
    RegressionTree,
    best_fold_tree,
    permutation_importance,
    prune_by_cv,
    prune_by_holdout,
)

if TYPE_CHECKING:
    from cartlab import explore, plot

__version__ = "2.0.0"

__all__ = [
    "SVM",
    "ClassificationForest",
    "ClassificationTree",
    "ConfusionMatrix",
    "LogisticRegression",
    "MulticlassMatrix",
    "Node",
    "RegressionForest",
    "RegressionTree",
    "Standardizer",
    "ThresholdCurve",
    "assign_folds",
    "best_fold_tree",
    "brier_score",
    "calibration_curve",
    "clone",
    "compare_auc",
    "cross_val_predict",
    "datasets",
    "exact_interval",
    "explore",
    "impurity",
    "mae",
    "mcnemar",
    "permutation_importance",
    "plot",
    "prune_by_cv",
    "prune_by_holdout",
    "rmse",
    "train_test_split",
    "wilson_interval",
]


def __getattr__(name: str) -> ModuleType:
    """Import these parts at first use, so that computing never loads matplotlib or Jupyter."""
    if name in ("plot", "explore", "course"):
        return importlib.import_module(f"cartlab.{name}")
    raise AttributeError(f"module 'cartlab' has no attribute {name!r}")
