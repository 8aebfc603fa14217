"""The routes: the page's files, its WebSocket, Save and Open. Other origins are refused."""

import asyncio
import contextlib
import ipaddress
import json
import re
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler

from hexsim.inputs.errors import InputError
from hexsim.inputs.textfile import MAX_FILE_BYTES
from hexsim.web.session.client import MAX_MESSAGE_BYTES, Client
from hexsim.web.session.frames import FrameLoop, FrameSender
from hexsim.web.session.scenario_files import open_scenario, save_table

PAGE = Path(__file__).parents[1] / "page"

# Not `mimetypes`: on Windows it reads the registry, which may call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
# The hosts that a Content-Security-Policy can name. It cannot name an IPv6 address.
_POLICY_HOST = re.compile(r"[a-z0-9.-]+(:[0-9]+)?")
_HEADERS = {
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Server:
    def __init__(self, frame_loop: FrameLoop, host: str) -> None:
        self._frame_loop = frame_loop
        self._session = frame_loop.session
        self._host = host.lower()
        self._files = {
            path.relative_to(PAGE).as_posix(): path
            for path in PAGE.rglob("*.*")
            if path.suffix in _TYPES
        }
        self._sockets: set[web.WebSocketResponse] = set()
        self._executor = ThreadPoolExecutor()

    def make_app(self) -> web.Application:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            self._check_sender(request)
            try:
                return await handler(request)
            except InputError as error:
                raise web.HTTPBadRequest(text=str(error)) from None

        app = web.Application(middlewares=[guard], client_max_size=MAX_FILE_BYTES + 1)
        app.router.add_get("/socket", self._socket)
        app.router.add_post("/save", self._save)
        app.router.add_post("/open", self._open)
        app.router.add_get("/{name:.*}", self._file)
        app.on_response_prepare.append(self._add_headers)
        app.on_shutdown.append(self._close_sockets)
        app.cleanup_ctx.append(self._run_frame_loop)
        return app

    def _check_sender(self, request: web.Request) -> None:
        """Refuse a request that does not come from the table's own page.

        Any web site can make a browser call this server, which the Origin header reveals. A site
        can also point a host name of its own at this computer (DNS rebinding), which the Host
        header reveals.
        """
        host = request.headers.get("Host", "").lower()
        if not self._is_allowed_host(host):
            raise web.HTTPForbidden(text="Open the address that hextiles play printed.")
        if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
            raise web.HTTPForbidden(text="Only the table's own page may use it.")

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        """The policy names the WebSocket, because older Safari does not count it as 'self'."""
        host = request.headers.get("Host", "").lower()
        socket = (
            f" ws://{host}" if self._is_allowed_host(host) and _POLICY_HOST.fullmatch(host) else ""
        )
        response.headers.update(_HEADERS)
        response.headers["Content-Security-Policy"] = (
            f"default-src 'self'; connect-src 'self'{socket}; "
            "base-uri 'none'; frame-ancestors 'none'"
        )

    def _is_allowed_host(self, host: str) -> bool:
        name, colon, port = host.rpartition(":")
        name = (name if colon and port.isdigit() else host).strip("[]")
        try:
            return ipaddress.ip_address(name).is_loopback or not is_loopback(self._host)
        except ValueError:
            return name in ("localhost", self._host)

    async def _run_frame_loop(self, _: web.Application) -> AsyncIterator[None]:
        task = asyncio.create_task(self._frame_loop.run())
        yield
        task.cancel()
        self._executor.shutdown(wait=False)
        # Wait for the solver's pool, since a half-closed one can raise an error as Python exits.
        self._session.computer.close(wait=True)
        with contextlib.suppress(asyncio.CancelledError):
            await task

    async def _file(self, request: web.Request) -> web.Response:
        path = self._files.get(request.match_info["name"] or "index.html")
        if not path:
            raise web.HTTPNotFound
        return web.Response(text=path.read_text("utf-8"), content_type=_TYPES[path.suffix])

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            max_msg_size=MAX_MESSAGE_BYTES, compress=False, heartbeat=30, timeout=1
        )
        await socket.prepare(request)
        client = Client(self._session)
        sender = FrameSender(client, socket.send_str)
        self._frame_loop.senders.add(sender)
        self._sockets.add(socket)
        try:
            async for message in socket:
                if message.type == WSMsgType.ERROR:
                    break
                try:
                    client.handle(message.data if message.type == WSMsgType.TEXT else "")
                except InputError as error:
                    with contextlib.suppress(ConnectionError):
                        await socket.send_str(json.dumps({"refused": str(error)}))
        finally:
            self._sockets.discard(socket)
            self._frame_loop.senders.discard(sender)
            client.leave()
        return socket

    async def _close_sockets(self, _: web.Application) -> None:
        await asyncio.gather(*(s.close(code=WSCloseCode.GOING_AWAY) for s in self._sockets))

    async def _save(self, _: web.Request) -> web.Response:
        text = await save_table(self._session, self._executor)
        return web.Response(text=text, content_type="application/toml")

    async def _open(self, request: web.Request) -> web.Response:
        try:
            data = await request.read()
        except web.HTTPRequestEntityTooLarge:
            data = None
        await open_scenario(
            self._session, self._executor, request.query.get("name", "scenario"), data
        )
        return web.Response(status=204)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
