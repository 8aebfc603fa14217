"""Finds a port and serves a session on it until told to stop."""

import asyncio
import contextlib
import errno
import signal
from collections.abc import AsyncIterator, Callable

from aiohttp import web

from hexsim.inputs.errors import InputError, quoted
from hexsim.web.http.server import Server
from hexsim.web.session.frames import FrameLoop

USUAL_PORT = 8638
_WINDOWS_IN_USE = 10048


@contextlib.asynccontextmanager
async def serving(frame_loop: FrameLoop, host: str, port: int | None) -> AsyncIterator[str]:
    """Serve the table, and yield its URL. With no port, use the usual one or else any free one."""
    app = Server(frame_loop, host).make_app()
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await _listen(runner, host, USUAL_PORT if port is None else port)
        except InputError:
            if port is not None:
                raise
            await _listen(runner, host, 0)
        name = f"[{host}]" if ":" in host else host
        yield f"http://{name}:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()


async def serve_until_stopped(
    frame_loop: FrameLoop, host: str, port: int | None, on_ready: Callable[[str], None]
) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with contextlib.suppress(NotImplementedError):  # Windows raises KeyboardInterrupt instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with serving(frame_loop, host, port) as url:
        on_ready(url)
        await stop.wait()


async def _listen(runner: web.AppRunner, host: str, port: int) -> None:
    try:
        await web.TCPSite(runner, host, port).start()
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) in (errno.EADDRINUSE, _WINDOWS_IN_USE):
            raise InputError(
                f"port {port} is already in use, perhaps by another table. Stop that program, "
                "choose another port with --port, or leave --port out."
            ) from None
        reason = getattr(error, "strerror", None) or error
        raise InputError(
            f"cannot listen on {quoted(host)}, port {port}: {reason}. Check --host and --port."
        ) from None
