"""The route that hands out the files for a Pi's SD card."""

from flask import Blueprint, Response

from companion.base.background.files import FileMaker
from companion.server import heavy_jobs
from companion.server.guard import host


def sd_card_routes(files: FileMaker) -> Blueprint:
    routes = Blueprint("sd_card", __name__, url_prefix="/api")

    @routes.get("/sd-card.zip")
    def sd_card() -> Response:
        host()
        response = Response(files.make(heavy_jobs.card_zip), mimetype="application/zip")
        response.headers["Content-Disposition"] = 'attachment; filename="companion-card.zip"'
        return response

    return routes
