"""A translation prints what the C++ does on an AVR. Each printed.txt was recorded on simavr."""

import os
import subprocess

import pytest

from hexsim.blinks import without_origins
from hextools.deploy.inline_constants import rewrite_game
from hextools.replay.launch import copy_core, rewrite_core
from tests import toolchain
from tests.blinks.avr import printed_on_avr
from tests.blinks.harness import PROGRAMS, printed_by, python_at, python_of
from tests.blinks.random_programs import random_program

each_program = pytest.mark.parametrize("program", sorted(PROGRAMS.iterdir()), ids=lambda p: p.name)
SEEDS = range(int(os.environ.get("HEXTILES_RANDOM_SKETCHES", "20")))


def expected(program):
    return (program / "printed.txt").read_text().splitlines()


@each_program
def test_a_translation_prints_what_the_avr_does(program):
    assert printed_by(python_at(program)) == expected(program)


@pytest.fixture(scope="module")
def core(tmp_path_factory):
    """A folder with the core as a deploy would write it."""
    folder = tmp_path_factory.mktemp("core")
    copy_core(folder)
    rewrite_core(folder)
    return folder


@each_program
def test_a_translation_prints_the_same_on_micropython(program, core):
    start = f"from hexcore.api import Board\n{program.name.title()}(Board()).start()\n"
    (core / "game.py").write_text(rewrite_game(without_origins(python_at(program)) + start))
    command = [toolchain.micropython(), "game.py"]
    ran = subprocess.run(command, cwd=core, capture_output=True, text=True)
    assert (ran.stdout.splitlines(), ran.stderr) == (expected(program), "")


@pytest.mark.slow
@each_program
def test_each_printed_txt_is_what_the_avr_prints(program, tmp_path):
    assert printed_on_avr(program, tmp_path) == expected(program)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_program_prints_what_the_avr_does(seed, tmp_path):
    source = random_program(seed)
    sketch = tmp_path / "random" / "random.ino"
    sketch.parent.mkdir()
    sketch.write_text(source)
    on_avr = printed_on_avr(sketch, tmp_path, ["-fwrapv"])
    assert len(on_avr) >= 16
    assert printed_by(python_of(source)) == on_avr


def test_a_function_with_a_default_argument_may_be_used_before_it_is_defined():
    source = """#include "Serial.h"
    ServicePortSerial out;
    void loop() { out.println(later(1) + later(2, 3) + twice(100)); }
    struct Late { int x; };
    int later(int a, int b = 20) { return a + b; }
    template <class T> T twice(T x) { return x + x; }
    """
    assert printed_by(python_of(source)) == ["226"]
