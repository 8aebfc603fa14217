"""What a family may do to a table, and what must then be true of their game.

An episode tests one guarantee of docs/reliability.md. It starts on a table whose tiles agree and
lie in one piece. Its checks rely on where the tiles really lie and on the game's own rules, and not
on the tiles' view of these.
"""

from collections.abc import Callable
from random import Random

from hexcore.base.dice import Dice
from hexcore.base.hexes import FACES, beside
from hexcore.rules.game import NO_MOVE
from hexcore.rules.gestures import CLICK
from hexcore.rules.grid import NO_CELL
from hexsim.inputs.layouts import pieces as pieces_of_places
from hexsim.inputs.steps import PRESS_MS
from hexsim.soak.chaos import Chaos
from hexsim.soak.watch import Violation, Watch
from hexsim.world.infrared import Faults
from hexsim.world.simtile import SimTile
from hexsim.world.table import Table

# The relative frequency of each episode, which is a method of `Guarantees`.
EPISODES = {"put_back": 5, "brush": 2, "stray": 3, "blackout": 2, "cut": 1, "undo": 1}
_BLINK_MS = 300


def can_move(tile: SimTile) -> bool:
    insight = tile.insight
    game, cell = insight.game, insight.cell
    if cell == NO_CELL or insight.replica.problem or game.is_over():
        return False
    move = game.move_for(cell, CLICK, Dice(0))
    return move != NO_MOVE and game.allows(cell, move)


def check_wanted(piece: list[SimTile], now_ms: float) -> None:
    """Check that the piece asks for missing tiles where it must, and blinks at those places.

    It must ask for each claimed cell whose tile has gone, and for some cell if no tile can move.
    """
    insight = piece[0].insight
    if not insight.version.game_id:
        return
    board = insight.board
    here = {tile.insight.topology.spot for tile in piece}
    absent = {
        board.spots[cell]: cell for cell in range(board.size) if board.spots[cell] not in here
    }
    wanted = set(insight.wanted_spots)
    if wanted - set(absent):
        raise Violation("a tile is wanted where there is one")
    if {spot for spot, cell in absent.items() if board.owners[cell]} - wanted:
        raise Violation("a claim whose tile has gone is not shown")
    if absent and not (insight.game.is_over() or wanted or any(map(can_move, piece))):
        raise Violation("no tile can move, and none is asked for")
    for tile in piece if wanted else ():
        if not tile.core or tile.core.asleep or tile.insight.in_menu or tile.insight.is_refusing:
            continue
        topology = tile.insight.topology
        frames = [tile.leds(now_ms + step * _BLINK_MS / 2) for step in range(8)]
        for face in range(FACES):
            shown = {frame[3 * face : 3 * face + 3] for frame in frames}
            faces_it = beside(topology.spot, topology.direction(face)) in wanted
            if faces_it and not {b"\0\0\0", b"\xff\xff\xff"} <= shown:
                raise Violation(f"tile {tile.number} does not blink at a wanted place")


class Guarantees:
    def __init__(
        self, table: Table, watch: Watch, chaos: Chaos, rng: Random, agree: Callable[[], None]
    ) -> None:
        self._table = table
        self._watch = watch
        self._chaos = chaos
        self._rng = rng
        self._agree = agree
        self._tiles = list(table.tiles.values())

    def try_one(self) -> str | None:
        """Returns the episode's name, if the table allowed one."""
        if len(self._tiles) < 3:
            return None
        if self._tiles[0].insight.game.is_over():
            self._press(self._tiles[0], PRESS_MS["long"])
        self._table.faults = Faults(loss=self._rng.choice((0, 0.1, 0.3)))
        name = self._rng.choices(list(EPISODES), list(EPISODES.values()))[0]
        played = self._move(self._tiles) and not self._tiles[0].insight.game.is_over()
        if played:
            getattr(self, name)()
        self._table.faults = Faults()
        return name if played else None

    def put_back(self) -> None:
        """Tiles that are rearranged and then put back hold the game exactly as it was."""
        table, rng, chaos = self._table, self._rng, self._chaos
        table.run_for(1000)  # A tile that is lifted as the first move is made is no part of it.
        before = self._states_and_spots()
        homes = {tile: (tile.layer, tile.place) for tile in self._tiles}
        for _ in range(rng.randint(1, 4)):
            rng.choice((chaos.split, chaos.move, chaos.swap, chaos.turn, chaos.shift))()
            table.run_for(rng.choice((100, 1000, 2500, 4000)))
        table.move({tile: (*home, rng.randrange(FACES)) for tile, home in homes.items()})
        self._settle()
        if self._states_and_spots() != before:
            raise Violation("tiles that were put back do not hold the game as it was")

    def brush(self) -> None:
        """A tile that touches the board only briefly does not become part of it."""
        table = self._table
        size = self._tiles[0].insight.board.size
        visitor = table.add((1000, 1000))
        layer = self._tiles[0].layer
        table.move({visitor: (layer, self._chaos.free_place(layer), visitor.rotation)})
        table.run_for(self._rng.uniform(50, 600))
        table.remove(visitor)
        table.run_for(self._rng.uniform(0, 1600))
        self._move(self._tiles)
        if self._tiles[0].insight.board.size > size:
            raise Violation("a tile that only brushed the board became part of it")

    def stray(self) -> None:
        """Moves on one or two lifted tiles do not erase a move on the main board."""
        table, rng = self._table, self._rng
        strays = [rng.choice(self._tiles)]
        if rng.random() < 0.5:
            strays.append(rng.choice([f.peer.tile for f in strays[0].faces if f.peer]))
        main = [tile for tile in self._tiles if tile not in strays]
        if len(main) < 3 or len(pieces_of_places(tile.place for tile in main)) > 1:
            return
        homes = {tile: (tile.layer, tile.place, tile.rotation) for tile in strays}
        table.run_for(500)
        table.move({tile: (-1, tile.place, tile.rotation) for tile in strays})
        table.run_for(rng.choice((0, 0, 2500)))
        for _ in range(rng.randint(1, 14)):
            self._chaos.press(rng.choice(strays), 70)
            table.run_for(140)
        self._settle()
        moved = self._move(main)
        played = main[0].insight.version.hash
        table.move(homes)
        self._settle()
        if moved and not self._watch.descends(main[0].insight.version.hash, played):
            raise Violation("moves on a stray erased what the main board played")

    def blackout(self) -> None:
        """A game that has been still for five seconds comes back after a power cut."""
        self._table.run_for(5000)
        before = self._states_and_spots()
        self._switch_off_and_on()
        if self._states_and_spots() != before:
            raise Violation("a game that was still for five seconds did not come back")

    def cut(self) -> None:
        """The power goes while the first tile to save a move is writing it."""
        table = self._table
        table.run_for(5000)
        states = {self._tiles[0].insight.version.hash}
        self._move(self._tiles)
        version = self._tiles[0].insight.version
        states.add(version.hash)
        is_over = self._tiles[0].insight.game.is_over()
        for _ in range(500):
            if not any(tile.flash.writing for tile in self._tiles):
                table.run_for(10)
        table.run_for(self._rng.uniform(0, 60))
        self._switch_off_and_on()
        version = self._tiles[0].insight.version
        if version.hash not in states if not is_over else version.game_id:
            raise Violation("a cut during a write left neither the old game nor the new")

    def undo(self) -> None:
        """Each undo brings back the board as it was before a move or a reset."""
        rng = self._rng
        earlier_boards = []
        for _ in range(rng.randint(0, 2)):
            board = self._board_contents()
            if self._move(self._tiles):
                earlier_boards.append(board)
        if rng.random() < 0.4:
            board, game_id = self._board_contents(), self._tiles[0].insight.version.game_id
            moves = self._tiles[0].insight.version.moves
            self._press(rng.choice(self._tiles), PRESS_MS["long"])
            version = self._tiles[0].insight.version
            if version.game_id != game_id or version.moves != moves:
                earlier_boards.append(board)
        for board in reversed(earlier_boards):
            tile = rng.choice(self._tiles)
            if rng.random() < 0.3:
                self._table.power_off(tile)
                self._table.power_on(tile)
                self._settle()
            self._press(tile, PRESS_MS["undo"])
            if self._board_contents() != board:
                raise Violation("an undo did not bring back the board before the move")

    def _switch_off_and_on(self) -> None:
        table, rng = self._table, self._rng
        for tile in self._tiles:
            table.power_off(tile)
        table.move({t: (t.layer, t.place, rng.randrange(FACES)) for t in self._tiles})
        for tile in self._tiles:
            table.power_on(tile, rng.uniform(0, 2000))
        table.run_for(2000)
        self._settle()

    def _move(self, piece: list[SimTile]) -> bool:
        able = [tile for tile in piece if can_move(tile)]
        before = piece[0].insight.version.hash
        if able:
            self._press(self._rng.choice(able), 100)
        return piece[0].insight.version.hash != before

    def _press(self, tile: SimTile, duration_ms: int) -> None:
        self._table.run_for(100)
        self._chaos.press(tile, duration_ms)
        self._table.run_for(duration_ms + 100)
        while tile.insight.is_acting:
            self._table.run_for(50)
        self._settle()

    def _settle(self) -> None:
        faults, self._table.faults = self._table.faults, Faults()
        self._agree()
        self._table.faults = faults

    def _states_and_spots(self) -> list[tuple[int, int]]:
        return [(tile.insight.version.hash, tile.insight.topology.spot) for tile in self._tiles]

    def _board_contents(self) -> tuple[list[int], bytes]:
        return [tile.insight.owner for tile in self._tiles], bytes(
            self._tiles[0].insight.board.data
        )
