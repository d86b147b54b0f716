"""The disk that takes the place of the internet: Companion's code, and what its installer will download."""

import re
import shutil
import sys
import tomllib
import zipfile
from pathlib import Path

from tests.virtual_pi.image import CACHE, HERE, PYTHON_OF, Image, digest, making, run

REPOSITORY = HERE.parents[1]
FIRST_RELEASE, LAST_RELEASE = "a167df0", "7e7058d"
CLONES = "/srv/supplies"  # As the guest sees it. It has a clone for each release, and "current".

_NOT_INSTALLED = ("tests/", "docs/", "benchmarks/")
_FROM_APT_ONLY = ("lgpio", "spidev")


def _copy_working_tree(clone: Path) -> None:
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=REPOSITORY)
    for name in names.decode().split("\0"):
        if (REPOSITORY / name).is_file() and not name.startswith(_NOT_INSTALLED):
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, clone / name)


def _download_wheels(python: str, folder: Path, *words: str) -> None:
    pip = (sys.executable, "-m", "pip", "download", "--only-binary", ":all:")
    run(*pip, "--python-version", python, "--dest", folder, *words)


def _wheels(image: Image, clone: Path, apts_pillow: str) -> Path:
    """The newest wheels, and those that suit apt's Pillow: pip has the same choice as it has on PyPI."""
    project = tomllib.loads((clone / "pyproject.toml").read_text())
    needs = project["project"]["dependencies"] + project["build-system"]["requires"]
    extra = project["project"]["optional-dependencies"]["pi"]
    extra = [need for need in extra if re.split(r"[^\w-]", need)[0] not in _FROM_APT_ONLY]
    folder = CACHE / image.release / f"wheels-{digest([*needs, *extra, apts_pillow])}"
    with making(folder) as needed:
        if needed:
            _download_wheels(PYTHON_OF[image.release], folder, *needs)
            if clone.name != FIRST_RELEASE:
                _download_wheels(PYTHON_OF[image.release], folder, *needs, f"pillow=={apts_pillow}")
            if extra:
                _download_wheels(PYTHON_OF[image.release], folder, "--no-deps", *extra)
    return folder


def _pack_lgpio(image: Image, folder: Path) -> None:
    """python3-lgpio is Raspberry Pi's package and not Debian's, so it is made from lgpio's wheel."""
    package = folder / "lgpio"
    modules = package / "usr/lib/python3/dist-packages"
    # There is no wheel for Python 3.13, where the one for 3.12 loads once its name has no version in it.
    _download_wheels(min(PYTHON_OF[image.release], "3.12"), folder, "--no-deps", "lgpio==0.2.2.0")
    with zipfile.ZipFile(next(folder.glob("lgpio-*.whl"))) as wheel:
        wheel.extractall(modules)
    next(modules.glob("_lgpio.*.so")).rename(modules / "_lgpio.so")
    (package / "DEBIAN").mkdir()
    (package / "DEBIAN/control").write_text(
        "Package: python3-lgpio\nVersion: 0.2.2\nArchitecture: amd64\nMaintainer: none\nDescription: lgpio\n"
    )
    run("dpkg-deb", "--build", package, folder / "archives")


def _debs(image: Image, clone: Path) -> Path:
    """What the clone's installer asks apt for and the image lacks, downloaded and not installed."""
    module = "packages" if (clone / "companion/pi/packages.py").exists() else "installer"
    listing = f"from companion.pi.{module} import PACKAGES; print(*PACKAGES)"
    wanted = sorted(run(sys.executable, "-B", "-c", listing, cwd=clone).decode().split())
    folder = CACHE / image.release / f"debs-{digest([image.tree.name, *wanted])}"
    with making(folder) as needed:
        if needed:
            (folder / "lists").mkdir()
            (folder / "archives").mkdir()
            places = {
                "Etc::sourcelist": image.tree / "etc/apt/sources.list",
                "Etc::sourceparts": image.tree / "etc/apt/sources.list.d",
                "Etc::trustedparts": image.tree / "etc/apt/trusted.gpg.d",
                "State::status": image.tree / "var/lib/dpkg/status",
                "State::lists": folder / "lists",
                "Cache": folder,
            }
            apt = ("apt-get", "--yes", *(f"--option=Dir::{key}={path}" for key, path in places.items()))
            run(*apt, "update")
            from_debian = (name for name in wanted if name != "python3-lgpio")
            run(*apt, "install", "--download-only", "--no-install-recommends", *from_debian)
            _pack_lgpio(image, folder)
    return folder / "archives"


def make_supplies(image: Image, folder: Path) -> Path:
    """Writes the disk into `folder`, with the working tree as it is now."""
    root, disk = folder / "supplies", folder / "supplies.img"
    current, wheels, debs = (root / name for name in ("current", "wheels", "debs"))
    released = [root / FIRST_RELEASE, root / LAST_RELEASE]
    for part in (current, *released, wheels, debs):
        part.mkdir(parents=True)
    _copy_working_tree(current)
    for clone in released:
        run("tar", "--extract", cwd=clone, stdin=run("git", "archive", clone.name, cwd=REPOSITORY))
    for clone in (current, *released):
        for deb in _debs(image, clone).glob("*.deb"):
            shutil.copy(deb, debs)
        apts_pillow = re.split("[_-]", next(debs.glob("python3-pil_*")).name)[2]
        shutil.copytree(_wheels(image, clone, apts_pillow), wheels, dirs_exist_ok=True)
    (debs / "Packages").write_bytes(run("apt-ftparchive", "packages", ".", cwd=debs))
    (debs / "Release").write_bytes(run("apt-ftparchive", "release", ".", cwd=debs))
    run("mke2fs", "-q", "-t", "ext4", "-O", "^has_journal", "-d", root, disk, "1G")
    shutil.rmtree(root)
    return disk
