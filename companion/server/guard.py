"""Finds out who a request is from, and turns it away unless they may use the route or it is open to all."""

from collections.abc import Callable
from typing import TypeVar

from flask import Flask, Response, g, request
from werkzeug.http import parse_cookie

from companion.base.refusals import NotAllowed, NotIdentified
from companion.base.text import Phrase
from companion.server.signpost import signpost, wants_a_page
from companion.server.table_parts import TableParts
from companion.table.access.host_names import is_own_host
from companion.table.access.phones import Phone
from companion.table.actors import Actor

COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers keep one.
_POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_READING = ("GET", "HEAD", "OPTIONS")
View = TypeVar("View", bound=Callable[..., object])


def open_to_all(view: View) -> View:
    """Marks a route that a phone needs in order to join."""
    view.open_to_all = True  # type: ignore[attr-defined]
    return view


def address() -> str:
    return request.remote_addr or ""


def token(parts: TableParts) -> str:
    return str(g.get("new_token") or request.cookies.get(parts.phones.cookie_name, ""))


def bearer_code() -> str | None:
    scheme, _, code = request.headers.get("Authorization", "").partition(" ")
    return code if scheme.lower() == "bearer" else None


def phone(parts: TableParts) -> Phone | None:
    return parts.phones.identify(token(parts), at_table=parts.is_at_table(address()))


def may_watch(parts: TableParts, cookie: str, code: str | None, sender: str) -> bool:
    """Whether a sender may read. A stream asks this again whenever the phones or the table code change."""
    at_table = parts.is_at_table(sender)
    if parts.settings.watchers or parts.phones.identify(cookie, at_table=at_table):
        return True
    return at_table if code is None else parts.doorman.is_code(code)


def give_cookie(value: str) -> None:
    g.new_token = value


def welcome_local_browser(parts: TableParts) -> None:
    # A link from another site brings no strict cookie along, and a new one would cost the browser its seats.
    from_elsewhere = request.headers.get("Sec-Fetch-Site") == "cross-site"
    is_new = phone(parts) is None and parts.phones.asker(token(parts)) is None
    if parts.is_at_table(address()) and not from_elsewhere and is_new:
        give_cookie(parts.phones.local_token())


def actor() -> Actor:
    """Whoever sent the request, if they may do more than watch."""
    if g.actor is None:
        raise NotAllowed("only_watches") if g.is_screen else NotIdentified("not_joined")
    found: Actor = g.actor
    return found


def is_host() -> bool:
    return bool(g.actor and g.actor.host)


def host() -> Actor:
    actor().require_host()
    return actor()


def _identify(parts: TableParts, known: Phone | None) -> Actor | None:
    code = bearer_code()
    has_code = code is not None
    if code is not None:
        parts.doorman.check(code, address())
    if known and not known.screen:
        unnamed = Phrase("actor.host" if known.host else "actor.phone")
        return Actor(parts.phones.name_of(known) or unnamed, known.host or has_code, known.id)
    return Actor(Phrase("actor.host"), host=True) if has_code else None


def is_known_host(parts: TableParts, authorization: str, cookies: str, sender: str) -> bool:
    """Whether a request's headers are a host's. It never waits, so it can be asked on the web thread."""
    scheme, _, code = authorization.partition(" ")
    if scheme.lower() == "bearer":
        return parts.doorman.admits_at_once(code, sender)
    cookie = parse_cookie(cookies).get(parts.phones.cookie_name, "")
    known = parts.phones.identify(cookie, at_table=parts.is_at_table(sender))
    return known is not None and known.host


def guard(app: Flask, parts: TableParts) -> None:
    @app.before_request
    def admit() -> Response | None:
        own = request.headers.get("Host", "")
        if not is_own_host(own, parts.settings):
            if wants_a_page():
                return signpost(parts.settings)
            raise NotAllowed("foreign_host")
        origin = request.headers.get("Origin")
        if origin is not None and origin.lower() not in (f"http://{own.lower()}", f"https://{own.lower()}"):
            raise NotAllowed("foreign_origin")
        known = phone(parts)
        g.actor, g.is_screen = _identify(parts, known), known is not None and known.screen
        g.version = parts.table.snapshot.version
        if g.actor and g.actor.host:
            parts.table.calendar.hear(request.headers.get("Companion-Date", ""))
            if g.actor.phone and request.method not in _READING:
                parts.phones.note_host()  # A browser on the table's own machine is a host without joining.
        if request.endpoint is None or getattr(app.view_functions[request.endpoint], "open_to_all", False):
            return None
        if request.method not in _READING and request.path.startswith("/api/lights"):
            host()
        elif request.method not in _READING or not may_watch(parts, token(parts), bearer_code(), address()):
            actor()
        return None

    @app.after_request
    def protect(response: Response) -> Response:
        for header, usual in _HEADERS.items():
            response.headers.setdefault(header, usual)
        if value := g.get("new_token"):
            name = parts.phones.cookie_name
            response.set_cookie(name, value, max_age=COOKIE_SECONDS, httponly=True, samesite="Strict")
        return response
