"""Which datagrams the workbench lists for a tile."""

from tests.sim.web.headless import HeadlessPage

TALKER = """
from hexcore.api import LiveGame

class Talker(LiveGame):
    name = "talker"

    def tick(self, elapsed_ms):
        if self.button_pressed:
            DO

    def look(self, lights):
        pass
"""


def listed_after_a_click(tmp_path, action):
    (tmp_path / "talker.py").write_text(TALKER.replace("DO", action))
    page = HeadlessPage("2x1", str(tmp_path / "talker.py"))
    page.wait(3000)
    start_ms = page.sim.now_ms
    page.click(1)
    page.wait(3000)
    rows = page.session.capture.recent(1, heartbeats=False)
    return [row for row in rows if row["ms"] > start_ms and row["sent"] and "live" in row["kind"]]


def test_what_a_live_game_says_or_sends_is_listed_without_the_heartbeats(tmp_path):
    assert listed_after_a_click(tmp_path, "pass") == []
    assert len(listed_after_a_click(tmp_path, "self.say_all(77)")) == 1
    assert listed_after_a_click(tmp_path, "[self.send(f, bytearray(3), 3) for f in range(6)]")
