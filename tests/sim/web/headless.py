"""A session with one page and no network or browser. Time passes only when a test says so."""

import json
import time
from pathlib import Path
from unittest import mock

from hexsim.inputs.catalogue import choose
from hexsim.inputs.layouts import parse_layout
from hexsim.inputs.scenario import Scenario
from hexsim.web.opponent.executors import InlineExecutor
from hexsim.web.session.client import Client
from hexsim.web.session.scenario_files import record
from hexsim.web.session.table_session import Session
from hexsim.world.teaching import has_spread
from hextools.maker import template

OWN_GAME = """
from hexcore.rules.game import Game
from hexcore.rules.lights import ALL, FULL


class Paint(Game):
    name = "paint"
    title = "Paint"

    def allows(self, cell, move):
        return not self.board.owners[cell]

    def apply(self, cell, move):
        self.board.put(cell, self.turn())
        self.pass_turn()

    def look(self, cell, lights):
        for face in range(6):
            lights.paint(1 << face, 0x204060 + 0x110A01 * face, FULL)
"""


def solver_in_this_process():
    """Starting the solver's own process takes longer than most tests do."""
    return mock.patch("hexsim.web.opponent.computer.new_solver_executor", InlineExecutor)


class HeadlessPage:
    def __init__(self, layout="3x3", game="texas3step", seed=0, **options):
        scenario = Scenario(parse_layout(layout), [], choose(game, options), seed=seed)
        self.session = Session(scenario, sample=Path(template.__file__))
        self.client = Client(self.session)
        self.rest()

    @property
    def sim(self):
        return self.session.sim

    def send(self, kind, **fields):
        self.client.handle(json.dumps({"type": kind, **fields}))

    def wait(self, ms):
        for left_ms in range(ms, 0, -100):
            self.session.run(min(left_ms, 100) / 1000, float("inf"))

    def rest(self):
        self.until(lambda: not self.session.undoing and self.sim.quiet)
        self.wait(100)

    def until(self, condition, patience_ms=120_000):
        end_ms = self.sim.now_ms + patience_ms
        while not condition():
            assert self.sim.now_ms < end_ms and not self.session.crash, self.session.crash
            self.wait(20)

    def until_computer(self, condition):
        """Like `until`, with a limit in real time, since the solver may be in another process."""
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, self.session.notice
            self.wait(100)
            time.sleep(0.01)

    def tap(self, tile, held_ms=0):
        self.send("down", tile=tile, since_ms=held_ms)
        self.send("up", tile=tile, held_ms=held_ms)

    def click(self, *tiles, held_ms=0):
        for tile in tiles:
            self.tap(tile, held_ms)
            self.rest()

    def step(self, *texts):
        for text in texts:
            self.send("step", text=text)
            self.rest()

    def start(self, game, seats=(), **options):
        fields = {"options": options, "layout": None, "seats": list(seats), "skill": "easy"}
        self.send("start_with_seats", game=game, **fields)
        self.rest()

    def teach(self, tile):
        """Waits for the game to spread, and for the tiles to take it up."""
        self.send("teach", tile=tile)
        self.until(lambda: has_spread(self.sim.table, self.sim.table.tiles[tile]))
        self.wait(2000)
        self.rest()

    def undo(self):
        """Returns what the page says that it undid."""
        self.send("undo")
        while self.session.undoing:
            self.session.run(0, float("inf"))
        return self.notice()

    def save(self, **limits):
        return record(self.session).to_text(**limits)

    def notice(self):
        return self.session.notice[1]

    def places(self):
        return [self.sim.place_of(tile) for tile in self.sim.tiles]

    def board(self):
        return "".join(tile.get("symbol", ".") for tile in self.session.state()["tiles"])

    def status(self):
        return self.session.state()["status"]
