"""The set's key, the bundles that a deploy signs with it, and `--watch`."""

import hashlib
import hmac
import os

import pytest

from hexcore.updates.bundle import LABEL_BYTES, Label
from hexsim.inputs.packing import GameFiles, pack_body, seal, unpack
from hextools.cli import main
from hextools.commands import deploy as command
from hextools.deploy import keys
from tests.tools.deploy.small_firmware import deploy
from tests.tools.deploy.test_games import game_file

RUNNING = "/hextiles/parcels/+running"


@pytest.fixture
def key_file(tmp_path, monkeypatch):
    monkeypatch.setenv("HEXTILES_KEY", str(tmp_path / "configuration/key"))
    return keys.key_path()


def is_signed(data, key):
    digest = hashlib.sha256(data[115:]).digest()
    return data[51:115] == digest + hmac.digest(key, data[:83], "sha256")


def test_the_first_deploy_makes_a_private_key_and_signs_the_firmware(board, release, key_file):
    assert (
        f"Would make a key for your set of tiles: {key_file}" in deploy(board, dry_run=True).notes
    )
    assert not key_file.exists()
    deploy(board)
    key, files = bytes.fromhex(key_file.read_text()), board.files()
    assert (len(key), files["/hextiles/key"], key_file.stat().st_mode & 0o77) == (32, key, 0)
    assert is_signed(files[RUNNING], key)
    slot = {path[12:]: data for path, data in files.items() if path.startswith("/hextiles/a/")}
    assert unpack(files[RUNNING]) == {k: v for k, v in slot.items() if k != "files.txt"}
    release("new")
    deploy(board)
    assert Label(board.files()[RUNNING][:LABEL_BYTES]).stamp == 2, "it must rise by itself"


def test_a_key_saved_on_windows_is_the_same_and_a_replaced_key_is_kept(board, release, key_file):
    deploy(board)
    first = key_file.read_text()
    key_file.write_text(f" {first.upper()}\n", encoding="utf-16", newline="\r\n")
    assert not deploy(board).firmware_changed
    key_file.write_text(os.urandom(32).hex())
    assert any("another set's key" in note for note in deploy(board).notes)
    files = board.files()
    assert files["/hextiles/kept/key"].hex() == first.strip()
    assert is_signed(files[RUNNING], files["/hextiles/key"])


def test_a_damaged_key_is_never_replaced(board, release, key_file, capsys):
    key_file.parent.mkdir()
    key_file.write_text("12ab")
    assert main(["deploy", "--port", board.plug_in().port]) == 2
    assert "64 hexadecimal digits" in capsys.readouterr().err
    assert (key_file.read_text(), board.files()) == ("12ab", {})


def test_what_a_tile_was_taught_outlasts_a_deploy_and_a_removal_is_a_bundle(board, release):
    deploy(board, add_games={"one": "OLD = 1", "two": "OLD = 2"})
    key = board.files()["/hextiles/key"]
    newer = GameFiles("NEW = 1")
    taught = seal("one", pack_body(newer.by_path("one")), newer.fingerprint, 50, key)
    gone = seal("two", pack_body({}), 0, 50, key)
    board.put({"/hextiles/parcels/one": taught, "/hextiles/parcels/two": gone})
    assert deploy(board).own_games == ["one"]
    assert board.files()["/hextiles/b/sources/one.py"] == b"NEW = 1"
    deploy(board, remove_games=("one",))
    label = Label(board.files()["/hextiles/parcels/one"][:LABEL_BYTES])
    assert (label.content, label.stamp > 50) == (0, True)


def test_watch_deploys_at_each_save_and_outlasts_a_mistake(
    board, release, tmp_path, monkeypatch, capsys
):
    path = game_file(tmp_path, "alpha")
    saves = ["def (", "# Mended."]
    said = []

    def wait(_):
        said.append("".join(capsys.readouterr()))
        if "Waiting for the next save" in said[-1]:
            if not saves:
                raise KeyboardInterrupt
            game_file(tmp_path, "alpha", saves.pop(0))

    monkeypatch.setattr(command, "time", type("clock", (), {"sleep": wait}))
    assert main(["deploy", "--watch", "--game", str(path), "--port", board.plug_in().port]) == 0
    assert "".join(said).count("deployed and verified") == 2
    assert "line 10: SyntaxError" in "".join(said)
    assert unpack(board.files()["/hextiles/parcels/alpha"])["sources/alpha.py"].endswith(b"Mended.")
    assert main(["deploy", "--watch"]) == 2
