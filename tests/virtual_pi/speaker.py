"""A USB speaker, whose sound QEMU records."""

from array import array

from tests.virtual_pi.guest import Guest

# It has a USB 1 controller to itself. On QEMU's xHCI, half the streams that are restarted stall for a second.
SPEAKER = (
    *("-audiodev", "wav,id=ear,path=speaker.wav"),
    *("-device", "piix3-usb-uhci,id=usb1"),
    *("-device", "usb-audio,audiodev=ear,bus=usb1.0"),
)
SAMPLES_A_SECOND = 2 * 44_100


def seconds_of_sound(guest: Guest) -> float:
    """How much of all that the speaker has played was not silence."""
    played = (guest.folder / "speaker.wav").read_bytes()[44:]
    return sum(abs(sample) > 100 for sample in array("h", played[: len(played) // 2 * 2])) / SAMPLES_A_SECOND
