"""The phones and screens that have joined the table, and those that ask to."""

import hashlib
import hmac
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from companion.base.listeners import Listeners
from companion.base.refusals import Busy, Missing
from companion.base.text import Phrase
from companion.rules.game import FACES
from companion.store.checked import each, field, of_kind, optional
from companion.store.erasing import Erased
from companion.store.people import name_key
from companion.store.store import Store
from companion.table.table import Table

Role = Literal["screen", "guest", "host"]
ROLES: tuple[Role, ...] = ("screen", "guest", "host")
"""From the fewest rights to the most. A screen only watches, a guest plays, and a host runs the table."""
MAX_PHONES = 200
ASK_SECONDS = 120.0
_LOCAL = "local."


class Phone(NamedTuple):
    """Only a hash of the phone's cookie is kept. The start of that hash is its public id.

    `name` is the one under which it asked to join. Once someone sits down at it, it goes by theirs.
    """

    digest: str
    name: str | None = None
    role: Role = "guest"

    @property
    def id(self) -> str:
        return self.digest[:12]

    @property
    def host(self) -> bool:
        return self.role == "host"

    @property
    def screen(self) -> bool:
        return self.role == "screen"

    def has_rights_of(self, role: Role) -> bool:
        return ROLES.index(self.role) >= ROLES.index(role)


class Asker(NamedTuple):
    """A phone, with the role that it asks for.

    The phone and the lights both show `face`, so whoever presses the button knows whom they admit.
    """

    phone: Phone
    face: int
    until: float


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _parse_phone(stored: dict[str, object]) -> Phone:
    host, screen = field(stored, "host", bool), optional(stored, "screen", bool)
    role: Role = "host" if host else "screen" if screen else "guest"
    return Phone(field(stored, "digest", str), optional(stored, "name", str), role)


def _parse_kept(kept: object) -> tuple[str, tuple[Phone, ...], bool | None]:
    stored = of_kind(kept, dict)
    joined = tuple(map(_parse_phone, each(stored, "joined", dict)))
    return field(stored, "secret", str), joined, optional(stored, "had_host", bool)


class Phones:
    """`joined` and `asking` are replaced whole, so they can be read without a lock.

    Whenever a phone becomes a host, or stops being one, the table's news says so.
    """

    def __init__(self, store: Store, table: Table, clock: Callable[[], float] = time.monotonic) -> None:
        self._store, self._table, self._clock = store, table, clock
        self._lock = threading.Lock()
        self._listeners = Listeners[()]()
        self.subscribe = self._listeners.add
        kept = store.recall("phones", _parse_kept)
        self._secret, self.joined, had_host = kept or (secrets.token_hex(32), (), False)
        if had_host is None:  # An earlier release did not keep this. Only a host can have chosen settings.
            had_host = bool(self.joined or store.recall("preferences", bool))
        self.has_had_host = had_host
        self.asking: tuple[Asker, ...] = ()
        self.revision = self._fingerprint()
        """Changes whenever the list of phones does, so that a page knows when to fetch it again."""
        # Browsers share cookies among ports, so each data folder has a name of its own.
        self.cookie_name = f"companion-{_digest(self._secret)[:8]}"
        if not kept:
            self._save()
        table.subscribe_to_erasing(self._forget_names)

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
                return Phone(digest, role="host")
        return known

    def asker(self, token: str) -> Asker | None:
        digest = _digest(token)
        return next((asker for asker in self.asking if asker.phone.digest == digest), None)

    def get(self, phone_id: object) -> Phone | None:
        return next((phone for phone in self.joined if phone.id == phone_id), None)

    def find(self, phone_id: object) -> Phone:
        """A phone that can be played on, and so not a screen."""
        phone = self.get(phone_id)
        if phone is None or phone.screen:
            raise Missing("no_such_phone")
        return phone

    def name_of(self, phone: Phone) -> str | None:
        owner = self._table.people.owner_of(phone.id)
        return owner.name if owner else phone.name

    @property
    def would_be_first_host(self) -> Asker | None:
        """Whom the roll button can make a host. It does that only on a table that has never had one."""
        phones = (asker for asker in self.asking if not asker.phone.screen)
        return None if self.has_had_host else next(phones, None)

    def join(self, token: str, known: Phone | None, role: Role) -> str:
        """Lets in a phone that gave a code, and gives its cookie. One that is `known` loses no rights."""
        if known and known.has_rights_of(role):
            return token
        with self._changing():
            asker = self.asker(token)
            token, phone = _recognised(token, known or (asker and asker.phone))
            self._enter(phone._replace(role=role))
        if role == "host":
            self._announce("host", phone)
        return token

    def ask(self, token: str, known: Phone | None, name: str | None, role: Role) -> str:
        """Puts a phone in line for a role, and gives its cookie."""
        if known and known.has_rights_of(role):
            return token
        with self._changing():
            before = self.asker(token)
            others = tuple(asker for asker in self.asking if asker is not before)
            faces = [face for face in FACES if all(asker.face != face for asker in others)]
            if not faces:
                raise Busy("too_many_asking")
            token, phone = _recognised(token, known or (before and before.phone))
            face = before.face if before else secrets.choice(faces)
            asker = Asker(phone._replace(name=name, role=role), face, self._clock() + ASK_SECONDS)
            self.asking = (*others, asker)
        return token

    def admit(self, phone_id: str) -> None:
        """Lets in a screen as a screen, and a phone as a guest, even one that asks to be a host."""
        with self._changing():
            phone = self._asking_phone(phone_id)
            self._enter(phone._replace(role="guest") if phone.host else phone)

    def set_host(self, phone_id: str, host: bool) -> None:
        """Makes a host, or a guest, of a phone that has joined or is asking."""
        with self._changing():
            joined = self.get(phone_id)
            phone = joined or self._asking_phone(phone_id)
            self._enter(phone._replace(role="host" if host else "guest"))
        if host != bool(joined and joined.host):
            self._announce("host" if host else "not_host", phone)

    def note_host(self) -> None:
        """A host has acted without joining. A phone that was promised the button keeps its turn."""
        if not (self.has_had_host or self.would_be_first_host):
            with self._changing():
                self.has_had_host = True

    def forget_old_askers(self) -> None:
        now = self._clock()
        if any(asker.until <= now for asker in self.asking):
            with self._changing():
                self.asking = tuple(asker for asker in self.asking if asker.until > now)

    def turn_away(self, phone_id: str) -> None:
        """Ends a phone's asking, and leaves it what rights it had."""
        with self._changing():
            self._stop_asking(phone_id)

    def remove(self, phone_id: str) -> None:
        with self._changing():
            phone = self.get(phone_id) or self._asking_phone(phone_id)
            self._stop_asking(phone.id)
            self.joined = tuple(each for each in self.joined if each.id != phone.id)

    def _forget_names(self, erased: Erased) -> None:
        """Drops the names under which a deleted person's phones asked to join."""
        keys = set(map(name_key, erased.names))
        with self._changing():
            self.joined = tuple(
                phone._replace(name=None)
                if phone.id in erased.people[0].own_phones or name_key(phone.name or "") in keys
                else phone
                for phone in self.joined
            )

    def keep(self, phone: Phone) -> None:
        """A browser on this machine is listed among the phones only once it has a seat."""
        with self._changing():
            if self.get(phone.id) is None:
                self._enter(phone)

    def _asking_phone(self, phone_id: str) -> Phone:
        for asker in self.asking:
            if asker.phone.id == phone_id:
                return asker.phone
        raise Missing("no_such_phone")

    def _stop_asking(self, phone_id: str) -> None:
        self.asking = tuple(asker for asker in self.asking if asker.phone.id != phone_id)

    def _enter(self, phone: Phone) -> None:
        joined = {each.id: each for each in self.joined} | {phone.id: phone}
        if len(joined) > MAX_PHONES:
            # Hosts go last, or whoever has the invitation could push them out by joining again and again.
            seated = self._table.phones_in_use()
            idle = (each for each in self.joined if each.id not in seated)
            del joined[min(idle, key=lambda each: each.host).id]
        self.joined = tuple(joined.values())
        self.has_had_host |= phone.host
        # Last, or a reader could find the phone neither asking nor joined, which means turned away.
        self._stop_asking(phone.id)

    def _announce(self, key: str, phone: Phone) -> None:
        name = self.name_of(phone)
        say = Phrase(f"news.{key}", name=name) if name else Phrase(f"news.{key}.unnamed")
        with self._table.seating_plan() as plan:
            plan.news.append(say)

    def _signature(self, nonce: str) -> str:
        return hmac.new(self._secret.encode(), nonce.encode(errors="replace"), "sha256").hexdigest()[:32]

    def _fingerprint(self) -> str:
        return _digest(repr((self.joined, self.has_had_host, [asker.phone for asker in self.asking])))[:8]

    def _save(self) -> None:
        joined = [
            {"digest": phone.digest, "name": phone.name, "host": phone.host, "screen": phone.screen}
            for phone in self.joined
        ]
        self._store.remember(
            "phones", {"secret": self._secret, "joined": joined, "had_host": self.has_had_host}
        )

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Holds the lock, stores what the block has changed, and then tells the listeners."""
        with self._lock:
            before = (self.joined, self.has_had_host)
            yield
            if before != (self.joined, self.has_had_host):
                self._save()
            self.revision = self._fingerprint()
        self._listeners.tell()


def _recognised(token: str, phone: Phone | None) -> tuple[str, Phone]:
    """A phone that we know keeps its cookie. Any other gets a new one, so that nobody chooses their own."""
    if phone:
        return token, phone
    token = secrets.token_urlsafe(24)
    return token, Phone(_digest(token))
