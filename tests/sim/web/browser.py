"""Starts `hextiles play` and a browser, and works the page as a person would."""

import contextlib
import re
import subprocess
import sys
import time

from playwright.sync_api import expect

from tests import toolchain

QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 60_000  # Generous, for a loaded machine. Nothing waits this long when all is well.
DOUBLE_CLICK_MS = 370  # A second press on a tile within this is half of a double click.
COMMAND = [sys.executable, "-m", "hextools"]

_NUMBERS = "all => all.map((tile) => Number(tile.dataset.tile))"
_WAIT_FOR_TABLE_TIME = """async (seconds) => {
    const { model } = await import(new URL("model.js", location));
    const end = model.nowMs + 1000 * seconds;
    while (model.nowMs < end) await new Promise((go) => setTimeout(go, 20));
}"""

expect.set_options(timeout=PATIENCE_MS)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=toolchain.chromium(), args=QUIET_FLAGS)


def launch_firefox(playwright, downloads):
    """The system's own Firefox, over WebDriver BiDi, which cannot emulate touch or a phone."""
    preferences = {"ui.prefersReducedMotion": 1, "webgl.disabled": True}
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=toolchain.firefox(),
        firefox_user_prefs=preferences,
        downloads_path=downloads,
    )


@contextlib.contextmanager
def playing(*arguments, env=None):
    """The running command, with the `url` that it printed. Later flags override the defaults."""
    command = [*COMMAND, "play", "--no-browser", "--port", "0", "--seed", "1", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            process.url = re.search(r"http://\S+", process.stdout.readline())[0]
            yield process
        finally:
            process.terminate()


class BrowserPage:
    """Works one page as a person would. `errors` collects the errors from its console."""

    def __init__(self, page, url, downloads=None):
        """Firefox sends no event for a download, so it needs `downloads`, their folder."""
        self.downloads = downloads
        self.page = page
        self.errors = []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda note: note.type == "error" and self.errors.append(note.text))
        self.status = page.get_by_role("status")
        page.goto(url)
        self.sees("^(?!Connecting|Loading|The tiles are (starting|finding))")

    def sees(self, pattern):
        """Wait until the status line matches this pattern."""
        expect(self.status).to_have_text(re.compile(pattern))

    def tile(self, number):
        return self.page.locator(f"[data-tile='{number}']")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def holds(self, number, what):
        """Wait until a tile's label for screen readers is this, such as "X, winning"."""
        expect(self.tile(number)).to_have_accessible_name(f"Tile {number}, {what}")

    def claim(self, *numbers):
        """Click these tiles in turn, and wait after each until its move has reached every tile."""
        for number in numbers:
            self.press_until_moved(self.tile(number).click, may_repeat=False)

    def press_until_moved(self, press, may_repeat=True):
        """Make one move. It waits for agreement, since a click on a tile that lags would clash."""
        board = self.page.locator("#scoreboard")
        expect(board).to_have_attribute("data-settled", "true")
        moves = board.get_attribute("data-moves")
        self.page.wait_for_timeout(DOUBLE_CLICK_MS if may_repeat else 0)
        press()
        expect(board).not_to_have_attribute("data-moves", moves)
        expect(board).to_have_attribute("data-settled", "true")

    def says(self, name, pattern):
        """Wait until the element with this id, such as "toast" or "note", matches the pattern."""
        expect(self.page.locator(f"#{name}")).to_have_text(re.compile(pattern))

    def forgive_refusal(self):
        """Chromium logs a refused request as an error of its own."""
        if self.page.context.browser.browser_type.name == "chromium":
            assert "400" in self.errors.pop()

    def moves(self):
        return int(self.page.locator("#scoreboard").get_attribute("data-moves"))

    def numbers(self):
        return sorted(self.page.locator("[data-tile]").evaluate_all(_NUMBERS))

    def let_tiles_run(self, seconds=1.0):
        """Wait until this much of the table's own time has passed, however slow the machine is."""
        self.page.evaluate(_WAIT_FOR_TABLE_TIME, seconds)

    def touch(self, *paths, hold_ms=0):
        """Real touch events. Each path is one finger's points, and all have as many."""
        session = self.page.context.new_cdp_session(self.page)
        for index, points in enumerate(zip(*paths, strict=True)):
            kind = "touchMove" if index else "touchStart"
            fingers = [{"x": x, "y": y} for x, y in points]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        self.page.wait_for_timeout(hold_ms)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not condition():
            assert time.monotonic() < deadline
            self.page.wait_for_timeout(50)

    def centre(self, number):
        self.tile(number).hover()  # Hovering waits for the view to stop gliding.
        box = self.tile(number).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["width"]

    @contextlib.contextmanager
    def in_no_time(self):
        """Stop the page's clock, or a slow machine would turn a drag into a long press."""
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 3600)
        yield
        self.page.clock.resume()

    def drag(self, number, q, r):
        """Carry a tile this many places, and let go a little off the mark."""
        x, y, width = self.centre(number)
        mouse = self.page.mouse
        with self.in_no_time():
            mouse.down()
            mouse.move(x + (q + r / 2 + 0.15) * width, y + (0.866 * r - 0.1) * width, steps=4)
        expect(self.tile(number)).to_have_accessible_name(re.compile("lifted"))
        mouse.up()
        expect(self.tile(number)).not_to_have_accessible_name(re.compile("lifted"))

    def board(self):
        """Each tile's symbol, or "." for none."""
        labels = self.page.locator("[data-tile]").evaluate_all("all => all.map(t => t.ariaLabel)")
        return "".join(label.split(", ")[1].replace("empty", ".") for label in labels)

    def start(self, game, preset=None, layout=None):
        self.button("Games").click()
        self.page.get_by_role("radio", name=game).check()
        if preset:
            self.button(preset).click()
        if layout:
            self.page.get_by_role("radio", name=layout, exact=True).check()
        self.button("Start").click()
        expect(self.page.locator("#picker")).to_be_hidden()
        self.sees("Player 1")

    def save(self, path, button="Save"):
        if self.downloads:
            self.button(button).click()
            self.until(lambda: self._take_download(path))
            return path
        with self.page.expect_download() as download:
            self.button(button).click()
        download.value.save_as(path)
        return path

    def _take_download(self, path):
        """Firefox makes and removes empty files on the way, and writes to a .part."""
        for file in self.downloads.glob(f"*{path.suffix}"):
            with contextlib.suppress(FileNotFoundError):
                if file.stat().st_size and not list(self.downloads.glob("*.part")):
                    return file.replace(path)
        return None

    def open(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.button("Open").click()
        chooser.value.set_files(path)
