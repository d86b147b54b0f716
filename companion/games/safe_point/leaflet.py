"""Safe Point's printed rules."""

from companion.art import colors as c
from companion.art.drawing import Figure
from companion.art.leaflet import Card, Leaflet
from companion.art.pictures import hazards
from companion.games.safe_point import pictures
from companion.games.safe_point.words import explain
from companion.rules.safe_point import MAX_PLAYERS, MUD_BLOCKS, RING, SafePoint
from companion.text import Phrase


def _cards(rules: SafePoint, language: str) -> list[Card]:
    def space(name: str, figure: Figure, tint: c.Tint, where: str = "") -> Card:
        title, effects, *_ = explain(rules, name)
        return Card(figure, tint, title.say(language), where, " ".join(e.say(language) for e in effects))

    def rule(key: str, figure: Figure, tint: c.Tint) -> Card:
        return Card(figure, tint, Phrase(key).say(language), "", Phrase(f"{key}.effect").say(language))

    doors = range(0, RING, RING // MAX_PLAYERS)
    pair = Figure("", pictures.SCIENTISTS[2].at(-21, 0, 0.72), pictures.SCIENTISTS[3].at(21, 0, 0.72))
    return [
        space("lab-0-0", pictures.LAB, c.MINT),
        space("0", pictures.DOOR, c.AZURE, ", ".join(map(str, doors))),
        rule("sheet.rules.capture", pictures.SCIENTISTS[0], c.ROSE),
        rule("sheet.rules.blockade", pair, c.LILAC),
        space(str(MUD_BLOCKS[0]), hazards.MUD, c.PEACH, ", ".join(map(str, MUD_BLOCKS))),
        space("corridor-0-1", pictures.SCIENTISTS[1], c.AZURE),
        space("safe-0", pictures.SAFE_POINT, c.LEMON),
        rule("sheet.rules.zombies", hazards.ZOMBIE, c.MINT),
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
