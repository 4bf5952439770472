"""Time the lab's checks in the built page, beside the same checks in CPython.

python benchmarks/lab.py [--repeats 5]

A check runs from the press of its button until its picture is on the screen. CPU time is that of
all of Chromium's processes, so it changes little when the machine is busy. Waiting time does.
"""

import argparse
import shutil
import threading
import time
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import Browser, Page, sync_playwright

from cartlab.lab.plain.page import progress
from cartlab.lab.tables import tables

ROOT = Path(__file__).resolve().parents[1]
NAME = "chapters/build-your-own-cart"
CHECK = """async at => {
    const result = document.querySelectorAll(".lab-result")[at];
    result.parentElement.querySelector(".lab-main").click();
    await new Promise(done => new MutationObserver(() => result.ariaBusy === "false" && done())
        .observe(result, {attributes: true}));
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    if (!result.querySelector(".lab-picture")) throw new Error(result.textContent);
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args: object) -> None:
        pass


def timed(action: Callable[[], object], cpu: Callable[[], float], repeats: int) -> list[float]:
    """Return the median CPU time and the median waiting time, in seconds."""
    times = []
    for _ in range(repeats):
        spent, start = cpu(), time.perf_counter()
        action()
        waited = time.perf_counter() - start
        times.append((cpu() - spent, waited))
    return [median(column) for column in zip(*times, strict=True)]


def cpu_clock(browser: Browser) -> Callable[[], float]:
    tools = browser.new_browser_cdp_session()
    return lambda: sum(p["cpuTime"] for p in tools.send("SystemInfo.getProcessInfo")["processInfo"])


def in_cpython(step: int, solutions: list[str]) -> None:
    list(progress(step, solutions, tables()))


def measure(page: Page, cpu: Callable[[], float], repeats: int) -> None:
    cells = nbformat.read(ROOT / f"{NAME}.ipynb", as_version=4).cells
    solutions = [cell.source for cell in cells if "step" in cell.metadata.get("tags", [])]
    print("| | Page: CPU, s | Page: waiting, s | CPython: CPU, s |\n|---|--:|--:|--:|")

    def start() -> None:
        page.get_by_role("button", name="Start Python").click()
        page.wait_for_selector("[data-python=ready]", timeout=120_000)

    print("| loading Python | {:.1f} | {:.1f} | |".format(*timed(start, cpu, 1)))
    for editor, code in zip(page.locator(".cm-content").all(), solutions, strict=True):
        editor.press("ControlOrMeta+a")
        page.keyboard.insert_text(code)
    tables()
    for at, result in enumerate(page.locator(".lab-result").all()):
        result.evaluate("e => e.scrollIntoView({block: 'center', behavior: 'instant'})")
        in_page = timed(partial(page.evaluate, CHECK, at), cpu, repeats)
        peer, _ = timed(partial(in_cpython, at + 1, solutions), time.process_time, repeats)
        name = f"step {at + 1}" if at < len(solutions) else "the comparison with `cartlab`"
        print("| {} | {:.2f} | {:.2f} | {:.2f} |".format(name, *in_page, peer), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    handler = partial(QuietHandler, directory=str(ROOT / "_build" / "html"))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(viewport={"width": 1280, "height": 650})
        page.goto(f"http://127.0.0.1:{server.server_port}/{NAME}.html")
        page.evaluate("window.MathJax?.startup?.promise")
        measure(page, cpu_clock(browser), repeats)
        server.shutdown()


if __name__ == "__main__":
    main()
