"""Turns a button's edges into presses, taps and holds. An edge is the button going down or coming up.

There is no I/O here, and the time is handed in.

>>> button = Button(lambda at: Offer(tap=lambda: print("tap"), hold=lambda: print("hold")))
>>> button.edge(True, at=1.0)
>>> button.edge(False, at=1.2)
tap
"""

import math
from collections.abc import Callable
from typing import NamedTuple

DEBOUNCE_SECONDS = 0.010
HOLD_SECONDS = 0.7
_LOOK_SECONDS = 0.05  # How often the pin is read while the button is down.
_LATE_SECONDS = 0.03  # A poll this late means that the process was held up.
_CATCH_UP_SECONDS = 0.08  # After that, the edges that piled up get this long to come in.
_LOST_SECONDS = 0.4  # An edge that has not come this long after the pin changed never will.
_SILENCE_SECONDS = 1.0  # The lights stop showing a hold when its page has said nothing for this long.


class Offer(NamedTuple):
    """What a press will do if it turns out to be a tap, or a hold of `seconds`.

    A hold may answer with another offer, for the same press if it goes on. Only such an offer has a
    `release`, which acts when the button comes up.
    """

    tap: Callable[[], object] | None = None
    hold: Callable[[], object] | None = None
    seconds: float = HOLD_SECONDS
    release: Callable[[], object] | None = None


class Button:
    """A button whose edges have no bounce in them, such as an Arduino's.

    `on_press` is told the time of each press. It may act at once, and answers with an offer.
    """

    def __init__(self, on_press: Callable[[float], Offer]) -> None:
        self._on_press = on_press
        self._offer = Offer()
        self._pressed_at = 0.0
        self._seconds_used = 0.0  # By the holds that this press has made already.

    @property
    def hold(self) -> tuple[float, float] | None:
        """When the hold under way began, and when it will act."""
        return self._hold_since(self._pressed_at)

    def _hold_since(self, pressed_at: float) -> tuple[float, float] | None:
        offer = self._offer
        return (pressed_at + self._seconds_used, pressed_at + offer.seconds) if offer.hold else None

    def edge(self, down: bool, at: float) -> None:
        self._hold_if_due(at)
        self._change(down, at)

    def poll(self, now: float) -> float:
        """Acts on what is due, and gives the time of the next poll, which is `inf` if none is needed."""
        self._hold_if_due(now)
        return self.hold[1] if self.hold else math.inf

    def _hold_if_due(self, now: float) -> None:
        while (offer := self._offer).hold and now >= self._pressed_at + offer.seconds:
            self._offer = Offer()
            if isinstance(further := offer.hold(), Offer):
                self._offer, self._seconds_used = further, offer.seconds

    def _change(self, down: bool, at: float) -> None:
        offer, self._offer = self._offer, Offer()
        if down:
            self._pressed_at, self._seconds_used = at, 0.0
            self._offer = self._on_press(at)
        elif offer.release:
            offer.release()
        elif offer.tap and at - self._pressed_at < HOLD_SECONDS:
            offer.tap()


class ScreenButton(Button):
    """A button on a screen that times its own presses, so that a slow network cannot turn a tap into a hold.

    The page reports when the button goes down, now and then while it stays down, and when it comes up.
    """

    def __init__(self, on_press: Callable[[float], Offer]) -> None:
        super().__init__(on_press)
        self._held: tuple[float, float] | None = None  # The last report's time, and its seconds.

    @property
    def hold(self) -> tuple[float, float] | None:
        return self._held and self._hold_since(self._held[0] - self._held[1])

    def report(self, down: bool, seconds: float, at: float) -> None:
        """`seconds` is how long the button has been down, by the page's clock. A new press has 0."""
        self._held = (at, seconds) if down and seconds else None
        if down and not seconds:
            self._change(True, at)
            self._pressed_at = 0.0  # From here on, the press is timed by the page's clock.
            return
        if down or not self._offer.release:  # Letting go acts on what was shown, and not on what was due.
            self._hold_if_due(seconds)
        if not down:
            self._change(False, seconds)

    def poll(self, now: float) -> float:
        if self._held and now >= self._held[0] + _SILENCE_SECONDS:
            self._held = None
        return self._held[0] + _SILENCE_SECONDS if self._held else math.inf


class WiredButton(Button):
    """A button on a pin. Its contact bounces, and its edges may come late, together or not at all.

    Each edge carries the time at which it happened, and those times decide what a press was. The clock
    decides only when no edge can be on its way: `is_down`, which reads the pin, agrees with the last
    edge, and the process has not just been held up.
    """

    def __init__(self, on_press: Callable[[float], Offer], is_down: Callable[[], bool]) -> None:
        super().__init__(on_press)
        self._is_down = is_down
        self._down = False  # With the bounce taken out.
        self._level = False  # As the last edge left it.
        self._unsettled_at: float | None = None  # The last edge, until the contact has been still.
        self._released_at = -math.inf
        self._differs_since = math.inf  # Since when the pin has disagreed with the last edge.
        self._expected_at = math.inf  # When the next poll should come.
        self._wait_until = -math.inf

    def edge(self, down: bool, at: float) -> None:
        if down == self._level and at >= self._differs_since + DEBOUNCE_SECONDS:
            self._believe_the_pin()  # The edge between these two was lost.
        self._settle(at)
        if down and at < self._released_at + DEBOUNCE_SECONDS:
            self._down = True  # That release was a bounce whose other half came late: no new press.
        self._level, self._unsettled_at, self._differs_since = down, at, math.inf
        self._expected_at = at + DEBOUNCE_SECONDS

    def poll(self, now: float) -> float:
        if now > self._expected_at + _LATE_SECONDS:
            self._wait_until = now + _CATCH_UP_SECONDS
        self._expected_at = math.inf
        if now < self._wait_until:
            return self._wait_until
        if self._unsettled_at is not None or self._down:
            self._expected_at = self._look(now)
        return self._expected_at

    def _look(self, now: float) -> float:
        """Checks the last edge against the pin itself, and gives the time of the next look."""
        if self._is_down() == self._level:
            self._differs_since = math.inf
        else:
            self._differs_since = min(self._differs_since, now)
            if now < self._differs_since + _LOST_SECONDS:
                return now + DEBOUNCE_SECONDS
            self._believe_the_pin()
        self._settle(now)
        if self._unsettled_at is not None:
            return self._unsettled_at + DEBOUNCE_SECONDS
        if not self._down:
            return math.inf
        return min(now + _LOOK_SECONDS, self.hold[1] if self.hold else math.inf)

    def _believe_the_pin(self) -> None:
        self._level, self._differs_since = not self._level, math.inf
        if self._unsettled_at is None:  # Nobody knows when it was let go, so it is neither tap nor hold.
            self._down, self._offer = False, Offer()

    def _settle(self, now: float) -> None:
        """An edge counts once the contact has been still for `DEBOUNCE_SECONDS` after it."""
        at = self._unsettled_at
        if at is not None:
            if now < at + DEBOUNCE_SECONDS:
                return
            self._unsettled_at = None
            if self._level != self._down:
                self._down = self._level
                if not self._down:
                    self._released_at = at
                self._change(self._down, at)
        self._hold_if_due(now)
