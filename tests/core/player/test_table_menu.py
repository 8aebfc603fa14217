"""The menu in which each tile shows one choice. Tests find a choice by its word."""

import itertools
import struct
from random import Random

import pytest

from hexcore.base.heap import Heap
from hexcore.comms.wire import MENU
from hexcore.games import BUILT_IN
from hexcore.games.live import LIVE
from hexcore.rules.lights import ORANGE
from hexcore.rules.setups import pack
from hexcore.tile import Tile
from hexsim.reports.outcome import outcome
from hextools.replay.recorder import Recorder
from tests.core.tables import OUTNUMBER, tap
from tests.locked_heap import replay_on
from tests.play import NOISY, Cluster

GAMES = [game.name for game in (*BUILT_IN, *LIVE)]
OPENING = [1, 2, 0, 0, 0, 0, 0, 0, 0]


def offers(cluster):
    """Each tile's word, by its number."""
    return dict(zip(cluster.tiles, outcome(cluster.table)["menu"], strict=True))


def take(cluster, word):
    """Click the tile that offers this word, turning pages until one does. Returns the clicks."""
    for clicks in range(1, 20):
        tiles = {word: number for number, word in offers(cluster).items()}
        cluster.do(f"click {tiles.get(word) or tiles['more']}")
        if word in tiles:
            return clicks
    raise AssertionError(f"no tile offers {word}")


def opened(layout="3x3", held=5, moves=(1, 2), **keywords):
    cluster = Cluster(layout, **keywords)
    cluster.click(*moves)
    cluster.do(f"hold {held}")
    return cluster


def is_closed(cluster):
    return not any(tile.insight.in_menu for tile in cluster.tiles.values())


def seats(cluster):
    return {(tuple(t.insight.seats), t.insight.skill) for t in cluster.tiles.values()}


def test_every_other_tile_shows_one_choice():
    cluster = opened()
    words = offers(cluster)
    assert words.pop(5) is None
    expected = {"back", "undo", "sleep", "opponent", "presets", "texas3step", "tictactwo", "more"}
    assert set(words.values()) == expected


def test_undo_and_sleep_are_one_click():
    cluster = opened()
    assert take(cluster, "undo") == 1
    assert cluster.settle()["board"] == [1] + [0] * 8
    assert is_closed(cluster)
    cluster.do("hold 5")
    assert take(cluster, "sleep") == 1
    assert cluster.settle()["asleep"] == [True] * 9
    assert cluster.click(3, 3)["board"] == [1, 0, 2] + [0] * 6


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("playing", ["tictactwo", "puddle"])
def test_any_built_in_game_is_two_clicks_at_most(playing, name):
    cluster = opened(game=playing, moves=())
    assert take(cluster, name) <= 2
    assert {tile.core.game_name for tile in cluster.tiles.values()} == {name}
    assert is_closed(cluster)


@pytest.mark.parametrize(
    ("game", "preset"),
    [(game, preset) for game in BUILT_IN for preset in game.presets],
    ids=lambda value: value.name,
)
def test_any_preset_is_three_clicks(game, preset):
    cluster = opened("4x4" if preset.chosen.get("length") else "3x3")
    words = ("presets", f"{game.name}-presets", "-".join(preset.name.lower().split()))
    assert sum(take(cluster, word) for word in words) == 3
    setups = {tile.core.setup for tile in cluster.tiles.values()}
    assert setups == {pack(BUILT_IN, game.name, preset.chosen)}


@pytest.mark.parametrize("level", ["easy", "fair", "best"])
def test_an_opponent_is_two_clicks_and_one_that_goes_first_is_three(level):
    cluster = opened(fairness="corner")
    assert take(cluster, "opponent") + take(cluster, level) == 2
    assert seats(cluster) == {((2,), level)}
    assert cluster.tiles[1].insight.game.fairness == "corner"
    cluster.do("hold 5")
    assert sum(take(cluster, word) for word in ("opponent", "first", f"{level}-first")) == 3
    assert seats(cluster) == {((1,), level)}


def test_the_seat_stays_through_other_games_until_people_take_it():
    cluster = opened(game="puddle", moves=())
    for words in (["opponent", "easy"], ["firefly"], ["tictactwo"]):
        if is_closed(cluster):
            cluster.do("hold 1")
        for word in words:
            take(cluster, word)
    assert (cluster.settle()["game"], seats(cluster)) == ("tictactwo", {((2,), "easy")})
    cluster.do("hold 5")
    take(cluster, "opponent")
    take(cluster, "people")
    assert seats(cluster) == {((), "best")}


def test_undo_in_a_live_game_brings_back_the_board_game_that_it_replaced():
    cluster = opened()
    take(cluster, "puddle")
    cluster.do("hold 5")
    take(cluster, "undo")
    assert cluster.settle()["board"] == OPENING


def test_a_makers_game_and_its_presets_are_reached_the_same_way():
    cluster = opened(game=OUTNUMBER, moves=())
    take(cluster, "tictactwo")
    cluster.do("hold 5")
    assert take(cluster, "outnumber") == 2
    assert cluster.settle()["game"] == "outnumber"
    cluster.do("hold 5")
    assert sum(take(cluster, word) for word in ("presets", "outnumber-presets", "support")) == 3
    assert cluster.tiles[1].insight.game.support is True


@pytest.mark.parametrize("tiles", range(2, 9))
def test_a_small_table_pages_through_everything_and_has_a_way_out(tiles):
    cluster = opened(f"{tiles}x1", held=1, moves=())
    seen = set(offers(cluster).values())
    for _ in range(len(GAMES) + 4):
        if "more" in offers(cluster).values():
            take(cluster, "more")
            seen |= set(offers(cluster).values())
    assert seen >= {"undo", "sleep", "opponent", "presets", "back", *GAMES}
    for _ in range(8):
        if not is_closed(cluster):
            take(cluster, "back")
    assert is_closed(cluster)
    cluster.do("hold 1")
    take(cluster, "firefly")
    assert cluster.settle()["game"] == "firefly"


def test_entries_keep_their_places_whatever_is_played_and_whichever_tile_is_held():
    cluster = opened()
    first = offers(cluster)
    take(cluster, "more")
    second = offers(cluster)
    take(cluster, "puddle")
    cluster.do("hold 5")
    assert offers(cluster) == first
    take(cluster, "more")
    assert offers(cluster) == second
    cluster.do("hold 2")
    moved = {first[number] for number, word in offers(cluster).items() if word != first[number]}
    assert len(moved - {None}) <= 2


def test_back_goes_up_one_page_at_a_time_and_leaving_changes_nothing():
    cluster = opened()
    before = cluster.tiles[1].insight.version.hash
    pages = [offers(cluster)]
    for word in ("presets", "tictactwo-presets"):
        take(cluster, word)
        pages.append(offers(cluster))
    for page in reversed(pages):
        assert offers(cluster) == page
        take(cluster, "back")
    assert is_closed(cluster)
    assert {tile.insight.version.hash for tile in cluster.tiles.values()} == {before}


@pytest.mark.parametrize("way_out", ["hold 5", "long 5", "wait 20300", "reboot 5"])
def test_the_held_tile_closes_it_from_any_page(way_out):
    cluster = opened()
    take(cluster, "opponent")
    assert cluster.do(way_out, "wait 1500")["board"] == OPENING
    assert is_closed(cluster)
    assert cluster.click(9)["board"] == [*OPENING[:8], 1]


def test_a_record_with_any_page_sheet_or_spot_can_be_shown_and_clicked():
    rng = Random(0)
    cluster = opened("3x2", moves=())
    for count in range(100, 4000, 100):
        node = cluster.tiles[1].core.node
        page = rng.choice((rng.randrange(1, 16), rng.randrange(1, 256)))
        spot = rng.choice((cluster.tiles[5].insight.topology.spot, rng.randrange(1 << 16)))
        record = struct.pack("<BBBHII", MENU, page, rng.randrange(256), spot, count, count)
        assert node.menu.read(0, bytearray(record), 0, False)
        node.menu_changed()
        tap(cluster.table, rng.choice(list(cluster.tiles.values())), 100)
        for _ in range(2):
            cluster.table.run_for(150)
            assert all(len(cluster.pixels(number)) == 6 for number in cluster.tiles)
    cluster.do("wait 26000")
    assert is_closed(cluster)


def test_a_long_press_on_a_choice_neither_takes_it_nor_resets_the_game():
    cluster = opened()
    before = offers(cluster)
    assert cluster.do("long 3")["board"] == OPENING
    assert offers(cluster) == before


@pytest.mark.parametrize("game", LIVE, ids=lambda game: game.name)
def test_a_live_game_stands_still_while_it_is_open(game):
    cluster = Cluster("hex7", game.name)
    cluster.do("wait 2000", "click 1", "wait 1000")
    before = cluster.do("hold 4")["facts"]
    take(cluster, "opponent")
    assert cluster.do("wait 3000")["facts"] == before


def test_the_opponent_waits_while_it_is_open():
    cluster = Cluster(prepare=lambda t: setattr(t, "choice", t.choice.with_seats([1, 2], "easy")))
    table = cluster.table
    table.set_button(cluster.tiles[5], True)
    table.run_for(5200)
    table.set_button(cluster.tiles[5], False)
    table.run_for(300)
    moves = cluster.tiles[5].insight.version.moves
    table.run_for(5000)
    assert cluster.tiles[5].insight.version.moves == moves > 0
    table.set_button(cluster.tiles[5], True)
    table.run_for(2500)
    table.set_button(cluster.tiles[5], False)
    table.run_for(4000)
    assert cluster.tiles[5].insight.version.moves > moves


@pytest.mark.parametrize("closes", [False, True], ids=["opens", "closes"])
def test_a_press_during_which_the_menu_opens_or_closes_does_nothing(closes):
    cluster = opened() if closes else Cluster()
    table, board = cluster.table, cluster.settle()["board"]
    for number, level, wait_ms in ((5, True, 5500), (3, True, 100), (5, False, 400), (3, False, 0)):
        table.set_button(cluster.tiles[number], level)
        table.run_for(wait_ms)
    ending = cluster.do("wait 500")
    assert (ending["board"], ending["game"], any(ending["asleep"])) == (board, "texas3step", False)
    assert is_closed(cluster) if closes else "undo" in offers(cluster).values()


def test_a_preset_that_the_layout_cannot_play_is_refused_on_its_tile():
    cluster = opened()
    for word in ("presets", "texas3step-presets"):
        take(cluster, word)
    before = offers(cluster)
    number = next(number for number, word in before.items() if word == "four-in-a-line")
    assert cluster.click(number)["board"] == OPENING
    assert [bytes(pixel) for pixel in cluster.pixels(number) if any(pixel)] == [
        ORANGE.to_bytes(3)
    ] * 2
    assert offers(cluster) == before


@pytest.mark.parametrize("seed", range(4))
def test_two_people_opening_it_at_once_under_loss_get_one_menu(seed):
    cluster = opened(held="1+9", seed=seed, faults=NOISY)
    assert list(offers(cluster).values()).count(None) == 1
    take(cluster, "weave")
    assert cluster.settle()["game"] == "weave"


def test_a_lifted_tile_leaves_it_and_comes_back_to_it():
    cluster = opened()
    before = offers(cluster)
    cluster.do("lift 9")
    assert not cluster.tiles[9].insight.in_menu
    assert {"undo", "more"} <= set(offers(cluster).values())
    cluster.do("place 9")
    assert offers(cluster) == before


def test_play_goes_on_when_the_held_tile_is_taken_away():
    cluster = opened()
    assert cluster.do("remove 5", "click 9")["board"][-1] == 1
    cluster.do("wait 26000")
    assert not any(tile.insight.knows_of_open_menu for tile in cluster.tiles.values())


def test_a_tile_that_missed_earlier_menus_can_open_one():
    cluster = opened()
    cluster.do("hold 5", "reboot 1")
    cluster.do("hold 1")
    assert take(cluster, "undo") == 1


def test_a_live_game_may_keep_long_holds_except_on_a_lone_tile(tmp_path):
    path = tmp_path / "grip.py"
    path.write_text(
        "from hexcore.api import LiveGame\n"
        "class Grip(LiveGame):\n"
        "    name = 'grip'\n"
        "    keeps_long_holds = True\n"
        "    def tick(self, elapsed_ms): pass\n"
        "    def look(self, lights): pass\n"
    )
    cluster = Cluster("3x1", str(path))
    cluster.do("wait 1000")
    table = cluster.table
    for held_ms in (6000, 12_000):
        table.set_button(cluster.tiles[1], True)
        table.run_for(held_ms)
        assert not cluster.lit(1)
        table.set_button(cluster.tiles[1], False)
        assert not any(cluster.do("wait 500")["asleep"])
        assert is_closed(cluster)
    cluster.table.move({cluster.tiles[1]: (1, (0, 0), 0)})
    cluster.do("wait 2000", "hold 1")
    cluster.table.move({cluster.tiles[1]: (0, (0, 0), 0)})
    cluster.do("wait 2000")
    take(cluster, "puddle")
    assert cluster.settle()["game"] == "puddle"


class CountingHeap(Heap):
    opens = 0

    def open(self):
        self.opens += 1


def test_turning_pages_never_asks_to_allocate():
    heap = CountingHeap()

    def prepare(table):
        table.make_core = lambda tile, boot: Tile(tile.store.registry, heap=heap, **vars(boot))

    cluster = opened(game=OUTNUMBER, prepare=prepare)
    on_opening = heap.opens
    for word in ("more", "back", "presets", "texas3step-presets", "back", "back", "opponent"):
        take(cluster, word)
    cluster.do("lift 9", "place 9")
    assert heap.opens == on_opening > 0


@pytest.mark.parametrize("runtime", ["unix", pytest.param("wasm", marks=pytest.mark.slow)])
def test_it_runs_on_micropython_with_the_heap_locked(runtime, tmp_path):
    recorder = Recorder()
    cluster = opened(prepare=recorder.attach)
    journeys = (["undo"], ["presets", "texas3step-presets", "trap", "swap"], ["opponent", "easy"])
    for word in itertools.chain(*([*words, None] for words in journeys), ["puddle", None, "sleep"]):
        if word:
            take(cluster, word)
        else:
            cluster.do("hold 5")
        for tile in cluster.tiles.values():
            tile.leds(cluster.table.now_ms)
    tap(cluster.table, cluster.tiles[1], 0)
    assert cluster.do("wait 1000")["game"] == "puddle"
    verdict = replay_on(runtime, recorder, tmp_path)
    assert verdict.failure is None, verdict
