"""How the LEDs lie under the board, and the file format that says so. No I/O."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from companion import fields
from companion.errors import BadInput
from companion.layout import SHAPES, Cell, Layout
from companion.reading import naming
from companion.rules.board import GRID

FORMAT_VERSION = 1
MAX_LEDS = 1024
MAX_TRACKS = 200
MAX_LEDS_A_SPACE = 64
SIZES = (GRID, 16)
CORNERS = ("top-left", "top-right", "bottom-left", "bottom-right")
RUNS = ("rows", "columns")
GRID_KEYS = ("size", "corner", "runs", "back_and_forth")
TRACK_KEYS = ("leds", "shape", "spaces")


@dataclass(frozen=True)
class Grid:
    """A square of LEDs whose middle 12×12 lies under the sheet. LED 0 is in `corner`.

    >>> cells = Grid().cells()
    >>> cells[0, 0], cells[0, 11], cells[1, 11]
    (0, 11, 12)
    """

    size: int = GRID
    corner: str = "top-left"
    runs: str = "rows"
    back_and_forth: bool = True

    def cells(self) -> dict[Cell, int]:
        margin = (self.size - GRID) // 2
        return {(r, c): self._led(r + margin, c + margin) for r in range(GRID) for c in range(GRID)}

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
    """`grid` is None until the builder has said how it runs."""

    grid: Grid | None = None
    tracks: Mapping[str, Track] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        grid = {"grid": self.grid.to_json()} if self.grid else {}
        tracks = {game: track.to_json() for game, track in self.tracks.items()}
        return {"version": FORMAT_VERSION, **grid, "tracks": tracks}


def parse_grid(data: object) -> Grid:
    values = Grid().to_json() | fields.keyed(data, "The grid", GRID_KEYS)
    size = values["size"]
    if type(size) is not int or size not in SIZES:
        raise BadInput(f"The grid's 'size' must be 12 or 16, not {fields.shown(size)}.")
    return Grid(
        size,
        fields.one_of(values["corner"], "The grid's 'corner'", CORNERS),
        fields.one_of(values["runs"], "The grid's 'runs'", RUNS),
        fields.flag(values["back_and_forth"], "The grid's 'back_and_forth'"),
    )


def parse_leds(value: object, what: str, count: int, most: int) -> tuple[int, ...]:
    """A list of LED indexes on a strip of `count`, or one index alone."""
    indexes = [value] if type(value) is int else fields.listed(value, what, most)
    return tuple(sorted({fields.whole(index, f"Each LED of {what}", 0, count - 1) for index in indexes}))


def _named(value: object, what: str, most: int) -> dict[str, Any]:
    """A mapping whose keys are games' or spaces' names, which are in lower case."""
    if not isinstance(value, Mapping):
        raise BadInput(f"{what} must be a table of names and values, not {fields.shown(value)}.")
    if len(value) > most:
        raise BadInput(f"{what} has {len(value)} entries, and the limit is {most}.")
    named: dict[str, Any] = {}
    for key, item in value.items():
        name = fields.line(key, f"A name in {what}", 80).lower()
        if name in named:
            raise BadInput(f"{what} has {fields.shown(name)} twice.")
        named[name] = item
    return named


def parse_track(data: object) -> Track:
    values = fields.keyed(data, "The map", TRACK_KEYS)
    count = fields.whole(fields.required(values, "leds", "The map"), "The map's 'leds'", 1, MAX_LEDS)
    spaces = {
        name: parse_leds(leds, f"space {fields.shown(name)}", count, MAX_LEDS_A_SPACE)
        for name, leds in _named(fields.required(values, "spaces", "The map"), "'spaces'", 200).items()
    }
    shape = fields.one_of(values.get("shape", "grid"), "The map's 'shape'", SHAPES)
    return Track(count, shape, {name: leds for name, leds in spaces.items() if leds})


def check_fit(track: Track, layout: Layout) -> None:
    """Refuses a map that is not of this game's board."""
    known = layout.spaces
    for name in track.spaces:
        if name not in known:
            nearest = fields.misspelling(name, known)
            advice = f"; did you mean '{nearest}'?" if nearest else "."
            raise BadInput(f"This game has no space {fields.shown(name)}{advice}")
    for name in layout.track:
        if name not in track.spaces:
            raise BadInput(f"Space {name} has no LED, so a piece on it could not be seen.")
    if track.shape not in layout.shapes:
        raise BadInput(f"This game has no {track.shape} map; use the 'shape' \"grid\".")


def version_of(data: object) -> object:
    return fields.keyed(data, "The file", ["version"], others=True).get("version", FORMAT_VERSION)


def parse_wiring(data: object) -> Wiring:
    fields.check_version({"version": version_of(data)}, "the file", FORMAT_VERSION)
    values = fields.keyed(data, "The file", ("version", "grid", "tracks"))
    tracks = {}
    for game, entry in _named(values.get("tracks", {}), "'tracks'", MAX_TRACKS).items():
        with naming(game):
            tracks[game] = parse_track(entry)
    return Wiring(parse_grid(values["grid"]) if "grid" in values else None, tracks)
