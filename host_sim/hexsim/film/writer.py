"""Encodes a film's frames as an animated GIF or WebP file."""

import io
import itertools
from collections.abc import Callable, Sequence
from pathlib import Path

from PIL import Image

from hexsim.film.camera import FRAME_MS, Frame
from hexsim.film.painter import Painter
from hexsim.inputs.errors import InputError, quoted

_SUFFIXES = (".gif", ".webp")
_PALETTE_SAMPLES = 24
_LONGEST_FRAME = 1200  # In frames. A GIF counts a frame's time in 16 bits.


def check_film_path(path: Path) -> None:
    """Refuse a path that cannot be written. Call it first, so that no run is wasted."""
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"--film cannot write {quoted(path)}. End its name in .gif or .webp.")
    try:
        is_writable = path.parent.is_dir() and not path.is_dir()
    except (OSError, ValueError):
        is_writable = False
    if not is_writable:
        raise InputError(
            f"--film cannot write {quoted(path)}. Name a file in a folder that exists."
        )


def write_film(
    path: Path, frames: Sequence[Frame], after_frame: Callable[[], None] = lambda: None
) -> None:
    """The file is written only when all of the film is ready, so an older one is not spoilt."""
    painter = Painter(frames)
    stills, durations_ms = [], []
    for frame, repeats in itertools.groupby(frames):
        stills.append(frame)
        durations_ms.append(FRAME_MS * min(len(list(repeats)), _LONGEST_FRAME))

    def paint(index: int) -> Image.Image:
        for _ in range(durations_ms[index] // FRAME_MS):
            after_frame()
        return painter.paint(stills[index])

    encoded = io.BytesIO()
    if path.suffix.lower() == ".gif":
        palette = _palette(painter, stills)
        first, *rest = (
            paint(index).quantize(palette=palette, dither=Image.Dither.NONE)
            for index in range(len(stills))
        )
        timing = durations_ms if rest else durations_ms[0]
        first.save(encoded, "GIF", save_all=True, append_images=rest, duration=timing, loop=0)
    else:
        film = _PaintedOnDemand(paint, len(stills))
        film.save(encoded, "WEBP", save_all=True, duration=durations_ms, quality=92, method=1)
    try:
        path.write_bytes(encoded.getvalue())
    except OSError as error:
        raise InputError(f"{quoted(path)} cannot be written: {error.strerror}.") from None


def _palette(painter: Painter, stills: Sequence[Frame]) -> Image.Image:
    """One palette for all frames, or the parts that stand still would flicker."""
    samples = [painter.paint(still) for still in stills[:: len(stills) // _PALETTE_SAMPLES + 1]]
    width, height = samples[0].width // 3 + 1, samples[0].height // 3 + 1
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample.resize((width, height), Image.Resampling.NEAREST), (0, index * height))
    return sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2000)


class _PaintedOnDemand(Image.Image):
    """An animation that paints each frame on request, since all of them could take gigabytes."""

    def __init__(self, paint: Callable[[int], Image.Image], count: int) -> None:
        super().__init__()
        self.n_frames = count
        self._paint = paint
        self.seek(0)

    def seek(self, frame: int) -> None:
        picture = self._paint(frame)
        self.im, self._mode, self._size = picture.im, picture.mode, picture.size
        self._index = frame

    def tell(self) -> int:
        return self._index
