"""A wired button means the same however late its edges come."""

import math
import random

import pytest

from companion.controls.button import Offer, WiredButton
from companion.devices.pins import edge_time

TAP, HOLD = ["press", "tap"], ["press", "hold"]


def heard(edges, arrivals, held_up=(0, 0), pin=None):
    """What the button makes of (time, down) edges with these arrivals. No poll runs in `held_up`."""
    acts, now, due = [], 0.0, math.inf

    def pressed(_at):
        acts.append("press")
        return Offer(lambda: acts.append("tap"), lambda: acts.append("hold"))

    button = WiredButton(pressed, lambda: [False, *(down for at, down in pin or edges if at <= now)][-1])
    waiting = list(zip(arrivals, edges, strict=True))
    while waiting or due < math.inf:
        if held_up[0] <= due < held_up[1]:
            due = held_up[1]
        if waiting and waiting[0][0] < due:
            now, (at, down) = waiting.pop(0)
            button.edge(down, at)
        else:
            now = due
        due = button.poll(now) or math.inf
    return acts


def bouncing_presses(chance):
    edges, meant, at = [], [], 1.0
    for _ in range(4):
        seconds = chance.choice((0.04, 0.15, 0.6, 0.8, 1.5))
        meant += TAP if seconds < 0.7 else HOLD
        for down, lasting in ((True, seconds), (False, chance.uniform(0.04, 0.5))):
            for bounce in range(chance.choice((1, 3, 7))):
                at += chance.uniform(0.0001, 0.004)
                edges.append((at, down == (bounce % 2 == 0)))
            at += lasting
    return edges, meant


def test_taps_and_holds_survive_a_process_that_is_held_up():
    for seed in range(500):
        chance = random.Random(seed)
        edges, meant = bouncing_presses(chance)
        start = chance.choice(edges)[0] + chance.choice((-0.0001, 0.0001, 0.02))
        end = start + chance.uniform(0.05, 3)
        arrivals = [0]
        for at, _ in edges:  # Those that piled up trickle in, with polls between them.
            arrivals.append(max(end if start <= at < end else at, arrivals[-1]) + chance.uniform(0, 0.002))
        assert heard(edges, arrivals[1:], (start, end)) == meant, seed


def test_a_bouncing_press_is_never_two_however_its_edges_straggle():
    edges = [(1 + at, number % 2 == 0) for number, at in enumerate((0, 0.002, 0.004, 0.15, 0.152, 0.154))]
    for seed in range(500):
        chance, arrivals = random.Random(seed), [0]
        for at, _ in edges:
            arrivals.append(max(at, arrivals[-1]) + chance.choice((0, 0.015, 0.1, 0.3)))
        assert heard(edges, arrivals[1:]).count("press") == 1, seed


def test_a_release_that_alone_is_late_is_still_a_tap():
    assert heard([(1, True), (1.6, False)], [1, 1.9]) == TAP


@pytest.mark.parametrize(
    ("edges", "meant"),
    [
        ([(1, True), (1.001, False), (2, False)], HOLD),
        ([(1, True), (1.5, True), (2, False)], HOLD),
        ([(1, True), (2, True), (2.001, False)], HOLD),
    ],
)
def test_an_edge_that_the_kernel_reads_in_mid_bounce_may_name_the_wrong_level(edges, meant):
    assert heard(edges, [at for at, _ in edges], pin=[(1, True), (2, False)]) == meant


def test_a_press_soon_after_a_lost_release_counts():
    pin = [(1, True), (1.1, False), (1.3, True), (1.4, False)]
    assert heard([pin[0], *pin[2:]], [1, 1.3, 1.4], pin=pin) == ["press", *TAP]


@pytest.mark.parametrize(("ticks", "expected"), [(4998.5, 4998.5), (1.7e9, 5000), (3.0, 5000), (4999, 5000)])
def test_only_a_time_on_our_own_clock_is_believed(ticks, expected):
    assert edge_time(ticks, now=5000.0) == expected
