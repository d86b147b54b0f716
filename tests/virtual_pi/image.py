"""Builds the card of a Pi on which Companion is not yet installed, and keeps it between runs.

Nothing here depends on Companion's code, so the image outlives every change to it. Building needs root.
"""

import fcntl
import hashlib
import os
import shutil
import struct
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
CACHE = Path(os.environ.get("VIRTUAL_PI_CACHE") or Path.home() / ".cache/companion-virtual-pi")
PYTHON_OF = {"bookworm": "3.11", "trixie": "3.13"}

# The part of Raspberry Pi OS Lite that Companion meets, and the tools that the tests use in the guest.
PACKAGES = """
    alsa-utils avahi-daemon busybox ca-certificates cloud-init curl dbus dnsmasq-base dosfstools e2fsprogs git
    iproute2 iw kmod libpam-systemd linux-headers-amd64 linux-image-amd64 make netplan.io network-manager
    nftables openssh-server polkitd procps python3 python3-venv rfkill strace sudo systemd-sysv udev
    wireless-regdb wpasupplicant
""".split()  # noqa: SIM905


@dataclass(frozen=True)
class Image:
    """`tree` is the system as a folder on the host, and `folder` holds the files that QEMU starts from."""

    release: str
    tree: Path
    folder: Path


def run(*words: str | Path, cwd: Path | None = None, stdin: bytes = b"") -> bytes:
    """Runs a program on the host and returns what it printed. A failure quotes the program's complaint."""
    done = subprocess.run(words, cwd=cwd, input=stdin, capture_output=True)
    if done.returncode:
        complaint = (done.stdout + done.stderr).decode(errors="replace")[-3000:]
        raise RuntimeError(f"{' '.join(map(str, words))} failed:\n{complaint}")
    return done.stdout


def digest(parts: Iterable[str | Path]) -> str:
    """A short name for these texts and files, which changes when any of them does."""
    contents = (
        part.name.encode() + part.read_bytes() if isinstance(part, Path) else part.encode() for part in parts
    )
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]


@contextmanager
def making(folder: Path) -> Iterator[bool]:
    """Yields whether `folder` has yet to be filled. A second run waits, and half-made folders start again."""
    done = folder.with_name(f"{folder.name}.done")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_name(f"{folder.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if needed := not (done.exists() and folder.exists()):
            done.unlink(missing_ok=True)
            run("rm", "-rf", "--one-file-system", folder)
            folder.mkdir()
        yield needed
        done.touch()


def _bootstrap(release: str, tree: Path) -> None:
    """Installs Debian into a folder, from the host's own mirror."""
    mirror = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").decode().split()[0]
    options = run("apt-config", "dump").decode().splitlines()
    inherited = ("Acquire::Check-", "Acquire::http::Proxy", "Acquire::https::Proxy")
    small_initrd = (
        'mkdir -p "$1/etc/initramfs-tools/conf.d" "$1/usr/share/initramfs-tools/modules.d" && cd "$1" &&'
        "echo MODULES=list >etc/initramfs-tools/conf.d/virtual-pi &&"
        "printf '%s\\n' virtio_pci virtio_blk ext4 crc32c_generic"
        " >usr/share/initramfs-tools/modules.d/virtual-pi"
    )
    run(
        "mmdebstrap",
        "--variant=minbase",
        f"--include={','.join(PACKAGES)}",
        *(f"--aptopt={option}" for option in options if option.startswith(inherited)),
        *(f"--dpkgopt=path-exclude=/usr/share/{name}/*" for name in ("doc", "locale", "man")),
        f"--essential-hook={small_initrd}",
        release,
        tree,
        f"deb {mirror} {release} main",
    )


def debian(release: str) -> Path:
    """Plain Debian in a folder. This is the slow part, so it is kept apart from our changes to it."""
    tree = CACHE / release / f"debian-{digest(PACKAGES)}"
    with making(tree) as needed:
        if needed:
            _bootstrap(release, tree)
    return tree


def _unpacked(kernel: bytes) -> bytes:
    """Spares the guest seconds at each boot. The offsets are those of Linux's x86 boot protocol."""
    offset, size = struct.unpack_from("<II", kernel, 0x248)
    start = (kernel[0x1F1] + 1) * 512 + offset
    packed = kernel[start : start + size - 4]
    return run("xzcat" if packed.startswith(b"\xfd7zXZ") else "zstdcat", stdin=packed)


def base_image(release: str) -> Image:
    tree, sources = debian(release), sorted((HERE / "card").iterdir())
    folder = CACHE / release / f"image-{digest([tree.name, *sources])}"
    with making(folder) as needed:
        if needed:
            root = folder / "root"
            run("cp", "--archive", tree, root)
            shutil.copytree(HERE / "card", root / "usr/src/virtual-pi")
            run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "virtual-pi", "-f", folder / "key")
            shutil.copy(folder / "key.pub", root / "usr/src/virtual-pi")
            run("chroot", root, "/bin/sh", "/usr/src/virtual-pi/prepare.sh")
            (folder / "vmlinux").write_bytes(_unpacked(next(root.glob("boot/vmlinuz-*")).read_bytes()))
            shutil.copy(next(root.glob("boot/initrd.img-*")), folder / "initrd")
            run(
                "mke2fs",
                "-q",
                "-t",
                "ext4",
                "-E",
                "lazy_itable_init=0",
                "-d",
                root,
                folder / "root.img",
                "5G",
            )
            run("rm", "-rf", "--one-file-system", root)
    return Image(release, tree, folder)
