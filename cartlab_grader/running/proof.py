"""Try the sandbox on a file and a socket that are made for the purpose, before it is trusted."""

import os
import socket
import tempfile
from collections.abc import Callable
from pathlib import Path

from cartlab_grader.running.sandbox import WAYS_ON
from cartlab_grader.shared import Failure, Step

REFUSED = "import os, socket\ntry:\n    {}\nexcept PermissionError:\n    pass\nelse:\n    assert 0"


def prove(run: Callable[[list[Step]], dict[str, Failure]]) -> None:
    """Raise an error unless the code that `run` runs is refused each thing."""
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as server:
        path = Path(folder, "private")
        path.write_bytes(b"private")
        before, name, address = path.stat(), repr(str(path)), server.getsockname()
        attempts = {
            "read a file": f"open({name})",
            "list a folder": f"os.listdir({folder!r})",
            "write a file": f"open({name}, 'a')",
            "empty a file": f"os.truncate({name}, 0)",
            "connect by TCP": f"socket.socket().connect({address})",
            "send by UDP": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'', {address})",
            "signal the grader": f"os.kill({os.getpid()}, 0)",
            "read the grader's environment": f"open('/proc/{os.getpid()}/environ')",
        }
        steps = [Step(what, REFUSED.format(code)) for what, code in attempts.items()]
        change = f"os.chmod({name}, 0o400); os.utime({name}, (0, 0))"
        failed = list(run([*steps, Step("change a file", change)]))
        if (path.stat().st_mode, path.stat().st_mtime) != (before.st_mode, before.st_mtime):
            failed.append("change a file's permissions or date")
    if failed:
        raise RuntimeError(
            "Nobody was graded, because the sandbox failed its test. It did not refuse to: "
            f"{', '.join(failed)}. {WAYS_ON}"
        )
