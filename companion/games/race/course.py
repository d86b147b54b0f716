"""A race as the artist sees it: each space's picture, name, tint and signs, and the scenery around them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from companion.art import colors as c
from companion.art.drawing import Figure
from companion.art.layout import STRIP, Layout
from companion.art.pictures import FIGURES, TINTS, emoji, scenery
from companion.art.story.spaces import Explanation
from companion.base.text import Phrase
from companion.games.race.layout import race_layout
from companion.games.race.words import explain
from companion.rules.board import Board, Space
from companion.rules.race import Race


@dataclass(frozen=True)
class Course:
    """`figures` and `tints` go by a picture's name. `captions` stand in for effects too long for a bubble."""

    board: Board
    layout: Layout
    explain: Callable[[int], Explanation]
    figures: Mapping[str, Figure]
    tints: Mapping[str, c.Tint]
    small_scenery: Sequence[Figure]
    large_scenery: Sequence[Figure]
    grass: str
    edge: str
    has_sky: bool = False
    captions: Mapping[int, Phrase] = field(default_factory=dict)

    def picture(self, number: int) -> str | None:
        """A space that acts always has a picture, also when its board names none."""
        board, space = self.board, self.board.spaces.get(number, Space())
        if space.picture:
            return space.picture
        if space.ask:
            return "question"
        if number == board.length:
            return "flag"
        if number == board.start:
            return "house"
        if space.go_to is not None:
            return "rocket" if space.go_to > number else "mud"
        if space.swap:
            return "ribbon"
        if space.miss:
            return "clock"
        if space.roll_again:
            return "dice"
        return "star" if space.name or space.saying or space.activity else None

    def hides_question(self, number: int) -> bool:
        """Whether the space asks, though its picture does not say so."""
        return self.board.spaces.get(number, Space()).ask and self.picture(number) != "question"

    def name(self, number: int) -> Phrase:
        """What a space with a picture is called, also when its board gives it no name."""
        title = self.explain(number).title
        kind = {self.board.start: "start", self.board.length: "finish"}.get(number, "special")
        return Phrase(f"art.name.{kind}") if title.key == "space.number" else title

    def tint(self, number: int) -> c.Tint:
        picture = self.picture(number)
        return self.tints[picture] if picture else c.RAINBOW[number % len(c.RAINBOW)]

    def signs(self, number: int) -> list[tuple[str, str]]:
        """Each thing that the space does, as a key of `SIGNS` and the figure that goes with it."""
        space, signs = self.board.spaces.get(number, Space()), []
        if space.go_to is not None:
            signs.append(("on" if space.go_to > number else "back", str(space.go_to)))
        if space.swap:
            signs.append(("swap", ""))
        if space.miss:
            signs.append(("miss", f"×{space.miss}"))
        if space.roll_again or (space.ask and space.go_to is None):
            signs.append(("again", ""))
        return signs

    def signs_used(self) -> frozenset[str]:
        return frozenset(sign for number in self.board.spaces for sign, _ in self.signs(number))


def course_of(rules: Race, size: int = STRIP) -> Course:
    """Our own boards each have their scenery. A family's may be about anything, so it gets party things."""
    emojis = {space.picture for space in rules.board.spaces.values() if space.picture} - FIGURES.keys()
    course = Course(
        rules.board,
        race_layout(rules.board, size),
        partial(explain, rules),
        FIGURES | {sign: emoji(sign) for sign in emojis},
        TINTS | dict.fromkeys(emojis, c.LEMON),
        small_scenery=scenery.PARTY,
        large_scenery=scenery.PARTY,
        grass="#e6e1fa",
        edge="#6f5bc7",
    )
    outdoors = partial(replace, course, large_scenery=scenery.LARGE, grass="#b4e6a2")
    if rules.name == "stay-at-home":
        return outdoors(small_scenery=scenery.TOWN, edge="#2a9d8f")
    if rules.name == "snakes-and-ladders":
        return outdoors(small_scenery=scenery.WOODS, edge="#3f7fd1", has_sky=True)
    return course
