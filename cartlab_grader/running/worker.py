"""The process in which one student's code runs. Its arguments are GRADER_PID and FOLDER.

It runs the steps in FOLDER/steps, with no Jupyter kernel around the shell, so it needs no network
port. It adds a line to FOLDER/report when it is ready, and another as each step ends.

Without FOLDER, it reads folders from its input, forks a worker for each and prints its process id.
The libraries are then imported once for the class, which is most of the time saved.
"""

import gc
import json
import os
import signal
import sys
import threading
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import numpy as np
import psutil

import cartlab.course.checks  # noqa: F401  (every notebook needs it, and pandas comes with it)
from cartlab_grader.running.shell import Shell
from cartlab_grader.shared import Step


def end_with(grader: psutil.Process) -> None:
    """Leave no endless loop behind if the grader is killed."""
    grader.wait()
    for child in psutil.Process().children(recursive=True):
        child.kill()
    os._exit(1)


def work(grader: psutil.Process, folder: Path) -> None:
    threading.Thread(target=end_with, args=[grader], daemon=True).start()
    os.chdir(folder / "work")
    sys.path.insert(0, "")
    os.environ["IPYTHONDIR"] = str(folder)
    shell, failed = Shell.start(), set()
    with (folder / "report").open("w", encoding="utf-8", buffering=1) as report:
        print("null", file=report)
        for fields in json.loads((folder / "steps").read_bytes()):
            step = Step(**fields)
            failure = None if step.owner == "hidden" and step.name in failed else shell.run(step)
            failed |= {step.name} if failure else set()
            print(json.dumps(failure and asdict(failure)), file=report)
    threading.Event().wait()  # the grader ends this process, with any that the student started


def clear_away(*_: object) -> None:
    """Collect the workers that have ended, so that their CPU time counts as the command's."""
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def serve(grader: psutil.Process) -> None:
    import matplotlib.pyplot  # noqa: F401

    gc.freeze()
    signal.signal(signal.SIGCHLD, clear_away)
    for line in sys.stdin:
        if pid := os.fork():
            print(pid, flush=True)
            continue
        try:
            os.setsid()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for stream in (0, 1):
                os.dup2(os.open(os.devnull, os.O_RDWR), stream)
            np.random.seed()  # noqa: NPY002
            work(grader, Path(json.loads(line)))
        finally:
            os._exit(1)


if __name__ == "__main__":
    parent = psutil.Process(int(sys.argv[1]))
    work(parent, Path(sys.argv[2])) if sys.argv[2:] else serve(parent)
