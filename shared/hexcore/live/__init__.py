"""Real-time games, of which each tile runs its own copy. It is loaded only while one is chosen."""

from hexcore.live.game import LiveGame, Timer

__all__ = ["LiveGame", "Timer"]
