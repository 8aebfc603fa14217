"""A built site's editor keeps a maker's work, and says whether the table is playing it."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.sim.web.browser import LAPTOP, PHONE, BrowserPage
from tests.sim.web.headless import OWN_GAME
from tests.sim.web.page.test_small_screens import IS_ON_TOP

PLAYING = "^The table is playing this text"
SHOWN_TEXT = """() => document.querySelector("#code.ace_editor")
    ? ace.edit("code").getValue() : document.querySelector("#code textarea").value"""


class Editor:
    def __init__(self, player):
        self.player, self.page = player, player.page
        self.chooser = self.page.get_by_label("File", exact=True)
        if not self.page.locator("#editor").is_visible():
            player.button("Edit").click()
        self.source = self.page.locator("#code textarea")
        expect(self.source).to_be_attached()

    def write(self, text):
        self.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def press(self, keys):
        self.source.focus()
        self.page.keyboard.press(keys)

    def shows(self, text):
        self.player.until(lambda: self.page.evaluate(SHOWN_TEXT) == text)

    def files(self):
        return self.chooser.locator("> option").all_text_contents()

    def answer(self, button, is_sure):
        """Press a button that asks for confirmation, and then say yes or no."""
        self.player.button(button).click()
        self.page.locator("#question").get_by_role(
            "button", name=button if is_sure else "Keep it"
        ).click()


def titled(title):
    return OWN_GAME.replace('"Paint"', f'"{title}"')


def test_the_editor_restarts_the_tiles_and_shows_each_fault_at_its_line(open_page, host, tmp_path):
    player = open_page(at=host, **LAPTOP)
    editor = Editor(player)
    player.says("editor-state", PLAYING)
    expect(player.page.locator(".ace_keyword").first).to_have_text("from")
    mark = player.page.locator(".ace_gutter-cell.ace_error")
    editor.write(OWN_GAME.replace("class Paint(Game):", "class Paint(Game)"))
    player.says("editor-error", "paint.py, line 6: SyntaxError")
    player.says("editor-state", "an earlier version, not this text")
    expect(mark).to_have_text("6")

    forever = "while True:\n            try: text = f'{cell}'\n            except: pass"
    editor.write(OWN_GAME.replace("self.pass_turn()", forever))
    expect(mark).to_have_count(0)
    player.says("editor-warnings", "^Line 16: An f-string allocates")
    expect(player.page.locator(".ace_gutter-cell.ace_warning")).to_have_text("16")
    player.sees("Player 1")
    player.tile(1).click()
    player.says("editor-error", "line 1[5-7]: this has run for 2 seconds")
    player.says("editor-state", "stopped on this text")

    editor.write(OWN_GAME.replace("self.pass_turn()", "import time; time.sleep(60)"))
    player.says("editor-state", PLAYING)
    player.sees("Player 1")
    player.tile(1).click()
    player.says("editor-error", "line 15: .*sleep")
    expect(mark).to_have_text("15")

    mended = titled("<b>Daub").replace("self.pass_turn()", "print('<i>', cell < 9)")
    editor.write(mended)
    player.says("game-title", "<b>Daub")
    player.sees("Player 1")
    player.claim(1)
    expect(player.page.locator("#printed li")).to_have_count(9)
    player.page.get_by_label("Printed by", exact=True).select_option("4")
    player.says("printed", r"^tile 4 at [\d.]+ s <i> True$")
    assert player.save(tmp_path / "paint.py", "Download").read_text() == mended

    player.button("Link").click()
    player.says("toast", "link to this table")
    assert "source=" in player.page.evaluate("location.hash")
    player.page.reload()
    player.says("game-title", "<b>Daub")
    editor = Editor(player)
    editor.shows(mended)
    player.says("editor-state", PLAYING)
    assert editor.files() == ["paint.py", "outnumber.py", "ripple.py", "mygame.py", "mylivegame.py"]


@pytest.mark.parametrize("folder", ["my%20tiles", "plain"])
def test_no_key_and_no_single_tap_loses_text(open_page, host, folder):
    player = open_page(at=host.at(folder), **LAPTOP)
    editor = Editor(player)
    assert player.page.locator(".ace_editor").count() == (folder != "plain")
    editor.write("a = 1\nb = 2")
    editor.press("ControlOrMeta+a")
    editor.press("Tab")
    editor.shows("    a = 1\n    b = 2")

    editor.chooser.select_option("mylivegame.py")
    player.says("game-title", "My Game")
    sample = player.page.evaluate(SHOWN_TEXT)
    editor.press("ControlOrMeta+z")
    editor.shows(sample)
    editor.chooser.select_option("paint.py")
    editor.write(titled("Mine"))
    editor.answer("Revert", is_sure=False)
    player.says("game-title", "Mine")
    editor.answer("Revert", is_sure=True)
    editor.shows(OWN_GAME)
    player.says("game-title", "Paint")


@pytest.mark.chromium_only  # Firefox is slow to start a second Python.
def test_a_second_tab_follows_the_first_and_a_friends_link_replaces_nothing(
    open_page, host, tmp_path
):
    friend = open_page(at=host, **LAPTOP)
    (tmp_path / "words.py").write_text("TITLE = 'Gift'  # é", "cp1252")
    gift = "import words\n" + OWN_GAME.replace('"Paint"', "words.TITLE")
    (tmp_path / "paint.py").write_text(gift)
    friend.open([tmp_path / "words.py", tmp_path / "paint.py"])
    friend.says("game-title", "Gift")
    friend.button("Computer").click()
    friend.button("Link").click()
    friend.says("toast", "link to this table")
    link = friend.page.evaluate("location.href")
    friend.page.close()

    first = open_page(at=host, **LAPTOP)
    mine = Editor(first)
    mine.write(titled("Older"))
    second = BrowserPage(first.page.context.new_page(), link)
    theirs = Editor(second)
    theirs.shows(gift)
    mine.write(titled("Newer"))
    second.button("Run this code").click()
    second.says("game-title", "Gift")
    expect(second.button("Computer")).to_have_attribute("aria-pressed", "true")
    theirs.chooser.select_option("paint.py")
    theirs.shows(titled("Newer"))
    theirs.write(titled("Newest"))
    mine.shows(titled("Newest"))
    first.says("editor-state", "an earlier version")

    theirs.chooser.select_option("shared/paint.py")
    theirs.answer("Delete", is_sure=True)
    first.until(lambda: "shared/paint.py" not in mine.files())
    assert second.errors == []


def test_drafts_of_an_earlier_release_open_and_play_and_help_leads_to_a_lesson(open_page, host):
    player = open_page(at=host, **LAPTOP)
    drafts = {"paint.py": titled("Kept"), "linked_linked_mygame.py": titled("Linked")}
    script = "(text) => localStorage.setItem('hextiles drafts /my%20tiles/', text)"
    player.page.evaluate(script, json.dumps(drafts))
    player.page.reload()
    player.says("game-title", "Kept")
    editor = Editor(player)
    editor.chooser.select_option("linked_linked_mygame.py")
    player.says("game-title", "Linked")
    expect(player.button("Delete")).to_be_enabled()
    expect(player.page.get_by_role("link", name="Manual")).to_have_attribute(
        "href", "docs/writing-a-game.html"
    )
    player.button("Help").click()
    expect(player.page.locator("#guide")).to_contain_text(re.compile("Live games.*no turns"))
    player.button("Write your own game").click()
    player.says("game-title", "Lesson 1")


@pytest.mark.chromium_only
def test_on_a_phone_the_editor_has_lines_to_work_in_and_covers_no_button(open_page, host):
    player = open_page(at=host, **PHONE)
    Editor(player)
    for width, height in ((844, 390), (667, 375), (390, 664), (320, 568)):
        player.page.set_viewport_size({"width": width, "height": height})
        for name in ("Link", "Help", "Games", "Workbench"):
            expect(player.button(name)).to_be_in_viewport(ratio=0.99)
            assert player.button(name).evaluate(IS_ON_TOP), (width, name)
        assert player.page.locator("#code").bounding_box()["height"] > 9 * 19, width
