"""The record of what was done, from which the status, Undo and Save are derived.

The record itself is `Simulation.actions`, which Save writes to a file. `History` watches those
actions take effect and lists them as entries. The status line describes the last entries, and Undo
takes them back.
"""

from hexsim.web.history.recorder import History

__all__ = ["History"]
