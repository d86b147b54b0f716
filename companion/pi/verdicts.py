"""What a builder's answers and presses say about the build. `doctor --test` and the phone both ask here.

Buttons go by the names that `health` gives them, such as "menu_button" or "player_button:2".
"""

from collections.abc import Sequence

from companion.base.health import Health
from companion.base.settings import Settings
from companion.base.text import Phrase
from companion.controls.contacts import button_pins
from companion.devices import specs
from companion.pi.findings import Finding, fault, ok

ROLL = "button"
_KIT_THROWS = 3
COLORS = {"red": (255, 0, 0), "green": (0, 255, 0), "blue": (0, 0, 255)}
"""The whole strip is lit in each of these in turn."""
_LIGHT_FAULTS = ("dark", "white", "mixed")
_LOOKS = (*COLORS, *_LIGHT_FAULTS)
ANSWERS = (_LOOKS, _LOOKS, ("yes", "no"))
"""What the builder may say to each colour. The question about blue is whether it reaches every LED."""


def _failed(topic: Phrase, key: str, **values: str | int | Phrase) -> Finding:
    return fault(topic, Phrase(f"trial.{key}", **values), Phrase(f"trial.{key}.fix", **values))


def light_trouble(health: Health) -> Finding | None:
    """What the drivers know to be wrong, which makes asking the builder pointless."""
    trouble = next((message for part, message in health.faults().items() if part.startswith("leds")), None)
    return fault("Lights", trouble, Phrase("trial.again")) if trouble else None


def true_order(sent_as: str, seen: Sequence[str]) -> str | None:
    """The strip's colour order, from how red and green looked on it. None if the answers do not tell.

    >>> true_order("GRB", ["green", "red"])
    'RGB'
    """
    unseen = [color for color in COLORS if color not in seen[:2]]
    if len(unseen) != 1:
        return None
    looks = "".join(color[0].upper() for color in (*seen[:2], *unseen))
    return sent_as.translate(str.maketrans("RGB", looks))


def judge_colors(seen: Sequence[str], sent_as: str, *, order_is_ours: bool) -> Finding | None:
    """The verdict on the answers so far, or None if the next colour should be shown."""
    topic = Phrase("doctor.part.lights")
    if look := next((answer for answer in seen if answer in _LIGHT_FAULTS), None):
        return _failed(topic, f"lights.{look}")
    if len(seen) < 2:
        return None
    order = true_order(sent_as, seen)
    if order is None:
        return _failed(topic, "lights.same")
    if order != sent_as:
        return _failed(topic, "lights.swapped" if order_is_ours else "lights.swapped_there", order=order)
    if len(seen) < len(COLORS):
        return None
    return ok(topic, Phrase("trial.lights.ok")) if seen[-1] == "yes" else _failed(topic, "lights.short")


def buttons_of(settings: Settings) -> dict[str, int | None]:
    """Each button with its pin, in the order of the test. A roll button on an Arduino has no pin."""
    devices = [*map(specs.parse_leds, settings.leds), specs.parse_die(settings.die)]
    on_serial = any(isinstance(device, specs.Serial) for device in devices)
    buttons: dict[str, int | None] = {ROLL: None} if on_serial else {}
    buttons |= sorted(button_pins(settings).items())
    return buttons | {f"player_button:{n}": pin for n, pin in enumerate(settings.player_buttons, 1)}


def button_title(button: str) -> Phrase:
    kind, _, number = button.partition(":")
    return Phrase(f"doctor.part.{kind}", number=number)


def button_name(button: str) -> Phrase:
    """As it stands inside a sentence."""
    kind, _, number = button.partition(":")
    return Phrase(f"trial.the.{kind}", number=number)


def stuck_button(button: str) -> Finding:
    return _failed(button_title(button), "button.stuck")


def judge_press(button: str, pin: int | None, heard: str | None) -> Finding:
    """`heard` is the button whose press arrived when the builder was asked to press this one."""
    topic = button_title(button)
    if heard == button:
        return ok(topic, Phrase("trial.button.ok"))
    if heard:
        return _failed(topic, "button.other", other=button_name(heard))
    if pin is None:
        return _failed(topic, "button.silent_arduino")
    drop = Phrase("trial.drop_player") if ":" in button else Phrase("trial.drop", key=button)
    return _failed(topic, "button.silent", pin=pin, drop=drop)


def judge_lamp(pin: int, *, lights: bool, goes_out: bool) -> Finding:
    topic = Phrase("doctor.part.button_light")
    if lights and goes_out:
        return ok(topic, Phrase("trial.lamp.ok"))
    return _failed(topic, "lamp.lit" if lights else "lamp.dark", pin=pin)


def throws_to_try(settings: Settings) -> int:
    """A kit's wires can be in an order that spoils only some faces. The built-in die needs no test."""
    die = specs.parse_die(settings.die)
    return 0 if die is None else _KIT_THROWS if isinstance(die, specs.DieKit) else 1


def die_trouble(settings: Settings, health: Health) -> Finding | None:
    """What makes asking for a throw pointless. A kit is dark until its first, so it always gets one."""
    trouble = health.faults().get("die")
    if trouble and not isinstance(specs.parse_die(settings.die), specs.DieKit):
        return fault("Die", trouble, Phrase("trial.again"))
    return None


def silent_die(settings: Settings, health: Health) -> Finding:
    kind = "kit" if isinstance(specs.parse_die(settings.die), specs.DieKit) else "serial"
    text = health.faults().get("die") or Phrase("trial.die.silent")
    return fault("Die", text, Phrase(f"trial.die.silent.{kind}.fix"))


def judge_throws(faces: Sequence[int], *, read_right: bool) -> Finding:
    if read_right:
        return ok("Die", Phrase("trial.die.ok", faces=", ".join(map(str, faces))))
    return _failed(Phrase("doctor.part.die"), "die.misread")


def unreadable(part: str, trouble: Phrase) -> Finding:
    """For a button or a lamp whose pin could not be opened."""
    return fault(button_title(part), trouble, Phrase("trial.pin_held"))
