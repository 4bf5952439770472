"""Call a function and keep only its result, so that a hidden test leaves no trace."""

import copy
import os
import pickle
import random
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")

# Windows has no fork, and the system libraries of macOS may crash after one.
CAN_FORK = sys.platform == "linux"
MOST_FORKS = 200  # their channels reach a worker in one message, which holds at most 253


def can_fork_now() -> bool:
    """A fork has no threads, so it would wait for ever on a thread pool that the student keeps."""
    return CAN_FORK and threading.active_count() == 1


def in_fork(call: Callable[[], T]) -> T:
    """Call it in a copy of this process. If the copy crashes, so does this process."""
    state, (reader, writer) = random.getstate(), os.pipe()
    if not (pid := os.fork()):
        try:
            random.setstate(state)  # a fork seeds it afresh
            with os.fdopen(writer, "wb") as pipe:
                pickle.dump(call(), pipe)
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        try:
            result = pickle.load(pipe)
        except EOFError:
            os._exit(1)
    os.waitpid(pid, 0)
    return result


def on_copies(call: Callable[[], T], namespace: dict[str, Any], shared: set[str]) -> T:
    """Call it on deep copies of the variables, then put the originals and random states back."""
    originals, state = dict(namespace), random.getstate()
    numpy_state = np.random.get_state()  # noqa: NPY002  (students do use the global generator)
    memo: dict[int, Any] = {}
    for name in originals.keys() - shared:
        with suppress(Exception):  # a module or an open file cannot be copied
            trial = dict(memo)
            namespace[name], memo = copy.deepcopy(originals[name], trial), trial
    try:
        return call()
    finally:
        namespace.clear()
        namespace.update(originals)
        random.setstate(state)
        np.random.set_state(numpy_state)  # noqa: NPY002


def isolated(call: Callable[[], T], namespace: dict[str, Any], shared: set[str]) -> T:
    """Return `call()`, and undo what it does to `namespace`, except to the objects in `shared`."""
    return in_fork(call) if can_fork_now() else on_copies(call, namespace, shared)
