import json

import pytest

from companion.cli import main


@pytest.fixture
def odds(capsys):
    def run(*words):
        assert main(["odds", *words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.slow
def test_two_players_are_exact(odds):
    found = odds("stay-at-home", "--players", "2")
    assert found["win"] == pytest.approx([0.5045628870, 0.4954371130], abs=5e-11)
    assert (round(found["mean_rolls"], 7), found["exact"]) == (43.0240138, True)
    assert found["draw"] == 0


def test_one_player_alone(odds):
    found = odds("snakes-and-ladders", "--players", "1")
    assert (found["win"], round(found["mean_rolls"], 10), found["exact"]) == ([1], 39.2251223082, True)


def test_in_words_one_player_gets_only_the_length(capsys):
    assert main(["odds", "snakes-and-ladders", "--players", "1"]) == 0
    assert capsys.readouterr().out.startswith("A game takes 39.2251223082 rolls on average.\n")


def test_a_house_rule_changes_the_odds(odds):
    usual = odds("stay-at-home", "--players", "1")
    assert odds("stay-at-home", "--players", "1", "--last-roll-wins")["mean_rolls"] < usual["mean_rolls"] - 1


@pytest.mark.parametrize(("game", "players", "rolls"), [("stay-at-home", 4, 59.5), ("safe-point", 2, 172)])
@pytest.mark.slow
def test_other_games_are_simulated_with_a_margin(odds, game, players, rolls):
    found = odds(game, "--players", str(players), "--games", "1000")
    assert (found["exact"], len(found["win"]), sum(found["win"])) == (False, players, pytest.approx(1))
    assert 0.02 < found["margin"] < 0.035
    assert found["mean_rolls"] == pytest.approx(rolls, rel=0.05)


def test_a_board_file_by_its_path(odds, tmp_path):
    (tmp_path / "tiny.toml").write_text('name = "Tiny"\nlength = 7\nfinish = "wasted"')
    assert odds(str(tmp_path / "tiny.toml"))["win"][0] == pytest.approx(6 / 11)


def test_in_words_a_simulation_says_so(capsys):
    assert main(["odds", "safe-point", "--short", "--games", "50"]) == 0
    assert (
        "From 50 simulated games, played as people usually choose: each chance is within"
        in capsys.readouterr().out
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("safe-point --players 1", "takes 2 to 4 players, not 1"),
        ("stay-at-home --players 9", "takes 1 to 8 players, not 9"),
        ("stay-at-home --quick-start", "--quick-start is not a house rule of Stay at Home."),
        ("safe-point --games 0", "--games must be"),
        ("safe-point --zombie-rounds -1", "'zombie_rounds' must be"),
        ("stay-home", "did you mean 'stay-at-home'?"),
        ("missing.toml", "missing.toml: The file cannot be read"),
    ],
)
def test_bad_input_gets_one_line(capsys, words, message):
    assert main(["odds", *words.split()]) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert message in error


def test_a_list_of_team_sizes_overrides_the_short_games(capsys):
    assert main(["odds", "safe-point", "--short", "--scientists", "1,3", "--games", "100", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["win"][0] > 0.9
