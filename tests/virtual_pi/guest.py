"""The virtual Pi itself: its power, its card and a shell on it."""

import re
import shlex
import signal
import socket
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from tests.virtual_pi.cards import Card
from tests.virtual_pi.image import Image
from tests.virtual_pi.waiting import wait_for
from tests.virtual_pi.wires import SHARED_BYTES, Wires

COMMAND_SECONDS = 3600
SERIAL_PORT = "/dev/serial/by-id/usb-QEMU_QEMU_USB_SERIAL_DIE-if00-port0"
# Kernel arguments that leave out work which is slow to emulate, and which the table never notices.
_FOR_SPEED = (
    "quiet mitigations=off norandmaps init_on_alloc=0 audit=0 cryptomgr.notests"
    " modprobe.blacklist=ata_generic,ata_piix,button,evdev,floppy,i2c_piix4,pcspkr,psmouse,serio_raw"
    " systemd.mask=systemd-binfmt.service"
)
_SSH_OPTIONS = (
    "BatchMode=yes",
    "ConnectTimeout=180",
    "KexAlgorithms=curve25519-sha256",
    "LogLevel=ERROR",
    "StrictHostKeyChecking=no",
    "UserKnownHostsFile=/dev/null",
    # One login serves every command, since logging in takes the guest seconds.
    "ControlMaster=auto",
    "ControlPath=./ssh.socket",
    "ControlPersist=yes",
)


def _free_ports(count: int) -> list[int]:
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


def _kernel_arguments(card: Card) -> str:
    """Does the firmware's job, which here is to pass on cmdline.txt and to turn SPI on."""
    words = [card.read("cmdline.txt").partition("\n")[0], "net.ifnames=0", _FOR_SPEED]
    if re.search(r"(?m)^dtparam=spi=on", card.read("config.txt")):
        words.append("header.spi=1")
    if "user-data" not in card.boot_names():
        words.append("cloud-init=disabled")
    return " ".join(words)


class Guest:
    """Keeps all its files in `folder` and picks its own ports, so several can run side by side."""

    def __init__(self, image: Image, supplies: Path, folder: Path) -> None:
        self.image, self.folder = image, folder
        self.card = Card(folder / "card")
        self.copied_from: Card | None = None
        self.wires = Wires(folder / "wires")
        self.ssh_port, self.web_port = _free_ports(2)
        self._supplies = supplies
        self._qemu: subprocess.Popen[bytes] | None = None

    @property
    def is_on(self) -> bool:
        return self._qemu is not None and self._qemu.poll() is None

    def insert(self, card: Card) -> None:
        """Pulls the plug and puts in a copy of `card`, which itself stays as it is."""
        self.cut_power()
        card.copy(self.card.folder)
        self.copied_from = card

    def start(self, devices: Sequence[str] = ()) -> None:
        """Switches on, and waits until one can log in. `devices` are more arguments for QEMU."""
        assert not self.is_on
        forwards = f"hostfwd=tcp:127.0.0.1:{self.ssh_port}-:22,hostfwd=tcp:127.0.0.1:{self.web_port}-:8080"
        options = [
            ("-accel", "tcg"),
            # The guest's clock counts its instructions, so a busy host cannot stretch a tap into a hold.
            ("-icount", "shift=0,sleep=on"),
            ("-cpu", "Nehalem"),
            ("-m", "416M"),  # What a Zero 2 W has left, once its graphics have taken their share.
            ("-display", "none"),
            ("-chardev", "file,id=console,path=console.log,append=on"),
            ("-serial", "chardev:console"),
            ("-kernel", f"{self.image.folder}/vmlinux"),
            ("-initrd", f"{self.image.folder}/initrd"),
            ("-append", _kernel_arguments(self.card)),
            ("-drive", f"if=virtio,format=qcow2,file={self.card.root}"),
            ("-drive", f"if=virtio,format=raw,file={self.card.boot}"),
            ("-drive", f"if=virtio,format=raw,readonly=on,file={self._supplies}"),
            # With restrict=on nothing gets out of the guest, and only these two ports get in.
            ("-nic", f"user,model=virtio-net-pci,mac=52:54:00:00:00:01,restrict=on,{forwards}"),
            ("-object", f"memory-backend-file,id=wires,share=on,size={SHARED_BYTES},mem-path=wires"),
            ("-device", "ivshmem-plain,memdev=wires"),
            ("-device", "virtio-rng-pci"),
            ("-device", "qemu-xhci"),
            ("-chardev", "socket,id=usb,path=usb.socket,server=on,wait=off"),
            ("-device", "usb-serial,chardev=usb,serial=DIE"),
        ]
        words = [word for option in options for word in option]
        # setpriv ends QEMU if the tests die before they can.
        qemu = ["setpriv", "--pdeathsig=KILL", "qemu-system-x86_64", "-nodefaults", "-no-reboot"]
        self._qemu = subprocess.Popen([*qemu, *words, *devices], cwd=self.folder, stdin=subprocess.DEVNULL)
        wait_for("the guest to boot", lambda: not self.is_on or self.succeeds("true"), 1800)
        assert self.is_on, f"The guest did not boot: see {self.folder}/console.log."

    def console(self) -> str:
        """What the kernel has printed, over all the boots."""
        return (self.folder / "console.log").read_text(errors="replace")

    def wait_until_off(self) -> None:
        wait_for("the guest to switch off", lambda: not self.is_on)

    def shut_down(self) -> None:
        self.attempt("sudo poweroff")
        self.wait_until_off()

    def restart(self, devices: Sequence[str] = ()) -> None:
        """QEMU ends at a reboot and is started again, so that the boot files are read afresh."""
        self.attempt("sudo reboot")
        self.wait_until_off()
        self.start(devices)

    def cut_power(self) -> None:
        """Whatever the guest has not yet written to its card is lost."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()

    def card_after_a_cut(self, folder: Path) -> Card:
        """The card that a power cut at this instant would leave. The guest itself carries on."""
        assert self._qemu
        self._qemu.send_signal(signal.SIGSTOP)
        try:
            status = Path(f"/proc/{self._qemu.pid}/status")
            wait_for("QEMU to stand still", lambda: "T (stopped)" in status.read_text())
            return self.card.copy(folder)
        finally:
            self._qemu.send_signal(signal.SIGCONT)

    def plug_in_serial(self) -> socket.socket:
        """Plugs in a USB serial adapter, and gives its far end. Closing that unplugs it."""
        far_end = socket.socket(socket.AF_UNIX)
        far_end.connect(str(self.folder / "usb.socket"))
        return far_end

    def _ssh(self, command: str) -> list[str]:
        options = [f"-o{option}" for option in _SSH_OPTIONS]
        key = f"{self.image.folder}/key"
        return ["ssh", "-F", "none", *options, "-i", key, "-p", str(self.ssh_port), "pi@127.0.0.1", command]

    def attempt(self, command: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        """Runs a shell command as the user pi, who has sudo."""
        return subprocess.run(
            self._ssh(command),
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=COMMAND_SECONDS,
        )

    def succeeds(self, command: str) -> bool:
        return self.attempt(command).returncode == 0

    def run(self, command: str, stdin: str = "") -> str:
        """What the command printed. It must succeed."""
        done = self.attempt(command, stdin)
        assert done.returncode == 0, f"{command} ended with {done.returncode}:\n{done.stdout}{done.stderr}"
        return done.stdout

    def follow(self, command: str) -> Iterator[str]:
        """Each line as it would appear on a terminal. The command must succeed."""
        words, lines = ["timeout", str(COMMAND_SECONDS), *self._ssh(f"{{ {command}; }} 2>&1")], []
        with subprocess.Popen(
            words, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
        ) as ssh:
            for line in ssh.stdout or ():
                lines.append(line)
                yield line.rstrip()
        assert ssh.returncode == 0, f"{command} ended with {ssh.returncode}:\n{''.join(lines)}"

    def write(self, path: str, text: str) -> None:
        """Writes a file as root. One that is already there keeps its owner and mode."""
        self.run(f"sudo tee {shlex.quote(path)} >/dev/null", text)
