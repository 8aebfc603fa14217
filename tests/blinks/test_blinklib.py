"""blinklib's calls behave on simulated tiles as they do on a Blink."""

import pytest

from tests.blinks.harness import printed_by, python_of, started


def facts(report, tile=1):
    return report["facts"][tile - 1]


def test_each_button_event_waits_until_it_is_read_and_is_read_once(tiles):
    cluster = tiles(
        """
    byte pressed, released, single, twice, multi, count, held, heldLong;
    void loop() {
      if (millis() % 1000 > 100) return;
      FOREACH_FACE(f) {
        pressed += buttonPressed(); released += buttonReleased(); single += buttonSingleClicked();
        twice += buttonDoubleClicked(); held += buttonLongPressed();
        heldLong += buttonLongLongPressed();
        if (buttonMultiClicked()) multi++, count = buttonClickCount();
      }
    }""",
        "2x1",
    )

    def after(step):
        seen = facts(cluster.do(step, "wait 1500"))
        return [seen[name] for name in ("single", "twice", "multi", "count", "held", "heldLong")]

    assert after("click 1") == [1, 0, 0, 0, 0, 0]
    assert (facts(cluster.wait(1))["pressed"], facts(cluster.wait(1))["released"]) == (1, 1)
    assert after("double 1") == [1, 1, 0, 0, 0, 0]
    assert after("triple 1") == [1, 1, 1, 3, 0, 0]
    assert after("press 1 for 2500") == [1, 1, 1, 3, 1, 0]
    assert after("press 1 for 6500") == [1, 1, 1, 3, 2, 1]
    assert after("click 1") == [2, 1, 1, 3, 2, 1]  # No menu has opened.


def test_pixels_persist_and_have_five_bits(tiles):
    cluster = tiles("""
    void setup() {
      setColor(ORANGE);
      setColorOnFace(makeColorRGB(255, 7, 100), 1);
      setFaceColor(2, dim(WHITE, 128));
      setColorOnFace(OFF, 3);
    }""")
    expected = ["#ff7b00", "#ff0063", "#7b7b7b", "#000000", "#ff7b00", "#ff7b00"]
    assert cluster.wait(500)["leds"] == [expected]


def test_a_faces_last_value_outlasts_its_neighbour(tiles):
    cluster = tiles(
        """
    byte last, present, changes; bool alone;
    void setup() { setValueSentOnAllFaces(200); }
    void loop() {
      last = present = 0; alone = isAlone();
      FOREACH_FACE(f) {
        last += getLastValueReceivedOnFace(f); present += !isValueReceivedOnFaceExpired(f);
        changes += didValueOnFaceChange(f);
      }
    }""",
        "2x1",
    )
    assert facts(cluster.wait(500)) == {"last": 63, "present": 1, "changes": 1, "alone": False}
    gone = cluster.do("lift 2", "wait 500")
    assert facts(gone) == {"last": 63, "present": 0, "changes": 1, "alone": True}


def test_a_datagram_replaces_one_not_yet_sent_and_is_lost_if_the_last_is_unread(tiles):
    cluster = tiles(
        """
    byte sent, first, length, data[17];
    void loop() {
      if (buttonSingleClicked()) FOREACH_FACE(f) {
        data[0] = 99; sendDatagramOnFace(data, 1, f);
        data[0] = sent + 1; sendDatagramOnFace(data, 16, f);
        data[0] = 98; sendDatagramOnFace(data, 17, f);
        sent += f == 5;
      }
      bool discards = buttonDoubleClicked();
      first = length = 0;
      FOREACH_FACE(f) if (isDatagramReadyOnFace(f)) {
        first = *getDatagramOnFace(f); length = getDatagramLengthOnFace(f);
        if (discards) markDatagramReadOnFace(f);
      }
    }""",
        "2x1",
    )

    def after(step):
        seen = facts(cluster.do(step, "wait 600"), 2)
        return seen["first"], seen["length"]

    steps = ("click 1", "click 1", "double 2", "click 1")
    assert [after(step) for step in steps] == [(1, 16), (1, 16), (0, 0), (3, 16)]


def test_tiles_draw_the_same_numbers_until_they_randomize(tiles):
    source = "word before, after; void setup() { before = randomWord(); randomize(); "
    seen = tiles(source + "after = randomWord(); }", "3x1").wait(1)["facts"]
    assert [len({each[name] for each in seen}) for name in ("before", "after")] == [1, 3]


def test_waking_is_reported_once_and_the_clock_stands_still_in_sleep(tiles):
    cluster = tiles("byte woke; long now; void loop() { woke += hasWoken(); now = millis(); }")
    asleep = facts(cluster.do("sleep 1", "wait 60000"))
    awake = facts(cluster.do("click 1", "wait 500"))
    assert (asleep["woke"], awake["woke"]) == (0, 1)
    assert 0 < awake["now"] - asleep["now"] < 5000


def test_a_timer_expires_only_after_its_time_has_passed():
    game = started(
        python_of("""
    Timer timer, fresh; bool over, wasOver; word left;
    void setup() { wasOver = fresh.isExpired(); timer.set(30); timer.add(10); }
    void loop() { over = timer.isExpired(); left = timer.getRemaining(); }""")
    )
    seen = []
    for elapsed_ms in (25, 15, 1):
        game.tick(elapsed_ms)
        seen.append((game.over, game.left_))
    assert (game.wasOver, seen) == (True, [(False, 15), (False, 0), (True, 0)])


def test_a_short_timer_is_not_held_to_the_pace_of_ticks(tiles):
    cluster = tiles("word steps; Timer t; void loop() { if (t.isExpired()) steps++, t.set(4); }")
    before = facts(cluster.wait(100))["steps"]
    assert 170 <= facts(cluster.wait(1000))["steps"] - before <= 230


def test_a_delay_of_a_few_ms_after_a_datagram_is_timed_accurately(tiles):
    cluster = tiles(
        """
    byte serves, hold, ball, target = 6; unsigned long since, served; word trip, held;
    void loop() {
      if (buttonSingleClicked()) {
        hold = serves++ / 5 * 4; served = millis();
        FOREACH_FACE(f) sendDatagramOnFace(&hold, 1, f);
      }
      if (target < 6 && millis() - since > ball) {
        sendDatagramOnFace(&ball, 1, target); target = 6; held = millis() - since;
      }
      FOREACH_FACE(f) if (isDatagramReadyOnFace(f)) {
        ball = *getDatagramOnFace(f); since = millis(); markDatagramReadOnFace(f);
        if (served) trip = millis() - served;
        else target = isValueReceivedOnFaceExpired((f + 3) % 6) ? f : (f + 3) % 6;
      }
    }""",
        "5x1",
    )
    mean_trips = []
    for hold_ms in (0, 4, 8, 12, 16):
        reports = [cluster.do("click 1", "wait 800") for _ in range(5)]
        assert all(0 < facts(report, 3)["held"] - hold_ms <= 4 for report in reports)
        mean_trips.append(sum(facts(report)["trip"] for report in reports) / 5)
    # A collision on a link now and then delays the ball by more than one step of its speed.
    assert mean_trips[0] < mean_trips[2] < mean_trips[4], mean_trips


@pytest.mark.parametrize(
    ("call", "line"),
    [
        ('print("a"); out.print(\'b\'); out.write(99); out.println(F("d"))', "abcd"),
        ("println(255, HEX)", "FF"),
        ("println(-5)", "-5"),
        ("println(-1, HEX)", "FFFFFFFF"),
        ("println((byte)5, BIN)", "101"),
        ("println(4000000000UL)", "4000000000"),
        ("println(-1.999)", "-2.00"),
        ("println(PI, 4)", "3.1416"),
        ("println(out.available() + out.read())", "-1"),
    ],
)
def test_serial_prints_lines(call, line):
    source = f'#include "Serial.h"\nServicePortSerial out; void loop() {{ out.{call}; }}'
    assert printed_by(python_of(source)) == [line]


def test_an_empty_endless_loop_ends_the_sketch_and_leaves_the_tile_running(tiles):
    cluster = tiles("byte loops; void loop() { setColor(RED); if (++loops == 3) while (1); }")
    report = cluster.wait(1000)
    assert (facts(report), report["leds"]) == ({"loops": 3}, [["#ff0000"] * 6])
