"""The route that hands out the files for a Pi's SD card."""

from flask import Blueprint, Response

from companion.server import heavy_jobs
from companion.server.guard import host
from companion.server.streams import Streams
from companion.server.table_parts import TableParts


def sd_card_routes(parts: TableParts, _streams: Streams) -> Blueprint:
    routes = Blueprint("sd_card", __name__, url_prefix="/api")

    @routes.get("/sd-card.zip")
    def sd_card() -> Response:
        host()
        response = Response(parts.files.make(heavy_jobs.card_zip), mimetype="application/zip")
        response.headers["Content-Disposition"] = 'attachment; filename="companion-card.zip"'
        return response

    return routes
