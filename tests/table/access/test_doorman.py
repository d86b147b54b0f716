import threading

from companion.base.health import Health
from companion.base.refusals import Refusal
from companion.base.settings import Settings
from companion.server.app import status_of
from companion.table.access import doorman as doorman_module
from companion.table.access.doorman import FORGET_SECONDS, FREE_GUESSES, INVITE_SECONDS, MAX_WAITING, Doorman
from tests.support import Clock, eventually


def status(doorman, code, address="10.0.0.7"):
    try:
        doorman.check(code, address)
    except Refusal as refusal:
        return status_of(refusal)
    return 200


def test_the_code_is_made_once_kept_private_and_typed_in_any_case(tmp_path):
    first = Doorman(Settings(data=tmp_path), Health())
    assert Doorman(Settings(data=tmp_path), Health()).code == first.code
    assert Doorman(Settings(data=tmp_path / "other"), Health()).code != first.code
    assert (tmp_path / "table-code").stat().st_mode & 0o077 == 0
    assert status(first, f" {first.code.lower()} ") == 200
    old = first.code
    first.change_code(None)
    assert status(first, old) == 401
    assert Doorman(Settings(data=tmp_path), Health()).code == first.code


def test_codes_are_compared_in_constant_time(tmp_path, monkeypatch):
    compared = []
    monkeypatch.setattr("hmac.compare_digest", lambda a, b: compared.append((len(a), len(b))) or False)
    assert status(Doorman(Settings(data=tmp_path, code="right"), Health()), "right") == 401
    assert set(compared) == {(32, 32)}


def test_wrong_guesses_are_slowed_and_the_right_code_is_not(tmp_path):
    slept, clock = [], Clock()
    doorman = Doorman(Settings(data=tmp_path, code="right"), Health(), clock=clock, sleep=slept.append)
    assert {status(doorman, "wrong") for _ in range(FREE_GUESSES + 20)} == {401}
    assert (status(doorman, "right"), status(doorman, "wrong", "10.0.0.8")) == (200, 401)
    clock.now += FORGET_SECONDS + 1
    status(doorman, "wrong")
    assert slept == [doorman_module.DELAY_SECONDS] * 20


def test_guessing_in_parallel_gains_nothing_and_locks_no_other_phone_out(tmp_path):
    waiting, release = [], threading.Event()
    doorman = Doorman(
        Settings(data=tmp_path, code="right"), Health(), sleep=lambda _: (waiting.append(1), release.wait())
    )
    guesses = [
        threading.Thread(target=status, args=(doorman, "no")) for _ in range(FREE_GUESSES + MAX_WAITING)
    ]
    try:
        for guess in guesses:
            guess.start()
        eventually(lambda: len(waiting) == MAX_WAITING)
        assert (status(doorman, "right"), status(doorman, "right", "10.0.0.8")) == (429, 200)
        for _ in range(FREE_GUESSES):
            status(doorman, "no", "10.0.0.8")
        assert (status(doorman, "no", "10.0.0.8"), status(doorman, "right", "10.0.0.8")) == (429, 200)
    finally:
        release.set()
    for guess in guesses:
        guess.join()
    assert status(doorman, "right") == 200


def test_an_invitation_closes_by_itself(tmp_path):
    clock = Clock()
    doorman = Doorman(Settings(data=tmp_path), Health(), clock=clock)
    doorman.open_invite(True)
    assert doorman.invite_open
    clock.now += INVITE_SECONDS
    assert not doorman.invite_open


def test_past_the_limit_the_address_that_guessed_longest_ago_is_forgotten(tmp_path, monkeypatch):
    monkeypatch.setattr(doorman_module, "_MAX_ADDRESSES", 2)
    slept = []
    doorman = Doorman(Settings(data=tmp_path, code="right"), Health(), sleep=slept.append)
    for address in ["10.0.0.1", "10.0.0.2"] * FREE_GUESSES + ["10.0.0.3", "10.0.0.2", "10.0.0.1"]:
        status(doorman, "wrong", address)
    assert len(slept) == 1


def codes(folder, **settings):
    doorman = Doorman(Settings(data=folder, **settings), Health())
    return doorman.invitation, doorman.code


def test_a_stored_code_becomes_the_invitation_once(tmp_path):
    (tmp_path / "table-code").write_text("FAMILY\n")
    invitation, code = codes(tmp_path)
    assert (invitation, code == "FAMILY") == ("FAMILY", False)
    assert codes(tmp_path) == (invitation, code)


def test_a_code_from_the_settings_stays_the_table_code_and_is_never_the_invitation(tmp_path):
    (tmp_path / "table-code").write_text("FAMILY\n")
    assert codes(tmp_path, code="ours") == ("FAMILY", "ours")
    invitation, code = codes(tmp_path, code="family")
    assert (invitation == "FAMILY", code) == (False, "family")


def test_a_damaged_invitation_is_replaced_and_the_table_code_stays_a_secret(tmp_path):
    _, code = codes(tmp_path)
    (tmp_path / "invitation").write_bytes(b"\0" * 9)
    invitation, after = codes(tmp_path)
    assert after == code != invitation


def test_the_invitation_does_not_excuse_a_guest_who_guesses_at_the_table_code(tmp_path):
    doorman = Doorman(Settings(data=tmp_path, code="right"), Health(), sleep=lambda _: None)
    assert doorman.check(doorman.invitation, "10.0.0.7", or_invitation=True) is False
    assert {status(doorman, doorman.invitation) for _ in range(FREE_GUESSES)} == {401}
    assert not doorman.admits_at_once("right", "10.0.0.7")
