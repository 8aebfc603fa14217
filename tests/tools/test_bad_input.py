"""No input hangs a command or ends in a traceback."""

import os
import resource
import signal
import subprocess
import sys
from importlib import resources
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexsim.inputs.scenario import load_scenario
from hextools.cli import build_parser, main
from tests.release.surface import flags

COMMAND = [sys.executable, "-m", "hextools"]
PLAIN = 'layout = "3x3"\nsteps = ["click 1"]\n'
TEMPLATE = resources.files("hextools.maker").joinpath("template.py").read_text()
APPLY = "def apply(self, cell: int, move: int) -> None:\n"


@pytest.fixture(autouse=True)
def plain_scenario(workshop):
    Path("x.toml").write_text(PLAIN)


def capped(*arguments, **how):
    """Runs with 20 s of processor time and 1 GB."""

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))

    how = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "preexec_fn": cap} | how
    done = subprocess.run([*COMMAND, *arguments], text=True, timeout=300, **how)
    assert "Traceback" not in done.stderr
    return done


def endless_game():
    text = TEMPLATE.replace(APPLY, f"{APPLY}        while cell < 999: pass\n")
    Path("stuck.py").write_text(text)
    return text.split("\n").index("        while cell < 999: pass") + 1


@pytest.mark.parametrize(
    "command",
    [
        *("run x.toml", "solve 3x3 --time-limit 1", "soak --runs 3 --jobs 2"),
        pytest.param("bench", marks=pytest.mark.slow),
    ],
)
def test_a_loop_with_no_end_is_stopped_and_named(command):
    line = endless_game()
    done = capped(*command.split(), "--game", "stuck.py")
    assert done.returncode in (1, 2)
    assert f"stuck.py, line {line}" in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{PLAIN}[expect]\nturn{'.a' * 30_000}=1", "line 4"),
        (f"{PLAIN}[expect]\nturn{'.a' * 3000}=1", "line 4"),
        (f"{PLAIN}dice = {'[' * 3000}", "deep"),
        ('layout = "3x3"\nsteps = ["at 9999999999"]', "day"),
        ('layout = "3x3"\nsteps = ["wait 80000000", "wait 80000000"]', "day"),
        (f"{PLAIN}seed = 0x{'f' * 5000}", "100 digits"),
    ],
    ids=["30,000 dots", "3,000 dots", "nesting", "at", "many waits", "seed"],
)
def test_a_scenario_past_a_limit_is_refused_quickly(text, words):
    Path("x.toml").write_text(text)
    done = capped("run", "x.toml")
    assert done.returncode == 2 and words in done.stderr and len(done.stderr) < 400


@pytest.mark.parametrize(
    "command", ["soak --runs 99999999999999999999", "deploy --uf2 ~nouser/x.uf2"]
)
def test_a_flag_past_a_limit_is_refused(command):
    assert capped(*command.split()).returncode == 2


def test_a_closed_pipe_exits_141_with_no_message():
    reading, writing = os.pipe()
    os.close(reading)
    done = capped("run", "x.toml", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_a_full_disk_and_a_closed_stdout_are_explained():
    with open("/dev/full", "w") as full:
        done = capped("run", "x.toml", stdout=full)
    assert done.returncode == 2 and "No space left" in done.stderr
    done = capped("run", "x.toml", preexec_fn=lambda: os.close(1))
    assert done.returncode == 2 and "stdout cannot be written" in done.stderr


def test_ctrl_c_while_the_program_is_still_loading_exits_130_with_no_message():
    interrupt = (
        "import os, runpy, signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"  # A background job has none.
        "sys.addaudithook(lambda event, args: event == 'import' and args[0].startswith('hexsim')"
        f" and os.kill(os.getpid(), {int(signal.SIGINT)}))\n"
        "runpy.run_module('hextools', run_name='__main__')"
    )
    done = subprocess.run([sys.executable, "-c", interrupt, "run", "x.toml"], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


def test_paths_typed_the_windows_way_are_read_as_meant():
    for name, text in (("games/mine.py", TEMPLATE), ("boards/tri.txt", "  O\n O O\nO O O")):
        Path(name).parent.mkdir()
        Path(name).write_text(text)
    Path("x.toml").write_text('game = "games\\mine.py"\nlayout = "boards\\tri.txt"\nsteps = []')
    scenario = load_scenario(Path("x.toml"))
    assert (scenario.choice.path.name, len(scenario.layout)) == ("mine.py", 6)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("solve 3x3 --game tictactwo --points 3 --time-limit 0.1", "scoring"),
        ("solve 3x3 --length 4 --option length=3", "length"),
    ],
)
def test_a_flag_that_does_nothing_gets_a_warning(command, words, capsys):
    main(command.split())
    warning = capsys.readouterr().err
    assert "warning" in warning and words in warning


def test_messages_blame_the_true_cause(capsys):
    assert main(["run", "x.toml", "--loss", "1"]) == 1
    assert "no way to win" not in "".join(capsys.readouterr())
    assert main(["run", "x.toml", "--game", "nope"]) == 2
    message = capsys.readouterr().err
    assert "--game" in message and "x.toml" not in message


ODD = [
    *(
        "",
        " ",
        "-1",
        "0",
        "1",
        "1e999",
        "nan",
        "inf",
        "9" * 5000,
        "0x10",
        "١٢",
        "\udcff",
        "=",
        "a=b",
    ),
    *(
        "x.toml",
        "empty",
        "binary",
        "binary.py",
        "folder",
        "folder.py",
        "loop",
        "~nouser/x",
        "a" * 300,
    ),
    *("3x3", "0x0", "99x99", "hex8", "tictactwo", "puddle", "length=9", "%s{}", "O O\nO"),
]
# If a command accepts the odd arguments, these keep its work short or stop it before it begins.
QUICK = {
    "soak": ["--runs", "1", "--jobs", "1"],
    "solve": ["--time-limit", "0.05"],
    "check": ["--games", "1"],
    "bench": ["--compare", "binary"],
    "play": ["--no-browser", "--host", "127.0.0.1", "--length", "9"],
    **{name: ["--port", "folder"] for name in ("deploy", "selftest", "status")},
}
FLAGS = flags(build_parser())


@pytest.mark.parametrize(
    "command", [pytest.param(c, marks=[pytest.mark.slow] * (c == "site")) for c in FLAGS]
)
def test_odd_flags_and_files_end_in_a_documented_way(command, capsys):
    sys.stderr.reconfigure(errors="backslashreplace")  # As Python's own does, unlike pytest's.
    Path("empty").touch()
    Path("loop").symlink_to("loop")
    for name in ("binary", "binary.py"):
        Path(name).write_bytes(bytes(range(256)))
    for name in ("folder", "folder.py"):
        Path(name).mkdir()
    # These would wait for ever, or open real ports and pins.
    left_out = ("--each", "--all", "--port", "--host", "--neopixel")
    names = st.sampled_from([flag for flag in FLAGS[command] if flag not in left_out])

    @settings(max_examples=60)
    @given(
        st.lists(st.sampled_from(ODD), max_size=1),
        st.lists(st.tuples(names, st.sampled_from(ODD)), max_size=2),
    )
    def attempt(words, pairs):
        arguments = [command, *words, *(f"{flag}={value}" for flag, value in pairs)]
        try:
            code = main([*arguments, *QUICK.get(command, [])])
        except SystemExit as stop:
            code = stop.code
        complaint = capsys.readouterr().err  # Always read, so that none is left for the next.
        assert code in (0, 1, 2)
        assert code != 2 or complaint

    attempt()
