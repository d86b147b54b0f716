"""Reads config.txt as the Pi's firmware does, and edits it and cmdline.txt in ways that can be undone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from companion.errors import CompanionError
from companion.pi.models import PI_3_CLOCK, PI_4_CLOCK, CoreClock, Model
from companion.pi.system import System

SPI_BUFFER_BYTES = 32768
CLOCK_HOLDERS = ("force_turbo", "core_freq_fixed")  # Either one keeps the core clock at its busy speed.
BEGIN = "# Companion: begin. 'companion install --remove' deletes these lines."
END = "# Companion: end."

_MODEL_FILTER = re.compile(r"(pi|cm)\d+[a-z+]*")
_BUFFER = re.compile(r"(?<!\S)spidev\.bufsiz=(\S*)")


def boot_file(system: System, name: str) -> str:
    """Since Bookworm, /boot holds only a note that the files have moved."""
    folder = "/boot/firmware" if system.exists("/boot/firmware/config.txt") else "/boot"
    return f"{folder}/{name}"


def clock_lines(clock: CoreClock) -> list[str]:
    return [f"core_freq={clock.steady}", f"core_freq_min={clock.steady}"]


def _lines(system: System, name: str, depth: int = 0) -> Iterator[str]:
    for raw in (system.read(boot_file(system, name)) or "").splitlines():
        line = raw.partition("#")[0].strip()
        if not line.startswith("include "):
            yield line
        elif depth < 4:
            yield from _lines(system, line.removeprefix("include ").strip(), depth + 1)


@dataclass(frozen=True)
class _Reading:
    values: dict[str, str]

    def number(self, default: int, *keys: str) -> int:
        texts = (self.values.get(key, "") for key in keys)
        return next((int(text) for text in texts if re.fullmatch(r"[0-9]{1,6}", text)), default)


def _reading(system: System, model: Model, other_filters_match: bool) -> _Reading:
    values: dict[str, str] = {}
    for_model = for_others = True
    for line in _lines(system, "config.txt"):
        if line.startswith("["):
            section = line[1:].partition("]")[0].lower()
            if section == "all":
                for_model = for_others = True
            elif _MODEL_FILTER.fullmatch(section):
                for_model = section in model.filters
            else:
                for_others = for_others and other_filters_match and section != "none"
        elif for_model and for_others:
            key, _, value = line.partition("=")
            if key in ("dtparam", "device_tree_param"):
                for parameter in value.split(","):
                    name, _, state = parameter.partition("=")
                    values[f"dtparam {name}"] = state or "on"
            else:
                values[key] = value
    return _Reading(values)


def _readings(system: System, model: Model) -> list[_Reading]:
    """A section for one monitor, pin or serial number may or may not apply, so both cases must be right."""
    return [_reading(system, model, False), _reading(system, model, True)]


def spi_is_on(system: System, model: Model) -> bool:
    readings = _readings(system, model)
    return all(reading.values.get("dtparam spi") in ("on", "true", "yes", "1") for reading in readings)


def clock_swing(system: System, model: Model) -> tuple[int, int] | None:
    """The idle and busy speeds in MHz of a core clock that would spoil the LEDs' timing, else None."""
    if model.clock is None:
        return None
    for reading in _readings(system, model):
        busy = reading.number(model.clock.busy, "core_freq", "gpu_freq")
        if model.clock == PI_4_CLOCK and reading.number(0, "hdmi_enable_4kp60"):
            busy = max(busy, 550)
        idle = reading.number(model.clock.idle, "core_freq_min", "gpu_freq_min")
        if idle < busy and not any(reading.number(0, key) for key in CLOCK_HOLDERS):
            return idle, busy
    return None


def without_block(config: str) -> str:
    begin, end = re.escape(BEGIN), re.escape(END)
    before, *after = re.split(rf"(?ms)^{begin}\r?$(?:(?!{begin}).)*?^{end}\r?$\n?", config)
    later = "".join(after)
    if later.strip() and re.findall(r"(?m)^\[(.*)\]", before)[-1:] not in ([], ["all"]):
        later = f"[all]\n{later}"  # Lines added after the block relied on its closing [all].
    rest = before + later
    if BEGIN in rest or END in rest:
        raise CompanionError(
            "config.txt has only one of Companion's 'begin' and 'end' lines: delete that line and try again."
        )
    return rest


def with_block(config: str) -> str:
    """Last in the file, where it wins, and for every model, so that the card can move to another Pi."""
    rest = without_block(config)
    if rest and not rest.endswith("\n"):
        rest += "\n"
    lines = [BEGIN, "[all]", "dtparam=spi=on"]
    for section, clock in (("pi3", PI_3_CLOCK), ("pi02", PI_3_CLOCK), ("pi4", PI_4_CLOCK)):
        lines += [f"[{section}]", *clock_lines(clock)]
    return rest + "\n".join([*lines, "[all]", END, ""])


def wanted_config(system: System, model: Model) -> str:
    """A block that is there and does its job stays where it is."""
    config = system.read(boot_file(system, "config.txt")) or ""
    renewed = with_block(config)
    works = BEGIN in config and spi_is_on(system, model) and clock_swing(system, model) is None
    return config if works else renewed


def buffer_setting(cmdline: str) -> str | None:
    found: list[str] = _BUFFER.findall(cmdline)
    return found[-1] if found else None


def with_buffer_setting(cmdline: str, size: str | None) -> str:
    """The firmware reads only the first line, so the setting goes there. None takes it out."""
    first, newline, rest = cmdline.partition("\n")
    word = "" if size is None else f"spidev.bufsiz={size}"
    if _BUFFER.search(first):
        first = re.sub(r"(^| )spidev\.bufsiz=\S*", lambda found: word and found[1] + word, first)
    elif word:
        words = first.rstrip()
        first = f"{words} {word}{first[len(words) :]}"
    return first + newline + rest
