"""The menu's signs, and the games' emblems. `rules.emblem` explains the letters.

The built-in games' emblems are here, and not in the games, so that showing the menu loads none of
them. No two signs or emblems differ in colour alone.
"""

from hexcore.base.hashing import fold_bytes
from hexcore.rules.emblem import Emblem


def _circling(frame: str, step: int = 1) -> "list[str]":
    """One frame going round: clockwise with a step of 1, and the other way with -1."""
    return [(frame + frame)[-step * turn % 6 :][:6] for turn in range(6)]


def _emblem(frames: str, frame_ms: int) -> Emblem:
    return Emblem(frames.split(), frame_ms)


BACK_SIGN = _emblem("bbbbbb", 1000)
MORE_SIGN = _emblem("..WWW. .WW.WW WW...W WW...W", 170)
UNDO_SIGN = Emblem(_circling("YYYYY.", -1), 100)
SLEEP_SIGN = _emblem("M..M.. m..m.. ...... m..m..", 600)
OPPONENT_SIGN = _emblem(".rr.WW .rr.WW .rr.WW .rr.WW .rr...", 250)
PRESETS_SIGN = _emblem("O..... O..O.. O.O.O.", 500)
PEOPLE_SIGN = _emblem("RRR... ...BBB", 600)
TILES_FIRST_SIGN = _emblem("W..... ......", 300)
LEVEL_SIGNS = tuple(Emblem(_circling(frame), 300) for frame in ("R.R.R.", "Y..Y..", "G....."))

# For each built-in game: how many presets it has, and its emblem.
BUILT_IN = {
    "texas3step": (6, _emblem("G..... G..r.. GG.r.. GG.rr. GGGrr. WWWrr. GGGrr. WWWrr.", 300)),
    "tictactwo": (5, _emblem("W..W.. WWWWW. W..... WW.WW. R.R.R. R.R.R. CC.CC. CC.CC.", 250)),
    "firefly": (1, _emblem("Y..... y..... ...... ..Y... ..y... ...... .....Y .....y ......", 170)),
    "stepstones": (1, _emblem("G.b.b. bgb.b. b.G.b. b.bgb. b.b.G. b.b.bg", 250)),
    "weave": (1, _emblem("m.cc.m mm.cc. .mm.cc ..MMCC ..MMCC ..MMCC", 300)),
    "puddle": (1, _emblem("CCCCCC CBCBCB BCBCBC B.B.B. .B.B.B b.b.b. .b.b.b", 180)),
    "rally": (1, _emblem("O..c.. oW.c.. o.Wc.. o..C.. o..cW. o..c.W", 130)),
    "heist": (1, _emblem("Y..... YY.... YYY... YYYY.. YYYYM. YYMM.. MM.... ......", 220)),
}

# In these, A stands for a bright colour and z for another, dim one.
_SHAPES = ("AAz...", "AA.z..", "AAAz..", "Az.A..", "AAzz..", "AzA...")
_COLOURS = "ROYGCBMW"
_DESIGNS = 3 * len(_SHAPES) * len(_COLOURS)


def made_up_emblem(name: str, taken: "list[int]") -> Emblem:
    """An emblem for a game that has none, picked by a hash of its name.

    If that design is in `taken`, the next free one is used. The design is then added to `taken`.
    """
    text = bytearray(name.encode())
    number = fold_bytes(1, text, 0, len(text)) >> 4
    while number % _DESIGNS in taken and len(taken) < _DESIGNS:
        number += 1
    taken.append(number % _DESIGNS)
    number, motion = divmod(number, 3)
    number, shape = divmod(number, len(_SHAPES))
    number, colour = divmod(number, len(_COLOURS))
    other = _COLOURS[(colour + 2 + number % 5) % len(_COLOURS)].lower()
    frame = _SHAPES[shape].replace("A", _COLOURS[colour]).replace("z", other)
    if motion == 2:
        return Emblem((frame, frame[3:] + frame[:3]), 450)
    return Emblem(_circling(frame, 1 if motion else -1), 200)
