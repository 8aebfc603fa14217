"""The link in ngspice, with the board's own resistors and with the hand-wired tile's."""

import re
from dataclasses import replace

import pytest

from hardware import project
from hardware.spice import infrared
from hardware.spice.infrared import HAND_WIRED, Corner, FaceCircuit, margin_us

pytestmark = pytest.mark.hardware

CIRCUIT = (project.ROOT / "docs" / "circuit.md").read_text("utf-8")


@pytest.fixture(params=["Board", "Hand-wired"])
def kind(request):
    return request.param


@pytest.fixture
def link(kind, board):
    return FaceCircuit.of_board(board) if kind == "Board" else HAND_WIRED


def test_the_model_is_about_twice_as_slow_as_the_datasheets_typical_part():
    assert infrared.switching_us() >= 2.3 * 1.9


def test_the_link_has_its_stated_margin_at_every_corner(kind, link):
    margins = infrared.worst_margins_us(link)
    assert min(map(min, margins.values())) > 3
    for emitter, worst in margins.items():
        (row,) = re.findall(rf"^\| {kind} \| {emitter} mW/sr[^|]*\|(.*)\|$", CIRCUIT, re.MULTILINE)
        assert list(map(float, row.split("|"))) == pytest.approx(worst, abs=0.3)


def test_the_strongest_parts_are_not_heard_across_an_empty_place(link):
    assert not infrared.is_heard_across_an_empty_place(link)


def test_the_two_revisions_hear_each_other_with_the_weakest_and_strongest_parts(board):
    """The first revision has the hand-wired tile's resistors."""
    first, second = replace(HAND_WIRED, tolerance=0.01), FaceCircuit.of_board(board)
    for sender, receiver in ((first, second), (second, first)):
        for corner in (Corner(16, 0.8, 0, 1), Corner(80, 6.4, 0.02, -1)):
            assert margin_us(replace(receiver, emitter=sender.emitter), corner) > 1


def test_six_emitters_stay_within_what_the_rp2040_may_give(link):
    assert 6 * (3.3 * 1.03 - 1.2) / (link.emitter * (1 - link.tolerance) + 40) < 0.050


def test_sunshine_darkness_or_too_much_speed_would_break_it(link):
    assert margin_us(link, Corner(36, 3.2, 1)) < 0
    assert margin_us(link, Corner(2, 0.8, 0)) < 0
    assert margin_us(link, Corner(80, 6.4, 0), baud=230_400) < 0
