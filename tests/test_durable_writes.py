"""A real power cut needs the virtual Pi. These tests hold the order of calls that survives one."""

import os
from contextlib import suppress
from pathlib import Path

import pytest

from companion.base.writing import write_whole


def open_files(folder):
    for link in Path("/proc/self/fd").iterdir():
        with suppress(OSError):
            yield os.path.relpath(link.readlink(), folder)


@pytest.fixture
def flushes(tmp_path, monkeypatch):
    """Each flushed path, and whether the old config.txt was still held open at that moment."""
    seen = []

    def fsync(descriptor):
        name = os.path.relpath(os.readlink(f"/proc/self/fd/{descriptor}"), tmp_path)
        seen.append((name.replace(f".{os.getpid()}", ""), "config.txt (deleted)" in open_files(tmp_path)))

    monkeypatch.setattr(os, "fsync", fsync)
    return seen


def test_the_old_contents_are_held_until_the_new_file_is_flushed_under_its_name(tmp_path, flushes):
    (tmp_path / "config.txt").write_text("old")
    write_whole(tmp_path / "config.txt", b"new")
    assert flushes == [(".config.txt.new", False), (".", True), ("config.txt", True)]
    assert "config.txt (deleted)" not in open_files(tmp_path)


def test_new_folders_are_flushed_too(tmp_path, flushes):
    write_whole(tmp_path / "data/boards/dash.toml", b"")
    assert {".", "data", "data/boards"} <= {name for name, _ in flushes}


def test_a_draft_left_by_a_cut_does_not_make_a_secret_readable(tmp_path):
    (tmp_path / f".code.{os.getpid()}.new").touch(0o644)
    write_whole(tmp_path / "code", b"secret", private=True)
    assert (tmp_path / "code").stat().st_mode & 0o777 == 0o600
