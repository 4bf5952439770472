"""Run a student's cells in a process of their own, within limits of time and memory."""

import json
import tempfile
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from threading import Event

import psutil

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.running.launcher import Launcher
from cartlab_grader.shared import Failure, Step

CELLS_OF_TIME = 6  # a whole notebook may take this many times the limit for one cell
SECONDS_TO_START = 60
SECONDS_BETWEEN_SEARCHES = 0.25  # to find a process's children is to read every process's status

# The limits that the worker meets as exceptions, by the status that each gives.
RAISED_LIMITS = {"MemoryError": "out of memory", "TooMuchOutput": "too much output"}
LIMITS = ("timed out", "crashed", *RAISED_LIMITS.values())


@dataclass(frozen=True)
class Limits:
    """The seconds that one cell may take, and the megabytes that a notebook may use."""

    seconds: float
    megabytes: float


def read_report(path: Path) -> list[Failure | None]:
    """Return the lines that the worker has finished writing."""
    lines = path.read_bytes().split(b"\n")[:-1]
    return [Failure(**fields) if fields else None for fields in map(json.loads, lines)]


def with_descendants(family: set[psutil.Process]) -> set[psutil.Process]:
    """Return those of these processes that are still there, and all that they have started."""
    found: set[psutil.Process] = set()
    for process in family:
        with suppress(psutil.Error):
            if process not in found and process.is_running():
                found |= {process, *process.children(recursive=True)}
    return found


def uses_more(family: set[psutil.Process], megabytes: float) -> bool:
    """Tell whether these processes together pass the limit."""
    total = 0
    for process in family:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    if total > megabytes * 10**6 and len(family) > 1:
        # A fork shares memory with its parent. To count that once is slower.
        for process in family:
            with suppress(psutil.Error):
                memory = process.memory_full_info()
                total -= memory.rss - getattr(memory, "pss", memory.rss)
    return total > megabytes * 10**6


def has_ended(process: psutil.Process) -> bool:
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@dataclass(frozen=True)
class Runner:
    """Runs notebooks of one assignment. Setting `stop` ends every run in progress."""

    assignment: Assignment
    limits: Limits
    sandboxed: bool = True
    stop: Event = field(default_factory=Event)
    launcher: Launcher = field(default_factory=Launcher)

    def watch(self, folder: Path, steps: int, deadline: float) -> tuple[list[Failure | None], str]:
        """Wait until a worker ends or passes a limit. Return its report, and why it stopped."""
        worker = self.launcher.start(folder)
        family, seen, step_deadline = {worker}, 0, time.monotonic() + SECONDS_TO_START
        searched = time.monotonic()
        try:
            while not self.stop.wait(0.05):
                if time.monotonic() > searched + SECONDS_BETWEEN_SEARCHES:
                    family, searched = with_descendants(family), time.monotonic()
                ended, lines = has_ended(worker), read_report(folder / "report")
                too_large, now = uses_more(family, self.limits.megabytes), time.monotonic()
                if len(lines) > seen:
                    seen, step_deadline = len(lines), min(now + self.limits.seconds, deadline)
                if ended or seen > steps:
                    return lines, "crashed"
                if too_large:
                    return lines, "out of memory"
                if now > step_deadline:
                    return lines, "timed out"
            raise InterruptedError
        finally:
            for process in with_descendants(family):
                with suppress(psutil.Error):
                    process.kill()
            with suppress(psutil.Error):
                worker.wait(SECONDS_TO_START)

    def run_once(self, steps: list[Step], deadline: float) -> list[Failure | None]:
        """Return how each step ended, as far as the first one that ended the process."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            folder = Path(scratch)
            (folder / "steps").write_text(json.dumps(list(map(asdict, steps))), encoding="utf-8")
            (folder / "report").touch()
            self.assignment.copy_data(folder / "work")
            try:
                lines, reason = self.watch(folder, len(steps), deadline)
            except (FileNotFoundError, ValueError, TypeError):  # the student spoilt the report
                lines, reason = [], "crashed"
        return [*lines[1:], Failure(reason)][: len(steps)]

    def run(self, steps: list[Step]) -> dict[str, Failure]:
        """Return each cell's first failure. If a step ends the process, start again without it."""
        deadline = time.monotonic() + CELLS_OF_TIME * self.limits.seconds
        failures: dict[str, Failure] = {}
        done: list[Step] = []
        while steps and time.monotonic() < deadline:
            ended = self.run_once(done + steps, deadline)
            if len(ended) <= len(done):  # a step that ran before has now ended the process
                del done[len(ended) - 1]
                continue
            ended = ended[len(done) :]
            for step, failure in zip(steps, ended, strict=False):
                if failure and failure.kind in RAISED_LIMITS:
                    failure = Failure(RAISED_LIMITS[failure.kind])
                if failure:
                    failures.setdefault(step.name, failure)
            done += [step for step in steps[: len(ended) - 1] if step.owner != "hidden"]
            left = steps[len(ended) :]
            steps = [step for step in left if step.owner != "hidden" or step.name not in failures]
        return {step.name: Failure("not reached") for step in steps} | failures
