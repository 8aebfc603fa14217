"""A mistake that does not stop an AVR does not stop a game, and is reported with its line."""

import pytest

from hexsim.blinks import origin
from hexsim.blinks.findings import watching
from tests.blinks.harness import python_of, started

GLOBALS = """
byte bytes[3] = {1, 2, 3}, after = 7, seen = 9, *nowhere; int grid[2][2]; Timer timers[2];
struct Packed { byte a[2], b; } packed; byte *escape = packed.a, pointed[2], *into = pointed;
int five = 5, zero; float half = 0.5; unsigned long wide = 100000;
"""


def run(statement):
    python = python_of(f"{GLOBALS}void loop() {{\n{statement}\n}}")
    with watching() as found:
        game = started(python)
        game.tick(20)
        game.tick(20)
    warnings = [(origin(python, line)[1], text) for line, text in found.warnings(python)]
    return game.facts(), warnings, found.allocates


@pytest.mark.parametrize(
    ("statement", "words", "seen"),
    [
        ("seen = bytes[five];", "the index 5 is out of range, as there are only 3", 0),
        ("bytes[five - 2] = 1; seen = bytes[five - 2];", "the index 3 is", 0),
        ("seen = bytes[zero - 1];", "the index -1 is", 0),
        ("grid[five][1] = 4;", "the index 5 is", 9),
        ("timers[five].set(1);", "the index 5 is", 9),
        ("packed.a[five - 3] = 4; seen = packed.b;", "the index 2 is", 4),
        ("pointed[five] = 4;", "the index 5 is", 9),
        ("setColorOnFace(RED, five + 1);", "the index 6 is out of range, as there are only 6", 9),
        ("seen = isValueReceivedOnFaceExpired(-five);", "the index 251 is", 1),
        ("into[2] = 1; seen = into[2];", "a pointer is null or out of range", 0),
        ("seen = *nowhere;", "a pointer is null", 0),
        ("seen = five / zero;", "divides by zero", 255),
        ("seen = five % zero;", "divides by zero", 5),
        ("seen = 1 << five * 4;", "shifts 16 bits by 20 places", 0),
    ],
)
def test_a_mistake_is_reported_once_and_harms_no_other_variable(statement, words, seen):
    facts, [(line, message)], allocates = run(statement)
    assert (line, words in message, allocates) == (6, True, False), message
    assert (facts["seen"], facts["bytes"], facts["after"]) == (seen, [1, 2, 3], 7)


@pytest.mark.parametrize(
    ("statement", "words", "allocates"),
    [
        ("seen = half * half + half;", "floating point allocates up to about 64 bytes", True),
        (
            "if (zero) seen = half * half;",
            "floating point allocates about 32 bytes for each",
            False,
        ),
        ("wide = ~wide;", "a number of 2**30 or more allocates up to about 64 bytes", True),
    ],
)
def test_floats_and_large_numbers_are_reported_with_their_cost(statement, words, allocates):
    _, [(line, message)], does_allocate = run(statement)
    assert (line, words in message, does_allocate) == (6, True, allocates), message


def test_a_correct_sketch_has_no_findings():
    assert run("seen = bytes[five - 3] + into[1] + wide / five;")[1:] == ([], False)
