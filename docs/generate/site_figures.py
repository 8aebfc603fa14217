"""Measures a built site in both browsers: `python -m docs.generate.site_figures`."""

import functools
import http.server
import tempfile
import threading
import time

from playwright.sync_api import sync_playwright

from hextools.cli import main as hextiles
from tests.sim.web.browser import launch_chromium, launch_firefox

CASES = {"texas3step": ("hex19", "hex127", "hex169"), "puddle": ("hex19", "hex37", "hex61")}
# The seconds from opening the page until the first pixel lights.
LIT_S = """async () => {
    const { model } = await import(new URL("model.js", location));
    while (!model.leds.some(Boolean)) await new Promise((go) => setTimeout(go, 10));
    return performance.now() / 1000;
}"""
# The simulated seconds that pass in each real second, with one click a second, after the tiles
# have found each other.
PACE = """async () => {
    const { model } = await import(new URL("model.js", location));
    const { send } = await import(new URL("connection.js", location));
    const sleep = (ms) => new Promise((go) => setTimeout(go, ms));
    while (!model.state.ready || model.nowMs < 4000) await sleep(100);
    const [began, first] = [performance.now(), model.nowMs];
    for (const tile of [1, 3, 8, 12, 17, 19, 2, 10]) {
        send("down", { tile, since_ms: 0 });
        send("up", { tile, held_ms: 100 });
        await sleep(1000);
    }
    return (model.nowMs - first) / (performance.now() - began);
}"""


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def measure(browser, url):
    for game, layouts in CASES.items():
        for layout in layouts:
            context = browser.new_context(viewport={"width": 800, "height": 560})
            page = context.new_page()
            time.sleep(1)  # Lets the previous page finish closing.
            page.goto(f"{url}#game={game}&layout={layout}")
            lit_s, pace = page.evaluate(LIT_S), page.evaluate(PACE)
            print(browser.browser_type.name, game, layout, f"lit {lit_s:.1f} s, pace {pace:.2f}")
            context.close()
    browser.close()


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        hextiles(["site", folder])
        handler = functools.partial(QuietHandler, directory=folder)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        measure(launch_chromium(playwright), url)
        measure(launch_firefox(playwright, folder), url)


if __name__ == "__main__":
    main()
