"""What one tile shows of a match of Rally."""

from hexcore.api import ALL, CYAN, DIM, FACES, FAINT, FULL, ORANGE, PIPS, RED, WHITE, YELLOW, Lights
from hexcore.games.live.rally_rim import Rim
from hexcore.games.live.rally_state import RallyState

PLAYER_COLOURS = (ORANGE, CYAN)


def paint_rally(lights: Lights, state: RallyState, rim: Rim, player: int, is_stunned: bool) -> None:
    """`player` is the one whose home this tile is, or -1."""
    if state.winner >= 0 and player == state.winner:
        lights.paint_winning(PLAYER_COLOURS[player])
    elif state.winner >= 0 and player < 0:
        lights.paint(lights.spin(PIPS[3], 200), PLAYER_COLOURS[state.winner], DIM)
    elif player >= 0 and (not state.is_playing or state.flight_age_ms() < 0):
        is_waiting = not state.is_playing and state.winner < 0
        level = lights.pulse(DIM, FULL, 1500) if is_waiting else FAINT
        lights.paint(ALL, PLAYER_COLOURS[player], level)
        lights.paint(PIPS[min(state.points[player], FACES)], PLAYER_COLOURS[player], FULL)
    elif not state.is_playing:
        paint_track(lights, rim, FAINT)
    elif state.flight_age_ms() < 0:
        paint_track(lights, rim, FAINT)
        if state.scorer >= 0 and state.age_ms < 1000:
            lights.paint(ALL, PLAYER_COLOURS[state.scorer], FULL - state.age_ms // 5)
    else:
        # With two homes side by side, one side of the table has no pixels between them.
        side = state.side if rim.lengths[state.side] else 1 - state.side
        if player < 0:
            paint_flight(lights, state, rim, side)
        else:
            colour = RED if is_stunned else PLAYER_COLOURS[player]
            lights.paint(PIPS[3] if is_stunned else ALL, colour, DIM)
            if player == state.receiver:
                paint_lap(lights, state, rim.gates[side], 1 if side != player else -1)


def paint_track(lights: Lights, rim: Rim, level: int) -> None:
    for face in range(FACES):
        if rim.places[face] >= 0:
            lights.paint(1 << face, WHITE, level)


def paint_flight(lights: Lights, state: RallyState, rim: Rim, side: int) -> None:
    """The ball, with a tail in the colour of the player who hit it."""
    length = rim.lengths[side]
    reached = state.flight_age_ms() * length // state.flight_ms
    for face in range(FACES):
        place = rim.places[face]
        if place >= 0 and rim.sides[face] == side:
            behind = reached - (place if side != state.receiver else length - 1 - place)
            if behind == 0:
                lights.paint(1 << face, YELLOW if state.is_smash else WHITE, FULL)
            elif 0 < behind <= (4 if state.is_smash else 2):
                lights.paint(1 << face, PLAYER_COLOURS[1 - state.receiver], 220 - 40 * behind)


def paint_lap(lights: Lights, state: RallyState, gate: int, turn: int) -> None:
    """The ball's lap of a home tile. It starts at face `gate`, and `turn` is 1 for clockwise or -1.

    The last two pixels of the lap are yellow, to show where a press is a smash.
    """
    lights.paint(1 << (gate + 4 * turn) % FACES | 1 << (gate + 5 * turn) % FACES, YELLOW, DIM + 40)
    reached = state.lap_age_ms() * FACES // state.lap_ms
    if 0 <= reached < FACES:
        lights.paint(1 << (gate + reached * turn) % FACES, WHITE, FULL)
