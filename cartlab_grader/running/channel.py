"""The grader's end of the line to one process, which may run a student's code."""

import json
import secrets
from contextlib import suppress
from threading import Thread
from typing import IO, Any

LONGEST_LINE = 100_000


class Channel:
    """Sends one order at a time, as a line of JSON, and waits for its reply in a thread.

    A reply starts with its order's random token. Whatever else the notebook writes is dropped.
    """

    def __init__(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        self.reader, self.writer = reader, writer
        self.thread: Thread | None = None

    def send(self, order: dict[str, Any]) -> tuple[Thread, list[Any]]:
        """Return a thread, and a list that holds the reply, if one came, when the thread ends."""
        token, replies = secrets.token_hex(16), []

        def exchange() -> None:
            with suppress(OSError, ValueError, RecursionError):
                self.writer.write(json.dumps(order | {"token": token}).encode() + b"\n")
                self.writer.flush()
                while line := self.reader.readline(LONGEST_LINE):
                    if line.startswith(token.encode()):
                        replies.append(json.loads(line[len(token) :]))
                        return

        self.thread = Thread(target=exchange, daemon=True)
        self.thread.start()
        return self.thread, replies

    def close(self) -> None:
        if self.thread:
            self.thread.join(1)
            if self.thread.is_alive():  # without a sandbox, a stray process may hold the other end
                return
        for file in (self.reader, self.writer):
            with suppress(OSError):
                file.close()
