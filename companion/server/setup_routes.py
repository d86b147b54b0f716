"""The routes behind the guided set-up and the doctor's page. All of them are for hosts only."""

import threading
from typing import NamedTuple

from flask import Blueprint, Response, jsonify, request

from companion.base import fields
from companion.base.health import Health
from companion.base.settings import NO_PIN, READERS, Settings
from companion.base.text import Phrase
from companion.controls.controls import Controls
from companion.controls.trial import DIE, LAMP
from companion.devices.chosen_lights import ChosenLights, lights_of
from companion.devices.rig import Rig
from companion.pi import home_wifi, hotspot, layout, mending, power, verdicts
from companion.pi.checks import examine_running
from companion.pi.findings import Finding, ok
from companion.pi.offers import check_offered, offered_lights
from companion.pi.report import table_report
from companion.pi.system import System
from companion.server.downloads import as_download
from companion.server.guard import host
from companion.server.requests import body, needed
from companion.server.service.backup_file import free_bytes
from companion.server.setup_shapes import Build, Tried, WifiState
from companion.table.access.address import join_url
from companion.table.access.doorman import Doorman


class Hardware(NamedTuple):
    """What the guided set-up and the check-up look at."""

    settings: Settings
    system: System
    health: Health
    lights: ChosenLights
    rig: Rig
    controls: Controls
    doorman: Doorman


def _build(hardware: Hardware) -> Build:
    settings = hardware.lights.settings
    return {
        "leds": list(settings.leds),
        "offered": offered_lights(hardware.system, hardware.lights),
        "color_order": settings.color_order,
        "buttons": [
            {"part": button, "name": verdicts.button_name(button).to_json()}
            for button in verdicts.buttons_of(settings)
        ],
        "lamp": settings.button_light != NO_PIN,
        "throws": verdicts.throws_to_try(settings),
        "packages_due": hardware.system.exists(layout.PACKAGES_DUE),
        "backup_megabytes": free_bytes(settings.data) // 2**20,
    }


def _tried(finding: Finding | None, *, mended: bool = False, face: int | None = None) -> Tried:
    return {"finding": finding.to_json() if finding else None, "mended": mended, "face": face}


def _judge_colors(hardware: Hardware, answers: object) -> Tried:
    """Colours that are only swapped are put right at once."""
    given = fields.listed(answers, "'seen'", len(verdicts.ANSWERS))
    seen = [
        fields.one_of(each, "'seen'", known) for each, known in zip(given, verdicts.ANSWERS, strict=False)
    ]
    if trouble := verdicts.light_trouble(hardware.health):
        return _tried(trouble)
    lights, is_ours = lights_of(hardware.lights.settings), hardware.rig.orders_colors
    order = verdicts.true_order(lights.color_order, seen)
    if is_ours and order and order != lights.color_order:
        hardware.lights.change(lights._replace(color_order=order))
        return _tried(ok("Lights", Phrase("trial.lights.mended", order=order)), mended=True)
    return _tried(verdicts.judge_colors(seen, lights.color_order, order_is_ours=is_ours))


def _judge_trial(hardware: Hardware) -> Finding | None:
    """None while the table is still waiting for the press, or if the builder must say what they saw."""
    trial = hardware.controls.trial
    if trial is None:
        return None
    if trial.part == DIE:
        is_silent = not (trial.is_on or trial.face)
        return (verdicts.silent_die if is_silent else verdicts.die_trouble)(
            hardware.settings, hardware.health
        )
    if trouble := hardware.health.faults().get(trial.part):
        return verdicts.unreadable(trial.part, trouble)
    if trial.was_down:
        return verdicts.stuck_button(trial.part)
    if trial.part == LAMP or (trial.is_on and not trial.heard):
        return None
    pin = verdicts.buttons_of(hardware.lights.settings).get(trial.part)
    return verdicts.judge_press(trial.part, pin, trial.heard)


def _wifi_state(hardware: Hardware) -> WifiState:
    system, news = hardware.system, home_wifi.read_news(hardware.system)
    own = hotspot.read_hotspot(system) if system.exists(hotspot.PROFILE) else None
    port = int(request.environ["companion.connection"].own_address[1])
    return {
        "networks": news["networks"],
        "attempt": news["attempt"],
        "hotspot": own.name if own else None,
        "can_join": home_wifi.can_join(system),
        "url": join_url(system.local_name(), port, hardware.doorman.code),
    }


def setup_routes(hardware: Hardware) -> Blueprint:
    routes = Blueprint("setup", __name__, url_prefix="/api")
    examining = threading.Lock()  # The doctor reads every file of the program, which is work for a small Pi.

    @routes.before_request
    def hosts_only() -> None:
        host()

    @routes.get("/setup")
    def build() -> Response:
        return jsonify(_build(hardware))

    @routes.post("/setup/lights")
    def choose_lights() -> Response:
        values, lights = body(("leds", "color_order")), lights_of(hardware.lights.settings)
        lights = lights._replace(**{key: READERS[key](value, f"'{key}'") for key, value in values.items()})
        check_offered(lights, hardware.system, hardware.lights)
        hardware.lights.change(lights)
        return jsonify(_build(hardware))

    @routes.post("/setup/colors")
    def judge_colors() -> Response:
        return jsonify(_judge_colors(hardware, needed(body(("seen",)), "seen")))

    @routes.post("/setup/trial")
    def start_trial() -> Response:
        part, known = needed(body(("part",)), "part"), _build(hardware)
        names = (
            [button["part"] for button in known["buttons"]]
            + [LAMP] * known["lamp"]
            + [DIE] * bool(known["throws"])
        )
        hardware.controls.try_out(None if part is None else fields.one_of(part, "'part'", names))
        return trial()

    @routes.get("/setup/trial")
    def trial() -> Response:
        under_way = hardware.controls.trial
        return jsonify(_tried(_judge_trial(hardware), face=under_way.face if under_way else None))

    @routes.post("/setup/die")
    def judge_die() -> Response:
        values = body(("faces", "right"))
        thrown = fields.listed(needed(values, "faces"), "'faces'", 6)
        faces = [fields.whole(face, "'faces'", 1, 6) for face in thrown]
        is_right = fields.flag(needed(values, "right"), "'right'")
        return jsonify(_tried(verdicts.judge_throws(faces, read_right=is_right)))

    @routes.post("/setup/lamp")
    def judge_lamp() -> Response:
        seen = fields.one_of(needed(body(("seen",)), "seen"), "'seen'", ("blinks", "dark", "lit"))
        pin = hardware.settings.button_light
        return jsonify(_tried(verdicts.judge_lamp(pin, lights=seen != "dark", goes_out=seen != "lit")))

    @routes.get("/setup/wifi")
    def wifi() -> Response:
        return jsonify(_wifi_state(hardware))

    @routes.post("/setup/wifi")
    def join_wifi() -> Response:
        values = body(("name", "password"))
        home = home_wifi.parse_home_wifi(needed(values, "name"), values.get("password", ""))
        home_wifi.ask_to_join(hardware.system, home)
        return jsonify(_wifi_state(hardware))

    def findings() -> list[Finding]:
        with examining:
            return list(examine_running(hardware.system, hardware.lights.settings))

    @routes.get("/doctor")
    def doctor() -> Response:
        return jsonify(findings=[each.to_json() for each in findings()], can_mend=power.can_power_off())

    @routes.get("/doctor/report")
    def report() -> Response:
        text = table_report(hardware.system, findings(), hardware.health, hardware.settings)
        file = Response(text.encode(errors="replace"), mimetype="text/plain")
        return as_download(file, "companion-report.txt")

    @routes.post("/doctor/mend")
    def mend() -> Response:
        body(())
        mending.ask_to_mend(hardware.system)
        return is_mending()

    @routes.get("/doctor/mend")
    def is_mending() -> Response:
        return jsonify(mending=mending.is_mending(hardware.system))

    return routes
