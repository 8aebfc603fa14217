"""Random games under faults, then healing, then a demand for agreement.

`trial` runs one seed, `chaos` does the damage and `watch` holds the tiles to their guarantees.
`promises` adds what families do to a board game, and `chatter` what live games say.
"""
