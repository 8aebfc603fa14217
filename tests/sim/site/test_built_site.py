"""A built site, in a sub-folder of a plain file server."""

import base64
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from hextools.cli import main
from tests.sim.site.test_editor import Editor
from tests.sim.web.browser import LAPTOP
from tests.sim.web.headless import OWN_GAME

RELEASED_LINKS = Path(__file__).parents[2] / "release/files/de47f62/site_links.txt"


def test_a_visitor_plays_arranges_saves_opens_and_comes_back_offline(open_page, host, tmp_path):
    player = open_page(at=host, **LAPTOP)
    player.says("game-title", "Paint")
    player.start("Texas3Step")
    player.claim(1, 4, 2, 5, 3)
    player.sees("Player 1.* wins")
    saved = player.save(tmp_path / "won.toml")
    assert main(["run", str(saved)]) == 0
    player.start("Outnumber")
    player.drag(9, 1, 0)
    player.says("note", "2 pieces")
    player.open(saved)
    player.sees("Player 1.* wins")
    player.button("Workbench").click()
    expect(player.page.locator("#faces tbody tr")).to_have_count(6)

    player.page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
    assert 5_000_000 < host.sent < 8_000_000
    assert all(path.startswith("/my%20tiles/") for path in host.asked)
    for host.fault in ("refuse", "hang"):
        player.page.reload()
        player.sees("Player 1")
    host.stop()
    player.page.reload()
    player.sees("Player 1")
    player.claim(5)


def test_a_link_lays_a_table_where_the_tiles_and_the_computer_play(open_page, host):
    player = open_page(
        at=host.link(layout="4x3", game="texas3step", computer="2", **{"option.length": 4})
    )
    assert len(player.numbers()) == 12
    player.says("goal", "4|[Ff]our")
    player.claim(1)
    player.until(lambda: "O" in player.board())
    player.button("Link").click()
    player.says("toast", "link to this table")
    link = player.page.evaluate("location.href")
    assert re.search("game=texas3step&option.length=4&computer=2&skill=best$", link)

    player.start("Outnumber")
    player.button("Hint").click()
    player.says("note", "Try tile")


def test_a_live_game_and_a_sketch_run_and_a_bad_link_says_why(open_page, host):
    player = open_page(at=host.link(game="chess"))
    player.says("toast", "This link cannot be followed: there is no game")
    player.button("Edit").click()
    player.page.get_by_label("File", exact=True).select_option("mylivegame.py")
    player.says("game-title", "My Game")
    lights = """async () => (await import(new URL("model.js", location))).model.leds.join()"""
    player.let_tiles_run(2)
    before = player.page.evaluate(lights)
    player.tile(5).click()
    player.until(lambda: player.page.evaluate(lights) != before)

    player.page.get_by_label("File", exact=True).select_option("ripple.py")
    player.says("game-title", "[Rr]ipple")
    player.let_tiles_run(1)
    player.says("editor-state", "^The table is playing this text")


@pytest.mark.chromium_only  # Firefox cannot be told to show a file.
def test_a_site_whose_scripts_cannot_run_points_to_serve(browser, built, host):
    host.fault = "text"
    page = browser.new_page(reduced_motion="reduce")
    for url in ((built / "my tiles/index.html").as_uri(), host.url):
        page.goto(url)
        expect(page.get_by_text("hextiles site FOLDER --serve")).to_be_visible()
    page.close()


@pytest.mark.chromium_only
def test_a_link_of_an_earlier_release_opens_and_a_cut_one_is_not_followed(open_page, host):
    with_source = next(link for link in RELEASED_LINKS.read_text().split() if "source=" in link)
    player = open_page(at=SimpleNamespace(url=f"{host.url}#{with_source.partition('#')[2]}"))
    player.button("Run this code").click()
    player.says("editor-state", "^The table is playing this text")
    player.button("Link").click()
    player.says("toast", "link to this table")
    player.page.evaluate("location.hash = location.hash.slice(0, -40)")
    player.says("link-warning", "cut short")


SANDBOX_PROBE = """
import js

def tried(script):
    try:
        script()
    except Exception:
        return "no"
    return "yes"

def request():
    asking = js.XMLHttpRequest.new()
    asking.open("GET", "URL", False)
    asking.send()

found = [js.origin, *map(tried, (request, lambda: js.document, lambda: js.indexedDB.open("x")))]
Paint.title = " ".join(found)
"""


def test_a_links_code_waits_to_be_asked_and_reaches_neither_page_nor_network(open_page, host):
    text = OWN_GAME + SANDBOX_PROBE.replace("URL", f"{host.url}index.html?escaped")
    code = base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")
    player = open_page(at=host.link(layout="tri6", file="gift.py", source=code), **LAPTOP)
    Editor(player).shows(text)
    player.let_tiles_run(2)
    player.says("game-title", "^Paint · 9")
    player.button("Run this code").click()
    player.says("game-title", "^null no no no · 6")
    assert not [path for path in host.asked if "escaped" in path]
    player.errors[:] = [each for each in player.errors if "violates" not in each]
