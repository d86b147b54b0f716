import re
import subprocess
import sys
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from companion.base.settings import load_settings, parse_settings
from companion.errors import CompanionError
from companion.pi import installer, layout
from companion.pi.hotspot import HOTSPOT_FILE, read_hotspot
from tests.pi.fake_pi import CMDLINE, CONFIG, MODELS, PARENT, PILLOW, STOCK_CMDLINE, STOCK_CONFIG, FakePi

REPOSITORY = Path(__file__).parents[2]
KEPT = {layout.SETTINGS, HOTSPOT_FILE}


@pytest.mark.slow
@pytest.mark.parametrize("release", ["bookworm", "trixie"])
@pytest.mark.parametrize("model", MODELS)
def test_install_restart_and_remove_on_each_pi(tmp_path, capsys, model, release):
    pi = FakePi(tmp_path / "pi", model, release)
    before = pi.files()
    assert pi.doctor("--leds", "spi") == 1
    assert pi.install() == 0
    assert "sudo reboot" in capsys.readouterr().out
    pi.reboot()
    assert pi.doctor() == 0
    assert pi.active == {"avahi-daemon.service", layout.SERVICE, layout.HOTSPOT_SERVICE, layout.CARD_SERVICE}

    assert pi.install("--remove") == 0
    after = {name: text for name, text in pi.files().items() if "spidev" not in name}
    assert {name: text for name, text in after.items() if name not in KEPT} == before
    assert pi.enabled == {"avahi-daemon.service"}


def test_what_a_first_install_runs(pi):
    pi.install()
    clone = installer.find_clone()
    assert pi.actions() == [
        "gpasswd --add parent gpio",
        "gpasswd --add parent spi",
        "apt-get update",
        "apt-get install --yes --no-install-recommends -o DPkg::Lock::Timeout=300 "
        "alsa-utils avahi-daemon avrdude dnsmasq-base espeak-ng "
        "fonts-noto-color-emoji fonts-noto-core fonts-wqy-microhei libfribidi0 iw polkitd "
        "python3-lgpio python3-pil python3-spidev",
        "/usr/bin/python3 -m venv --system-site-packages /opt/companion/a",
        "/opt/companion/a/bin/python -I -m pip install --no-cache-dir "
        f"--constraint /opt/companion/a/constraints.txt {clone}[pi]",
        "chown parent: /etc/companion/settings.toml",
        "chown parent: /etc/companion/hotspot.toml",
        "install --directory --mode=750 --owner=parent /var/lib/companion",
        "systemctl enable avahi-daemon.service",
        "systemctl enable companion-card.service",
        "systemctl enable companion-hotspot.service",
        "systemctl enable companion.service",
    ]
    assert "\nUser=parent\n" in pi.text("/etc/systemd/system/companion.service")
    assert pi.text(CMDLINE) == STOCK_CMDLINE.replace("\n", " spidev.bufsiz=32768\n")
    assert pi.text(f"{CONFIG}.before-companion") == STOCK_CONFIG
    settings = load_settings(pi.system.path(layout.SETTINGS))
    assert (settings.leds, settings.data) == (("spi",), Path("/var/lib/companion"))


@pytest.mark.parametrize(("release", "version"), PILLOW.items())
def test_pip_must_and_may_keep_apts_pillow(tmp_path, release, version):
    pi = FakePi(tmp_path / "pi", release=release)
    pi.install()
    assert pi.text(f"{layout.PROGRAM}/constraints.txt") == f"pillow=={version}\n"
    needs = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]["dependencies"]
    assert version in next(need for need in map(Requirement, needs) if need.name == "pillow").specifier


def test_a_second_run_changes_nothing(table, capsys):
    before = table.files()
    table.install()
    assert (table.files(), table.actions()) == (before, [])
    assert "already installed" in capsys.readouterr().out


def test_the_strip_is_not_driven_before_the_restart(pi):
    pi.install()
    pi.install()
    assert not pi.active


def test_a_dry_run_needs_no_sudo_and_lists_what_the_real_run_does(pi, capsys):
    before = pi.files()
    as_root, pi.system = pi.system, replace(pi.system, uid=PARENT)
    pi.install("--dry-run")
    assert (pi.files(), pi.actions()) == (before, [])
    planned = capsys.readouterr().out
    assert "    + core_freq_min=500" in planned
    pi.system = as_root
    pi.install()
    done = re.findall(r"(?m)^(?:Run:|Write|Link|Delete) (.*)", capsys.readouterr().out)
    assert done == re.findall(r"(?m)^Would (?:run:|write|link|delete) (.*)", planned)


def test_a_dry_removal_changes_nothing(table, capsys):
    before = table.files()
    table.install("--remove", "--dry-run")
    assert (table.files(), table.actions()) == (before, [])
    assert "Would delete /opt/companion" in capsys.readouterr().out


def test_an_update_installs_the_new_code_and_restarts_only_the_table(table, capsys):
    (installer.find_clone() / "companion/new.py").touch()
    table.install()
    actions = table.actions()
    assert " pip install " in actions[1]
    assert actions[2:] == ["systemctl daemon-reload", "systemctl restart companion.service"]
    assert "reboot" not in capsys.readouterr().out


def test_the_familys_games_settings_and_password_outlive_removal_and_reinstall(table):
    table.put(layout.SETTINGS, 'language = "es"\nport = 9000\n')
    table.put(f"{layout.DATA}/games.db", "precious")
    password = read_hotspot(table.system).password
    table.install("--remove")
    table.install()
    assert table.text(layout.SETTINGS) == 'language = "es"\nport = 9000\n'
    assert table.text(f"{layout.DATA}/games.db") == "precious"
    assert read_hotspot(table.system).password == password


def test_removal_keeps_later_edits_and_restores_an_earlier_buffer(pi):
    pi.put(CMDLINE, "a spidev.bufsiz=8192 b")
    pi.install()
    assert pi.text(CMDLINE) == "a spidev.bufsiz=32768 b"
    pi.put(CONFIG, pi.text(CONFIG) + "gpu_mem=16\n")
    pi.put(CMDLINE, pi.text(CMDLINE) + " quiet")
    pi.install("--remove")
    assert (pi.text(CONFIG), pi.text(CMDLINE)) == (
        STOCK_CONFIG + "[all]\ngpu_mem=16\n",
        "a spidev.bufsiz=8192 b quiet",
    )


def test_lines_added_after_ours_are_overruled_only_if_they_break_the_lights(table):
    table.put(CONFIG, table.text(CONFIG) + "gpu_mem=16\n")
    table.install()
    assert table.text(CONFIG).endswith("gpu_mem=16\n")
    table.put(CONFIG, table.text(CONFIG) + "core_freq_min=200\n")
    table.install()
    table.reboot()
    assert table.doctor() == 0


def test_a_larger_buffer_is_left_alone(pi):
    pi.put(CMDLINE, "a spidev.bufsiz=65536\n")
    pi.install()
    assert pi.text(CMDLINE) == "a spidev.bufsiz=65536\n"
    pi.install("--remove")
    assert pi.text(CMDLINE) == "a spidev.bufsiz=65536\n"


@pytest.mark.parametrize("word", ["gpasswd", "apt-get", "venv", "pip", "chown", "enable"])
@pytest.mark.parametrize("then", ["finish", "remove"])
def test_a_failed_run_can_be_finished_or_removed(pi, word, then):
    before = pi.files()
    pi.failing = lambda words: word in words
    with pytest.raises(CompanionError, match=rf"{word}.*failed \(It went wrong\)"):
        pi.install()
    pi.failing = lambda words: False
    if then == "finish":
        pi.install()
        pi.reboot()
        assert pi.doctor() == 0
    else:
        pi.install("--remove")
        left = KEPT | {layout.RESTART_DUE}
        assert {name: text for name, text in pi.files().items() if name not in left} == before


def test_a_missing_group_is_made(pi):
    pi.put("/etc/group", "dialout:x:20:parent\ngpio:x:997:parent\n")
    pi.install()
    assert pi.system.groups()["spi"].members == ("parent",)


def test_secrets_are_private_and_never_printed(pi, capsys):
    pi.install()
    assert read_hotspot(pi.system).password not in capsys.readouterr().out
    assert [pi.system.path(name).stat().st_mode & 0o777 for name in sorted(KEPT)] == [0o600, 0o600]
    assert pi.system.path("/etc/companion").stat().st_mode & 0o777 == 0o755


def test_the_arduino_build_is_chosen_by_flags(pi):
    port = 'serial:/dev/serial/by-id/usb-"Uno"'
    pi.install("--leds", port, "--die", port)
    values = parse_settings(pi.text(layout.SETTINGS))
    assert (values["leds"], values["die"]) == ((port,), port)
    assert pi.install("--leds", port, "--die", port) == 0


def test_every_commented_setting_is_a_real_one(table):
    text = re.sub(r"(?m)^# (\w+ = )", r"\1", table.text(layout.SETTINGS))
    before = load_settings(table.system.path(layout.SETTINGS))
    assert len(parse_settings(text)) > len(parse_settings(table.text(layout.SETTINGS)))
    table.put(layout.SETTINGS, text)
    assert load_settings(table.system.path(layout.SETTINGS)) == before


def test_the_installed_copy_can_change_the_hotspot(table, monkeypatch, capsys):
    monkeypatch.setattr(installer, "find_clone", lambda: None)
    before = read_hotspot(table.system)
    table.install("--hotspot", "always")
    assert read_hotspot(table.system) == replace(before, mode="always")
    assert "http://10.42.0.1:8080" in capsys.readouterr().out


def refused(pi, message, *words):
    before = pi.files()
    with pytest.raises(CompanionError, match=message):
        pi.install(*words)
    assert (pi.files(), pi.actions()) == (before, [])


@pytest.mark.parametrize(
    ("model", "release", "message"),
    [
        (None, "bookworm", "not a Raspberry Pi"),
        ("Raspberry Pi Zero W Rev 1.1", "bookworm", "this is a Raspberry Pi Zero W"),
        ("pi4", "bullseye", "Bookworm or Trixie"),
    ],
)
def test_other_machines_are_refused(tmp_path, model, release, message):
    refused(FakePi(tmp_path / "pi", model, release), message)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--user", "root"], "must not run as root"),
        (["--user", "nobody\nUser=root"], "no ordinary account"),
        (["--leds", "spy"], "spi"),
        (["--leds", "spi", "--die", "gpio:5,6,10,19"], "Pin 10"),
        (["--remove", "--hotspot", "never"], "cannot go with"),
    ],
)
def test_bad_flags_are_refused(pi, words, message):
    refused(pi, message, *words)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (CMDLINE, "", "boot partition"),
        (CONFIG, "# Companion: end.\n", "only one of"),
        ("/proc/cmdline", "overlayroot=tmpfs rootwait", "overlay"),
        (layout.SETTINGS, "leds = ", "settings.toml: line 1: 'leds' has nothing after"),
        (layout.RECORD, '{"version": 2}', "update Companion"),
    ],
)
def test_bad_files_are_refused(pi, name, text, message):
    pi.put(name, text)
    refused(pi, message)


def test_without_sudo_it_says_so(pi):
    pi.system = replace(pi.system, uid=PARENT)
    refused(pi, "put sudo in front")


def test_a_flag_that_the_kept_settings_would_overrule_is_refused(table):
    refused(table, "set 'leds' in it", "--leds", "serial:/dev/ttyUSB0")


def test_removing_nothing_says_so(pi, capsys):
    assert pi.install("--remove") == 0
    assert "not installed" in capsys.readouterr().out


def test_it_runs_from_a_clone_with_the_standard_library_alone(tmp_path):
    script = (
        "import sys, pathlib; from tests.pi.fake_pi import FakePi;FakePi(pathlib.Path(sys.argv[1])).install()"
    )
    done = subprocess.run(
        [sys.executable, "-S", "-E", "-c", script, tmp_path / "pi"],
        cwd=REPOSITORY,
        capture_output=True,
        text=True,
    )
    assert done.stderr == ""
    assert f"{REPOSITORY}[pi]" in done.stdout
    assert "Companion is installed." in done.stdout
