"""A race as the artist sees it: each space's picture, name, tint and signs, and the scenery around them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.art import colors as c
from companion.art.drawing import Figure
from companion.art.layout import Layout
from companion.art.pictures import FIGURES, TINTS, emoji
from companion.art.story.spaces import Explanation
from companion.art.tiles import Signs
from companion.base.text import Phrase
from companion.rules.board import Board, Space


class Theme(NamedTuple):
    """`figures` and `tints` go by a picture's name. `captions` stand in for effects too long for a bubble."""

    small_scenery: Sequence[Figure]
    large_scenery: Sequence[Figure]
    grass: str
    edge: str
    has_sky: bool = False
    figures: Mapping[str, Figure] = FIGURES
    tints: Mapping[str, c.Tint] = TINTS
    captions: Mapping[int, Phrase] = {}


class Course(NamedTuple):
    board: Board
    layout: Layout
    about: Mapping[int, Explanation]
    theme: Theme

    def picture(self, number: int) -> str:
        """The name of its picture, or "" for a plain space. One that acts always has a picture."""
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
        return "star" if space.name or space.saying or space.activity else ""

    def figure(self, number: int) -> Figure:
        picture = self.picture(number)
        return self.theme.figures.get(picture) or emoji(picture)

    def hides_question(self, number: int) -> bool:
        """Whether the space asks, though its picture does not say so."""
        return self.board.spaces.get(number, Space()).ask and self.picture(number) != "question"

    def name(self, number: int) -> Phrase:
        """What a space with a picture is called, also when its board gives it no name."""
        title = self.about[number].title
        kind = {self.board.start: "start", self.board.length: "finish"}.get(number, "special")
        return Phrase(f"art.name.{kind}") if title.key == "space.number" else title

    def tint(self, number: int) -> c.Tint:
        picture = self.picture(number)
        return self.theme.tints.get(picture, c.LEMON) if picture else c.RAINBOW[number % len(c.RAINBOW)]

    def signs(self, number: int) -> Signs:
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
