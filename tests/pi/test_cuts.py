"""An install, an update or a removal can be cut short anywhere, and running it again finishes it."""

import itertools
import os
import shutil
import subprocess
from functools import partial

import pytest

from companion.errors import CompanionError
from companion.pi import installer, layout, program
from companion.pi.changes import Changes
from companion.pi.hotspot import HOTSPOT_FILE
from tests.pi.fake_pi import CMDLINE, CONFIG, DPKG_JOURNAL, STOCK_CONFIG, FakePi, cut_short


def change_the_clone():
    with (installer.find_clone() / "companion/new.py").open("a") as file:
        file.write("pass\n")


@pytest.mark.slow
@pytest.mark.parametrize("job", ["install", "update", "remove"])
def test_a_cut_at_every_step(tmp_path, monkeypatch, job):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)  # Thousands of real ones would be slow.
    words = ["--remove"] if job == "remove" else []
    for step in itertools.count():
        pi = FakePi(tmp_path / str(step))
        fresh = pi.files()
        if job != "install":
            pi.install()
            pi.reboot()
            change_the_clone()
        old = pi.files()
        was_cut = cut_short(pi, monkeypatch, step, partial(pi.install, *words))
        after_the_cut = pi.files()
        if job == "update" or pi.system.exists(layout.PROGRAM):
            assert pi.text(f"{layout.PROGRAM}/bin/companion") == "the program"
        if was_cut:
            pi.install(*words)
        for name in (CONFIG, CMDLINE):
            assert after_the_cut[name] in (old[name], pi.text(name))
        if job == "remove":
            left = {name: text for name, text in pi.files().items() if "spidev" not in name}
            assert left == fresh | {name: old[name] for name in (layout.SETTINGS, HOTSPOT_FILE)}
        else:
            pi.reboot()
            assert pi.doctor() == 0
            assert program.spare_slot(pi.system) == {"install": "b", "update": "a"}[job]
        if not was_cut:
            break
    assert step > 10


def test_an_update_that_does_not_start_is_not_put_to_use(table, capsys):
    change_the_clone()
    table.failing = lambda words: words[0] == "/opt/companion/b/bin/companion"
    with pytest.raises(CompanionError, match=r"does not start \(It went wrong\)"):
        table.install()
    assert (program.spare_slot(table.system), program.is_usable(table.system)) == ("b", True)
    assert table.doctor() == 1
    assert "did not finish" in capsys.readouterr().out


def test_an_update_stopped_before_the_table_restarted_restarts_it_the_next_time(table):
    change_the_clone()
    table.failing = lambda words: "daemon-reload" in words
    with pytest.raises(CompanionError):
        table.install()
    table.failing = lambda words: False
    table.actions()
    table.install()
    assert table.actions() == ["systemctl daemon-reload", "systemctl restart companion.service"]


@pytest.mark.parametrize("name", ["bin/companion", "lib/companion/cli.py", program.CHECKSUMS])
@pytest.mark.parametrize("damage", [lambda path: path.write_text(""), os.remove], ids=["empty", "gone"])
def test_a_damaged_program_is_reported_and_mended(table, capsys, name, damage):
    def launch():
        script = table.text(layout.COMMAND).replace(layout.PROGRAM, str(table.system.path(layout.PROGRAM)))
        script = script.replace('exec "$program/bin/companion"', "echo started")
        done = subprocess.run(["sh", "-c", script, "companion", "doctor"], capture_output=True, text=True)
        return done.returncode, done.stdout

    damage(table.system.path(f"{layout.PROGRAM}/{name}"))
    status, advice = launch()
    assert (status, table.doctor()) == (1, 1)
    assert "damaged" in advice
    assert advice in capsys.readouterr().out
    table.install()
    assert (launch(), table.doctor()) == ((0, "started doctor\n"), 0)


def test_the_first_releases_venv_is_replaced_even_when_a_cut_emptied_it(table):
    shutil.rmtree(table.system.path(layout.PROGRAMS))
    for name in ("bin/companion", "pyvenv.cfg", "source-fingerprint"):
        table.put(f"{layout.PROGRAMS}/{name}")
    table.system.path(layout.COMMAND).unlink()
    table.system.path(layout.COMMAND).symlink_to(table.system.path(f"{layout.PROGRAMS}/bin/companion"))
    table.install()
    assert table.system.glob(f"{layout.PROGRAMS}/*") == ["/opt/companion/a", layout.PROGRAM]
    assert table.system.path(layout.COMMAND).lstat().st_mode == 0o100755
    assert table.doctor() == 0


@pytest.mark.parametrize("package", ["avrdude", "libftdi1"])
def test_an_interrupted_apt_is_mended(pi, package):
    pi.put(DPKG_JOURNAL)
    pi.half_installed.add(package)
    assert pi.install() == 0
    assert {package, "python3-pil"} <= pi.packages


def test_what_a_cut_left_on_the_boot_partition_is_tidied(pi):
    pi.put(f"{CONFIG}.before-companion", "")
    pi.put("/boot/firmware/.config.txt.712.new", "half")
    pi.install()
    assert pi.text(f"{CONFIG}.before-companion") == STOCK_CONFIG
    assert pi.system.glob("/boot/firmware/.*") == []


def test_two_installs_cannot_run_at_once(pi):
    with Changes(pi.system).as_one_job(), pytest.raises(CompanionError, match="Another install"):
        pi.install()
