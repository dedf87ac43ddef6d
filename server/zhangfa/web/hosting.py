"""The server behind `zhangfa serve`: cheroot, which has TLS and runs on Windows."""

import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from wsgiref.types import WSGIApplication

from cheroot.ssl.builtin import BuiltinSSLAdapter
from cheroot.wsgi import Server

from zhangfa.messages import Refusal

_THREADS = 16


class _Tls(BuiltinSSLAdapter):
    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        # cheroot shakes hands in its one accepting thread, where a silent client would stall all others.
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https", "HTTPS": "on"}


@contextmanager
def listening(app: WSGIApplication, host: str, port: int, tls: tuple[Path, Path] | None) -> Iterator[Server]:
    """`tls` is a certificate and its key. The server answers once its `serve` is called."""
    server = Server((host, port), app, _THREADS, server_name="Zhangfa", request_queue_size=socket.SOMAXCONN)
    server.max_request_header_size = 64 * 1024
    if tls:
        server.ssl_adapter = _load(*tls)
    try:
        server.prepare()
    except OSError as error:
        raise Refusal(
            "cannot_listen",
            f"Cannot listen on {host}:{port}. Zhangfa may be running already; if not, use --port. ({error})",
            f"无法监听 {host}:{port}。章法可能已在运行；否则请用 --port 另选端口。（{error}）",
        ) from error
    try:
        yield server
    finally:
        server.stop()


def _load(certificate: Path, key: Path) -> _Tls:
    try:
        return _Tls(str(certificate), str(key))
    except OSError as error:
        raise Refusal(
            "bad_certificate",
            f"{certificate} and {key} are not a PEM certificate and its key ({error}).",
            f"{certificate} 和 {key} 不是配对的 PEM 证书和私钥（{error}）。",
        ) from error
