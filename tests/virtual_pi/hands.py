"""What the players do to the pins: buttons that bounce, and a die kit that spins."""

import random
from collections.abc import Iterable
from typing import NamedTuple

from tests.virtual_pi.guest import Guest

ROLL, MENU = 17, 27
KIT_PINS = (5, 6, 13, 19)  # The centre, the two diagonals and the middle pair.
_LIT_FOR = ((1, 3, 5), (2, 3, 4, 5, 6), (4, 5, 6), (6,))


class Step(NamedTuple):
    """Grounds a pin or lets it go, and then waits."""

    pin: int
    grounded: bool
    seconds: float = 0


class Hands:
    def __init__(self, guest: Guest) -> None:
        self._guest = guest
        self._luck = random.Random(1)

    def play(self, steps: Iterable[Step], before: str = "true", after: str = "true") -> None:
        """The guest's kernel keeps the time. `before` and `after` are shell commands to run around it."""
        script = "".join(f"{pin} {'0' if low else 'z'} {round(wait * 1e6)}\n" for pin, low, wait in steps)
        self._guest.run(
            f"{before} && dd of=/proc/header bs=1M iflag=fullblock status=none && {after}", script
        )

    def _bouncing(self, pin: int, grounded: bool, seconds: float) -> list[Step]:
        """The contact makes and breaks up to three times, for up to a millisecond each, before it stays."""
        chatter = [grounded, not grounded] * self._luck.randint(1, 3)
        steps = [Step(pin, level, self._luck.uniform(0.0001, 0.001)) for level in chatter]
        return [*steps, Step(pin, grounded, seconds)]

    def press(self, pin: int = ROLL, seconds: float = 0.15) -> list[Step]:
        """The steps of one press, for `play`."""
        return self._bouncing(pin, True, seconds) + self._bouncing(pin, False, 0.1)

    def tap(self, pin: int = ROLL, times: int = 1) -> None:
        self.play(step for _ in range(times) for step in self.press(pin))

    def hold(self, pin: int = ROLL, seconds: float = 1.2) -> None:
        self.play(self.press(pin, seconds))

    def throw_kit(self, face: int) -> None:
        """The kit counts through its faces, a thousand a second, and slows down to stop at `face`."""
        waits = [0.001] * 120 + [0.03, 0.06, 0.1, 0.15, 0.2, 0]
        steps = []
        for number, wait in enumerate(waits, face - len(waits)):
            lit = [Step(pin, number % 6 + 1 in faces) for pin, faces in zip(KIT_PINS, _LIT_FOR, strict=True)]
            steps += [*lit[:-1], lit[-1]._replace(seconds=wait)]
        self.play(steps)
