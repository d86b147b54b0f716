"""Where the sound goes: to a speaker through ALSA, or into a WAV file. Both raise OSError when they fail.

`write` queues samples behind those that are still to be heard. After `restart`, what is written is heard at
once. Its `gap` is how many samples ago the queue ran dry, or if negative, how many queued ones to throw away.
"""

import ctypes
import errno
import os
import struct
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from companion.sound.samples import RATE, Samples, silence

# These numbers are from ALSA's pcm.h.
_PLAYBACK, _NONBLOCK, _S16_LE, _RW_INTERLEAVED, _PREPARED = 0, 1, 2, 3, 2
_BUFFER_MICROSECONDS = 120_000
_STALLED_MILLISECONDS = 1000
# ALSA would print each failure to the log again at every try. The table words it once, as a notice.
_SAY_NOTHING = ctypes.CFUNCTYPE(None)(lambda: None)


@cache
def _library() -> ctypes.CDLL:
    try:
        alsa = ctypes.CDLL("libasound.so.2")
    except OSError:
        raise OSError(errno.ENOSYS, "ALSA is not installed") from None
    alsa.snd_lib_error_set_handler(_SAY_NOTHING)
    alsa.snd_pcm_writei.argtypes = (ctypes.c_void_p, ctypes.c_char_p, ctypes.c_ulong)
    alsa.snd_pcm_writei.restype = ctypes.c_long
    return alsa


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(-result, os.strerror(-result))
    return result


class AlsaOutput:
    """It calls ALSA's library itself, because a player such as aplay cannot take back what it has queued."""

    def __init__(self, device: str) -> None:
        self._alsa, self._pcm = _library(), ctypes.c_void_p()
        _checked(self._alsa.snd_pcm_open(ctypes.byref(self._pcm), os.fsencode(device), _PLAYBACK, _NONBLOCK))
        channels, may_resample = 1, 1
        wishes = (_S16_LE, _RW_INTERLEAVED, channels, RATE, may_resample, _BUFFER_MICROSECONDS)
        if (result := self._alsa.snd_pcm_set_params(self._pcm, *wishes)) < 0:
            self.close()
            _checked(result)

    def write(self, samples: Samples) -> None:
        alsa, pcm = self._alsa, self._pcm
        for _ in range(20):
            taken = alsa.snd_pcm_writei(pcm, samples.tobytes(), len(samples))
            if taken < 0 and taken != -errno.EAGAIN:
                _checked(alsa.snd_pcm_recover(pcm, taken, 1))  # It can mend a queue that ran dry.
                continue
            if alsa.snd_pcm_state(pcm) == _PREPARED:
                alsa.snd_pcm_start(pcm)  # By itself it would wait for a full buffer.
            if not (samples := samples[max(0, taken) :]):
                return
            if alsa.snd_pcm_wait(pcm, _STALLED_MILLISECONDS) == 0:
                break
        _checked(-errno.ETIMEDOUT)

    def restart(self, gap: int) -> None:
        self._alsa.snd_pcm_drop(self._pcm)
        _checked(self._alsa.snd_pcm_prepare(self._pcm))

    def close(self) -> None:
        self._alsa.snd_pcm_close(self._pcm)


_HEADER = struct.Struct("<4sI8sIHHIIHH4sI")
_LONGEST_WAV_BYTES = 2**32 - 100


def _header(size: int) -> bytes:
    return _HEADER.pack(b"RIFF", 36 + size, b"WAVEfmt ", 16, 1, 1, RATE, 2 * RATE, 2, 16, b"data", size)


class WavOutput:
    """Adds to the end of the file, which is valid after every write. Any other kind of file is left alone."""

    def __init__(self, path: Path) -> None:
        flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
        self._file = open(os.open(path, flags, 0o666), "r+b", buffering=0)  # noqa: SIM115
        try:
            found = self._file.read(_HEADER.size) if path.is_file() else b""
            if found and found[8:40] != _header(0)[8:40]:
                raise OSError(errno.EINVAL, f"not a 16-bit mono WAV file at {RATE} Hz")
            self._size = int.from_bytes(found[40:], "little")
            self.write(silence())
        except OSError:
            self._file.close()
            raise

    def write(self, samples: Samples) -> None:
        if self._size + 2 * len(samples) > _LONGEST_WAV_BYTES:
            _checked(-errno.EFBIG)
        self._file.seek(_HEADER.size + self._size)
        self._size += (self._file.write(samples.tobytes()) or 0) // 2 * 2
        self._file.seek(0)
        self._file.write(_header(self._size))

    def restart(self, gap: int) -> None:
        if gap < 0:
            self._size = max(0, self._size + 2 * gap)
            with suppress(OSError):  # A device such as /dev/null has no length.
                self._file.truncate(_HEADER.size + self._size)
        self.write(silence(max(0, gap)))

    def close(self) -> None:
        with suppress(OSError):
            self._file.close()


Output = AlsaOutput | WavOutput


def play_through(output: Output, samples: Samples) -> None:
    """Plays one sound to its end, and closes the output."""
    with closing(output):
        padded = samples + silence(RATE // 2)
        for start in range(0, len(padded), RATE // 10):
            output.write(padded[start : start + RATE // 10])
