"""The checks in a homework notebook, and the `cartlab` command, which copies the course."""

from cartlab.course.checks import TaskChecks, checksum, has_checksum, uses_library

__all__ = ["TaskChecks", "checksum", "has_checksum", "uses_library"]
