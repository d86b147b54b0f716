"""How the LEDs lie under the board, and the file format that says so. No I/O."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from itertools import product
from typing import Any

from companion.art.layout import PANEL, SHAPES, SIZES, STRIP, Cell, Layout
from companion.base import fields
from companion.base.reading import naming
from companion.base.text import Phrase
from companion.errors import BadInput

FORMAT_VERSION = 3
MAX_LEDS = 1024
MAX_TRACKS = 200
MAX_LEDS_A_SPACE = 64
CORNERS = ("top-left", "top-right", "bottom-left", "bottom-right")
RUNS = ("rows", "columns")
GRID_KEYS = ("size", "corner", "runs", "back_and_forth")
TRACK_KEYS = ("leds", "shape", "spaces")


@dataclass(frozen=True)
class Grid:
    """A square of LEDs, `size` each way. LED 0 is in `corner`.

    >>> cells = Grid().cells()
    >>> cells[0, 0], cells[0, 11], cells[1, 11]
    (0, 11, 12)
    """

    size: int = STRIP
    corner: str = "top-left"
    runs: str = "rows"
    back_and_forth: bool = True

    def cells(self) -> dict[Cell, int]:
        return {(row, column): self._led(row, column) for row, column in product(range(self.size), repeat=2)}

    def _led(self, row: int, column: int) -> int:
        last = self.size - 1
        down = last - row if self.corner.startswith("bottom") else row
        across = last - column if self.corner.endswith("right") else column
        run, along = (down, across) if self.runs == "rows" else (across, down)
        return run * self.size + (last - along if self.back_and_forth and run % 2 else along)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Track:
    """A strip of `leds` that follows one game's track. `shape` is the drawing that it lies under."""

    leds: int
    shape: str
    spaces: Mapping[str, tuple[int, ...]]

    def to_json(self) -> dict[str, Any]:
        spaces = {name: list(leds) for name, leds in self.spaces.items()}
        return {"leds": self.leds, "shape": self.shape, "spaces": spaces}


@dataclass(frozen=True)
class Wiring:
    """`grid` is None until the builder has said how it runs.

    `reprint` is set while the family has yet to hear that their panel's sheets no longer fit its LEDs.
    """

    grid: Grid | None = None
    tracks: Mapping[str, Track] = field(default_factory=dict)
    reprint: bool = False

    def to_json(self) -> dict[str, Any]:
        grid = {"grid": self.grid.to_json()} if self.grid else {}
        tracks = {game: track.to_json() for game, track in self.tracks.items()}
        reprint = {"reprint": True} if self.reprint else {}
        return {"version": FORMAT_VERSION, **grid, "tracks": tracks, **reprint}


def parse_grid(data: object, keys: tuple[str, ...] = GRID_KEYS) -> Grid:
    values = Grid().to_json() | fields.keyed(data, "The grid", keys)
    size = values["size"]
    if type(size) is not int or size not in SIZES:
        raise BadInput(Phrase("error.leds.grid_size", value=fields.quoted(size)))
    return Grid(
        size,
        fields.one_of(values["corner"], "'corner'", CORNERS),
        fields.one_of(values["runs"], "'runs'", RUNS),
        fields.flag(values["back_and_forth"], "'back_and_forth'"),
    )


def parse_leds(value: object, what: fields.What, count: int, most: int) -> tuple[int, ...]:
    """A list of LED indexes on a strip of `count`, or one index alone."""
    indexes = [value] if type(value) is int else fields.listed(value, what, most)
    each = Phrase("subject.each_led", what=what)
    return tuple(sorted({fields.whole(index, each, 0, count - 1) for index in indexes}))


def _named(value: object, what: str, most: int) -> dict[str, Any]:
    """A mapping whose keys are games' or spaces' names, which are in lower case."""
    if not isinstance(value, Mapping):
        raise BadInput(Phrase("error.not_mapping", what=what, value=fields.quoted(value)))
    fields.at_most(value, what, most)
    named: dict[str, Any] = {}
    for key, item in value.items():
        name = fields.line(key, Phrase("subject.name_in", what=what), 80).lower()
        if name in named:
            raise BadInput(Phrase("error.name_twice", what=what, name=fields.quoted(name)))
        named[name] = item
    return named


def parse_track(data: object) -> Track:
    values = fields.keyed(data, "The map", TRACK_KEYS)
    count = fields.whole(fields.required(values, "leds", "The map"), "'leds'", 1, MAX_LEDS)
    spaces = {
        name: parse_leds(
            leds, Phrase("error.board.space", numbers=fields.quoted(name)), count, MAX_LEDS_A_SPACE
        )
        for name, leds in _named(fields.required(values, "spaces", "The map"), "'spaces'", 200).items()
    }
    shape = fields.one_of(values.get("shape", "grid"), "'shape'", SHAPES)
    return Track(count, shape, {name: leds for name, leds in spaces.items() if leds})


def check_fit(track: Track, layout: Layout) -> None:
    """Refuses a map that is not of this game's board."""
    known = layout.spaces
    for name in track.spaces:
        if name not in known:
            if nearest := fields.misspelling(name, known):
                raise BadInput(Phrase("error.leds.no_space_but", name=fields.quoted(name), word=nearest))
            raise BadInput(Phrase("error.leds.no_space", name=fields.quoted(name)))
    for name in layout.track:
        if name not in track.spaces:
            raise BadInput(Phrase("error.leds.unlit", name=name))
    if track.shape not in layout.shapes:
        raise BadInput(Phrase("error.leds.no_shape", shape=track.shape))


def version_of(data: object) -> object:
    return fields.keyed(data, "The file", ["version"], others=True).get("version", 1)


def parse_wiring(data: object) -> Wiring:
    fields.check_version({"version": version_of(data)}, "The file", FORMAT_VERSION)
    values = fields.keyed(data, "The file", ("version", "grid", "tracks", "reprint"))
    tracks = {}
    for game, entry in _named(values.get("tracks", {}), "'tracks'", MAX_TRACKS).items():
        with naming(game):
            tracks[game] = parse_track(entry)
    if "grid" not in values:
        return Wiring(None, tracks)
    # Before version 3, a board of 12×12 cells lay on the middle of a panel, or was stretched over the whole.
    is_old = version_of(data) in (1, 2)
    grid = parse_grid(values["grid"], (*GRID_KEYS, "whole") if is_old else GRID_KEYS)
    reprint = fields.flag(values.get("reprint", is_old), "'reprint'")
    return Wiring(grid, tracks, reprint and grid.size == PANEL)
