"""Waitress, set up to hold many long streams, to give its errors as JSON and to stop quickly.

This module subclasses waitress's internals, so `pyproject.toml` holds waitress to one minor version.
"""

import copy
import errno
import json
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.buffers import FileBasedBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser, ParsingError
from waitress.server import create_server
from waitress.task import ErrorTask, WSGITask

from companion.base.background.jobs import MOST_WAITING, asker_has_gone
from companion.base.text import Phrase
from companion.errors import BadInput
from companion.server.requests import MAX_BOARD_BYTES, MAX_BODY_BYTES
from companion.server.service.backup_file import free_bytes
from companion.server.streams import MAX_STREAMS, MAX_UNSENT_BYTES

REQUEST_THREADS = 24
MAX_CONNECTIONS = 500
MAX_CONNECTIONS_AN_ADDRESS = 150
MAX_HEADER_BYTES = 32 * 1024
_SOCKET_BUFFER_BYTES = 64 * 1024
_VANISHED_MILLISECONDS = 20_000
_DRAIN_SECONDS = 3.0
_TLS_HELLO = b"\x16"


def listen(host: str, port: int) -> socket.socket:
    """Takes the port before anything else is touched, so that a port in use changes nothing."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        causes: dict[int | None, str] = {
            errno.EADDRINUSE: f"Port {port} is already in use; choose another --port.",
            errno.EACCES: f"This user may not listen on port {port}; choose a --port above 1023.",
        }
        otherwise = f"The table cannot listen on {host!r}, which is not an address of this machine."
        raise BadInput(causes.get(getattr(error, "errno", None), otherwise)) from error
    # Each connection inherits these: a phone that stops reading shows soon, and one that vanishes is let go.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SOCKET_BUFFER_BYTES)
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _VANISHED_MILLISECONDS)
    return listener


class _Parser(HTTPRequestParser):
    """Waitress stores a whole body before the app sees the request, so a host's higher limit is set here."""

    path: str
    body_rcv: Any
    is_backup = False

    def __init__(self, adj: Adjustments, server: Any, sender: str) -> None:
        super().__init__(adj)
        self._server, self._sender = server, sender

    def parse_header(self, header_plus: bytes) -> None:
        try:
            super().parse_header(header_plus)
        except ValueError as error:  # Waitress would hang up without an answer.
            raise ParsingError(str(error)) from error
        is_restore = (str(self.command), self.path) == ("POST", "/api/restore")
        is_large = self.chunked or self.content_length >= MAX_BODY_BYTES
        if not (is_large and (is_restore or self.path.startswith("/api/boards"))):
            return
        server, headers = self._server, self.headers
        if not server.is_host(headers.get("AUTHORIZATION", ""), headers.get("COOKIE", ""), self._sender):
            return
        self.is_backup, self.adj = is_restore, copy.copy(self.adj)
        if not is_restore:
            self.adj.max_request_body_size = MAX_BOARD_BYTES
            return
        with suppress(OSError):  # A backup waits in the data folder: a Pi's temporary one may be in memory.
            file: Any = tempfile.TemporaryFile(dir=server.data)  # noqa: SIM115
            self.body_rcv.buf = FileBasedBuffer(file)
            self.adj.max_request_body_size = free_bytes(server.data) // 2  # It must be unpacked too.


class _Task(WSGITask):
    def get_environment(self) -> Any:
        environment: Any = super().get_environment()
        environment["companion.connection"] = self.channel
        return environment


class _Refusal(ErrorTask):
    """What waitress turns away itself gets the same JSON as every other error."""

    request: Any
    channel: Any

    def execute(self) -> None:
        error, limit = self.request.error, self.request.adj.max_request_body_size
        if error.code != 413:
            phrase = Phrase("error.request.unreadable", cause=error.reason)
        elif self.request.is_backup:
            phrase = Phrase("error.backup.too_large", limit=limit // 2**20)
        else:
            phrase = Phrase("refusal.too_large", limit=limit // 1024)
        body = json.dumps({"error": str(phrase), "say": phrase.to_json()}).encode()
        self.status = "400 Bad Request" if error.code == 501 else f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json")]
        self.set_close_on_finish()
        self.channel.refused = True
        self.content_length = len(body)
        self.write(body)


class _Drain(wasyncore.dispatcher):
    """Reads and discards the rest of a refused request.

    Closing a socket that has unread data resets the connection, and the sender would never see the refusal.
    """

    def __init__(self, connection: socket.socket, sockets: Any) -> None:
        connection.shutdown(socket.SHUT_WR)
        super().__init__(connection.dup(), sockets)
        self._until = time.monotonic() + _DRAIN_SECONDS

    def writable(self) -> bool:
        return time.monotonic() > self._until

    def handle_read(self) -> None:
        with suppress(BlockingIOError):
            self.recv(65536)

    def handle_write(self) -> None:
        self.close()

    handle_close = handle_error = handle_write


class _Connection(HTTPChannel):
    """One socket to a phone. A route finds it in its request's environ, as "companion.connection"."""

    server: Any
    socket: Any
    task_class = _Task
    error_task_class = _Refusal
    refused = False

    def __init__(self, server: Any, *args: Any, **keywords: Any) -> None:
        """Hangs up on a device that has too many connections, so that it cannot keep the phones out."""
        super().__init__(server, *args, **keywords)
        senders = [each.addr[0] for each in server.active_channels.values()]
        if senders.count(self.addr[0]) > MAX_CONNECTIONS_AN_ADDRESS:
            self.drop()

    def parser_class(self, adj: Adjustments) -> _Parser:  # type: ignore[override]
        return _Parser(adj, self.server, self.addr[0])

    @property
    def own_address(self) -> tuple[str, int]:
        """The address and port of this machine that the other end has connected to."""
        return self.socket.getsockname()[:2]  # type: ignore[no-any-return]

    def received(self, data: bytes) -> bool:
        """A browser that tries https first falls back to http as soon as the connection closes."""
        if self.request is None and data.startswith(_TLS_HELLO):
            self.drop()
            return False
        return super().received(data)

    def handle_close(self) -> None:
        if self.refused and self.socket:
            self.refused = False
            with suppress(OSError):
                _Drain(self.socket, self._map)  # type: ignore[attr-defined]
        super().handle_close()

    def drop(self) -> None:
        """Hangs up now. Waitress alone would wait until it can write, which a stalled phone never allows."""
        self.will_close = True
        with suppress(OSError, AttributeError):
            self.socket.shutdown(socket.SHUT_RDWR)


class _RequestThreads(ThreadPoolExecutor):
    """Waitress's own pool starts every thread at once, and there is one for each stream that may open."""

    def add_task(self, task: HTTPChannel) -> None:
        with suppress(RuntimeError):  # The table is stopping.
            self.submit(task.service)

    def finish(self, seconds: float) -> None:
        """Takes no more requests, and gives those under way a moment to be answered."""
        waiter = threading.Thread(target=self.shutdown, kwargs={"cancel_futures": True}, daemon=True)
        waiter.start()
        waiter.join(seconds)


class WebServer:
    """Requests wait until `serve` gives the server an app, and again after `hold`."""

    def __init__(self, listener: socket.socket, data: Path) -> None:
        self._app: WSGIApplication | None = None
        self._changed = threading.Condition()
        self._is_held = False
        self._under_way: set[int] = set()
        self._pool = _RequestThreads(MAX_STREAMS + MOST_WAITING + REQUEST_THREADS, "request")
        self._sockets: dict[int, Any] = {}
        server: Any = create_server(
            self._respond,
            map=self._sockets,
            sockets=[listener],
            _dispatcher=self._pool,  # type: ignore[arg-type]
            connection_limit=MAX_CONNECTIONS,
            channel_request_lookahead=1,  # Lets a stream or a job see that its phone has gone.
            channel_timeout=30,
            cleanup_interval=5,
            outbuf_high_watermark=2 * MAX_UNSENT_BYTES,  # A stream gives up before it could block here.
            max_request_body_size=MAX_BODY_BYTES,
            max_request_header_size=MAX_HEADER_BYTES,
            asyncore_use_poll=True,
            log_socket_errors=False,
            ident="Companion",
        )
        server.channel_class, server.data = _Connection, data
        self._server = server
        self._thread = threading.Thread(target=self._server.run, name="web", daemon=True)

    def serve(self, app: WSGIApplication, is_host: Callable[[str, str, str], bool]) -> None:
        """`is_host` is given a request's Authorization and Cookie headers, and its sender's address."""
        self._app, self._server.is_host = app, is_host
        self._release()
        if self._thread.ident is None:
            self._thread.start()

    def hold(self, seconds: float) -> None:
        """Makes new requests wait, and gives the others that are under way this long to finish."""
        with self._changed:
            self._is_held = True
            self._changed.wait_for(lambda: self._under_way <= {threading.get_ident()}, seconds)

    def _release(self) -> None:
        with self._changed:
            self._is_held = False
            self._changed.notify_all()

    def _respond(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self._changed:
            self._changed.wait_for(lambda: not self._is_held)
            self._under_way.add(threading.get_ident())
        asker_has_gone.set(environ["waitress.client_disconnected"])
        try:
            assert self._app
            return self._app(environ, start_response)
        finally:
            with self._changed:
                self._under_way.discard(threading.get_ident())
                self._changed.notify_all()

    def is_alive(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        self._release()  # The process waits for the request threads as it ends, so none may be held.
        self._pool.finish(0.3)
        if self._thread.is_alive():
            with suppress(OSError):  # A request may wake the web thread first, which then closes the trigger.
                self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._sockets, ignore_all=True))
            self._thread.join(0.3)
        else:
            wasyncore.close_all(self._sockets, ignore_all=True)
