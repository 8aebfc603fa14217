"""Tiles whose rules for a game differ notice that, and do not play together."""

from dataclasses import replace

from hexcore.games import BUILT_IN
from hexcore.games.texas3step import Texas3Step
from hexcore.rules.options import Option
from hexcore.rules.registry import fingerprint
from hexsim import Choice, Table, parse_layout


def variant(**members):
    return type("Texas3Step", (Texas3Step,), members)


def marks_otherwise(self, cell, move):
    Texas3Step.apply(self, cell, move)
    self.board.marks[cell] ^= 0x80


def table_with(odd_game):
    """A row of four, whose last tile carries another Texas3Step."""
    table = Table(Choice(), seed=1)
    table.lay_out(parse_layout("3x1"))
    table.choice = replace(table.choice, games=(odd_game, *BUILT_IN[1:]))
    odd = table.add((3, 0))
    table.run_for(5000)
    for pressed in (True, False):
        table.set_button(table.tiles[1], pressed)
        table.run_for(100)
    table.run_for(5000)
    return table.tiles[3], odd


def linked(tile):
    return sum(face.linked for face in tile.insight.faces)


def test_a_game_with_one_more_value_of_an_option_is_another_game():
    length = Option("length", (3, 4, 5, 6, 7), "")
    longer = variant(options=(length, *Texas3Step.options[1:]))
    assert fingerprint(longer) != fingerprint(Texas3Step) == fingerprint(variant())
    assert [linked(tile) for tile in table_with(variant())] == [2, 1]
    beside, odd = table_with(longer)
    assert (linked(beside), linked(odd), odd.insight.version.moves) == (1, 0, 0)


def test_a_changed_apply_under_the_same_name_is_found_out_and_shown():
    beside, odd = table_with(variant(apply=marks_otherwise))
    assert (linked(beside), linked(odd)) == (1, 0)
    assert any(face.foreign for face in beside.insight.faces)
