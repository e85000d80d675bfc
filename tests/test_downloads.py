import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import fetch as script
import pytest

from course_lib.data.downloads import ARCHIVES, DownloadError, fetch
from course_lib.teaching.fetch_panel import FetchPanel

CONTENT = bytes(range(256)) * 4000


class Host(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        body = b"<html>Sign in</html>" if self.path == "/page" else CONTENT
        self.send_response(404 if self.path == "/dead" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:1000] if self.path in ("/cut", "/dead") else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Point every set at a server on loopback."""
    server = HTTPServer(("127.0.0.1", 0), Host)
    server.requests = 0
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("COURSE_DATA", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def at(path):
        url, checksum = f"http://127.0.0.1:{server.server_port}/{path}", hashlib.sha256(CONTENT).hexdigest()
        for name, archive in list(ARCHIVES.items()):
            monkeypatch.setitem(ARCHIVES, name, replace(archive, url=url, checksum=checksum))
        return server

    yield at
    server.shutdown()
    server.server_close()


def test_the_script_shows_terms_and_progress_and_fetches_once(serve, tmp_path, capsys):
    server = serve("good")
    script.main(["orl", "--yes"])
    script.main(["orl"])
    printed = capsys.readouterr()
    assert "AT&T" in printed.out
    assert "100%" in printed.err
    assert (tmp_path / "att_faces.zip").read_bytes() == CONTENT
    assert server.requests == 1


def test_declining_the_terms_fetches_nothing(serve, monkeypatch):
    server = serve("good")
    monkeypatch.setattr("builtins.input", lambda _: "")
    with pytest.raises(SystemExit, match="not fetched"):
        script.main(["orl"])
    assert server.requests == 0


@pytest.mark.parametrize("fault", ["dead", "cut", "page"])
def test_a_failure_leaves_nothing_and_says_what_to_do(serve, tmp_path, fault):
    serve(fault)
    with pytest.raises(DownloadError, match=r"by hand, get att_faces\.zip") as caught:
        fetch("orl", progress=False)
    assert str(tmp_path) in str(caught.value)
    assert list(tmp_path.iterdir()) == []


def test_the_button_fails_politely_then_succeeds(serve, tmp_path):
    server, panel = serve("page"), FetchPanel()
    assert server.requests == 0
    panel.buttons["orl"].click()
    assert "by hand" in panel.messages["orl"].value
    assert not panel.buttons["orl"].disabled
    serve("good")
    panel.buttons["orl"].click()
    assert (tmp_path / "att_faces.zip").read_bytes() == CONTENT
    assert panel.bars["orl"].value == 1
