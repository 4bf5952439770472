"""Checks that all models and metrics share: a user's tables and labels become plain arrays."""

from cartlab.columns.features import (
    Column,
    Table,
    read_features,
    read_like,
    refuse_categories,
    require_numbers,
)
from cartlab.columns.messages import warn
from cartlab.columns.parameters import check_choice, check_number
from cartlab.columns.targets import (
    check_same_kind,
    read_binary,
    read_classes,
    read_labels,
    read_numbers,
    read_response,
    read_weights,
    warn_of_order,
)

__all__ = [
    "Column",
    "Table",
    "check_choice",
    "check_number",
    "check_same_kind",
    "read_binary",
    "read_classes",
    "read_features",
    "read_labels",
    "read_like",
    "read_numbers",
    "read_response",
    "read_weights",
    "refuse_categories",
    "require_numbers",
    "warn",
    "warn_of_order",
]
