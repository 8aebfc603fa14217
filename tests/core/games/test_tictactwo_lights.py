"""What the lights alone tell a player of Tic-Tac-Two."""

import pytest

from hexcore.games.tictactwo import BOARD_PAGES, ROLL_MS, SCORE_PAGE_MS
from hexcore.rules.lights import BLUE, CYAN, FAINT, GREEN, MAGENTA, RED, WHITE, YELLOW
from hexsim.inputs.catalogue import choose
from hexsim.inputs.layouts import parse_layout
from hexsim.playing.solo import Solo
from hexsim.world.loaded_dice import LoadedRolls
from tests.play import Cluster

HUES = (RED, YELLOW, GREEN, CYAN, BLUE, MAGENTA, WHITE)
LATER_MS = 1500
DRAWN_GRID = (1, 2, 3, 5, 4, 6, 8, 7, 9)


def after(dice, clicks, layout="3x3", **options):
    solo = Solo(choose("tictactwo", options), parse_layout(layout), LoadedRolls(dice).make_dice(0))
    for number in clicks:
        assert solo.press(number)
    return solo


def placed(tiles, dice=(), clicks=(), **options):
    turns = [number for tile in tiles for number in (1, tile)]
    return after([1] * len(tiles) + list(dice), turns + list(clicks), **options)


def hue_of(pixel):
    full = [255 * part / max(pixel) for part in pixel]
    return min(
        HUES, key=lambda h: sum(abs(a - b) for a, b in zip(h.to_bytes(3), full, strict=True))
    )


def lit(leds):
    """How many pixels are lit, and their one hue."""
    hues = [hue_of(leds[at : at + 3]) for at in range(0, 18, 3) if any(leds[at : at + 3])]
    assert len(set(hues)) <= 1
    return len(hues), hues[0] if hues else None


def seen(solo, since_ms=LATER_MS, now_ms=0):
    return [lit(leds) for leds in solo.leds(since_ms, now_ms)]


def bright(solo):
    return [n for n, leds in enumerate(solo.leds(LATER_MS), 1) if max(leds) > FAINT]


@pytest.mark.parametrize(
    ("die", "shown"), [("classic", (1, 2, 3, 4, 5, 6)), ("quick", (1, 1, 1, 2, 4, 6))]
)
def test_every_tile_shows_the_roll_as_the_action_s_number(die, shown):
    for face in range(1, 7):
        cluster = Cluster(game="tictactwo", dice=[face], die=die)
        cluster.click(3)
        assert [cluster.lit(number) for number in cluster.tiles] == [shown[face - 1]] * 9


@pytest.mark.parametrize("face", [2, 3, 4, 5, 6])
def test_a_roll_that_passes_the_turn_stays_until_the_next(face):
    solo = after([face, 5], [7])
    for since_ms in (ROLL_MS, 4321, 60_000):
        assert seen(solo, since_ms)[6] == (face, WHITE)
    solo.press(1)
    assert seen(solo)[6][1] != WHITE


def test_the_tile_that_rolled_shows_both_the_roll_and_its_symbol():
    for face in (3, 5):
        solo = placed([5], [face], [5])
        for times in (
            [(ms, 0) for ms in range(1000, 4000, 300)],
            [(60_000, 700 * n) for n in range(3)],
        ):
            assert {seen(solo, *time)[4] for time in times} == {(face, WHITE), (3, RED)}


def test_empty_cells_show_the_player_s_number_in_the_colour_of_their_symbol():
    assert seen(placed([5]))[8] == (2, BLUE)
    assert seen(placed([5], [6], [1]))[8] == (1, BLUE)
    assert seen(placed([5], first="o"))[8] == (2, RED)
    assert seen(placed([5, 6], players=3))[8] == (3, YELLOW)
    assert seen(placed([5], theme="sexes"))[4:6] == [(3, CYAN), (2, MAGENTA)]


def test_a_full_grid_always_has_one_tile_showing_the_turn():
    solo = placed(DRAWN_GRID)
    for since_ms in range(0, 14_000, 500):
        assert seen(solo, since_ms).count((2, BLUE)) == 1


def test_the_tiles_that_can_be_played_are_bright():
    assert bright(placed([1, 2], [1], [3])) == [3, 4, 5, 6, 7, 8, 9]
    for face in (2, 3, 4):
        assert bright(placed([1, 2], [face], [3])) == [1, 2]


@pytest.mark.parametrize(("grid", "reach"), [("auto", [1, 2, 4, 5]), ("hex", [1, 2, 4])])
def test_a_lifted_symbol_lights_the_cells_it_can_reach(grid, reach):
    assert bright(placed([1], [2], [9, 1], grid=grid)) == reach


def test_the_score_is_a_page_for_each_player():
    solo = placed([1, 4, 2, 8, 3], scoring=True)
    dark = [(0, None)]
    assert seen(solo, SCORE_PAGE_MS) == [(1, WHITE), (1, RED)] + dark * 7
    assert seen(solo, 2 * SCORE_PAGE_MS) == [(2, WHITE)] + dark * 8
    assert seen(solo, 3 * SCORE_PAGE_MS) == seen(solo, 0)
    assert seen(solo, (3 + BOARD_PAGES) * SCORE_PAGE_MS) == seen(solo, SCORE_PAGE_MS)


def test_a_score_too_great_for_the_board_takes_more_pages():
    solo = placed([1, 4, 2, 8, 3], scoring=True, points=0)
    solo.game._award(1, 46)
    pages = [seen(solo, page * SCORE_PAGE_MS) for page in (1, 2, 3)]
    assert [page[0][0] for page in pages] == [1, 1, 2]
    assert [sum(count for count, _ in page[1:]) for page in pages] == [40, 7, 0]


def test_the_end_shows_the_line_and_the_winner_s_number():
    leds = placed([1, 4, 2, 5, 9, 6]).leds(LATER_MS)
    assert [n for n, tile in enumerate(leds, 1) if max(tile) > 200] == [4, 5, 6]
    assert lit(leds[0]) == (2, BLUE)


@pytest.mark.parametrize(
    ("game", "layout", "grid", "hue", "corners"),
    [
        ("tictactwo", "3x3", "auto", CYAN, 4),
        ("tictactwo", "3x3", "hex", GREEN, 6),
        ("tictactwo", "hex7", "auto", GREEN, 6),
        ("texas3step", "3x3", "auto", GREEN, 6),
        ("texas3step", "3x3", "square", CYAN, 4),
    ],
)
def test_the_geometry_shows_until_play_begins(game, layout, grid, hue, corners):
    solo = Solo(choose(game, {"grid": grid}), parse_layout(layout))

    def background():
        frames = [solo.leds(60_000, now_ms)[0] for now_ms in (0, 700)]
        pixels = [(at, leds[at : at + 3]) for leds in frames for at in range(0, 18, 3)]
        return {at for at, pixel in pixels if 0 < max(pixel) <= FAINT and hue_of(pixel) == hue}

    assert len(background()) == corners
    solo.press(5)
    assert not background()


def test_the_prompt_follows_a_turn():
    solo = placed([5], [2, 3, 5])
    assert solo.game.prompt() == "Player 2 (O, blue): click any tile to roll."
    for number, words in ((1, "rolled 2, so click any symbol to move it"), (5, "put it down")):
        solo.press(number)
        assert words in solo.game.prompt()
    assert (
        placed([1, 4, 2, 5, 3], theme="sexes").game.prompt().startswith("Player 1 (♂, cyan) wins")
    )
