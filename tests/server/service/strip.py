"""The far end of a DDP link."""

import socket


class Strip:
    def __init__(self):
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", 0))
        self.socket.setblocking(False)
        self.spec = f"ddp:127.0.0.1:{self.socket.getsockname()[1]}"
        self._frame = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def latest(self):
        try:
            while True:
                self._frame = self.socket.recv(2000)[10:]
        except BlockingIOError:
            return self._frame
