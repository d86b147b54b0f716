"""The routes that check, mend and update the Pi. All are for hosts only.

The doctor and the installer are large and seldom wanted, so they are imported when a host first asks.
"""

import threading

from flask import Blueprint, Response, jsonify, request

from companion.base.background.files import FileMaker
from companion.base.health import Health
from companion.base.settings import Settings
from companion.devices.chosen_lights import ChosenLights
from companion.pi import power
from companion.pi.findings import Finding
from companion.pi.system import System
from companion.server import heavy_jobs
from companion.server.downloads import as_download
from companion.server.guard import host
from companion.server.requests import body


def doctor_routes(
    settings: Settings, system: System, health: Health, lights: ChosenLights, files: FileMaker
) -> Blueprint:
    routes = Blueprint("doctor", __name__, url_prefix="/api")
    routes.before_request(host)
    examining = threading.Lock()  # The doctor reads every file of the program, which is work for a small Pi.

    def findings() -> list[Finding]:
        from companion.pi.checks import examine_running

        with examining:
            return list(examine_running(system, lights.settings))

    @routes.get("/doctor")
    def doctor() -> Response:
        return jsonify(findings=[each.to_json() for each in findings()], can_mend=power.can_power_off())

    @routes.get("/doctor/report")
    def report() -> Response:
        from companion.pi.report import table_report

        text = table_report(system, findings(), health, settings).encode(errors="replace")
        return as_download(Response(text, mimetype="text/plain"), "companion-report.txt")

    @routes.route("/doctor/mend", methods=("GET", "POST"))
    def mend() -> Response:
        from companion.pi import mending

        if request.method == "POST":
            body()
            mending.ask_to_mend(system)
        return jsonify(mending=mending.is_mending(system))

    @routes.get("/sd-card.zip")
    def sd_card() -> Response:
        made = files.make(heavy_jobs.card_zip)
        return as_download(Response(made, mimetype="application/zip"), "companion-card.zip")

    return routes
