"""Numbers, time, chance and coordinates. It knows nothing of games or frames."""
