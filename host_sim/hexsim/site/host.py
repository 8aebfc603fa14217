"""Runs in a site's worker, and does for the page what the server of `hextiles play` does."""

import contextlib
import json
import re
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

from hexsim.inputs.catalogue import Choice, spell
from hexsim.inputs.errors import InputError
from hexsim.inputs.layouts import draw_layout, parse_layout
from hexsim.inputs.scenario import Scenario
from hexsim.inputs.textfile import decode
from hexsim.site.lint import find_warnings
from hexsim.site.workspace import Workspace
from hexsim.solver.advice import level_named
from hexsim.web.opponent.executors import InlineExecutor
from hexsim.web.session.client import Client
from hexsim.web.session.frames import FrameLoop, FrameSender
from hexsim.web.session.library import GameVersion
from hexsim.web.session.scenario_files import open_scenario, save_table
from hexsim.web.session.table_session import Session

_MOST_LINES = 200  # Of the lines printed between two frames, the page gets the last so many.
_LONGEST_LINE = 500


class SiteFrameLoop(FrameLoop):
    def _check_file(self) -> None:
        """Do nothing, since on a site the editor says when a file has changed."""


class Host:
    def __init__(self, say: Callable[[str], None], games: str, wishes: str, seed: int) -> None:
        """`say` sends a message to the page.

        `games` is the content of site.json, to which the page adds the visitor's `drafts` and
        `last_played`. `wishes` is JSON too, and holds the layout, game, options and seats that the
        page's link asks for.
        """
        self._send = say
        self._printed: deque[tuple[int, int, str]] = deque(maxlen=_MOST_LINES)
        self._sent_version: GameVersion | None = None
        self._link_error = ""
        site = json.loads(games)
        scenario = Scenario(parse_layout("3x3"), [], Choice(), seed=seed)
        self.session = Session(scenario, sample=Path(site["templates"][0]), on_print=self._print)
        self._workspace = Workspace()
        self._load_games(site, site["files"] | site.get("drafts", {}))
        self._lay_first_table(json.loads(wishes), site.get("last_played"))
        self.session.begin_history_here()
        self._client = Client(self.session)

    async def run(self) -> None:
        frame_loop = SiteFrameLoop(self.session)
        frame_loop.senders.add(FrameSender(self._client, self.send_frame))
        await frame_loop.run()

    async def send_frame(self, frame: str) -> None:
        """Send a frame, then what only a site has: the source in play and the printed lines."""
        self._send(frame)
        if self._link_error:
            self._send(json.dumps({"refused": self._link_error}))
            self._link_error = ""
        if (version := self.session.version_in_play()) is not self._sent_version:
            self._sent_version = version
            source = version and self._workspace.describe(version.source)
            self._send(json.dumps({"source": source}))
        if self._printed:
            self._send(json.dumps({"printed": list(self._printed)}))
            self._printed.clear()

    def hear(self, text: str) -> None:
        """Act on a message from the page, as the server does with one from its WebSocket."""
        try:
            self._client.handle(text)
        except InputError as error:
            self._send(json.dumps({"refused": str(error)}))

    async def answer(self, job: str, name: str, wishes: str, data: bytes) -> str:
        """Handle a request from the page, as the server does with a POST.

        `job` is "save", "open", "link", "decode", "lint", "store" or "run". Returns a JSON pair:
        whether the job was done, and its result or else the reason why not.
        """
        text = ""
        try:
            if job == "save":
                text = await save_table(self.session, InlineExecutor())
            elif job == "open":
                await open_scenario(self.session, InlineExecutor(), name, data)
            elif job == "link":
                text = json.dumps(self._describe_table())
            elif job == "decode":
                text = decode(data, name)
            elif job == "lint":
                text = json.dumps(find_warnings(data.decode()))
            else:
                self._store(json.loads(data))
                if job == "run":
                    self._play(name, json.loads(wishes))
        except InputError as error:
            return json.dumps([False, str(error)])
        return json.dumps([True, text])

    def _print(self, tile: int, now_ms: float, line: str) -> None:
        self._printed.append((tile, round(now_ms), line[:_LONGEST_LINE]))

    def _load_games(self, site: dict[str, Any], edited: dict[str, str]) -> None:
        """Load the site's games, then the visitor's edits. A broken edit leaves the original."""
        for files in [site["files"], edited] if edited != site["files"] else [edited]:
            self._store(files)
            for name in site["games"]:
                with contextlib.suppress(InputError):
                    self.session.load_game(Path(name))

    def _store(self, files: dict[str, str]) -> None:
        self._workspace.write(files)
        self.session.library.set_trusted(self._workspace.paths)

    def _lay_first_table(self, asked: dict[str, Any], last_played: str | None) -> None:
        offer = self.session.offer
        # If this fails, the editor will say that the table is not playing its text.
        with contextlib.suppress(InputError):
            if last_played and not asked:
                return self._play(last_played, {})
        try:
            if file := asked.get("file"):
                return self._play(file, asked)
            if offer.path or asked:
                self._lay(({"game": offer.games[-1].name} if offer.path else {}) | asked)
        except InputError as error:
            self._link_error = f"This link cannot be followed: {error}"
        return None

    def _play(self, name: str, asked: dict[str, Any]) -> None:
        version = self.session.version_in_play()
        path = self._workspace.game_that_uses(name, version.path if version else None)
        if asked:
            self._lay(asked | {"game": self.session.load_game(path).game.name})
        else:
            self.session.play_file(path)

    def _lay(self, asked: dict[str, Any]) -> None:
        level = level_named(asked.get("level", self.session.computer.level))
        self.session.start(
            asked.get("game", Choice().game.name),
            asked.get("options", {}),
            parse_layout(asked.get("layout", "3x3")),
            _players(asked.get("computer", [])),
            asked.get("skill", "best"),
        )
        seats = {seat for seat in _players(asked.get("solver", [])) if isinstance(seat, int)}
        self.session.computer.take_seats(seats, level)

    def _describe_table(self) -> dict[str, Any]:
        """What a link must carry to lay this table again."""
        session = self.session
        choice, version = session.playing(), session.version_in_play()
        return {
            "layout": draw_layout(sorted(session.main_places(), key=lambda place: place[::-1])),
            "game": choice.game.name,
            "options": {name: spell(value) for name, value in choice.changed_options.items()},
            "computer": choice.seats,
            "skill": choice.skill,
            "solver": sorted(session.computer.players),
            "level": session.computer.level,
            "source": version and self._workspace.describe(version.source),
        }


def _players(texts: list[str]) -> list[int | str]:
    """Text that is no player's number is kept, so that an error can quote it."""
    return [int(text) if re.fullmatch("[1-9]", text) else text for text in texts]
