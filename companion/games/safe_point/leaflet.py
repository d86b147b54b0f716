"""Safe Point's printed rules."""

from companion.art import colors as c
from companion.art.drawing import Figure, group
from companion.art.leaflet import Card, Leaflet
from companion.art.pictures import hazards
from companion.art.tiles import tile
from companion.base.text import Phrase
from companion.games.safe_point import pictures
from companion.games.safe_point.drawing import EMBLEMS, STEEL
from companion.games.safe_point.words import explain
from companion.rules.safe_point import MAX_PLAYERS, MUD_BLOCKS, RING, SHORT_ROUNDS, SafePoint


def _cards(rules: SafePoint, language: str) -> list[Card]:
    def quoted(saying: Phrase | None) -> str:
        return Phrase("sheet.rules.quoted", saying=saying).say(language) if saying else ""

    def space(name: str, figure: Figure, tint: c.Tint, where: str = "") -> Card:
        title, effects, saying, *_ = explain(rules, name)
        does = " ".join(effect.say(language) for effect in effects)
        return Card(figure, tint, title.say(language), where, does, quoted(saying))

    def rule(key: str, figure: Figure, tint: c.Tint, saying: Phrase | None = None) -> Card:
        does = Phrase(f"{key}.effect", count=SHORT_ROUNDS).say(language)
        return Card(figure, tint, Phrase(key).say(language), "", does, quoted(saying))

    doors = range(0, RING, RING // MAX_PLAYERS)
    pair = Figure("", pictures.SCIENTISTS[2].at(-21, 0, 0.72), pictures.SCIENTISTS[3].at(21, 0, 0.72))
    corners = ((-26, -26), (26, -26), (26, 26), (-26, 26))
    door_tiles = Figure(
        "",
        *(
            group([tile(STEEL, True).at(0, 0), emblem.at(0, 0, 0.7)], x, y, 0.5)
            for emblem, (x, y) in zip(EMBLEMS, corners, strict=True)
        ),
    )
    return [
        space("lab-0-0", pictures.LAB, c.MINT),
        space("0", door_tiles, STEEL, ", ".join(map(str, doors))),
        rule("sheet.rules.capture", pictures.SCIENTISTS[0], c.ROSE, Phrase("space.ring.saying")),
        rule("sheet.rules.blockade", pair, c.LILAC),
        space(str(MUD_BLOCKS[0]), hazards.MUD, c.PEACH, ", ".join(map(str, MUD_BLOCKS))),
        space("corridor-0-1", pictures.SCIENTISTS[1], c.AZURE),
        space("safe-0", pictures.SAFE_POINT, c.LEMON),
        rule("sheet.rules.short_game", hazards.ZOMBIE, c.MINT),
    ]


def safe_point_leaflet(rules: SafePoint, language: str) -> Leaflet:
    return Leaflet(
        color=c.LILAC.soft,
        ends=(pictures.SCIENTISTS[0], hazards.ZOMBIE),
        ready=Phrase("sheet.rules.safe_point.ready"),
        turn=Phrase("sheet.rules.safe_point.turn"),
        win=Phrase("sheet.rules.safe_point.win"),
        heading=Phrase("sheet.rules.on_the_way"),
        cards=_cards(rules, language),
    )
