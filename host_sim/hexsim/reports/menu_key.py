"""The tiles' menu in words."""

from hexcore.player.menu import LEAVE, OPTIONS, SEATS
from hexcore.rules.seats import SKILLS
from hexcore.tile import Tile
from hexsim.inputs.catalogue import spell


def describe_menu(tile: Tile) -> str | None:
    """What this tile's menu is showing and what its button will do. None if it is closed."""
    menu = tile.insight().menu
    if not menu:
        return None
    game = menu.game
    if menu.page == LEAVE:
        entry, verb = "no change", "leave"
    elif menu.page == SEATS:
        who = f"the tiles, {SKILLS[-menu.level]}" if menu.level else "a person"
        entry = f"player {menu.entry + 1} is {who}"
        verb = "take this value" if menu.editing else "change it"
    elif menu.page != OPTIONS:
        entry, verb = f"{game.title or game.name}, {game.presets[menu.entry].name}", "play it"
    else:
        name = game.options[menu.entry].name
        entry = f"{name} = {spell(menu.draft[name])}"
        verb = "take this value" if menu.editing else "change it"
    if menu.reason:
        return f"Menu: {entry} is refused: {menu.reason}. Click for the next."
    return f"Menu: {entry}. Click for the next, or long-press to {verb}."
