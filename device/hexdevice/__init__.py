"""The drivers, storage and main loop of one tile, for MicroPython on an RP2040."""

import sys

if sys.implementation.name == "cpython":
    import hexcore  # noqa: F401  It installs the hook that finds modules by their older paths.
else:
    # MicroPython lets a file override these built-in modules, so each `import os` first searches
    # the flash, for 10 ms. The name `uos` skips that search, and so does an entry in `sys.modules`.
    for _name in ("array", "errno", "hashlib", "json", "machine", "os", "select", "struct"):
        sys.modules.setdefault(_name, __import__("u" + _name))
