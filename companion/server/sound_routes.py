"""The routes for the table's speaker and its natural voice."""

from flask import Blueprint, Response, jsonify

from companion.base.text import Phrase
from companion.server.guard import host
from companion.server.requests import body
from companion.server.service.speaker_watch import SpeakerWatch
from companion.server.streams import Streams
from companion.sound.pronouncing import spoken_name
from companion.table.seating import parse_name


def sound_routes(speaker: SpeakerWatch, streams: Streams) -> Blueprint:
    routes = Blueprint("sound", __name__, url_prefix="/api")

    @routes.post("/sound/name")
    def hear_name() -> Response:
        words = spoken_name(parse_name(body("text").needed("text"), "'text'"))
        speaker.announce(Phrase("sound.name", text=words) if words else Phrase("sound.name.unsayable"))
        return jsonify(words=words)

    @routes.get("/voice")
    def voice() -> Response:
        host()
        return jsonify(speaker.download.status())

    @routes.post("/voice")
    def fetch_voice() -> Response:
        host()
        body()
        speaker.download.start()
        return voice()

    @routes.delete("/voice")
    def remove_voice() -> Response:
        host()
        speaker.download.remove()
        return voice()

    @routes.post("/sound/test")
    def test_sound() -> Response:
        host()
        body()
        speaker.test()
        return streams.state_response()

    return routes
