"""Reads SQLite's write-ahead log, the `-wal` file that holds the latest changes to the database.

SQLite trusts this file blindly in two ways. It stops at the first bad frame without a word, and it applies
the log to whatever database has the right name. This module notices both.
"""

import struct
from typing import NamedTuple

MARKS = 2**31
"""Each commit adds one to a mark in the database's header, and the mark starts again from 0 here."""

_HEADER = 32
_FRAME_HEADER = 24
_MAGIC = (b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83")
_DATABASE_MAGIC = b"SQLite format 3\0"
_MARK = slice(68, 72)  # Where a database's first page holds `PRAGMA application_id`.


class Frame(NamedTuple):
    """One changed page. The last frame of a commit also says how many pages the database then has."""

    page: int
    pages_after: int
    content: bytes


class WriteAheadLog(NamedTuple):
    """`frames` are those that SQLite would apply.

    A power cut can tear only the last commit. If more commits follow a bad frame, moves that were saved
    would vanish, and `has_lost_commits` is true.
    """

    frames: list[Frame]
    has_lost_commits: bool

    def continues(self, database: bytes) -> bool:
        """Whether this log was written for the database that begins with these bytes.

        A log with the marks 8, 9 and 10 follows a database at 7, or one that has already taken in some of
        those commits. A backup that was copied over the database has some other mark.
        """
        marks = [int.from_bytes(frame.content[_MARK]) for frame in self.frames if frame.page == 1]
        if not marks or not database.startswith(_DATABASE_MAGIC):
            return True
        return int.from_bytes(database[_MARK]) in (*marks, (marks[0] - 1) % MARKS)

    def apply_to(self, database: bytearray) -> None:
        for page, pages_after, content in self.frames:
            end = page * len(content)
            database.extend(bytes(max(0, end - len(database))))
            database[end - len(content) : end] = content
            if pages_after:
                del database[pages_after * len(content) :]


def _checksum(data: bytes, start: bytes, order: str) -> bytes:
    first, second = struct.unpack(">II", start)
    for one, other in struct.iter_unpack(f"{order}II", data):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + other + first) & 0xFFFFFFFF
    return struct.pack(">II", first, second)


def parse_log(log: bytes) -> WriteAheadLog:
    if len(log) <= _HEADER:
        return WriteAheadLog([], has_lost_commits=False)
    order = ">" if log[3] & 1 else "<"
    running = _checksum(log[:24], bytes(8), order)
    if log[:4] not in _MAGIC or running != log[24:_HEADER]:
        return WriteAheadLog([], has_lost_commits=True)
    size, salt = _FRAME_HEADER + int.from_bytes(log[8:12]), log[16:24]
    frames: list[Frame] = []
    is_broken, commits_since = False, 0
    for start in range(_HEADER, len(log) - size + 1, size):
        head, content = log[start : start + _FRAME_HEADER], log[start + _FRAME_HEADER : start + size]
        frame = Frame(int.from_bytes(head[:4]), int.from_bytes(head[4:8]), content)
        is_current = head[8:16] == salt  # The log is reused, so older frames lie beyond its end.
        if not is_broken:
            running = _checksum(head[:8] + content, running, order)
            is_broken = not is_current or running != head[16:]
        if not is_broken:
            frames.append(frame)
        elif is_current and frame.pages_after:
            commits_since += 1
    while frames and not frames[-1].pages_after:
        frames.pop()
    return WriteAheadLog(frames, has_lost_commits=commits_since > 1)
