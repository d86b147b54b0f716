"""The picture, name, tint and signs that a race's space has, also when its board file gives none."""

from companion.art import colors as c
from companion.art.pictures import TINTS
from companion.rules.board import Board, Space
from companion.text import Phrase, board_text


def picture_of(board: Board, number: int) -> str | None:
    """A space that acts always has a picture, also when its board names none."""
    space = board.spaces.get(number, Space())
    if space.picture:
        return space.picture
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


def name_of(board: Board, number: int) -> Phrase:
    """What a space with a picture is called, also when its board gives it no name."""
    if name := board.spaces.get(number, Space()).name:
        return board_text(name)
    kind = {board.start: "start", board.length: "finish"}.get(number, "special")
    return Phrase(f"art.name.{kind}")


def tint_of(board: Board, number: int) -> c.Tint:
    picture = picture_of(board, number)
    return TINTS[picture] if picture else c.RAINBOW[number % len(c.RAINBOW)]


def signs_of(space: Space, number: int) -> list[tuple[str, str]]:
    """Each thing that the space does, as a key of `SIGNS` and the figure that goes with it."""
    signs = []
    if space.go_to is not None:
        signs.append(("on" if space.go_to > number else "back", str(space.go_to)))
    if space.swap:
        signs.append(("swap", ""))
    if space.miss:
        signs.append(("miss", f"×{space.miss}"))
    if space.roll_again:
        signs.append(("again", ""))
    return signs
