"""The sixteen bytes that a live game keeps through power-off."""

import pytest

from hexcore.base.heap import Heap
from hexcore.live.saver import BURST_WRITES, Saver
from hexsim import Cluster

COUNTER = """
from hexcore.api import LiveGame

class Counter(LiveGame):
    name = "counter"

    def start(self):
        self.at_start = self.saved[15]
        self.faults = 0

    def tick(self, elapsed_ms):
        self.faults += self.left != 0
        if self.button_pressed:
            self.saved[15] += 1
            self.save()

    def look(self, lights):
        pass

    def facts(self):
        return {"at_start": self.at_start, "faults": self.faults}
"""


@pytest.fixture
def counter(tmp_path):
    (tmp_path / "counter.py").write_text(COUNTER)
    return tmp_path / "counter.py"


def at_start(report):
    return [each["at_start"] for each in report["facts"]]


def test_each_tile_has_its_own_bytes_and_they_are_safe_within_five_seconds(counter):
    cluster = Cluster("3x1", counter)
    assert cluster.table.tiles[1].insight.game.saved == bytes(16)
    report = cluster.do("wait 500", "triple 1", "click 2", "wait 4500")
    assert [each["faults"] for each in report["facts"]] == [0] * 3, "a tile was missed as it wrote"
    assert [tile.saves.writes for tile in cluster.table.tiles.values()] == [1, 1, 0]
    assert at_start(cluster.do("blackout")) == [3, 1, 0]


def test_saved_bytes_survive_a_new_version_that_comes_before_they_were_written(counter, tmp_path):
    (tmp_path / "new").mkdir()
    (tmp_path / "new" / "counter.py").write_text(COUNTER + "NEW = 1\n")
    cluster = Cluster("2x1", counter)
    cluster.do("click 1", "wait 4000", "double 2", f"teach 1 {tmp_path / 'new' / 'counter.py'}")
    assert at_start(cluster.wait(500)) == at_start(cluster.do("blackout")) == [1, 2]


def test_a_game_that_has_used_up_its_writes_is_saved_when_the_tile_falls_asleep(counter):
    cluster = Cluster("1x1", counter)
    cluster.do(*["click 1", "wait 4000"] * (BURST_WRITES + 3))
    assert cluster.table.tiles[1].saves.writes == BURST_WRITES + 1
    assert at_start(cluster.do("sleep 1", "wait 200", "blackout")) == [BURST_WRITES + 4]


class Store:
    def __init__(self, stored=b""):
        self.stored, self.writes = stored, 0

    def read(self, game):
        return self.stored

    def write(self, game, data):
        self.stored, self.writes = data, self.writes + 1


def run(saver, saved, ticks, change):
    for _ in range(ticks):
        if change:
            saved[:] = (int.from_bytes(saved) + 1).to_bytes(16)
        saver.request(saved)
        saver.advance(20)
        if saver.is_due:
            saver.write()


def test_a_game_that_saves_at_every_tick_gets_one_write_a_minute_and_loses_nothing():
    store, saved = Store(), bytearray(16)
    saver = Saver(store, Heap(), "greedy", 0)
    run(saver, saved, 20 * 3000, change=True)
    assert store.writes == pytest.approx(BURST_WRITES + 20, abs=1)
    run(saver, saved, 3001, change=False)
    assert store.stored == saved
    writes = store.writes
    run(saver, saved, 3 * 3000, change=False)
    assert store.writes == writes, "bytes that are in the flash were written again"


def test_a_record_of_the_wrong_size_reads_as_zeros():
    saved = bytearray(b"x" * 16)
    Saver(Store(b"short"), Heap(), "game", 0).load(saved)
    assert saved == bytes(16)


def test_saving_anything_but_sixteen_bytes_is_refused(counter):
    game = Cluster("1x1", counter).table.tiles[1].insight.game
    game.saved = bytearray(17)
    with pytest.raises(ValueError, match="bytearray of 16"):
        game.save()


OWN_NAMES = ("saved", "save", "gesture", "tick_within", "keeps_long_holds", "ticks_on_events")


@pytest.mark.parametrize("where", ["class", "__init__", "start"])
def test_a_game_may_use_the_newer_names_for_values_of_its_own(where, tmp_path):
    sets = "".join(f"        self.{name} = 7\n" for name in OWN_NAMES)
    members = {
        "class": "".join(f"    {name} = 7\n" for name in OWN_NAMES),
        "__init__": f"    def __init__(self, board):\n        super().__init__(board)\n{sets}",
        "start": f"    def start(self):\n{sets}",
    }[where]
    (tmp_path / "own.py").write_text(
        f'from hexcore.api import LiveGame\nclass Own(LiveGame):\n    name = "own"\n{members}'
        "    def tick(self, elapsed_ms): pass\n    def look(self, lights): pass\n"
    )
    cluster = Cluster("2x1", tmp_path / "own.py")
    cluster.do("click 1", "wait 500")
    game = cluster.table.tiles[1].insight.game
    assert [getattr(game, name) for name in OWN_NAMES] == [7] * len(OWN_NAMES)
