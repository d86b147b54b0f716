"""Reading a 16×16 panel, whose rows go back and forth from the top left, off the SPI wire."""

from collections import defaultdict
from collections.abc import Sequence

from companion.games.kind import MenuPicture
from companion.lights import signs
from tests.virtual_pi.guest import Guest
from tests.virtual_pi.hands import Hands
from tests.virtual_pi.table import Json, Table
from tests.virtual_pi.waiting import wait_for
from tests.virtual_pi.wires import Frame, Rgb

GAMMA = 2.2
SIDE = 16
WIRING = {"size": SIDE, "corner": "top-left", "runs": "rows", "back_and_forth": True}
MOST_PRESSES_IN_A_MENU = 12


def cell_of(led: int) -> tuple[int, int]:
    row, along = divmod(led, SIDE)
    return row, SIDE - 1 - along if row % 2 else along


def levels(color: str, peak: int) -> tuple[int, ...]:
    """What the strip is sent for a colour such as "#ff9000", when full white is sent as `peak`."""
    return tuple(value and max(1, round(peak * (value / 255) ** GAMMA)) for value in bytes.fromhex(color[1:]))


def shows(frame: Frame, state: Json, spaces: Json, peak: int) -> bool:
    """Whether all of each piece's space is lit, in its colour, and every other space is dark.

    Two of one team have that colour and a paler one. Pieces that outnumber a space's LEDs take turns.
    """
    standing = defaultdict(list)
    for player, places in zip(state["players"], state["places"], strict=True):
        for place in places:
            standing[place].append(levels(player["color"], peak))

    def is_right(pieces: list[tuple[int, ...]], seen: list[Rgb]) -> bool:
        if not pieces or (0, 0, 0) in seen:
            return not pieces and set(seen) == {(0, 0, 0)}
        if len(pieces) > len(seen):
            return set(seen) <= set(pieces)
        return set(pieces) <= set(seen) and len(set(seen)) == len(pieces)

    return all(is_right(standing[name], [frame.leds[led] for led in leds]) for name, leds in spaces.items())


def shows_pulsing(frame: Frame, state: Json, spaces: Json) -> bool:
    """The same for a race at any pace but `instant`, where the pieces' brightness comes and goes."""

    def strongest(color: Sequence[int]) -> int | None:
        return color.index(max(color)) if any(color) else None

    standing = defaultdict(set)
    for player, (place,) in zip(state["players"], state["places"], strict=True):
        standing[place].add(strongest(bytes.fromhex(player["color"][1:])))
    return all(
        {strongest(frame.leds[led]) for led in leds} == (standing[name] or {None})
        for name, leds in spaces.items()
    )


def choose_game(pi: Guest, table: Table, hands: Hands, picture: MenuPicture) -> Json:
    """Taps until the panel shows this picture, and then takes whatever is offered first."""
    while waiting := table.get("history")["waiting"]:  # They would be offered too, under the same picture.
        table.delete(f"history/{waiting[0]['id']}")
    wanted = set(signs.enlarged(signs.drawn(picture.rows), SIDE))
    for _ in range(MOST_PRESSES_IN_A_MENU):
        shown = pi.wires.picture
        lit = {cell_of(led) for led, color in enumerate(shown.leds) if any(color)}
        if {(row, column) for row, column in lit if row < SIDE - 1} == wanted:
            break
        hands.tap()
        wait_for("the next choice", lambda: pi.wires.picture.data != shown.data)  # noqa: B023
    for _ in range(MOST_PRESSES_IN_A_MENU):
        shown = pi.wires.picture
        hands.hold()
        wait_for("the hold to act", lambda: pi.wires.picture.data != shown.data)  # noqa: B023
        if (state := table.state())["game"]:
            return state
    raise AssertionError("No game began.")
