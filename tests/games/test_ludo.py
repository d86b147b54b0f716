import pytest

from companion.bots import choose, hint
from companion.games.registry import kind_of
from companion.rules.game import Choice, Roll
from companion.rules.ludo import YARD, Ludo, LudoPosition

RULES, NAMES = Ludo(2), ["Ana", "Bo"]
HOME = (YARD,) * 4


def rolled(own, rivals, face):
    """The second player's start is the first one's step 20."""
    return RULES.apply(LudoPosition(0, (own, rivals)), Roll(face))[0]


@pytest.mark.parametrize(
    ("own", "rivals", "face", "move", "reason"),
    [
        ((5, 22, YARD, YARD), (5, YARD, YARD, YARD), 3, 1, "ludo.hint.capture"),
        ((5, 38, YARD, YARD), HOME, 3, 1, "ludo.hint.home"),
        ((38, 41, 42, 43), HOME, 2, 0, "ludo.hint.last"),
        ((2, 20, YARD, YARD), HOME, 4, 1, "hint.flee"),
        ((2, 16, YARD, YARD), HOME, 4, 0, "hint.careful"),
        ((2, 30, YARD, YARD), HOME, 4, 1, "ludo.hint.leader"),
        ((9, YARD, YARD, YARD), HOME, 6, 1, "hint.only"),
    ],
)
def test_a_hint_names_the_sensible_move_and_its_reason(own, rivals, face, move, reason):
    hinted, phrase = hint(RULES, rolled(own, rivals, face), NAMES)
    assert (hinted, phrase.key) == (move, reason)


def test_the_friendly_bot_captures_only_when_it_must():
    assert choose("friendly", RULES, rolled((5, 22, YARD, YARD), (5, YARD, YARD, YARD), 3), None) == 0


def test_a_capture_is_told_in_ludos_own_words():
    _, events = RULES.apply(rolled((5, 22, YARD, YARD), (5, YARD, YARD, YARD), 3), Choice(1))
    assert [str(kind_of(RULES).sentence(NAMES, event)) for event in events] == [
        "Ana moves a piece 3 spaces.",
        "Ana catches a piece from Bo, which goes back to its yard.",
    ]
