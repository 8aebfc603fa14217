"""`hextiles bench` reports every case. No test depends on how fast they are."""

import json

import pytest

from hexsim.inputs.errors import InputError
from hextools.bench import cases, inputs, runtimes
from hextools.bench.cluster import measure_cluster
from hextools.cli import main
from tests import toolchain


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    quick = inputs.make_inputs(quick=True) | {"round_us": 200}
    monkeypatch.setattr(inputs, "make_inputs", lambda: quick)
    monkeypatch.setenv("HEXTILES_MICROPYTHON", toolchain.micropython())
    return quick


def test_the_json_has_each_case_on_each_runtime_and_micropython_allocates_nothing(capsys):
    assert main(["bench", "--json"]) == 0
    results = json.loads(capsys.readouterr().out)["results"]
    sizes = {(r["runtime"], r["name"]): r["bytes_allocated"] for r in results}
    for name in ("win_check", "move", "move_6", "put", "crc", "encode", "decode", "tick"):
        assert (sizes["cpython", name], sizes["micropython", name]) == (None, 0)
    assert {r["tiles"] for r in results if r["name"] == "win_check"} == {9, 169}
    assert all(r["ns_per_call"] > 0 for r in results)


def test_a_run_is_saved_and_compared_with(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("HEXTILES_MICROPYTHON", "absent")
    saved = str(tmp_path / "before.json")
    assert main(["bench", "--save", saved]) == 0
    assert "No MicroPython" in capsys.readouterr().err
    assert main(["bench", "--compare", saved, "--save", saved]) == 0
    assert "x the saved run" in capsys.readouterr().out


@pytest.mark.parametrize("flag", ["--save", "--compare"])
def test_a_file_that_is_no_saved_run_is_refused_and_kept(flag, tmp_path, capsys):
    notes = tmp_path / "notes.txt"
    notes.write_text("my notes")
    assert main(["bench", flag, str(notes)]) == 2
    assert "not a run saved by bench" in capsys.readouterr().err
    assert notes.read_text() == "my notes"


def test_viper_that_differs_from_the_plain_code_is_noticed(brief, monkeypatch):
    reference = runtimes.on_cpython(brief)
    strip = runtimes.without_emitters
    monkeypatch.setattr(
        runtimes, "without_emitters", lambda code: strip(code).replace("<< 5", "<< 6")
    )
    rows = runtimes.on_micropython(brief, toolchain.micropython())
    with pytest.raises(InputError, match="crc_plain gives other results"):
        runtimes.checked("micropython", rows, reference)


def test_a_cluster_cannot_beat_its_airtime_and_loss_costs_it_more():
    clean, lossy = measure_cluster("hex19", 0, moves=9), measure_cluster("hex19", 0.3, moves=9)
    assert 1 < clean.latency_ratio < lossy.latency_ratio
    assert 0.4 < clean.bytes_ratio < lossy.bytes_ratio


def test_an_encoder_that_writes_the_right_size_but_wrong_bytes_is_noticed(brief, monkeypatch):
    reference = runtimes.on_cpython(brief)
    monkeypatch.setattr(cases, "encode_move", lambda *_: 13)
    with pytest.raises(InputError, match="encode gives other results"):
        runtimes.checked("cpython", runtimes.on_cpython(brief), reference)
