"""The Debian packages that the table needs, and the repair of an apt that was cut short."""

from contextlib import suppress

from companion.errors import CompanionError
from companion.pi import layout
from companion.pi.changes import Changes
from companion.pi.system import System

# For the names on printed sheets: Noto has most scripts, WenQuanYi has Chinese, Japanese and Korean, and
# FriBiDi joins and orders letters.
FONTS = ("fonts-noto-color-emoji", "fonts-noto-core", "fonts-wqy-microhei", "libfribidi0")
# lgpio, spidev and Pillow come from apt because pip would have to compile them on some Pis.
PACKAGES = (
    "alsa-utils",
    "avahi-daemon",
    "avrdude",
    "dnsmasq-base",
    "espeak-ng",
    *FONTS,
    "iw",
    "network-manager",
    "polkitd",
    "python3-lgpio",
    "python3-pil",
    "python3-spidev",
    "python3-venv",
)
# The table cannot do without these. Raspberry Pi OS Lite comes with them, so it plays with no download.
ESSENTIAL = (
    "avahi-daemon",
    "dnsmasq-base",
    "network-manager",
    "polkitd",
    "python3-lgpio",
    "python3-spidev",
    "python3-venv",
)
# A new Pi is often busy with its own updates, so apt waits for its turn.
_APT_INSTALL = ("apt-get", "install", "--yes", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=300")


class NotDownloaded(CompanionError):
    """apt could not fetch something that the table cannot do without."""


def _states(system: System) -> dict[str, str]:
    """Each package that dpkg knows, with a state such as "installed" or "half-configured"."""
    listing = system.run("dpkg-query", "--show", "--showformat=${Package} ${Status}\\n").output
    return {words[0]: words[-1] for words in map(str.split, listing.splitlines()) if words}


def install(changes: Changes) -> None:
    system = changes.system
    states = _states(system)
    missing = [name for name in PACKAGES if states.get(name) != "installed"]
    half_done = set(states.values()) - {"installed", "not-installed", "config-files"}
    interrupted = bool(half_done or system.glob("/var/lib/dpkg/updates/[0-9]*"))
    if not (missing or interrupted):
        return
    if interrupted:
        with suppress(CompanionError):  # It fails while a package is half unpacked, which apt mends below.
            changes.run("dpkg", "--configure", "--pending")
    if changes.resumed:  # A power cut can empty a download, and apt would go on trusting it.
        changes.run("find", "/var/lib/apt/lists", "-type", "f", "!", "-name", "lock", "-delete")
        changes.run("apt-get", "clean")
    changes.run("apt-get", "update")
    if interrupted:
        changes.run(*_APT_INSTALL, "--fix-broken", "--no-remove")
    if missing:
        changes.run(*_APT_INSTALL, *missing)


def install_what_can_be_had(changes: Changes) -> bool:
    """False if some must wait for a network. That leaves a mark, so that a later start tries again."""
    try:
        install(changes)
    except CompanionError as error:
        states = _states(changes.system)
        if lacking := [name for name in ESSENTIAL if states.get(name) != "installed"]:
            advice = "check its Wi-Fi, or plug in a network cable"
            raise NotDownloaded(f"The Pi could not download {', '.join(lacking)}: {advice}.") from error
        changes.write(layout.PACKAGES_DUE, "")
        return False
    changes.delete(layout.PACKAGES_DUE)
    return True
