"""Waiting for something to happen in a live game, and reading its lights."""

from tests import play


class WatchedCluster(play.Cluster):
    """A cluster for the bots that can be recorded or filmed."""

    def wait(self, ms):
        return self.do(f"wait {ms}")


def wait_for(cluster, condition, patience_ms=20_000):
    """Returns every tile's facts, once they meet the condition."""
    for _ in range(patience_ms // 40):
        cluster.table.run_for(40)
        if condition(found := facts(cluster)):
            return found
    raise AssertionError(found)


def facts(cluster):
    return [tile.insight.game.facts() for tile in cluster.table.tiles.values()]


def tile_with(facts, key, value):
    return next((at for at, each in enumerate(facts, 1) if each[key] == value), None)


def pixels(table, tile):
    leds = tile.leds(table.now_ms)
    return [tuple(leds[at : at + 3]) for at in range(0, 18, 3)]


def lift(cluster, *numbers, layer=1):
    """Lift these tiles together, taking no time. With layer 0, put them back."""
    tiles = [cluster.table.tiles[number] for number in numbers]
    cluster.table.move({tile: (layer, tile.place, tile.rotation) for tile in tiles})


def press(cluster, number, down_ms=80):
    table = cluster.table
    table.set_button(table.tiles[number], True)
    table.run_for(down_ms)
    table.set_button(table.tiles[number], False)
    table.run_for(80)
