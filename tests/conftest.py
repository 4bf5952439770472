"""The built site, and a browser to read it with."""

from tests.support.browser import address, browser, faults, new_page, page, site, visit

__all__ = ["address", "browser", "faults", "new_page", "page", "site", "visit"]
