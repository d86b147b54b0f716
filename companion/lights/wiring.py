"""How the LEDs lie under the board, and the file format that says so. No I/O."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from companion.art.layout import GRID_SHAPE, SHAPES, Cell, Layout
from companion.base import fields
from companion.base.reading import naming
from companion.base.text import Phrase
from companion.errors import BadInput
from companion.rules.board import GRID

FORMAT_VERSION = 2
MAX_LEDS = 1024
MAX_TRACKS = 200
MAX_LEDS_A_SPACE = 64
PANEL_LEDS = 16
SIZES = (GRID, PANEL_LEDS)
CORNERS = ("top-left", "top-right", "bottom-left", "bottom-right")
RUNS = ("rows", "columns")
GRID_KEYS = ("size", "corner", "runs", "back_and_forth", "whole")
TRACK_KEYS = ("leds", "shape", "spaces")


@dataclass(frozen=True)
class Grid:
    """A square of LEDs under a board of 12×12 cells, each lit by one LED. LED 0 is in `corner`.

    On a panel the board lies over the middle LEDs, unless it is drawn larger, to cover the `whole` panel.
    A cell is then a third wider than an LED's share of the panel, and has the LED nearest to its centre.

    >>> cells = Grid().cells()
    >>> cells[0, 0], cells[0, 11], cells[1, 11]
    (0, 11, 12)
    >>> Grid(16, whole=True).lines()
    [0, 1, 3, 4, 5, 7, 8, 9, 11, 12, 13, 15]
    """

    size: int = GRID
    corner: str = "top-left"
    runs: str = "rows"
    back_and_forth: bool = True
    whole: bool = False

    def lines(self) -> list[int]:
        """The row of LEDs under each row of the board. It is the same for the columns."""
        if self.whole:
            return [round(line * self.size / GRID) for line in range(GRID)]
        return [line + (self.size - GRID) // 2 for line in range(GRID)]

    def cells(self) -> dict[Cell, int]:
        lines = self.lines()
        return {(r, c): self._led(lines[r], lines[c]) for r in range(GRID) for c in range(GRID)}

    def _led(self, row: int, column: int) -> int:
        last = self.size - 1
        down = last - row if self.corner.startswith("bottom") else row
        across = last - column if self.corner.endswith("right") else column
        run, along = (down, across) if self.runs == "rows" else (across, down)
        return run * self.size + (last - along if self.back_and_forth and run % 2 else along)

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key != "whole" or value}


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
    """`grid` is None until the builder has said how it runs."""

    grid: Grid | None = None
    tracks: Mapping[str, Track] = field(default_factory=dict)

    def sheet_pitch(self, asked: str | None, shape: str = GRID_SHAPE) -> str:
        """The pitch to print at. A table that is mapped as a panel gets the sheets that fit its map.

        >>> Wiring().sheet_pitch(None), Wiring().sheet_pitch("panel"), Wiring(Grid(16)).sheet_pitch("panel")
        ('30', 'panel', 'panel-middle')
        """
        if self.grid and self.grid.size == PANEL_LEDS and shape == GRID_SHAPE and asked in (None, "panel"):
            return "panel" if self.grid.whole else "panel-middle"
        return "30" if asked is None else asked

    def to_json(self) -> dict[str, Any]:
        grid = {"grid": self.grid.to_json()} if self.grid else {}
        tracks = {game: track.to_json() for game, track in self.tracks.items()}
        # Only the whole panel needs version 2, so any other file can still be read by the release before.
        version = FORMAT_VERSION if self.grid and self.grid.whole else 1
        return {"version": version, **grid, "tracks": tracks}


def parse_grid(data: object) -> Grid:
    values = Grid().to_json() | fields.keyed(data, "The grid", GRID_KEYS)
    size = values["size"]
    if type(size) is not int or size not in SIZES:
        raise BadInput(Phrase("error.leds.grid_size", value=fields.quoted(size)))
    return Grid(
        size,
        fields.one_of(values["corner"], "'corner'", CORNERS),
        fields.one_of(values["runs"], "'runs'", RUNS),
        fields.flag(values["back_and_forth"], "'back_and_forth'"),
        fields.flag(values.get("whole", False), "'whole'") and size == PANEL_LEDS,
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
    return fields.keyed(data, "The file", ["version"], others=True).get("version", FORMAT_VERSION)


def parse_wiring(data: object) -> Wiring:
    fields.check_version({"version": version_of(data)}, "The file", FORMAT_VERSION)
    values = fields.keyed(data, "The file", ("version", "grid", "tracks"))
    tracks = {}
    for game, entry in _named(values.get("tracks", {}), "'tracks'", MAX_TRACKS).items():
        with naming(game):
            tracks[game] = parse_track(entry)
    return Wiring(parse_grid(values["grid"]) if "grid" in values else None, tracks)
