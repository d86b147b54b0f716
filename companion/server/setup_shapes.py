"""What the guided set-up is sent. `.ci/lint-js` checks its scripts against these."""

from typing import TypedDict

from companion.base.text import PhraseJson
from companion.pi.findings import FindingJson
from companion.pi.home_wifi import WifiNews


class ButtonToTry(TypedDict):
    part: str
    name: PhraseJson


class Build(TypedDict):
    """`leds` are the lights in use. Any that are `offered` may take their place, and so may a `ddp:` one.

    `throws` is how often to try the electronic die, and 0 if there is none.
    `packages_due` is true on a Pi that has had no internet yet, and so cannot print or speak.
    """

    leds: list[str]
    offered: list[str]
    color_order: str
    buttons: list[ButtonToTry]
    lamp: bool
    throws: int
    packages_due: bool
    backup_megabytes: int


class Tried(TypedDict):
    """`finding` is null while a test goes on. `mended` means that the table changed a setting: test again.

    `face` is what the table read, once the die on trial has been thrown.
    """

    finding: FindingJson | None
    mended: bool
    face: int | None


class WifiState(WifiNews):
    """`hotspot` is its name while it is on. `url` leads to the table, as a host, on the family's network."""

    hotspot: str | None
    can_join: bool
    url: str
