"""Safe Point's printed rules."""

from collections.abc import Callable

from companion.art import colors as c
from companion.art.drawing import Figure, group
from companion.art.leaflet import Leaflet, card
from companion.art.pictures import hazards
from companion.art.story.spaces import Explanation, explained
from companion.art.tiles import tile
from companion.base.text import Phrase
from companion.games.safe_point import pictures
from companion.games.safe_point.drawing import EMBLEMS, STEEL
from companion.rules.safe_point import MAX_PLAYERS, MUD_BLOCKS, RING, SHORT_ROUNDS


def safe_point_leaflet(explain: Callable[[str], Explanation], language: str) -> Leaflet:
    capture = explained("sheet.rules.capture", Phrase("space.ring.saying"))
    short_game = Explanation(
        Phrase("sheet.rules.short_game"), (Phrase("sheet.rules.short_game.effect", count=SHORT_ROUNDS),)
    )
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
    return Leaflet(
        color=c.LILAC.soft,
        ends=(pictures.SCIENTISTS[0], hazards.ZOMBIE),
        ready=Phrase("sheet.rules.safe_point.ready"),
        turn=Phrase("sheet.rules.safe_point.turn"),
        win=Phrase("sheet.rules.safe_point.win"),
        heading=Phrase("sheet.rules.on_the_way"),
        cards=[
            card(explain("lab-0-0"), pictures.LAB, c.MINT, language),
            card(explain("0"), door_tiles, STEEL, language, ", ".join(map(str, doors))),
            card(capture, pictures.SCIENTISTS[0], c.ROSE, language),
            card(explained("sheet.rules.blockade"), pair, c.LILAC, language),
            card(
                explain(str(MUD_BLOCKS[0])), hazards.MUD, c.PEACH, language, ", ".join(map(str, MUD_BLOCKS))
            ),
            card(explain("corridor-0-1"), pictures.SCIENTISTS[1], c.AZURE, language),
            card(explain("safe-0"), pictures.SAFE_POINT, c.LEMON, language),
            card(short_game, hazards.ZOMBIE, c.MINT, language),
        ],
    )
