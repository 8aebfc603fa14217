"""The types of the flags that take a whole number."""

import argparse
from collections.abc import Callable

from hexsim.inputs.errors import quoted
from hexsim.inputs.toml import MAX_DIGITS


def _whole(text: str) -> int | None:
    try:
        return int(text) if len(text) <= MAX_DIGITS else None
    except ValueError:
        return None


def seed(text: str) -> int:
    number = _whole(text)
    if number is None:
        raise argparse.ArgumentTypeError(
            f"{quoted(text)} is not a whole number of up to {MAX_DIGITS} digits"
        )
    return number


def at_most(high: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        number = _whole(text)
        if number is None or number > high:
            raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number up to {high:,}")
        return number

    return count
