"""A browser that can reach only this machine, and the built site served to it."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.book import DESKTOP, SITE, open_page, unavailable

BROWSERS = ("chromium-headless-shell", "chromium", "google-chrome", "chromium-browser")
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PATIENCE = 90_000  # milliseconds, since other tests share the processor


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture(scope="session")
def site():
    if not (SITE / "index.html").exists():
        unavailable(f"There is no site in {SITE}. Run `make book` first.")
    return SITE


@pytest.fixture(scope="module")
def address(site):
    """The site's address. It is below the server's root, as on GitHub Pages."""
    handler = partial(QuietHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        server.shutdown()


# Playwright keeps an event loop running, which must end before other modules start kernels.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        unavailable(f"The site's tests need a browser on PATH, one of {BROWSERS}.")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def faults():
    """What has gone wrong in `page`: outside requests, missing files and errors in scripts."""
    return []


@pytest.fixture(scope="module")
def new_page(browser):
    """Return a context manager that opens a page, and adds what goes wrong in it to a list."""

    @contextmanager
    def new_page(faults):
        def refuse(route):
            faults.append(f"outside request: {route.request.url}")
            route.abort()

        def on_console(message):
            if message.type == "error":
                faults.append(f"console: {message.text} {message.location['url']}")

        with browser.new_context(viewport=DESKTOP) as context:
            context.set_default_timeout(PATIENCE)
            context.route(lambda url: urlsplit(url).hostname not in (None, "127.0.0.1"), refuse)
            page = context.new_page()
            page.on("console", on_console)
            page.on("pageerror", lambda error: faults.append(f"script: {error}"))
            yield page

    return new_page


@pytest.fixture
def page(new_page, faults):
    with new_page(faults) as page:
        yield page


@pytest.fixture
def visit(page, address):
    """Return a function that opens a page of the site and waits for its maths."""
    return partial(open_page, page, address)
