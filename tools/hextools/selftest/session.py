"""Takes a tile and its maker through the self-test. `hexdevice.selftest` measures."""

from contextlib import suppress
from dataclasses import dataclass

from rich.console import Console
from rich.prompt import Confirm

from hexdevice.selftest import diagnosis
from hexdevice.selftest.diagnosis import FaceCounts
from hexdevice.storage.files import GOOD_FACES_PATH
from hexdevice.storage.settings import PATH, Settings, SettingsError, parse
from hexsim.inputs.errors import InputError
from hextools.deploy.board import BoardConnection
from hextools.deploy.errors import BoardError
from hextools.deploy.flash import Flash

START = """\
from hexdevice.drivers.hardware import Hardware
from hexdevice.selftest.runner import SelfTest
from hexdevice.storage import files
from utime import ticks_diff, ticks_ms
settings = files.load_settings()
test = SelfTest(settings, Hardware(settings))
def test_faces():
    began = ticks_ms()
    test.test_faces()
    return ticks_diff(ticks_ms(), began), [counts.__dict__ for counts in test.counts]
"""
SILENCE_S = 300  # A step takes 10 s at most on a tile, and far longer on an emulator.
EXCHANGES = 2  # The first may begin while the neighbour is still sliding into place.


@dataclass
class SelfTestFindings:
    settings: Settings
    last_crash: str
    pixels_right: bool | None  # None if there was nobody to ask.
    button_changes: int  # 0 if it was not pressed, 1 if it stayed down, and 2 for a click.
    faces: list[FaceCounts]
    good_alone: str = ""  # The faces that passed the last self-test with no cable.


def examine(
    board: BoardConnection, guide: Console, wait_ms: int, can_ask: bool
) -> SelfTestFindings:
    board.use_firmware()
    if not board.identity.is_tile_chip:
        raise BoardError(
            f"The board on {board.port} is no RP2040 or RP2350, so it has no faces to test."
        )
    try:
        settings = parse(Flash(board).read(PATH.lstrip("/")) or b"")
    except SettingsError as error:
        raise InputError(f"The tile's {error}") from None
    board.run(START, silence_s=SILENCE_S)
    last_crash = board.evaluate("files.last_crash()")

    guide.print("Watch the pixels: each goes red, green and blue in turn, clockwise from face 0.")
    board.run("test.walk_pixels()", silence_s=SILENCE_S)
    pixels_right = None
    if can_ask:
        with suppress(EOFError):
            pixels_right = Confirm.ask("Did they?", console=guide, default=True)

    guide.print("Click the button.")
    changes = board.evaluate(f"test.await_click({wait_ms})", SILENCE_S + wait_ms / 1000)

    guide.print(
        "Switch a second tile off, and then on with its button held. Hold it against each face of "
        "this one until that face is reported here. Leave out a face that the USB plug covers."
    )
    faces = _test_faces(board, guide, settings, wait_ms)
    board.run("test.hardware.__exit__()")
    good_alone = (Flash(board).read(GOOD_FACES_PATH.lstrip("/")) or b"").decode(errors="replace")
    return SelfTestFindings(settings, last_crash, pixels_right, changes, faces, good_alone)


def _test_faces(
    board: BoardConnection, guide: Console, settings: Settings, wait_ms: int
) -> list[FaceCounts]:
    """Goes on until every face has a verdict, or none has gained one for `wait_ms`."""
    faces = [FaceCounts() for _ in range(6)]
    reported: set[int] = set()
    idle_ms = 0
    while len(reported) < len(faces) and idle_ms < wait_ms:
        took_ms, seen = board.evaluate("test_faces()", SILENCE_S)
        idle_ms += took_ms
        for face, counts in enumerate(faces):
            if face not in reported and seen[face]["calls"] > counts.calls:
                idle_ms = 0  # A neighbour is there, and its verdict is on the way.
            vars(counts).update(seen[face])
            settled = counts.exchanges >= EXCHANGES or counts.is_clean(settings.baud)
            unheard = counts.calls - counts.exchanges >= diagnosis.LOST_CALLS
            if face not in reported and (settled or unheard):
                reported.add(face)
                idle_ms = 0
                verdict = diagnosis.diagnose(face, counts, settings)[0]
                guide.print(f"Face {face}: {verdict} ({len(reported)} of {len(faces)})")
    return faces
