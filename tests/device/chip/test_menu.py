"""The whole-table menu, and games chosen from it, on an emulated chip among simulated tiles."""

from hexsim.inputs.catalogue import choose
from tests.device.guest import Guest, counters

CHIP = 5
HOLD_MS = 5300


def press(guest, number, ms=80):
    guest.set_button(number, True)
    guest.run(ms)
    guest.set_button(number, False)
    guest.run(500)


def offers(guest):
    """The number of the simulated tile that offers each choice."""
    return {t.insight.menu_choice: t.number for t in guest.hosts if t.insight.menu_choice}


def choose_from_the_chips_menu(guest, game):
    press(guest, CHIP, HOLD_MS)
    guest.wait_for(lambda: "sleep" in offers(guest))
    if game not in offers(guest):
        press(guest, offers(guest)["more"])
    press(guest, offers(guest)[game])
    guest.run(1500)
    assert counters(guest.firmware, guest.run)["game"] == game


def facts(guest, name):
    return [tile.insight.live_game.facts()[name] for tile in guest.hosts]


def test_a_chip_opens_the_menu_and_plays_rally_and_heist_from_it(emulator, flash):
    chip = emulator.boot(flash)
    guest = Guest(chip, emulator.now_ms, "3x3", CHIP)
    guest.wait_for_map()

    choose_from_the_chips_menu(guest, "rally")
    assert not any(facts(guest, "playing"))
    press(guest, CHIP)
    # Nobody returns the serve, so a point is scored.
    guest.wait_for(lambda: all(map(any, facts(guest, "points"))), 15_000)

    choose_from_the_chips_menu(guest, "heist")
    press(guest, CHIP)
    press(guest, 1)
    guest.wait_for(lambda: set(facts(guest, "phase")) == {"playing"}, 15_000)
    assert sum(map(bool, facts(guest, "thief"))) == 1  # The chip is the other thief.
    assert counters(chip, guest.run)["last_crash"] == ""


def test_a_chip_shows_a_choice_while_a_seat_is_taken_and_a_click_takes_it(emulator, flash):
    chip = emulator.boot(flash)
    guest = Guest(chip, emulator.now_ms, "3x3", CHIP)
    guest.wait_for_map()
    guest.choose(choose().with_seats([2]))
    guest.run(3000)  # The chip reads no button while it loads the opponent and saves the choice.
    guest.click(CHIP)
    guest.wait_for(lambda: 2 in guest.board())
    guest.run(500)
    claimed = chip.wire

    press(guest, 1, HOLD_MS)
    guest.wait_for(lambda: len(offers(guest)) == 7)
    guest.run(1000)
    page = guest.hosts[0].insight.menu_page
    assert page and chip.wire != claimed
    press(guest, CHIP)
    guest.wait_for(lambda: page not in {tile.insight.menu_page for tile in guest.hosts}, 2000)
    assert counters(chip, guest.run)["last_crash"] == ""
