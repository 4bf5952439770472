"""Run a student's cells in a sandbox, so that no text comes back from beside a hidden test.

The worker runs the visible cells, and leaves a paused fork at each hidden test. Only when the
worker has been ended is each fork sent its test, and it answers with a verdict's number.

Where no fork can be left, as when the notebook keeps a thread, the hidden tests run in a second,
*blind* run of the notebook, in which every step answers only with a number. A run that holds a
model answer is always blind.
"""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

import psutil

from cartlab_grader.notebooks.assignment import Assignment
from cartlab_grader.running import sandbox
from cartlab_grader.running.channel import Channel
from cartlab_grader.running.launcher import Launcher, environment_in
from cartlab_grader.running.verdicts import verdicts_of
from cartlab_grader.running.watch import MOST_BYTES_WRITTEN, Stopped, Watch, bytes_in
from cartlab_grader.shared import Failure, MachineFault, Step

CELLS_OF_TIME = 6  # a whole notebook may take this many times the limit for one cell
SECONDS_TO_START = 60

# The limits that the worker meets as exceptions, by the status that each gives.
RAISED_LIMITS = {"MemoryError": "out of memory", "TooMuchOutput": "too much output"}
LIMITS = ("timed out", "crashed", *RAISED_LIMITS.values())
# A passing shortage of disk, memory or processes looks like one of these.
MAYBE_THE_MACHINE = ("crashed", "OSError", "BlockingIOError")
NO_FORK, NOT_REACHED = Failure("no fork"), Failure("not reached")


@dataclass(frozen=True)
class Limits:
    """The seconds that one cell may take, and the megabytes that a notebook may use."""

    seconds: float
    megabytes: float


class Peer(NamedTuple):
    """A worker or a fork, its channel, and the last shell command that was skipped before it."""

    process: psutil.Process
    channel: Channel
    skipped: str = ""


Spare = Iterator[tuple[int, Channel]]


def reported(reply: Any) -> Failure | None:
    """Read a worker's account of a visible step. A notebook may have written it."""
    if reply is None:
        return None
    try:
        failure = Failure(**reply)
        kind, message = str(failure.kind), str(failure.message)
        return Failure(kind, message, int(failure.line), str(failure.skipped), str(failure.cause))
    except (TypeError, ValueError, OverflowError):
        raise Stopped("crashed") from None


def check_disk(folder: Path) -> None:
    """Raise OSError if the scratch folder's disk is full, unless this notebook filled it."""
    if bytes_in(folder) <= MOST_BYTES_WRITTEN:
        with tempfile.TemporaryFile(dir=folder.parent) as file:
            file.write(bytes(10**6))


@dataclass
class Run:
    """One run of a notebook's steps, through as many workers as it takes.

    `ended` says how each step ended, by its place, and `fatal` has those that ended a worker.
    """

    runner: "Runner"
    steps: list[Step]
    is_blind: bool = False
    ended: dict[int, Failure | None] = field(default_factory=dict)
    fatal: set[int] = field(default_factory=set)
    seconds_used: dict[str, float] = field(default_factory=lambda: {"worker": 0, "forks": 0})

    def time_left(self, clock: str) -> float:
        return CELLS_OF_TIME * self.runner.limits.seconds - self.seconds_used[clock]

    def has_failed(self, name: str) -> bool:
        ends = (end for place, end in self.ended.items() if self.steps[place].name == name)
        return any(end not in (None, NO_FORK) for end in ends)

    def ask(self, watch: Watch, peer: Peer, order: dict) -> Any:
        # The forks have time of their own, or a late loop would cost the earlier tasks' marks.
        clock, start = "worker" if peer.process is watch.worker else "forks", time.monotonic()
        seconds = min(self.runner.limits.seconds, self.time_left(clock))
        try:
            return watch.ask(peer.process, peer.channel, order, start + seconds)
        finally:
            self.seconds_used[clock] += time.monotonic() - start

    def verdict(self, watch: Watch, peer: Peer, step: Step) -> Failure | None:
        verdicts = verdicts_of(step)
        listed = [(each.kind, each.message, each.cause) for each in verdicts]
        number = self.ask(watch, peer, {"step": asdict(step), "verdicts": listed})
        if number is None:
            return None
        is_listed = type(number) is int and number in range(len(verdicts))
        return replace(verdicts[number if is_listed else 0], skipped=peer.skipped)

    def fork_of(self, watch: Watch, peer: Peer, spare: Spare) -> Peer | None:
        """Return a paused copy of this process, if it can make one."""
        for number, channel in islice(spare, 1):
            reply = self.ask(watch, peer, {"fork": number})
            if isinstance(reply, dict) and (fork := watch.pause(reply.get("pid"))):
                # A fork's own text is never taken.
                is_worker = peer.process is watch.worker
                return Peer(fork, channel, str(reply.get("skipped")) if is_worker else peer.skipped)
        return None

    def use_worker(self, watch: Watch, worker: Peer, spare: Spare) -> list[tuple[Peer, list[int]]]:
        """Run the steps until one ends the worker. Return each fork, with the steps left to it.

        To save memory, tests with only checks between them share a fork, which repeats those.
        """
        forks: list[tuple[Peer, list[int]]] = []
        shared: list[int] = []
        for place, step in enumerate(self.steps):
            is_hidden = step.owner == "hidden"
            if is_hidden and self.has_failed(step.name):
                self.ended.setdefault(place, None)
            if place in self.fatal or (is_hidden and place in self.ended):
                continue
            if self.time_left("worker") <= 0:
                break
            try:
                end: Failure | None = NO_FORK
                if self.is_blind:
                    end = self.verdict(watch, worker, step)
                elif not is_hidden:
                    end = reported(self.ask(watch, worker, {"step": asdict(step)}))
                if shared and step.owner in ("check", "hidden"):
                    shared.append(place)
                elif is_hidden and (fork := self.fork_of(watch, worker, spare)):
                    forks.append((fork, shared := [place]))
                else:
                    shared = []
                self.ended.setdefault(place, end)
            except Stopped as stopped:
                self.ended.setdefault(place, Failure(*stopped.args))
                self.fatal.add(place)
                break
        return forks

    def use_fork(self, watch: Watch, fork: Peer, places: list[int], spare: Spare) -> None:
        """Run a fork's hidden tests. Any that it cannot run are left for a blind run."""
        last = max(place for place in places if self.steps[place].owner == "hidden")
        for place in places[: places.index(last) + 1]:
            step, tester = self.steps[place], fork
            watch.end_running()
            watch.resume(fork.process)
            if step.owner != "hidden":
                self.verdict(watch, fork, step)
            elif self.has_failed(step.name):
                self.ended[place] = None
            elif self.time_left("forks") <= 0:
                self.ended[place] = NOT_REACHED
            elif place == last or (tester := self.fork_of(watch, fork, spare) or fork) is not fork:
                watch.pause(fork.process.pid)
                watch.resume(tester.process)
                try:
                    self.ended[place] = self.verdict(watch, tester, step)
                except Stopped as stopped:
                    self.ended[place] = Failure(*stopped.args)
            if place != last:
                watch.pause(fork.process.pid)

    def failures(self) -> dict[str, Failure]:
        """Return each cell's first failure. If a step ends the worker, start again without it."""
        while len(self.ended) < len(self.steps) and self.time_left("worker") > 0:
            forks = 0 if self.is_blind else sum(step.owner == "hidden" for step in self.steps)
            with self.runner.worker(forks) as (watch, channels):
                worker, spare = Peer(watch.worker, channels[0]), enumerate(channels[1:])
                # After this call nothing is read from the worker. Only then is a hidden test sent.
                for fork, places in self.use_worker(watch, worker, spare):
                    with suppress(Stopped):
                        self.use_fork(watch, fork, places, spare)
                if any(self.ended.values()):
                    check_disk(watch.folder)
        found: dict[str, Failure] = {}
        for place, step in enumerate(self.steps):
            end = self.ended.get(place, NOT_REACHED)
            if end and found.get(step.name, NO_FORK) == NO_FORK:
                found[step.name] = (
                    Failure(RAISED_LIMITS[end.kind]) if end.kind in RAISED_LIMITS else end
                )
        return found


@dataclass(frozen=True)
class Runner:
    """Runs notebooks of one assignment. Setting `stop` ends every run in progress.

    `private` has the paths, other than the assignment's, that the sandbox must be able to hide.
    """

    assignment: Assignment
    limits: Limits
    sandboxed: bool = True
    private: tuple[Path, ...] = ()
    stop: Event = field(default_factory=Event)
    launcher: Launcher = field(default_factory=Launcher)

    @cached_property
    def confinement(self) -> tuple[list[str], int] | None:
        """What a worker may read, and the version of Landlock."""
        if not self.sandboxed:
            return None
        sandbox.require([self.assignment.path, Path(tempfile.gettempdir()), *self.private])
        return list(map(str, sandbox.readable())), sandbox.abi()

    @contextmanager
    def worker(self, forks: int) -> Iterator[tuple[Watch, list[Channel]]]:
        """Give a worker that is ready, in a scratch folder that holds the assignment's data."""
        order: dict[str, Any] = {"sandbox": self.confinement}
        scratch = tempfile.TemporaryDirectory(prefix="cartlab-", ignore_cleanup_errors=True)
        folder = Path(scratch.name)
        order |= {"folder": scratch.name, "environment": environment_in(folder)}
        try:
            self.assignment.copy_data(folder / "work")
            with self.launcher.worker(folder, forks) as (process, channels):
                watch = Watch(process, folder, float("inf"), self.sandboxed, self.stop)
                try:
                    deadline = time.monotonic() + SECONDS_TO_START
                    if problem := watch.ask(process, channels[0], order, deadline):
                        raise Stopped(problem)
                    watch.megabytes = self.limits.megabytes
                    yield watch, channels
                except Stopped as problem:
                    ways = f" {sandbox.WAYS_ON}" * self.sandboxed
                    raise MachineFault(
                        f"A worker could not start ({problem}). Check this machine's free memory "
                        f"and disk space. If they are enough, it cannot run the grader.{ways}"
                    ) from None
                finally:
                    watch.end_running()
        finally:
            with suppress(RecursionError):
                scratch.cleanup()

    def run_once(self, steps: list[Step]) -> dict[str, Failure]:
        first = Run(self, steps, is_blind=any(step.owner == "model" for step in steps))
        failures = first.failures()
        if left := {name for name, failure in failures.items() if failure == NO_FORK}:
            last = max(place for place, step in enumerate(steps) if step.name in left)
            again = [
                step
                for place, step in enumerate(steps[: last + 1])
                if (step.name in left if step.owner == "hidden" else place not in first.fatal)
            ]
            blind = Run(self, again, is_blind=True).failures()
            failures = {name: each for name, each in failures.items() if name not in left}
            failures |= {name: each for name, each in blind.items() if name in left}
        return failures

    def run(self, steps: list[Step]) -> dict[str, Failure]:
        """Return each cell's first failure. Raise `MachineFault` if this machine is to blame."""
        try:
            failures = self.run_once(steps)
            if any(each.kind in MAYBE_THE_MACHINE for each in failures.values()):
                failures = self.run_once(steps)
        except InterruptedError:
            raise
        except (OSError, psutil.Error) as error:
            raise MachineFault(
                f"This machine could not run a notebook: {error}. Check its free memory, and the "
                "free space in its temporary folder (TMPDIR). Then give the same command again."
            ) from error
        return failures
