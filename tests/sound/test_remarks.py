from companion.sound.remarks import on_the_record
from tests.store.opened import ANA_WINS, Opened


def test_a_loss_in_a_game_that_was_taken_up_again_ends_a_run_of_wins(tmp_path):
    with Opened(tmp_path) as opened:
        table = opened.table

        def remark_on_a_win():
            return str(on_the_record(opened.play(*ANA_WINS).game, opened.store.past, table.people))

        put_away = opened.play(1).game.id
        assert remark_on_a_win() == "That is a first win for Ana!"
        assert remark_on_a_win() == "That is 2 wins in a row for Ana!"
        table.take_up(put_away)
        for face in ANA_WINS:  # They fall to Bo this time.
            table.roll(face)
        assert table.snapshot.game.position.ranking[0] == 1
        assert remark_on_a_win() == "That makes 3 wins for Ana."
