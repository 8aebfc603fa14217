"""Gathers the `state` part of a frame: all that a page shows of a table except its lights."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from hexsim.inputs.layouts import pieces
from hexsim.inputs.steps import FAULT_VERBS
from hexsim.reports.outcome import wanted_places
from hexsim.web.views.status import StatusLine, status_of, why_no_hint
from hexsim.web.views.table import describe_game, describe_tiles

if TYPE_CHECKING:
    from hexsim.web.session.table_session import Session

_BRIEF_DISAGREEMENT_MS = 700  # A shorter disagreement is only a move on its way.


class PageState:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self._agreed_ms: int | None = None
        self._game: dict[str, Any] | None = None  # As last described, for when no tile is on.

    def note_agreement(self) -> None:
        self._agreed_ms = self._session.sim.now_ms

    def describe(self) -> dict[str, Any]:
        session = self._session
        sim, computer, playback = session.sim, session.computer, session.playback
        from_game = session.guarded(self._ask_game, None) or {
            "tiles": describe_tiles(sim, with_claims=False),
            "status": "The table has stopped.",
            "named": (),
            "wanted": [],
            "can_hint": False,
        }
        return from_game | {
            "table": session.tables,
            "game": self._game,
            "can_undo": session.can_undo(),
            "replayed": session.undoing and session.undoing.replayed_share,
            "ready": self._agreed_ms is not None,
            "agreed": sim.now_ms - (self._agreed_ms or 0) < _BRIEF_DISAGREEMENT_MS,
            "settled": not (session.crash or session.undoing) and sim.runner.agreement.holds,
            "pieces": len(pieces(tile.place for tile in sim.tiles)),
            "error": session.file_error or session.crash,
            "notice": session.notice,
            "paused": session.pace.paused,
            "speed": session.pace.speed,
            **{verb: round(100 * getattr(sim.table.faults, verb)) for verb in FAULT_VERBS},
            "computer": {
                "players": sorted(computer.players),
                "seats": sorted(computer.seats),  # Those that its button gives it.
                "level": computer.level,
                "thinking": computer.has_turn or computer.hint_wanted,
            },
            "hint": computer.hint and asdict(computer.hint),
            "watching": playback and [playback.name, playback.begun, playback.total],
        }

    def _ask_game(self) -> dict[str, Any]:
        """The parts of the state that need a call into the game, which may raise anything."""
        session = self._session
        sim = session.sim
        piece = sim.main_piece()
        status, wanted = StatusLine("The tiles are starting."), []
        if piece:
            self._game = describe_game(piece[0])
            if self._agreed_ms is None and not self._game["moves"]:
                loss = sim.table.faults.loss
                reason = f" The workbench is losing {loss:.0%} of their datagrams." if loss else ""
                status = StatusLine(f"The tiles are finding each other.{reason}")
            else:
                origin_q, origin_r = sim.table.origin
                wanted = [(q - origin_q, r - origin_r) for q, r in wanted_places(piece)]
                status = status_of(session.history, piece[0], session.computer, len(wanted))
        version = session.version_in_play()
        if version and session.library.is_outdated(version):
            warning = f"This is an older version of {version.path.name}. Restart plays the newest."
            status = replace(status, text=f"{status.text} {warning}")
        return {
            "tiles": describe_tiles(sim),
            "status": status.text,
            "named": status.named,
            "wanted": wanted,
            "can_hint": why_no_hint(sim, session.computer) is None,
        }
