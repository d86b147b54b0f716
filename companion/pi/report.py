"""The file with which a builder asks for help: the doctor's findings and the recent log, without secrets."""

import platform
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from companion import __version__
from companion.base.health import Health
from companion.base.reading import parse_toml, read_text
from companion.base.settings import Settings
from companion.errors import CompanionError
from companion.pi import layout
from companion.pi.findings import Finding, fault
from companion.pi.hotspot import HOTSPOT_FILE
from companion.pi.system import System

LOG_LINES = 300
HIDDEN = "[hidden]"


def _text(path: Path) -> str:
    try:
        return read_text(path)
    except CompanionError:
        return ""


def _secrets(system: System, config: Path, data: Path) -> Iterator[str]:
    """Each line is read alone, because a report is often about a file that is broken elsewhere."""
    yield from (_text(system.path(data) / name).strip() for name in ("table-code", "invitation"))
    for path in (config, system.path(HOTSPOT_FILE)):
        for line in re.findall(r"(?m)^\W*((?:code|password)\W*=.*)", _text(path)):
            yield line.partition("=")[2].strip(" \t\r\"'“”")
            with suppress(CompanionError):
                yield from map(str, parse_toml(line).values())


def without_secrets(system: System, text: str, config: Path, data: Path) -> str:
    """`config` is the settings file, and `data` the folder in which the table keeps its codes."""
    for secret in sorted(filter(None, _secrets(system, config, data)), key=len, reverse=True):
        text = re.sub(rf"(?i)(?<![a-z0-9]){re.escape(secret)}(?![a-z0-9])", HIDDEN, text)
    # This also catches a code or a password that has since been changed.
    return re.sub(r"(?i)((?:#code|password|psk)=|--code[ =]|table code is )\S+", rf"\1{HIDDEN}", text)


def _log(system: System) -> str:
    units = (f"--unit={name}" for name in layout.SYSTEM_FILES if name.endswith(".service"))
    result = system.run("journalctl", *units, f"--lines={LOG_LINES}", "--no-pager", "--no-hostname")
    return f"{result.output}{result.errors}".strip()  # Its complaint says why a log is missing.


def report_text(system: System, findings: Iterable[Finding], config: Path, data: Path) -> str:
    release = re.search(r'(?m)^PRETTY_NAME="?([^"\n]*)', system.read("/etc/os-release") or "")
    versions = [
        f"Companion {__version__}",
        f"Python {platform.python_version()}",
        f"{release[1] if release else platform.system()}, {platform.release()} on {platform.machine()}",
    ]
    sections = {
        "Versions": "\n".join(versions),
        "Findings": "\n".join(map(str, findings)),
        "Log": _log(system),
    }
    text = "\n".join(f"== {title} ==\n{body}\n" for title, body in sections.items())
    return without_secrets(system, text, config, data)


def table_report(system: System, findings: Iterable[Finding], health: Health, settings: Settings) -> str:
    """From a running table, which also knows how its devices are, and any code that a flag gave it."""
    devices = [fault(part, trouble, "") for part, trouble in health.faults().items()]
    text = report_text(system, [*devices, *findings], system.path(layout.SETTINGS), settings.data)
    return text.replace(settings.code, HIDDEN) if settings.code else text
