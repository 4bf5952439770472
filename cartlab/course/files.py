"""Write a file whole or not at all."""

import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, content: str | bytes) -> None:
    """Write bytes, or text as UTF-8 with its line endings as they are, and make the folder.

    After a full disk, a kill or a second writer, the file has all of its old content or all of a
    new one. It keeps its permissions, and a link to it stays a link.
    """
    data = content.encode() if isinstance(content, str) else content
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    # A kill can leave the draft behind. With the dot, nothing copies or publishes it.
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(OSError):
            draft.unlink()
