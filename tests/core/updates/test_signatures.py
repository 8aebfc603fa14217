"""No tile runs a bundle that is forged, cut or older than its own."""

import hashlib
import hmac
import itertools

import pytest
from hypothesis import given, settings, strategies

from hexcore.updates import bundle
from hexsim.inputs.packing import pack_body, seal
from hexsim.world import teaching
from hexsim.world.bundle_store import KEY
from tests.core.updates.helpers import (
    game_to_teach,
    give,
    playing,
    sealed,
    spread,
)
from tests.play import NOISY, Cluster


def test_the_frames_and_the_bundle_never_change():
    """A tile with any older firmware can be updated only while these bytes stay the same."""
    data = seal("abc", b"\0\0", 7, 9, b"key", 6)
    assert data[:22].hex() == "010600090000000700000075000000" + data[15:19].hex() + "616263"
    assert data[51:83] == hashlib.sha256(b"\0\0").digest()
    assert data[83:] == hmac.digest(b"key", data[:83], "sha256") + b"\0\0"
    cluster = Cluster("2x1")
    frames = []
    cluster.table.on_datagram.append(lambda f: f.data[2] < 8 and frames.append(f.data.hex()))
    give(cluster, 1, "abc", seal("abc", b"\0\0", 0, 9, KEY))
    cluster.table.run_for(1000)
    firsts = {frame[4:6]: frame for frame in reversed(frames)}
    assert [firsts[kind][:28] for kind in sorted(firsts)] == [
        "a50900d308e72199e9a80a7643",
        "a5050100000000e740",
        "a53b02d3eb862301000009000000",
        "a508034475f5380000005664",
        "a53c04b36c320401000009000000",
    ]


@settings(max_examples=40)
@given(strategies.data())
def test_no_bundle_that_is_forged_or_cut_is_ever_run(data):
    genuine = bytearray(sealed(game_to_teach()))
    at = data.draw(strategies.integers(0, len(genuine) - 1) | strategies.integers(0, 130))
    harm = data.draw(strategies.sampled_from(["flip", "cut", "another key", "another body"]))
    forged = genuine[:at]
    if harm == "flip":
        forged += bytes([genuine[at] ^ 1 << at % 8]) + genuine[at + 1 :]
    elif harm == "another key":
        label = bundle.Label(bytes(genuine[: bundle.LABEL_BYTES]))
        forged = bundle.sign(label, bytes(genuine[51:83]), bytes([at % 256])) + genuine[115:]
    elif harm == "another body":
        forged = genuine[:115] + sealed(game_to_teach(extra=f"# {at}"))[115:]
    cluster = Cluster("3x1")
    give(cluster, 1, "mygame", bytes(forged))
    cluster.table.run_for(3000)
    for tile in (cluster.tiles[2], cluster.tiles[3]):
        assert set(tile.store.bundles) <= {bundle.INCOMING}
        assert tile.store.registry.listed == 2
    give(cluster, 1, "mygame", bytes(genuine))
    cluster.table.run_for(12_000)
    assert cluster.tiles[3].store.bundles == {"mygame": genuine}


@settings(max_examples=15)
@given(strategies.integers(1, 1000), strategies.integers(0, 1000), strategies.booleans())
def test_no_older_version_is_ever_taken_even_from_its_own_recorded_frames(stamp, lead, is_removed):
    cluster = Cluster("2x1")
    recorded = []
    cluster.table.on_datagram.append(recorded.append)
    give(cluster, 1, "mygame", sealed(game_to_teach(), stamp))
    assert spread(cluster, 1)
    replay = [f for f in recorded if f.target and f.target.tile.number == 2]
    later = seal("mygame", pack_body({}), 0, stamp + 1 + lead, KEY)
    later = later if is_removed else sealed(game_to_teach(extra="# Later."), stamp + 1 + lead)
    cluster.do("lift 1")
    give(cluster, 2, "mygame", later)
    for flight, following in itertools.pairwise(replay):
        cluster.table.shine(flight.target, flight.data)
        cluster.table.run_for(following.start_ms - flight.start_ms)
    assert cluster.tiles[2].store.bundles == {"mygame": later}


@pytest.mark.parametrize("is_genuine", [True, False])
def test_a_tile_restamps_its_game_above_a_future_stamp_only_if_that_is_genuine(is_genuine):
    cluster = Cluster("3x1", faults=NOISY)
    future = bytearray(sealed(game_to_teach(extra="# From 2036."), stamp=300_000_000))
    future[bundle.SIGNED_BYTES] ^= not is_genuine
    give(cluster, 2, "mygame", bytes(future))
    teaching.teach(cluster.table, cluster.tiles[1], game_to_teach())
    cluster.table.run_for(20_000)
    label = bundle.label_in(cluster.tiles[1].store, "mygame")
    assert label.content == game_to_teach().files.fingerprint
    assert (label.stamp > 300_000_000) == is_genuine
    if is_genuine:
        assert playing(cluster) == {label.content}
