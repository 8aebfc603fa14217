"""Methods, attributes and arguments that were renamed still answer to their old names."""

import inspect
import pkgutil
import re

import pytest

from hexcore.api import CLICK, Dice
from hexcore.compat.members import ARGUMENTS, MEMBERS
from hexcore.compat.paths import RENAMED
from hexsim import Table, choose, parse_layout


@pytest.mark.parametrize("path", MEMBERS)
def test_each_old_member_leads_to_one_that_exists(path):
    owner = pkgutil.resolve_name(path)
    source = inspect.getsource(owner)
    for old, new in MEMBERS[path].items():
        assert old in vars(owner)
        assert hasattr(owner, new) or re.search(rf"\bself\.{new}\b.*=", source), new
        assert not re.search(rf"(def |self\.){old}\b", source), f"{old} is hidden by its alias"


@pytest.mark.parametrize("path", ARGUMENTS)
def test_each_old_argument_leads_to_one_that_exists(path):
    present = set(inspect.signature(pkgutil.resolve_name(path)).parameters)
    assert set(ARGUMENTS[path].values()) <= present
    assert not set(ARGUMENTS[path]) & present


@pytest.mark.parametrize("module", [name for name in RENAMED if not name.startswith("hexdevice")])
def test_each_old_class_and_function_leads_to_one_that_exists(module):
    assert all(hasattr(pkgutil.resolve_name(module), old) for old in RENAMED[module])


def test_a_program_that_uses_old_names_can_make_a_move():
    table = Table(choose())
    table.lay_out(parse_layout("3x3"))
    table.run_for(3000)
    node = table.tiles[1].core.node
    assert node.survey.count == 9
    node.play(4, node.replica.game.move_for(4, CLICK, Dice(0)), 1234, luck=0)
    assert node.replica.board.owners[4] == 1
    assert node.untended is False
    node.untended = True
    assert node.dirty is True
    assert table.tiles[1].core.keeper.tend == table.tiles[1].core.reconciler.reconcile
