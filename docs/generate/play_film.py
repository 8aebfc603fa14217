"""Films `hextiles play` in Chromium, and writes docs/img/play.webp.

    python -m docs.generate.play_film

The server, the page and the mouse are the real ones. Only the clocks are advanced here, a frame
at a time, so that the film runs at true speed however slowly the pictures are taken.
"""

import asyncio
import io
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from hexsim.inputs.catalogue import choose
from hexsim.inputs.layouts import parse_layout
from hexsim.inputs.scenario import Scenario
from hexsim.web.http.serving import serving
from hexsim.web.session.frames import FrameLoop
from hexsim.web.session.table_session import Session
from tests.sim.web.browser import launch_chromium

FILM = Path(__file__).parent.parent / "img" / "play.webp"
VIEWPORT = {"width": 1100, "height": 600}
FRAME_MS = 100
SEED = 3


class ManualFrameLoop(FrameLoop):
    """Sends no frames by itself, because `Camera` advances the table."""

    async def run(self):
        await asyncio.Event().wait()


class Camera:
    def __init__(self, frame_loop, page):
        self.frame_loop = frame_loop
        self.page = page
        self.pictures = []
        self.rolling = False

    async def wait(self, duration_ms):
        for _ in range(duration_ms // FRAME_MS):
            await asyncio.sleep(0.05)  # Lets the page's messages reach the server.
            self.frame_loop.session.run(FRAME_MS / 1000, float("inf"))
            self.frame_loop.send_frame(0)
            await asyncio.sleep(0.05)  # Lets the frame reach the page.
            await self.page.clock.run_for(FRAME_MS)
            if self.rolling:
                picture = await self.page.screenshot()
                self.pictures.append(Image.open(io.BytesIO(picture)).convert("RGB"))

    async def point_at(self, number):
        box = await self.page.locator(f"[data-tile='{number}']").bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        await self.page.mouse.move(x, y)
        return x, y, box["width"]

    async def click(self, *numbers, pause_ms):
        for number in numbers:
            await self.point_at(number)
            await self.page.mouse.down()
            await self.wait(FRAME_MS)
            await self.page.mouse.up()
            await self.wait(pause_ms)

    async def drag(self, number, q, r, frames=8):
        x, y, width = await self.point_at(number)
        await self.page.mouse.down()
        for frame in range(1, frames + 1):
            reach = width * (3 - 2 * frame / frames) * (frame / frames) ** 2
            await self.page.mouse.move(x + (q + r / 2) * reach, y + 0.866 * r * reach)
            await self.wait(FRAME_MS)
        await self.page.mouse.up()


async def play(camera):
    """Player 1 has three in a row up to the edge, and moves a tile there to make the fourth."""
    await camera.wait(1200)
    await camera.page.mouse.wheel(0, 1)  # So that the view stays still when a tile moves.
    await camera.click(10, 9, 3, 4, 11, 15, pause_ms=200)
    await camera.wait(800)
    camera.rolling = True
    await camera.wait(500)
    await camera.click(12, 16, pause_ms=800)
    await camera.drag(18, 1, -1)
    await camera.wait(400)
    while not camera.frame_loop.session.sim.quiet:
        await camera.wait(400)
    await camera.click(18, pause_ms=2600)


async def film():
    session = Session(Scenario(parse_layout("6x3"), [], choose(options={"length": 4}), seed=SEED))
    frame_loop = ManualFrameLoop(session)
    async with serving(frame_loop, "127.0.0.1", 0) as url, async_playwright() as playwright:
        browser = await launch_chromium(playwright)
        page = await browser.new_page(viewport=VIEWPORT)
        await page.clock.install(time=0)
        await page.goto(url)
        await page.clock.pause_at(3600)
        camera = Camera(frame_loop, page)
        await play(camera)
        assert session.state()["game"]["winner"], session.state()["status"]
        return camera.pictures


if __name__ == "__main__":
    first, *rest = asyncio.run(film())
    first.save(FILM, save_all=True, append_images=rest, duration=FRAME_MS, quality=68, kmax=0)
    print(f"{FILM}: {1 + len(rest)} frames, {FILM.stat().st_size:,} bytes")
