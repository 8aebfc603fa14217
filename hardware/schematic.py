"""Writes the KiCad schematic from the parts in `circuit` and their places in `sheet`."""

import itertools
from collections import Counter

from hardware import circuit, project, sexpr, sheet, symbols
from hardware.geometry import Point, turned

_STEP = 2.54
_UP, _DOWN, _LEFT, _RIGHT = (0, 1), (0, -1), (-1, 0), (1, 0)
_ANGLES: dict[Point, int] = {_RIGHT: 0, _UP: 90, _LEFT: 180, _DOWN: 270}


def schematic() -> str:
    writer = _Writer()
    for block in sheet.BLOCKS:
        writer.add_block(block)
    return writer.text()


def _transformed(x: float, y: float, angle: float, mirror: str) -> Point:
    x, y = turned(-angle, x, y)
    return -x if mirror == "y" else x, -y if mirror == "x" else y


def _effects(extra: str = "", size: float = 1.27) -> str:
    return f"(effects (font (size {size} {size})){extra})"


class _Writer:
    def __init__(self) -> None:
        self._items: list[str] = []
        self._instances: list[str] = []
        self._symbols: set[str] = set()
        self._origin: Point = (0, 0)
        self._power_symbols = 0

    def text(self) -> str:
        embedded = "".join(f"    {sexpr.dump(symbols.load(s))}\n" for s in sorted(self._symbols))
        lines = [
            "(kicad_sch (version 20211123) (generator hextiles)",
            f'(uuid {project.stable_uuid("sheet")}) (paper "User" 440 420)',
            f'(title_block (title "Hextiles tile") (rev "{circuit.REVISION}"))',
            f"(lib_symbols\n{embedded}  )",
            *self._items,
            '(sheet_instances (path "/" (page "1")))',
            "(symbol_instances\n    " + "\n    ".join(self._instances) + "\n  )",
        ]
        return "\n  ".join(lines) + "\n)\n"

    def add_block(self, block: sheet.Block) -> None:
        self._origin = block.origin
        title = _effects(" (justify left)", 2.2)
        self._add("text", f'"{block.title}" (at {self._xy((-3, block.top))} 0) {title}')
        pins: dict[str, tuple[Point, Point]] = {}
        for reference, place in block.symbols.items():
            pins |= self._add_part(circuit.PARTS[reference], place)
        wired = {word.rstrip(";") for wire in block.wires for word in wire.split()}
        for wire in block.wires:
            self._add_wire(wire, {name: at for name, (at, _) in pins.items()})
        for name, (at, outwards) in pins.items():
            if name not in wired:
                reference, number = name.split(".")
                self._end_pin(circuit.PARTS[reference].nets.get(number), at, outwards)
        for place_in_row, net in enumerate(block.power_flags):
            self._add_power_symbol("PWR_FLAG", (2 + 8 * place_in_row, 2), 0, _UP)
            self._end_pin(net, (2 + 8 * place_in_row, 2), _DOWN)

    def _add_part(self, part: circuit.Part, place: str) -> dict[str, tuple[Point, Point]]:
        """Returns where each pin ends, and which way it points."""
        position, angle_text, mirror = [*place.split(), ""][:3]
        (x, y), angle, component = _parsed(position), int(angle_text), part.component
        pins = {}
        for number, pin in symbols.pins(component.symbol).items():
            dx, dy = _transformed(pin.x / _STEP, pin.y / _STEP, angle, mirror)
            outwards = _transformed(*turned(-pin.angle, -1, 0), angle, mirror)
            if not pin.is_hidden:
                pins[f"{part.reference}.{number}"] = ((x + dx, y + dy), outwards)
        fields = {"Reference": part.reference, "Value": component.value}
        places = _field_places((x, y), list(fields.values()), list(pins.values()), mirror == "y")
        fields |= {"Footprint": component.footprint, "Datasheet": ""}
        fields |= {"MPN": component.maker_number, "LCSC": component.lcsc_number}
        shown = dict(zip(("Reference", "Value"), places, strict=True))
        self._add_symbol(component.symbol, (x, y), angle, mirror, fields, shown)
        return pins

    def _add_symbol(
        self,
        identifier: str,
        at: Point,
        angle: int,
        mirror: str,
        fields: dict[str, str],
        shown: dict[str, Point],
    ) -> None:
        self._symbols.add(identifier)
        uuid = project.stable_uuid(fields["Reference"])
        flip = f" (mirror {mirror})" if mirror else ""
        lines = [
            f'(symbol (lib_id "{identifier}") (at {self._xy(at)} {angle}){flip} (unit 1)'
            f" (in_bom yes) (on_board yes) (uuid {uuid})"
        ]
        for number, (name, value) in enumerate(fields.items()):
            # A field turns with its symbol, so this angle keeps it level.
            place = f"(at {self._xy(shown.get(name, at))} {angle % 180})"
            effects = _effects("" if name in shown else " hide")
            lines.append(f'(property "{name}" "{value}" (id {number}) {place} {effects})')
        self._items.append("\n    ".join(lines) + ")")
        self._instances.append(
            f'(path "/{uuid}" (reference "{fields["Reference"]}") (unit 1)'
            f' (value "{fields["Value"]}") (footprint "{fields.get("Footprint", "")}"))'
        )

    def _add_wire(self, wire: str, pins: dict[str, Point]) -> None:
        reference, number = wire.split()[0].split(".")
        net = circuit.PARTS[reference].nets[number]
        ends: Counter[Point] = Counter()
        for branch in wire.split(";"):
            words = branch.split()
            points = [pins.get(word) or _parsed(word.lstrip("@")) for word in words]
            for start, end in itertools.pairwise(points):
                self._add_segment(start, end)
                ends.update((start, end))
            for word, point in zip(words, points, strict=True):
                if word.startswith("@"):
                    self._name_net(net, point, _DOWN if net == "GND" else _RIGHT)
        for point in (point for point, count in ends.items() if count > 2):
            self._add("junction", f"(at {self._xy(point)}) (diameter 0) (color 0 0 0 0)")

    def _end_pin(self, net: str | None, at: Point, outwards: Point) -> None:
        """Gives a pin that has no wire the name of its net, or marks it as not connected."""
        if not net:
            self._add("no_connect", f"(at {self._xy(at)})")
            return
        # In a column of pins, power symbols stand further out, clear of the labels between them.
        end = (
            at[0] + outwards[0] * (4 if net in project.POWER_SYMBOLS else 1),
            at[1] + outwards[1],
        )
        self._add_segment(at, end)
        self._name_net(net, end, outwards)

    def _name_net(self, net: str, at: Point, outwards: Point) -> None:
        if net in project.POWER_SYMBOLS:
            upright = _DOWN if net == "GND" else _UP
            self._add_power_symbol(net, at, (_ANGLES[outwards] - _ANGLES[upright]) % 360, outwards)
        else:
            angle, side = (180, "right") if outwards == _LEFT else (0, "left")
            effects = _effects(f" (justify {side} bottom)")
            self._add("label", f'"{net}" (at {self._xy(at)} {angle}) {effects}')

    def _add_power_symbol(self, name: str, at: Point, angle: int, outwards: Point) -> None:
        self._power_symbols += 1
        fields = {"Reference": f"#PWR{self._power_symbols:03}", "Value": name}
        text_at = (at[0] + 2.3 * outwards[0], at[1] + 1.6 * outwards[1])
        self._add_symbol(f"power:{name}", at, angle, "", fields, {"Value": text_at})

    def _add_segment(self, start: Point, end: Point) -> None:
        self._add("wire", f"(pts (xy {self._xy(start)}) (xy {self._xy(end)}))")

    def _add(self, keyword: str, body: str) -> None:
        self._items.append(f"({keyword} {body} (uuid {project.stable_uuid(keyword + body)}))")

    def _xy(self, at: Point) -> str:
        return f"{(self._origin[0] + at[0]) * _STEP:.2f} {(self._origin[1] - at[1]) * _STEP:.2f}"


def _parsed(point: str) -> Point:
    x, y = map(float, point.split(","))
    return x, y


def _field_places(
    at: Point, texts: list[str], pins: list[tuple[Point, Point]], on_left: bool
) -> list[Point]:
    """Where the middles of a symbol's reference and value go, so that they cover no pin."""
    x, y = at
    directions = {outwards for _, outwards in pins}
    top = max((pin_y for (_, pin_y), _ in pins), default=y)
    if _UP not in directions:
        return [(x, top + 2.6 - 0.8 * line) for line in range(2)]
    side, start, height = -1 if on_left else 1, 1.4, y + 0.4
    if any(pin_x != x for (pin_x, _), _ in pins):  # A transistor lies to one side of its origin.
        start = 2.6
    if {_LEFT, _RIGHT} <= directions:  # A chip with pins all round has its text by its top pin.
        start, height = 1, top + 0.4
    return [
        (x + side * (start + len(text) / 4), height - 0.8 * line) for line, text in enumerate(texts)
    ]
