"""Finds out who a request is from, and turns it away unless they may use the route or it is open to all."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from flask import Response, current_app, g, request
from werkzeug.http import parse_cookie

from companion.base.refusals import NotAllowed, NotIdentified
from companion.base.settings import Settings
from companion.base.text import Phrase
from companion.server.signpost import signpost, wants_a_page
from companion.table.access.doorman import Doorman
from companion.table.access.host_names import is_own_host
from companion.table.access.phones import Phone, Phones
from companion.table.actors import Actor
from companion.table.table import Table

COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers keep one.
_POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
View = TypeVar("View", bound=Callable[..., object])


def open_to_all(view: View) -> View:
    """Marks a route that a phone needs in order to join."""
    view.open_to_all = True  # type: ignore[attr-defined]
    return view


def sender() -> str:
    """The address that the request came from."""
    return request.remote_addr or ""


def is_reading() -> bool:
    return request.method in ("GET", "HEAD", "OPTIONS")


def _code_in(authorization: str) -> str | None:
    scheme, _, code = authorization.partition(" ")
    return code if scheme.lower() == "bearer" else None


def bearer_code() -> str | None:
    return _code_in(request.headers.get("Authorization", ""))


def give_cookie(value: str) -> None:
    g.new_token = value


def actor() -> Actor:
    """Whoever sent the request, if they may do more than watch."""
    if g.actor is None:
        raise NotAllowed("only_watches") if g.is_screen else NotIdentified("not_joined")
    found: Actor = g.actor
    return found


def is_host() -> bool:
    return bool(g.actor and g.actor.host)


def host() -> None:
    """Turns the request away unless it is a host's."""
    actor().require_host()


@dataclass(frozen=True)
class Gate:
    """Knows who may come in. `is_at_table` says whether an address is the table's own machine."""

    settings: Settings
    doorman: Doorman
    phones: Phones
    table: Table
    is_at_table: Callable[[str], bool]

    def token(self) -> str:
        return str(g.get("new_token") or request.cookies.get(self.phones.cookie_name, ""))

    def phone(self) -> Phone | None:
        return self.phones.identify(self.token(), at_table=self.is_at_table(sender()))

    def may_watch(self, cookie: str, code: str | None, address: str) -> bool:
        """Whether a sender may read. A stream asks again whenever the phones or the table code change."""
        at_table = self.is_at_table(address)
        if self.settings.watchers or self.phones.identify(cookie, at_table=at_table):
            return True
        return at_table if code is None else self.doorman.is_code(code)

    def welcome_local_browser(self) -> None:
        # A link from another site brings no strict cookie along, and a new one would cost it its seats.
        from_elsewhere = request.headers.get("Sec-Fetch-Site") == "cross-site"
        is_new = self.phone() is None and self.phones.asker(self.token()) is None
        if self.is_at_table(sender()) and not from_elsewhere and is_new:
            give_cookie(self.phones.local_token())

    def is_known_host(self, authorization: str, cookies: str, address: str) -> bool:
        """Whether a request's headers are a host's. It never waits, so it can be asked on the web thread."""
        if (code := _code_in(authorization)) is not None:
            return self.doorman.admits_at_once(code, address)
        cookie = parse_cookie(cookies).get(self.phones.cookie_name, "")
        known = self.phones.identify(cookie, at_table=self.is_at_table(address))
        return known is not None and known.host

    def admit(self) -> Response | None:
        """Runs before every route. A watcher may read, and only someone who has joined may do more."""
        own = request.headers.get("Host", "")
        if not is_own_host(own, self.settings):
            if wants_a_page():
                return signpost(self.settings)
            raise NotAllowed("foreign_host")
        origin, own = request.headers.get("Origin"), own.lower()
        if origin is not None and origin.lower() not in (f"http://{own}", f"https://{own}"):
            raise NotAllowed("foreign_origin")
        known = self.phone()
        g.actor, g.is_screen = self._identify(known), known is not None and known.screen
        g.version = self.table.snapshot.version
        if is_host():
            self.table.calendar.hear(request.headers.get("Companion-Date", ""))
            if g.actor.phone and not is_reading():
                self.phones.note_host()  # A browser on the table's own machine is a host without joining.
        if request.endpoint is None or hasattr(current_app.view_functions[request.endpoint], "open_to_all"):
            return None
        if not (is_reading() and self.may_watch(self.token(), bearer_code(), sender())):
            actor()
        return None

    def protect(self, response: Response) -> Response:
        """Runs after every route, to add the headers that keep other sites out, and any new cookie."""
        for header, usual in _HEADERS.items():
            response.headers.setdefault(header, usual)
        if token := g.get("new_token"):
            name = self.phones.cookie_name
            response.set_cookie(name, token, max_age=COOKIE_SECONDS, httponly=True, samesite="Strict")
        return response

    def _identify(self, known: Phone | None) -> Actor | None:
        if (code := bearer_code()) is not None:
            self.doorman.check(code, sender())
        if known and not known.screen:
            unnamed = Phrase("actor.host" if known.host else "actor.phone")
            return Actor(self.phones.name_of(known) or unnamed, known.host or code is not None, known.id)
        return None if code is None else Actor(Phrase("actor.host"), host=True)
