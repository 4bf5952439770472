"""Time `cartlab mark` in a browser, and the notes on reused work, for a class of hw1.

python benchmarks/marking.py [--students 120 1200] [--answers 40]

The time to the next answer runs from the key for a rubric's last line, through the save, until the
browser has drawn the next answer. Beside it is the time to open written.html for that class.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from dataclasses import replace
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.results.records import Record, key_of
from cartlab_grader.results.reuse import notes_on
from cartlab_grader.results.rubric import rubric_of

ROOT = Path(__file__).resolve().parent.parent
BROWSERS = ("chromium-headless-shell", "chromium", "google-chrome", "chromium-browser")
# A timer that is set in a frame runs once that frame has been drawn.
TIME_A_KEY = """() => new Promise((resolve) => {
  const start = performance.now();
  const drawn = () => resolve(performance.now() - start);
  new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(drawn));
  }).observe(document.getElementById("reading"), { childList: true });
  for (const key of ["1", "Enter"]) {
    document.dispatchEvent(new KeyboardEvent("keydown", { key }));
  }
})"""


def make_class(assignment: Assignment, students: int) -> list[Record]:
    """Return records with the model's code, and memos that share at most two of ten passages."""
    topics = tomllib.loads((ROOT / "tests/grader/memos.toml").read_text("utf-8")).values()
    code = {cell.name: cell.source for cell in assignment.cells if cell.name in assignment.blanks}
    marks = {each.name: each.points for each in assignment.questions if not each.written}
    records = []
    for number in range(students):
        a, b, c, name = number % 11, number // 11, number // 121, f"student{number:04}"
        memo = "\n\n".join(ways[(a + b * at + c * at**2) % 11] for at, ways in enumerate(topics))
        cells = [{"place": "", "is_code": False, "text": memo, "media": []}]
        record = Record("hw1", name, "graded", file=f"{name}.ipynb", key=key_of(name), marks=marks)
        records.append(replace(record, answers=code | {"memo": memo}, written={"memo": cells}))
    return records


def cpu_of(*processes: psutil.Process) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in processes if each.is_running())


def mark(page: Page, answers: int, lines: int) -> str:
    times, cpu = [], 0.0
    both = psutil.Process().children(recursive=True)  # the server and the browser
    for _ in range(answers):
        page.keyboard.type("1" * (lines - 1))
        page.wait_for_selector("body[aria-busy=false]")
        before = cpu_of(*both)
        times.append(page.evaluate(TIME_A_KEY))
        cpu += cpu_of(*both) - before
    return (
        f"next answer: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms, "
        f"CPU of the server and the browser {1000 * cpu / answers:.0f} ms"
    )


def measure(page: Page, assignment: Assignment, students: int, answers: int, out: Path) -> None:
    records = make_class(assignment, students)
    for record in records:
        record.save(out)
    notes_on(assignment, records[:2])  # so that imports are not counted
    start = time.process_time()
    notes = notes_on(assignment, records)
    print(f"  notes on reused work: {len(notes)}, in CPU {time.process_time() - start:.2f} s")
    command = [sys.executable, "-m", "cartlab.course", "mark", "hw1", "--out", str(out)]
    server = psutil.Popen([*command, "--no-browser"], cwd=ROOT, stdout=subprocess.PIPE, text=True)
    try:
        address = server.stdout.readline().split()[-1]
        print(f"  start, which writes every page: CPU {cpu_of(server):.1f} s")
        page.goto(address)
        page.wait_for_selector("[data-line]")
        lines = len(rubric_of(assignment, assignment.questions[-1]))
        print(f"  {mark(page, answers, lines)}")
    finally:
        server.kill()
        server.communicate()
    start = time.perf_counter()
    page.goto((out / "written.html").as_uri())
    print(f"  opening written.html: {1000 * (time.perf_counter() - start):.0f} ms")
    print(f"  load average {psutil.getloadavg()[0]:.1f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, nargs="+", default=[120, 1200])
    parser.add_argument("--answers", type=int, default=40)
    options, hw1 = parser.parse_args(), Assignment.find(ROOT, "hw1")
    with sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, BROWSERS)), None)
        browser = playwright.chromium.launch(executable_path=program)
        for size in options.students:
            print(f"{size} answers, {os.cpu_count()} cores", flush=True)
            with tempfile.TemporaryDirectory() as scratch:
                measure(browser.new_page(), hw1, size, options.answers, Path(scratch))
