"""How counts become verdicts and a report. chip/test_drivers.py tests counting."""

import pytest
from rich.console import Console

from hexdevice.selftest.diagnosis import FaceCounts, advise_baud, diagnose
from hexdevice.storage.settings import Settings
from hextools.cli import main
from hextools.selftest import report
from hextools.selftest.session import SelfTestFindings

NONE = [0] * 5


def counts(**seen):
    made = FaceCounts()
    assert set(seen) <= set(vars(made))
    vars(made).update(seen)
    return made


def link(errors_in=NONE, errors_out=NONE, **seen):
    return counts(exchanges=1, errors_in=errors_in, errors_out=errors_out, **seen)


@pytest.mark.parametrize(
    ("seen", "verdict", "words"),
    [
        (link(sees=[2], paired_emitter=2), "good", "No errors at 38400"),
        (link([0, 0, 0, 9, 30], ambient_percent=100), "good", "No errors"),
        (link(errors_in=[0, 0, 4, 30, 30]), "weak", "receiver (GP10) is slow"),
        (link(errors_out=[0, 0, 4, 30, 30]), "weak", "emitter (GP4) is dim"),
        (link([9] * 5, [9] * 5), "weak", "Close the gap"),
        (link(paired_emitter=3, sees=[3]), "fault", "beside the emitter of face 3 (GP5)"),
        (link(sees=[2, 5]), "fault", "sees the emitter of face 5 (GP7)"),
        (counts(ambient_percent=100), "fault", "every emitter off"),
        (counts(calls=3), "fault", "emitter (GP4) for a reversed LED"),
        (counts(calls=1), "untested", "for longer"),
        (counts(stray_bytes=60), "untested", "off, and then on with its button held"),
        (counts(sees=[2]), "untested", "both parts work"),
        (counts(), "untested", "receiver (GP10)"),
    ],
)
def test_names_the_likely_fault_and_its_pin(seen, verdict, words):
    found, advice = diagnose(2, seen, Settings())
    assert found == verdict
    assert words in advice


@pytest.mark.parametrize(
    ("faces", "advised"),
    [
        ([link(), counts()], 38400),
        ([link(), link(errors_out=[0, 0, 1, 0, 0])], 19200),
        ([link(errors_in=[0, 2, 0, 0, 0]), link()], 9600),
        ([link(errors_in=[1, 0, 0, 0, 0])], None),
        ([counts()], None),
    ],
)
def test_advises_a_rate_that_every_measured_face_manages(faces, advised):
    assert advise_baud(faces, 38400) == advised


def summary(faces=None, pixels_right=None, button_changes=2, last_crash=""):
    faces = faces or [link()] * 6
    return report.summarise(
        SelfTestFindings(Settings(), last_crash, pixels_right, button_changes, faces)
    )


def test_passes_only_when_the_button_and_every_face_were_seen_to_work():
    assert summary()["passed"]
    assert not summary(pixels_right=False)["passed"]
    assert not summary(button_changes=0)["passed"]
    assert not summary(button_changes=1)["passed"]
    assert not summary([link()] * 5 + [counts()])["passed"]


def test_the_report_shows_counts_advice_and_a_crash_as_plain_text():
    console = Console(record=True, width=200, markup=False)
    faces = [link([0, 0, 7, 30, 30], [0, 0, 0, 2, 30]), *[counts()] * 5]
    report.show(summary(faces, last_crash="KeyError: [red]\x1b[2J"), console)
    text = " ".join(console.export_text().split())
    assert "0 0% none 0/0 0/0 7/0 30/2 30/30" in text
    assert "hextiles deploy --baud 19200" in text
    assert "KeyError: [red]?[2J" in text


@pytest.mark.parametrize("arguments", [["--wait", "0"], ["--wait", "nan"], ["--port", "/no/port"]])
def test_bad_arguments_exit_2_with_one_message(arguments, capsys):
    assert main(["selftest", *arguments]) == 2
    assert capsys.readouterr().err.count("\n") == 1
