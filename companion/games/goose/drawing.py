"""The Goose's board, which is a race through a farmyard, and its printed rules."""

from companion.art import colors as c
from companion.art.drawing import Figure
from companion.art.layout import Layout
from companion.art.leaflet import Card, Leaflet
from companion.art.pictures import FIGURES
from companion.art.pictures.details import die
from companion.base.text import Phrase
from companion.games.goose import pictures
from companion.games.goose.words import SPECIAL, explain
from companion.games.race.course import Course
from companion.games.race.leaflet import space_cards
from companion.rules import goose
from companion.rules.board import GRID, Board, Space


def farmyard(layout: Layout) -> Course:
    spaces = {
        number: Space(goose.JUMPS.get(number), miss=int(number == goose.INN), picture=picture)
        for number, picture in SPECIAL.items()
    }
    return Course(
        Board(goose.Goose.title, goose.FINISH, 0, "spiral", GRID, "bounce", spaces),
        layout,
        explain,
        figures={figure.name: figure for figure, _ in pictures.SPACES},
        tints={figure.name: tint for figure, tint in pictures.SPACES},
        captions={
            0: Phrase("space.start"),
            **dict.fromkeys(goose.GEESE, Phrase("goose.goose.caption")),
            **dict.fromkeys(goose.TRAPS, Phrase("goose.trap.caption")),
        },
        small_scenery=pictures.FARM,
        large_scenery=pictures.FARM,
        grass="#e3efa9",
        edge="#b5651d",
    )


def goose_leaflet(layout: Layout, language: str) -> Leaflet:
    def rule(key: str, figure: Figure, tint: c.Tint) -> Card:
        return Card(figure, tint, Phrase(key).say(language), "", Phrase(f"{key}.effect").say(language))

    course = farmyard(layout)
    nine = Figure("", die(4).at(-22, -8, 0.85, -10), die(5).at(22, 12, 0.85, 10))
    return Leaflet(
        color="#ffe9a8",
        ends=(pictures.GOOSE, pictures.NEST),
        ready=Phrase("sheet.rules.race.ready", most=goose.Goose.most_players, start=0),
        turn=Phrase("goose.sheet.turn"),
        win=Phrase("goose.sheet.win"),
        heading=Phrase("sheet.rules.spaces"),
        cards=[
            rule("goose.sheet.first_nine", nine, c.LILAC),
            rule("goose.sheet.taken", FIGURES["flag"], c.ROSE),
            *space_cards(course, language),
        ],
        signs=course.signs_used(),
    )
