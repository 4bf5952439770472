"""The rows of the benchmark: the data, and what each library does with it."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn import calibration, inspection, metrics, model_selection
from sklearn.datasets import make_friedman1
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text, plot_tree

import cartlab as cl

Data = tuple[Any, Any]
Call = Callable[[], Any]
Calls = tuple[Call, Call | None]  # cartlab's, and scikit-learn's if it has one


def friedman(n: int, classes: int = 2, features: int = 20) -> Data:
    """Friedman's first problem. Classes are equal slices of the response."""
    X, y = make_friedman1(n, n_features=features, noise=1, random_state=0)
    return X, pd.qcut(y, classes, labels=False) if classes else y


def binary(n: int) -> Data:
    X, y = friedman(n)
    return (X > 0.5).astype(float), y


def mixed(n: int) -> Data:
    """Every other feature becomes 8 unordered categories, and 10% of the values are missing."""
    (X, y), rng = friedman(n), np.random.default_rng(0)
    table = pd.DataFrame(X).add_prefix("x")
    for name in table.columns[::2]:
        levels = rng.permutation(list("abcdefgh"))
        table[name] = pd.Categorical(levels[(table[name] * 8).astype(int)])
    return table.mask(rng.random(X.shape) < 0.1), y


def scores(n: int) -> Data:
    """Probabilities that are higher for class 1."""
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=n)
    return 1 / (1 + np.exp(0.5 - y - rng.normal(size=n))), y


# Each of these returns cartlab's model and scikit-learn's, for a target y.


def trees(y: Any) -> Any:
    if y.dtype.kind == "f":
        return cl.RegressionTree(), DecisionTreeRegressor(random_state=0)
    return cl.ClassificationTree(), DecisionTreeClassifier(random_state=0)


def small_trees(y: Any) -> Any:
    return [tree.set_params(max_depth=3) for tree in trees(y)]


def forests(y: Any) -> Any:
    if y.dtype.kind == "f":
        return cl.RegressionForest(random_state=0), RandomForestRegressor(random_state=0)
    return cl.ClassificationForest(random_state=0), RandomForestClassifier(random_state=0)


def logistic(y: Any) -> Any:
    return cl.LogisticRegression(), LogisticRegression()


def linear_svm(y: Any) -> Any:
    return cl.SVM(), SVC(kernel="linear")


def rbf_svm(y: Any) -> Any:
    return cl.SVM(kernel="rbf"), SVC()


def fitted(models: Any, X: Any, y: Any) -> list[Any]:
    return [model.fit(X, y) for model in models(y)]


# Each task does the preparation that is not timed, and returns the calls that are.


def fit(X: Any, y: Any, models: Any = trees) -> Calls:
    ours, theirs = models(y)
    dummies = pd.get_dummies(X, dtype=np.float32) if isinstance(X, pd.DataFrame) else X
    return partial(ours.fit, X, y), partial(theirs.fit, dummies, y)


def predict(X: Any, y: Any, models: Any = trees, n_rows: int | None = None) -> Calls:
    ours, theirs = fitted(models, X, y)
    return partial(ours.predict, X[:n_rows]), partial(theirs.predict, X[:n_rows])


def importance(X: Any, y: Any, models: Any = forests) -> Calls:
    ours, theirs = fitted(models, X, y)
    return (
        partial(cl.permutation_importance, ours, X, y, n_repeats=1),
        partial(inspection.permutation_importance, theirs, X, y, n_repeats=1, random_state=0),
    )


def standardize(X: Any, y: Any) -> Calls:
    return partial(cl.Standardizer().fit_transform, X), partial(StandardScaler().fit_transform, X)


def choose_alpha(X: Any, y: Any) -> Calls:
    def search_the_path() -> Any:
        tree = DecisionTreeClassifier(random_state=0)
        alphas = np.unique(tree.cost_complexity_pruning_path(X, y).ccp_alphas.clip(min=0))
        return model_selection.GridSearchCV(tree, {"ccp_alpha": alphas}, cv=10).fit(X, y)

    tree = cl.ClassificationTree(ccp_risk="impurity")
    return partial(cl.prune_by_cv, tree, X, y, folds=10), search_the_path


def pruning_path(X: Any, y: Any) -> Calls:
    ours, theirs = trees(y)
    return lambda: ours.fit(X, y).pruning_path(), partial(theirs.cost_complexity_pruning_path, X, y)


def holdout(X: Any, y: Any) -> Calls:
    return partial(cl.prune_by_holdout, cl.ClassificationTree().fit(X[::2], y[::2]), X, y), None


def best_fold(X: Any, y: Any) -> Calls:
    ours, theirs = trees(y)
    kept = len(y) * 4 // 5
    return (
        partial(cl.best_fold_tree, ours, X, y),
        partial(model_selection.cross_validate, theirs, X[:kept], y[:kept], cv=10),
    )


def cross_predict(X: Any, y: Any) -> Calls:
    ours, theirs = trees(y)
    return (
        partial(cl.cross_val_predict, ours, X, y, folds=5),
        partial(model_selection.cross_val_predict, theirs, X, y, cv=5),
    )


def split(X: Any, y: Any) -> Calls:
    def theirs() -> Any:
        folds = model_selection.StratifiedKFold(10, shuffle=True, random_state=0).split(X, y)
        return model_selection.train_test_split(X, y, stratify=y, random_state=0), list(folds)

    return lambda: (cl.train_test_split(X, y), cl.assign_folds(y)), theirs


def as_text(X: Any, y: Any, view: str = "to_text") -> Calls:
    ours, theirs = fitted(trees, X, y)
    return getattr(ours, view), partial(export_text, theirs, max_depth=1000, show_weights=True)


def explain(X: Any, y: Any) -> Calls:
    ours, theirs = fitted(trees, X, y)
    return partial(ours.explain, X[0]), partial(theirs.decision_path, X[:1])


def diagram(X: Any, y: Any) -> Calls:
    def draw(plot: Any, tree: Any) -> None:
        canvas = FigureCanvasAgg(Figure(figsize=(12, 8)))
        plot(tree, max_depth=3, ax=canvas.figure.add_subplot())
        canvas.draw()

    ours, theirs = fitted(trees, X, y)
    return partial(draw, cl.plot.tree, ours), partial(draw, plot_tree, theirs)


def confusion(score: Any, y: Any) -> Calls:
    predicted = (score > 0.5).astype(int)

    def ours() -> Any:
        matrix = cl.ConfusionMatrix.from_labels(y, predicted)
        return matrix, matrix.precision, matrix.recall, matrix.f1

    def theirs() -> Any:
        ratios = metrics.precision_recall_fscore_support(y, predicted, average="binary")
        return metrics.confusion_matrix(y, predicted), ratios

    return ours, theirs


def multiclass(score: Any, y: Any) -> Calls:
    predicted = (5 * score).astype(int)
    actual = (predicted + y) % 5
    return (
        lambda: cl.MulticlassMatrix.from_labels(actual, predicted).summary(),
        partial(metrics.classification_report, actual, predicted),
    )


def roc(score: Any, y: Any) -> Calls:
    def ours() -> Any:
        curve = cl.ThresholdCurve.from_scores(y, score)
        return curve.fpr, curve.tpr, curve.auc

    def theirs() -> Any:
        fpr, tpr, _ = metrics.roc_curve(y, score)
        return fpr, tpr, metrics.auc(fpr, tpr)

    return ours, theirs


def brier(score: Any, y: Any) -> Calls:
    return partial(cl.brier_score, y, score), partial(metrics.brier_score_loss, y, score)


def calibrate(score: Any, y: Any) -> Calls:
    return partial(cl.calibration_curve, y, score), partial(calibration.calibration_curve, y, score)


def residuals(score: Any, y: Any) -> Calls:
    return (
        lambda: (cl.rmse(y, score), cl.mae(y, score)),
        lambda: (metrics.root_mean_squared_error(y, score), metrics.mean_absolute_error(y, score)),
    )


def compare(score: Any, y: Any) -> Calls:
    other = score + np.roll(score, 1)
    return lambda: (cl.compare_auc(y, score, other), cl.mcnemar(y, score > 0.5, other > 1)), None


def intervals(score: Any, y: Any) -> Calls:
    counts = int(y.sum()), len(y)
    return lambda: (cl.wilson_interval(*counts), cl.exact_interval(*counts)), None


class Row(NamedTuple):
    title: str
    task: Callable[[Any, Any], Calls]
    data: Callable[[], Data]
    target: float | None = None  # The most that cartlab should take, as a ratio to scikit-learn.


def sized(
    name: str, title: str, task: Any, data: Any, targets: dict[int, float | None]
) -> dict[str, Row]:
    """Return a row of the benchmark for each size of the data, with a name such as "gini-10k"."""
    rows = {}
    for n, target in targets.items():
        size = f"{n // 10**6}m" if n >= 10**6 else f"{n // 1000}k" if n >= 1000 else n
        rows[f"{name}-{size}"] = Row(f"{title}, {n:,} rows", task, partial(data, n), target)
    return rows


def both(name: str, title: str, task: Any, data: Any, target: float | None = None) -> Any:
    """Return the rows for a small data set and a large one."""
    sizes = (1000, 10**6) if data is scores else (500, 5000)
    return sized(name, title, task, data, dict.fromkeys(sizes, target))


response = partial(friedman, classes=0)
narrow, narrow_response = partial(friedman, features=15), partial(response, features=15)
fit_forest, predict_forest = partial(fit, models=forests), partial(predict, models=forests)

ROWS: dict[str, Row] = {
    **sized("gini", "Gini tree", fit, friedman, {1000: 1.0, 10**4: 0.5, 10**5: 0.4, 10**6: 0.4}),
    **sized("regression", "Regression tree", fit, response, {1000: 1.5, 10**4: 0.7, 10**5: 0.5}),
    **sized("classes", "10 classes", fit, partial(friedman, classes=10), {10**4: 1.3}),
    **sized("binary", "Binary features", fit, binary, {10**4: 2.5}),
    **sized("mixed", "Categories and missing values", fit, mixed, {10**4: 1.0, 10**5: None}),
    "spam": Row("Spam data", fit, lambda: cl.datasets.load("spam"), 1.2),
    "mushroom": Row("Mushroom data", fit, lambda: cl.datasets.load("mushroom"), 2.0),
    "heart": Row("Heart data", fit, lambda: cl.datasets.load("heart"), 4.0),
    **sized("predict", "A tree's `predict`", predict, friedman, {500: None, 10**5: 2.0}),
    **sized("cv", "Alpha by 10-fold CV", choose_alpha, friedman, {500: None, 2000: 0.01}),
    **both("path", "`fit` and `pruning_path`", pruning_path, narrow),
    **both("holdout", "`prune_by_holdout`", holdout, narrow),
    **both("best-fold", "`best_fold_tree`", best_fold, narrow),
    **both("cross-predict", "`cross_val_predict` of a tree", cross_predict, narrow),
    **both("text", "`to_text`", as_text, narrow, 2.0),
    **both("rules", "`rules`", partial(as_text, view="rules"), narrow, 2.0),
    **both("explain", "`explain`", explain, narrow),
    **both("diagram", "`plot.tree` to depth 3", diagram, narrow),
    **both("forest", "Classification forest", fit_forest, narrow, 0.5),
    **both("forest-regression", "Regression forest", fit_forest, narrow_response, 0.7),
    **both("forest-predict", "A forest's `predict`", predict_forest, narrow, 1.0),
    **both("forest-one", "The same for one row", partial(predict_forest, n_rows=1), narrow, 1.0),
    **both("importance", "`permutation_importance` of a forest", importance, narrow, 0.7),
    "importance-wide": Row(
        "The same of a depth-3 tree, 200 rows of 5,000 columns",
        partial(importance, models=small_trees),
        lambda: friedman(200, features=5000),
    ),
    **both("logistic", "`LogisticRegression`", partial(fit, models=logistic), narrow),
    **both("logistic-predict", "Its `predict`", partial(predict, models=logistic), narrow),
    **both("svm", "Linear `SVM`", partial(fit, models=linear_svm), narrow),
    **both("rbf", "RBF `SVM`", partial(fit, models=rbf_svm), narrow),
    **both("rbf-predict", "Its `predict`", partial(predict, models=rbf_svm), narrow),
    **sized("scale", "`Standardizer`", standardize, narrow, {500: None, 10**5: None}),
    **both("split", "`train_test_split` and `assign_folds`", split, scores),
    **sized("confusion", "Confusion matrix and F1", confusion, scores, {1000: None, 10**6: 0.05}),
    **both("multiclass", "`MulticlassMatrix.summary`", multiclass, scores),
    **sized("roc", "ROC and AUC", roc, scores, {1000: None, 10**6: 0.25}),
    **both("brier", "`brier_score`", brier, scores),
    **both("calibration", "`calibration_curve`", calibrate, scores),
    **both("residuals", "`rmse` and `mae`", residuals, scores),
    **both("compare", "`compare_auc` and `mcnemar`", compare, scores),
    **both("intervals", "`wilson_interval` and `exact_interval`", intervals, scores),
}
SLOW = {"gini-1m", "mixed-100k", "cv-2k"}  # These run only if they are named.
TOO_LARGE_FOR_RPART = {"gini-1m", "regression-100k"}
WITH_MEMORY = {"gini-10k", "gini-100k", "gini-1m", "mixed-10k", "forest-5k"}
