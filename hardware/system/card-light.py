"""Shows on the panel how an install from the card is going: a running blue light, or steady red.

It needs nothing but Python, since it must work before Companion is unpacked, and when that has failed.
"""

import fcntl
import itertools
import struct
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

DEVICE = Path("/dev/spidev0.0")
GOVERNOR = Path("/sys/devices/system/cpu/cpufreq/policy0/scaling_governor")
SET_SPEED = 0x40046B04  # SPI_IOC_WR_MAX_SPEED_HZ
CLOCK_HZ = 6_100_000
# Until the first restart the core clock may swing, and the LEDs then read every bit as a one. So only this
# many are sent anything: even at full white, they stay well below the fuse.
LEDS = 16
BLUE, FAINT_BLUE, RED = (0, 0, 96), (0, 0, 6), (0, 96, 0)  # Green comes first on the wire.


def frame(state: str, step: int) -> bytes:
    """The SPI bytes, in the form that companion/devices/spi.py explains."""
    running = [BLUE if led == step % LEDS else FAINT_BLUE for led in range(LEDS)]
    levels = itertools.chain(*(running if state == "working" else [RED] * LEDS))
    pulses = bytes(0xF0 if level & 0x80 >> bit else 0xC0 for level in levels for bit in range(8))
    return bytes(240) + pulses + bytes(240)


def turn_spi_on() -> None:
    """Both last only until the restart. A processor at full speed keeps the core clock from falling."""
    with suppress(OSError):
        GOVERNOR.write_text("performance")
    with suppress(OSError):
        subprocess.run(["dtparam", "spi=on"])


def main(state_file: Path) -> None:
    has_tried_spi = False
    for step in itertools.count():
        with suppress(OSError):  # There is nothing to show, or no SPI to show it on.
            if state := state_file.read_text().strip():
                if not (has_tried_spi or DEVICE.exists()):
                    has_tried_spi = True
                    turn_spi_on()
                with DEVICE.open("r+b", buffering=0) as spi:
                    fcntl.ioctl(spi, SET_SPEED, struct.pack("I", CLOCK_HZ))
                    spi.write(frame(state, step))
        time.sleep(0.25)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
