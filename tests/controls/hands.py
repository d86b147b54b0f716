"""What a family does with the roll button."""

import random

from companion.bots import choose


def said(bench):
    return str(bench.playback.shown.guide.prompt)


def take(bench, words):
    """Taps until the table says these words, and then holds."""
    for _ in range(30):
        if words in said(bench):
            return bench.hold()
        bench.press()
    raise AssertionError(f"The button never offered {words!r}.")


def play_out(bench):
    """Every person takes the first thing that is offered. Bots play when the table lets them."""
    chance = random.Random(1)
    bench.faces.extend(chance.choices(range(1, 7), k=2000))
    while not (game := bench.game).is_over:
        version = bench.table.snapshot.version
        if game.seats[game.mover].bot and not game.waits_for_pawns:
            bench.table.play_for_bot(lambda *asked: choose(*asked, rng=chance), version)
        else:
            bench.hold()
        bench.finish()
        assert bench.table.snapshot.version > version
