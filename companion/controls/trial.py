"""Lets a host try the buttons from a phone while the table runs, without those presses playing the game."""

from collections.abc import Callable

PATIENCE_SECONDS = 30.0
LAMP, DIE = "button_light", "die"


class Trial:
    """The trial of one button, the lamp or the die. It ends by itself, in case the phone goes away.

    Parts go by the names that `health` gives them, such as "menu_button" or "player_button:2".
    `was_down` says that the button read as pressed before anyone was asked to press it.
    """

    def __init__(self, part: str, clock: Callable[[], float], *, was_down: bool) -> None:
        self.part, self.was_down = part, was_down
        self.heard: str | None = None
        """The button whose press came first."""
        self.face: int | None = None
        """What the electronic die threw last."""
        self._clock = clock
        self._until = clock() + PATIENCE_SECONDS

    @property
    def is_on(self) -> bool:
        return self._clock() < self._until
