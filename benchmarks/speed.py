"""Time cartlab beside scikit-learn, and beside rpart if R has it, and print a Markdown table.

python benchmarks/speed.py [ROW ...] [--no-rpart]

The libraries take turns, with one thread each. A time is the lowest CPU time of up to five turns,
because other work on the machine can only add to it. Memory is how far a new process rose, during
one call, above what it held with the data loaded.
"""

import argparse
import os
import pickle
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from fnmatch import fnmatch
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd
import psutil
import workloads
from threadpoolctl import threadpool_limits
from workloads import ROWS, Call, Data

TURN = 0.02  # A quick call is repeated for this many seconds.
ROW_BUDGET = 1.5  # No new round of turns starts after this many seconds of CPU.
LIBRARIES = ["cartlab", "scikit-learn"]
# The tasks that rpart.R knows.
FOR_RPART: list[Any] = [workloads.fit, workloads.predict, workloads.choose_alpha]


def turn(call: Call) -> float:
    """Return the CPU seconds that one call takes."""
    start, calls = time.process_time(), 0
    while calls == 0 or time.process_time() - start < TURN:
        call()
        calls += 1
    return (time.process_time() - start) / calls


def start(stack: ExitStack, command: list[Any]) -> tuple[int, Callable[[], float]]:
    """Start a worker that answers each line with the seconds of a turn. Return its id and turn."""
    worker: Any = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    stack.enter_context(worker)

    def hear() -> str:
        return worker.stdout.readline() or sys.exit(f"This failed: {command}")

    def its_turn() -> float:
        print(TURN, file=worker.stdin, flush=True)
        return float(hear())

    hear()
    return worker.pid, its_turn


def work(name: str, library: str, path: str) -> None:
    """Be the worker of one library, in a process that has done nothing else."""
    with Path(path).open("rb") as file:
        call: Any = ROWS[name].task(*pickle.load(file))[LIBRARIES.index(library)]
    print("ready", flush=True)
    for _ in sys.stdin:
        print(turn(call), flush=True)


def megabytes(name: str, library: str, data: Data) -> float:
    """Return the rise in resident memory during a call, read every few milliseconds."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        path = Path(folder, "data.pickle")
        path.write_bytes(pickle.dumps(data))
        pid, its_turn = start(stack, [sys.executable, __file__, "--worker", name, library, path])
        process = psutil.Process(pid)
        family = [process, *process.children(recursive=True)]  # A launcher may stand in front.
        held = [sum(each.memory_info().rss for each in family)]
        running = stack.enter_context(ThreadPoolExecutor()).submit(its_turn)
        while wait([running], timeout=0.002).not_done:
            held.append(sum(each.memory_info().rss for each in family))
        running.result()
    return (max(held) - held[0]) / 1e6


def race(name: str, data: Data, with_rpart: bool) -> dict[str, float]:
    """Return each library's seconds for one row."""
    task = ROWS[name].task
    calls = zip(LIBRARIES, task(*data), strict=True)
    turns: dict[str, Any] = {library: partial(turn, call) for library, call in calls if call}
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        if with_rpart and task in FOR_RPART and name not in workloads.TOO_LARGE_FOR_RPART:
            csv, script = Path(folder, "data.csv"), Path(__file__).with_name("rpart.R")
            pd.DataFrame(data[0]).assign(y=data[1]).to_csv(csv, index=False)
            _, turns["rpart"] = start(stack, ["Rscript", script, task.__name__, csv])
        rounds: list[list[float]] = []
        while len(rounds) < 5 and sum(map(sum, rounds)) < ROW_BUDGET:
            rounds.append([each() for each in turns.values()])
    return dict(zip(turns, map(min, zip(*rounds, strict=True)), strict=True))


def line(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def report(names: list[str], with_rpart: bool) -> None:
    line("Work", "cartlab, ms", "÷ scikit-learn", "Target", "÷ rpart", "Memory, MB")
    line("---", *["--:"] * 5)
    for name in names:
        row, data = ROWS[name], ROWS[name].data()
        seconds = race(name, data, with_rpart)
        ours, peers = seconds["cartlab"], ["scikit-learn", "rpart"]
        ratios = [f"{ours / seconds[p]:#.2g}".rstrip(".") if p in seconds else "" for p in peers]
        missed = row.target and ours / seconds["scikit-learn"] > row.target
        target = f"{row.target or ''}{' (missed)' if missed else ''}"
        measured = LIBRARIES if name in workloads.WITH_MEMORY else []
        memory = " / ".join(f"{megabytes(name, library, data):.0f}" for library in measured)
        line(row.title, f"{float(f'{1000 * ours:.3g}'):,g}", ratios[0], target, ratios[1], memory)


def rpart_version() -> str | None:
    if shutil.which("Rscript"):
        asking = ["Rscript", "-e", "cat(format(packageVersion('rpart')))"]
        return subprocess.run(asking, capture_output=True, text=True).stdout
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", default=["*"], help=f"'*-10k', or {', '.join(ROWS)}")
    parser.add_argument("--no-rpart", action="store_true")
    parser.add_argument("--worker", nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_args()
    os.environ["CARTLAB_PROGRESS"] = "0"
    threadpool_limits(1)
    if options.worker:
        return work(*options.worker)
    for pattern in options.rows:
        if not any(fnmatch(name, pattern) for name in ROWS):
            parser.error(f"No row matches {pattern!r}. The rows are {', '.join(ROWS)}.")
    matching = [name for name in ROWS if any(fnmatch(name, p) for p in options.rows)]
    names = [name for name in matching if name not in workloads.SLOW or name in options.rows]
    rpart = None if options.no_rpart else rpart_version()
    versions = ", ".join(f"{each} {version(each)}" for each in ("numpy", "scikit-learn"))
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    print(f"{platform.system()} {platform.machine()}, Python {platform.python_version()},", end=" ")
    print(f"{versions}, rpart {rpart or 'not run'}. Memory: cartlab / scikit-learn.\n")
    report(names, bool(rpart))


if __name__ == "__main__":
    main()
