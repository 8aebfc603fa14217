"""Random journeys through the page, which check Undo, the status and Save as they go.

The journey keeps its own account of what was done, as a stack of what the tiles showed before each
thing. It never looks at the session's history. To run a range of seeds, use `python -m
tests.sim.web.history.journey FIRST_SEED LAST_SEED`.
"""

import contextlib
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from random import Random
from unittest import mock

from hexsim.inputs.errors import InputError
from hexsim.inputs.layouts import pieces
from hexsim.inputs.scenario import load_scenario
from hexsim.playing.runner import Runner, unmet_expectations
from tests.sim.web.headless import OWN_GAME, HeadlessPage, solver_in_this_process

# The game has to end, or on a full board the tiles' opponent would think for ever.
GAME = OWN_GAME.replace(
    "self.pass_turn()", "self.pass_turn() if self.board.counts[0] else self.finish(0)"
)
STEPS = 16
WEIGHTS = {
    "click": 14,
    "undo": 10,
    "drag": 3,
    "split": 3,
    "rejoin": 4,
    "handle": 2,
    "long_press": 1,
    "teach": 1,
    "edit": 1,
    "start": 2,
    "restart": 1,
    "computer": 1,
    "save": 1,
}


@dataclass
class Done:
    what: str
    before: dict


class Journey:
    def __init__(self, seed, folder):
        self.rng = Random(seed)
        self.log = []
        self.done = []
        self.folder = folder
        self.file = folder / "games" / "paint.py"
        self.file.parent.mkdir()
        self.file.write_text(GAME)
        self.own = str(self.file) if self.rng.random() < 0.5 else "texas3step"
        self.page = HeadlessPage(self.rng.choice(("3x3", "4x2", "hex7")), self.own, seed)
        self.apart = None  # The tiles of the last split, and where the first of them lay.

    def run(self):
        if self.rng.random() < 0.6:
            self.take("start")
        for _ in range(STEPS):
            self.take(self.rng.choices(list(WEIGHTS), list(WEIGHTS.values()))[0])
        self.take("save")

    def take(self, name):
        self.log.append(name)
        with contextlib.suppress(InputError):  # A refusal changes nothing, as later steps check.
            getattr(self, name)()
        self.let_opponents_play()
        assert not self.page.session.crash
        self.check_status()
        self.page.session.read_scenario(self.page.save(trial_cpu_s=-1), "saved")

    # What can be seen.

    def shown(self):
        def held(tile):
            game = tile.insight.game
            source = getattr(game, "source_number", 0)
            return game.name, source, tile.insight.seats, tile.insight.owner, game.turn()

        sim = self.page.sim
        first_q, first_r = sim.start.layout[0]
        return {
            (q - first_q, r - first_r): (tile.rotation, *held(tile))
            for tile in sim.tiles
            for q, r in [tile.place]
        }

    def states(self):
        return [tile.insight.version.hash for tile in self.page.sim.tiles]

    def any_tile(self):
        return self.rng.choice(self.page.sim.tiles).number

    @contextlib.contextmanager
    def doing(self, what, changed=lambda: True):
        """The computer waits meanwhile, so that each of its moves is noted on its own."""
        before = self.shown()
        with mock.patch.object(self.page.session.computer, "update"):
            yield
            self.page.rest()
        if changed():
            self.done.append(Done(what, before))

    def let_opponents_play(self):
        page = self.page
        while True:
            page.until(lambda: page.sim.is_waiting_for_a_person)
            page.wait(20)
            if not page.session.computer.has_turn:
                return
            states, before = self.states(), self.shown()
            computer = page.session.computer
            page.until(lambda: self.states() != states or not computer.has_turn)  # noqa: B023
            if self.states() != states:
                self.done.append(Done("computer", before))

    # The steps.

    def click(self, held_ms=0):
        states, tile = self.states(), self.any_tile()
        self.log[-1] += f" {tile}"
        with self.doing("press", lambda: self.states() != states):
            self.page.tap(tile, held_ms)

    def long_press(self):
        self.click(2500)

    def rearrange(self, *texts):
        self.log[-1] += f" {texts}"
        before = self.shown()
        with self.doing("rearrange", lambda: set(before) != set(self.shown()) or is_turn):
            is_turn = texts[0].startswith("turn")
            for text in texts:
                self.page.send("step", text=text)
                self.page.wait(self.rng.choice((20, 300)))
            self.page.wait(2000)

    def free_place(self):
        places = [(q, r) for q in range(-2, 5) for r in range(-1, 4)]
        return "{},{}".format(*self.rng.choice([p for p in places if p not in self.shown()]))

    def drag(self):
        tile = self.any_tile()
        self.rearrange(f"lift {tile}", f"move {tile} to {self.free_place()}")

    def split(self):
        sim = self.page.sim
        piece = max(pieces(tile.place for tile in sim.tiles), key=len)
        row = max(r for _, r in piece)
        tiles = [tile for tile in sim.tiles if tile.place in piece and tile.place[1] == row]
        q, r = sim.place_of(tiles[0])
        numbers = "+".join(str(tile.number) for tile in tiles)
        self.rearrange(f"move {numbers} to {q},{r + 3}")
        self.apart = f"move {numbers} to {q},{r}"

    def rejoin(self):
        if self.apart:
            text, self.apart = self.apart, None
            self.rearrange(text)

    def handle(self):
        tile = self.any_tile()
        self.rearrange(
            self.rng.choice((f"turn {tile}", f"remove {tile}", f"add {self.free_place()}"))
        )

    def teach(self):
        with self.doing("teach"):
            self.page.teach(self.any_tile())

    def edit(self):
        session = self.page.session
        if self.own == "texas3step":
            return
        tables = session.tables
        is_repeat = bool(self.done) and self.done[-1].what == "reload"
        with self.doing("reload", lambda: session.tables != tables and not is_repeat):
            self.file.write_text(f"{GAME}# {len(self.log)}\n")
            session.reload()
        assert "older version" not in self.page.status()

    def start(self):
        game = self.rng.choice(("texas3step", "tictactwo", Path(self.own).stem))
        seats = self.rng.choice(([], [], [2]))
        self.log[-1] += f" {game} {seats}"
        with self.doing("table"):
            self.page.start(game, seats=seats)

    def restart(self):
        with self.doing("table"):
            self.page.send("restart")

    def computer(self):
        state = self.page.session.state()["computer"]
        self.page.send("computer", players=[] if state["players"] else state["seats"], level="easy")

    # The rules.

    def undo(self):
        """Undo takes back the last thing done, with the computer's replies, and says what."""
        page = self.page
        done = self.done[:]
        while page.session.computer.players and done and done[-1].what == "computer":
            done.pop()
        assert page.session.state()["can_undo"] == bool(done)
        if done:
            last = done.pop()
            said = page.undo()
            self.log[-1] += f" ({said})"
            assert re.match(f"Undid ({_SAID[last.what]})", said), last.what
            page.until(lambda: page.sim.quiet)
            assert self.shown() == last.before
            self.done = done

    def check_status(self):
        """The status tells only what still stands."""
        page = self.page
        status = page.status()
        for number in re.findall(r"played tile (\d+)", status):
            assert page.sim.table.tiles[int(number)].insight.game.board.size, status
            assert page.sim.table.tiles[int(number)].insight.owner, status
        since_table = [each.what for each in self.done]
        if re.search("The computer (played|rolled|placed)", status):
            assert "computer" in since_table, status
        if "were dropped" in status:
            assert [what for what in since_table if what != "computer"][-1] == "rearrange", status

    def save(self):
        """Whatever Save writes, `run` and Open accept, here or in a session that is new."""
        path = self.folder / "saved.toml"
        path.write_text(self.page.save(trial_cpu_s=self.rng.choice((-1, 60))))
        scenario = load_scenario(path)
        report = Runner(scenario).run()
        assert report["agreed"] and not report["failures"]
        assert "board" in scenario.expect and not unmet_expectations(scenario, report)
        HeadlessPage("1x1", self.own).session.read_scenario(path.read_text(), path.name)


_SAID = {
    "press": r"player \d's (move|roll)|the reset",
    "computer": r"player \d's (move|roll)",
    "rearrange": "(moving|turning|adding|removing) tile",
    "teach": "teaching tile",
    "reload": "reloading paint.py",
    "table": "the restart|starting",
}


def travel(seed):
    with tempfile.TemporaryDirectory() as folder, solver_in_this_process():
        journey = Journey(seed, Path(folder))
        try:
            journey.run()
        except Exception as error:
            error.add_note(f"The steps were: {journey.log}")
            error.add_note(f"To replay them: python -m {__spec__.name} {seed} {seed}")
            raise


if __name__ == "__main__":
    import traceback

    seeds = range(int(sys.argv[1]), int(sys.argv[2]) + 1)
    failed = []
    for each in seeds:
        try:
            travel(each)
        except Exception:
            failed.append(each)
            traceback.print_exc()
        if each % 50 == 49:
            print(f"Done up to seed {each}.", flush=True)
    print(f"{len(seeds) - len(failed)} of {len(seeds)} journeys held. These failed: {failed}")
    sys.exit(bool(failed))
