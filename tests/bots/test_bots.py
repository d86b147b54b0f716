import random
from collections import Counter
from itertools import islice

import pytest

from companion.base.text import languages
from companion.boards.files import find_rules
from companion.bots import LEVELS, choose, hint
from companion.bots.games import Match, throws
from companion.errors import BadInput, IllegalAction
from companion.rules.events import Captured, Escaped, Saved, Stuck
from companion.rules.game import ONE_DIE, Choice
from companion.rules.record import Record
from companion.rules.safe_point import SHORT_GAME, Blockaded, SafePoint

NAMES = ["Ana", "Bo", "Cy", "Di"]
GAMES = [SafePoint(4), SafePoint(3, SHORT_GAME), SafePoint(2, {"exact_finish": True})]


def choices(rules, games=4):
    """Every position of some random games in which a move is due."""
    for seed in range(games):
        actions = []
        Match(rules, ["random"] * rules.players, seed).play(rules.start(), actions=actions)
        yield from (position for position, _ in Record(rules, NAMES, actions).replay() if position.legal)


def happens(rules, position, move):
    return {type(event) for event in rules.apply(position, Choice(move))[1]}


def rolled(face, mine, theirs=(-1, -1, -1, -1), stuck=(0, 0, 0, 0)):
    """Two players: the rival's step s lies on our step s + 22."""
    rules = SafePoint(2)
    return rules, rules.roll(rules.start()._replace(steps=(mine, theirs), stuck=(stuck, (0,) * 4)), (face,))


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("level", LEVELS)
def test_a_bots_game_is_legal_from_start_to_end(rules, level):
    actions = []
    end = Match(rules, [level] * rules.players, 1).play(rules.start(), actions=actions)
    assert Record(rules, NAMES, actions).position() == end
    assert end.turn is None


def test_the_die_is_fair():
    counts = Counter(islice(throws(random.Random(1), ONE_DIE), 1_200_000))
    assert sorted(counts) == list(ONE_DIE)
    assert sum((count - 200_000) ** 2 / 200_000 for count in counts.values()) < 20.5  # chi-squared, p = 0.001


def test_the_random_bot_picks_evenly():
    rules, position = rolled(1, (1, 3, 9, -1))
    rng = random.Random(1)
    counts = Counter(choose("random", rules, position, rng) for _ in range(3000))
    assert counts == pytest.approx({0: 1000, 1: 1000, 2: 1000}, abs=90)


@pytest.mark.slow
def test_the_strong_bot_wins_most_games_against_three_random_ones():
    rules, wins = SafePoint(4), 0
    for seat in range(4):
        match = Match(rules, ["strong" if other == seat else "random" for other in range(4)], seat)
        wins += sum(match.play(rules.start(), to_end=False).ranking[0] == seat for _ in range(100))
    assert wins >= 0.64 * 400


def test_the_friendly_bot_captures_only_when_it_must():
    spared = 0
    for position in choices(GAMES[0]):
        captures = {move: Captured in happens(GAMES[0], position, move) for move in position.legal}
        assert captures[choose("friendly", GAMES[0], position, random.Random(0))] == all(captures.values())
        spared += any(captures.values()) and not all(captures.values())
    assert spared > 10


@pytest.mark.parametrize(
    ("situation", "move", "words"),
    [
        (rolled(3, (1, 12, -1, -1), (37, -1, -1, -1)), 1, "sends Bo’s scientist back"),
        (rolled(6, (3, -1, -1, -1)), 1, "Only a 6 opens the lab"),
        (rolled(5, (8, 41, -1, -1)), 1, "corridor"),
        (rolled(2, (12, 14, 30, -1), (32, 33, -1, -1)), 0, "blockade"),
        (rolled(4, (3, 1, -1, -1)), 1, "stays out of the mud"),
        (rolled(2, (48, 48, 48, 46)), 3, "last scientist"),
        (rolled(6, (-1, -1, -1, -1)), 0, "only one move"),
        (rolled(6, (18, 48, 48, 48), (40, 41, 0, 1), (3, 0, 0, 0)), "wait", "nobody can catch you"),
    ],
)
def test_a_hint_gives_the_move_and_its_reason(situation, move, words):
    suggested, why = hint(*situation, NAMES)
    assert suggested == move
    assert words in str(why)


@pytest.mark.parametrize("rules", GAMES)
def test_a_hint_is_the_strong_move_and_says_nothing_untrue(rules):
    needs = {"capture": Captured, "safe": Saved, "last": Saved, "blockade": Blockaded}
    needs |= {"hide": Stuck, "escape": Escaped}
    for position in choices(rules):
        move, why = hint(rules, position, NAMES)
        key, kinds = why.key.removeprefix("hint."), happens(rules, position, move)
        assert move == choose("strong", rules, position, random.Random(0))
        assert key not in needs or needs[key] in kinds
        assert key != "avoid_mud" or Stuck not in kinds
        assert (key == "leave_lab") <= (move != "wait" and position.steps[position.turn][move] == -1)
        assert len({why.say(language) for language in languages()}) == len(languages())


@pytest.mark.parametrize("game", ["safe-point", "stay-at-home"])
def test_there_is_no_hint_while_a_roll_is_due(game):
    rules = find_rules(game, 2)
    with pytest.raises(IllegalAction, match="no move to choose"):
        hint(rules, rules.start(), NAMES)


def test_an_unknown_level_is_named():
    with pytest.raises(BadInput, match="did you mean 'strong'"):
        choose("stong", *rolled(6, (3, -1, -1, -1)), random.Random(0))
