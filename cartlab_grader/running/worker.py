"""The process in which one student's code runs, with no Jupyter kernel around the shell.

It obeys the grader's orders one at a time. The first says where to work. Each later one is to run
a step and say how it failed, to run it and give only a verdict's number, or to leave a fork
waiting on a channel of its own.
"""

import json
import os
import random
import sys
import tempfile
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from cartlab_grader.running import guard, isolation, sandbox
from cartlab_grader.running.shell import Shell
from cartlab_grader.shared import PATCHED, Failure, Step


def settle(order: dict[str, Any], shell: Shell) -> None:
    """Move into the scratch folder and the sandbox."""
    folder = order["folder"]
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    os.chdir(Path(folder, "work"))
    sys.path.insert(0, "")
    os.environ.clear()
    os.environ.update(order["environment"])
    tempfile.tempdir = None
    if order["sandbox"]:
        sandbox.enter(folder, *order["sandbox"])
    shell.runs_commands, shell.home_dir = bool(order["sandbox"]), folder
    shell.user_ns["_dh"][:] = [Path.cwd()]


def number_of(failure: Failure, verdicts: list[list[str]]) -> int:
    """Return the place of the verdict that says most about this failure."""
    kind, general = failure.kind, verdicts[0][0]
    messages = failure.message, failure.message.partition("\n")[0]  # a diagnosis may follow a hint
    wanted = [[kind, each, ""] for each in messages if each]
    wanted += [[general, "", failure.cause], [kind, "", ""]]
    return next((verdicts.index(each) for each in wanted if each in verdicts[1:]), 0)


def fork() -> int | None:
    """Return what `os.fork` does, or None if a fork could not stand in for this process."""
    state = random.getstate()
    try:
        pid = os.fork() if isolation.can_fork_now() else None
    except OSError:
        return None
    random.setstate(state)  # a fork seeds it afresh
    return pid


def work(shell: Shell, restore: Callable[[str], bool], channels: list[int], writing: int) -> None:
    """Obey the orders on the first channel. Each of the others is for one fork."""
    reading, *spare = channels
    for each in channels:
        os.set_inheritable(each, False)
    orders, replies = os.fdopen(reading, "rb"), os.fdopen(writing, "wb", closefd=False)

    def reply(order: dict[str, Any], value: object) -> None:
        replies.write(f"\n{order['token']}{json.dumps(value)}\n".encode())
        replies.flush()

    order = json.loads(orders.readline())
    try:
        settle(order, shell)
    except Exception as error:
        return reply(order, str(error))
    own_pid, is_fork = os.getpid(), False
    reply(order, None)
    while line := orders.readline():
        order = json.loads(line)
        if "fork" not in order:
            step = Step(**order["step"])
            test = "" if step.owner in ("student", "given") else step.imports + step.source
            restore(test)
            is_last = is_fork and step.owner == "hidden"
            failure = shell.run_hidden(step) if is_last else shell.run(step)
            if restore(test) and test:
                failure = Failure(PATCHED)
            guard.unshadow(shell)
            if os.getpid() != own_pid:  # the notebook forked, and its copy has come back here
                os._exit(0)
            if failure and "verdicts" in order:
                reply(order, number_of(failure, order["verdicts"]))
            else:
                reply(order, failure and asdict(failure))
        elif (pid := fork()) == 0:
            orders.close()
            channel, own_pid, is_fork = spare[order["fork"]], os.getpid(), True
            orders, replies = os.fdopen(channel, "rb"), os.fdopen(channel, "wb", closefd=False)
        else:
            os.close(spare[order["fork"]])
            reply(order, {"pid": pid, "skipped": shell.skipped})
