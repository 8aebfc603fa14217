"""The protocol by which tiles agree on one map and one game. It has no buttons and no lights.

Every tile holds a replica of the whole game, and no tile is in charge. Neighbours exchange a hash
of what they hold. A tile that is a few moves behind is sent those moves, and any other difference
is repaired by fetching the winning state whole. docs/protocol.md gives the bytes and the rules.

Start with `node`, which holds the parts, and with the state tables in `states` and `rearranging`.
"""
