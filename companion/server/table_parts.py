"""Every part of a running table. Each group of routes is handed only those that it uses."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import IO, Protocol

from companion.base.background.files import FileMaker
from companion.base.background.jobs import Background
from companion.base.health import Health
from companion.base.settings import Settings
from companion.base.text import Phrase
from companion.boards.library import BoardLibrary
from companion.bots.odds.service import OddsService
from companion.controls.controls import Controls
from companion.devices.chosen_lights import ChosenLights
from companion.devices.rig import Rig
from companion.lights.ledmap import LedMaps
from companion.lights.stage import Stage
from companion.pi.system import System
from companion.server.guard import Gate
from companion.server.replays import Replays
from companion.server.service.speaker_watch import SpeakerWatch
from companion.store.store import Store
from companion.table.access.address import TableAddress
from companion.table.access.doorman import Doorman
from companion.table.access.phones import Phones
from companion.table.playback import Playback
from companion.table.preferences import Preferences
from companion.table.table import Table


class Restorer(Protocol):
    not_taken: list[Phrase]

    def make_backup(self) -> tuple[IO[bytes], list[str]]:
        """The backup, and the names of any files that could not go into it."""

    def restore(self, file: IO[bytes]) -> str:
        """Replaces the table and all its parts, and names the folder that has what it held before."""

    def go_back(self, name: str) -> str:
        """The same, from a folder that an earlier restore has set aside."""

    def delete_set_aside(self, name: str) -> None: ...


@dataclass(frozen=True, eq=False, repr=False)
class TableParts:
    """`power_off` is None where the machine cannot be shut down. `join_url` holds the invitation.

    `edits` counts changes to the code and the catalog, so that pages know to fetch them again.
    `restored` changes with each restore. The lights in use are in `lights.settings`, not in `settings`.
    """

    settings: Settings
    health: Health
    store: Store
    preferences: Preferences
    phones: Phones
    doorman: Doorman
    library: BoardLibrary
    table: Table
    led_maps: LedMaps
    playback: Playback
    stage: Stage
    controls: Controls
    odds: OddsService
    background: Background
    files: FileMaker
    replays: Replays
    speaker: SpeakerWatch
    lights: ChosenLights
    rig: Rig
    system: System
    backups: Restorer
    restored: str
    power_off: Callable[[], None] | None
    address: TableAddress
    join_url: Callable[[], str]
    gate: Gate
    edits: Counter[str] = field(default_factory=Counter)
