"""The phones that have joined or ask to, and who has sat down for the next game."""

import hashlib
import hmac
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from companion.palette import COLORS
from companion.refusals import Busy, Missing, NotAllowed, Refusal
from companion.rules.game import FACES
from companion.store.checked import each, field, of_kind, optional
from companion.store.store import Store
from companion.table.actors import Actor
from companion.table.entries import parse_seat, seat_to_json
from companion.table.game import Seat
from companion.table.seating import color_taken

MAX_PHONES = 200
ASK_SECONDS = 120.0
_LOCAL = "local."


class Phone(NamedTuple):
    """Only a hash of the phone's cookie is kept. The start of that hash is its public id."""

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


def _parse_kept(kept: object) -> tuple[str, tuple[Phone, ...], tuple[Seat, ...]]:
    stored = of_kind(kept, dict)
    joined = tuple(
        Phone(field(phone, "digest", str), optional(phone, "name", str), field(phone, "host", bool))
        for phone in each(stored, "joined", dict)
    )
    return field(stored, "secret", str), joined, tuple(map(parse_seat, each(stored, "lobby", dict)))


class Phones:
    """`joined`, `asking` and `lobby` are replaced whole, so they can be read without a lock."""

    def __init__(self, store: Store, clock: Callable[[], float] = time.monotonic) -> None:
        self._store = store
        self._clock = clock
        self._lock = threading.Lock()
        self._listeners: list[Callable[[], None]] = []
        kept = store.recall("phones", _parse_kept)
        self._secret, self.joined, self.lobby = kept or (secrets.token_hex(32), (), ())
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
            self.lobby = tuple(seat for seat in self.lobby if seat.phone != phone_id)

    def check_name(self, phone: Phone, name: str) -> None:
        """Seats in the next game go by name, so only a host may take one from another phone."""
        sitter = self._sitter(name)
        if sitter and sitter.phone != phone.id and not phone.host:
            raise Refusal("name_taken", name=sitter.name)

    def sit(self, phone: Phone, name: str, color: str | None, *, from_game: bool = False) -> None:
        """A seat `from_game` is already this phone's, so whoever is in its way in the lobby gives way."""
        with self._changing():
            if not from_game:
                self.check_name(phone, name)
            same = self._sitter(name)
            others = [seat for seat in self.lobby if seat is not same]
            free = [each for each in COLORS if all(seat.color != each for seat in others)]
            color = color or (same.color if same else next(iter(free), None))
            if color is None:
                raise Refusal("lobby_full", limit=len(COLORS))
            if color not in free and not from_game:
                raise color_taken(color)
            seat = Seat(name, color, phone=phone.id)
            lobby = [seat if each is same else each for each in self.lobby] if same else [*self.lobby, seat]
            rivals = [each for each in lobby if each is not seat and each.color == color]
            if rivals and free:
                lobby[lobby.index(rivals[0])] = rivals[0]._replace(color=free[0])
            elif rivals:
                lobby.remove(rivals[0])
            self.lobby = tuple(lobby)
            keeps_name = any(each.phone == phone.id and each.name == phone.name for each in lobby)
            self._enter(phone if keeps_name else phone._replace(name=name))

    def stand(self, name: str, by: Actor) -> None:
        with self._changing():
            sitter = self._sitter(name)
            if sitter is None:
                raise Missing("not_sitting", name=name)
            if not (by.host or by.holds(sitter)):
                raise NotAllowed("not_your_seat", name=sitter.name)
            self.lobby = tuple(seat for seat in self.lobby if seat is not sitter)

    def release(self, seat: Seat) -> None:
        """A phone has lost this seat of the game, so it does not get it back in the next one."""
        with self._changing():
            sitter = self._sitter(seat.name)
            if sitter and sitter.phone == seat.phone:
                self.lobby = tuple(each for each in self.lobby if each is not sitter)

    def _sitter(self, name: str) -> Seat | None:
        return next((seat for seat in self.lobby if seat.name.casefold() == name.casefold()), None)

    def _enter(self, phone: Phone) -> None:
        joined = {each.id: each for each in self.joined} | {phone.id: phone}
        if len(joined) > MAX_PHONES:
            seated = {seat.phone for seat in self.lobby}
            del joined[next(phone_id for phone_id in joined if phone_id not in seated)]
        self.joined = tuple(joined.values())
        # Last, or a reader could find the phone neither asking nor joined, which means turned away.
        self.asking = tuple(asker for asker in self.asking if asker.phone.id != phone.id)

    def _signature(self, nonce: str) -> str:
        return hmac.new(self._secret.encode(), nonce.encode(errors="replace"), "sha256").hexdigest()[:32]

    def _mark(self) -> None:
        self.revision = _digest(repr((self.joined, [asker.phone for asker in self.asking])))[:8]

    def _save(self) -> None:
        joined = [{"digest": phone.digest, "name": phone.name, "host": phone.host} for phone in self.joined]
        lobby = [seat_to_json(seat) for seat in self.lobby]
        self._store.remember("phones", {"secret": self._secret, "joined": joined, "lobby": lobby})

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            before = (self.joined, self.lobby)
            yield
            if before != (self.joined, self.lobby):
                self._save()
            self._mark()
        for listener in self._listeners:
            listener()
