"""The status line: what is true of the table now, and what to do next."""

from dataclasses import dataclass

from hexcore.games.texas3step import Texas3Step
from hexcore.games.tictactwo_rules import TicTacTwoRules
from hexcore.player.menu import LEAVE, OPTIONS
from hexcore.rules.board import Board
from hexcore.rules.grid import NO_CELL
from hexcore.rules.setups import number_of
from hexsim.reports.menu_key import describe_menu
from hexsim.web.history import History
from hexsim.web.history.narration import name_tiles
from hexsim.web.opponent.computer import Computer
from hexsim.web.realtime.simulation import Simulation
from hexsim.web.views.goals import ending_of, goal_of
from hexsim.web.views.recap import recap
from hexsim.web.views.table import prompt
from hexsim.world.agreement import pieces
from hexsim.world.simtile import SimTile

# A finished game's prompt goes on from these words to say how to play again.
_AGAIN = " A long press"


@dataclass(frozen=True)
class StatusLine:
    text: str
    named: tuple[int, ...] = ()  # The page shows these tiles' numbers, because the text uses them.


def status_of(history: History, observer: SimTile, computer: Computer, wanted: int) -> StatusLine:
    """`observer` is a tile of the largest piece. That piece is asking for `wanted` more tiles."""
    sim = history.sim
    if learning := sum(t.insight.fetched_share is not None for t in sim.tiles if t.core):
        return StatusLine(f"A game is spreading: {learning} of {len(sim.tiles)} are learning it.")
    status = _of_largest_piece(history, observer, computer, wanted)
    if merge := history.merge():
        return StatusLine(f"{merge.text} {status.text}", merge.dropped)
    return _with_other_pieces(status, history, observer)


def why_no_hint(sim: Simulation, computer: Computer) -> str | None:
    """The reason why no hint can be given now, or None if one can."""
    if not (piece := sim.main_piece()):
        return "The tiles are off."
    insight = piece[0].insight
    game = insight.game
    if insight.live_game or insight.replica.problem or game.is_over():
        return "There is no move to hint at."
    if any(tile.core and (tile.core.asleep or tile.insight.menu) for tile in piece):
        return "A click would be no move now."
    if insight.is_thinking:
        return "It is the tiles' turn."
    if game.turn() in computer.players:
        return "It is the computer's turn."
    if isinstance(game, Texas3Step) and game.choosing_on() != NO_CELL:
        return "Any colour is as good as another."
    if isinstance(game, TicTacTwoRules) and not game.awaited():
        return "Roll first, on any tile."
    return None


def _of_largest_piece(
    history: History, observer: SimTile, computer: Computer, wanted: int
) -> StatusLine:
    assert observer.core
    insight = observer.insight
    game = insight.game
    result = ""
    if insight.replica.is_over():
        result, again, rest = str(game.prompt()).partition(_AGAIN)
        result = f"{result} {ending_of(game)}".strip()
    for tile in history.sim.tiles:
        if tile.core and tile.insight.menu:
            return StatusLine(f"{result} {_menu(tile)}".strip(), (tile.number,))
    if observer.core.asleep or insight.live_game or insight.replica.problem:
        return StatusLine(prompt(observer))
    if result:
        text = result + again + rest
    elif insight.is_thinking:
        text = f"Player {game.turn()} is the tiles themselves, and they are thinking."
    elif computer.has_turn and game.turn() in computer.players:
        text = f"Player {game.turn()} is the computer, and is thinking."
    else:
        text = str(game.prompt())
    if wanted:
        text += (
            f" A tile is wanted {'at each marked place' if wanted > 1 else 'at the marked place'}."
        )
    story, named = recap(history, observer, computer.players | set(insight.seats))
    return StatusLine(f"{story} {text}".strip(), named)


def _with_other_pieces(status: StatusLine, history: History, observer: SimTile) -> StatusLine:
    """Add news of the smaller pieces. Each plays on alone, so a game may end on any of them."""
    others = [piece for piece in pieces(history.sim.table)[1:] if not piece[0].layer]
    for piece in others:
        insight, numbers = piece[0].insight, tuple(tile.number for tile in piece)
        has_news = insight.live_game or insight.replica.is_over()
        if has_news and (news := prompt(piece[0])) != prompt(observer):
            text = f"{status.text} On {name_tiles(numbers)}: {news.partition(_AGAIN)[0]}"
            return StatusLine(text, status.named + numbers)
    held = observer.insight.version.hash
    if any(p[0].insight.version.game_id and p[0].insight.version.hash != held for p in others):
        return StatusLine(f"{status.text} That is on the largest piece.", status.named)
    return status


def _menu(tile: SimTile) -> str:
    assert tile.core
    menu = tile.insight.menu
    assert menu
    entry, _, rest = str(describe_menu(tile.core)).removeprefix("Menu: ").rpartition(". Click ")
    if menu.page == LEAVE:
        return (
            f"Menu on tile {tile.number}: click another tile to take its choice, or press Escape "
            f"to leave. Click tile {tile.number} to go through the list."
        )
    about = ""
    if menu.page == OPTIONS:
        about = str(menu.game.options[menu.entry].about).capitalize()
        about += "." if about else ""
    elif menu.page >= 0:
        game = menu.game(Board())
        game.take_options(number_of(menu.game, menu.game.presets[menu.entry].chosen))
        about = goal_of(game, with_lines=False)
    about = "" if menu.reason or not about else f" {about}"
    return f"Menu on tile {tile.number}: {entry}.{about} Click tile {tile.number} {rest}"
