"""Routes for joining and leaving, for making hosts, and for the two codes."""

import io
from collections.abc import Callable

from flask import Blueprint, Response, jsonify

from companion.base import fields
from companion.base.settings import parse_code
from companion.server.guard import Gate, actor, give_cookie, host, open_to_all, sender
from companion.server.requests import body
from companion.server.shapes import Me
from companion.server.streams import Streams
from companion.table.access.address import with_code
from companion.table.access.phones import ROLES, Role
from companion.table.seating import parse_name


def _describe_me(gate: Gate) -> Me:
    phones = gate.phones
    had_host = phones.has_had_host  # Read first, or the first host might be told of an earlier one.
    asker, phone = phones.asker(gate.token()), gate.phone()
    known = phone or (asker.phone if asker else None)
    first = phones.would_be_first_host or next(iter(phones.asking), None)
    return {
        "id": known.id if known else None,
        "name": phones.name_of(known) if known else None,
        "joined": phone is not None and not phone.screen,
        "host": phone is not None and phone.host,
        "screen": phone is not None and phone.screen,
        "asking": asker.face if asker else None,
        "first_in_line": asker is not None and asker == first,
        "no_host_yet": not (had_host or (phone and phone.host)),
        "at_table": gate.is_at_table(sender()),
    }


def _stand_in_for_hosts(gate: Gate) -> str | None:
    """Once no host is left, a guest stands in: one who plays, if there is one."""
    joined = [phone for phone in gate.phones.joined if not phone.screen]
    if not joined or any(phone.host for phone in joined):
        return None
    playing = gate.table.phones_in_use()
    return min(joined, key=lambda phone: phone.id not in playing).id


def _new_code() -> str | None:
    code = body("code").get("code")
    return None if code is None else parse_code(code, "The code")


def phone_routes(gate: Gate, join_url: Callable[[], str], streams: Streams) -> Blueprint:
    routes = Blueprint("phones", __name__, url_prefix="/api")
    phones, doorman = gate.phones, gate.doorman

    def host_or_itself(phone_id: str) -> None:
        asker = phones.asker(gate.token())
        own = gate.phone() or (asker and asker.phone)
        if not (own and own.id == phone_id):
            host()

    def codes_changed() -> None:
        streams.end_unwelcome()
        streams.announce_edit("code")

    @routes.get("/me")
    @open_to_all
    def me() -> Me:
        gate.welcome_local_browser()
        return _describe_me(gate)

    @routes.post("/join")
    @open_to_all
    def join() -> Me:
        values = body("code", "screen")
        code, is_screen = values.needed("code"), values.flag("screen", False)
        is_host = doorman.check(code if isinstance(code, str) else "", sender(), or_invitation=True)
        role: Role = "screen" if is_screen else "host" if is_host else "guest"
        give_cookie(phones.join(gate.token(), gate.phone(), role))
        return _describe_me(gate)

    @routes.post("/ask")
    @open_to_all
    def ask() -> Me:
        values = body("name", "role")
        role = ROLES[ROLES.index(fields.one_of(values.get("role", "guest"), "'role'", ROLES))]
        name = None if role == "screen" else parse_name(values.needed("name"))
        give_cookie(phones.ask(gate.token(), gate.phone(), name, role))
        return _describe_me(gate)

    @routes.get("/phones")
    def list_phones() -> Response:
        host()
        listed = [
            {"id": each.id, "name": phones.name_of(each), "host": each.host, "screen": each.screen}
            for each in phones.joined
        ]
        return jsonify(phones=listed)

    @routes.post("/phones/<phone_id>/admit")
    def admit(phone_id: str) -> Response:
        host()
        body()
        phones.admit(phone_id)
        return streams.state_response()

    @routes.post("/phones/<phone_id>/host")
    def set_host(phone_id: str) -> Response:
        host()
        phones.set_host(phone_id, body("host").flag("host"))
        return streams.state_response()

    @routes.delete("/phones/<phone_id>/asking")
    @open_to_all
    def turn_away(phone_id: str) -> Response:
        host_or_itself(phone_id)
        phones.turn_away(phone_id)
        return jsonify(turned_away=phone_id)

    @routes.delete("/phones/<phone_id>")
    @open_to_all
    def remove(phone_id: str) -> Response:
        host_or_itself(phone_id)
        leaver = phones.get(phone_id)
        phones.remove(phone_id)
        if leaver and not leaver.screen:
            with gate.table.seating_plan(actor()) as plan:
                plan.phone_left(phone_id, phones.name_of(leaver), _stand_in_for_hosts(gate))
        return jsonify(removed=phone_id)

    def describe_invitation() -> Response:
        return jsonify(code=doorman.invitation, url=join_url(), fixed=False)

    @routes.get("/invite")
    def invitation() -> Response:
        if not doorman.invite_open:
            host()
        return describe_invitation()

    @routes.get("/invite.svg")
    def invitation_picture() -> Response:
        if not doorman.invite_open:
            host()
        import segno  # Heavy, and seldom needed.

        picture = io.BytesIO()
        segno.make_qr(join_url()).save(picture, kind="svg", light="#fff", omitsize=True, border=3)
        return Response(picture.getvalue(), mimetype="image/svg+xml")

    @routes.post("/invite")
    def show_invitation() -> Response:
        host()
        doorman.open_invite(body("open").flag("open"))
        streams.publish()
        return streams.state_response()

    @routes.post("/invite/code")
    def change_invitation() -> Response:
        host()
        doorman.change_invitation(_new_code())
        codes_changed()
        return describe_invitation()

    @routes.get("/code")
    def table_code() -> Response:
        host()
        url = with_code(join_url(), doorman.code)
        return jsonify(code=doorman.code, url=url, fixed=gate.settings.code is not None)

    @routes.post("/code")
    def change_code() -> Response:
        host()
        doorman.change_code(_new_code())
        codes_changed()
        return table_code()

    return routes
