"""One seed of the soak: rounds of faults, and what must be true once each round has ended."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from hexcore.cluster.sleep import IDLE_MS
from hexcore.comms.link import BEAT_MS
from hexcore.comms.wire import BEACON, DIGEST, HEAD_AT, KIND_MASK
from hexcore.games import BUILT_IN
from hexcore.games.live import LIVE
from hexcore.tile import Tile
from hexsim.inputs.catalogue import Choice, choose_among
from hexsim.inputs.errors import InputError
from hexsim.inputs.gamefile import blame
from hexsim.inputs.stuck import GameStuck
from hexsim.soak.chaos import HOLD_MS, Chaos
from hexsim.soak.chatter import Chatter, check_faces, check_talk, hush
from hexsim.soak.deploys import Deploys
from hexsim.soak.draws import random_choice, random_layout, sometimes_seated
from hexsim.soak.guarantees import Guarantees, check_wanted
from hexsim.soak.menus import MenuVisit, await_closing, check_menu
from hexsim.soak.waking import WakingCheck
from hexsim.soak.watch import Violation, Watch
from hexsim.world.agreement import Agreement, pieces
from hexsim.world.flash import WRITE_MS
from hexsim.world.infrared import Faults
from hexsim.world.simtile import Flight, SimTile
from hexsim.world.table import Table

# Once the faults end, a piece must agree within a fixed time plus a time for each hop across it.
HEALING_MS = 8000  # To notice a missing neighbour, settle positions and finish the map.
HEALING_MS_PER_HOP = 500

_SHORT_IDLE_MS = 4000  # In place of ten minutes, in the runs that sleep.
_LIVE_SHARE = 0.02  # A run in a live game costs as much as twenty others.
_DEPLOY_SHARE = 0.03
_OPPONENT_SHARE = 0.04
_MENU_SHARE = 0.15
_PRESS_MS = 5000  # Longer than a click waits for its tile to be placed, and then for a clash.
_OWN_MOVE_MS = 5000  # Three seconds of thought, once the map has been still.
_MOST_OWN_MOVES = 200
_SLOW_LOOP_MS = 20
_CALMING_MS = 2500
_QUIET_MS = 2 * BEAT_MS


@dataclass(frozen=True)
class SeedResult:
    seed: int
    failure: str | None
    tiles: int
    states: int  # Distinct states that players' moves and growth made.
    worst_healing: tuple[float, int]  # The time, and the hops, that came nearest to the bound.
    episode: str | None = None  # Which guarantee the seed went on to test directly, if any.


def healing_bound_ms(hops: int) -> int:
    return HEALING_MS + HEALING_MS_PER_HOP * hops


def run_seed(seed: int, choice: Choice | None = None) -> SeedResult:
    """Run one seed. If no choice of game is given, the seed picks one at random."""
    run = SeedRun(seed, choice=choice)
    failure = None
    try:
        run.run()
    except Violation as violation:
        failure = f"{violation}, at {run.table.now_ms:.0f} ms"
    except GameStuck as error:  # End the whole soak, since every seed would hang in this way.
        raise InputError(choice and choice.path and blame(choice.path, error)) from None
    except (Exception, SystemExit) as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        failure = f"{error!r} at {Path(frame.filename).name}, line {frame.lineno}"
        failure = (choice and choice.path and blame(choice.path, error)) or failure
    tiles, states = len(run.table.tiles), len(run.watch.contents)
    return SeedResult(seed, failure, tiles, states, run.worst, run.episode)


class SeedRun:
    def __init__(
        self,
        seed: int,
        prepare: Callable[[Table], None] | None = None,
        choice: Choice | None = None,
    ) -> None:
        rng = self._rng = Random(f"soak {seed}")
        self._sleepy = rng.random() < 0.15
        if not choice and rng.random() < _LIVE_SHARE:
            name = rng.choice((Chatter, Chatter, rng.choice(LIVE))).name
            choice = choose_among(Choice((*BUILT_IN, Chatter)), name, {})
        self.episode: str | None = None
        self._seed = seed
        self.table = Table(
            sometimes_seated(random_choice(rng, choice), Random(f"seats {seed}"), _OPPONENT_SHARE),
            seed,
            clock_error=rng.choice((0.01, 0.1)),
            idle_ms=_SHORT_IDLE_MS if self._sleepy else IDLE_MS,
        )
        self.watch = Watch(self.table)
        self.agreement = Agreement(self.table)
        self.worst = (0.0, 0)
        # By game id: a state that every tile once had, and the cores that had it.
        self._common: dict[int, tuple[int, list[Tile | None]]] = {}
        if prepare:
            prepare(self.table)

    def run(self) -> None:
        rng = self._rng
        table = self.table
        table.lay_out(random_layout(rng))
        chaos = Chaos(table, self.watch, rng)
        aged, slow_share = rng.random() < 0.3, rng.choice((0, 0, 0.2))
        for tile in table.tiles.values():
            if aged:
                chaos.age(tile)
            if rng.random() < slow_share:
                tile.loop_ms = rng.uniform(table.loop_ms, _SLOW_LOOP_MS)
        if rng.random() < 0.8:
            self._demand_agreement()
        # Each kind of run has its own random generator, so adding a kind changes no other run.
        extra = Random(f"extra {self._seed}")
        if not table.choice.is_live and extra.random() < _DEPLOY_SHARE:
            self._run_deploys(chaos, Deploys(table, extra))
            return
        if table.choice.seats:
            self._run_opponent(chaos)
            return
        uses_menu = Random(f"menu {self._seed}").random() < _MENU_SHARE
        for _ in range(rng.randint(1, 2)):
            if uses_menu:
                chaos.use_menu()
                table.run_for(HOLD_MS - 1000)
            chaos.inject_faults(rng.uniform(1000, 5000))
            if self._sleepy and rng.random() < 0.5:
                table.run_for(1.5 * _SHORT_IDLE_MS)
                chaos.inject_faults(1000)
            if rng.random() < 0.7:
                chaos.rejoin_all()
            chaos.heal()
            self._demand_agreement()
            self._check_history()
        self._let_menus_close()
        found = pieces(table)
        if uses_menu and len(found) == 1 and len(found[0]) > 1 and not self._sleepy:
            self._visit_menu(chaos)
            return
        if any(tile.insight.live_game for tile in table.tiles.values()):
            self._demand_live_talk()
            return
        if any(tile.insight.seats for tile in table.tiles.values()):
            # A click in the menu has given the tiles a seat. The checks below need a still game.
            self.episode = "opponent"
            for piece in found:
                self._demand_own_move(piece[0])
            return
        self._demand_quiet()
        if len(found) == 1 and not self._sleepy:
            guarantees = Guarantees(table, self.watch, chaos, rng, self._demand_agreement)
            self.episode = guarantees.try_one()
        if self._sleepy:
            self._demand_sleep_as_one(chaos)
        for tile in table.tiles.values():
            tile.leds(table.now_ms)  # Whatever state it ended in, it must be able to draw it.

    def _let_menus_close(self) -> None:
        if any(tile.insight.knows_of_open_menu for tile in self.table.tiles.values()):
            await_closing(self.table)
            self._demand_agreement()

    def _let_presses_finish(self) -> None:
        """A click that lost a clash may be made again, a moment after the tiles have agreed."""
        table = self.table
        end_ms = table.now_ms + _PRESS_MS
        while any(tile.insight.has_unfinished_press for tile in table.tiles.values()):
            if table.now_ms > end_ms:
                raise Violation("a press is still waiting to act")
            table.run_for(50)
            self._demand_agreement()

    def _visit_menu(self, chaos: Chaos) -> None:
        tile = pieces(self.table)[0][0]
        game = tile.insight.live_game
        if game and type(game).keeps_long_holds:
            return  # In such a game, a hold opens the menu only on a tile that lies alone.
        self._let_presses_finish()
        # A click during the faults may have given the tiles a seat. The visit checks that the game
        # does not change, so the tiles must finish their turn first. In a maker's game for one
        # player that turn may never end, and only then is the visit left out.
        for _ in range(_MOST_OWN_MOVES):
            if not tile.insight.is_thinking:
                self.episode = "menu"
                MenuVisit(self.table, chaos, self._rng, self._demand_agreement).run()
                return
            self._demand_own_move(tile)
            self._demand_agreement()

    def _run_opponent(self, chaos: Chaos) -> None:
        """After each round of faults, tiles that play a seat must still take their turn."""
        self.episode = "opponent"
        for _ in range(self._rng.randint(1, 3)):
            chaos.inject_faults(self._rng.uniform(1000, 6000))
            if self._rng.random() < 0.7:
                chaos.rejoin_all()
            chaos.heal()
            self._demand_agreement()
            self._check_history()
            self._let_menus_close()
            for piece in pieces(self.table):
                self._demand_own_move(piece[0])

    def _demand_own_move(self, tile: SimTile) -> None:
        insight, table = tile.insight, self.table
        self._keep_awake()
        before = insight.version.hash
        for _ in range(0, _OWN_MOVE_MS, 500):
            if insight.version.hash != before or not insight.is_thinking:
                return
            table.run_for(500)
            self._keep_awake()
        raise Violation("the tiles did not take their turn")

    def _run_deploys(self, chaos: Chaos, deploys: Deploys) -> None:
        self.episode = "deploys"
        for _ in range(self._rng.randint(1, 2)):
            duration_ms = self._rng.uniform(1000, 6000)
            deploys.book(duration_ms)
            chaos.inject_faults(duration_ms)
            if self._rng.random() < 0.7:
                chaos.rejoin_all()
            chaos.heal()
            self._keep_awake()
            deploys.demand_spreading(self._keep_awake)
            self._demand_agreement()

    def _demand_agreement(self) -> None:
        table = self.table
        hops = max(map(_diameter, pieces(table)))
        start_ms = table.now_ms
        end_ms = start_ms + healing_bound_ms(hops)
        self._keep_awake()
        while not self.agreement.settle(min(_SHORT_IDLE_MS / 2, end_ms - table.now_ms)):
            if table.now_ms >= end_ms:
                raise Violation(f"{hops} hops did not agree within {healing_bound_ms(hops)} ms")
            self._keep_awake()
        took_ms = table.now_ms - start_ms
        for piece in pieces(table):
            check_wanted(piece, table.now_ms)
            check_menu(piece)
        if took_ms / healing_bound_ms(hops) > self.worst[0] / healing_bound_ms(self.worst[1]):
            self.worst = (took_ms, hops)

    def _check_history(self) -> None:
        """Once every tile has had a state, each later state of that game must descend from it."""
        versions = [piece[0].insight.version for piece in pieces(self.table)]
        for version in versions:
            common, cores = self._common.get(version.game_id, (version.hash, []))
            stayed_on = any(tile.core in cores for tile in self.table.tiles.values())
            if stayed_on and not self.watch.descends(version.hash, common):
                raise Violation("a move that every tile had was lost")
        if len(versions) == 1 and versions[0].game_id:
            cores = [tile.core for tile in self.table.tiles.values()]
            self._common[versions[0].game_id] = (versions[0].hash, cores)

    def _demand_live_talk(self) -> None:
        table = self.table
        if not self._sleepy:
            table.run_for(_CALMING_MS)
            table.faults = Faults(self._rng.choice((0, 0.3)), self._rng.choice((0, 0.05)))
            check_talk(table, pieces(table), 1500)
        table.faults = Faults()
        hush(table)
        self._keep_awake()
        table.run_for(1500)
        for piece in pieces(table):
            check_faces(table, piece)
        for tile in table.tiles.values():
            tile.leds(table.now_ms)

    def _demand_quiet(self) -> None:
        """The last links may come up after all agree. After that there are only heartbeats."""
        table = self.table
        self._keep_awake()
        table.run_for(_CALMING_MS)
        self._demand_agreement()
        flights: list[Flight] = []
        table.on_datagram.append(flights.append)
        table.run_for(_QUIET_MS)
        table.on_datagram.pop()
        for flight in flights:
            if (kind := flight.data[HEAD_AT] & KIND_MASK) not in (BEACON, DIGEST):
                raise Violation(f"tile {flight.source.tile.number} still sends kind {kind}")
        if len(flights) > 6 * 4 * len(table.tiles):
            raise Violation("there are far more heartbeats than the beat calls for")
        if not self.agreement.holds:
            raise Violation("the tiles fell out of agreement with no fault")

    def _demand_sleep_as_one(self, chaos: Chaos) -> None:
        table = self.table
        cores = [tile.core for tile in table.tiles.values() if tile.core]
        hashes = [tile.insight.version.hash for tile in table.tiles.values()]
        table.run_for(2 * _SHORT_IDLE_MS)
        if not all(core.may_nap for core in cores):
            raise Violation("a tile stayed awake in an idle cluster")
        waking = WakingCheck(table)
        for piece in pieces(table):
            chaos.press(self._rng.choice(piece), 100)
        table.run_for(200)
        has_agreed = self.agreement.settle(healing_bound_ms(0))
        waking.demand_all_woke()
        if not has_agreed:
            raise Violation("the tiles did not agree after they were woken")
        if hashes != [tile.insight.version.hash for tile in table.tiles.values()]:
            raise Violation("sleeping or waking changed a game")
        waking.demand_staying_awake()

    def _keep_awake(self) -> None:
        """Press every button for too short a time to count as a click, so that all are awake.

        A sleeping tile cannot notice that it was moved, and so could not come to agree.
        """
        table = self.table
        if self._sleepy or any(tile.core and tile.core.asleep for tile in table.tiles.values()):
            while any(tile.flash.writing for tile in table.tiles.values()):
                # A tile that is writing sees the press late, and might take it for a click.
                table.run_for(WRITE_MS)
            for level in (True, False):
                for tile in table.tiles.values():
                    table.set_button(tile, level)
                table.run_for(_SLOW_LOOP_MS + 1 if level else 100)


def _diameter(piece: list[SimTile]) -> int:
    """The number of hops between the two tiles that are furthest apart."""
    longest = 0
    for start in piece:
        hops = {start: 0}
        queue = [start]
        for tile in queue:
            for face in tile.faces:
                if face.peer and face.peer.tile not in hops:
                    hops[face.peer.tile] = hops[tile] + 1
                    queue.append(face.peer.tile)
        longest = max(longest, hops[queue[-1]])
    return longest
