"""Which LEDs belong to which space, for each game, kept in the data folder."""

import itertools
import json
import os
import threading
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from companion.art.layout import GRID_SHAPE, PANEL, STRIP, Cell
from companion.base.health import Health, log
from companion.base.listeners import Listeners
from companion.base.reading import parse_json, read_text
from companion.base.text import Phrase
from companion.base.writing import move, write_whole
from companion.boards.board_file import TAKEN_LATER
from companion.errors import BadInput, CompanionError, cause_of
from companion.games.registry import kind_of
from companion.lights.wiring import (
    FORMAT_VERSION,
    MAX_TRACKS,
    Grid,
    Track,
    Wiring,
    check_fit,
    parse_wiring,
    version_of,
)
from companion.rules.game import P, Rules

FILE_NAME = "led-maps.json"
_PART = "led-maps"


@dataclass(frozen=True)
class LedMap:
    """`spaces` has every space of the game, also those with no LED. `cells` is empty for a track map.

    `size` is that of the base whose layout and sheet it goes with.
    """

    count: int
    spaces: Mapping[str, tuple[int, ...]]
    shape: str
    cells: Mapping[Cell, int]
    size: int = STRIP

    def sheet_pitch(self, asked: str | None, shape: str = GRID_SHAPE) -> str:
        """The pitch to print at. Unless another is asked for, what a panel lights gets a panel's sheet."""
        usual = "panel" if self.size == PANEL and shape == GRID_SHAPE else "30"
        return usual if asked is None else asked


def track_of(wiring: Wiring, rules: Rules[P]) -> Track | None:
    """The strip that has been mapped for a game, if any.

    A family may have mapped a board of their own under a name that one of our games has taken since. Their
    board is now called `my-NAME`, and the map stays with it.
    """
    own, old_name = wiring.tracks.get(rules.name), rules.name.removeprefix("my-")
    if old_name not in TAKEN_LATER or (own and old_name != rules.name):
        return own
    # Two games may claim the map under the old name, so it goes to the one whose board it fits.
    track, layout = wiring.tracks.get(old_name), kind_of(rules).layout
    return track if track and {*layout.track} <= track.spaces.keys() <= layout.spaces.keys() else None


def map_of(wiring: Wiring, rules: Rules[P] | None) -> LedMap:
    """With no game it is the grid, unless all that the builder has mapped is a strip along a track."""
    if rules and (track := track_of(wiring, rules)):
        names = kind_of(rules).layout.spaces
        return LedMap(track.leds, {name: track.spaces.get(name, ()) for name in names}, track.shape, {})
    if rules is None and wiring.tracks and wiring.grid is None:
        return LedMap(max(track.leds for track in wiring.tracks.values()), {}, GRID_SHAPE, {})
    grid = wiring.grid or Grid()
    cells = grid.cells()
    patches = kind_of(rules).layout_on(grid.size).spaces if rules else {}
    spaces = {name: tuple(cells[cell] for cell in patch.cells) for name, patch in patches.items()}
    return LedMap(grid.size**2, spaces, GRID_SHAPE, cells, grid.size)


class LedMaps:
    """The grid's wiring and each game's track map. A change is on disk before anyone hears of it."""

    def __init__(self, folder: Path, health: Health) -> None:
        self._path = folder / FILE_NAME
        self._health = health
        self._lock = threading.Lock()
        self._listeners = Listeners[()]()
        self.subscribe = self._listeners.add
        self._damaged = False
        self._newer = False
        self._use(self._load())
        if self.wiring.reprint:
            log.warning("%s", Phrase("ui.reprint"))

    def for_game(self, rules: Rules[P] | None) -> LedMap:
        return map_of(self.wiring, rules)

    @property
    def most_leds(self) -> int:
        """The longest frame that any game will send."""
        return max([self.for_game(None).count, *(track.leds for track in self.wiring.tracks.values())])

    def set_grid(self, grid: Grid) -> None:
        self._change(lambda wiring: replace(wiring, grid=grid, reprint=wiring.reprint and grid.size == PANEL))

    def drop_reprint(self) -> None:
        """A host has heard that the panel's boards must be printed again."""
        if self.wiring.reprint:
            self._change(lambda wiring: replace(wiring, reprint=False))

    def set_track(self, rules: Rules[P], track: Track) -> None:
        check_fit(track, kind_of(rules).layout)
        self._change(lambda wiring: replace(wiring, tracks={**wiring.tracks, rules.name: track}))

    def delete_track(self, game: str) -> None:
        self._change(lambda w: replace(w, tracks={name: t for name, t in w.tracks.items() if name != game}))

    def _use(self, wiring: Wiring) -> None:
        self.wiring = wiring
        self.revision = f"{zlib.crc32(_encoded(wiring)):08x}"

    def _load(self) -> Wiring:
        if not os.path.exists(self._path):
            return Wiring()
        try:
            document = parse_json(read_text(self._path))
            version = version_of(document)
            self._newer = type(version) is int and version > FORMAT_VERSION
            return parse_wiring(document)
        except BadInput as error:
            self._damaged = True
            self._health.fault(_PART, Phrase("health.led_maps.unread", file=FILE_NAME, cause=error.phrase))
            return Wiring()

    def _change(self, change: Callable[[Wiring], Wiring]) -> None:
        with self._lock:
            if self._newer:
                raise CompanionError(Phrase("error.leds.newer", file=FILE_NAME))
            wiring = change(self.wiring)
            if len(wiring.tracks) > MAX_TRACKS:
                raise BadInput(Phrase("error.leds.full", limit=MAX_TRACKS))
            if self._damaged:
                self._set_aside()
            write_whole(self._path, _encoded(wiring))
            self._use(wiring)
        self._listeners.tell()

    def _set_aside(self) -> None:
        names = (self._path.with_suffix(f".damaged-{number}.json") for number in itertools.count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        try:
            move(self._path, aside)
        except FileNotFoundError:
            self._health.clear(_PART)
        except OSError as error:
            raise CompanionError(
                Phrase("error.leds.not_set_aside", file=FILE_NAME, cause=cause_of(error))
            ) from error
        else:
            self._health.ok(_PART, Phrase("health.led_maps.set_aside", file=aside.name))
        self._damaged = False


def _encoded(wiring: Wiring) -> bytes:
    return json.dumps(wiring.to_json(), ensure_ascii=False).encode() + b"\n"
