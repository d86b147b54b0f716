"""The phones that have joined the table, and those that ask to."""

import hashlib
import hmac
import secrets
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from companion.base.refusals import Busy, Missing
from companion.rules.game import FACES
from companion.store.checked import each, field, of_kind, optional
from companion.store.people import name_key
from companion.store.store import Store

MAX_PHONES = 200
ASK_SECONDS = 120.0
_LOCAL = "local."


class Phone(NamedTuple):
    """Only a hash of the phone's cookie is kept. The start of that hash is its public id.

    `name` is the one under which it asked to join. Once someone sits down at it, it goes by theirs.
    """

    digest: str
    name: str | None = None
    host: bool = False

    @property
    def id(self) -> str:
        return self.digest[:12]


class Asker(NamedTuple):
    """The phone and the lights both show `face`, so whoever presses the button knows whom they admit."""

    phone: Phone
    face: int
    until: float


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _parse_kept(kept: object) -> tuple[str, tuple[Phone, ...], bool | None]:
    stored = of_kind(kept, dict)
    joined = tuple(
        Phone(field(phone, "digest", str), optional(phone, "name", str), field(phone, "host", bool))
        for phone in each(stored, "joined", dict)
    )
    return field(stored, "secret", str), joined, optional(stored, "had_host", bool)


class Phones:
    """`joined` and `asking` are replaced whole, so they can be read without a lock.

    `in_use` gives the ids of the phones that somebody plays on. Those are never forgotten to make room.
    """

    def __init__(
        self,
        store: Store,
        in_use: Callable[[], Collection[str | None]] = tuple,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._store = store
        self._in_use = in_use
        self._clock = clock
        self._lock = threading.Lock()
        self._listeners: list[Callable[[], None]] = []
        kept = store.recall("phones", _parse_kept)
        self._secret, self.joined, had_host = kept or (secrets.token_hex(32), (), False)
        if had_host is None:  # An earlier release did not keep this. Only a host can have chosen settings.
            had_host = bool(self.joined or store.recall("preferences", bool))
        self.has_had_host = had_host
        """Until it has, a press of the roll button makes a host of the phone that has asked longest."""
        self.asking: tuple[Asker, ...] = ()
        self.revision = ""
        self._mark()
        # Browsers share cookies among ports, so each data folder has a name of its own.
        self.cookie_name = f"companion-{_digest(self._secret)[:8]}"
        if not kept:
            self._save()

    def subscribe(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def local_token(self) -> str:
        """A cookie for a browser on this machine. It is signed, not stored, so a visit changes nothing."""
        nonce = secrets.token_hex(12)
        return f"{_LOCAL}{nonce}.{self._signature(nonce)}"

    def identify(self, token: str, *, at_table: bool) -> Phone | None:
        digest = _digest(token)
        known = next((phone for phone in self.joined if phone.digest == digest), None)
        if known is None and at_table and token.startswith(_LOCAL):
            nonce, _, signature = token.removeprefix(_LOCAL).partition(".")
            if hmac.compare_digest(_digest(signature), _digest(self._signature(nonce))):
                return Phone(digest, host=True)
        return known

    def asker(self, token: str) -> Asker | None:
        digest = _digest(token)
        return next((asker for asker in self.asking if asker.phone.digest == digest), None)

    def find(self, phone_id: object) -> Phone:
        for phone in self.joined:
            if phone.id == phone_id:
                return phone
        raise Missing("no_such_phone")

    def join_as_host(self, token: str, phone: Phone | None) -> str:
        """The phone's cookie: the one that it has, or a new one if that is not one of ours."""
        with self._changing():
            if phone is None and (asker := self.asker(token)):
                phone = asker.phone
            if phone is None:
                token = secrets.token_urlsafe(24)
                phone = Phone(_digest(token))
            self._enter(phone._replace(host=True))
        return token

    def ask(self, token: str, name: str) -> str:
        with self._changing():
            before = self.asker(token)
            others = tuple(asker for asker in self.asking if asker is not before)
            faces = [face for face in FACES if all(asker.face != face for asker in others)]
            if not faces:
                raise Busy("too_many_asking")
            if before is None:
                token = secrets.token_urlsafe(24)
            face = before.face if before else secrets.choice(faces)
            self.asking = (*others, Asker(Phone(_digest(token), name), face, self._clock() + ASK_SECONDS))
        return token

    def admit(self, phone_id: str) -> None:
        with self._changing():
            asker = next((asker for asker in self.asking if asker.phone.id == phone_id), None)
            if asker is None:
                raise Missing("no_such_phone")
            self._enter(asker.phone)

    def admit_at_button(self) -> bool:
        """Lets in the phone that has asked longest: as a host, or a Pi with no screen would have none."""
        with self._changing():
            first = self.asking[:1]
            for asker in first:
                self._enter(asker.phone._replace(host=True))
        return bool(first)

    def awaits_first_host(self) -> bool:
        """Whether a phone is waiting for the press that makes it this table's first host."""
        return bool(self.asking) and not self.has_had_host

    def note_host(self) -> None:
        if not self.has_had_host:
            with self._changing():
                self.has_had_host = True

    def forget_old_askers(self) -> None:
        now = self._clock()
        if any(asker.until <= now for asker in self.asking):
            with self._changing():
                self.asking = tuple(asker for asker in self.asking if asker.until > now)

    def remove(self, phone_id: str) -> None:
        with self._changing():
            if all(asker.phone.id != phone_id for asker in self.asking):
                self.find(phone_id)
            self.asking = tuple(asker for asker in self.asking if asker.phone.id != phone_id)
            self.joined = tuple(phone for phone in self.joined if phone.id != phone_id)

    def forget_names(self, phone_ids: Collection[str], names: Collection[str]) -> None:
        """Drops the names under which a deleted person's phones asked to join."""
        keys = set(map(name_key, names))
        with self._changing():
            self.joined = tuple(
                phone._replace(name=None)
                if phone.id in phone_ids or name_key(phone.name or "") in keys
                else phone
                for phone in self.joined
            )

    def keep(self, phone: Phone) -> None:
        """A browser on this machine is listed among the phones only once it has a seat."""
        with self._changing():
            if all(each.id != phone.id for each in self.joined):
                self._enter(phone)

    def _enter(self, phone: Phone) -> None:
        joined = {each.id: each for each in self.joined} | {phone.id: phone}
        if len(joined) > MAX_PHONES:
            seated = self._in_use()
            del joined[next(phone_id for phone_id in joined if phone_id not in seated)]
        self.joined, self.has_had_host = tuple(joined.values()), True
        # Last, or a reader could find the phone neither asking nor joined, which means turned away.
        self.asking = tuple(asker for asker in self.asking if asker.phone.id != phone.id)

    def _signature(self, nonce: str) -> str:
        return hmac.new(self._secret.encode(), nonce.encode(errors="replace"), "sha256").hexdigest()[:32]

    def _mark(self) -> None:
        self.revision = _digest(
            repr((self.joined, self.has_had_host, [asker.phone for asker in self.asking]))
        )[:8]

    def _save(self) -> None:
        joined = [{"digest": phone.digest, "name": phone.name, "host": phone.host} for phone in self.joined]
        self._store.remember(
            "phones", {"secret": self._secret, "joined": joined, "had_host": self.has_had_host}
        )

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            before = (self.joined, self.has_had_host)
            yield
            if before != (self.joined, self.has_had_host):
                self._save()
            self._mark()
        for listener in self._listeners:
            listener()
