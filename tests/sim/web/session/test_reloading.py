"""The tiles play the newest version of a maker's file, or the page says that they do not."""

from hexsim.inputs.scenario import load_scenario
from hexsim.playing.runner import Runner
from hexsim.web.session.frames import FrameLoop
from tests.sim.web.headless import OWN_GAME, HeadlessPage


def edit(page, path, title):
    path.write_text(OWN_GAME.replace('"Paint"', repr(title)))
    page.session.reload()
    page.rest()


def title(page):
    return page.session.state()["game"]["title"]


def test_a_game_that_was_taught_is_reloaded(game_file):
    page = HeadlessPage("3x1", str(game_file))
    page.start("texas3step")
    page.teach(1)
    edit(page, game_file, "Daub")
    assert (title(page), page.notice()) == ("Daub", "Reloaded paint.py.")


def test_a_reload_that_starts_nothing_says_so(game_file):
    page = HeadlessPage("3x1", str(game_file))
    page.start("texas3step")
    edit(page, game_file, "Daub")
    assert title(page) == "Texas3Step" and "choose it under Games" in page.notice()


def test_an_older_version_is_called_that_until_a_restart(game_file):
    page = HeadlessPage("3x1", str(game_file))
    page.click(1)
    edit(page, game_file, "Daub")
    edit(page, game_file, "Smear")
    assert page.undo() == "Undid reloading paint.py."
    assert (title(page), page.board()) == ("Paint", "X..")
    assert "older version of paint.py" in page.status()
    page.send("restart")
    page.rest()
    assert title(page) == "Smear" and "older" not in page.status()


def test_a_sketch_is_played_reloaded_and_saved_as_its_translation(tmp_path):
    sketch = tmp_path / "Glow" / "Glow.ino"
    sketch.parent.mkdir()
    sketch.write_text('#include "level.h"\nbyte level = LEVEL;\nvoid setup() {}\nvoid loop() {}\n')
    header = sketch.with_name("level.h")
    header.write_text("#define LEVEL 1\n")
    page = HeadlessPage("2x1", str(sketch))
    frame_loop = FrameLoop(page.session)

    def save_header(text):
        header.write_text(text)
        for _ in range(2):
            frame_loop._check_file()
        page.wait(500)

    save_header("#define LEVEL 200\n")
    assert page.sim.tiles[0].insight.game.facts()["level"] == 200
    save_header("\nint broken(;\n")
    assert "level.h, line 2" in page.session.state()["error"]
    (tmp_path / "saved.toml").write_text(page.save())
    assert Runner(load_scenario(tmp_path / "saved.toml")).run()["facts"][0]["level"] == 200
    page.session.read_scenario(page.save(), "saved.toml")
