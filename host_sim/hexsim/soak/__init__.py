"""Plays random games under faults, ends the faults, and then demands that the tiles agree.

`seed_run` runs one seed, `chaos` injects the faults, and `watch` checks what must hold at every
instant. `guarantees`, `menus`, `waking`, `chatter` and `deploys` check board games, the menu,
sleep, live games and updates.
"""
