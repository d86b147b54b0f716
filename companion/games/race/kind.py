"""A race as the rest of the program sees it. All that is particular comes from its board file."""

from companion.art.drawing import Drawing
from companion.art.layout import GRID_SHAPE, PANEL, Layout
from companion.art.leaflet import Leaflet
from companion.art.story.spaces import Explanation
from companion.games.kind import HouseRule, MenuPicture
from companion.games.race.check import check_playable
from companion.games.race.course import course_of
from companion.games.race.drawing import draw_course
from companion.games.race.layout import race_layout
from companion.games.race.leaflet import race_leaflet
from companion.games.race.panel import course_panel
from companion.games.race.solo import rolls_left, routes
from companion.games.race.track import TrackKind
from companion.games.race.words import explain
from companion.rules.race import Race

_PLAY_ON = HouseRule("play_on", "races: the others play on for places")
_LAST_ROLL_WINS = HouseRule("last_roll_wins", "races: a jump to the finish always wins")
_HOUSE = "...rr... ..rrrr.. .rrrrrr. rrrrrrrr .yyyyyy. .yy..yy. .yy..yy."
_LADDER = "o.o..ggg ooo.g... o.o.g... ooo..gg. o.o....g ooo....g o.o.ggg."
_TIMES = "ggg..... ..g.r..r ggg..rr. ..g..rr. ggg.r..r"
_PICTURES = {
    "times-tables": ("question", MenuPicture(_TIMES, "ywy")),
    "stay-at-home": ("paper-roll", MenuPicture(_HOUSE, "rwr")),
    "snakes-and-ladders": ("snake", MenuPicture(_LADDER, "gog")),
}
_OWN_BOARD = ("dice", None)


class RaceKind(TrackKind):
    rules: Race
    house_rules = (_PLAY_ON, _LAST_ROLL_WINS)

    def __init__(self, rules: Race) -> None:
        super().__init__(rules)
        if rules.board.asks:
            self.result_columns = ("space", "rolls", "right")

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

    def layout_on(self, size: int) -> Layout:
        return race_layout(self.rules.board, size)

    @property
    def first_place(self) -> int:
        return self.rules.board.start

    @property
    def last_place(self) -> int:
        return self.rules.board.length

    def explain(self, space: str) -> Explanation:
        return explain(self.rules, int(space))

    def check_playable(self) -> None:
        check_playable(self.rules.board)

    def rolls_alone(self) -> float:
        return rolls_left(routes(self.rules))[self.rules.board.start]

    def draw(self, language: str, shape: str = GRID_SHAPE, *, small: bool) -> Drawing:
        return draw_course(course_of(self.rules), language, small)

    def draw_panel(self, language: str) -> Drawing:
        return course_panel(course_of(self.rules, PANEL), language)

    def leaflet(self, language: str) -> Leaflet:
        return race_leaflet(self.rules, language)


KIND = RaceKind
