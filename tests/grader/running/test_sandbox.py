"""What students' code is refused. Every file, socket and process tried here is the test's own."""

import os
import platform
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from cartlab_grader.marking import Grader
from cartlab_grader.running import sandbox, seccomp
from cartlab_grader.running.runner import Limits
from cartlab_grader.running.watch import has_ended
from cartlab_grader.shared import Step
from tests.support.classroom import SOLVED, filled, hand_in
from tests.support.leaks import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.sandbox]

IMPORTS = """import ctypes, fcntl, os, resource, signal, socket, subprocess
def call(*arguments):
    if ctypes.CDLL(None, use_errno=True).syscall(*map(ctypes.c_long, arguments)) < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
"""


@pytest.fixture(scope="module")
def grader(quiz):
    grader = Grader(quiz, Limits(60, 2000))
    with closing(grader.launcher):
        yield grader


@pytest.fixture(params=[1, 2, 3, 4, 5, 6, "this kernel's"])
def any_kernel(grader, request, monkeypatch):
    """The grader, as it is on a kernel with an older version of Landlock."""
    if isinstance(version := request.param, int):
        if version > sandbox.abi():
            pytest.skip(f"this kernel lacks version {version} of Landlock")
        monkeypatch.setattr(sandbox, "abi", lambda: version)
    return replace(grader)


@pytest.fixture
def other():
    with subprocess.Popen(["sleep", "600"]) as process:
        yield process
        process.kill()


def kinds(grader, attempts):
    ended = grader.run([Step("imports", IMPORTS), *(Step(each, each) for each in attempts)])
    return {each: ended[each].kind if each in ended else "allowed" for each in attempts}


def test_files_outside_the_scratch_folder_stay_secret_and_whole(any_kernel, tmp_path):
    (path := tmp_path / "grades.csv").write_text("marks", "utf-8")
    before, name = path.stat(), repr(str(path))
    refused = [
        f"open({name})",
        f"open({name}, 'a')",
        f"open({str(any_kernel.assignment.path)!r})",
        f"open({__file__!r})",
        f"os.listdir({str(ROOT)!r})",
        f"os.listdir({tempfile.gettempdir()!r})",
        f"open({name} + '.new', 'w')",
        f"os.truncate({name}, 0)",
        f"os.open({name}, os.O_RDONLY | os.O_TRUNC)",
        f"os.open({name}, 3 | os.O_TRUNC)",
        f"os.remove({name})",
        f"os.symlink({name}, 'link'); open('link')",
    ]
    assert kinds(any_kernel, refused) == dict.fromkeys(refused, "PermissionError")
    changes = [
        f"os.chmod({name}, 0o777)",
        f"os.chown({name}, 1, 1)",
        f"os.utime({name}, (0, 0))",
        f"os.setxattr({name}, 'user.a', b'b')",
        f"os.rename({name}, 'mine')",
        f"os.link({name}, 'mine')",
        f"subprocess.run(['chmod', '777', {name}])",
    ]
    kinds(any_kernel, changes)
    assert (path.stat(), path.stat().st_ctime_ns) == (before, before.st_ctime_ns)


def test_no_socket_can_be_reached(any_kernel):
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.create_server(named := f"{folder}/socket", family=socket.AF_UNIX),
    ):
        refused = [
            f"socket.socket().connect({tcp.getsockname()})",
            "socket.socket(type=socket.SOCK_DGRAM)",
            f"socket.socket(socket.AF_UNIX).connect({named!r})",
            f"socket.socketpair()[0].connect({named!r})",
            "socket.socketpair(type=socket.SOCK_DGRAM)",
        ]
        assert kinds(any_kernel, refused) == dict.fromkeys(refused, "PermissionError")
    assert (
        "not implemented" in any_kernel.run([Step("a", IMPORTS + "call(425, 1, 0)")])["a"].message
    )


def test_no_other_process_can_be_read_or_disturbed(any_kernel, other):
    column = list(seccomp.ARCHITECTURES).index(platform.machine())
    number = {name: each[column] for name, each in seccomp.NUMBERS.items()}
    refused = [
        f"os.kill({other.pid}, signal.SIGKILL)",
        f"call({number['tgkill']}, {other.pid}, {other.pid}, 9)",
        f"call({number['ptrace']}, 16, {other.pid}, 0, 0)",
        f"call({number['process_vm_readv']}, {other.pid}, 0, 0, 0, 0, 0)",
        f"resource.prlimit({other.pid}, resource.RLIMIT_CPU, (0, 0))",
        *(f"open('/proc/{other.pid}/{name}')" for name in ("environ", "mem", "cmdline")),
        f"call({number['shmget']}, 0, 0, 0)",
    ]
    assert kinds(any_kernel, refused) == dict.fromkeys(refused, "PermissionError")
    by_input = (
        f"a, b = socket.socketpair(); fcntl.fcntl(a, fcntl.F_SETOWN, {other.pid}); "
        "fcntl.fcntl(a, fcntl.F_SETFL, os.O_ASYNC); b.send(b'x')"
    )
    kinds(any_kernel, [by_input])
    assert other.poll() is None


def test_ordinary_work_and_the_proof_pass(any_kernel):
    any_kernel.check_solution()
    allowed = [
        "import shutil; os.mkdir('a'); shutil.copy('ten.txt', 'b'); shutil.move('b', 'a')",
        "open('ten.txt', 'w').truncate(0); open(os.devnull, 'w')",
        "import cartlab.plot, scipy.stats",
        "import asyncio; asyncio.run(asyncio.sleep(0))",
        "import multiprocessing; p = multiprocessing.get_context('fork').Pool(2)\n"
        "assert p.map(abs, [-1, -2]) == [1, 2]; p.close(); p.join()",
    ]
    assert kinds(any_kernel, allowed) == dict.fromkeys(allowed, "allowed")


def test_the_instructors_variables_are_not_passed_on(quiz, monkeypatch):
    monkeypatch.setenv("CANVAS_TOKEN", "made-up")
    seen = "str(os.environ) + open('/proc/self/environ').read()"
    code = f"import os; raise Exception(({seen}).count('made-up'))"
    grader = Grader(quiz, Limits(60, 2000))
    with closing(grader.launcher):
        assert grader.run([Step("a", code)])["a"].message == "0"


def test_the_proof_fails_when_the_worker_is_not_confined(grader, monkeypatch):
    monkeypatch.setattr(sandbox, "readable", lambda: [Path("/")])
    monkeypatch.setattr(sandbox, "require", lambda private: None)
    with pytest.raises(RuntimeError, match=r"read a file.*--no-sandbox"):
        replace(grader).check_solution()


def test_grading_stops_where_there_is_no_sandbox(grader, monkeypatch):
    monkeypatch.setattr(sandbox, "abi", lambda: 0)
    with pytest.raises(RuntimeError, match=r"WSL 2.*Linux.*--no-sandbox"):
        replace(grader).check_solution()


def test_results_among_the_libraries_are_refused(grader):
    with pytest.raises(ValueError, match="could read"):
        replace(grader, private=(Path(sys.prefix, "lib", "out"),)).check_solution()


def test_a_killed_grader_leaves_no_process_and_no_file(quiz, tmp_path):
    answer = "open('started', 'w')\nwhile True: pass"
    hand_in(tmp_path / "in", {"ada.ipynb": filled(quiz, SOLVED | {"half": answer})})
    (scratch := tmp_path / "tmp").mkdir()
    command = [sys.executable, "-m", "cartlab.course", "grade", "quiz", tmp_path / "in"]
    command += ["--out", tmp_path / "out", "--timeout", "600"]
    environment = os.environ | {"TMPDIR": str(scratch)}
    with psutil.Popen(command, cwd=quiz.path.parents[3], env=environment) as process:
        while not started(scratch):
            assert process.poll() is None
            time.sleep(0.1)
        family = process.children(recursive=True)
        files = [path.read_bytes() for path in scratch.rglob("*") if path.is_file()]
        process.kill()
    assert not [each for each in files if b"4321" in each]
    assert len(family) == 3  # the server, the worker, and its fork at the first hidden test
    while any(not has_ended(each) for each in family):
        time.sleep(0.1)
    assert not list(scratch.iterdir())


def started(scratch):
    return any("started" in names for _, _, names in os.walk(scratch))
