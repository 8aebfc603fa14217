"""Carries out a scenario's steps on simulated tiles, or plays one copy of a game without any."""
