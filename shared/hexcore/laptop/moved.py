"""Where modules used to be. A laptop imports them there still, and a deploy follows this table.

The old paths that a tile itself must know are files of their own, such as `hexcore/board.py`.
"""

import importlib
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "hexcore.cells": "hexcore.rules.cells",
    "hexcore.clock": "hexcore.base.clock",
    "hexcore.hashing": "hexcore.base.hashing",
    "hexcore.hexes": "hexcore.base.hexes",
    "hexcore.link": "hexcore.comms.link",
    "hexcore.listener": "hexcore.cluster.listener",
    "hexcore.menu": "hexcore.player.menu",
    "hexcore.movelog": "hexcore.cluster.movelog",
    "hexcore.native": "hexcore.base.native",
    "hexcore.node": "hexcore.cluster.node",
    "hexcore.panel": "hexcore.player.panel",
    "hexcore.problems": "hexcore.rules.problems",
    "hexcore.replica": "hexcore.cluster.replica",
    "hexcore.sleep": "hexcore.cluster.sleep",
    "hexcore.snapshot": "hexcore.cluster.snapshot",
    "hexcore.speaker": "hexcore.cluster.speaker",
    "hexcore.status": "hexcore.cluster.status",
    "hexcore.survey": "hexcore.cluster.survey",
    "hexsim.agreement": "hexsim.world.agreement",
    "hexsim.air": "hexsim.world.air",
    "hexsim.catalogue": "hexsim.inputs.catalogue",
    "hexsim.dissect": "hexsim.reports.dissect",
    "hexsim.drawing": "hexsim.reports.drawing",
    "hexsim.errors": "hexsim.inputs.errors",
    "hexsim.gamefile": "hexsim.inputs.gamefile",
    "hexsim.layouts": "hexsim.inputs.layouts",
    "hexsim.loaded_dice": "hexsim.world.loaded_dice",
    "hexsim.menu_key": "hexsim.reports.menu_key",
    "hexsim.outcome": "hexsim.reports.outcome",
    "hexsim.rings": "hexsim.reports.rings",
    "hexsim.runner": "hexsim.playing.runner",
    "hexsim.scenario": "hexsim.inputs.scenario",
    "hexsim.simtile": "hexsim.world.simtile",
    "hexsim.solo": "hexsim.playing.solo",
    "hexsim.steps": "hexsim.inputs.steps",
    "hexsim.table": "hexsim.world.table",
    "hexsim.textfile": "hexsim.inputs.textfile",
}


class _OldPaths(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        # An import returns whatever is under its name afterwards, so both paths give one module.
        sys.modules[module.__name__] = importlib.import_module(MOVED[module.__name__])


def install() -> None:
    sys.meta_path.append(_OldPaths())
