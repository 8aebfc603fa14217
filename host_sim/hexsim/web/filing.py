"""What the page's Save and Open do, whoever carries the request."""

import asyncio
from concurrent.futures import Executor

from hexsim.inputs.errors import InputError, quoted
from hexsim.inputs.textfile import MAX_FILE_BYTES, decode
from hexsim.web.room import Room
from hexsim.web.saving import Recording
from hexsim.web.stream import FRAME_S

_REST_FRAMES = 90  # How long saving waits for the tiles to come to rest.


async def save_table(room: Room, aside: Executor) -> str:
    """The slow part is done `aside`, so that the table goes on."""
    for _frame in range(_REST_FRAMES):
        if room.crash or room.pace.paused or room.live.quiet:
            break
        await asyncio.sleep(FRAME_S)
    recording = Recording.of(room.live, crashed=bool(room.crash))
    return await asyncio.wrap_future(aside.submit(recording.to_text))


async def open_scenario(room: Room, aside: Executor, name: str, data: bytes | None) -> None:
    """`data` is None if there was too much of it to take in."""
    name = quoted(name)[1:-1]
    if data is None:
        raise InputError(f"{name} is over the limit of {MAX_FILE_BYTES:,} bytes.")
    reading = aside.submit(room.read_scenario, decode(data, name), name)
    room.watch(await asyncio.wrap_future(reading), name)
