"""Confine a process with Linux's Landlock and seccomp, which need no root and no install.

Landlock has three system calls, and they are made here directly. py-landlock leaves out, with no
error, the rules that an older kernel lacks, and the filter must know exactly which those are.
"""

import ctypes
import mmap
import os
import platform
import site
import struct
import sys
import sysconfig
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from cartlab_grader.running import seccomp

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
EXECUTE, WRITE_FILE, READ_FILE, READ_FOLDER, MAKE_DEVICES = 1, 2, 4, 8, 1 << 6 | 1 << 11
RIGHTS_BY_ABI = {1: 13, 2: 14, 3: 15, 4: 15}  # how many rights over files it knows; later, 16
SCOPES = 0b11  # abstract Unix sockets and signals, from version 6

PROGRAM_FOLDERS = ("bin", "lib", "lib64", "libexec", "share", "pyvenv.cfg")
# What libraries read to learn of the machine.
SYSTEM_FILES = (
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/mime.types",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup/cpu.max",
    "/sys/fs/cgroup/cpu/cpu.cfs_period_us",
    "/sys/fs/cgroup/cpu/cpu.cfs_quota_us",
)
WAYS_ON = (
    "Grade in WSL 2 on Windows, or on a Linux machine with kernel 5.15 or later. Or add "
    "--no-sandbox, and students' code will run with all your rights."
)


def abi() -> int:
    """Return the kernel's version of Landlock, or 0 if there can be no sandbox here."""
    is_known = platform.machine() in seccomp.ARCHITECTURES and sys.maxsize > 2**32
    try:
        is_linux = sys.platform == "linux" and is_known
        return seccomp.call("syscall", CREATE_RULESET, 0, 0, 1) if is_linux else 0
    except OSError:
        return 0


def readable() -> list[Path]:
    """Return the interpreter, its libraries and cartlab. `sys.path` may hold a whole clone."""
    prefixes = ("/", "/usr", sys.prefix, sys.base_prefix)
    paths = [
        *(Path(prefix, name) for prefix in prefixes for name in PROGRAM_FOLDERS),
        *(Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")),
        *(Path(each) for each in sys.path if each.endswith(("site-packages", "dist-packages"))),
        *map(Path, [*site.getsitepackages(), str(files("cartlab")), *SYSTEM_FILES]),
    ]
    return sorted({path.resolve() for path in paths if os.access(path, os.F_OK)})


def require(private: Iterable[Path]) -> None:
    """Refuse to go on if there is no sandbox, or if it would not hide these paths."""
    if not abi():
        raise RuntimeError(
            f"Nobody was graded, because this system has no sandbox (Linux's Landlock). {WAYS_ON}"
        )
    folders = readable()
    for path in private:
        for folder in filter(path.resolve().is_relative_to, folders):
            raise ValueError(
                f"Nobody was graded, because students' code could read {path}. It lies in "
                f"{folder}, which Python needs. Move it out of that folder."
            )


def restrict_files(rights_by_path: dict[str, int], version: int) -> None:
    known = (1 << RIGHTS_BY_ABI.get(version, 16)) - 1
    handled = struct.pack("QQQ", known, 0, SCOPES if version >= 6 else 0)
    ruleset = seccomp.call("syscall", CREATE_RULESET, handled, len(handled), 0)
    for path, rights in rights_by_path.items():
        handle = os.open(path, os.O_PATH)
        rights &= known if Path(path).is_dir() else EXECUTE | WRITE_FILE | READ_FILE
        seccomp.call("syscall", ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, handle), 0)
        os.close(handle)
    seccomp.forbid_new_privileges()
    seccomp.call("syscall", RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def keep_locks_in_memory() -> None:
    """Let `multiprocessing` make its locks without /dev/shm, which all programs share."""
    import _multiprocessing  # type: ignore[import-not-found]
    import multiprocessing.synchronize  # noqa: F401  (it reads a constant of the real class)

    rebuild, pages = _multiprocessing.SemLock._rebuild, []

    def lock(kind: int, value: int, most: int, *_: object) -> object:
        pages.append(mmap.mmap(-1, mmap.PAGESIZE))
        address = ctypes.addressof(ctypes.c_char.from_buffer(pages[-1]))
        seccomp.call("sem_init", address, 1, value)
        return rebuild(address, kind, most, None)

    vars(_multiprocessing)["SemLock"] = lock


def enter(scratch: str, folders: list[str], version: int) -> None:
    """Confine this process, which must have one thread, to reading `folders` and to `scratch`."""
    keep_locks_in_memory()
    rights = dict.fromkeys([*folders, "/proc/self"], EXECUTE | READ_FILE | READ_FOLDER)
    restrict_files(rights | {os.devnull: READ_FILE | WRITE_FILE, scratch: ~MAKE_DEVICES}, version)
    seccomp.call("capset", struct.pack("Ii", 0x20080522, 0), bytes(24))  # root loses its powers
    seccomp.install(seccomp.rules_for(version))
