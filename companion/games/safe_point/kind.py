"""Safe Point! as the rest of the program sees it."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from companion.art.drawing import Drawing
from companion.art.layout import GRID_SHAPE, Layout
from companion.art.leaflet import Leaflet
from companion.art.story.beats import BRIEF
from companion.art.story.spaces import Explanation
from companion.art.story.timeline import Beat, Cue, Motion, Piece
from companion.base.text import Phrase
from companion.games.kind import Count, Countdown, Delay, HouseRule, MenuPicture, Preset
from companion.games.safe_point import pictures
from companion.games.safe_point.drawing import grid_board, round_board
from companion.games.safe_point.hints import reason
from companion.games.safe_point.judgement import judge, usual_move
from companion.games.safe_point.layout import safe_point_layout
from companion.games.safe_point.leaflet import safe_point_leaflet
from companion.games.safe_point.panel import night_panel
from companion.games.teams import Effort, Judgement, TeamKind, which_piece
from companion.rules import events as happened
from companion.rules.game import Choice, Move
from companion.rules.safe_point import (
    FULL_TEAM,
    LAB,
    MAX_ZOMBIE_ROUNDS,
    MUD_BLOCKS,
    RING,
    SAFE,
    SHORT_GAME,
    SHORT_ROUNDS,
    Blockaded,
    SafePoint,
    SafePosition,
    Waited,
    ZombiesAdvanced,
    still_to_do,
)

_FOUR_LABS = "rrr.bbb rrr.bbb rrr.bbb ....... ggg.yyy ggg.yyy ggg.yyy"
_LIGHTNING = "...yyy ..yyy. .yyy.. yyyyyy ..yyy. .yy... y....."
_CORNERS = ("top-right", "bottom-right", "bottom-left", "top-left")
_SHORT_TITLE = Phrase("prompt.short_game", title=Phrase("board.safe_point"))
_SHORT_HELP = Phrase("ui.setup.short.help", count=SHORT_ROUNDS)


class SafePointKind(TeamKind[SafePosition]):
    rules: SafePoint
    picture = "scientist"
    menu_picture = MenuPicture(_FOUR_LABS, "rbgy")
    goal = Phrase("ui.goal.safe-point")
    result_columns = ("saved", "captures", "captured")
    common_obstacle = "lab"
    pictures = (pictures.LAB, pictures.SAFE_POINT, pictures.SCIENTISTS[0])
    ring = RING
    last_step = SAFE
    effort = Effort(at_home=20, least=0, lap=30, bend=13)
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

    # Spaces

    def layout_on(self, size: int) -> Layout:
        return safe_point_layout(size, self.rules.seats)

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

    def explain(self, space: str) -> Explanation:
        if not space.isdigit():
            kind = space.split("-")[0].replace("saved", "safe")
        elif int(space) in MUD_BLOCKS:
            kind = "mud"
        else:
            kind = "ring" if int(space) % (RING // 4) else "door"
        effects = [Phrase(f"space.{kind}.effect")]
        if kind == "safe":
            effects.append(Phrase("space.safe.exact" if self.rules.exact_finish else "space.safe.any"))
        picture = {"mud": "mud", "lab": "lab", "safe": "safe-point"}.get(kind)
        saying = Phrase(f"space.{kind}.saying") if kind in ("lab", "ring", "mud", "safe") else None
        return Explanation(Phrase(f"space.{kind}"), tuple(effects), saying, picture)

    def label(self, space: str) -> Phrase:
        """The space `lab-1-0` is "Lab 1 (Bottom right)"."""
        if space.isdigit():
            return super().label(space)
        kind, seat, *index = space.split("-")
        title = Phrase("page.track.counter" if kind == "saved" else f"space.{kind}")
        corner = Phrase(f"page.grid.{_CORNERS[int(seat)]}")
        if not index:
            return Phrase("space.label", title=title, corner=corner)
        number = int(index[0]) + (kind != "corridor")  # Corridors are counted from 1 already.
        return Phrase("space.label.numbered", title=title, number=number, corner=corner)

    # The view of a position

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
        say = Phrase("ui.zombies", count=limit - played)
        return Countdown(played, limit, "zombie", say) if limit else None

    # The story of a move

    def sentence(self, names: Sequence[str], event: happened.Event) -> Phrase:
        match event:
            case happened.Moved(player, path=path) if path[0] == LAB:
                return Phrase("event.left_lab", name=names[player])
            case happened.Moved(player, path=path):
                key = "event.corridor" if path[0] < RING <= path[-1] else "event.ran"
                return Phrase(key, name=names[player], count=len(path) - 1)
            case happened.Captured(player, rival):
                return Phrase("event.captured", name=names[player], other=names[rival])
            case happened.Stuck(player, turns=turns):
                return Phrase("event.stuck", name=names[player], count=turns)
            case happened.Escaped(player):
                return Phrase("event.escaped", name=names[player])
            case happened.Saved(player, count=count, total=total):
                return Phrase("event.saved", name=names[player], count=count, total=total)
            case Blockaded(player):
                return Phrase("event.blockaded", name=names[player])
            case Waited(player):
                return Phrase("event.waited", name=names[player])
            case ZombiesAdvanced(left):
                return Phrase("event.zombies", count=left) if left else Phrase("event.overrun")
        return super().sentence(names, event)

    def beat(self, event: happened.Event) -> Beat:
        match event:
            case Blockaded(player, piece):
                return Beat(event, Cue.GAIN, 1.0, player, pieces=((player, piece),))
            case Waited(player):
                return Beat(event, Cue.STAY, BRIEF, player)
            case ZombiesAdvanced(rounds_left):
                return Beat(event, Cue.THREAT, BRIEF) if rounds_left else Beat(event, Cue.END, 2.5)
            case happened.Saved(player, piece):
                to_counter = self.space_name(player, piece, SAFE), self.resting_space(player, piece, SAFE)
                return super().beat(event)._replace(motions=(Motion(player, piece, to_counter),))
        return super().beat(event)

    def consequences(self, names: Sequence[str], position: SafePosition, move: Move) -> list[Phrase]:
        if move == "wait":
            return [Phrase("choice.waits")]
        player = position.turn or 0
        after, events = self.rules.apply(position, Choice(move))
        phrases = []
        for event in events:
            match event:
                case happened.Moved(path=path) if path[0] == LAB:
                    phrases.append(Phrase("choice.leaves_lab"))
                case happened.Moved(path=path) if path[0] < RING <= path[-1]:
                    phrases.append(Phrase("choice.corridor"))
                case happened.Captured(rival=rival):
                    phrases.append(Phrase("choice.captures", other=names[rival]))
                case Blockaded():
                    phrases.append(Phrase("choice.blockade"))
                case happened.Stuck():
                    phrases.append(Phrase("choice.mud"))
                case happened.Escaped():
                    phrases.append(Phrase("choice.escapes", count=position.stuck[player][move]))
                case happened.Saved():
                    phrases = [Phrase("choice.safe")]
        does, *more = phrases or [Phrase("choice.moves", count=position.face)]
        if any(wall not in self.rules.blockades(after) for wall in self.rules.blockades(position)):
            more.append(Phrase("choice.opens_blockade"))
        more += self.stakes(names, position, after, move)
        return [which_piece(position.steps[player], move, does, SAFE), *more]

    def chaser(self, position: SafePosition, player: int, piece: int) -> int | None:
        """Mud and a blockade both keep a scientist safe."""
        team = position.steps[player]
        if position.stuck[player][piece] or team.count(team[piece]) > 1:
            return None
        return super().chaser(position, player, piece)

    def why_forced(self, names: Sequence[str], position: SafePosition) -> Phrase | None:
        hindrance = next(iter(self.rules.hindrances(position, position.face)), None)
        if hindrance is None or hindrance.obstacle == "lab":
            return None
        name = names[hindrance.player]
        if hindrance.blocks:
            block, walls = hindrance.blocks[0], self.rules.blockades(position)
            other = next(rival for rival, wall in walls if wall == block and rival != position.turn)
            return Phrase("forced.blockade", name=name, other=names[other], number=block)
        return Phrase(f"forced.{hindrance.obstacle}", name=name)

    def verdict(self, names: Sequence[str], position: SafePosition) -> Phrase | None:
        """When the zombies end the game: why the best of the teams that they caught ranks above the next."""
        if not 0 < self.rules.zombie_rounds == position.rounds:
            return None
        ahead, behind, *_ = (player for player in position.ranking if min(position.steps[player]) < SAFE)
        outside, steps = still_to_do(position.steps[ahead])
        others_outside, others_steps = still_to_do(position.steps[behind])
        name, other = names[ahead], names[behind]
        if outside < others_outside:
            return Phrase("verdict.outside", name=name, other=other, count=outside, others=others_outside)
        if steps < others_steps:
            return Phrase("verdict.steps", name=name, other=other, count=others_steps - steps)
        return Phrase("verdict.order", name=name, other=other)

    # Bots

    def judge(self, position: SafePosition, player: int) -> Judgement:
        return judge(self.rules, position, player)

    def reason(self, position: SafePosition, move: Move, names: Sequence[str]) -> Phrase:
        return reason(self.rules, position, move, names)

    def usual_move(self, position: SafePosition) -> Move:
        return usual_move(self.rules, position)

    # Art

    def draw(self, language: str, shape: str = GRID_SHAPE, *, small: bool) -> Drawing:
        # A sheet serves for many games, so only the small picture shows this game's own teams.
        sizes = dict(zip(self.rules.seats, self.rules.sizes, strict=True)) if small else {}
        teams = [sizes.get(seat, max(sizes.values(), default=FULL_TEAM)) for seat in range(4)]
        return (grid_board if shape == GRID_SHAPE else round_board)(language, small, teams)

    def draw_panel(self, language: str) -> Drawing:
        return night_panel(language)

    def leaflet(self, language: str) -> Leaflet:
        return safe_point_leaflet(self.explain, language)


KIND = SafePointKind
