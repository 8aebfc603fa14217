"""What the tests of one firmware among simulated tiles share."""

import subprocess

from hexsim.inputs.catalogue import choose
from hextools.deploy.own_games import GameFiles, slot_files
from tests import toolchain
from tests.device.guest import Guest

# For a `prelude`: prints the loaded modules each time that the firmware tidies its heap.
MEMORY_SPY = (
    "import hexdevice.loop.heap as h; tidy = h.Heap.settle\n"
    "report = lambda _: print('in memory:', *sys.modules)\n"
    "def spy(heap):\n"
    "    tidy(heap)\n"
    "    world.unlocked(report, 0)\n"
    "h.Heap.settle = spy"
)


MAKERS_GAME = """
from hexcore.api import Game

class Mine(Game):
    name = "mine"
    def allows(self, cell, move): return True
    def apply(self, cell, move): {apply}
    def look(self, cell, lights): lights.leds[2] = 255
"""


def seat(tile, layout="3x3", number=5, choice=None, **table_options):
    """Makes the firmware a guest on a new table, and waits until the tiles have mapped it."""
    guest = Guest(tile, tile.now_ms, layout, number, choice, **table_options)
    guest.wait_for_map()
    return guest


def add_makers_game(home, apply):
    """Installs and chooses a game whose `apply` has this body. Returns it for simulated tiles."""
    query = [toolchain.micropython(), "-c", "import sys; print(sys.implementation._mpy)"]
    games = {"mine": GameFiles(MAKERS_GAME.format(apply=apply))}
    for name, data in slot_files(games, int(subprocess.check_output(query))).items():
        (home / "a" / name).parent.mkdir(exist_ok=True)
        (home / "a" / name).write_bytes(data)
    (home / "settings.txt").write_text("game = mine\nrevision = 1")
    return choose(str(home / "a/sources/mine.py"))


def click_alone(tile):
    tile.run(300)
    tile.press(True)
    tile.run(80)
    tile.press(False)
    tile.run(100)
