"""Every error that can reach a phone is a phrase of the catalogue, so that it is in that phone's language."""

import ast
import errno
import os
import re
import sqlite3
from pathlib import Path

import pytest

import companion
from companion.base.text import Phrase, catalogue, languages
from companion.errors import cause_of
from tests.support import running_table

PACKAGE = Path(companion.__file__).parent
# These speak only to a terminal, before the table runs. The Pi's few jobs for a phone are left out.
TERMINAL_ONLY = re.compile(r"cli/|pi/(?!power|home_wifi|offers)|devices/specs|server/service/folder_lock")
NOT_LISTENING = "causes.get("  # The server's own failure to start.
TREES = {
    name: ast.parse(path.read_text(encoding="utf-8"))
    for path in PACKAGE.rglob("*.py")
    if not TERMINAL_ONLY.match(name := path.relative_to(PACKAGE).as_posix())
}
NODES = [(name, node) for name, tree in TREES.items() for node in ast.walk(tree)]


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def calls(*names):
    for file, node in NODES:
        if isinstance(node, ast.Call) and name_of(node.func) in names:
            yield f"{file}:{node.lineno}", node


def error_classes():
    """A refusal takes a catalogue key, so it cannot be given English."""
    names, classes = {"CompanionError"}, [node for _, node in NODES if isinstance(node, ast.ClassDef)]
    while fresh := {c.name for c in classes if names & set(map(name_of, c.bases))} - names - {"Refusal"}:
        names |= fresh
    return names


def is_phrase(node):
    """A new Phrase, or one that is handed on under a name that says so."""
    return name_of(getattr(node, "func", node)) in ("Phrase", "phrase", "cause")


def test_no_error_is_raised_with_english_words():
    raised = [(place, call.args[0]) for place, call in calls(*error_classes()) if call.args]
    assert len(raised) > 80
    english = [
        place for place, said in raised if not is_phrase(said) and NOT_LISTENING not in ast.unparse(said)
    ]
    assert english == [], 'Raise it with Phrase("error.…"), and add that text to each language.'


def test_no_english_is_passed_off_as_a_phrase():
    plain = {
        place.partition(":")[0] for place, call in calls("Phrase") if ast.unparse(call.args[0]) == "'plain'"
    }
    assert plain == {"errors.py", "base/text.py"}


def test_the_subject_of_every_check_is_a_key_or_in_the_catalogue():
    checks = {"required": 2} | dict.fromkeys(
        ("keyed", "whole", "number", "flag", "one_of", "listed", "line", "visible", "at_most"), 1
    )
    checks |= dict.fromkeys(("check_version", "parse_code", "parse_name", "number_in_path"), 1)
    known = {text for key, text in catalogue("en").items() if key.startswith("subject.")}
    subjects = [
        (place, what.value if isinstance(what, ast.Constant) else ast.unparse(what)[2:-1])
        for place, call in calls(*checks)
        if isinstance(call.func, ast.Name) == name_of(call.func).startswith(("parse_", "number_"))
        and name_of(getattr(call.func, "value", None)) in ("fields", None)
        for what in call.args[checks[name_of(call.func)] :][:1]
        if isinstance(what, ast.Constant | ast.JoinedStr)
    ]
    assert len(subjects) > 50
    unknown = [
        (place, what) for place, what in subjects if what not in known and not re.fullmatch(r"'\S+'", what)
    ]
    assert unknown == [], "Add these to the catalogue, under subject.*"


def test_every_phrase_is_given_the_values_that_its_text_needs():
    for place, call in calls("Phrase"):
        given = {keyword.arg for keyword in call.keywords}
        if isinstance(key := call.args[0], ast.Constant) and key.value.startswith(("error.", "subject.")):
            assert None in given or given == set(re.findall(r"\{(\w+)\}", catalogue("en")[key.value])), place


def test_the_common_reasons_of_the_system_and_the_database_are_translated(tmp_path):
    with pytest.raises(sqlite3.Error) as caught:
        sqlite3.connect(tmp_path / "no" / "folder")
    assert cause_of(caught.value).say("fr") == "impossible d’ouvrir la base"
    for number in (errno.EACCES, errno.EISDIR, errno.ENOENT, errno.ENOSPC, errno.EROFS):
        assert isinstance(cause_of(OSError(number, os.strerror(number))), Phrase)
    assert cause_of(OSError(0, "Something new")) == "Something new"


def phrase_of(sent):
    values = {
        name: phrase_of(value) if isinstance(value, dict) else value for name, value in sent["values"].items()
    }
    return Phrase(sent["key"], **values)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with running_table(tmp_path_factory.mktemp("table")) as table:
        yield table.client


BOARD = "name = Moon\nlength = 30\n[[space]]\nat = 10, 11, 12, 13, 14, 15\ngo to = 2"


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/api/games", {"game": "safe-point", "players": ["Ana", "\u200b"]}),
        ("/api/games", {"game": "safe-point", "players": ["Ana", "B" * 41]}),
        ("/api/games", {"game": "safe-point", "players": ["Ana"]}),
        ("/api/games", {"game": "safe-pint", "players": ["Ana", "Bo"]}),
        ("/api/games", {"game": "safe-point", "players": ["Ana", "Bo"], "options": {"zombies": []}}),
        ("/api/code", {"code": "sésame"}),
        ("/api/boards", {"text": BOARD}),
        ("/api/boards", {"text": BOARD + "\npicture = moon"}),
        ("/api/lights/tracks/stay-at-home", {"leds": 9, "spaces": {"1": [9]}}),
        ("/api/board.pdf?game=stay-at-home&shape=round&pitch=panel", None),
        ("/api/board.pdf?paper=a9", None),
    ],
)
def test_an_error_reaches_the_phone_in_every_language(client, path, body):
    answer = client.request("POST" if body else "GET", path, body)
    phrase = phrase_of(answer.json["say"])
    assert (answer.status, str(phrase)) == (400, answer.json["error"])
    for language in set(languages()) - {"en"}:
        assert not re.search(
            r"\b(the|must|is|has|not|of|space|cannot)\b", phrase.say(language), re.IGNORECASE
        )


def test_a_boards_mistake_comes_with_its_line_space_and_key(client):
    mistake = client.request("POST", "/api/boards", {"text": BOARD}).json["mistake"]
    assert (mistake["line"], mistake["space"], mistake["key"]) == (5, 10, "go_to")
    assert phrase_of(mistake["say"]).say("fr").startswith("Impossible d’atteindre l’arrivée (30)")
