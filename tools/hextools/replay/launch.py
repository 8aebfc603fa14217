"""Gathers a recording with the files that it needs, and has MicroPython play it."""

import json
import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import hexcore
from hexsim.inputs.errors import InputError
from hexsim.inputs.gamefile import read_helpers, read_source
from hextools.deploy.firmware import path_on_tile
from hextools.deploy.inline_constants import rewrite_firmware, rewrite_game
from hextools.replay.recorder import Recorder
from hextools.replay.wasm import MAIN_FILE, wasm_command, with_lines_noted

GAME_MODULE = "own_game"  # What a maker's file is called in a replay, and so in its traceback.


@dataclass(frozen=True)
class Verdict:
    failure: str | None  # None if every tile behaved as on CPython, with no allocation.
    traceback: str | None
    tile: int | None  # The number of the tile that failed.
    steps: int
    frames: int
    took_us: int = 0


def find_micropython() -> str | None:
    """The unix port: as HEXTILES_MICROPYTHON names it, on the PATH, or as the tests install it."""
    if named := os.environ.get("HEXTILES_MICROPYTHON"):
        return shutil.which(named)
    checkout = Path(__file__).parents[3]
    return shutil.which("micropython") or shutil.which(
        checkout / ".tools/micropython/bin/micropython"
    )


def without_emitters(source: str) -> str:
    """The same code, to be run as plain bytecode."""
    return source.replace("@micropython.viper", "").replace("@micropython.native", "")


def copy_core(folder: Path) -> None:
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(hexcore.__file__).parent, folder / "hexcore", ignore=ignore)


def rewrite_core(folder: Path) -> None:
    """Make the copies in this folder what a deploy would put on a tile."""
    for path in (*folder.glob("hexcore/**/*.py"), *folder.glob("hextools/**/*.py")):
        text = path.read_text("utf-8")
        path.unlink()
        if name := path_on_tile(path.relative_to(folder)):
            (folder / name).write_text(rewrite_firmware(name, text), encoding="utf-8")


def prepare_folder(
    recorder: Recorder, folder: Path, game_file: Path | None = None, locks_heap: bool = True
) -> None:
    """Fill a folder so that running its `start.py` plays the recording."""
    copy_core(folder)
    package = folder / "hextools" / "replay"
    package.mkdir(parents=True)
    for name in ("player.py", "trace.py"):
        shutil.copy(Path(__file__).with_name(name), package)
    texts = {}
    if game_file:
        source = read_source(game_file)
        texts = {GAME_MODULE: source} | read_helpers(game_file, source)
    for name, text in texts.items():
        (folder / f"{name}.py").write_text(rewrite_game(text), encoding="utf-8")
    recorder.save(folder / "trace.bin")
    (folder / "start.py").write_text(
        f"from hextools.replay.player import main\nmain('.', {list(texts)!r}, {locks_heap})\n"
    )


def play_folder(command: list[str], folder: Path) -> Verdict:
    rewrite_core(folder)
    return _run(command, folder)


def play_on_wasm(command: list[str], folder: Path) -> Verdict:
    for path in folder.rglob("*.py"):  # That build cannot compile to machine code.
        path.write_text(without_emitters(path.read_text("utf-8")), "utf-8")
    return play_folder(command, folder)


def _run(command: list[str], folder: Path) -> Verdict:
    done = subprocess.run(
        command, cwd=folder, input="", capture_output=True, encoding="utf-8", errors="replace"
    )
    try:
        return Verdict(**json.loads(done.stdout.splitlines()[-1]))
    except (IndexError, ValueError, TypeError):
        said = (done.stdout + done.stderr).strip()[-500:] or f"exit code {done.returncode}"
        raise InputError(
            f"{command[0]} could not run the core. Use MicroPython 1.28 or later. It said: {said}"
        ) from None


def unix_command(micropython: str) -> list[str]:
    return [micropython, "-X", "heapsize=64M", "start.py"]


def replay(
    recorder: Recorder, micropython: str, game_file: Path | None = None, locks_heap: bool = True
) -> Verdict:
    """`micropython` is the unix port, or the main file of the WebAssembly build."""
    micropython = os.path.abspath(micropython)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        prepare_folder(recorder, folder, game_file, locks_heap)
        if not micropython.endswith(MAIN_FILE):
            return play_folder(unix_command(micropython), folder)
        verdict = play_on_wasm(wasm_command(micropython), folder)
        # If the traceback names no line, play again with a game that notes its own line.
        if verdict.failure and game_file and 'File "' not in (verdict.traceback or ""):
            for path in folder.glob("*.py"):
                path.write_text(with_lines_noted(path.read_text("utf-8"), path.name), "utf-8")
            verdict = _run(wasm_command(micropython), folder)
        return verdict
