"""Safe Point! as the rest of the program sees it."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from companion.art.drawing import Drawing, Figure
from companion.art.layout import GRID_SHAPE, Layout
from companion.art.leaflet import Leaflet
from companion.art.story.beats import BRIEF
from companion.art.story.spaces import Explanation
from companion.art.story.timeline import Beat, Cue, Motion, Piece
from companion.base.text import Phrase
from companion.games.kind import Count, Countdown, Delay, GameKind, HouseRule, MenuPicture, Preset
from companion.games.safe_point import pictures, words
from companion.games.safe_point.drawing import grid_board, round_board
from companion.games.safe_point.hints import reason
from companion.games.safe_point.judgement import friendly_move, strong_move, usual_move
from companion.games.safe_point.layout import safe_point_layout
from companion.games.safe_point.leaflet import safe_point_leaflet
from companion.games.safe_point.panel import night_panel
from companion.games.teams import Effort
from companion.rules import events as happened
from companion.rules.game import Move
from companion.rules.safe_point import (
    FULL_TEAM,
    LAB,
    MAX_ZOMBIE_ROUNDS,
    RING,
    SAFE,
    SHORT_GAME,
    SHORT_ROUNDS,
    Blockaded,
    SafePoint,
    SafePosition,
    Waited,
    ZombiesAdvanced,
)

_FOUR_LABS = "rrr.bbb rrr.bbb rrr.bbb ....... ggg.yyy ggg.yyy ggg.yyy"
_LIGHTNING = "...yyy ..yyy. .yyy.. yyyyyy ..yyy. .yy... y....."
_EFFORT = Effort(at_home=20, least=0, lap=30, bend=13)
_SHORT_TITLE = Phrase("prompt.short_game", title=Phrase("board.safe_point"))
_SHORT_HELP = Phrase("ui.setup.short.help", count=SHORT_ROUNDS)


class SafePointKind(GameKind[SafePosition]):
    rules: SafePoint
    has_choices = True
    goal = Phrase("ui.goal.safe-point")
    result_columns = ("saved", "captures", "captured")
    house_rules = (
        HouseRule("six_rolls_again", "Safe Point: a 6 gives another roll"),
        HouseRule("exact_finish", "Safe Point: the safe point needs an exact roll"),
        HouseRule("quick_start", "Safe Point: each team begins with one scientist on its door"),
        HouseRule("three_tries", "Safe Point: a team with nobody out has three rolls to get a 6"),
        HouseRule(
            "scientists",
            "Safe Point: the size of the teams, or a size for each player, as in 1,2,2",
            Count(1, 2, FULL_TEAM),
            per_player=True,
        ),
        HouseRule(
            "zombie_rounds",
            "Safe Point: the game ends after N rounds",
            Count(1, SHORT_ROUNDS, MAX_ZOMBIE_ROUNDS),
        ),
    )
    presets: ClassVar[Mapping[str, Preset]] = {
        "short": Preset(_SHORT_TITLE, _SHORT_HELP, SHORT_GAME, MenuPicture(_LIGHTNING, "rb"))
    }

    @property
    def picture(self) -> str:
        return "scientist"

    @property
    def menu_picture(self) -> MenuPicture:
        return MenuPicture(_FOUR_LABS, "rbgy")

    def layout_on(self, size: int) -> Layout:
        return safe_point_layout(size, self.rules.seats)

    @property
    def last_place(self) -> int:
        return SAFE

    def space_name(self, player: int, piece: int, place: int) -> str:
        seat = self.rules.seats[player]
        if place == LAB:
            return f"lab-{seat}-{piece}"
        if place < RING:
            return str(self.rules.block(player, place))
        return f"corridor-{seat}-{place - RING + 1}" if place < SAFE else f"safe-{seat}"

    def resting_space(self, player: int, piece: int, place: int) -> str:
        """A scientist who is safe moves on to its counter."""
        if place == SAFE:
            return f"saved-{self.rules.seats[player]}-{piece}"
        return self.space_name(player, piece, place)

    def spaces_ahead(self, player: int, space: str, count: int) -> list[str]:
        """A team has several pieces, so its rolls are counted from its door."""
        return [str(self.rules.block(player, step)) for step in range(1, count + 1)]

    def explain(self, space: str) -> Explanation:
        return words.explain(self.rules, space)

    def label(self, space: str) -> Phrase:
        return super().label(space) if space.isdigit() else words.label(space)

    def pieces(self, position: SafePosition) -> Sequence[Sequence[int]]:
        return position.steps

    def progress(self, position: SafePosition) -> list[float]:
        return [sum(step - LAB for step in team) / (len(team) * (SAFE - LAB)) for team in position.steps]

    def tally(self, position: SafePosition, player: int) -> int:
        return position.steps[player].count(SAFE)

    def whereabouts(self, position: SafePosition, player: int) -> Phrase:
        return Phrase("ui.player.saved", count=self.tally(position, player), total=self.rules.sizes[player])

    def delay(self, position: SafePosition, player: int) -> Delay | None:
        stuck = sum(map(bool, position.stuck[player]))
        return Delay("drop", Phrase("ui.player.stuck", count=stuck)) if stuck else None

    def held(self, position: SafePosition) -> dict[Piece, int]:
        teams = enumerate(position.stuck)
        return {(player, piece): turns for player, team in teams for piece, turns in enumerate(team) if turns}

    def closed_spaces(self, position: SafePosition) -> list[str]:
        return [str(block) for _, block in self.rules.blockades(position)]

    def countdown(self, position: SafePosition) -> Countdown | None:
        played, limit = position.rounds, self.rules.zombie_rounds
        return (
            Countdown(played, limit, "zombie", Phrase("ui.zombies", count=limit - played)) if limit else None
        )

    def sentence(self, names: Sequence[str], event: happened.Event) -> Phrase:
        return words.sentence(names, event) or super().sentence(names, event)

    def consequences(self, names: Sequence[str], position: SafePosition, move: Move) -> list[Phrase]:
        return words.consequences(self.rules, names, position, move)

    def why_forced(self, names: Sequence[str], position: SafePosition) -> Phrase | None:
        return words.why_forced(self.rules, names, position)

    def verdict(self, names: Sequence[str], position: SafePosition) -> Phrase | None:
        return words.verdict(self.rules, names, position)

    def beat(self, event: happened.Event) -> Beat:
        match event:
            case Blockaded(player, piece):
                return Beat(event, Cue.GAIN, 1.0, player, pieces=((player, piece),))
            case Waited(player):
                return Beat(event, Cue.STAY, BRIEF, player)
            case ZombiesAdvanced(rounds_left):
                return Beat(event, Cue.THREAT, BRIEF) if rounds_left else Beat(event, Cue.END, 2.5)
            case happened.CannotMove(obstacle="lab"):
                return super().beat(event)._replace(lasts=BRIEF)
            case happened.Saved(player, piece):
                to_counter = self.space_name(player, piece, SAFE), self.resting_space(player, piece, SAFE)
                return super().beat(event)._replace(motions=(Motion(player, piece, to_counter),))
        return super().beat(event)

    def choose(self, level: str, position: SafePosition) -> Move:
        return (strong_move if level == "strong" else friendly_move)(self.rules, position)

    def reason(self, position: SafePosition, move: Move, names: Sequence[str]) -> Phrase:
        return reason(self.rules, position, move, names)

    def usual_move(self, position: SafePosition) -> Move:
        return usual_move(self.rules, position)

    def guess_chances(self, position: SafePosition) -> list[float]:
        return _EFFORT.chances(position.steps, RING)

    def draw(self, language: str, shape: str = GRID_SHAPE, *, small: bool) -> Drawing:
        # A sheet serves for many games, so only the small picture shows this game's own teams.
        sizes = dict(zip(self.rules.seats, self.rules.sizes, strict=True)) if small else {}
        teams = [sizes.get(seat, max(sizes.values(), default=FULL_TEAM)) for seat in range(4)]
        return (grid_board if shape == GRID_SHAPE else round_board)(language, small, teams)

    def draw_panel(self, language: str) -> Drawing:
        return night_panel(language)

    def leaflet(self, language: str) -> Leaflet:
        return safe_point_leaflet(self.rules, language)

    @classmethod
    def pictures(cls) -> Sequence[Figure]:
        return pictures.LAB, pictures.SAFE_POINT, pictures.SCIENTISTS[0]


KIND = SafePointKind
