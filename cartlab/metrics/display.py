"""How results read in a notebook: labelled and rounded, with full precision kept underneath."""

import math
from abc import ABC, abstractmethod
from typing import Any, Self

import pandas as pd


def rounded(value: float, digits: int = 3) -> str:
    """Return a number as text. A nan is "undefined", and a small number never looks like zero.

    >>> rounded(2 / 3), rounded(0.000042), rounded(math.nan)
    ('0.667', '4.2e-05', 'undefined')
    """
    if math.isnan(value):
        return "undefined"
    return f"{value:.1e}" if 0 < abs(value) < 10**-digits else f"{value:.{digits}f}"


class TextTable(pd.DataFrame):
    """A DataFrame that shows its text in full, and as it was typed."""

    @property
    def _constructor(self) -> type[Self]:
        """What pandas makes of a selection of rows or columns."""
        return type(self)

    def __repr__(self) -> str:
        return self.to_string(**self._options())

    def _repr_html_(self) -> str:
        # The classes keep a label such as "$5 to $9" from being typeset as maths.
        classes = ["mathjax_ignore", "tex2jax_ignore"]
        return self.to_html(classes=classes, border=0, **self._options())

    def _options(self) -> dict[str, Any]:
        return {"max_rows": pd.get_option("display.max_rows"), "show_dimensions": "truncate"}


class ResultTable(TextTable):
    """A `TextTable` that shows every row, its numbers rounded, and a nan as "undefined"."""

    def round(self, *args: Any, **kwargs: Any) -> Any:
        """Return a table that shows just the digits that were asked for."""
        return TextTable(self).round(*args, **kwargs)

    def _options(self) -> dict[str, Any]:
        return {"float_format": rounded, "na_rep": "undefined"}


class ShownAsTable(ABC):
    """A result that displays as its `_table()`, in plain text and in a notebook."""

    @abstractmethod
    def _table(self) -> ResultTable: ...

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()
