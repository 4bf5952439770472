"""The built site, and a browser to read it with."""

from tests.site.conftest import address, browser, faults, new_page, page, site, visit

__all__ = ["address", "browser", "faults", "new_page", "page", "site", "visit"]
