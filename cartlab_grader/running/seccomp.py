"""A seccomp filter for what Landlock does not cover, on x86-64 and aarch64.

The bindings to libseccomp need a system package, so the few instructions are assembled here.
"""

import ctypes
import errno
import os
import platform
import struct
from typing import NamedTuple

ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}

# Each call's number on those two, from the kernel's unistd_64.h and asm-generic/unistd.h.
NUMBERS: dict[str, tuple[int, int | None]] = {
    "add_key": (248, 217),
    "bind": (49, 200),
    "bpf": (321, 280),
    "chmod": (90, None),
    "chown": (92, None),
    "clone": (56, 220),
    "connect": (42, 203),
    "fanotify_mark": (301, 263),
    "fchmod": (91, 52),
    "fchmodat": (268, 53),
    "fchown": (93, 55),
    "fchownat": (260, 54),
    "fcntl": (72, 25),
    "flock": (73, 32),
    "fremovexattr": (199, 16),
    "fsetxattr": (190, 7),
    "futimesat": (261, None),
    "getxattr": (191, 8),
    "inotify_add_watch": (254, 27),
    "ioctl": (16, 29),
    "ioprio_set": (251, 30),
    "keyctl": (250, 219),
    "kill": (62, 129),
    "lchown": (94, None),
    "lgetxattr": (192, 9),
    "listxattr": (194, 11),
    "llistxattr": (195, 12),
    "lremovexattr": (198, 15),
    "lsetxattr": (189, 6),
    "mq_open": (240, 180),
    "mq_unlink": (241, 181),
    "msgctl": (71, 187),
    "msgget": (68, 186),
    "msgrcv": (70, 188),
    "msgsnd": (69, 189),
    "open": (2, None),
    "openat": (257, 56),
    "perf_event_open": (298, 241),
    "prlimit64": (302, 261),
    "process_vm_readv": (310, 270),
    "process_vm_writev": (311, 271),
    "ptrace": (101, 117),
    "removexattr": (197, 14),
    "request_key": (249, 218),
    "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240),
    "sched_setaffinity": (203, 122),
    "sched_setattr": (314, 274),
    "sched_setparam": (142, 118),
    "sched_setscheduler": (144, 119),
    "semctl": (66, 191),
    "semget": (64, 190),
    "semop": (65, 193),
    "semtimedop": (220, 192),
    "setns": (308, 268),
    "setpgid": (109, 154),
    "setpriority": (141, 140),
    "setsid": (112, 157),
    "setxattr": (188, 5),
    "shmat": (30, 196),
    "shmctl": (31, 195),
    "shmget": (29, 194),
    "socket": (41, 198),
    "socketpair": (53, 199),
    "syslog": (103, 116),
    "tgkill": (234, 131),
    "tkill": (200, 130),
    "truncate": (76, 45),
    "unshare": (272, 97),
    "userfaultfd": (323, 282),
    "utime": (132, None),
    "utimensat": (280, 88),
    "utimes": (235, None),
}
# Later calls, io_uring's among them, are all "not implemented", and libc then uses older ones.
FIRST_NEW_CALL, FACCESSAT2 = 424, 439

LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
ALLOW, FAIL, KILL = 0x7FFF0000, 0x00050000, 0x80000000
PRETEND = 0  # the call does nothing, and reports no error

Instruction = tuple[int, int, int, int]


class Rule(NamedTuple):
    """Calls that are not made, and the error that they give.

    With `argument`, only if that argument's bits in `mask` are in `when`, or are not in `unless`.
    """

    calls: str
    error: int = errno.EPERM
    argument: int | None = None
    when: tuple[int, ...] = ()
    unless: tuple[int, ...] = ()
    mask: int = 0xFFFFFFFF


ALWAYS = [
    Rule("socket connect bind"),
    # asyncio needs a joined pair of Unix streams, which can reach nothing else.
    Rule("socketpair", argument=0, unless=(1,)),
    Rule("socketpair", argument=1, unless=(1,), mask=0xF),
    # An error here would stop `shutil.copy` and `unzip` in the scratch folder.
    Rule("chmod fchmod fchmodat chown fchown lchown fchownat", PRETEND),
    Rule("utime utimes futimesat utimensat", PRETEND),
    Rule("setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr", errno.ENOTSUP),
    Rule("getxattr lgetxattr listxattr llistxattr", errno.ENOTSUP),
    # TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX and FIOCLEX. Others can set a file's flags.
    Rule("ioctl", errno.ENOTTY, 1, unless=(0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)),
    Rule("ptrace process_vm_readv process_vm_writev perf_event_open bpf userfaultfd syslog"),
    Rule("prlimit64 sched_setaffinity", argument=0, unless=(0,)),
    Rule("setpriority ioprio_set sched_setscheduler sched_setparam sched_setattr", PRETEND),
    # Each of these could carry text to another student's process, or to a later run.
    Rule("shmget shmat shmctl semget semop semtimedop semctl msgget msgsnd msgrcv msgctl"),
    Rule("mq_open mq_unlink add_key request_key keyctl inotify_add_watch fanotify_mark"),
    Rule("flock", PRETEND),
    Rule("fcntl", PRETEND, 1, when=(6, 7, 37, 38, 1024, 1026)),  # locks, leases and F_NOTIFY
    # Every process stays in the worker's group, so that one signal ends them all.
    Rule("setsid setpgid", PRETEND),
    Rule("unshare setns"),
    Rule("clone", argument=0, unless=(0,), mask=0x7E020000),  # the CLONE_NEW flags
]


def rules_for(abi: int) -> list[Rule]:
    """Return the rules that a process needs beside this version of Landlock."""
    rules = list(ALWAYS)
    if abi < 3:
        # Opening with O_TRUNC empties a file, even without opening it for writing.
        rules += [
            Rule("truncate"),
            Rule("open", argument=1, when=(0o1000, 0o1003), mask=0o1003),
            Rule("openat", argument=2, when=(0o1000, 0o1003), mask=0o1003),
        ]
    if abi < 6:
        rules += [
            Rule("kill tgkill", argument=0, unless=(os.getpid(),)),
            Rule("tkill rt_sigqueueinfo rt_tgsigqueueinfo"),
            Rule("fcntl", argument=1, when=(8, 15)),  # F_SETOWN and F_SETOWN_EX ask for SIGIO
        ]
    return rules


def instructions(rule: Rule, number: int) -> list[Instruction]:
    """Return code that refuses the call, or else goes on to the instruction after it."""
    body: list[Instruction] = []
    if rule.argument is not None:
        body += [(LOAD, 0, 0, 16 + 8 * rule.argument), (AND, 0, 0, rule.mask)]
        values = rule.when or rule.unless
        body += [(IF_EQUAL, len(values) - at, 0, value) for at, value in enumerate(values)]
        if rule.when:
            body.append((IF_AT_LEAST, 1, 1, 0))
    body.append((RETURN, 0, 0, FAIL | rule.error))
    return [(LOAD, 0, 0, 0), (IF_EQUAL, 0, len(body), number), *body]


def program(rules: list[Rule], machine: str) -> list[Instruction]:
    column = list(ARCHITECTURES).index(machine)
    code = [
        (LOAD, 0, 0, 4),
        (IF_EQUAL, 1, 0, ARCHITECTURES[machine]),
        (RETURN, 0, 0, KILL),  # a 32-bit call has other numbers
        (LOAD, 0, 0, 0),
        (IF_EQUAL, 2, 0, FACCESSAT2),
        (IF_AT_LEAST, 0, 1, FIRST_NEW_CALL),
        (RETURN, 0, 0, FAIL | errno.ENOSYS),
    ]
    for rule in rules:
        for name in rule.calls.split():
            if (number := NUMBERS[name][column]) is not None:
                code += instructions(rule, number)
    return [*code, (RETURN, 0, 0, ALLOW)]


def call(function: str, *arguments: int | bytes) -> int:
    """Call a function of libc, and raise OSError if it fails."""
    typed = (ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
    if (result := getattr(ctypes.CDLL(None, use_errno=True), function)(*typed)) < 0:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")
    return result


def forbid_new_privileges() -> None:
    call("prctl", 38, 1, 0, 0, 0)  # PR_SET_NO_NEW_PRIVS


def install(rules: list[Rule]) -> None:
    """Filter the calls of this thread, and of all that it starts, for good."""
    code = program(rules, platform.machine())
    packed = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *each) for each in code))
    forbid_new_privileges()
    header = struct.pack("HP", len(code), ctypes.addressof(packed))
    call("prctl", 22, 2, header, 0, 0)  # PR_SET_SECCOMP, SECCOMP_MODE_FILTER
