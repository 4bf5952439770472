"""A file is written whole or not at all."""

import os
import subprocess
import sys

import pytest

from cartlab.course.files import write_whole

posix = pytest.mark.skipif(os.name != "posix", reason="needs permissions, links and limits")


def test_text_is_utf8_with_its_own_line_endings(tmp_path):
    write_whole(tmp_path / "new" / "file", "é\r\n\n")
    assert (tmp_path / "new" / "file").read_bytes() == b"\xc3\xa9\r\n\n"
    assert list(tmp_path.glob("new/*")) == [tmp_path / "new" / "file"]


@posix
def test_a_new_file_has_the_ordinary_permissions_and_an_old_one_keeps_its_own(tmp_path):
    ordinary, path, link = tmp_path / "ordinary", tmp_path / "file", tmp_path / "link"
    ordinary.touch()
    write_whole(path, b"old")
    assert path.stat().st_mode == ordinary.stat().st_mode
    path.chmod(0o640)
    link.symlink_to(path)
    write_whole(link, b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o640)


@posix
@pytest.mark.parametrize("handler", ["SIG_IGN", "SIG_DFL"], ids=["failed", "killed"])
def test_a_write_that_stops_halfway_leaves_the_old_file(tmp_path, handler):
    path = tmp_path / "file"
    path.write_text("old")
    program = f"""
import pathlib, resource, signal
from cartlab.course.files import write_whole
signal.signal(signal.SIGXFSZ, signal.{handler})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
write_whole(pathlib.Path({str(path)!r}), "new" * 100)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert path.read_text() == "old"
    if handler == "SIG_IGN":
        assert f"File too large: {str(path)!r}" in run.stderr
        assert list(tmp_path.iterdir()) == [path]
    else:
        assert run.returncode < 0
