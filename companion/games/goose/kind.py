"""The Game of the Goose as the rest of the program sees it."""

from collections.abc import Sequence
from dataclasses import replace

from companion.art.drawing import Drawing, Figure
from companion.art.layout import GRID_SHAPE, PANEL, Layout, Patch
from companion.art.leaflet import Leaflet
from companion.art.story.beats import BRIEF
from companion.art.story.spaces import Explanation
from companion.art.story.timeline import Beat, Piece
from companion.base.text import Phrase
from companion.games.goose.drawing import farmyard, goose_leaflet
from companion.games.goose.pictures import SPACES
from companion.games.goose.words import SPECIAL, explain
from companion.games.kind import Delay, MenuPicture
from companion.games.race.drawing import draw_course
from companion.games.race.layout import track_layout
from companion.games.race.panel import course_panel
from companion.games.race.track import TrackKind
from companion.rules import events as happened
from companion.rules.goose import FINISH, FIRST_NINES, PRISON, WELL, held_players
from companion.rules.race import RacePosition

_GOOSE = "....ww.. ....wwoo ....w... w..www.. wwwwww.. .wwww... bbbbbbbb"


class GooseKind(TrackKind):
    first_place = 0
    last_place = FINISH
    picture = "goose"
    menu_picture = MenuPicture(_GOOSE, "wwo")

    def layout_on(self, size: int) -> Layout:
        layout = track_layout(size, 0, FINISH, "spiral")
        if size == PANEL:
            return layout
        lamps = Patch(7, 1, 1, self.rules.most_players).cells
        return replace(
            layout, dice=(Patch(4, 1, 3, 3).cells,), second_die=Patch(4, 5, 3, 3).cells, lamps=lamps
        )

    def explain(self, space: str) -> Explanation:
        return explain(int(space))

    def held(self, position: RacePosition) -> dict[Piece, int]:
        return super().held(position) | {(player, 0): 0 for player in held_players(position.spaces)}

    def delay(self, position: RacePosition, player: int) -> Delay | None:
        if player in held_players(position.spaces):
            return Delay("clock", Phrase(f"goose.{SPECIAL[position.spaces[player]]}.held"))
        return super().delay(position, player)

    def verdict(self, names: Sequence[str], position: RacePosition) -> Phrase | None:
        if position.turn is not None or position.ranking:
            return None
        well, prison = (names[position.spaces.index(trap)] for trap in (WELL, PRISON))
        return Phrase("goose.draw", well=well, prison=prison)

    def beat(self, event: happened.Event) -> Beat:
        is_common = isinstance(event, happened.CannotMove) and event.obstacle == "held"
        return super().beat(event)._replace(lasts=BRIEF) if is_common else super().beat(event)

    def sentence(self, names: Sequence[str], event: happened.Event) -> Phrase:
        match event:
            case happened.Jumped(player, source=0, target=target) if target in FIRST_NINES.values():
                return Phrase("goose.event.first_nine", name=names[player], target=target)
            case happened.Stuck(player):
                return Phrase("goose.event.held", name=names[player])
            case happened.Escaped(player):
                return Phrase("goose.event.freed", name=names[player])
        return super().sentence(names, event)

    def draw(self, language: str, shape: str = GRID_SHAPE, *, small: bool) -> Drawing:
        return draw_course(farmyard(self.layout), language, small)

    def draw_panel(self, language: str) -> Drawing:
        return course_panel(farmyard(self.layout_on(PANEL)), language)

    def leaflet(self, language: str) -> Leaflet:
        return goose_leaflet(self.layout, language)

    @classmethod
    def pictures(cls) -> Sequence[Figure]:
        return [figure for figure, _ in SPACES]


KIND = GooseKind
