"""Keep one worker, and all that it starts, within the limits of time, memory and disk."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Any

import psutil

from cartlab_grader.running import isolation
from cartlab_grader.running.channel import Channel

SECONDS_BETWEEN_SEARCHES = 0.25  # to find a worker's processes is to ask after every process
MOST_BYTES_WRITTEN = 500 * 10**6


class Stopped(Exception):
    """A process gave no reply. The argument is the status that says why."""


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


def bytes_in(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                total += Path(parent, name).lstat().st_size
    return total


@dataclass
class Watch:
    """One worker's processes. Those in `paused` wait for a hidden test, and are not counted."""

    worker: psutil.Process
    folder: Path
    megabytes: float
    sandboxed: bool
    stop: Event
    paused: set[int] = field(default_factory=set)
    family: set[psutil.Process] = field(default_factory=set)
    searched: float = field(default_factory=time.monotonic)

    def search(self) -> None:
        found = set()
        if not self.sandboxed:  # a process may then have left the group
            found = with_descendants(self.family | {self.worker})
        for pid in set(psutil.pids()) - self.paused if isolation.CAN_FORK else ():
            with suppress(OSError, psutil.Error):
                if os.getpgid(pid) == self.worker.pid:
                    found.add(psutil.Process(pid))
        self.family = {each for each in found if each.pid not in self.paused}
        self.searched = time.monotonic()

    def end_running(self) -> None:
        self.search()
        for process in self.family:
            with suppress(psutil.Error):
                process.kill()
        self.family = set()

    def pause(self, pid: object) -> psutil.Process | None:
        """Stop the fork that the worker has named, if it is truly one of its own."""
        with suppress(OSError, OverflowError, psutil.Error):
            if (
                isinstance(pid, int)
                and pid != self.worker.pid
                and os.getpgid(pid) == self.worker.pid
            ):
                (process := psutil.Process(pid)).suspend()
                self.paused.add(pid)
                return process
        return None

    def resume(self, process: psutil.Process) -> None:
        self.paused.discard(process.pid)
        with suppress(psutil.Error):
            process.resume()

    def ask(self, process: psutil.Process, channel: Channel, order: dict, deadline: float) -> Any:
        """Return the process's reply to an order, or raise `Stopped`."""
        thread, replies = channel.send(order)
        while not self.stop.is_set():
            thread.join(0.05)
            if time.monotonic() > self.searched + SECONDS_BETWEEN_SEARCHES:
                self.search()
                if bytes_in(self.folder) > MOST_BYTES_WRITTEN:
                    raise Stopped("too much output")
            if uses_more(self.family | {process}, self.megabytes):
                raise Stopped("out of memory")
            if not replies and (not thread.is_alive() or has_ended(process)):
                thread.join(0.05)
                if not replies:
                    raise Stopped("crashed")
            if replies:
                return replies[0]
            if time.monotonic() > deadline:
                raise Stopped("timed out")
        raise InterruptedError
