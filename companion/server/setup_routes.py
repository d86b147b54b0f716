"""The routes behind the guided set-up, which tries each part of a new table. All are for hosts only."""

from typing import TypedDict

from flask import Blueprint, request

from companion.base import fields
from companion.base.health import Health
from companion.base.settings import NO_PIN, READERS, Settings
from companion.base.text import Phrase, PhraseJson
from companion.controls.controls import Controls
from companion.controls.trial import DIE, LAMP, Trial
from companion.devices.chosen_lights import ChosenLights, lights_of
from companion.devices.rig import Rig
from companion.pi import home_wifi, hotspot, layout, verdicts
from companion.pi.findings import Finding, FindingJson, ok
from companion.pi.offers import check_offered, offered_lights
from companion.pi.system import System
from companion.server.guard import host
from companion.server.requests import body
from companion.server.service.backup_file import free_bytes
from companion.table.access.address import join_url
from companion.table.access.doorman import Doorman


class ButtonToTry(TypedDict):
    part: str
    name: PhraseJson


class Build(TypedDict):
    """`leds` are the lights in use. Any that are `offered` may take their place, and so may a `ddp:` one.

    `throws` is how often to try the electronic die, and 0 if there is none.
    `packages_due` is true on a Pi that has had no internet yet, and so cannot print or speak.
    """

    leds: list[str]
    offered: list[str]
    color_order: str
    buttons: list[ButtonToTry]
    lamp: bool
    throws: int
    packages_due: bool
    backup_megabytes: int


class Tried(TypedDict):
    """`finding` is null while a test goes on. `mended` means that the table changed a setting: test again.

    `face` is what the table read, once the die on trial has been thrown.
    """

    finding: FindingJson | None
    mended: bool
    face: int | None


class WifiState(home_wifi.WifiNews):
    """`hotspot` is its name while it is on. `url` leads to the table, as a host, on the family's network."""

    hotspot: str | None
    can_join: bool
    url: str


def _tried(finding: Finding | None, *, mended: bool = False, face: int | None = None) -> Tried:
    return {"finding": finding.to_json() if finding else None, "mended": mended, "face": face}


def _judge_trial(trial: Trial, settings: Settings, health: Health) -> Finding | None:
    """None while the table is still waiting for the press, or if the builder must say what they saw."""
    if trial.part == DIE:
        judge = verdicts.die_trouble if trial.is_on or trial.face else verdicts.silent_die
        return judge(settings, health)
    if trouble := health.faults().get(trial.part):
        return verdicts.unreadable(trial.part, trouble)
    if trial.was_down:
        return verdicts.stuck_button(trial.part)
    if trial.part == LAMP or (trial.is_on and not trial.heard):
        return None
    return verdicts.judge_press(trial.part, verdicts.buttons_of(settings).get(trial.part), trial.heard)


def setup_routes(
    system: System, health: Health, lights: ChosenLights, rig: Rig, controls: Controls, doorman: Doorman
) -> Blueprint:
    routes = Blueprint("setup", __name__, url_prefix="/api/setup")
    routes.before_request(host)

    @routes.get("")
    def build() -> Build:
        settings = lights.settings
        return {
            "leds": list(settings.leds),
            "offered": offered_lights(system, lights),
            "color_order": settings.color_order,
            "buttons": [
                {"part": button, "name": verdicts.button_name(button).to_json()}
                for button in verdicts.buttons_of(settings)
            ],
            "lamp": settings.button_light != NO_PIN,
            "throws": verdicts.throws_to_try(settings),
            "packages_due": system.exists(layout.PACKAGES_DUE),
            "backup_megabytes": free_bytes(settings.data) // 2**20,
        }

    @routes.post("/lights")
    def choose_lights() -> Build:
        changes = {key: READERS[key](value, f"'{key}'") for key, value in body("leds", "color_order").items()}
        wanted = lights_of(lights.settings)._replace(**changes)
        check_offered(wanted, system, lights)
        lights.change(wanted)
        return build()

    @routes.post("/colors")
    def judge_colors() -> Tried:
        """Colours that are only swapped are put right at once."""
        given = fields.listed(body("seen").needed("seen"), "'seen'", len(verdicts.ANSWERS))
        answers = zip(given, verdicts.ANSWERS, strict=False)
        seen = [fields.one_of(answer, "'seen'", known) for answer, known in answers]
        if trouble := verdicts.light_trouble(health):
            return _tried(trouble)
        in_use = lights_of(lights.settings)
        order = verdicts.true_order(in_use.color_order, seen)
        if rig.orders_colors and order and order != in_use.color_order:
            lights.change(in_use._replace(color_order=order))
            return _tried(ok("Lights", Phrase("trial.lights.mended", order=order)), mended=True)
        return _tried(verdicts.judge_colors(seen, in_use.color_order, order_is_ours=rig.orders_colors))

    @routes.post("/trial")
    def start_trial() -> Tried:
        part, known = body("part").needed("part"), build()
        names = [button["part"] for button in known["buttons"]]
        names += [LAMP] * known["lamp"] + [DIE] * bool(known["throws"])
        controls.try_out(None if part is None else fields.one_of(part, "'part'", names))
        return trial_so_far()

    @routes.get("/trial")
    def trial_so_far() -> Tried:
        if (trial := controls.trial) is None:
            return _tried(None)
        return _tried(_judge_trial(trial, lights.settings, health), face=trial.face)

    @routes.post("/die")
    def judge_die() -> Tried:
        values = body("faces", "right")
        thrown = fields.listed(values.needed("faces"), "'faces'", 6)
        faces = [fields.whole(face, "'faces'", 1, 6) for face in thrown]
        return _tried(verdicts.judge_throws(faces, read_right=values.flag("right")))

    @routes.post("/lamp")
    def judge_lamp() -> Tried:
        seen = fields.one_of(body("seen").needed("seen"), "'seen'", ("blinks", "dark", "lit"))
        pin = lights.settings.button_light
        return _tried(verdicts.judge_lamp(pin, lights=seen != "dark", goes_out=seen != "lit"))

    @routes.get("/wifi")
    def wifi() -> WifiState:
        news = home_wifi.read_news(system)
        own = hotspot.read_hotspot(system) if system.exists(hotspot.PROFILE) else None
        _, port = request.environ["companion.connection"].own_address
        return {
            "networks": news["networks"],
            "attempt": news["attempt"],
            "hotspot": own.name if own else None,
            "can_join": home_wifi.can_join(system),
            "url": join_url(system.local_name(), port, doorman.code),
        }

    @routes.post("/wifi")
    def join_wifi() -> WifiState:
        values = body("name", "password")
        home = home_wifi.parse_home_wifi(values.needed("name"), values.get("password", ""))
        home_wifi.ask_to_join(system, home)
        return wifi()

    return routes
