"""Put every column on the same scale, for the models that care about units."""

from typing import Any, Self

import numpy as np
import pandas as pd

from cartlab.columns import check_choice, refuse_categories
from cartlab.columns.containers import is_polars
from cartlab.estimator import Estimator, with_parameters


@with_parameters
class Standardizer(Estimator):
    """Rescale each column to z = (x - mean) / (standard deviation), as measured in training.

    After `fit`, `mean_` and `scale_` hold the two. The variance divides by n, a constant column
    has a scale of 1, and missing values stay missing. A DataFrame keeps its column names and index.

    >>> Standardizer().fit([[10], [30]]).transform([[20], [40]]).tolist()
    [[0.0], [2.0]]
    """

    def fit(self, X: Any, y: Any = None) -> Self:
        """Measure each column, and return the standardizer. Pipelines pass `y`, which is unused."""
        table = self._read_training(X)
        refuse_categories(table.columns, "Standardizer")
        if len(table.values) == 1:
            raise ValueError(
                "A Standardizer cannot measure a spread from 1 sample. Fit it to the training "
                "rows, and call its transform on new rows, not fit_transform."
            )
        values = np.where([column.empty for column in table.columns], 0.0, table.values)
        self.mean_ = np.nanmean(values, axis=0)
        # Rounding can leave a constant column a tiny deviation, so compare its extremes.
        varies = np.nanmin(values, axis=0) < np.nanmax(values, axis=0)
        self.scale_ = np.where(varies, np.nanstd(values, axis=0), 1.0)
        return self

    def transform(self, X: Any) -> Any:
        """Return the standardised rows: a DataFrame for a DataFrame, otherwise an array."""
        z = (self._read_new(X) - self.mean_) / self.scale_
        names = [column.name for column in self.columns_]
        if not isinstance(X, pd.DataFrame) and not is_polars(X):
            as_table = vars(self).get("_sklearn_output_config") == {"transform": "pandas"}
            return pd.DataFrame(z, columns=self.get_feature_names_out()) if as_table else z
        if not set(names) <= set(X.columns):  # The columns were matched by position.
            names = list(X.columns)
        if isinstance(X, pd.DataFrame):
            return pd.DataFrame(z, index=X.index, columns=names)
        return type(X)(z, schema=names, orient="row")

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        """Fit to the rows and return them standardised."""
        return self.fit(X).transform(X)

    def set_output(self, *, transform: str | None = None) -> Self:
        """With `transform="pandas"`, an array too comes out as a DataFrame. Return the model."""
        if transform is not None:
            check_choice("transform", transform, ["default", "pandas"])
            self._sklearn_output_config = {"transform": transform}  # Its `clone` copies this name.
        return self

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """Return the names of the columns, or `input_features` if a `Pipeline` gives them."""
        self._check_fitted()
        names = [c.name if isinstance(c.name, str) else f"x{c.name}" for c in self.columns_]
        return np.array(names if input_features is None else input_features, dtype=object)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import TransformerTags

        tags = super().__sklearn_tags__()
        tags.transformer_tags, tags.target_tags.required = TransformerTags(), False
        return tags
