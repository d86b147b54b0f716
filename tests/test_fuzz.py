"""Whatever is in a record, a settings file or a board, it is read or refused in one line."""

import json
from contextlib import contextmanager

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.base.reading import decode, parse_json
from companion.base.settings import READERS, parse_settings
from companion.boards.files import built_in_boards
from companion.errors import BadInput
from companion.games.race.layout import race_layout
from companion.rules.board import parse_board
from companion.rules.record import parse_record
from tests.rules.cases import case

VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.integers(-2, 150)
    | st.floats()
    | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)
RECORD = case("capture")["record"]
BOARD = built_in_boards()["stay-at-home"].to_json()
SETTINGS = (
    b'version = 1\nport = 8080\nleds = ["spi", "ddp:lamp"]\ngamma = 2.2\ncode = "abc"\ndata = "~/games"\n'
)
MANY = settings(max_examples=250)


@contextmanager
def read_or_refused():
    try:
        yield
    except BadInput as error:
        sentence = str(error)
    else:
        return
    assert "\n" not in sentence
    assert len(sentence.encode()) < 600


@st.composite
def with_one_value_changed(draw, value):
    if isinstance(value, dict | list) and value and draw(st.integers(0, 9)):
        copy = value.copy()
        key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        copy[key] = draw(with_one_value_changed(value[key]))
        return copy
    return draw(VALUES)


@st.composite
def with_bytes_changed(draw, data):
    at = draw(st.integers(0, len(data)))
    return data[:at] + draw(st.binary(max_size=4)) + data[at + draw(st.integers(0, 4)) :]


@pytest.mark.slow
@MANY
@given(
    with_one_value_changed(RECORD).map(json.dumps).map(str.encode)
    | with_bytes_changed(json.dumps(RECORD).encode())
)
def test_records(data):
    with read_or_refused():
        record = parse_record(parse_json(decode(data)), built_in_boards())
        assert len(record.rules.describe(record.position())["pieces"]) == len(record.players)


@MANY
@given(with_bytes_changed(SETTINGS))
def test_settings_files(data):
    with read_or_refused():
        assert parse_settings(decode(data)).keys() <= READERS.keys()


@MANY
@given(st.sampled_from(sorted(READERS)), VALUES)
def test_settings_values(key, value):
    with read_or_refused():
        assert READERS[key](value, key) is not None


@pytest.mark.slow
@MANY
@given(with_one_value_changed(BOARD))
def test_boards(data):
    with read_or_refused():
        board = parse_board(data)
        assert parse_board(board.to_json()) == board
        assert len(set(race_layout(board).spaces.values())) == board.length + (board.start == 0)
