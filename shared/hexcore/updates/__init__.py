"""Passes games and firmware from tile to tile, as docs/updates.md describes.

Start with `advertiser`, which is always loaded. It loads `transfers`, and through that the rest,
only while there is work for them, because loaded code takes up heap.
"""
