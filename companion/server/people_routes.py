"""Routes for the people at the table: sitting down, seats, names, and telling who is who."""

from flask import Blueprint, Response, jsonify

from companion.base import fields
from companion.base.palette import COLORS
from companion.base.refusals import NotAllowed, Refusal
from companion.base.text import Phrase
from companion.server.guard import Gate, actor, host
from companion.server.requests import body, number_in_path
from companion.server.shapes import KnownPerson
from companion.server.streams import Streams
from companion.table.preferences import Preferences
from companion.table.seating import parse_bot, parse_color, parse_name, parse_person_id
from companion.table.seating_plan import SeatChange
from companion.table.table import Table


def people_routes(table: Table, gate: Gate, preferences: Preferences, streams: Streams) -> Blueprint:
    routes = Blueprint("people", __name__, url_prefix="/api")
    phones = gate.phones

    @routes.post("/sit")
    def sit() -> Response:
        values = body("name", "color", "seat", "claim")
        name, color = parse_name(values.needed("name")), parse_color(values.get("color"))
        claim = values.flag("claim", False)
        if (seat := values.get("seat")) is not None:
            fields.whole(seat, "'seat'", 0, len(COLORS) - 1)
        if (phone := gate.phone()) is None:
            raise NotAllowed("phones_only")
        try:
            with table.seating_plan(actor(), values.seen) as plan:
                if seat is None:
                    plan.sit(phone.id, name, color, claim=claim)
                else:
                    plan.take_seat(phone.id, seat, name, color)
        except Refusal as refusal:
            if refusal.phrase.key == "refusal.lobby_full":
                with table.seating_plan() as plan:
                    plan.news.append(Phrase("news.no_room", name=name))
            raise
        phones.keep(phone)
        return streams.state_response()

    @routes.post("/stand")
    def stand() -> Response:
        name = parse_name(body("name").needed("name"))
        with table.seating_plan(actor()) as plan:
            plan.stand(name)
        return streams.state_response()

    @routes.post("/seats/<index>")
    def change_seat(index: str) -> Response:
        values, changes, holder = body("name", "bot", "phone"), SeatChange(), None
        if "name" in values:
            changes["name"] = parse_name(values["name"])
        if "bot" in values:
            changes["bot"] = parse_bot(values["bot"])
        if "phone" in values:
            if values["phone"] is not None:
                own = gate.phone()
                holder = own if own and own.id == values["phone"] else phones.find(values["phone"])
            changes["phone"] = holder.id if holder else None
        table.change_seat(number_in_path(index, "The seat"), changes, by=actor(), seen=values.seen)
        if holder := holder or (gate.phone() if actor().phone in table.phones_in_use() else None):
            phones.keep(holder)
        return streams.state_response()

    @routes.get("/people")
    def list_people() -> Response:
        host()
        known: list[KnownPerson] = [
            {
                "id": person.id,
                "name": person.name,
                "color_name": person.color,
                "phones": person.own_phones,
                "sounds_like": person.sounds_like,
            }
            for person in sorted(table.people, key=lambda person: person.name.casefold())
            if not person.nameless
        ]
        return jsonify(people=known)

    @routes.post("/people/<person_id>/rename")
    def rename(person_id: str) -> Response:
        host()
        name = parse_name(body("name").needed("name"))
        with table.seating_plan(actor()) as plan:
            plan.rename(person_id, name)
        return streams.state_response()

    @routes.post("/people/<person_id>/next")
    def step_in_or_out(person_id: str) -> Response:
        plays = body("plays").flag("plays")
        with table.seating_plan(actor()) as plan:
            (plan.step_in if plays else plan.step_out)(person_id)
        return streams.state_response()

    @routes.post("/people/<person_id>/sound")
    def say_as(person_id: str) -> Response:
        typed = body("sounds_like").needed("sounds_like")
        sounds_like = None if typed in (None, "") else parse_name(typed, "'sounds_like'")
        with table.seating_plan(actor()) as plan:
            plan.say_as(person_id, sounds_like)
        return streams.state_response()

    @routes.delete("/people/<person_id>")
    def delete(person_id: str) -> Response:
        table.erase(person_id, preferences.language, by=actor())
        return streams.state_response()

    @routes.post("/people/<person_id>/merge")
    def merge(person_id: str) -> Response:
        host()
        table.merge(person_id, parse_person_id(body("into").needed("into")), by=actor())
        return streams.state_response()

    @routes.post("/people/<person_id>/claim")
    def answer_claim(person_id: str) -> Response:
        agree = body("agree").flag("agree")
        with table.seating_plan(actor()) as plan:
            plan.answer_claim(person_id, agree=agree)
        return streams.state_response()

    return routes
