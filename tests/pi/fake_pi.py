"""A Raspberry Pi's files in a folder. Its programs are recorded, and act only on that folder."""

import argparse
import itertools
import os
import shutil
from pathlib import Path

from companion.cli import install
from companion.pi.system import Ownership, Result, System

MODELS = {
    "pi3": "Raspberry Pi 3 Model B Rev 1.2",
    "pi3+": "Raspberry Pi 3 Model B Plus Rev 1.3",
    "zero2": "Raspberry Pi Zero 2 W Rev 1.0",
    "pi4": "Raspberry Pi 4 Model B Rev 1.4",
    "pi400": "Raspberry Pi 400 Rev 1.0",
    "pi5": "Raspberry Pi 5 Model B Rev 1.0",
}
RELEASES = {"bullseye": 11, "bookworm": 12, "trixie": 13}
PILLOW = {"bookworm": "9.4.0", "trixie": "11.1.0"}
CONFIG = "/boot/firmware/config.txt"
CMDLINE = "/boot/firmware/cmdline.txt"
STOCK_CONFIG = "#dtparam=spi=on\ndtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n"
STOCK_CMDLINE = "console=tty1 root=PARTUUID=1a2b3c4d-02 rootwait cfg80211.ieee80211_regdom=GB\n"
DPKG_JOURNAL = "/var/lib/dpkg/updates/0001"
ACTIVE_CONNECTIONS = "nmcli --terse --fields NAME,STATE connection show --active"
PARENT = 1000
DIALOUT, GPIO, SPI = 20, 997, 999
QUESTIONS = ("dpkg-query", "vcgencmd", "hostname", "sync", "journalctl")


class FakeSystem(System):
    """Only root could give real files these owners, so they are kept beside the tree."""

    def ownership(self, name):
        if not self.exists(name):
            return None
        return self.runner.owners.get(str(name), Ownership(0, 0, 0o755))


class FakePi:
    def __init__(self, root: Path, model="pi4", release="bookworm", chip=0):
        self.root = root
        self.commands = []
        self.owners = {}
        self.failing = lambda words: False
        self.answers = {}
        self.packages = {"network-manager", "python3-venv"}
        self.pillow = PILLOW.get(release)
        self.half_installed = set()
        self.unflushed = set()  # Files that a program wrote, which a power cut would empty.
        self.enabled, self.active = set(), set()
        self.system = FakeSystem(root, self, uid=0)
        if model:
            self.put("/proc/device-tree/model", MODELS.get(model, model) + "\0")
            self._add_pi_files(model, chip)
        self.put(
            "/etc/os-release", f'VERSION_ID="{RELEASES[release]}"\nVERSION_CODENAME={release}\nID=debian\n'
        )
        self.put("/etc/hostname", "companion\n")
        self.put(
            "/etc/passwd", f"root:x:0:0::/root:/bin/sh\nparent:x:{PARENT}:{PARENT}::/home/parent:/bin/sh\n"
        )
        self.put(
            "/etc/group",
            f"root:x:0:\naudio:x:29:parent\ndialout:x:{DIALOUT}:parent\ngpio:x:{GPIO}:\nspi:x:{SPI}:\n",
        )

    def _add_pi_files(self, model, chip):
        header = {"pi5": "raspberrypi,rp1-gpio", "pi4": "brcm,bcm2711-gpio"}.get(model, "brcm,bcm2835-gpio")
        for number in {0, 10, chip}:
            compatible = header if number == chip else "brcm,brcmstb-gpio"
            self.put(f"/sys/bus/gpio/devices/gpiochip{number}/of_node/compatible", compatible + "\0")
            self.put(f"/dev/gpiochip{number}", owner=Ownership(0, GPIO, 0o660))
        self.put("/sys/class/rfkill/rfkill0/type", "wlan\n")
        self.put("/sys/class/rfkill/rfkill0/soft", "0\n")
        self.put("/boot/config.txt", "This file has moved to /boot/firmware.\n")
        self.put(CONFIG, STOCK_CONFIG)
        self.put(CMDLINE, STOCK_CMDLINE)

    def put(self, name, text="", owner=None):
        path = self.system.path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(errors="surrogateescape"))
        if owner:
            self.owners[name] = owner

    def text(self, name):
        return self.system.read(name)

    def files(self):
        return {name: self.text(name) for name in self.files_in("")}

    def files_in(self, folder):
        return [name for name in self.system.glob(f"{folder}/**/*") if self.system.path(name).is_file()]

    def actions(self):
        """The commands that change something, since the last call."""
        commands, self.commands = self.commands, []
        return [
            " ".join(words)
            for words in commands
            if words[0] not in QUESTIONS
            and not {"TYPE,STATE", "is-enabled", "is-active", "--help", "--active", "radio", "--get-values"}
            & set(words)
        ]

    def lose_power(self):
        for name in self.unflushed:
            self.put(name, "")
        self.reboot()

    def reboot(self):
        shutil.rmtree(self.system.path("/run"), ignore_errors=True)
        if "\ndtparam=spi=on" in self.text(CONFIG):
            self.put("/dev/spidev0.0", owner=Ownership(0, SPI, 0o660))
            size = self.text(CMDLINE).partition("spidev.bufsiz=")[2].split() or ["4096"]
            self.put("/sys/module/spidev/parameters/bufsiz", size[0] + "\n")
        self.active = set(self.enabled)

    def install(self, *words):
        return install.run(_parsed(install, words), self.system)

    def doctor(self, *words, builder=None):
        from companion.cli import doctor  # Late, since `install` is also tried with no libraries.

        return doctor.run(_parsed(doctor, words), self.system, builder)

    def __call__(self, words, aloud):
        self.commands.append(words)
        if self.failing(words):
            return Result(1, errors="It went wrong.\n")
        if " ".join(words) in self.answers:
            return Result(0, self.answers[" ".join(words)])
        return self._ask(list(words)) or self._act(list(words)) or Result(0)

    def _ask(self, words):
        match words:
            case ["dpkg-query", *_, "python3-pil"]:
                return Result(0, self.pillow)
            case ["dpkg-query", *_]:
                lines = [f"{name} install ok installed\n" for name in self.packages]
                lines += [f"{name} install reinstreq half-installed\n" for name in self.half_installed]
                return Result(0, "".join(lines))
            case ["apt-get", "install", *rest] if self.system.exists(DPKG_JOURNAL) or (
                self.half_installed and "--fix-broken" not in rest
            ):
                return Result(100, errors="E: dpkg was interrupted")
            case ["systemctl", "is-enabled", unit]:
                return Result(int(unit not in self.enabled))
            case ["systemctl", "is-active", unit]:
                return Result(int(unit not in self.active))
            case [program, "play", "--help"]:
                return Result(int(not self.text(program)))
        return None

    def _act(self, words):
        match words:
            case ["apt-get", "install", *rest]:
                self.packages.update(rest, self.half_installed)
                self.half_installed.clear()
            case ["dpkg", "--configure", "--pending"]:
                self.system.path(DPKG_JOURNAL).unlink(missing_ok=True)
                return Result(int(bool(self.half_installed)))
            case ["sync"]:
                self.unflushed.clear()
            case [_, "-m", "venv", *_, folder]:
                self.put(f"{folder}/bin/python")
            case [python, "-I", "-m", "pip", "install", *_]:
                for name in ("bin/companion", "lib/companion/cli.py"):
                    path = python.replace("bin/python", name)
                    self.put(path, "the program")
                    self.unflushed.add(path)
            case ["cp", *_, source, target]:
                shutil.copytree(self.system.path(source), self.system.path(target), dirs_exist_ok=True)
                self.unflushed.update(self.files_in(target))
            case ["mv", *_, source, target]:
                self.system.path(source).rename(self.system.path(target))
                self.owners[target] = Ownership(PARENT, PARENT, 0o750)
            case ["chown", "parent:", name]:
                self.owners[name] = Ownership(PARENT, PARENT, 0o600)
            case ["chown", "--recursive", "--no-dereference", "parent:", folder]:
                self.owners |= dict.fromkeys(self.files_in(folder), Ownership(PARENT, PARENT, 0o600))
            case ["install", "--directory", *_, "--owner=parent", name]:
                self.system.path(name).mkdir(parents=True)
                self.owners[name] = Ownership(PARENT, PARENT, 0o750)
            case ["groupadd", *_, name]:
                self.put("/etc/group", f"{self.text('/etc/group')}{name}:x:{SPI}:\n")
            case ["gpasswd", verb, user, group]:
                self.set_member(group, user if verb == "--add" else "")
            case ["systemctl", "enable", unit]:
                self.enabled.add(unit)
            case ["systemctl", "restart", unit]:
                self.active.add(unit)
            case ["systemctl", "disable", "--now", unit]:
                self.enabled.discard(unit)
                self.active.discard(unit)
        return None

    def set_member(self, group, user):
        rows = [line.split(":") for line in self.text("/etc/group").splitlines()]
        lines = [":".join([*row[:3], user if row[0] == group else row[3]]) for row in rows]
        self.put("/etc/group", "\n".join(lines) + "\n")


class PowerCut(BaseException):
    pass


def cut_short(pi, monkeypatch, step, job):
    """Cuts the power just before that command or rename. False if the job has fewer steps."""
    steps, rename = itertools.count(), os.replace

    def take_a_step(*_):
        if next(steps) == step:
            raise PowerCut

    with monkeypatch.context() as patch:
        patch.setattr(pi, "failing", take_a_step)
        patch.setattr(os, "replace", lambda *paths: take_a_step() or rename(*paths))
        try:
            job()
        except PowerCut:
            return True
        finally:
            pi.lose_power()
    return False


def _parsed(command, words):
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    return parser.parse_args([str(word) for word in words])
