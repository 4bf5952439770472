"""Start workers: by a fork of one prepared process where that is safe, and otherwise afresh."""

import json
import os
import subprocess
import sys
from pathlib import Path
from threading import Lock

import psutil

from cartlab_grader.running import isolation

ENVIRONMENT = {
    "CARTLAB_PROGRESS": "0",
    "JOBLIB_MULTIPROCESSING": "0",  # the cores are shared out by student
    "LOKY_MAX_CPU_COUNT": "1",
    "MKL_NUM_THREADS": "1",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}


def python(streams: int, *arguments: Path) -> psutil.Popen:
    return psutil.Popen(
        [sys.executable, "-P", "-m", "cartlab_grader.running.worker", str(os.getpid()), *arguments],
        env=os.environ | ENVIRONMENT,
        stdin=streams,
        stdout=streams,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # so that Ctrl-C is not taken for the student's error
    )


class Launcher:
    """Starts a worker on each folder that it is given, until it is closed."""

    def __init__(self) -> None:
        self.server: psutil.Popen | None = None
        self.lock = Lock()

    def start(self, folder: Path) -> psutil.Process:
        if not isolation.CAN_FORK:
            return python(subprocess.DEVNULL, folder)
        with self.lock:
            if self.server is None or self.server.poll() is not None:
                self.server = python(subprocess.PIPE)
            self.server.stdin.write(json.dumps(str(folder)).encode() + b"\n")
            self.server.stdin.flush()
            if not (pid := self.server.stdout.readline()):
                raise RuntimeError(
                    'Python could not start a worker. In your clone, run: pip install ".[teach]"'
                )
        return psutil.Process(int(pid))

    def close(self) -> None:
        if self.server:
            self.server.kill()
            self.server.communicate()
            self.server = None
