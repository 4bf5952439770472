"""The server answers its own page and nothing else, and the command can be stopped in any way."""

import json
import signal
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest

from cartlab_grader.results.folder import locked
from tests.support.classroom import grade, read_grades

OTHER = "https://example.org"


def call(url, request=None, path=None, **headers):
    """Send a request to the server at `url`. A header of None is left out."""
    address = urlsplit(url)
    usual = {"Origin": f"http://{address.netloc}"} if request else {}
    headers = usual | {name.replace("_", "-"): value for name, value in headers.items()}
    connection = HTTPConnection(address.netloc)
    connection.request(
        "POST" if request else "GET",
        path or address.path,
        request and json.dumps(request),
        {name: value for name, value in headers.items() if value},
    )
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def first_key(url):
    answer = json.loads(call(url, {"action": "go", "step": "left"}).body)["answer"]
    return {"action": "line", "line": 0, "earned": 3} | answer


def test_a_request_from_anywhere_else_is_refused_and_changes_nothing(url, out):
    key, files = first_key(url), sorted((out / "records").iterdir())
    before, port = [path.read_bytes() for path in files], urlsplit(url).port
    for other in [
        {"path": "/"},
        {"path": "/main.js"},
        {"path": urlsplit(url).path[:-2] + "/"},
        {"Host": f"example.org:{port}", "Origin": f"http://example.org:{port}"},
        {"Host": f"example.org:{port}", "Origin": None, "Sec_Fetch_Dest": "document"},
        {"Origin": OTHER},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:8888"},
        {"Referer": f"{OTHER}/"},
        {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "iframe"},
        {"Sec_Fetch_Site": "same-site"},
    ]:
        assert [call(url, each, **other).status for each in (None, key)] == [403, 403], other
    assert call(url, key, Origin=None).status == 403
    assert [path.read_bytes() for path in files] == before
    assert call(url, key).status == 200 and [path.read_bytes() for path in files] != before


def test_the_address_can_be_clicked_and_the_page_cannot_be_framed_or_give_it_away(url):
    page = call(url, Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document", Referer=OTHER)
    assert page.status == 200
    policy = page.headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in policy and "script-src 'self';" in policy
    assert page.headers["Referrer-Policy"] == "same-origin"


def test_only_the_pages_own_files_are_served(url):
    names = ("main.js", "mark.css", "../server.py", "grades.csv")
    statuses = [call(url, path=urlsplit(url).path + name).status for name in names]
    assert statuses == [200, 200, 404, 404]


def test_a_bad_request_gets_a_sentence_and_a_busy_folder_a_retry(url, out):
    key = first_key(url)
    for request in ([1], {"action": "dance"}, key | {"line": 9}, key | {"action": "undo"}):
        response = call(url, request)
        assert response.status == 400 and json.loads(response.body)["error"]
    with locked(out):
        assert call(url, key).status == 503


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGHUP", "SIGKILL"])
def test_the_command_listens_on_the_loopback_address_and_keeps_its_marks(paper, out, stop):
    command = [sys.executable, "-m", "cartlab.course", "mark", "quiz", "--out", "out"]
    with psutil.Popen([*command, "--no-browser"], cwd=out.parent, stdout=subprocess.PIPE) as run:
        try:
            url = run.stdout.readline().decode().split()[-1]
            assert [each.laddr.ip for each in run.net_connections()] == ["127.0.0.1"]
            key = first_key(url)
            key |= json.loads(call(url, key).body)["answer"] | {"line": 1, "earned": 1}
            assert call(url, key).status == 200
        finally:
            run.send_signal(getattr(signal, stop))
        said = run.communicate()[0].decode()
    assert ("--gradebook" in said) == (stop != "SIGKILL")
    rows = grade(paper, None, out) if stop == "SIGKILL" else read_grades(out)
    assert "4" in [row["essay"] for row in rows.values()]
