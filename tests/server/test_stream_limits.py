"""The limits on streams, with a clock and sockets that the tests control."""

from unittest.mock import Mock

import pytest

from companion.base.refusals import Busy
from companion.server import streams
from companion.server.streams import Streams
from tests.support import Clock

STATE, FRAME = b"event: state\n", b"event: frame\n"


@pytest.fixture
def hub(table):
    return Streams(table.parts, Clock())


def open_stream(hub, address="10.0.0.7"):
    return hub.open(address, Mock(connected=True, total_outbufs_len=0), False, lambda: True)


def flowing(hub):
    """A stream whose opening events have been read, and its events from there on."""
    stream = open_stream(hub)
    events = iter(stream)
    while not stream.queue.empty():
        next(events)
    return stream, events


def is_sent_after(seconds, hub, stream, events):
    hub.clock.now += seconds
    stream.queue.put(STATE)
    return next(events, None) is not None


def test_the_table_takes_only_so_many_streams_from_all_phones_together(hub):
    taken = [open_stream(hub, f"10.0.0.{number}") for number in range(streams.MAX_STREAMS)]
    with pytest.raises(Busy, match=str(streams.MAX_STREAMS)):
        open_stream(hub, "10.0.1.1")
    taken[0].connection.connected = False
    open_stream(hub, "10.0.1.1")
    assert len(hub) == streams.MAX_STREAMS


def test_even_a_healthy_stream_ends_in_time(hub):
    stream, events = flowing(hub)
    assert is_sent_after(streams.LIFETIME_SECONDS - 1, hub, stream, events)
    assert not is_sent_after(2, hub, stream, events)
    stream.connection.drop.assert_not_called()


def test_a_stream_is_closed_when_nothing_has_left_it_for_a_while(hub):
    stream, events = flowing(hub)
    assert is_sent_after(5 * streams.MAX_STALL_SECONDS, hub, stream, events)
    stream.connection.total_outbufs_len = 1
    assert is_sent_after(streams.MAX_STALL_SECONDS - 1, hub, stream, events)
    assert not is_sent_after(2, hub, stream, events)
    stream.connection.drop.assert_called_once()


def test_a_stream_is_closed_at_once_when_too_much_is_unsent(hub):
    stream, events = flowing(hub)
    stream.connection.total_outbufs_len = streams.MAX_UNSENT_BYTES + 1
    assert not is_sent_after(0, hub, stream, events)
    stream.connection.drop.assert_called_once()


@pytest.mark.parametrize(("unsent", "kept"), [(0, [0, 1, 2, 3]), (1, [1, 3])])
def test_a_slow_phone_misses_old_frames_but_no_state(hub, unsent, kept):
    stream, events = flowing(hub)
    stream.connection.total_outbufs_len = unsent
    queued = [FRAME + b"first", STATE, FRAME + b"second", FRAME + b"newest"]
    for event in queued:
        stream.queue.put(event)
    assert [next(events) for _ in kept] == [queued[index] for index in kept]
