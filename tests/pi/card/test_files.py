"""The files for the card, as the command and the table's page hand them out."""

import io
import json
import runpy
import subprocess
import sys
import zipfile
from importlib import metadata
from urllib.request import ProxyHandler, build_opener

import pytest
from packaging.requirements import Requirement

from companion.base.settings import Settings
from companion.base.shipped_files import shipped
from companion.cli import main
from companion.devices import spi
from companion.devices.levels import milliamps, reordered
from companion.errors import CompanionError
from companion.pi import installer, layout, packages
from companion.pi.card import pack
from companion.pi.card.files import card_files
from tests.support import Client, environment, running_table

FIND_CLONE = installer.find_clone


@pytest.fixture(autouse=True)
def _the_real_clone(monkeypatch):
    monkeypatch.setattr(pack, "find_clone", FIND_CLONE)


@pytest.fixture(scope="module")
def files():
    return card_files()


@pytest.fixture(scope="module")
def unpacked(files, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pack")
    (folder / "pack").write_bytes(files["companion.pack"])
    pack.unpack(folder / "pack", folder / "unpacked")
    return folder / "unpacked"


def alone(folder, code, *words):
    """A Python that has nothing but its standard library and this folder."""
    return [sys.executable, "-IS", "-c", f"import sys; sys.path.insert(0, {str(folder)!r}); {code}", *words]


@pytest.mark.parametrize(
    ("there", "advice"),
    [
        ((), "Copy them onto the card"),
        (("config.txt", "meta-data", "user-data", "network-config"), "Eject the card"),
        (("config.txt", "firstrun.sh"), "sudo sh /boot/firmware/vendor-data"),
    ],
)
def test_the_command_adds_three_files_and_leaves_imagers_alone(
    tmp_path, capsys, monkeypatch, files, there, advice
):
    monkeypatch.setattr("companion.cli.sd_card.card_files", lambda: files)
    card = tmp_path / "boot fs"
    card.mkdir()
    for name in there:
        (card / name).write_text("Imager's")
    for _ in range(2):
        assert main(["sd-card", str(card)]) == 0
    assert {path.name: path.read_bytes() for path in card.iterdir()} == files | dict.fromkeys(
        there, b"Imager's"
    )
    assert advice in capsys.readouterr().out


@pytest.mark.parametrize(("target", "cause"), [(".", "is not Companion's"), ("vendor-data", "is a file")])
def test_nothing_of_somebody_elses_is_overwritten(tmp_path, capsys, target, cause):
    (tmp_path / "vendor-data").write_text("#cloud-config\n")
    assert main(["sd-card", str(tmp_path / target)]) == 2
    assert cause in capsys.readouterr().err
    assert (tmp_path / "vendor-data").read_text() == "#cloud-config\n"


@pytest.mark.slow
def test_the_pack_alone_runs_a_table_with_no_compiled_library(unpacked, tmp_path):
    assert not [path for path in unpacked.rglob("*") if path.suffix in (".so", ".pyd") or path.name == "PIL"]
    play = ("play", "--data", str(tmp_path), "--host", "127.0.0.1", "--port", "0")
    words = alone(unpacked, "import gpiozero, serial; from companion.cli import main; main()", *play)
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=environment()) as table:
        try:
            url = table.stdout.readline().split()[-1].partition("#")[0].rstrip("/")
            get = build_opener(ProxyHandler({})).open
            assert b"<html" in get(url).read()
            assert b"<svg" in get(f"{url}/api/board.svg").read()
            assert all(part["ok"] for part in json.load(get(f"{url}/api/state"))["health"])
        finally:
            table.terminate()


@pytest.mark.slow
def test_an_installed_copy_makes_the_same_files_as_a_clone(unpacked, tmp_path):
    subprocess.run(alone(unpacked, "from companion.cli import main; main()", "sd-card", tmp_path), check=True)
    with zipfile.ZipFile(tmp_path / "companion.pack") as again:
        code = {name for name in again.namelist() if ".dist-info" not in name}
        assert code >= {path.relative_to(unpacked).as_posix() for path in unpacked.rglob("*.py")}
        assert all(again.read(name) == (unpacked / name).read_bytes() for name in code)


@pytest.mark.parametrize("python", ["3.11", "3.13"])
def test_the_pack_holds_every_library_that_a_pi_needs(unpacked, python):
    on_a_pi = {"python_version": python, "sys_platform": "linux", "platform_system": "Linux", "extra": ""}
    packed = {
        each.name.lower().replace("_", "-"): each for each in metadata.distributions(path=[str(unpacked)])
    }
    needs = [Requirement(text) for each in packed.values() for text in each.requires or ()]
    names = {need.name.lower() for need in needs if not need.marker or need.marker.evaluate(on_a_pi)}
    assert names - set(packed) == pack.NOT_PACKED
    assert set(packages.ESSENTIAL) < set(packages.PACKAGES)


def test_a_missing_library_is_named():
    with pytest.raises(CompanionError, match="no_such_thing"):
        pack.libraries(["no-such-thing>=1"])


def test_the_hook_sets_up_the_service_once(files, tmp_path):
    hook = files["vendor-data"].decode()
    assert hook.startswith("#cloud-boothook\n#!/bin/sh\n")
    hook = hook.replace("put /", f"put {tmp_path}/").replace("[ -e /boot/firmware", f"[ -e {tmp_path}")

    def run():
        script = f'systemctl() {{ echo "$*"; [ "$1" != is-enabled ]; }}; sync() {{ :; }}\n{hook}'
        return subprocess.run(["sh", "-c", script], capture_output=True, text=True, check=True).stdout

    assert run() == ""
    (tmp_path / "companion.pack").touch()
    assert run().splitlines()[1:] == [
        f"enable {layout.CARD_SERVICE}",
        f"start --no-block {layout.CARD_SERVICE}",
    ]
    for name in ("card.sh", "card-light.py", layout.CARD_SERVICE):
        place = tmp_path / layout.SYSTEM_FILES[name].lstrip("/")
        assert place.read_text() == layout.system_file(name)
        place.write_text("a newer version's")
        run()
        assert place.read_text() == "a newer version's"


def test_a_damaged_pack_leaves_a_sentence_even_with_nothing_installed(files, tmp_path):
    script = layout.system_file("card.sh").replace("sync", ":").replace("sleep 3", ":")
    script = script.replace("python3", sys.executable)
    for folder in ("/boot/firmware", "/opt/companion", "/usr/local/lib", "/var/cache", layout.CARD_RUN):
        script = script.replace(folder, str(tmp_path))
    (tmp_path / "companion.pack").write_bytes(files["companion.pack"][:100_000])
    assert subprocess.run(["sh", "-c", script], capture_output=True).returncode == 1
    assert "copy it again" in (tmp_path / "companion-status.txt").read_text()
    assert (tmp_path / "light").read_text() == "failed\n"


def test_the_light_speaks_as_the_driver_does_and_is_safe_even_if_all_of_it_turns_white():
    light = runpy.run_path(str(shipped("hardware") / "system/card-light.py"))
    assert light["CLOCK_HZ"] == spi.CLOCK_HZ
    assert light["frame"]("failed", 3) == spi.encode(reordered(bytes([96, 0, 0]) * 16, "GRB"))
    assert len({light["frame"]("working", step) for step in range(16)}) == 16
    assert milliamps(b"\xff" * 3 * light["LEDS"]) + 256 < Settings().current_limit_ma


def test_the_status_file_warns_before_it_sends_anybody_to_imager(files):
    text = files["companion-status.txt"].decode()
    assert text.index("in a folder") < text.index("Imager") < text.index("ERASES EVERY GAME")


@pytest.mark.slow
def test_a_host_gets_the_same_files_as_a_zip(files, tmp_path):
    with running_table(tmp_path, loopback_is_host=False) as table:
        assert Client(table.url).request("GET", "/api/sd-card.zip").status in (401, 403)
        answer = table.client.request("GET", "/api/sd-card.zip")
    with zipfile.ZipFile(io.BytesIO(answer.body)) as archive:
        assert sorted(archive.namelist()) == sorted([*files, "companion-read-me.txt"])
        assert archive.read("vendor-data") == files["vendor-data"]
        assert zipfile.is_zipfile(io.BytesIO(archive.read("companion.pack")))
