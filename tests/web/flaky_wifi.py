"""A network that fails as a home's Wi-Fi does."""

import contextlib
import socket
import threading
from types import SimpleNamespace
from urllib.parse import urlsplit


class FlakyWifi:
    """A proxy to the table whose connections can go silent without closing, as they do on a locked phone."""

    def __init__(self, table):
        self._target = ("127.0.0.1", urlsplit(table.url).port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._links = []
        self.streams = []
        self.is_up = True
        self.loses_answers = False
        """While this is set, a POST gets to the table, and its connection breaks as the answer comes."""
        self._flowing = threading.Event()
        self._flowing.set()
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                ends = self._listener.accept()[0], socket.create_connection(self._target)
                link = SimpleNamespace(ends=ends, alive=self.is_up, has_posted=False)
                self._links.append(link)
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=self._forward, args=(link, *pair), daemon=True).start()

    def _forward(self, link, source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if data.startswith(b"GET /api/events"):
                    self.streams.append(link)
                if source is link.ends[0]:
                    link.has_posted |= data.startswith(b"POST")
                elif link.has_posted and self.loses_answers:
                    break
                self._flowing.wait()
                if link.alive:
                    sink.sendall(data)
            if link.alive:
                sink.shutdown(socket.SHUT_WR)

    def silence(self, only_streams=False):
        for link in self.streams if only_streams else self._links:
            link.alive = False

    def hang_up_silent(self):
        """Ends the connections that went silent, as a phone does when it joins the network again."""
        for link in self._links:
            if not link.alive:
                with contextlib.suppress(OSError):
                    link.ends[0].shutdown(socket.SHUT_RDWR)

    @contextlib.contextmanager
    def stalled(self):
        """Holds back everything that is sent meanwhile, and then delivers it in one burst."""
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    def close(self):
        for end in (self._listener, *(end for link in self._links for end in link.ends)):
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()
