"""One page that explains the lights and the buttons with no words. Its lights are the table's own frames."""

from collections.abc import Iterator, Sequence

from companion.art import colors as c
from companion.art.drawing import Item, box, group
from companion.art.pictures import FIGURES
from companion.art.pictures.details import die
from companion.base.palette import PALETTE
from companion.base.text import Phrase
from companion.boards.files import built_in_boards
from companion.controls.menu import LONG_HOLD, SHORT_HOLD
from companion.controls.panel import RESUME_HOLD
from companion.controls.setup import entries
from companion.games.kind import GameKind
from companion.games.registry import on_offer
from companion.lights import cards
from companion.lights.colors import rgb
from companion.lights.elements import TURN_SECONDS
from companion.rules.board import GRID
from companion.rules.game import Position
from companion.sheets import signs
from companion.sheets.paper import Page, checked_paper, paper_size
from companion.sheets.pdf import to_pdf
from companion.sheets.rehearsal import Rehearsal, Sight, sight_of
from companion.sheets.signs import MEANS, THEN, Sign, by_turns, figure, pawns, press, row_of_lights
from companion.table.game import Game
from companion.table.playback import Card

_WIDTH, _ROW, _GAP, _PITCH = 1900, 296, 24, 20.5  # Tenths of a millimetre.
_COLORS = [rgb(color.hex) for color in PALETTE]
_A_HOLD = 1  # The usual hold, rounded up to a whole second.
_MID_PULSE = 0.6 * TURN_SECONDS

Story = Sequence[Sign]
"""Signs that are read from left to right."""


def _board(sight: Sight) -> Sign:
    return signs.lights(sight.grid, GRID, GRID, _PITCH)


def _card(card: Card) -> Sign:
    return _board(sight_of(card))


def _stretch(game: Game, first: int, length: int) -> Sequence[str]:
    return game.kind.layout.track[first : first + length]


def _starting() -> Story:
    games = [_card(entry.card) for entry in entries(built_in_boards())[:2]]
    two, three = (_card(cards.players(_COLORS[:count], count)) for count in (2, 3))
    return games[0], press(), games[1], press(_A_HOLD), two, press(), three, press(_A_HOLD), signs.PLAY


def _rolling(race: GameKind[Position]) -> Story:
    """Red is the bright one, presses and walks three spaces. Then blue is the bright one."""
    rehearsal = Rehearsal(
        race, lambda game: game.position.turn == 0 and game.kind.places(game.position) == [["2"], ["3"]]
    )
    spaces = _stretch(rehearsal.game, 0, 7)
    before = rehearsal.look().row(spaces)
    rehearsal.table.roll(2)
    after = rehearsal.look().row(spaces)
    face = figure(die(2), 200)
    return (
        pawns(_COLORS[0]),
        row_of_lights(before, 58),
        press(),
        face,
        THEN,
        row_of_lights(after, 58),
        pawns(_COLORS[1]),
    )


def _choosing(teams: GameKind[Position]) -> Story:
    def has_two_in_view(game: Game) -> bool:
        position = game.position
        if position.turn != 0 or len(position.legal) != 2 or not game.last or game.last.total != 2:
            return False
        return sorted(game.kind.pieces(position)[0])[-2:] in ([1, 5], [1, 6], [2, 6])

    rehearsal = Rehearsal(teams, has_two_in_view)
    playback, spaces = rehearsal.playback, _stretch(rehearsal.game, 1, 8)
    first, other = rehearsal.look(_MID_PULSE).row(spaces), rehearsal.game.position.legal[1]
    playback.show_guide(
        playback.shown.guide._replace(change=playback.shown.snapshot.change.id, highlight=other)
    )
    second = rehearsal.look(_MID_PULSE).row(spaces)
    rehearsal.table.move(other)
    moved = rehearsal.look().row(spaces)
    return (
        row_of_lights(first, 55),
        press(),
        row_of_lights(second, 55),
        press(_A_HOLD),
        row_of_lights(moved, 55),
    )


def _both_looks(rehearsal: Rehearsal, spaces: Sequence[str]) -> Sign:
    return by_turns(*(row_of_lights(rehearsal.look(at).row(spaces)) for at in (0, TURN_SECONDS)))


def _waiting(race: GameKind[Position]) -> Story:
    rehearsal = Rehearsal(race, lambda game: game.kind.held(game.position) == {(0, 0): 2})
    game = rehearsal.game
    here = game.kind.layout.track.index(game.kind.places(game.position)[0][0])
    no_roll = signs.crossed_out(figure(die(4), 130))
    return (
        _both_looks(rehearsal, _stretch(game, here - 3, 5)),
        MEANS,
        pawns(_COLORS[0], asleep=True),
        no_roll,
        no_roll,
    )


def _pair(teams: GameKind[Position]) -> Story:
    def reds_pair(game: Game) -> list[str]:
        is_plain = not (game.position.legal or game.kind.held(game.position))
        reds = game.kind.places(game.position)[0] if game.position.turn == 0 and is_plain else []
        return [
            space for space in game.kind.blockades(game.position) if space in reds and 2 < int(space) < 20
        ]

    rehearsal = Rehearsal(teams, reds_pair)
    spaces = _stretch(rehearsal.game, int(reds_pair(rehearsal.game)[0]) - 2, 5)
    return _both_looks(rehearsal, spaces), MEANS, pawns(_COLORS[0], 2)


def _way_home(teams: GameKind[Position]) -> Story:
    rehearsal = Rehearsal(teams, lambda _: True)
    way_home = rehearsal.look().row(rehearsal.game.kind.homes[0].way[1:])
    return row_of_lights(way_home), MEANS, pawns(_COLORS[0]), THEN, figure(FIGURES["house"], 170)


def _countdown(teams: GameKind[Position]) -> Story:
    def is_late(game: Game) -> bool:
        countdown = game.kind.countdown(game.position)
        return bool(countdown and countdown.played == countdown.limit - 1)

    options = {rule.name: rule.counts.usual for rule in teams.house_rules if rule.counts}
    rehearsal = Rehearsal(teams, is_late, options)
    cells = [patch.cells[0] for patch in rehearsal.game.kind.layout.countdown]
    horde = {cell: color for cell, color in rehearsal.look().grid.items() if cell in cells}
    return (
        signs.lights(horde, GRID, GRID, _PITCH),
        MEANS,
        figure(FIGURES["zombie"]),
        figure(FIGURES["clock"], 160),
    )


def _counting() -> Story:
    """With a real die: a tap for each dot, and then a hold."""
    tap = press(onward=False)
    return figure(die(2), 190), MEANS, tap, tap, press(_A_HOLD, onward=False)


def _whole_boards(race: GameKind[Position]) -> Iterator[Story]:
    """A win, a throw out of turn, and a pause."""
    won = Rehearsal(race, lambda game: game.position.ranking[:1] == (0,))
    yield _board(won.look()), MEANS, pawns(_COLORS[0]), signs.CUP
    rehearsal = Rehearsal(
        race, lambda game: game.position.turn == 0 and min(game.kind.progress(game.position)) > 0.1
    )
    rehearsal.table.pause(True)
    yield _board(rehearsal.look()), MEANS, signs.PAUSE, press(RESUME_HOLD), signs.PLAY
    rehearsal.table.pause(False)
    rehearsal.playback.show_ignored_throw()
    yield (
        _board(rehearsal.look()),
        MEANS,
        signs.crossed_out(figure(die(4), 170)),
        figure(FIGURES["clock"], 160),
    )


def _menu() -> list[Story]:
    """The menu button's choices, each with the hold that takes it."""
    holds = (
        (cards.admit(4), SHORT_HOLD),
        (cards.UNDO, SHORT_HOLD),
        (cards.LEAVE, LONG_HOLD),
        (cards.POWER_OFF, LONG_HOLD),
    )
    return [(_card(card), press(seconds, menu=True, onward=False)) for card, seconds in holds]


def _panel(story: Story, width: float, tint: c.Tint) -> list[Item]:
    needed = sum(sign.width for sign in story)
    scale = min(1, (width - 10 * len(story) - 20) / needed)
    gap = (width - needed * scale) / (len(story) + 1)
    items: list[Item] = [box(0, 0, width, _ROW, 36, tint.pale, tint.soft, 6)]
    x = gap
    for sign in story:
        items.append(group(sign.items, x + sign.width * scale / 2, _ROW / 2, scale))
        x += sign.width * scale + gap
    return items


def guide_pdf(*, paper: str, language: str) -> bytes:
    """The `language` is only that of the file's title."""
    width, height = paper_size(checked_paper(paper))
    kinds = on_offer(built_in_boards())
    race, teams = (next(kind for kind in kinds if kind.has_choices == wanted) for wanted in (False, True))
    won, paused, too_soon = _whole_boards(race)
    rows: list[tuple[c.Tint, Sequence[Story]]] = [
        (c.MINT, [_starting()]),
        (c.LEMON, [_rolling(race)]),
        (c.LEMON, [_choosing(teams)]),
        (c.LEMON, [_counting(), paused]),
        (c.AZURE, [_waiting(race), _pair(teams)]),
        (c.AZURE, [_way_home(teams), won]),
        (c.AZURE, [_countdown(teams), too_soon]),
        (c.LILAC, _menu()),
    ]
    items: list[Item] = []
    for row, (tint, stories) in enumerate(rows):
        share = (_WIDTH + _GAP) / len(stories)
        for column, story in enumerate(stories):
            items.append(group(_panel(story, share - _GAP, tint), column * share, row * (_ROW + _GAP)))
    tall = len(rows) * (_ROW + _GAP) - _GAP
    page = Page(width, height, [group(items, (width - _WIDTH / 10) / 2, (height - tall / 10) / 2, 0.1)])
    return to_pdf([page], Phrase("sheet.guide.title").say(language), language)
