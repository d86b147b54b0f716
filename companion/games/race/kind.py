"""A race as the rest of the program sees it. All that is particular comes from its board file."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from companion.games.kind import Delay, GameKind, HouseRule, MenuPicture, Piece
from companion.games.race.layout import race_layout
from companion.games.race.words import explain
from companion.layout import GRID_SHAPE, Layout
from companion.rules.race import Race, RacePosition
from companion.story.spaces import Explanation
from companion.text import Phrase

if TYPE_CHECKING:
    from companion.art.drawing import Drawing
    from companion.art.leaflet import Leaflet

_PLAY_ON = HouseRule("play_on", "races: the others play on for places")
_LAST_ROLL_WINS = HouseRule("last_roll_wins", "races: a jump to the finish always wins")
_HOUSE = """
    ............  .....rr.....  ....rrrr....  ...rrrrrr...  ..rrrrrrrr..
    ...w....w...  ...w....w...  ...w.yy.w...  ...w.yy.w...  ...wwyyww..."""
_LADDER = """
    ............  .o..o...ggg.  .oooo..g..r.  .o..o..g....  .oooo...gg..
    .o..o.....g.  .oooo.....g.  .o..o...gg..  .oooo..g....  .o..o...ggg."""
_PICTURES = {
    "stay-at-home": ("paper-roll", MenuPicture(_HOUSE, "rwr")),
    "snakes-and-ladders": ("snake", MenuPicture(_LADDER, "gog")),
}
_OWN_BOARD = ("dice", None)


class RaceKind(GameKind[RacePosition]):
    rules: Race
    rules_type = Race
    house_rules = (_PLAY_ON, _LAST_ROLL_WINS)
    goal = Phrase("ui.goal.race")
    result_columns = ("space", "rolls", "missed")

    @property
    def offered_rules(self) -> tuple[HouseRule, ...]:
        board = self.rules.board
        walks_back = any(space.go_to == board.length and space.roll_again for space in board.spaces.values())
        return self.house_rules if walks_back else (_PLAY_ON,)

    @property
    def picture(self) -> str:
        return _PICTURES.get(self.rules.name, _OWN_BOARD)[0]

    @property
    def menu_picture(self) -> MenuPicture | None:
        return _PICTURES.get(self.rules.name, _OWN_BOARD)[1]

    def lay_out(self) -> Layout:
        return race_layout(self.rules.board)

    @property
    def last_place(self) -> int:
        return self.rules.board.length

    def spaces_ahead(self, player: int, space: str, count: int) -> list[str]:
        here = int(space)
        ahead = [*range(here + 1, self.last_place + 1), *range(here - 1, 0, -1)]
        return [str(number) for number in ahead[:count]]

    def explain(self, space: str) -> Explanation:
        return explain(self.rules, int(space))

    def heading(self, space: str) -> Phrase:
        title = self.explain(space).title
        return title if title.key == "space.number" else Phrase("space.heading", number=space, title=title)

    def pieces(self, position: RacePosition) -> Sequence[Sequence[int]]:
        return [(space,) for space in position.spaces]

    def progress(self, position: RacePosition) -> list[float]:
        start = self.rules.board.start
        return [max(0, space - start) / (self.last_place - start) for space in position.spaces]

    def tally(self, position: RacePosition, player: int) -> int:
        return position.spaces[player]

    def whereabouts(self, position: RacePosition, player: int) -> Phrase:
        space = position.spaces[player]
        return Phrase("space.number", number=space) if space else Phrase("ui.player.start")

    def delay(self, position: RacePosition, player: int) -> Delay | None:
        turns = position.misses[player]
        return Delay("clock", Phrase("ui.player.misses", count=turns)) if turns else None

    def held(self, position: RacePosition) -> dict[Piece, int]:
        return {(player, 0): turns for player, turns in enumerate(position.misses) if turns}

    def check_playable(self) -> None:
        from companion.games.race.check import check_playable

        check_playable(self.rules.board)

    def rolls_alone(self) -> float:
        from companion.games.race.solo import rolls_left, routes

        return rolls_left(routes(self.rules))[self.rules.board.start]

    def draw(self, language: str, shape: str = GRID_SHAPE, *, small: bool) -> "Drawing":
        from companion.games.race.drawing import race_board

        return race_board(self.rules, language, small)

    def leaflet(self, language: str) -> "Leaflet":
        from companion.games.race.leaflet import race_leaflet

        return race_leaflet(self.rules, language)
