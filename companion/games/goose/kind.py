"""The Game of the Goose as the rest of the program sees it. Its board is a race through a farmyard."""

from collections.abc import Sequence

from companion.art import colors as c
from companion.art.layout import PANEL, Layout, Patch
from companion.art.leaflet import Leaflet, card
from companion.art.pictures.toys import FLAG
from companion.art.story.spaces import Explanation, explained
from companion.art.story.timeline import Piece
from companion.base.text import Phrase
from companion.games.goose.pictures import FARM, GOOSE, NEST, NINE, SPACES
from companion.games.kind import Delay, MenuPicture
from companion.games.race.course import Theme
from companion.games.race.track import TrackKind
from companion.rules import events as happened
from companion.rules import goose
from companion.rules.board import GRID, Board, Space
from companion.rules.race import RacePosition

_SPECIAL = {
    0: "farm-gate",
    **dict.fromkeys(goose.GEESE, "goose"),
    goose.BRIDGE: "bridge",
    goose.INN: "inn",
    goose.WELL: "well",
    goose.MAZE: "maze",
    goose.PRISON: "prison",
    goose.DEATH: "skeleton",
    goose.FINISH: "nest",
}
"""Each special space has a picture of this name, and texts whose keys start with `goose.` and this name."""
_SPACES = {
    number: Space(goose.JUMPS.get(number), miss=int(number == goose.INN), picture=picture)
    for number, picture in _SPECIAL.items()
}
_FARMYARD = Theme(
    small_scenery=FARM,
    large_scenery=FARM,
    grass="#e3efa9",
    edge="#b5651d",
    figures={figure.name: figure for figure, _ in SPACES},
    tints={figure.name: tint for figure, tint in SPACES},
    captions={
        0: Phrase("space.start"),
        **dict.fromkeys(goose.GEESE, Phrase("goose.goose.caption")),
        **dict.fromkeys(goose.TRAPS, Phrase("goose.trap.caption")),
    },
)


def _effect(number: int, name: str) -> Phrase:
    if number in goose.JUMPS:
        target = goose.JUMPS[number]
        return Phrase("space.forward" if target > number else "space.back", target=target)
    if number in goose.TRAPS:
        return Phrase("goose.trap.effect")
    if number == goose.INN:
        return Phrase("space.miss", count=1)
    return Phrase("space.finish.bounce" if number == goose.FINISH else f"goose.{name}.effect")


class GooseKind(TrackKind):
    picture = "goose"
    menu_picture = MenuPicture("....ww.. ....wwoo ....w... w..www.. wwwwww.. .wwww... bbbbbbbb", "wwo")
    common_obstacle = "held"
    pictures = tuple(_FARMYARD.figures.values())
    board = Board(goose.Goose.title, goose.FINISH, 0, "spiral", GRID, "bounce", _SPACES)
    theme = _FARMYARD

    def layout_on(self, size: int) -> Layout:
        layout = super().layout_on(size)
        if size == PANEL:
            return layout
        lamps = Patch(7, 1, 1, self.rules.most_players).cells
        return layout._replace(
            dice=(Patch(4, 1, 3, 3).cells,), second_die=Patch(4, 5, 3, 3).cells, lamps=lamps
        )

    def explain(self, space: str) -> Explanation:
        number = int(space)
        if (name := _SPECIAL.get(number)) is None:
            return Explanation(Phrase("space.number", number=number), (Phrase("goose.plain.effect"),))
        saying = Phrase(f"goose.{name}.saying") if number else None
        return Explanation(Phrase(f"goose.{name}"), (_effect(number, name),), saying, name)

    def held(self, position: RacePosition) -> dict[Piece, int]:
        return super().held(position) | {(player, 0): 0 for player in goose.held_players(position.spaces)}

    def delay(self, position: RacePosition, player: int) -> Delay | None:
        if player in goose.held_players(position.spaces):
            return Delay("clock", Phrase(f"goose.{_SPECIAL[position.spaces[player]]}.held"))
        return super().delay(position, player)

    def verdict(self, names: Sequence[str], position: RacePosition) -> Phrase | None:
        if position.turn is not None or position.ranking:
            return None
        well, prison = (names[position.spaces.index(trap)] for trap in (goose.WELL, goose.PRISON))
        return Phrase("goose.draw", well=well, prison=prison)

    def sentence(self, names: Sequence[str], event: happened.Event) -> Phrase:
        match event:
            case happened.Jumped(player, source=0, target=target) if target in goose.FIRST_NINES.values():
                return Phrase("goose.event.first_nine", name=names[player], target=target)
            case happened.Stuck(player):
                return Phrase("goose.event.held", name=names[player])
            case happened.Escaped(player):
                return Phrase("goose.event.freed", name=names[player])
        return super().sentence(names, event)

    def leaflet(self, language: str) -> Leaflet:
        race = super().leaflet(language)
        return race._replace(
            color="#ffe9a8",
            ends=(GOOSE, NEST),
            turn=Phrase("goose.sheet.turn"),
            win=Phrase("goose.sheet.win"),
            cards=[
                card(explained("goose.sheet.first_nine"), NINE, c.LILAC, language),
                card(explained("goose.sheet.taken"), FLAG, c.ROSE, language),
                *race.cards,
            ],
        )


KIND = GooseKind
