"""All that the rest of the program may ask of a game.

    kind = kind_of(rules)                # from companion.games.registry
    kind.places(position)                # [["5"], ["1"]]: where each piece is shown
    kind.explain("5").title              # "Paper roll"

The rules say what happens. A `GameKind` says how that looks and sounds: where the spaces lie, what they are
called, how a move is put into words, how the bots choose, and how the board is drawn.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Generic, NamedTuple

from companion.art.drawing import Drawing, Figure
from companion.art.layout import GRID_SHAPE, SHAPES, STRIP, Layout, Names
from companion.art.leaflet import Leaflet
from companion.art.story.beats import BRIEF, beat
from companion.art.story.sentences import sentence
from companion.art.story.spaces import Explanation
from companion.art.story.timeline import Beat, Piece, timeline
from companion.base import fields
from companion.base.text import Phrase, board_text
from companion.errors import BadInput, IllegalAction
from companion.rules import events as happened
from companion.rules.game import AT_HOME, Choice, Move, Options, P, Rules


class Count(NamedTuple):
    least: int
    usual: int
    most: int


class HouseRule(NamedTuple):
    """An option of a game. It is on or off, unless it `counts` something. `help` is for its flag.

    A count that may be given `per_player` is a handicap: a lower number is easier.
    """

    name: str
    help: str
    counts: Count | None = None
    per_player: bool = False


class MenuPicture(NamedTuple):
    """How the lights show a game in the button's menu, in the letters of `companion.lights.signs.INKS`.

    `rows` is a drawing of up to 7 rows of 8, with a dot for a dark cell. `beads` is for a bare strip.
    """

    rows: str
    beads: str


class Preset(NamedTuple):
    """Some house rules that go well together, offered as a game of their own."""

    title: Phrase
    help: Phrase
    options: Options
    menu_picture: MenuPicture


class Delay(NamedTuple):
    """What holds a player up, with the name of one of the page's icons."""

    icon: str
    say: Phrase


class Countdown(NamedTuple):
    """In a game that ends after a `limit` of rounds, how many have been `played`.

    `picture` names what is closing in, and `say` gives the rounds that are left as its `count`.
    """

    played: int
    limit: int
    picture: str
    say: Phrase


class Home(NamedTuple):
    """A team's own spaces: the `yard` where its pieces wait, and its `way` (its door, then its way home)."""

    yard: Names
    way: Names


class GameKind(ABC, Generic[P]):
    """One game, for the players and house rules of its `rules`. `P` is the type of its positions.

    A *place* is the number by which the rules know where a piece is. A *space* is the name by which the
    layout, the lights and the page know it.
    """

    picture: str
    """The name of the picture that stands for the game on a phone."""
    menu_picture: MenuPicture | None
    """None for a family's own board, which the menu shows by a number."""
    goal: ClassVar[Phrase]
    """How to win, in a sentence."""
    result_columns: tuple[str, ...]
    """The results table: what `tally` counts, then any of `rolls`, `captures`, `captured` and `missed`."""
    house_rules: ClassVar[tuple[HouseRule, ...]] = ()
    presets: ClassVar[Mapping[str, Preset]] = {}
    has_choices: ClassVar[bool] = False
    """Whether a player ever chooses a move. If not, all bots play alike."""
    common_obstacle: ClassVar[str | None] = None
    """A reason for `CannotMove` that comes up in many turns, so that it is shown only briefly."""
    pictures: ClassVar[Sequence[Figure]] = ()
    """The game's own pictures that a page may ask for by name."""

    def __init__(self, rules: Rules[P]) -> None:
        self.rules = rules

    @property
    def title(self) -> Phrase:
        return board_text(self.rules.title)

    @property
    def offered_rules(self) -> tuple[HouseRule, ...]:
        """The house rules that make a difference on this board."""
        return self.house_rules

    # Spaces

    @abstractmethod
    def layout_on(self, size: int) -> Layout:
        """Where the spaces lie on the 12×12 `STRIP` or the 16×16 `PANEL`."""

    @cached_property
    def layout(self) -> Layout:
        """For the spaces' names and order, which are the same on every base."""
        return self.layout_on(STRIP)

    def space_name(self, player: int, piece: int, place: int) -> str:
        return str(place)

    def resting_space(self, player: int, piece: int, place: int) -> str:
        """Where a piece is shown once it has stopped, for a game that moves finished pieces aside."""
        return self.space_name(player, piece, place)

    @property
    def homes(self) -> tuple[Home, ...]:
        """Each player's own spaces, which take their colour. Only a game that goes round a ring has any."""
        return ()

    @abstractmethod
    def spaces_ahead(self, player: int, space: str, count: int) -> list[str]:
        """Where the lights count a roll if the board has no die. The player's first piece is on `space`."""

    @abstractmethod
    def explain(self, space: str) -> Explanation: ...

    def heading(self, space: str) -> Phrase:
        """What stands above a space's explanation."""
        return self.explain(space).title

    def label(self, space: str) -> Phrase:
        """A name that tells a space from all the others, for whoever maps the LEDs."""
        return Phrase("space.number", number=space)

    # The view of a position

    @abstractmethod
    def pieces(self, position: P) -> Sequence[Sequence[int]]:
        """For each player, the place of each piece."""

    def places(self, position: P) -> list[list[str]]:
        """For each player, the space on which each piece is shown."""
        return [
            [self.resting_space(player, piece, place) for piece, place in enumerate(team)]
            for player, team in enumerate(self.pieces(position))
        ]

    @abstractmethod
    def progress(self, position: P) -> list[float]:
        """How far each player has come, from 0 to 1."""

    @abstractmethod
    def tally(self, position: P, player: int) -> int:
        """The one number that says how a player stands, such as their space."""

    @abstractmethod
    def whereabouts(self, position: P, player: int) -> Phrase:
        """How a player stands, in a few words."""

    def delay(self, position: P, player: int) -> Delay | None:
        return None

    def held(self, position: P) -> dict[Piece, int]:
        """The pieces that cannot move just now, each with the turns that it must wait (0 if none are set)."""
        return {}

    def closed_spaces(self, position: P) -> list[str]:
        """The spaces that pieces have closed to their rivals."""
        return []

    def countdown(self, position: P) -> Countdown | None:
        return None

    # The story of a move

    def sentence(self, names: Sequence[str], event: happened.Event) -> Phrase:
        if isinstance(event, happened.Visited):
            return self.explain(str(event.space)).announcement()
        return sentence(names, event)

    def consequences(self, names: Sequence[str], position: P, move: Move) -> list[Phrase]:
        """Which piece a move is for, what it would do and what is at stake, in a few words each.

        Two moves that do not come to the same thing must never have the same words.
        """
        return [self.sentence(names, event) for event in self.rules.apply(position, Choice(move))[1]]

    def gist(self, names: Sequence[str], position: P, move: Move) -> list[Phrase]:
        """The little of `consequences` that is said aloud: which piece does what, and any capture."""
        does, *more = self.consequences(names, position, move)
        return [does, *(phrase for phrase in more if phrase.key == "choice.captures")]

    def offered_moves(self, position: P) -> list[Move]:
        """The moves that differ, with the one that a child would want first.

        That is a capture, or else a piece brought to safety, or else one brought out, or else the usual move.
        The button offers them in this order, and the phones number them in it.
        """
        if not position.legal:
            return []
        usual = self.rules.same_as(position)[self.usual_move(position)]

        def appeal(move: Move) -> tuple[bool, ...]:
            events = self.rules.apply(position, Choice(move))[1]
            return (
                any(isinstance(event, happened.Captured) for event in events),
                any(isinstance(event, happened.Saved) for event in events),
                any(isinstance(event, happened.Moved) and event.path[0] == AT_HOME for event in events),
                move == usual,
            )

        return sorted(self.rules.distinct_moves(position), key=appeal, reverse=True)

    def why_forced(self, names: Sequence[str], position: P) -> Phrase | None:
        """Why a roll left only one move, in the position after that roll. None if it is plain to see."""
        return None

    def verdict(self, names: Sequence[str], position: P) -> Phrase | None:
        """What decided a game that is over, if the players did not simply reach the finish."""
        return None

    @cached_property
    def _team_sizes(self) -> list[int]:
        return [len(team) for team in self.pieces(self.rules.start())]

    def beat(self, event: happened.Event) -> Beat:
        """How an event is shown and heard, at the normal pace."""
        usual = beat(event, self.space_name, self._team_sizes)
        is_common = isinstance(event, happened.CannotMove) and event.obstacle == self.common_obstacle
        return usual._replace(lasts=BRIEF) if is_common else usual

    def beats(self, events: Sequence[happened.Event], pace: str) -> tuple[Beat, ...]:
        return timeline(map(self.beat, events), pace)

    # Bots

    def choose(self, level: str, position: P) -> Move:
        """The move of the `friendly` or the `strong` bot."""
        raise IllegalAction(Phrase("error.no_choice"))

    def reason(self, position: P, move: Move, names: Sequence[str]) -> Phrase:
        """What makes the strong bot's move better than the next best."""
        return Phrase("hint.best_use")

    # Odds

    def usual_move(self, position: P) -> Move:
        """What most people would choose. Simulations ask this millions of times, so it must be quick."""
        return position.legal[0]

    def check_playable(self) -> None:
        """Raises an error if a game might never end, so that nobody tries to play it out."""

    def rolls_alone(self) -> float | None:
        """Exactly how many rolls one player alone needs on average, if that can be worked out."""
        return None

    def guess_chances(self, position: P) -> list[float] | None:
        """A quick guess at each player's chance, none of them 0. It shapes the chart of a long game."""
        return None

    # Art

    def checked_shape(self, shape: object) -> str:
        """The name of one of this game's maps, such as `grid` or `round`."""
        name = fields.one_of(shape, "The map", SHAPES)
        if name not in self.layout.shapes:
            raise BadInput(Phrase("error.no_shape", shape=name))
        return name

    @abstractmethod
    def draw(self, language: str, shape: str = GRID_SHAPE, *, small: bool) -> Drawing:
        """The board for a strip. A `small` one, for a phone, has larger numbers and no small print."""

    @abstractmethod
    def draw_panel(self, language: str) -> Drawing:
        """The board for a panel, which is the same on the sheet and on a phone."""

    @abstractmethod
    def leaflet(self, language: str) -> Leaflet:
        """What the printed rules say."""
