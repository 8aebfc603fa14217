"""The steps of a scenario, as text and as data."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from hexcore.base.hexes import MAX_TILES
from hexsim.inputs.errors import InputError, quoted, suggest
from hexsim.inputs.expectations import Expectation, parse_expectation
from hexsim.inputs.layouts import Layout, Place
from hexsim.inputs.packing import GameToTeach
from hexsim.inputs.textfile import find_file

# How long each gesture holds the button down. A double or triple click repeats that.
PRESS_MS = {
    "click": 120,
    "double": 80,
    "triple": 80,
    "long": 3000,
    "hold": 6000,
    "undo": 9500,
    "sleep": 12_500,
}
FAULT_VERBS = ("loss", "corrupt")
EDGE_VERBS = ("down", "up")  # Each is half of a press, so it must be given a time.
VERBS = (
    *(*PRESS_MS, "press", "wait", "lift", "place", "reboot", "blackout", "move", "turn"),
    *("add", "remove", "restore", *FAULT_VERBS, *EDGE_VERBS, "teach", "expect", "at"),
)
MAX_WAIT_MS = 24 * 60 * 60 * 1000
MAX_REACH = 99  # How far from the first tile's place another may be put, along each axis.

_PLACE = r"\(? *(-?[0-9]{1,9}) *, *(-?[0-9]{1,9}) *\)?"


@dataclass(frozen=True)
class Step:
    verb: str
    tiles: tuple[int, ...] = ()
    wait_ms: int = 0  # The length of a `wait` or a `press`.
    place: Place = (0, 0)  # For `move` and `add`: counted from where tile 1 lay at the start.
    amount: int = 0  # Sixths of a `turn`, or the per cent of a fault.
    at_ms: int | None = None  # It happens at this instant, and waits for no agreement.
    file: str = ""  # For `teach`: the game's file, as it was typed.
    lesson: GameToTeach | None = field(default=None, compare=False)  # See `taught_game`.
    expectation: Expectation | None = None

    @property
    def taught_game(self) -> GameToTeach | None:
        """For `teach`: the game, once its file has been read. The field keeps its released name."""
        return self.lesson

    def __str__(self) -> str:
        tiles = "+".join(map(str, self.tiles))
        place = f"{self.place[0]},{self.place[1]}"
        rest = {
            "move": f"{tiles} to {place}",
            "turn": f"{tiles} by {self.amount}",
            "press": f"{tiles} for {self.wait_ms}",
            "expect": str(self.expectation),
            "add": place,
            "teach": f"{tiles} {self.file}",
            **dict.fromkeys(FAULT_VERBS, f"{self.amount}%"),
        }.get(self.verb, tiles or self.wait_ms)
        words = self.verb if self.verb == "blackout" else f"{self.verb} {rest}"
        if self.at_ms is None:
            return words
        return f"at {self.at_ms}" if self.verb == "wait" else f"at {self.at_ms} {words}"


def press_lengths(step: Step) -> list[int]:
    """How long the button is down, for each press of a gesture. Empty for any other step."""
    if step.verb == "press":
        return [step.wait_ms]
    count = {"double": 2, "triple": 3}.get(step.verb, 1)
    return [PRESS_MS[step.verb]] * count if step.verb in PRESS_MS else []


def _read_game(name: str) -> GameToTeach:
    path = find_file(Path(), name)
    if not path:
        raise InputError(f"there is no game file {quoted(name)}. Check the path.")
    return GameToTeach.read(path)


class StepReader:
    """Reads steps in order, so that it can tell which are possible."""

    def __init__(
        self,
        tile_count: int,
        layout: Layout | None = None,
        most_ms: float = MAX_WAIT_MS,
        find_game: Callable[[str], GameToTeach] = _read_game,
    ) -> None:
        """Without the layout, it cannot tell that one of the first tiles is in the way."""
        self._tile_count = tile_count  # Including any that have been removed.
        self._removed: set[int] = set()
        self._left: dict[int, Place] = {}  # Where each removed tile lay.
        self._lifted: set[int] = set()
        self._last_ms = self._waited_ms = 0
        self._most_ms = most_ms
        self._find_game = find_game
        self._places = {
            number: (q - layout[0][0], r - layout[0][1])
            for number, (q, r) in enumerate(layout or (), 1)
            if layout
        }

    def read(self, text: str) -> Step:
        step = parse_step(text)
        if step.verb in EDGE_VERBS and step.at_ms is None:
            raise InputError(f'give it a time, as in "at 1500 {step}", or use "click".')
        if step.verb == "teach":
            step = replace(step, lesson=self._find_game(step.file))
        self.admit(step)
        return step

    def admit(self, step: Step) -> None:
        """Record the step's effect on the tiles. If it is impossible, raise and record nothing."""
        self._check_tiles(step.tiles, step.verb == "restore")
        if step.at_ms is not None and step.at_ms < self._last_ms:
            raise InputError(f"an earlier step is at {self._last_ms}. Put the steps in order.")
        waited_ms = max(self._waited_ms + step.wait_ms, step.at_ms or 0)
        if waited_ms > self._most_ms:
            raise InputError("that takes the scenario past a day of simulated time. Wait less.")
        if step.verb == "lift":
            self._lifted.update(step.tiles)
        elif step.verb == "place":
            if resting := set(step.tiles) - self._lifted:
                number = str(min(resting))
                raise InputError(f'tile {number} is on the table. Put "lift {number}" before this.')
            self._lifted.difference_update(step.tiles)
        elif step.verb == "move":
            self._move(step)
        elif step.verb == "add":
            if self._tile_count - len(self._removed) >= MAX_TILES:
                raise InputError(f"the table has {MAX_TILES} tiles, the limit. Remove one first.")
            self._put({self._tile_count + 1: step.place})
            self._tile_count += 1
        elif step.verb == "remove":
            if len(self._removed) + len(step.tiles) == self._tile_count:
                raise InputError("that would leave no tiles. Keep at least one.")
            self._removed.update(step.tiles)
            self._lifted.difference_update(step.tiles)
            self._left |= {n: at for n, at in self._places.items() if n in step.tiles}
            self._places = {n: at for n, at in self._places.items() if n not in step.tiles}
        elif step.verb == "restore":
            if self._tile_count - len(self._removed) + len(step.tiles) > MAX_TILES:
                raise InputError(f"that makes over {MAX_TILES} tiles. Remove one first.")
            self._put({n: self._left[n] for n in step.tiles if n in self._left})
            self._removed.difference_update(step.tiles)
        self._last_ms = step.at_ms or self._last_ms
        self._waited_ms = waited_ms

    def _check_tiles(self, tiles: tuple[int, ...], are_removed: bool) -> None:
        for number in tiles:
            if not 1 <= number <= self._tile_count:
                raise InputError(f"there is no tile {number}. Use 1 to {self._tile_count}.")
            if are_removed and number not in self._removed:
                raise InputError(f'tile {number} is here. Put "remove {number}" before this.')
            if number in self._removed and not are_removed:
                raise InputError(f"tile {number} has been removed. Use another.")
        if len(set(tiles)) < len(tiles):
            raise InputError("it names a tile twice. Name each once.")

    def _move(self, step: Step) -> None:
        if all(number in self._places for number in step.tiles):
            places = shifted((self._places[number] for number in step.tiles), step.place)
            self._put(dict(zip(step.tiles, places, strict=True)))
        self._lifted.difference_update(step.tiles)

    def _put(self, places: dict[int, Place]) -> None:
        """A lifted tile keeps its place free, so that it can always go back."""
        taken = {place: number for number, place in self._places.items() if number not in places}
        for place in places.values():
            if place in taken:
                raise InputError(f"tile {taken[place]} is in the way. Choose an empty place.")
            if max(map(abs, place)) > MAX_REACH:
                raise InputError(f"that is off the table. Keep within {MAX_REACH} places.")
        self._places.update(places)


def shifted(places: Iterable[Place], target: Place) -> Layout:
    """These places, slid together until the first is at the target."""
    (first_q, first_r), *_ = places = list(places)
    return [(q - first_q + target[0], r - first_r + target[1]) for q, r in places]


def parse_step(text: str) -> Step:
    """The step as written, whether or not it is possible."""
    words = text.strip().lower()
    verb = re.split("[^a-z]", words, maxsplit=1)[0]
    rest = words[len(verb) :].strip()
    if verb not in VERBS:
        raise InputError(f"there is no step {quoted(verb or words)}. {suggest(verb, VERBS)}")
    if verb == "at":
        return _parse_timed(text.strip()[len(verb) :].strip())
    if verb == "teach":
        typed = text.strip()[len(verb) :]
        found = re.fullmatch(r"(?is)\s*(-?[0-9]{1,9})\s+[\"']?(.+?)[\"']?", typed)
        if not found:
            raise InputError('give one tile and a game\'s file, as in "teach 5 mygame.py".')
        return Step(verb, (int(found[1]),), file=found[2])
    if verb == "expect":
        return Step(verb, expectation=parse_expectation(text.strip()[len(verb) :]))
    if verb == "press":
        wanted = 'tiles and whole milliseconds from 1, as in "press 5 for 700"'
        found = _match("([^f]*)for *0*([1-9][0-9]{0,8}) *(?:ms)?", rest, wanted)
        return Step(verb, _parse_tiles(verb, found[1]), wait_ms=int(found[2]))
    if verb == "wait":
        number = rest.removesuffix("ms").strip()
        if not re.fullmatch("[0-9]{1,9}", number) or int(number) > MAX_WAIT_MS:
            raise InputError('give whole milliseconds, up to a day\'s worth, as in "wait 500".')
        return Step(verb, wait_ms=int(number))
    if verb == "blackout":
        _match("", rest, 'no tiles, as it takes them all. For some, use "reboot 5"')
        return Step(verb)
    if verb in FAULT_VERBS:
        found = _match(r"(100|[0-9]{1,2}) *%", rest, f'a whole per cent, as in "{verb} 30%"')
        return Step(verb, amount=int(found[1]))
    if verb == "add":
        found = _match(f"(?:at *)?{_PLACE}", rest, 'a place, as in "add 3,0"')
        return Step(verb, place=(int(found[1]), int(found[2])))
    if verb == "move":
        found = _match(f"([^t]*)to *{_PLACE}", rest, 'tiles and a place, as in "move 5 to 3,0"')
        return Step(verb, _parse_tiles(verb, found[1]), place=(int(found[2]), int(found[3])))
    if verb == "turn":
        found = _match("([^b]*)(?:by *(-?[0-5]))?", rest, 'up to 5 sixths, as in "turn 5 by -2"')
        return Step(verb, _parse_tiles(verb, found[1]), amount=int(found[2] or 1))
    return Step(verb, _parse_tiles(verb, rest))


def _parse_timed(text: str) -> Step:
    example = 'as in "at 1500 down 5"'
    found = _match(r"([0-9]{1,10})(?![0-9]) *(?i:ms)?[ :]*(.*)", text, f"milliseconds, {example}")
    if found[2].lower().startswith(("at", "wait", "press", *PRESS_MS)):
        raise InputError(f"only what takes an instant can have a time, {example}.")
    return replace(parse_step(found[2]) if found[2] else Step("wait"), at_ms=int(found[1]))


def _match(pattern: str, text: str, wanted: str) -> re.Match[str]:
    found = re.fullmatch(pattern, " ".join(text.split()))
    if not found:
        raise InputError(f"give {wanted}.")
    return found


def _parse_tiles(verb: str, text: str) -> tuple[int, ...]:
    words = [word.strip() for word in text.split("+")]
    if not all(re.fullmatch("-?[0-9]{1,9}", word) for word in words):
        raise InputError(f'give tile numbers, as in "{verb} 5" or "{verb} 2+7".')
    return tuple(map(int, words))
