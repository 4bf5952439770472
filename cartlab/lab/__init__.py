"""The checks and pictures of the lab, in which a reader writes CART. docs/lab.md is the map."""

from cartlab.lab.notebook import check, compare

__all__ = ["check", "compare"]
