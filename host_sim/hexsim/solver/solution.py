"""The result of perfect play from an empty board, as the plain data of `hextiles solve --json`."""

from typing import Any

from hexcore.games.texas3step import Texas3Step
from hexcore.games.tictactwo import TicTacTwo
from hexsim.inputs.catalogue import Choice
from hexsim.inputs.gamefile import blaming
from hexsim.inputs.layouts import Layout
from hexsim.playing.solo import Solo
from hexsim.solver.advice import DRAW, LOSS, RESULTS, WIN
from hexsim.solver.anygame import press_worths
from hexsim.solver.claims import Analysis
from hexsim.solver.graph import Graph
from hexsim.solver.limits import Deadline, OutOfTime, Unsolvable
from hexsim.solver.odds import OddsTable
from hexsim.solver.position import Position

Report = dict[str, Any]
Bounds = tuple[int, int]

UNKNOWN = "unknown"
_DIGITS = 8


def solve(choice: Choice, layout: Layout, deadline: Deadline) -> Report:
    if choice.is_live:
        raise Unsolvable(f"{choice.game.name} is a live game, with no turns. Name a board game.")
    with blaming(choice.path):
        position = Position.opening(choice, layout)
        cells = Solo(choice, layout).cells
        if position.game is TicTacTwo:
            return _by_value_iteration(position, deadline)
        if position.game is Texas3Step:
            return _by_proof(position, cells, deadline)
        return _by_listing(position, cells, deadline)


def _by_proof(position: Position, cells: list[int], deadline: Deadline) -> Report:
    analysis = Analysis(position)
    for _ in analysis.deepen(deadline):
        pass
    bounds = {cell: claim.bounds() for claim in analysis.claims for cell in claim.cells}
    least, most = analysis.bounds()
    if dict(position.options)["fairness"] == "none":
        # An extra cell never hurts. If player 2 had a winning strategy, player 1 could therefore
        # use it first, so player 1 draws at least.
        least = max(least, DRAW)
    return _results([bounds.get(cell) for cell in cells], (least, most))


def _by_value_iteration(position: Position, deadline: Deadline) -> Report:
    game = position.new_game()
    assert isinstance(game, TicTacTwo)
    odds = OddsTable(game)
    odds.improve(deadline)
    if odds.is_exact:
        return _chances(*odds.chances(game))
    # The chance of a draw is worked out last, so an estimate counts a draw as half a win.
    win, draw = odds.chances(game) if odds.sweeps > 1 else (None, 0)
    return _no_chances(None if win is None else round(win + draw / 2, _DIGITS))


def _by_listing(position: Position, cells: list[int], deadline: Deadline) -> Report:
    graph = Graph(position, deadline.share(0.8))
    player = position.new_game().turn()
    if not graph.presses:
        raise Unsolvable(f"{position.game.name} allows no first move on this layout.")
    if graph.has_chance:
        report = _listed_chances(graph, deadline)
    else:
        report = _listed_results(graph, player, cells, deadline)
    if graph.is_full and not report["complete"]:
        report["stopped_by"] = "memory"
    return report | ({"players": 1} if position.new_game().players == 1 else {})


def _listed_chances(graph: Graph, deadline: Deadline) -> Report:
    if not graph.is_whole:
        return _no_chances(None)
    try:
        values = graph.values(deadline)
        first, second = (graph.chance_of_win(values, player, deadline) for player in (1, 2))
    except OutOfTime:
        return _no_chances(None)
    return _chances(first, max(1 - first - second, 0))


def _listed_results(graph: Graph, player: int, cells: list[int], deadline: Deadline) -> Report:
    try:
        worths = press_worths(graph, player, deadline)
    except OutOfTime:
        worths = dict.fromkeys(graph.presses, (LOSS, WIN))
    openings: list[Bounds | None] = []
    for cell in cells:
        # A click and a long press may both be moves: the tile counts for the better.
        here = [worth for press, worth in worths.items() if press[0] == cell]
        openings.append(_best([(round(a), round(b)) for a, b in here]) if here else None)
    result = _best([bounds for bounds in openings if bounds])
    if player == 1:
        return _results(openings, result)
    turned = [bounds and (-bounds[1], -bounds[0]) for bounds in openings]
    return _results(turned, (-result[1], -result[0]))


def _best(options: list[Bounds]) -> Bounds:
    return max(least for least, _ in options), max(most for _, most in options)


def _results(openings: list[Bounds | None], result: Bounds) -> Report:
    names = [bounds and _name(bounds) for bounds in openings]
    report: Report = {"result": _name(result), "openings": names, "complete": UNKNOWN not in names}
    if not report["complete"]:
        report["stopped_by"] = "time"
        report["result_range"] = [RESULTS[end] for end in result]
        report["opening_ranges"] = [b and [RESULTS[end] for end in b] for b in openings]
    return report


def _name(bounds: Bounds) -> str:
    return RESULTS[bounds[0]] if bounds[0] == bounds[1] else UNKNOWN


def _chances(win: float, draw: float) -> Report:
    return {
        "first_player_wins": round(win, _DIGITS),
        "draw": round(draw, _DIGITS),
        "complete": True,
    }


def _no_chances(estimate: float | None) -> Report:
    return {
        "first_player_wins": None,
        "draw": None,
        "complete": False,
        "stopped_by": "time",
        "estimate": estimate,
    }
