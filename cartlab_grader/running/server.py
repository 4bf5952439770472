"""The process that workers are forked from, so that the libraries are imported once for a class.

It is told only a folder's name for each worker, and never sees a notebook or a test. When the
grader ends, however it ends, this process ends the workers and removes their folders.

With the argument GRADER_PID it is one worker instead, for systems that cannot fork.
"""

import gc
import os
import shutil
import signal
import socket
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np
import psutil

import cartlab.course.checks  # noqa: F401  (every notebook needs it, and pandas comes with it)
from cartlab_grader.running import guard, seccomp, worker
from cartlab_grader.running.isolation import MOST_FORKS
from cartlab_grader.running.shell import Shell


def end_with(grader: psutil.Process) -> None:
    """Leave no endless loop behind if the grader is killed."""
    grader.wait()
    for child in psutil.Process().children(recursive=True):
        child.kill()
    os._exit(1)


def end(group: int) -> None:
    """End a worker's processes and collect them, so that their CPU time counts as the command's."""
    with suppress(ProcessLookupError):
        os.kill(group, signal.SIGKILL)  # it may not lead a group yet
        os.killpg(group, signal.SIGKILL)
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-group, 0)


def serve(folders: dict[int, bytes], work: Callable[[list[int], int], None]) -> None:
    """Fork a worker for each folder that comes with channels, and end each whose id comes alone."""
    grader = socket.socket(fileno=0)
    while True:
        message, channels, _, _ = socket.recv_fds(grader, 10_000, MOST_FORKS + 1)
        if not message:
            return
        if not channels:
            end(pid := int(message))
            del folders[pid]
        elif pid := os.fork():
            folders[pid] = message
            for channel in channels:
                os.close(channel)
        else:
            try:
                os.setsid()
                np.random.seed()  # noqa: NPY002
                work(channels, channels[0])
            finally:
                os._exit(1)
        grader.send(b"%d" % pid)


def prepare() -> Callable[[list[int], int], None]:
    """Return what a worker does. Its shell is made here, with none of the instructor's settings."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["IPYTHONDIR"] = folder
        shell = Shell.start()
    return partial(worker.work, shell, guard.snapshot())


def main() -> None:
    if sys.argv[1:]:
        grader = psutil.Process(int(sys.argv[1]))
        threading.Thread(target=end_with, args=[grader], daemon=True).start()
        prepare()([os.dup(0)], os.dup(1))
        return
    # In the sandbox, each notebook that plots would have to make the list of fonts afresh.
    import matplotlib.font_manager  # noqa: F401

    work = prepare()
    gc.freeze()
    seccomp.call("prctl", 36, 1, 0, 0, 0)  # PR_SET_CHILD_SUBREAPER: a worker's orphans come here
    folders: dict[int, bytes] = {}
    try:
        serve(folders, work)
    finally:
        for pid, folder in folders.items():
            end(pid)
            shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)
