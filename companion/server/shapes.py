"""The shapes of the JSON that the page is sent. `docs/http.md` says what each field means.

They are public: a field may be added, but never renamed or taken away. The page's scripts are checked
against them, by `.ci/lint-js`.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from companion.art.layout import Point
from companion.base.health import HealthJson
from companion.base.text import PhraseJson
from companion.rules.game import Move, Options, PositionJson
from companion.store.summary import PlayerSummary


class Motion(TypedDict):
    player: int
    piece: int
    path: Sequence[str]


class Beat(TypedDict):
    """It also has its event's own fields. Those that the page reads are here, and `docs/http.md` has all."""

    kind: str
    cue: str
    at: float
    lasts: float
    say: PhraseJson
    motions: list[Motion]
    player: NotRequired[int]
    faces: NotRequired[Sequence[int]]
    piece: NotRequired[int]
    path: NotRequired[Sequence[int]]
    space: NotRequired[int]
    source: NotRequired[int]
    target: NotRequired[int]
    other: NotRequired[int]
    rival: NotRequired[int]
    solution: NotRequired[str | None]
    rounds_left: NotRequired[int]
    face: NotRequired[int]
    picture: NotRequired[str | None]
    saying: NotRequired[PhraseJson | None]
    activity: NotRequired[str | None]


class LastChange(TypedDict):
    id: int
    kind: Literal["resume", "start", "step", "undo", "abandon"]
    say: PhraseJson | None
    before: list[list[str]]
    beats: list[Beat]
    seconds: float


class LastRoll(TypedDict):
    player: int
    face: int
    faces: Sequence[int]


class Choice(TypedDict):
    move: Move
    path: Sequence[str]
    says: list[PhraseJson]
    same_as: Move


class PawnMove(TypedDict):
    player: int
    piece: int
    source: str | None
    target: str


class Undo(TypedDict):
    hosts_only: bool
    player: int
    say: PhraseJson


class Note(TypedDict):
    icon: str
    say: PhraseJson
    bad: bool


class Standing(TypedDict):
    where: PhraseJson
    notes: list[Note]


class ResultRow(TypedDict):
    player: int
    counts: list[int]


class Results(TypedDict):
    """`players` are those who earned the results, whoever has taken their seats since."""

    players: list[PlayerSummary]
    verdict: PhraseJson | None
    columns: list[PhraseJson]
    rows: list[ResultRow]


class Countdown(TypedDict):
    picture: str
    say: PhraseJson


class Question(TypedDict):
    ask: str
    choices: Sequence[str]


class MissedQuestion(TypedDict):
    ask: str
    answer: str | None
    names: list[str]


class GameState(TypedDict):
    """The part of the state that is about the game on the table."""

    game: str | None
    game_id: int | None
    title: PhraseJson | None
    goal: PhraseJson | None
    players: list[PlayerSummary]
    position: PositionJson | None
    options: Options
    dice: str | None
    dice_count: int
    pawns: bool
    pawn_moves: list[PawnMove]
    bot_levels: Sequence[str]
    paused: bool
    places: list[list[str]]
    standings: list[Standing]
    results: Results | None
    waits: list[list[int]]
    blockades: list[str]
    rounds_left: int | None
    overrun: float
    countdown: Countdown | None
    roll: LastRoll | None
    forced: PhraseJson | None
    choices: list[Choice]
    question: Question | None
    has_questions: bool
    can_reveal: bool
    revealed: str | None
    recap: list[PhraseJson]
    undo: Undo | None


class Sitter(TypedDict):
    name: str
    color_name: str
    phone: str | None


class NextPlayer(Sitter):
    bot: str | None
    person: str | None
    sounds_like: str | None


class Claim(TypedDict):
    person: str
    name: str
    phone: str


class News(TypedDict):
    id: str
    say: PhraseJson


class KnownPerson(TypedDict):
    id: str
    name: str
    color_name: str
    phones: Sequence[str]
    sounds_like: str | None


class Asker(TypedDict):
    id: str
    name: str | None
    face: int
    role: str


class TableState(TypedDict):
    pace: str
    brightness: int
    language: str
    show_odds: bool
    volume: int
    speech: bool
    headphone_jack: bool
    speaker: bool
    has_jack: bool
    on_screen: bool
    electronic_die: bool
    in_use: bool
    invite_open: bool
    can_power_off: bool
    reprint: bool
    board: str
    phones: str
    catalog: str
    history: str
    restored: str


class LatestGame(TypedDict):
    """What a new game starts out as."""

    game: str | None
    options: Options
    dice: str | None
    pawns: bool
    next_up: list[NextPlayer]


class State(GameState):
    version: int
    last: LastChange
    lobby: list[Sitter]
    next_up: list[NextPlayer]
    rematch: list[NextPlayer]
    sitting_out: list[NextPlayer]
    claims: list[Claim]
    news: list[News]
    asking: list[Asker]
    table: TableState
    health: list[HealthJson]


class Cue(TypedDict):
    id: int
    elapsed: float
    speed: float
    highlight: Move | None
    answer: int | bool | None
    prompt: PhraseJson | None
    menu: bool
    ignored_throws: int


class Me(TypedDict):
    id: str | None
    name: str | None
    joined: bool
    host: bool
    screen: bool
    asking: int | None
    first_in_line: bool
    no_host_yet: bool
    at_table: bool


class CountedRule(TypedDict):
    usual: int
    least: int
    most: int
    per_player: bool


class Offer(TypedDict):
    """One game of the catalogue."""

    name: str
    title: PhraseJson
    picture: str
    players: tuple[int, int]
    house_rules: list[str]
    counted_rules: dict[str, CountedRule]
    short_game: Options | None
    short_game_help: PhraseJson | None
    bot_levels: Sequence[str]
    shapes: Sequence[str]
    has_file: bool
    has_questions: bool
    own: bool


class Color(TypedDict):
    name: str
    hex: str
    shape: str


class Language(TypedDict):
    code: str
    name: str


class Catalog(TypedDict):
    games: list[Offer]
    colors: list[Color]
    bots: Sequence[str]
    pictures: Sequence[str]
    paces: Sequence[str]
    languages: list[Language]


class About(TypedDict):
    title: PhraseJson
    heading: PhraseJson
    label: PhraseJson
    effects: list[PhraseJson]
    saying: PhraseJson | None
    picture: str | None


class Line(TypedDict):
    spaces: Sequence[str]
    ring: bool


class Home(TypedDict):
    yard: Sequence[str]
    way: Sequence[str]


class Board(TypedDict):
    leds: int
    spaces: Mapping[str, Sequence[int]]
    shape: str
    size: float
    points: Mapping[str, Point]
    sizes: Mapping[str, tuple[int, int]]
    led_points: list[Point | None]
    art: str
    about: dict[str, About]
    lines: list[Line]
    homes: list[Home]
    zombies: list[Point]
    lamps: list[Point]
    dice: list[list[Point]]


class SpaceValues(TypedDict):
    """One special space, with the keys of a board file."""

    go_to: NotRequired[int]
    move: NotRequired[int]
    swap: NotRequired[bool]
    miss: NotRequired[int]
    roll_again: NotRequired[bool]
    name: NotRequired[str]
    picture: NotRequired[str]
    saying: NotRequired[str]
    activity: NotRequired[str]
    ask: NotRequired[bool]


class Flaw(TypedDict):
    say: PhraseJson
    line: int | None
    space: int | None
    question: int | None


class WrittenQuestion(TypedDict):
    ask: str
    answers: Sequence[str]


class QuestionRow(WrittenQuestion):
    row: int


class LeftOutRow(TypedDict):
    row: int
    text: str


class WrongRow(TypedDict):
    row: int
    say: PhraseJson


class Spreadsheet(TypedDict):
    text: str
    separator: str
    first_row: int
    left_out: list[LeftOutRow]
    questions: list[QuestionRow]
    mistakes: list[WrongRow]


class SketchedBoard(TypedDict):
    draft: int
    name: str
    length: int
    start: int
    layout: str
    finish: str


class Sketch(TypedDict):
    text: str
    revision: str
    board: SketchedBoard | None
    spaces: dict[str, SpaceValues]
    questions: list[WrittenQuestion]
    mistakes: list[Flaw]
