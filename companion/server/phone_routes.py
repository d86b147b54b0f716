"""Routes for joining, seats and the table code."""

import io
from typing import Any

from flask import Blueprint, Response, jsonify

from companion import fields
from companion.access.phones import Phone
from companion.refusals import NotAllowed, Refusal
from companion.server import guard
from companion.server.guard import actor, host, open_to_all
from companion.server.parts import Parts
from companion.server.play_routes import state_response
from companion.server.requests import body, needed, number_in_path, seen_version
from companion.server.shapes import Me
from companion.server.streams import Streams
from companion.settings import parse_code
from companion.table.game import Snapshot
from companion.table.seating import parse_bot, parse_color, parse_name


def _change_seat(
    parts: Parts, index: int, changes: dict[str, Any], holder: Phone | None, seen: int | None
) -> Snapshot:
    """Changes a seat of the game, and has the lobby follow, so that the next game seats people alike."""
    before = parts.table.snapshot.game
    snapshot = parts.table.change_seat(index, changes, by=actor(), seen=seen)
    if "phone" in changes and before and snapshot.game and before.id == snapshot.game.id:
        parts.phones.release(before.seats[index])
        if holder:
            seat = snapshot.game.seats[index]
            parts.phones.sit(holder, seat.name, seat.color, from_game=True)
    return parts.table.snapshot


def _describe_me(parts: Parts) -> Response:
    asker, phone = parts.phones.asker(guard.token(parts)), guard.phone(parts)
    known = phone or (asker.phone if asker else None)
    me: Me = {
        "id": known.id if known else None,
        "name": known.name if known else None,
        "joined": phone is not None,
        "host": phone is not None and phone.host,
        "asking": asker.face if asker and not phone else None,
        "at_table": parts.is_at_table(guard.address()),
    }
    return jsonify(me)


def phone_routes(parts: Parts, streams: Streams) -> Blueprint:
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

    @routes.post("/sit")
    def sit() -> Response:
        values = body(("name", "color", "seat"))
        name, color, phone = (
            parse_name(needed(values, "name")),
            parse_color(values.get("color")),
            guard.phone(parts),
        )
        if phone is None:
            raise NotAllowed("phones_only")
        if values.get("seat") is None:
            phones.sit(phone, name, color)
            return state_response(streams)
        index, game = fields.whole(values["seat"], "'seat'", 0, 7), parts.table.snapshot.game
        for seat in game.seats[index : index + 1] if game else ():
            if seat.phone not in (None, phone.id):
                raise Refusal("not_your_seat", name=seat.name)
            if name.casefold() != seat.name.casefold():
                phones.check_name(phone, name)
        changes = {"name": name, "phone": phone.id, "bot": None} | ({"color": color} if color else {})
        _change_seat(parts, index, changes, phone, seen_version())
        return state_response(streams)

    @routes.post("/stand")
    def stand() -> Response:
        phones.stand(parse_name(needed(body(("name",)), "name")), actor())
        return state_response(streams)

    @routes.post("/seats/<index>")
    def change_seat(index: str) -> Response:
        values = body(("bot", "phone"))
        changes = {"bot": parse_bot(values["bot"])} if "bot" in values else {}
        holder = None
        if "phone" in values:
            if values["phone"] is not None:
                own = guard.phone(parts)
                holder = own if own and own.id == values["phone"] else phones.find(values["phone"])
            changes["phone"] = holder and holder.id
        _change_seat(parts, number_in_path(index, "The seat"), changes, holder, seen_version())
        return state_response(streams)

    @routes.get("/phones")
    def list_phones() -> Response:
        host()
        return jsonify(
            phones=[{"id": phone.id, "name": phone.name, "host": phone.host} for phone in phones.joined]
        )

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
        phones.remove(phone_id)
        parts.table.free_seats_of(phone_id)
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
