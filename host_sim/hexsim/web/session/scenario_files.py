"""What the page's Save and Open do, for the local server and for a site alike."""

import asyncio
from concurrent.futures import Executor

from hexsim.inputs.errors import InputError, quoted
from hexsim.inputs.shell import shell_word
from hexsim.inputs.textfile import MAX_FILE_BYTES, decode
from hexsim.web.history.saving import Recording
from hexsim.web.session.frames import FRAME_S
from hexsim.web.session.table_session import Session

_REST_FRAMES = 90  # How long saving waits for the tiles to come to rest.


async def save_table(session: Session, executor: Executor) -> str:
    """The table as a scenario file, once the tiles are at rest or the wait for that has run out.

    The trial run is done by the executor, so that the table keeps running meanwhile.
    """
    for _frame in range(_REST_FRAMES):
        is_still = session.crash or session.pace.paused or session.sim.is_waiting_for_a_person
        if is_still and not session.undoing:
            break
        await asyncio.sleep(FRAME_S)
    return await asyncio.wrap_future(executor.submit(record(session).to_text))


def record(session: Session) -> Recording:
    sim = session.sim
    version = session.library.version_of(sim.start.choice.game)
    own_game = version.source if version else None
    recording = session.guarded(lambda: Recording.of(sim, own_game=own_game), None)
    return recording or Recording.of(sim, crashed=True, own_game=own_game)


async def open_scenario(
    session: Session, executor: Executor, name: str, data: bytes | None
) -> None:
    """Play an uploaded scenario. `data` is None if the upload was over the size limit."""
    name = quoted(name)[1:-1]
    if data is None:
        raise InputError(f"{name} is over the limit of {MAX_FILE_BYTES:,} bytes.")
    if name.lower().endswith((".py", ".ino")):
        raise InputError(
            f"{name} is a game, and this server runs only the game that it was started with. "
            f"To play it, run: hextiles play --game {shell_word(name)}"
        )
    reading = executor.submit(session.read_scenario, decode(data, name), name)
    session.watch(await asyncio.wrap_future(reading), name)
