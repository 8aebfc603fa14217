"""Starts the firmware in the slot that /hextiles/slot names. Installed by hextiles deploy.

A deploy fills the other slot and then replaces that pointer, so this file need not change. The
slot goes first on the path, so that no stray module elsewhere on the flash can hide one of ours.

A firmware that came from a neighbour is named in /hextiles/trial. It gets two starts in which to
move the pointer itself. If it fails or hangs in both, the old one starts again.
"""

import sys

import machine

with open("/hextiles/slot") as file:
    slot = file.read().strip()
try:
    with open("/hextiles/trial") as file:
        trial = file.read()
    if 0 < len(trial) < 3:
        with open("/hextiles/trial", "w") as file:
            file.write(trial + "+")
        slot = trial[0]
        machine.WDT(timeout=8000)
except OSError:
    trial = ""
del file  # Closed, it still holds a kilobyte of the heap.
globals().pop("rp2", None)  # So does the PIO assembler, which MicroPython's own start leaves here.
sys.path.insert(0, "/hextiles/" + slot)

try:
    from hexdevice.boot import main

    main()
except Exception:
    if 0 < len(trial) < 3:
        machine.reset()
    raise
