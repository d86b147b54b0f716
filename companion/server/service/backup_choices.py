"""Which of a table's choices go into a backup, and which of a backup's a table takes.

Settings such as the language follow the backup. Hardware belongs to the table: once lights have been set up,
no restore switches them off or rewires them.
"""

from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from json import dumps
from pathlib import Path

from companion.base.settings import Settings
from companion.base.text import Phrase
from companion.base.writing import write_whole
from companion.boards.library import BoardLibrary
from companion.devices import chosen_lights
from companion.devices.chosen_lights import Lights, keep_lights, lights_of
from companion.errors import BadInput
from companion.lights import ledmap
from companion.lights.wiring import MAX_TRACKS, Wiring
from companion.pi.offers import check_offered
from companion.server.service.backup_file import BOARDS, Choices
from companion.server.table_parts import TableParts
from companion.store.checked import Damaged, each, field, of_kind, parse_object
from companion.store.store import Store
from companion.table.preferences import KEYS, Preferences

_INSTALLERS_LEDS = ("spi",)
_HARDWARE_FILES = (chosen_lights.FILE_NAME, ledmap.FILE_NAME)
BEFORE = "before"
"""The folder in a draft that gets the table's former files, and is then set aside."""
_BROUGHT = "hardware-brought.json"
"""A file in that folder. It names the hardware files that the restore replaced, and describes the result."""


def _chosen_on_phones(store: Store) -> dict[str, object]:
    def parse(kept: object) -> dict[str, object]:
        return {key: field(of_kind(one, dict), "value", object) for key, one in of_kind(kept, dict).items()}

    return store.recall("preferences", parse) or {}


def choices_of(parts: TableParts) -> Choices:
    """A setting that nobody has touched is left out, so that it overrides nothing on another table."""
    chosen, in_use = _chosen_on_phones(parts.store), {key: getattr(parts.preferences, key) for key in KEYS}
    preferences = {
        key: value for key, value in in_use.items() if key in chosen or value != getattr(Settings, key, False)
    }
    return Choices(lights_of(parts.lights.settings), parts.led_maps.wiring, preferences)


def take_preferences(draft: Path, wanted: Mapping[str, object] | None, parts: TableParts) -> Iterator[Phrase]:
    """Chooses them in the draft's database as a host would, and yields a sentence for each that it cannot."""
    with closing(Store(draft)) as store:
        values = dict(_chosen_on_phones(store) if wanted is None else wanted)
        if parts.preferences.headphone_jack:  # A speaker is plugged in there.
            values["headphone_jack"] = True
        store.remember("preferences", {})
        preferences = Preferences(parts.settings, store)
        for key, value in values.items():
            setting = f"{key} = {dumps(value)}"[:80]
            try:
                preferences.change({key: value})
            except BadInput:
                yield Phrase("backup.not_taken.unknown", setting=setting)
            else:
                if key in parts.flagged and value != getattr(parts.settings, key):
                    yield Phrase("backup.not_taken.flagged", setting=setting)


def take_hardware(draft: Path, lights: Lights, wiring: Wiring, parts: TableParts) -> Iterator[Phrase]:
    """Leaves in the draft the lights and maps that the table takes, and yields a sentence for any others."""
    for name in _HARDWARE_FILES:
        (draft / name).unlink(missing_ok=True)
    own_lights, own_wiring = lights_of(parts.lights.settings), parts.led_maps.wiring
    has_lights, has_same_leds = _has_set_up_lights(parts), lights.leds == own_lights.leds

    would_go_dark = bool(own_lights.leds) and not lights.leds
    takes_lights = not (has_lights or would_go_dark) and _can_use(lights, parts)
    if takes_lights:
        keep_lights(draft, lights, over=parts.settings)
    elif lights.leds and lights != own_lights:
        key = "backup.not_taken.own_lights" if has_lights else "backup.not_taken.lights"
        yield Phrase(key, lights=", ".join(lights.leds))

    taken = own_wiring
    if own_wiring == Wiring() and (has_same_leds or not has_lights):
        taken = wiring
    elif has_same_leds:
        taken = _with_maps_of_new_boards(own_wiring, wiring, draft, parts.library)
    if taken != own_wiring:
        write_whole(draft / ledmap.FILE_NAME, dumps(taken.to_json()).encode() + b"\n")
    files = [name for name in _HARDWARE_FILES if (draft / name).exists()]
    brought = {"files": files, "hardware": _described(lights if takes_lights else own_lights, taken)}
    write_whole(draft / BEFORE / _BROUGHT, dumps(brought).encode())
    lacks_a_map = any(taken.tracks.get(game) != track for game, track in wiring.tracks.items())
    if lacks_a_map or wiring.grid not in (None, taken.grid):
        yield Phrase("backup.not_taken.led_maps")


def give_hardware_back(aside: Path, parts: TableParts) -> bool:
    """Makes going back undo what a restore did to the lights. False if it did nothing, or they have changed.

    An empty file in the folder stands for one that the table did not have, and so is to lose again.
    """
    try:
        brought = parse_object((aside / _BROUGHT).read_text())
        files, hardware = each(brought, "files", str), field(brought, "hardware", str)
    except (OSError, ValueError, Damaged):
        return False
    if not files or hardware != _described(lights_of(parts.lights.settings), parts.led_maps.wiring):
        return False
    for name in _HARDWARE_FILES:
        if name in files:
            (aside / name).touch()
    return True


def _described(lights: Lights, wiring: Wiring) -> str:
    return dumps([lights, replace(wiring, reprint=False).to_json()], sort_keys=True)


def _has_set_up_lights(parts: TableParts) -> bool:
    """The installer names the Pi's pins for every new table, so those count only once the table is in use."""
    leds = parts.lights.settings.leds
    is_untouched = not (
        "leds" in parts.flagged
        or (parts.settings.data / chosen_lights.FILE_NAME).exists()
        or parts.led_maps.wiring != Wiring()
        or (parts.store.past.latest() if parts.restored else parts.store.version)  # Restores add versions.
    )
    return bool(leds) and not (leds == _INSTALLERS_LEDS and is_untouched)


def _can_use(lights: Lights, parts: TableParts) -> bool:
    """Whether a phone could have chosen these lights."""
    try:
        check_offered(lights, parts.system, parts.lights)
    except BadInput:
        return False
    return "leds" not in parts.flagged or not lights.leds


def _with_maps_of_new_boards(own: Wiring, theirs: Wiring, draft: Path, library: BoardLibrary) -> Wiring:
    """A board that comes back brings its strip's map, since that rewires no game that is here."""
    new = set(BoardLibrary(draft / BOARDS).own_slugs()) - set(library.own_slugs())
    tracks = {**{game: track for game, track in theirs.tracks.items() if game in new}, **own.tracks}
    return replace(own, tracks=tracks) if len(tracks) <= MAX_TRACKS else own
