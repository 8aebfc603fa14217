"""Replays a recorded cluster on both builds of MicroPython, perhaps with a bug planted."""

from hextools.replay.launch import play_folder, play_on_wasm, prepare_folder, unix_command
from hextools.replay.wasm import wasm_command
from tests import toolchain

RUNTIMES = ("unix", "wasm")  # Their small integers have 63 and 31 bits.


def plant(folder, file, old, new):
    """Change one file in a copy of the core."""
    path = folder / "hexcore" / file
    source = path.read_text()
    assert old in source, f"{file} no longer holds {old!r}"
    path.write_text(source.replace(old, new))


def replay_on(runtime, recorder, folder, game_file=None, bug=None):
    prepare_folder(recorder, folder, game_file)
    if bug:
        plant(folder, *bug)
    if runtime == "unix":
        return play_folder(unix_command(toolchain.micropython()), folder)
    return play_on_wasm(wasm_command(toolchain.micropython_wasm(), toolchain.node()), folder)
