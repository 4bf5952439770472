"""The built site, a browser to read it with, and the tests that need a sandbox."""

import pytest

from cartlab_grader.running import sandbox
from tests.support.browser import address, browser, faults, new_page, page, site, visit

__all__ = ["address", "browser", "faults", "new_page", "page", "site", "visit"]


def pytest_runtest_setup(item):
    if item.get_closest_marker("sandbox") and not sandbox.abi():
        pytest.skip(f"this system has no sandbox, which {item.originalname} needs")
