"""Checks that all models and metrics share: a user's tables and labels become plain arrays."""

from cartlab.columns.features import (
    Column,
    Table,
    read_features,
    read_like,
    refuse_categories,
    require_numbers,
    warn_of_empty,
)
from cartlab.columns.leakage import check_target_is_apart
from cartlab.columns.matching import check_order
from cartlab.columns.messages import warn
from cartlab.columns.parameters import check_choice, check_number
from cartlab.columns.targets import (
    check_known_labels,
    read_binary,
    read_classes,
    read_labels,
    read_numbers,
    read_response,
    read_weights,
)

__all__ = [
    "Column",
    "Table",
    "check_choice",
    "check_known_labels",
    "check_number",
    "check_order",
    "check_target_is_apart",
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
    "warn_of_empty",
]
