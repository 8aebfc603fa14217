"""A command's stdout and stderr: what happens when they cannot be written, and warnings."""

import contextlib
import errno
import io
import os
import sys
import warnings
from collections.abc import Iterator
from typing import Any

from hexsim.inputs.errors import GameWarning


class OutputLost(BaseException):
    """Stdout cannot be written. This is not an OSError, so that no library catches it."""

    def __init__(self, error: OSError) -> None:
        super().__init__(error.strerror)
        # Windows reports a closed pipe as an invalid argument.
        self.reader_gone = error.errno in (errno.EPIPE, errno.EINVAL)


class _Guard:
    def __init__(self, stream: Any, is_needed: bool) -> None:
        self._stream = stream
        self._is_needed = is_needed

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._guarding():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._guarding():
            self._stream.flush()

    @contextlib.contextmanager
    def _guarding(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Python flushes again on exit, and that must not fail.
            with contextlib.suppress(OSError), open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            if self._is_needed:
                raise OutputLost(error) from None


class _Closed(io.StringIO):
    def write(self, text: str) -> int:
        raise OSError(errno.EBADF, "it is closed")


@contextlib.contextmanager
def guarded_output() -> Iterator[None]:
    """A failure of stdout raises OutputLost. One of stderr is ignored: nobody could be told."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console can show every symbol.
    out: Any = _Guard(sys.stdout or _Closed(), True)
    errors: Any = _Guard(sys.stderr or _Closed(), False)
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(errors):
        yield


def warn(message: str) -> None:
    print(f"hextiles: warning: {message}", file=sys.stderr)


@contextlib.contextmanager
def game_warnings_shown() -> Iterator[None]:
    """Print each GameWarning plainly and once, however often a command loads the game."""
    shown: set[str] = set()
    with warnings.catch_warnings():
        show_other = warnings.showwarning

        def show(message: Warning | str, category: type[Warning], *where: Any, **how: Any) -> None:
            if category is not GameWarning:
                show_other(message, category, *where, **how)
            elif str(message) not in shown:
                shown.add(str(message))
                warn(str(message))

        warnings.simplefilter("always", GameWarning)
        warnings.showwarning = show
        yield
