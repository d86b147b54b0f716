"""The server-sent events that keep every open page up to date.

A change is encoded once and put in each stream's queue, so a slow phone never holds up the table. A phone
that falls behind misses old frames of the lights, and one that stops reading is let go. Its page reconnects.
"""

import base64
import json
import threading
import time
from collections.abc import Callable, Iterator
from queue import Empty, SimpleQueue
from typing import Literal, Protocol

from flask import Response

from companion.base.refusals import Busy
from companion.server.cues import cue_of, needs_cue
from companion.server.state import state_of
from companion.server.table_parts import TableParts
from companion.table.game import Snapshot
from companion.table.playback import Shown

MAX_STREAMS = 96
MAX_STREAMS_AN_ADDRESS = 64
PING_SECONDS = 1.4
LIFETIME_SECONDS = 1800.0
MAX_UNSENT_BYTES = 128 * 1024
MAX_STALL_SECONDS = 10.0
_FRAME = b"event: frame\n"
_encode = json.JSONEncoder(separators=(",", ":")).encode


class Connection(Protocol):
    """What a stream needs to know of its socket."""

    connected: bool
    total_outbufs_len: int

    def drop(self) -> None: ...


def _event(name: str, data: str) -> bytes:
    return f"event: {name}\ndata: {data}\n\n".encode()


def _frame_event(frame: bytes) -> bytes:
    return _event("frame", f'"{base64.b64encode(frame).decode()}"')


class Stream:
    """One page's events. It is the response's body, and the server closes it when the response ends."""

    def __init__(
        self, hub: "Streams", address: str, connection: Connection, frames: bool, allowed: Callable[[], bool]
    ) -> None:
        self._hub = hub
        self.address = address
        self.connection = connection
        self.wants_frames = frames
        self.allowed = allowed
        self.queue: SimpleQueue[bytes | None] = SimpleQueue()

    def __iter__(self) -> Iterator[bytes]:
        clock, queue, connection = self._hub.clock, self.queue, self.connection
        opened = last_all_sent = clock()
        while True:
            try:
                event = queue.get(timeout=PING_SECONDS)
            except Empty:
                event = _event("ping", "{}")
            now = clock()
            if event is None or not connection.connected or now - opened > LIFETIME_SECONDS:
                return
            if not connection.total_outbufs_len:
                last_all_sent = now
            elif connection.total_outbufs_len > MAX_UNSENT_BYTES or now - last_all_sent > MAX_STALL_SECONDS:
                connection.drop()
                return
            elif event.startswith(_FRAME) and not queue.empty():
                continue
            yield event

    def close(self) -> None:
        self._hub.discard(self)


class Streams:
    """All the open streams. It listens to the table's parts, and sends each change to every page."""

    def __init__(self, parts: TableParts, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self._parts = parts
        self._lock = threading.Lock()
        self._frame_lock = threading.Lock()  # Apart, so that the lights never wait for a state to be encoded.
        self._open: tuple[Stream, ...] = ()
        self._closed = False
        self._published: tuple[Snapshot | None, str] = (None, "")
        self._shown = parts.playback.shown
        parts.playback.subscribe(self._shown_changed)
        for part in (parts.health, parts.preferences, parts.phones, parts.led_maps, parts.lights):
            part.subscribe(self.publish)
        parts.table.subscribe_to_people(self.publish)
        parts.phones.subscribe(self.end_unwelcome)
        parts.stage.on_frame(self._send_frame)

    def __len__(self) -> int:
        return len(self._open)

    def state_response(self, snapshot: Snapshot | None = None) -> Response:
        """Answers a request with the state at the snapshot that its command returned, or as it is now."""
        published, text = self._published
        if snapshot is None or snapshot is not published:
            text = _encode(state_of(self._parts, snapshot or self._parts.table.snapshot))
        return Response(text, mimetype="application/json")

    def announce_edit(self, what: Literal["code", "catalog"]) -> None:
        """Has every open page fetch this again."""
        self._parts.edits[what] += 1
        self.publish()

    def publish(self) -> None:
        """Sends the state to every stream, if it is not what they have already."""
        with self._lock:
            self._publish()

    def open(self, address: str, connection: Connection, frames: bool, allowed: Callable[[], bool]) -> Stream:
        """`allowed` is asked again when the phones or the code change, so that a stream can be shut out."""
        stream = Stream(self, address, connection, frames, allowed)
        with self._lock:
            self._end([each for each in self._open if not each.connection.connected])
            if len(self._open) >= MAX_STREAMS:
                raise Busy("too_many_streams", limit=MAX_STREAMS)
            if sum(each.address == address for each in self._open) >= MAX_STREAMS_AN_ADDRESS:
                raise Busy("too_many_streams", limit=MAX_STREAMS_AN_ADDRESS)
            self._publish()
            stream.queue.put(_event("state", self._published[1]))
            stream.queue.put(b"retry: 500\n" + self._cue_event())
            with self._frame_lock:
                if frames:
                    stream.queue.put(_frame_event(self._parts.stage.frame))
                self._open += (stream,)
            if self._closed or not allowed():  # A restore or a removal has overtaken this request.
                self._end([stream])
        return stream

    def discard(self, stream: Stream) -> None:
        with self._lock:
            self._end([stream])

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._end(list(self._open))

    def end_unwelcome(self) -> None:
        with self._lock:
            self._end([stream for stream in self._open if not stream.allowed()])

    def _end(self, streams: list[Stream]) -> None:
        for stream in streams:
            stream.queue.put(None)
        self._open = tuple(stream for stream in self._open if stream not in streams)

    def _publish(self) -> None:
        snapshot = self._parts.table.snapshot
        text = _encode(state_of(self._parts, snapshot))
        if text != self._published[1]:
            self._send(_event("state", text))
        self._published = (snapshot, text)

    def _shown_changed(self, shown: Shown) -> None:
        """A cue always follows the state that it is about."""
        old, self._shown = self._shown, shown
        if shown.snapshot is not old.snapshot:
            self.publish()
        if needs_cue(old, shown):
            with self._lock:
                self._send(self._cue_event())

    def _cue_event(self) -> bytes:
        playback = self._parts.playback
        return _event("cue", _encode(cue_of(playback.shown, playback.clock())))

    def _send(self, event: bytes) -> None:
        for stream in self._open:
            stream.queue.put(event)

    def _send_frame(self, frame: bytes) -> None:
        with self._frame_lock:
            if watching := [stream for stream in self._open if stream.wants_frames]:
                event = _frame_event(frame)
                for stream in watching:
                    stream.queue.put(event)
