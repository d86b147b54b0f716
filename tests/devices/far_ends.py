"""What stands at the other end of the drivers in tests: a pty behind a symlink, and a rig with its inputs."""

import os
import select
import threading
import time
import tty

from companion.base.health import Health
from companion.base.settings import Settings
from companion.devices.rig import Rig

UNCHANGED = {"brightness": 100, "gamma": 1.0, "current_limit_ma": 20_000}


def until(condition, seconds=15):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.003)
    return result


class Bench:
    """A rig whose colours pass unchanged unless the test says otherwise."""

    def __init__(self, data, **settings):
        self.health, self.throws, self.presses = Health(), [], []
        self.settings = Settings(data=data, **(UNCHANGED | settings))
        self.rig = Rig(self.settings, self.health, on_throw=self.throws.append, on_button=self.presses.append)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.rig.close()
        assert not [part for part in self.health.faults() if part.startswith("thread:")]

    def faults(self):
        return " ".join(map(str, self.health.faults().values()))

    def reports(self):
        return " ".join(entry["text"] for entry in self.health.to_json())


class Cable:
    """A serial device that can be unplugged, and comes back under a new name behind the same symlink."""

    def __init__(self, link):
        self.link = link
        self.fd = None

    def plug(self):
        self.fd, self._near = os.openpty()
        tty.setraw(self._near)
        self.link.symlink_to(os.ttyname(self._near))
        return self

    def unplug(self):
        if self.fd is not None:
            self.link.unlink()
            os.close(self._near)
            os.close(self.fd)
            self.fd = None

    def write(self, data):
        os.write(self.fd, data)

    def read(self, seconds=0.0):
        return os.read(self.fd, 65536) if select.select([self.fd], [], [], seconds)[0] else b""


class AdalightReceiver:
    """Decodes frames, and counts every byte that is not part of one."""

    def __init__(self, cable, deaf_at_first=0.0, deaf_after_a_frame=0.0):
        self.frames, self.stray = [], 0
        self._cable = cable
        self._deaf_until = time.monotonic() + deaf_at_first
        self._deaf_after_a_frame = deaf_after_a_frame
        self._running = True
        self._thread = threading.Thread(target=self._run)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._running = False
        self._thread.join()

    def shows(self, frame):
        return self.frames[-1:] == [frame]

    def _run(self):
        data = b""
        while self._running:
            arrived = self._cable.read(0.02)
            if time.monotonic() >= self._deaf_until:
                data = self._decode(data + arrived)

    def _decode(self, data):
        while len(data) >= 6:
            end = 6 + 3 * (256 * data[3] + data[4] + 1)
            if data[:3] != b"Ada" or data[5] != data[3] ^ data[4] ^ 0x55:
                self.stray, data = self.stray + 1, data[1:]
            elif len(data) < end:
                break
            else:
                self.frames.append(data[6:end])
                data = b"" if self._deaf_after_a_frame else data[end:]
                self._deaf_until = time.monotonic() + self._deaf_after_a_frame
        return data
