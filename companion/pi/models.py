"""Which Raspberry Pi this is, and what its SPI clock depends on."""

import re
from dataclasses import dataclass

from companion.pi.system import System


@dataclass(frozen=True)
class CoreClock:
    """In MHz. SPI timing is divided from this clock, so it must not change speed with the load."""

    idle: int
    busy: int
    steady: int


@dataclass(frozen=True)
class Model:
    """`filters` are the config.txt sections that it reads. The Pi 5's SPI has a clock of its own."""

    name: str
    filters: tuple[str, ...]
    clock: CoreClock | None

    @property
    def supported(self) -> bool:
        return bool(self.filters)

    @property
    def lacks_wpa3(self) -> bool:
        """The Zero 2 W and the Pi 3 Model B share one radio."""
        return "pi02" in self.filters or self.filters == ("pi3",)


PI_3_CLOCK = CoreClock(idle=250, busy=400, steady=250)
PI_4_CLOCK = CoreClock(idle=200, busy=500, steady=500)

# The first match counts.
_MODELS: tuple[tuple[str, tuple[str, ...], CoreClock | None], ...] = (
    (r"Zero 2\b", ("pi02", "pi0w", "pi0"), PI_3_CLOCK),
    (r"3 Model . Plus\b", ("pi3", "pi3+"), PI_3_CLOCK),
    (r"3\b", ("pi3",), PI_3_CLOCK),
    (r"Compute Module 3 Plus", ("pi3", "pi3+", "cm3+"), PI_3_CLOCK),
    (r"Compute Module 3", ("pi3", "cm3"), PI_3_CLOCK),
    (r"400\b", ("pi4", "pi400"), PI_4_CLOCK),
    (r"4\b", ("pi4",), PI_4_CLOCK),
    (r"Compute Module 4S", ("pi4", "cm4s"), PI_4_CLOCK),
    (r"Compute Module 4", ("pi4", "cm4"), PI_4_CLOCK),
    (r"500\b", ("pi5", "pi500"), None),
    (r"5\b", ("pi5",), None),
    (r"Compute Module 5", ("pi5", "cm5"), None),
)


def find_model(system: System) -> Model | None:
    """None on any other computer."""
    text = system.read("/proc/device-tree/model") or system.read("/sys/firmware/devicetree/base/model") or ""
    name = text.strip("\0\n ")
    if not name.startswith("Raspberry Pi"):
        return None
    for pattern, filters, clock in _MODELS:
        if re.match(f"Raspberry Pi {pattern}", name):
            return Model(name, filters, clock)
    return Model(name, (), None)
