"""A race as the rest of the program sees it. All that is particular comes from its board file."""

from collections.abc import Iterator

from companion.art.pictures import scenery
from companion.art.story.spaces import Explanation
from companion.base.text import Phrase, board_text
from companion.games.kind import HouseRule, MenuPicture
from companion.games.race.check import check_playable
from companion.games.race.course import Theme
from companion.games.race.solo import rolls_left, routes
from companion.games.race.track import TrackKind
from companion.rules.board import Space
from companion.rules.race import Race

_PLAY_ON = HouseRule("play_on", "races: the others play on for places")
_LAST_ROLL_WINS = HouseRule("last_roll_wins", "races: a jump to the finish always wins")
_HOUSE = "...rr... ..rrrr.. .rrrrrr. rrrrrrrr .yyyyyy. .yy..yy. .yy..yy."
_LADDER = "o.o..ggg ooo.g... o.o.g... ooo..gg. o.o....g ooo....g o.o.ggg."
_TIMES = "ggg..... ..g.r..r ggg..rr. ..g..rr. ggg.r..r"
_TOWN = Theme(scenery.TOWN, scenery.LARGE, grass="#b4e6a2", edge="#2a9d8f")
_WOODS = Theme(scenery.WOODS, scenery.LARGE, grass="#b4e6a2", edge="#3f7fd1", has_sky=True)
_PARTY = Theme(scenery.PARTY, scenery.PARTY, grass="#e6e1fa", edge="#6f5bc7")
_LOOKS = {
    "times-tables": ("question", MenuPicture(_TIMES, "ywy"), _PARTY),
    "stay-at-home": ("paper-roll", MenuPicture(_HOUSE, "rwr"), _TOWN),
    "snakes-and-ladders": ("snake", MenuPicture(_LADDER, "gog"), _WOODS),
}
_FAMILYS_LOOK = ("dice", None, _PARTY)  # Their board may be about anything, so it gets party things.


class RaceKind(TrackKind):
    rules: Race
    house_rules = (_PLAY_ON, _LAST_ROLL_WINS)

    def __init__(self, rules: Race) -> None:
        super().__init__(rules)
        self.board = rules.board
        self.picture, self.menu_picture, self.theme = _LOOKS.get(rules.name, _FAMILYS_LOOK)
        if rules.board.asks:
            self.result_columns = ("space", "rolls", "right")

    @property
    def offered_rules(self) -> tuple[HouseRule, ...]:
        board = self.board
        walks_back = any(space.go_to == board.length and space.roll_again for space in board.spaces.values())
        return self.house_rules if walks_back else (_PLAY_ON,)

    def explain(self, space: str) -> Explanation:
        number = int(space)
        here = self.board.spaces.get(number, Space())
        unnamed = Phrase("space.question") if here.ask else Phrase("space.number", number=number)
        return Explanation(
            board_text(here.name) if here.name else unnamed,
            tuple(self._effects(number, here)) or (Phrase("space.plain"),),
            board_text(here.saying) if here.saying else None,
            here.picture or ("question" if here.ask else None),
            here.activity,
        )

    def _effects(self, number: int, space: Space) -> Iterator[Phrase]:
        board = self.board
        if number == board.start:
            yield Phrase("space.start")
        if space.ask:
            yield Phrase("space.ask")
        if space.go_to == board.length:
            walks_back = space.roll_again and not self.rules.last_roll_wins
            yield Phrase("space.to_finish_and_back" if walks_back else "space.to_win", target=board.length)
        else:
            if space.go_to is not None:
                yield Phrase("space.forward" if space.go_to > number else "space.back", target=space.go_to)
            if space.swap:
                yield Phrase("space.swap")
            if space.miss:
                yield Phrase("space.miss", count=space.miss)
            if space.roll_again or (space.ask and space.go_to is None):
                yield Phrase("space.again")
        if number == board.length:
            yield Phrase(f"space.finish.{board.finish}")

    def check_playable(self) -> None:
        check_playable(self.board)

    def rolls_alone(self) -> float:
        return rolls_left(routes(self.rules))[self.board.start]


KIND = RaceKind
