"""What a deploy prints: a line for each tile, and on a terminal a bar while it works."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from hexcore.games import BUILT_IN
from hextools.deploy import install


class Display:
    def __init__(self) -> None:
        self._out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
        self._errors = Console(
            stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True
        )
        self._bars = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TextColumn("{task.fields[doing]}"),
            console=self._out,
            transient=True,
        )

    def __enter__(self) -> Self:
        if self._out.is_terminal:
            self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._out.is_terminal:
            self._bars.stop()

    @contextmanager
    def working_on(self, port: str) -> Iterator[install.Progress]:
        task = self._bars.add_task(port, total=None, doing="connecting")

        def show(doing: str, sent_bytes: int, total_bytes: int) -> None:
            self._bars.update(task, doing=doing, completed=sent_bytes, total=total_bytes or None)

        try:
            yield show
        finally:
            self._bars.remove_task(task)

    def say(self, words: str) -> None:
        self._out.print(words)

    def failed(self, where: str, error: Exception) -> None:
        self._errors.print(f"{where}: failed. {error}")

    def done(self, port: str, outcome: install.Outcome) -> None:
        self.say("\n  ".join([f"{port}: {_work(outcome)}", _state(outcome), *outcome.notes]))


def _work(outcome: install.Outcome) -> str:
    if outcome.is_dry_run and (outcome.firmware_changed or outcome.settings_changed):
        return (
            f"nothing was changed. A deploy would send {outcome.files_sent} of {outcome.files} "
            f"files ({outcome.bytes_sent / 1024:.1f} KB)."
        )
    if outcome.firmware_changed:
        return (
            f"deployed and verified; sent {outcome.files_sent} of {outcome.files} files "
            f"({outcome.bytes_sent / 1024:.1f} KB)."
        )
    return "settings changed." if outcome.settings_changed else "already up to date."


def _state(outcome: install.Outcome) -> str:
    settings = outcome.settings
    options = ", ".join(f"{name} {value}".lower() for name, value in settings.options.items())
    game = (settings.game or BUILT_IN[0].name) + (f" ({options})" if options else "")
    own = f" Your games: {', '.join(outcome.own_games)}." if outcome.own_games else ""
    verb = "Would play" if outcome.is_dry_run else "Plays"
    return f"{verb} {game} at {settings.baud} baud, brightness {settings.brightness}.{own}"
