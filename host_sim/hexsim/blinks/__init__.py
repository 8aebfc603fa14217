"""Translates a Blinks sketch into a live game in Python.

`reader` turns the C++ into a typed `tree`, `passes` lower that tree to what Python can express, and
`writer` prints it. The result runs on `hexcore.blinks`. Only `reader` needs libclang, and only a
worker process imports it.
"""

from hexsim.blinks.loading import translate_sketch
from hexsim.blinks.origins import origin, without_origins
from hexsim.blinks.sources import is_sketch, sketch_files, sketch_folder

__all__ = [
    "is_sketch",
    "origin",
    "sketch_files",
    "sketch_folder",
    "translate_sketch",
    "without_origins",
]
