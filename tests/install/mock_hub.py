"""A model hub on this machine's loopback, which gives one folder's files under any model's name."""

import hashlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_COMMIT = "0" * 40


@contextmanager
def mock_hub(folder, on_request):
    """Gives its port. `on_request` gets the method, path and headers before the client has an answer."""
    files = {file.name: file.read_bytes() for file in folder.iterdir()}

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            on_request(self.command, self.path, self.headers)
            path = self.path.partition("?")[0]
            body = files.get(path.rpartition("/")[2]) if "/resolve/" in path else _listing(path, files)
            self.send_response(404 if body is None else 200)
            self.send_header("X-Repo-Commit", _COMMIT)
            if body is None:
                self.send_header("X-Error-Code", "EntryNotFound")
            else:
                self.send_header("ETag", hashlib.sha256(body).hexdigest())
            self.send_header("Content-Length", str(len(body or b"")))
            self.end_headers()
            if body and self.command != "HEAD":
                self.wfile.write(body)

        do_GET = do_HEAD = do_POST = do_PUT = answer

        def log_message(self, *_):
            """It would print each request."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def _listing(path, files):
    if path.endswith(("/tree/main", f"/tree/{_COMMIT}")):
        tree = [{"type": "file", "path": name, "size": len(data), "oid": ""} for name, data in files.items()]
        return json.dumps(tree).encode()
    if "/tree/" in path:
        return None
    siblings = [{"rfilename": name} for name in files]
    return json.dumps({"id": "a/b", "sha": _COMMIT, "siblings": siblings}).encode()
