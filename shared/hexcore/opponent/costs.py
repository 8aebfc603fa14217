"""How long each part of the opponent's search takes on an RP2040, in microseconds.

The search reads no clock. It adds up these costs instead, and ends a slice of work when they reach
SLICE_US. The simulator keeps a tile busy for the same time.
`python -m tests.device.emulator.measure_opponent` compares them with an emulated chip.
"""

from hexcore.base.native import const

SLICE_US = const(6000)
STEP_US = const(1200)  # The rest of the tile's step, and its share of drawing the lights.
REFUSED_US = const(330)  # Asking the game about a press that is no move.
TRIED_US = const(1200)  # Making a move and taking it back.
CELL_US = const(3)  # What each cell of the board adds to that.
WINDOWS_US = const(250)  # Weighing the lines through one cell.
DRAWN_US = const(700)  # One cell's part in starting the table of winning sets.
MASK_US = const(25)  # One entry of that table.
NODE_US = const(7)  # One step of the exact search.
