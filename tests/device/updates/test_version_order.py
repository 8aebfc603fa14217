"""The last deploy wins whatever the clocks say, but an older release replaces no later one."""

from unittest import mock

import pytest

from hexcore.updates.bundle import LABEL_BYTES, Label
from hextools.deploy import bundles, firmware
from tests.device.soak.checks import firmware_of
from tests.device.soak.laptop import TODAY_S
from tests.device.updates.makers_games import teach, wait_until_all_run, write_game

IN_2036_S = TODAY_S + 9 * 365 * 86_400


def version(number):
    return {"hexdevice/__init__.py": f"print('firmware {number}')"}


def older_hextiles():
    return mock.patch.object(firmware, "release", lambda: "0.2.9")


def table_from_2036_and_a_fresh_tile(table):
    (old,) = table.add_row(1)
    teach(table, old, write_game(table, 1), clock_s=IN_2036_S)
    fresh = table.add(None)
    table.counters(fresh)
    return old, fresh


def touch_during_the_deploy(table, tile):
    """Stops the tile before it is moved, so that it learns nothing from its neighbour too soon."""
    tile.interrupt()
    table.wait_for(lambda: tile.at_repl)
    table.move(tile, (1, 0))


def test_a_deploy_to_a_fresh_tile_beats_one_from_a_clock_in_2036(table):
    old, fresh = table_from_2036_and_a_fresh_tile(table)
    touch_during_the_deploy(table, fresh)
    teach(table, fresh, write_game(table, 2))
    wait_until_all_run(table, 2)
    assert b"running mine 1" not in fresh.printed
    teach(table, old, write_game(table, 3))
    wait_until_all_run(table, 3)


@pytest.mark.slow
def test_a_deploy_that_meets_a_later_stamp_signs_again_and_counts_only_what_it_sent(table):
    _, fresh = table_from_2036_and_a_fresh_tile(table)
    touch_during_the_deploy(table, fresh)
    with mock.patch.object(bundles, "DEPLOYED", "hextiles/lost"):  # As after a power cut.
        done = table.hextiles(fresh, "deploy", "--game", write_game(table, 2))
    before, _, after = done.output.partition("marked as later")
    assert done.code == 0 and "2 of 2" not in before and "2 of 2" in after, done.output
    wait_until_all_run(table, 2, within_ms=8000)


@pytest.mark.slow
def test_a_built_in_game_that_is_chosen_today_beats_a_choice_from_2036(table):
    old, fresh = table_from_2036_and_a_fresh_tile(table)
    assert (
        table.hextiles(old, "deploy", "--no-wait", "--game", "weave", clock_s=IN_2036_S).code == 0
    )
    table.run(8000)
    touch_during_the_deploy(table, fresh)
    teach(table, fresh, "tictactwo")
    table.run(9000)
    assert [table.counters(tile)["game"] for tile in (old, fresh)] == ["tictactwo"] * 2


@pytest.mark.slow
def test_a_tile_that_was_deployed_to_alone_gives_way_to_a_later_deploy(table):
    first, second = table.add((0, 0)), table.add(None)
    teach(table, second, write_game(table, 1))
    table.run(5000)
    teach(table, first, write_game(table, 2))
    table.move(second, (1, 0))
    wait_until_all_run(table, 2)


def test_a_game_that_is_only_signed_again_keeps_its_stamp(table):
    (tile,) = table.add_row(1)
    teach(table, tile, write_game(table, 1))
    before = Label(tile.files()["hextiles/parcels/mine"][:LABEL_BYTES])
    table.run(3000)
    assert table.hextiles(tile, "deploy", "--no-wait", key=bytes(32)).code == 0
    after = Label(tile.files()["hextiles/parcels/mine"][:LABEL_BYTES])
    assert after.key_id != before.key_id and after.stamp == before.stamp


def test_an_older_hextiles_changes_nothing_unless_it_is_told_to_downgrade(table):
    first, second = table.add_row(2)
    table.counters(first)
    before = first.files()
    with older_hextiles():
        done = table.hextiles(first, "deploy", "--brightness", 30, appended=version(1))
        assert done.code == 2 and "--downgrade" in done.output
        assert first.files() == before
        done = table.hextiles(first, "deploy", "--downgrade", appended=version(1))
    assert done.code == 0 and "2 of 2" in done.output, done.output
    seen = table.counters(second)
    assert (firmware_of(second), seen["release"], seen["on_trial"]) == (1, "0.2.9", False)


@pytest.mark.slow
def test_an_older_firmware_that_gets_onto_one_tile_is_replaced_from_its_neighbours(table):
    """Release 0.1.0 compares no releases, so nothing can stop it from deploying."""
    first, second = table.add_row(2)
    release = table.counters(second)["release"]
    with older_hextiles(), mock.patch("hextools.deploy.install._Installation._check_release"):
        assert table.hextiles(first, "deploy", "--no-wait", appended=version(1)).code == 0
    assert table.counters(first)["release"] == "0.2.9"
    table.wait_for(lambda: first.resets, 90_000)
    table.wait_for(lambda: not table.counters(first)["on_trial"], every_ms=1000)
    assert table.counters(first)["release"] == release
    assert (second.resets, table.counters(second)["trouble"]) == (0, 0)
