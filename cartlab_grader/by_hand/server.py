"""Serve the marking page to this machine's own browser, and to no other site in it."""

import asyncio
import hmac
import json
import os
import secrets
import signal
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from tornado import httpserver, netutil, web

from cartlab_grader.by_hand import views
from cartlab_grader.by_hand.answer import Answer
from cartlab_grader.by_hand.session import Outdated, Session
from cartlab_grader.results import pages
from cartlab_grader.results.folder import Busy

LOOPBACK = "127.0.0.1"
STATIC = {path.name: path for path in Path(__file__).with_name("static").iterdir()}
TYPES = {".js": "text/javascript", ".css": "text/css"}
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "img-src data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    # With "no-referrer", some browsers also hide the page's origin from its own server.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def edit_of(request: dict[str, Any]) -> Callable[[Answer], None]:
    match request:
        case {"action": "line", "line": int(line), "earned": int() | float() | None as earned}:
            return lambda answer: answer.give(line, earned)
        case {"action": "comment", "text": str(text)}:
            return lambda answer: answer.set_comment(text)
        case {"action": "keep"}:
            return Answer.keep
        case {"action": "other"}:
            return Answer.use_other
    raise ValueError("The server does not know this request. Reload the page.")


def respond(session: Session, request: dict[str, Any]) -> views.View:
    """Do what the page asks. An outdated change is not made, and gets the answer as it is now."""
    address, revision = str(request.get("id", "")), str(request.get("revision", ""))
    step = "here"
    outcome: views.View = {}
    try:
        match request:
            case {"action": "go", "step": str(step)}:
                session.refresh()
            case {"action": "undo", "change": int(place)}:
                session.undo(address, revision, place)
            case _:
                outcome = {"change": session.change(address, revision, edit_of(request))}
    except Outdated:
        outcome = {"isOutdated": True}
    return views.view(session, address, step, request.get("names") is True) | outcome


class Handler(web.RequestHandler):
    """Every path comes here, so none escapes the checks."""

    def initialize(self, session: Session, secret: str, port: int) -> None:
        self.session, self.secret = session, secret
        self.hosts = (f"{LOOPBACK}:{port}", f"localhost:{port}")

    def set_default_headers(self) -> None:
        for name, value in HEADERS.items():
            self.set_header(name, value)

    def is_from_our_page(self) -> bool:
        headers = self.request.headers
        origin, is_get = f"http://{headers.get('Host')}", self.request.method == "GET"
        if headers.get("Host") not in self.hosts:
            return False  # another site's name can be made to point at this machine
        if headers.get("Origin", origin if is_get else "") != origin:
            return False
        if is_get and headers.get("Sec-Fetch-Dest") == "document":
            return True  # the address was clicked, perhaps in JupyterLab's terminal
        is_own = headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        return is_own and headers.get("Referer", f"{origin}/").startswith(f"{origin}/")

    def prepare(self) -> None:
        secret, _, self.name = self.request.path[1:].partition("/")
        has_secret = hmac.compare_digest(secret.encode(), self.secret.encode())
        if not (has_secret and self.is_from_our_page()):
            self.set_status(403)
            self.finish("Open the address that cartlab mark printed. It is new each time.")

    def get(self) -> None:
        if self.request.path == f"/{self.secret}":
            self.redirect(f"/{self.secret}/")
        elif self.name == "":
            self.write(pages.render("mark.html", self.session.assignment))
        elif path := STATIC.get(self.name):
            self.set_header("Content-Type", f"{TYPES[path.suffix]}; charset=utf-8")
            self.write(path.read_bytes())
        else:
            self.send_error(404)

    def post(self) -> None:
        request = {}
        try:
            request = dict(json.loads(self.request.body))
            self.write(respond(self.session, request))
        except (ValueError, TypeError, OSError, RuntimeError) as error:
            self.set_status(503 if isinstance(error, Busy) else 400)
            self.write({"error": views.in_words(error, request.get("names") is True)})


def listen(session: Session, port: int) -> tuple[httpserver.HTTPServer, str]:
    """Start a server in the running event loop. Return it, and the page's address."""
    try:
        sockets = netutil.bind_sockets(port, LOOPBACK)
    except (OSError, OverflowError) as error:
        raise ValueError(f"Port {port} cannot be used ({error}). Leave out --port.") from None
    port, secret = sockets[0].getsockname()[1], secrets.token_urlsafe(24)
    routes = [web.url(".*", Handler, {"session": session, "secret": secret, "port": port})]
    application = web.Application(list(routes), log_function=lambda handler: None)
    server = httpserver.HTTPServer(application, max_body_size=2**20)
    server.add_sockets(sockets)
    return server, f"http://{LOOPBACK}:{port}/{secret}/"


def has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())


def serve(session: Session, port: int, opens_browser: bool) -> None:
    """Serve until the command is stopped, and then write the results."""

    async def run() -> None:
        server, address = listen(session, port)
        stop = asyncio.Event()
        if sys.platform != "win32":
            for each in (signal.SIGTERM, signal.SIGHUP):
                asyncio.get_running_loop().add_signal_handler(each, stop.set)
        print(f"Mark at {address}\nEach mark is saved at once. Ctrl+C stops.", flush=True)
        if opens_browser and has_screen():
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        try:
            await stop.wait()
        finally:
            server.stop()

    with suppress(KeyboardInterrupt):
        asyncio.run(run())
    session.close()
    command = pages.command("grade", session.assignment, session.out)
    print(f"To upload, export your platform's gradebook, and run: {command} --gradebook EXPORT.csv")
