import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from keras_absa.data.downloads import cache_dir, fetch
from keras_absa.errors import AbsaError

CONTENT = b"some bytes\n" * 100
SHA256 = hashlib.sha256(CONTENT).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.send_response(404 if self.path == "/absent" else 200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write(CONTENT[:50] if self.path == "/cut" else CONTENT)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("KERAS_ABSA_CACHE", str(tmp_path / "my caché"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("sha256", [SHA256, None])
def test_downloads_once_with_progress_on_stderr(server, sha256, capsys):
    paths = [fetch(f"{server.url}/file", sha256, "sets/file.txt") for _ in range(2)]
    assert paths == [cache_dir() / "sets/file.txt"] * 2
    assert paths[0].read_bytes() == CONTENT
    assert server.requests == ["/file"]
    printed = capsys.readouterr()
    assert printed.out == "" and "100%" in printed.err


def test_a_corrupt_cached_file_is_fetched_again(server):
    fetch(f"{server.url}/file", SHA256, "file").write_bytes(b"damaged")
    assert fetch(f"{server.url}/file", SHA256, "file").read_bytes() == CONTENT


@pytest.mark.parametrize(("path", "sha256"), [("absent", None), ("cut", None), ("file", "0" * 64)])
def test_a_failure_is_one_line_and_leaves_nothing(server, path, sha256):
    with pytest.raises(AbsaError, match="Could not download") as caught:
        fetch(f"{server.url}/{path}", sha256, "file")
    assert "\n" not in str(caught.value)
    assert list(cache_dir().iterdir()) == []


def test_a_cache_that_cannot_be_written(server):
    cache_dir().write_text("a file in the folder's place")
    with pytest.raises(AbsaError, match="Could not download"):
        fetch(f"{server.url}/file", SHA256, "file")
