"""Routes for joining, leaving and the table code."""

import io

from flask import Blueprint, Response, jsonify

from companion.base import fields
from companion.base.settings import parse_code
from companion.server import guard
from companion.server.guard import actor, host, open_to_all
from companion.server.requests import body, needed
from companion.server.shapes import Me
from companion.server.state_routes import state_response
from companion.server.streams import Streams
from companion.server.table_parts import TableParts
from companion.table.seating import parse_name


def _describe_me(parts: TableParts) -> Response:
    asker, phone = parts.phones.asker(guard.token(parts)), guard.phone(parts)
    known = phone or (asker.phone if asker else None)
    me: Me = {
        "id": known.id if known else None,
        "name": guard.name_of(parts, known) if known else None,
        "joined": phone is not None,
        "host": phone is not None and phone.host,
        "asking": asker.face if asker and not phone else None,
        "first_in_line": asker is not None and asker in parts.phones.asking[:1],
        "no_host_yet": not parts.phones.has_had_host and phone is None,
        "at_table": parts.is_at_table(guard.address()),
    }
    return jsonify(me)


def _heir(parts: TableParts) -> str | None:
    """The guest who stands in for the hosts once none is left: one who plays, if there is one."""
    joined, playing = parts.phones.joined, parts.table.phones_in_use()
    if not joined or any(phone.host for phone in joined):
        return None
    return min(joined, key=lambda phone: phone.id not in playing).id


def phone_routes(parts: TableParts, streams: Streams) -> Blueprint:
    routes = Blueprint("phones", __name__, url_prefix="/api")
    phones, doorman = parts.phones, parts.doorman

    def invitation() -> Response:
        return jsonify(code=doorman.code, url=parts.join_url(), fixed=parts.settings.code is not None)

    @routes.get("/me")
    @open_to_all
    def me() -> Response:
        guard.welcome_local_browser(parts)
        return _describe_me(parts)

    @routes.post("/join")
    @open_to_all
    def join() -> Response:
        code = needed(body(("code",)), "code")
        doorman.check(code if isinstance(code, str) else "", guard.address())
        guard.give_cookie(phones.join_as_host(guard.token(parts), guard.phone(parts)))
        return _describe_me(parts)

    @routes.post("/ask")
    @open_to_all
    def ask() -> Response:
        name = parse_name(needed(body(("name",)), "name"))
        if guard.phone(parts) is None:
            guard.give_cookie(phones.ask(guard.token(parts), name))
        return _describe_me(parts)

    @routes.get("/phones")
    def list_phones() -> Response:
        host()
        listed = [
            {"id": each.id, "name": guard.name_of(parts, each), "host": each.host} for each in phones.joined
        ]
        return jsonify(phones=listed)

    @routes.post("/phones/<phone_id>/admit")
    def admit(phone_id: str) -> Response:
        host()
        body(())
        phones.admit(phone_id)
        return state_response(streams)

    @routes.delete("/phones/<phone_id>")
    @open_to_all
    def remove(phone_id: str) -> Response:
        asker = phones.asker(guard.token(parts))
        if not (asker and asker.phone.id == phone_id) and actor().phone != phone_id:
            host()
        leaver = next((each for each in phones.joined if each.id == phone_id), None)
        phones.remove(phone_id)
        if leaver:
            with parts.table.seating_plan(actor()) as plan:
                plan.phone_left(phone_id, guard.name_of(parts, leaver), _heir(parts))
        return jsonify(removed=phone_id)

    @routes.get("/invite")
    def invite() -> Response:
        if not doorman.invite_open:
            host()
        return invitation()

    @routes.get("/invite.svg")
    def invite_picture() -> Response:
        if not doorman.invite_open:
            host()
        import segno

        picture = io.BytesIO()
        segno.make_qr(parts.join_url()).save(picture, kind="svg", light="#fff", omitsize=True, border=3)
        return Response(picture.getvalue(), mimetype="image/svg+xml")

    @routes.post("/invite")
    def open_invite() -> Response:
        host()
        doorman.open_invite(fields.flag(needed(body(("open",)), "open"), "'open'"))
        streams.publish()
        return state_response(streams)

    @routes.post("/code")
    def change_code() -> Response:
        host()
        code = body(("code",)).get("code")
        doorman.change_code(None if code is None else parse_code(code, "The code"))
        parts.edits["code"] += 1
        streams.end_unwelcome()
        streams.publish()
        return invitation()

    return routes
