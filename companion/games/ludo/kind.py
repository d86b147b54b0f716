"""Ludo as the rest of the program sees it."""

from collections.abc import Sequence

from companion.art.drawing import Drawing, Figure
from companion.art.layout import GRID_SHAPE, Layout
from companion.art.leaflet import Leaflet
from companion.art.story.beats import BRIEF
from companion.art.story.spaces import Explanation
from companion.art.story.timeline import Beat
from companion.base.text import Phrase
from companion.games.kind import GameKind, MenuPicture
from companion.games.ludo import bots, words
from companion.games.ludo.drawing import ludo_leaflet, woodland
from companion.games.ludo.layout import ludo_layout
from companion.games.ludo.panel import woodland_panel
from companion.games.ludo.pictures import ANIMALS
from companion.games.teams import Effort
from companion.rules import events as happened
from companion.rules.game import Move
from companion.rules.ludo import LAST, NEEDS_A_SIX, RING, YARD, Ludo, LudoPosition

_CROSS = "...bb... ...bb... rrrwwyyy rrrwwyyy ...gg... ...gg..."
_EFFORT = Effort(at_home=13.5, least=1.5, lap=12, bend=3)


class LudoKind(GameKind[LudoPosition]):
    rules: Ludo
    has_choices = True
    goal = Phrase("ludo.goal")
    result_columns = ("home", "captures", "captured")
    last_place = LAST
    picture = "hedgehog"
    menu_picture = MenuPicture(_CROSS, "rwbwgwy")

    def layout_on(self, size: int) -> Layout:
        return ludo_layout(size)

    def space_name(self, player: int, piece: int, place: int) -> str:
        seat = self.rules.seats[player]
        if place == YARD:
            return f"yard-{seat}-{piece}"
        return str(self.rules.field(player, place)) if place < RING else f"home-{seat}-{place - RING + 1}"

    def spaces_ahead(self, player: int, space: str, count: int) -> list[str]:
        """A team has several pieces, so its rolls are counted from its start."""
        return [str(self.rules.field(player, step)) for step in range(1, count + 1)]

    def explain(self, space: str) -> Explanation:
        return words.explain(space)

    def label(self, space: str) -> Phrase:
        return super().label(space) if space.isdigit() else words.label(space)

    def pieces(self, position: LudoPosition) -> Sequence[Sequence[int]]:
        return position.steps

    def progress(self, position: LudoPosition) -> list[float]:
        whole_way = RING - YARD
        return [sum(min(step, RING) - YARD for step in team) / (4 * whole_way) for team in position.steps]

    def tally(self, position: LudoPosition, player: int) -> int:
        return sum(step >= RING for step in position.steps[player])

    def whereabouts(self, position: LudoPosition, player: int) -> Phrase:
        return Phrase("ludo.at_home", count=self.tally(position, player))

    def beat(self, event: happened.Event) -> Beat:
        is_common = isinstance(event, happened.CannotMove) and event.obstacle == NEEDS_A_SIX
        return super().beat(event)._replace(lasts=BRIEF) if is_common else super().beat(event)

    def sentence(self, names: Sequence[str], event: happened.Event) -> Phrase:
        return words.sentence(names, event) or super().sentence(names, event)

    def consequences(self, names: Sequence[str], position: LudoPosition, move: Move) -> list[Phrase]:
        return words.consequences(self.rules, names, position, int(move))

    def why_forced(self, names: Sequence[str], position: LudoPosition) -> Phrase | None:
        return words.why_forced(names, position)

    def choose(self, level: str, position: LudoPosition) -> Move:
        return (bots.strong_move if level == "strong" else bots.friendly_move)(self.rules, position)

    def reason(self, position: LudoPosition, move: Move, names: Sequence[str]) -> Phrase:
        return bots.reason(self.rules, position, move, names)

    def usual_move(self, position: LudoPosition) -> Move:
        return bots.usual_move(self.rules, position)

    def guess_chances(self, position: LudoPosition) -> list[float]:
        return _EFFORT.chances(position.steps, RING)

    def draw(self, language: str, shape: str = GRID_SHAPE, *, small: bool) -> Drawing:
        return woodland(language, small)

    def draw_panel(self, language: str) -> Drawing:
        return woodland_panel(language)

    def leaflet(self, language: str) -> Leaflet:
        return ludo_leaflet(language)

    @classmethod
    def pictures(cls) -> Sequence[Figure]:
        return ANIMALS


KIND = LudoKind
