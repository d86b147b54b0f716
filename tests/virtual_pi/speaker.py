"""A USB speaker, whose sound QEMU records."""

from array import array

from tests.virtual_pi.guest import Guest

SPEAKER = ("-audiodev", "wav,id=ear,path=speaker.wav", "-device", "usb-audio,audiodev=ear")
SAMPLES_A_SECOND = 2 * 44_100


def seconds_of_sound(guest: Guest) -> float:
    """How much of all that the speaker has played was not silence."""
    played = (guest.folder / "speaker.wav").read_bytes()[44:]
    return sum(abs(sample) > 100 for sample in array("h", played[: len(played) // 2 * 2])) / SAMPLES_A_SECOND
