"""Start workers: by a fork of one prepared process where that is safe, and otherwise afresh."""

import os
import signal
import site
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Lock

import psutil

from cartlab_grader.running import isolation
from cartlab_grader.running.channel import Channel
from cartlab_grader.shared import MachineFault

ENVIRONMENT = {
    "CARTLAB_PROGRESS": "0",
    "JOBLIB_MULTIPROCESSING": "0",  # the cores are shared out by student
    "LOKY_MAX_CPU_COUNT": "1",
    "MKL_NUM_THREADS": "1",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONBREAKPOINT": "0",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
# The only variables of the instructor's that Python starts with. They say where its libraries and
# Matplotlib's list of fonts are, and a worker drops them before it runs a notebook.
TO_START = ("HOME", "LD_LIBRARY_PATH", "MPLCONFIGDIR", "PYTHONHOME", "PYTHONPATH", "XDG_CACHE_HOME")
FOR_FILES = ("TEMP", "TMPDIR")
ON_WINDOWS = ("PATH", "SYSTEMROOT", "USERPROFILE") if sys.platform == "win32" else ()


def inherited(names: tuple[str, ...]) -> dict[str, str]:
    return {name: os.environ[name] for name in names if name in os.environ}


def environment_in(folder: Path) -> dict[str, str]:
    """Return all the environment variables that a notebook sees."""
    homes = ("HOME", "IPYTHONDIR", "USERPROFILE", *FOR_FILES)
    path = {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath])}
    return path | inherited(ON_WINDOWS) | ENVIRONMENT | dict.fromkeys(homes, str(folder))


def python(stdin: int, stdout: int, *arguments: str) -> psutil.Popen:
    code = "from cartlab_grader.running.server import main; main()"
    user_base = {"PYTHONUSERBASE": site.getuserbase()}
    return psutil.Popen(
        [sys.executable, "-P", "-c", code, *arguments],
        env=inherited(TO_START + FOR_FILES + ON_WINDOWS) | user_base | ENVIRONMENT,
        stdin=stdin,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # so that Ctrl-C is not taken for the student's error
    )


class Launcher:
    """Starts a worker on each folder that it is given, until it is closed."""

    def __init__(self) -> None:
        self.server: tuple[psutil.Popen, socket.socket] | None = None
        self.lock = Lock()

    def start_server(self) -> tuple[psutil.Popen, socket.socket]:
        import resource

        # There is a channel for each hidden test of each student who is being graded.
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            return python(theirs.fileno(), subprocess.DEVNULL), ours

    def tell_server(self, message: bytes, channels: list[int]) -> int:
        with self.lock:
            self.server = self.server or self.start_server()
            with suppress(ConnectionError):
                socket.send_fds(self.server[1], [message], channels)
                if pid := self.server[1].recv(100):
                    return int(pid)
        raise MachineFault(
            "The process that starts workers has ended. Check that this machine has free memory, "
            'and in your clone run: pip install ".[teach]"'
        )

    @contextmanager
    def worker(self, folder: Path, forks: int) -> Iterator[tuple[psutil.Process, list[Channel]]]:
        """Give a worker, with its channel and those for up to `forks` forks. Then end them all."""
        with ExitStack() as stack:
            if not isolation.CAN_FORK:
                process = python(subprocess.PIPE, subprocess.PIPE, str(os.getpid()))
                stack.callback(process.wait)
                stack.callback((channel := Channel(process.stdout, process.stdin)).close)
                yield process, [channel]
                return
            channels, ends = [], []
            for _ in range(1 + min(forks, isolation.MOST_FORKS)):
                ours, theirs = map(stack.enter_context, socket.socketpair())
                channels.append(Channel(ours.makefile("rb"), ours.makefile("wb")))
                stack.callback(channels[-1].close)
                ends.append(theirs)
            pid = self.tell_server(bytes(folder), [each.fileno() for each in ends])
            for each in ends:
                each.close()
            try:
                yield psutil.Process(pid), channels
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(pid, signal.SIGKILL)
                self.tell_server(b"%d" % pid, [])

    def close(self) -> None:
        if self.server:
            self.server[1].close()
            self.server[0].wait()
            self.server = None
