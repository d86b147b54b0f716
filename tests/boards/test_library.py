import os
import threading

import pytest

from companion.base.health import Health
from companion.boards import library as library_module
from companion.boards.board_file import BUILT_IN, built_in_file
from companion.boards.library import BoardExists, BoardLibrary
from companion.errors import BadInput, CompanionError
from companion.rules.record import Record, make_rules, parse_record


def text(name="Moon", length=30):
    return f"# Our own\nname = '{name}'\nlength = {length}\n"


@pytest.fixture
def health():
    return Health()


@pytest.fixture
def library(tmp_path, health):
    return BoardLibrary(tmp_path / "boards", health)


def test_an_added_board_comes_after_the_built_in_ones_and_keeps_its_comments(library):
    assert tuple(library.boards()) == BUILT_IN
    slug, board = library.add(text())
    assert list(BoardLibrary(library.folder).boards().items())[len(BUILT_IN) :] == [("moon", board)]
    assert library.source(slug) == text()


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("Léa’s Big Race!", "léas-big-race"),
        ("Le\u0301a", "léa"),
        ("साँप सीढ़ी", "साँप-सीढ़ी"),
        ("../../up", "up"),
        ("🚀", "board-1f680"),
        ("???", "board"),
        ("𠀀" * 40, "𠀀" * 40),
        ("İstanbul", "i̇stanbul"),
        ("J\u030c", "\u01f0"),
        ("Safe Point!", "my-safe-point"),
        ("Stay at Home", "my-stay-at-home"),
    ],
)
def test_any_name_gets_a_safe_slug(library, name, slug):
    added, board = library.add(text(name))
    assert added == library_module.slug_of(slug)
    assert os.listdir(library.folder) == [f"{added}.toml"]
    assert library.boards()[added] == board


def test_a_different_board_is_replaced_only_on_request(library):
    library.add(text())
    library.add(text())
    with pytest.raises(BoardExists, match="'moon'"):
        library.add(text("MOON", 40))
    assert library.boards()["moon"].length == 30
    library.add(text("MOON", 40), replace=True)
    assert library.boards()["moon"].length == 40


def test_a_bad_board_is_not_stored_and_replaces_nothing(library):
    library.add(text())
    with pytest.raises(BadInput, match="line 3"):
        library.add(text(length=3), replace=True)
    assert library.source("moon") == text()


def test_files_changed_by_hand_are_picked_up_and_a_broken_one_is_reported(library, health):
    library.folder.mkdir()
    path = library.folder / "Our Game.TOML"
    path.write_text(text())
    assert library.boards()["our-game"].length == 30
    path.write_text(text(length=3))
    assert "our-game" not in library.boards()
    assert "Our Game.TOML was skipped. line 3" in str(*health.faults().values())
    with pytest.raises(BoardExists):
        library.add(text("Our game"))
    path.write_text(text(length=100))
    assert library.boards()["our-game"].length == 100
    assert health.faults() == {}


def test_an_unchanged_file_is_not_read_again(library):
    library.add(text())
    assert library.boards()["moon"] is library.boards()["moon"]


def test_odd_things_in_the_folder_are_skipped(library):
    library.add(text())
    (library.folder / "folder.toml").mkdir()
    os.mkfifo(library.folder / "pipe.toml")
    (library.folder / "link.toml").symlink_to("nowhere")
    (library.folder / "photo.toml").write_bytes(bytes(range(256)))
    (library.folder / "moon!!.toml").write_text(text())
    (library.folder / "._moon.toml").write_bytes(b"\0")
    assert list(library.boards())[len(BUILT_IN) :] == ["moon"]
    assert len(library.mistakes()) == 5


def test_a_file_cannot_stand_in_for_a_built_in_board(library):
    library.folder.mkdir()
    (library.folder / "stay-at-home.toml").write_text(text())
    assert [library.boards()[slug].length for slug in ("stay-at-home", "my-stay-at-home")] == [63, 30]
    assert library.source("stay-at-home") == built_in_file("stay-at-home").read_text("utf-8")


@pytest.mark.parametrize("slug", ["stay-at-home", "safe-point", "../outside", "nothing"])
def test_only_a_board_of_ones_own_can_be_removed(library, tmp_path, slug):
    library.add(text())
    (tmp_path / "outside.toml").write_text(text())
    with pytest.raises(BadInput):
        library.remove(slug)
    assert (tmp_path / "outside.toml").exists()


def test_a_record_outlives_its_board(library):
    slug, board = library.add(text())
    saved = Record(make_rules(slug, 2, {}, library.boards()), ["Ana", "Bo"], []).to_json({})
    library.remove(slug)
    assert slug not in library.boards()
    assert parse_record(saved, library.boards()).rules.board == board


def test_the_number_of_boards_is_limited(library, monkeypatch):
    monkeypatch.setattr(library_module, "MAX_BOARDS", 1)
    library.add(text())
    with pytest.raises(BadInput, match="remove one first"):
        library.add(text("Mars"))


def test_a_folder_that_cannot_be_made_is_named(library):
    library.folder.touch()
    with pytest.raises(CompanionError, match="cannot be written"):
        library.add(text())


@pytest.mark.parametrize("title", ["ﷺﷺﷺ", "ﷺ" * 40, "🚀", "㍿" * 20, "ẞ" * 40, "x" * 40, "Stay at Home"])
def test_boards_of_one_title_each_get_a_title_and_a_slug_of_their_own(library, title):
    slugs = [library.save(text(title, length), None, None) for length in (30, 31, 32)]
    boards = [library.boards()[slug] for slug in slugs]
    assert [board.length for board in boards] == [30, 31, 32]
    assert len({board.name for board in boards}) == 3


@pytest.mark.parametrize("title", ["Mars", "Moon", "Stay at Home"])
def test_a_save_that_comes_twice_makes_one_board(library, title):
    library.add(text("Moon", 12))
    slug = library.save(text(title), None, None)
    assert library.save(text(title), None, None) == slug
    opened = library_module.revision_of(library.source(slug))
    assert [library.save(text(title, 40), slug, opened) for _ in range(2)] == [slug, slug]
    assert len(library.own_slugs()) == 2


def test_a_draft_of_a_removed_board_is_not_saved_unasked(library):
    library.remove(library.add(text())[0])
    with pytest.raises(BoardExists, match="has been removed"):
        library.save(text(length=40), "moon", library_module.revision_of(text()))


def test_our_goose_has_one_article(library):
    assert library.add(text("The Game of the Goose"))[1].name == "Our Game of the Goose"


def test_a_board_in_a_folder_is_named_and_saving_it_brings_it_out(library, health):
    (library.folder / "from school" / "new").mkdir(parents=True)
    (library.folder / "photos").mkdir()
    (library.folder / "from school/new/moon.toml").write_text(text())
    (name,) = library.mistakes()
    assert "from school/new/moon.toml was skipped" in str(*health.faults().values())
    assert library.save(library.source(name), name, None) == "moon"
    assert (list(library.folder.rglob("*.toml")), health.faults()) == ([library.folder / "moon.toml"], {})


def test_a_notice_does_not_outlast_its_cause_when_two_threads_look(library, health, monkeypatch):
    library.folder.mkdir()
    (library.folder / "moon.toml").write_text("broken")
    second, fault = threading.Thread(target=library.boards), health.fault

    def overtaken(part, message):
        (library.folder / "moon.toml").unlink()
        second.start()
        second.join(0.2)  # It ends by then, unless it has to wait for this thread.
        fault(part, message)

    monkeypatch.setattr(health, "fault", overtaken)
    library.boards()
    second.join()
    assert health.faults() == {}
