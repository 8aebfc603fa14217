"""One seed of the firmware soak: random deploys and faults, after which the checks must pass."""

import random

from tests.device.soak import checks, games
from tests.device.soak.table import LinkedTiles

LAYOUTS = (
    ((0, 0), (1, 0), (2, 0)),
    ((0, 0), (1, 0), (0, 1)),
    ((0, 0), (1, 0), (2, 0)),
    ((0, 0), (1, 0), (0, 1)),
    ((0, 0), (1, 0), (0, 1), (2, 0)),
)
NAMES = ("alpha", "beta")
PATIENCE_MS = 240_000
# The least time between deploys to different tiles. It includes the time that a real deploy takes,
# because one takes almost no simulated time.
MOVING_THE_CABLE_MS = 10_000
DEPLOY_TRIES = 4  # The power may fail during one, or the tile may be reset by a bad game.
REFUSED = 2  # The exit code for bad input.


class Failure(Exception):
    pass


def run_seed(seed, say=lambda line: None):
    """Returns the simulated milliseconds that the seed took, or raises `Failure`."""
    with LinkedTiles(seed) as table:
        run = SeedRun(table, seed, say)
        try:
            run.play()
        except Failure:
            say(table.last_words())
            raise
        return table.now_ms


class SeedRun:
    def __init__(self, table, seed, say):
        self.table = table
        self.random = random.Random(seed)
        self.deployed = checks.Deployed()
        self._say = say
        self._deploys = self._deployed_ms = 0
        self._cabled = None  # The tile of the last deploy.
        self._places = {table.add(place): place for place in self.random.choice(LAYOUTS)}

    def play(self):
        self.table.run(self.random.randrange(1000, 4000))
        self.deploy_game()
        self.mishaps()
        for _ in range(self.random.choice((0, 1, 1, 2))):
            actions = (self.deploy_game, self.remove_game, self.deploy_firmware)
            self.random.choices(actions, (3, 2, 1))[0]()
            self.mishaps()
        self.settle()
        chosen = self.deployed.chosen
        if chosen and chosen.kind not in games.GOOD:
            if chosen.kind == games.RAISES_ON_A_PRESS:
                self.click(self.any_tile())
            self.deploy_game(chosen.name, self.random.choice(games.GOOD))
            self.settle()

    def say(self, text):
        self._say(f"{self.table.now_ms / 1000:7.1f} s  {text}")

    def any_tile(self):
        return self.random.choice(self.table.tiles)

    def deploy_game(self, name=None, kind=None):
        name = name or self.random.choice(NAMES)
        kind = kind or self.random.choice(games.GOOD + games.KINDS)
        version = games.Version(name, self._deploys + 1, kind)
        path = version.write(self.table.folder)
        if self._deploy(str(version), "--game", path, may_be_refused=kind == games.TOO_LARGE):
            self.deployed.games[name] = self.deployed.chosen = version

    def remove_game(self):
        name = self.random.choice(sorted(self.deployed.games) or NAMES)
        self._deploy(f"the removal of {name}", "--remove-game", name)
        if self.deployed.games.pop(name, None) == self.deployed.chosen:
            self.deployed.chosen = None

    def deploy_firmware(self):
        self.deployed.firmware += 1
        self._deploy(f"firmware {self.deployed.firmware}")

    def _deploy(self, what, *flags, may_be_refused=False):
        tile = self.any_tile()
        if self._cabled not in (None, tile):
            self.table.run(self._deployed_ms + MOVING_THE_CABLE_MS - self.table.now_ms)
        self._deploys += 1
        number = self.deployed.firmware
        appended = {"hexdevice/__init__.py": f"print('firmware {number}')"} if number else {}
        if not tile.is_on:
            tile.switch_on()
        if self.random.random() < 0.1:
            self.cut_in_write(tile)
        for _ in range(DEPLOY_TRIES):
            self.say(f"deploy {what} to tile {tile.name}")
            done = self.table.hextiles(tile, "deploy", "--no-wait", *flags, appended=appended)
            self._cabled, self._deployed_ms = tile, self.table.now_ms
            if done.code == 0:
                return True
            self.say(done.output.strip())
            if done.code == REFUSED and may_be_refused:
                return False
            self.table.run(1000)
        raise Failure(f"{what} cannot be deployed to tile {tile.name}: {done.output.strip()}")

    def mishaps(self):
        kinds = (self.cut_in_write, self.power_cycle, self.switch_off, self.lift, self.blackout)
        for _ in range(self.random.randrange(3)):
            self.table.run(self.random.randrange(4000))
            self.random.choices(kinds, (5, 2, 1, 1, 1))[0](self.any_tile())
        self.table.run(self.random.randrange(6000))

    def cut_in_write(self, tile):
        count = self.random.randint(1, self.random.choice((10, 40, 150)))
        self.say(f"tile {tile.name} will lose power in its write number {count} from now")
        tile.cut_power_in_write(count)

    def power_cycle(self, tile):
        self.say(f"switch tile {tile.name} off and on")
        tile.switch_on()

    def switch_off(self, tile):
        self.say(f"switch tile {tile.name} off")
        tile.switch_off()

    def lift(self, tile):
        self.say(f"lift tile {tile.name}")
        self.table.move(tile, None)

    def blackout(self, _):
        self.say("switch every tile off and on")
        for tile in self.table.tiles:
            tile.switch_on()

    def click(self, tile):
        self.say(f"click tile {tile.name}")
        self.table.click(tile)

    def settle(self):
        self.say("every tile is put back and switched on")
        for tile, place in self._places.items():
            self.table.move(tile, place)
            if not tile.is_on:
                tile.switch_on()
        end_ms, last = self.table.now_ms + PATIENCE_MS, None
        while problem := checks.unmet(self.table, self.deployed):
            if problem != last:
                self.say(f"waiting: {problem}")
            last = problem
            if self.table.now_ms > end_ms:
                raise Failure(problem)
        torn = sum(tile.torn_writes for tile in self.table.tiles)
        self.say(f"all is well, after {torn} power cuts in mid-write")
