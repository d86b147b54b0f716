"""The card's service on the fake Pi. A pack here is a few bytes that say how its version behaves."""

import itertools
import os
import shutil
from types import SimpleNamespace

import pytest

from companion.pi import layout, packages, program
from companion.pi.card import fallback, pack, service, status, trial
from companion.pi.hotspot import read_hotspot
from companion.pi.system import Ownership, Result
from tests.pi.fake_pi import CMDLINE, CONFIG, PARENT, FakePi, FakeSystem, cut_short

GAMES = f"{layout.DATA}/games.sqlite3"
UNIT = layout.SYSTEM_FILES[layout.SERVICE]


class CardPi(FakePi):
    """Raspberry Pi OS Lite, with a systemd that honours the conditions in our units."""

    def __init__(self, root, online=True):
        super().__init__(root)
        self.packages, self.online = set(packages.ESSENTIAL), online
        self.wants_reboot, self.runs = False, itertools.count()

    def copy(self, version):
        files = {"version": version.encode(), pack.VERSION_FILE: b"1"}
        self.system.path(layout.PACK).write_bytes(pack.zipped(files))

    @property
    def version(self):
        return self.text(self.system.glob(f"{layout.PROGRAM}/lib/*/site-packages/version")[0])

    @property
    def news(self):
        return self.text(layout.STATUS).partition("\n")[0]

    def may_start(self, unit):
        lines = layout.system_file(unit).splitlines()
        paths = [line.partition("|")[2] for line in lines if line.startswith("ConditionPathExists=|")]
        return any(self.system.exists(path.lstrip("!")) != path.startswith("!") for path in paths)

    def switch_on(self):
        for _ in range(3):
            self.reboot()
            self.wants_reboot, self.active = False, self.active - {layout.SERVICE}
            if layout.SERVICE in self.enabled:
                self.start_table()
            if self.may_start(layout.CARD_SERVICE):
                service.CardService(self.system, sleep=lambda seconds: None).run()
            if not self.wants_reboot:
                return
        raise AssertionError("The Pi restarts for ever.")

    def start_table(self):
        if self.may_start(layout.SERVICE) and layout.SERVICE not in self.active:
            if not self.system.exists(GAMES):
                self.put(GAMES, "games", Ownership(PARENT, PARENT, 0o600))
                self.put(f"{layout.DATA}/table-code", "plum-fox\n", Ownership(PARENT, PARENT, 0o600))
            if self.version.startswith("crashes"):
                self.put(GAMES, "migrated")
                self.put(f"{GAMES}-wal", "migrated")
                return Result(1)
            self.active.add(layout.SERVICE)
        return Result(0)

    def run_installer(self, folder):
        version = self.text(f"{folder}/version")
        if version == "has no installer":
            return 1
        outcome = service.install_unpacked(self.system, self.system.path(folder))
        if version == "crashes after a restart":
            self.put(layout.RESTART_DUE)
        if version.startswith("crashes"):
            self.put(UNIT, "another unit")
            self.put(layout.SETTINGS, "version = 1\n")
        return outcome

    def _act(self, words):
        match words:
            case ["apt-get", "install", *_] if not self.online:
                return Result(100)
            case ["/usr/bin/python3", "-IB", folder, "install"]:
                return Result(self.run_installer(folder))
            case ["cp", *flags, source, target]:
                return super()._act(["cp", *flags, source.removeprefix(str(self.root)), target])
            case ["systemctl", "start" | "restart", *_, layout.SERVICE]:
                return self.start_table()
            case ["systemctl", "stop", unit]:
                self.active.discard(unit)
            case ["systemctl", "show", *_]:
                return Result(0, str(next(self.runs)) if self.version == "keeps stopping" else "")
            case ["systemctl", "reboot"]:
                self.wants_reboot = True
        return super()._act(words)


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.setattr(trial, "_complaint_of_page", lambda system: None)  # test_trial.py asks a real table.


def started(folder, online=True):
    pi = CardPi(folder, online)
    pi.copy("one")
    pi.switch_on()
    return pi


@pytest.fixture
def pi(tmp_path):
    return started(tmp_path / "pi")


def kept(pi):
    names = [*pi.files_in(layout.DATA), *pi.files_in("/etc/companion"), UNIT]
    return {name: pi.text(name) for name in names if "set-aside" not in name}


def check_settled(pi, version):
    assert (pi.version, layout.SERVICE in pi.active) == (version, True)
    assert not pi.may_start(layout.CARD_SERVICE)
    assert pi.doctor() == 0


def test_a_first_start_installs_the_table_and_says_how_to_reach_it(pi):
    check_settled(pi, "one")
    assert 'leds = ["spi"]' in pi.text(layout.SETTINGS)
    assert pi.news == status.READY
    assert "http://companion.local:8080" in pi.text(layout.STATUS)
    for secret in (read_hotspot(pi.system).password, "plum-fox"):
        assert secret in pi.text(layout.PRIVATE)
        assert secret not in pi.text(layout.STATUS)


def test_what_a_failed_update_asks_people_to_show_holds_no_secret(pi):
    pi.put(f"{layout.DATA}/invitation", "INVITE23\n")
    secrets = [read_hotspot(pi.system).password, "plum-fox", "INVITE23"]
    units = f"--unit={layout.SERVICE} --unit={layout.CARD_SERVICE}"
    pi.answers[f"journalctl --boot {units} --lines=40 --output=cat"] = f"It broke: {' '.join(secrets)}"
    pi.copy("crashes")
    pi.switch_on()
    assert "show it to whoever helps.\nIt broke: [hidden] [hidden] [hidden]" in pi.text(layout.STATUS)
    assert [secret for secret in secrets if secret in pi.text(layout.STATUS)] == []


def test_the_tables_account_cannot_have_another_file_copied_to_the_card(pi):
    assert status.table_code(pi.system) == "plum-fox"
    pi.put("/etc/roots-own", "secret\n")
    code = pi.system.path(f"{layout.DATA}/table-code")
    code.unlink()
    code.symlink_to(pi.system.path("/etc/roots-own"))
    assert status.table_code(pi.system) == ""


def test_a_table_that_no_phone_can_reach_is_not_called_ready(tmp_path):
    pi = CardPi(tmp_path / "pi")
    pi.answers["nmcli radio wifi"] = "disabled\n"
    pi.copy("one")
    pi.switch_on()
    assert ("nmcli", "radio", "wifi", "on") in pi.commands
    assert pi.news == status.NO_WIFI


@pytest.mark.parametrize(
    ("is_update", "version", "leds", "shown"),
    [
        (False, "one", "spi", ["working", ""]),
        (False, "has no installer", "spi", ["working", "failed"]),
        (True, "two", "spi", ["working", ""]),
        (True, "crashes", "spi", ["working", "", "failed", ""]),
        (True, "has no installer", "none", [""]),
    ],
)
def test_the_panel_shows_how_it_goes_and_is_let_go_for_the_table(
    tmp_path, monkeypatch, is_update, version, leds, shown
):
    pi = started(tmp_path / "pi") if is_update else CardPi(tmp_path / "pi")
    if is_update:
        pi.put(layout.SETTINGS, pi.text(layout.SETTINGS).replace('["spi"]', f'["{leds}"]'))
    states, write = [], FakeSystem.write

    def note(system, name, text, mode=0o644):
        states.extend([text] * (name == layout.LIGHT))
        write(system, name, text, mode)

    monkeypatch.setattr(FakeSystem, "write", note)
    pi.copy(version)
    pi.switch_on()
    assert states == shown


def test_the_pack_is_not_unpacked_into_memory(pi):
    [folder] = [words[2] for words in pi.commands if words[-1] == service.INSTALL]
    assert not folder.startswith(("/run", "/tmp"))


def test_imagers_settings_come_first_and_nothing_needs_pip(pi):
    actions = pi.actions()
    assert actions[0].endswith("cloud-init status --wait")
    assert not [action for action in actions if "pip install" in action]


def test_with_no_network_the_table_plays_and_a_later_start_fetches_the_rest(tmp_path):
    pi = started(tmp_path / "pi", online=False)
    assert (pi.news, layout.SERVICE in pi.active) == (status.READY, True)
    assert status.PACKAGES_DUE in pi.text(layout.STATUS)
    assert not pi.system.exists(layout.UNFINISHED)
    pi.online = True
    pi.switch_on()
    check_settled(pi, "one")
    assert set(packages.PACKAGES) <= pi.packages
    assert status.PACKAGES_DUE not in pi.text(layout.STATUS)


@pytest.mark.parametrize("is_update", [False, True])
def test_what_cannot_do_without_a_download_waits_for_the_network(tmp_path, is_update):
    pi = started(tmp_path / "pi") if is_update else CardPi(tmp_path / "pi")
    pi.online = False
    pi.packages.remove("python3-spidev")
    pi.copy("two")
    pi.switch_on()
    assert "could not download python3-spidev: check its Wi-Fi" in pi.news
    assert (layout.SERVICE in pi.active) == is_update
    pi.online = True
    pi.switch_on()
    check_settled(pi, "two")


def test_a_first_version_that_does_not_start_says_so_and_can_be_replaced(tmp_path):
    pi = CardPi(tmp_path / "pi")
    pi.copy("keeps stopping")
    pi.switch_on()
    assert pi.news.startswith("The table is not ready. It is installed, but it stops a moment after")
    pi.copy("two")
    pi.switch_on()
    check_settled(pi, "two")


def test_newer_files_update_the_table_and_keep_the_games(pi):
    before = kept(pi)
    pi.copy("two")
    pi.switch_on()
    check_settled(pi, "two")
    assert (kept(pi), pi.news) == (before, "The update worked. The table is ready.")
    assert pi.files_in(layout.CARD_STATE) == []


@pytest.mark.parametrize(
    ("version", "cause"),
    [
        ("crashes", "it stops as soon as it is started"),
        ("crashes after a restart", "it stops as soon as it is started"),
        ("keeps stopping", "it stops a moment after it has started"),
        ("has no installer", "installer does not work"),
    ],
)
def test_an_update_that_does_not_start_goes_back(pi, version, cause):
    before = kept(pi)
    pi.copy(version)
    pi.switch_on()
    check_settled(pi, "one")
    assert kept(pi) == before
    assert pi.news.endswith(f"{cause}. {service.OLD_VERSION_STAYS}")
    if version.startswith("crashes"):
        aside = pi.files_in(f"{layout.DATA}/set-aside-1")
        assert [pi.text(name) for name in aside] == ["migrated", "migrated"]
        assert pi.files_in(layout.CARD_STATE) == []


@pytest.mark.parametrize("left", [f"{fallback.BEFORE}/data", fallback.SET_ASIDE])
def test_no_copy_of_the_games_stays_where_deleting_a_person_cannot_reach_it(pi, left):
    pi.system.path(left).mkdir(parents=True)
    pi.system.path(f"{left}/games.sqlite3").write_text('"Ana"')
    pi.switch_on()
    assert pi.files_in(layout.CARD_STATE) == []


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-30], "damaged or was not copied whole"),
        (lambda data: data[:42] + b"??" + data[44:], "damaged or was not copied whole"),
        (lambda data: b"", "damaged or was not copied whole"),
        (lambda data: pack.zipped({pack.VERSION_FILE: b"2"}), "newer format"),
    ],
)
def test_a_bad_pack_changes_nothing(pi, spoil, cause):
    before, file = kept(pi), pi.system.path(layout.PACK)
    pi.copy("two")
    file.write_bytes(spoil(file.read_bytes()))
    pi.switch_on()
    assert pi.news.startswith("The table was not updated. companion.pack")
    assert cause in pi.news
    assert (kept(pi), pi.version, layout.SERVICE in pi.active) == (before, "one", True)


@pytest.mark.parametrize(
    ("free", "cause"), [(0, "The card is full"), (2**30, "A step of the install failed")]
)
def test_with_no_copy_of_the_games_the_old_table_plays_on(pi, monkeypatch, free, cause):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free))
    before = kept(pi)
    pi.copy("two")
    pi.failing = lambda words: words[-1] == f"{fallback.BEFORE}/data"
    pi.switch_on()
    assert pi.news.startswith(f"The table was not updated. {cause}")
    assert not pi.system.exists(fallback.BEFORE)
    assert (kept(pi), pi.version, layout.SERVICE in pi.active) == (before, "one", True)


def test_copying_the_same_files_again_mends_a_damaged_program(pi):
    pi.put(f"{layout.PROGRAM}/bin/companion", "")
    pi.copy("one")
    pi.switch_on()
    assert program.is_whole(pi.system)


def test_a_removal_is_not_undone_by_the_files_on_the_card(pi):
    pi.put(layout.HOOK, layout.system_file("vendor-data.sh"))
    pi.copy("two")
    pi.install("--remove")
    assert pi.files_in("/boot/firmware") == [CMDLINE, CONFIG]
    assert not pi.may_start(layout.CARD_SERVICE)


def test_an_install_from_a_clone_overrules_an_unfinished_update(pi):
    pi.system.path(layout.FALLBACK).symlink_to("a")
    pi.start_table = lambda: Result(int(not pi.may_start(layout.SERVICE)))
    assert pi.install() == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "wanted"), [(None, "one", "one"), ("one", "two", "two"), ("one", "crashes", "one")]
)
def test_a_cut_at_every_step_is_finished_at_the_next_start(tmp_path, monkeypatch, old, new, wanted):
    first = started(tmp_path / "first") if old else CardPi(tmp_path / "first")
    first.copy(new)
    for step in itertools.count():
        pi = CardPi(tmp_path / str(step))
        shutil.copytree(first.root, pi.root, symlinks=True, dirs_exist_ok=True)
        pi.enabled, pi.packages, pi.owners = set(first.enabled), set(first.packages), dict(first.owners)
        if not cut_short(pi, monkeypatch, step, pi.switch_on):
            break
        pi.switch_on()
        assert (pi.version, layout.SERVICE in pi.active) == (wanted, True), step
        assert not pi.may_start(layout.CARD_SERVICE), step
        assert pi.news.endswith(status.READY if new == wanted else service.OLD_VERSION_STAYS), step
        assert not pi.system.exists(layout.UNFINISHED), step
        assert not old or kept(pi) == kept(first), step
    assert step > 30
