"""What Safe Point and Ludo say of a choice, a forced move and an ending, and how people are taken to play."""

import random

import pytest

from companion.base.text import languages
from companion.bots.games import Match, people_match
from companion.games.registry import kind_of
from companion.games.safe_point.drawing import EMBLEMS
from companion.games.screen import board_svg
from companion.rules.ludo import Ludo
from companion.rules.safe_point import SHORT_GAME, SafePoint

NAMES = ("Ana", "Bo", "Cy", "Di")


def placed(rules, *teams, **more):
    if isinstance(rules, SafePoint):
        more.setdefault("stuck", tuple((0,) * len(team) for team in teams))
    return rules.start()._replace(steps=teams, **more)


def words(rules, position, move, language="en"):
    return ", ".join(phrase.say(language) for phrase in kind_of(rules).consequences(NAMES, position, move))


@pytest.mark.parametrize("rules", [SafePoint(4), SafePoint(3, SHORT_GAME), Ludo(4)], ids=lambda r: r.name)
def test_two_moves_have_the_same_words_only_if_they_come_to_the_same_thing(rules):
    chance, position, choices = random.Random(0), rules.start(), 0
    while choices < 300:
        position = rules.roll(rules.start() if position.ranking else position, (chance.randint(1, 6),))
        if len(moves := rules.distinct_moves(position)) > 1:
            choices += 1
            for language in languages():
                assert len({words(rules, position, move, language) for move in moves}) == len(moves)
        if position.legal:
            position = rules.move(position, chance.choice(position.legal))


def test_a_choice_names_its_piece_and_what_is_at_stake():
    rules = SafePoint(2)  # Bo's steps 10 and 23 are Ana's 32 and 1.
    position = rules.roll(placed(rules, (3, 30, 12, 12), (10, 23, -1, -1)), (5,))
    assert [words(rules, position, move) for move in (0, 1, 2)] == [
        "the back one: moves 5 blocks, gets away from Bo",
        "the front one: moves 5 blocks, Bo could catch it there",
        "the middle one: moves 5 blocks, opens your blockade",
    ]


def test_two_in_the_same_mud_are_told_apart():
    rules = SafePoint(2, {"scientists": 2})
    position = rules.roll(placed(rules, (7, 7), (-1, -1), stuck=((1, 3), (0, 0))), (6,))
    assert len({words(rules, position, move) for move in position.legal}) == 3


@pytest.mark.parametrize(
    ("rules", "teams", "face", "why"),
    [
        (SafePoint(2), ((20, 3, -1, -1), (0, 0, -1, -1)), 3, "Bo’s blockade on 22 was in the way."),
        (SafePoint(2, {"exact_finish": True}), ((47, 3, -1, -1), (-1,) * 4), 3, "needs an exact roll."),
        (SafePoint(2), ((3, -1, -1, 48), (-1,) * 4), 3, None),
        (Ludo(2), ((9, -1, -1, -1), (-1,) * 4), 6, "a 6 must bring a piece out of the yard."),
        (Ludo(2), ((9, 0, -1, -1), (-1,) * 4), 2, "the start must be cleared for the next piece."),
        (Ludo(2), ((9, 11, -1, -1), (-1,) * 4), 2, "no other piece had a free space to land on."),
        (Ludo(2), ((9, 43, -1, -1), (-1,) * 4), 2, None),
    ],
)
def test_a_forced_move_says_why_unless_that_is_plain_to_see(rules, teams, face, why):
    position = rules.roll(placed(rules, *teams), (face,))
    assert len(rules.distinct_moves(position)) == 1
    said = kind_of(rules).why_forced(NAMES, position)
    assert str(said).endswith(why) if why else said is None


@pytest.mark.parametrize(
    ("teams", "verdict"),
    [
        (((-1, -1), (48, -1)), "Bo beats Ana with fewer scientists still to save: 1 against 2."),
        (((9,), (48, -1)), "Ana and Bo had as many left to save, but Ana was 10 steps closer."),
        (((-1, -1), (-1, -1)), "Ana and Bo were exactly level, so it goes to Ana, who plays earlier."),
    ],
)
def test_a_zombie_ending_says_what_decided_it(teams, verdict):
    rules = SafePoint(2, {"scientists": [len(team) for team in teams], "zombie_rounds": 1})
    before = placed(rules, *teams, turn=1)
    assert kind_of(rules).verdict(NAMES, before) is None
    assert str(kind_of(rules).verdict(NAMES, rules.roll(before, (1,)))).endswith(verdict)


def test_the_short_games_winner_nearly_always_saves_the_whole_team():
    rules = SafePoint(4, SHORT_GAME)
    match = Match(rules, ["random"] * 4, seed=0)
    ends = [match.play(rules.start(), to_end=False) for _ in range(200)]
    assert sum(end.steps[end.ranking[0]] == (48, 48) for end in ends) >= 186


@pytest.mark.parametrize(("rules", "rival"), [(SafePoint(2), 27), (Ludo(2), 25)], ids=["safe-point", "ludo"])
def test_people_are_taken_to_capture_if_they_can_and_else_to_run_with_the_front_one(rules, rival):
    position = placed(rules, (3, 30, -1, -1), (rival, -1, -1, -1))
    for face, moved in ((2, (5, 30, -1, -1)), (1, (3, 31, -1, -1))):
        after = people_match(rules, 0).play(rules.roll(position, (face,)), most_rolls=0)
        assert after.steps[0] == moved


def test_the_phones_picture_has_a_scientist_for_each_one_in_the_game_and_every_labs_emblem():
    full, small = (board_svg(SafePoint(2, {"scientists": size}), "en") for size in (4, [1, 2]))
    assert ("scientist-bob" in full, "scientist-bob" in small) == (True, False)
    assert all(emblem.name in small for emblem in EMBLEMS)
