"""Frames, and the timing of one face. It knows nothing of what a frame means."""
