"""The real firmware learns from simulated tiles and teaches them, on real MicroPython."""

import shutil
import subprocess

import pytest

from hexcore.updates import bundle, terms
from hexsim.inputs.packing import GameFiles, content_of, pack_body, seal
from hexsim.world.bundle_store import KEY
from hextools.cli import main
from hextools.deploy import own_games, waiting
from hextools.deploy.display import Display
from tests import toolchain
from tests.device.cable import Cable
from tests.device.guest import counters
from tests.device.helpers import MAKERS_GAME, MEMORY_SPY, seat
from tests.device.unix_tile import UnixTile


@pytest.fixture(autouse=True)
def key(home):
    (home / "key").write_bytes(KEY)


def game_bundle(owner=1, stamp=1, extra=""):
    query = [toolchain.micropython(), "-c", "import sys; print(sys.implementation._mpy)"]
    source = "import aid\n" + MAKERS_GAME.format(apply="self.board.put(cell, aid.OWNER)") + extra
    game = GameFiles(source, {"aid": f"OWNER = {owner}"})
    files = own_games.game_files("mine", game, int(subprocess.check_output(query)))
    return seal("mine", pack_body(files), game.fingerprint, stamp, KEY)


def firmware_bundle(home, stamp, **changed):
    slot = home / "a"
    files = {str(p.relative_to(slot)): p.read_bytes() for p in slot.rglob("*") if p.is_file()}
    for name, text in changed.items():
        files[f"hexdevice/{name}.py"] = files.get(f"hexdevice/{name}.py", b"") + text.encode()
    body = pack_body(files)
    return seal("", body, content_of(body), stamp, KEY)


def offer(guest, name, data, choose=False):
    host = guest.hosts[-1]
    if choose:
        host.store.put(name, data)
        host.setup, host.revision, host.store.is_taught = 2, host.revision + 9, True
    host.store.bundles[name] = data
    guest.table.power_on(host)


def wait_until_it_holds(guest, home, name, data):
    path = home / "parcels" / name
    guest.wait_for(lambda: path.exists() and path.read_bytes() == data, 30_000)


@pytest.mark.slow
def test_a_tile_learns_plays_keeps_replaces_and_forgets_a_game(home, switch_on):
    tile = switch_on()
    guest = seat(tile, "3x1", 2)
    for owner in (1, 2):
        data = game_bundle(owner, stamp=owner)
        offer(guest, "mine", data, choose=True)
        guest.wait_for(lambda data=data: guest.hosts[0].store.bundles == {"mine": data})
        guest.run(7000)
        guest.click(2)
        assert guest.board() == [0, owner, 0]
    assert len(list((home / "learnt").iterdir())) == 1
    assert tile.report["locked_turns"] and not (home / "crash.txt").exists()

    shutil.rmtree(home / "learnt")
    fresh = switch_on()
    guest = seat(fresh, "3x1", 2)
    assert counters(fresh, guest.run)["game"] == "mine"
    removal = seal("mine", pack_body({}), 0, 3, KEY)
    offer(guest, "mine", removal)
    wait_until_it_holds(guest, home, "mine", removal)
    guest.run(500)
    assert counters(fresh, guest.run)["game"] == "texas3step"
    assert not list((home / "learnt").iterdir())


def test_the_code_for_transfers_is_unloaded_between_them(home, switch_on):
    tile = switch_on(prelude=MEMORY_SPY)
    guest = seat(tile, "2x1", 1)
    offer(guest, "mine", game_bundle())
    guest.run(6000)
    listings = tile.printed.decode().split("in memory:")
    assert any("updates.transfers" in listing for listing in listings)
    last = [name for name in listings[-1].split() if "hexcore.updates." in name or "unpack" in name]
    assert last == ["hexcore.updates.advertiser"]


def test_a_game_that_raises_on_import_is_named_and_the_old_version_stays(
    home, switch_on, tmp_path, capsys
):
    tile = switch_on()
    guest = seat(tile, "2x1", 1)
    offer(guest, "mine", game_bundle(), choose=True)
    guest.run(7000)
    offer(guest, "mine", game_bundle(2, 2, "import typing"))
    guest.run(3000)
    guest.click(1)
    assert guest.board() == [1, 0]
    with Cable(tile, tmp_path / "port", guest.run) as cable:
        assert main(["status", "--port", cable.port]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "refused the game mine: it failed as it was loaded or played" in said
    assert "typing" in (home / "crash.txt").read_text()


def snapshots_during(guest, home, is_done, folder):
    """A copy of the flash for each state that it passes through."""
    last, copies = None, []
    while not is_done():
        assert guest.table.now_ms < 60_000
        guest.run(1)
        state = [(path, path.stat().st_size) for path in home.rglob("*") if "/a/" not in str(path)]
        if state != last:
            last = state
            copies.append(
                shutil.copytree(home.parent / "hextiles", folder / f"{len(copies)}/hextiles")
            )
            shutil.copy(home.parent / "main.py", copies[-1].parent)
    return copies


@pytest.mark.slow
def test_a_power_cut_at_any_write_leaves_the_old_game_or_the_new(home, switch_on, tmp_path_factory):
    (home / "parcels").mkdir()
    (home / "parcels/mine").write_bytes(game_bundle(1, 1))
    (home / "settings.txt").write_text("game = mine\nrevision = 5")
    guest = seat(switch_on(prelude="world.flash_us = 1500"), "2x1", 1)
    new = game_bundle(2, 2)
    offer(guest, "mine", new)

    def is_done():
        return (home / "parcels/mine").read_bytes() == new and len([*home.glob("learnt/*")]) == 1

    copies = snapshots_during(guest, home, is_done, tmp_path_factory.mktemp("cuts"))
    assert len(copies) > 12
    owners = []
    for copy in copies:
        tile = UnixTile(copy.parent, seed=1)
        tile.run(200)
        seen = counters(tile, tile.run)
        tile.close()
        assert (seen["game"], seen["crashes"]) == ("mine", 0)
        owners.append((copy / "parcels/mine").read_bytes() == new)
    assert owners == sorted(owners) and set(owners) == {False, True}


def learn_firmware(home, switch_on, **changed):
    (home / "parcels").mkdir()
    (home / "parcels" / bundle.RUNNING).write_bytes(firmware_bundle(home, 1))
    tile = switch_on()
    guest = seat(tile, "2x1", 1)
    data = firmware_bundle(home, 2, **changed)
    offer(guest, bundle.RUNNING, data)
    guest.wait_for(lambda: tile.report["resets"], 40_000)
    return data, tile


@pytest.mark.slow
def test_a_new_firmware_is_unpacked_tried_and_kept(home, switch_on):
    data, _ = learn_firmware(home, switch_on, boot="\nprint('the new one')")
    assert (home / "slot").read_text() == "a"
    switch_on().run(500)  # The power goes before it has proved itself.
    tile = switch_on()
    tile.run(4500)
    assert b"the new one" in tile.printed
    assert (home / "slot").read_text() == "a", "drawing frames proves nothing"
    guest = seat(tile, "2x1", 1)
    offer(guest, bundle.RUNNING, data)
    guest.wait_for(lambda: (home / "slot").read_text() == "b")
    guest.run(100)
    assert {path.name: path.read_bytes() for path in home.glob("parcels/*")} == {"+running": data}
    again = switch_on()
    seen = counters(again, again.run)
    assert (seen["slot"], seen["trouble"], seen["crashes"]) == ("b", 0, 0)


@pytest.mark.parametrize("broken", ["boot", "loop/main_loop"])
@pytest.mark.slow
def test_a_firmware_that_does_not_start_is_refused_and_never_taken_again(home, switch_on, broken):
    data, tile = learn_firmware(home, switch_on, **{broken: "\nimport missing"})
    for _ in range(2):
        tile = switch_on(memory=tile.report["memory"])
        tile.run(2000)
        assert tile.report["resets"] == 1
    tile = switch_on(memory=tile.report["memory"])
    guest = seat(tile, "3x1", 1)
    offer(guest, bundle.RUNNING, data)
    guest.run(8000)
    seen = counters(tile, guest.run)
    assert (seen["slot"], seen["trouble"]) == ("a", terms.DID_NOT_START)
    assert {path.name for path in home.glob("parcels/*")} == {bundle.RUNNING, bundle.REFUSED}
    assert not tile.report["resets"]


@pytest.mark.parametrize("strangers", [0, 1])
@pytest.mark.slow
def test_a_deploy_counts_the_tiles_and_ends_when_all_have_it(
    home, switch_on, tmp_path, capsys, strangers
):
    (home / "parcels").mkdir()
    (home / "parcels/mine").write_bytes(game_bundle())
    tile = switch_on()
    guest = seat(tile, "4x1", 1)
    if strangers:
        stranger = guest.table.add((4, 0))
        stranger.store.key = b"another"
        guest.table.power_on(stranger)
    with Cable(tile, tmp_path / "port", guest.run) as cable, Display() as display:
        result = waiting.wait_for_cluster(cable.port, {}, display)
    assert result == (waiting.WaitResult.INCOMPLETE if strangers else waiting.WaitResult.DONE)
    said = capsys.readouterr().out
    assert f"4 of {4 + strangers} tiles have the new version." in said
    assert ("1 cannot take it" in said) == bool(strangers)
