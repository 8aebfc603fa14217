"""Simulates the board's power path: the cell, the charger, the latch and the supply from USB.

The netlist is taken from the board file. The Pico, the pixels and the charger are models of their
behaviour. The MOSFETs are ngspice's VDMOS, which conducts below its threshold as real ones do.
"""

import re
from dataclasses import dataclass

import numpy as np

from hardware.board_file import BoardFile, PlacedPart
from hardware.spice.ngspice import Trace, transient

# The lowest and the highest gate thresholds, in volts.
NMOS_THRESHOLDS = (0.5, 1.6)  # BSS138. docs/circuit.md gives the source of each.
PMOS_THRESHOLDS = (0.5, 1.3)  # AO3401A.
# The MCP73831 ends a charge at 7.5% of 100 mA. The extremes are 5.6% of 90 mA and 9.4% of 110.
LOWEST_CUT_OFF_MA = 5.0
_PLAY_BUTTON, _OFF_BUTTON = "S2", "S3"
_STEP_MS = 0.2

Span = tuple[float, float]  # From and to, in milliseconds.

_MODELS = """
.model signal d is=4n n=1.9 rs=0.6 cjo=2p
.model schottky d is=10u n=1.2 rs=0.15 cjo=100p
.model red d is=1e-17 n=2 rs=10
.model green d is=1e-23 n=2.2 rs=20
.model junction d is=1e-14 rs=1
.options method=gear
"""
_DIODE_MODELS = {"1N4148W": "signal", "B5819W": "schottky", "Red": "red", "Green": "green"}


@dataclass(frozen=True)
class Conditions:
    end_ms: float
    cell_volts: float = 3.7  # Negative for a reversed plug.
    cell_farads: float = 1000  # A small value makes a cell that charges within the simulation.
    cell_ohms: float = 0.4
    cell_plugged_in_ms: float = 5
    usb: tuple[Span, ...] = ()
    usb_volts: float = 5
    play_presses: tuple[Span, ...] = ()
    off_presses: tuple[Span, ...] = ()
    off_pin_high: tuple[Span, ...] = ()  # The pin is high only while the Pico has power.
    pico_ma: float = 25
    pixels_ma: float = 36
    charge_ma: float = 100
    charge_volts: float = 4.2
    nmos_threshold: float = 1.2
    pmos_threshold: float = 0.9
    switch_threshold: float = 0.9  # Q3's, which may differ from that of the other PMOS parts.


@dataclass(frozen=True)
class Waveforms:
    ms: Trace
    pixel_volts: Trace
    charger_volts: Trace  # At its battery pin.
    charger_ma: Trace
    cell_ma: Trace  # Out of the cell's plug, at the pin that should be positive.
    red_ma: Trace
    green_ma: Trace

    def at(self, ms: float) -> int:
        """The index of this moment in each trace."""
        return min(int(np.searchsorted(self.ms, ms)), len(self.ms) - 1)


def simulate(board: BoardFile, conditions: Conditions) -> Waveforms:
    (socket,), (charger,) = board.with_value("S2B-PH"), board.with_value("MCP73831")
    pixels = board.with_value("WS2812B")[0]
    pixels_are_on = _smooth_step(_v(pixels, 1), 2.5)
    lines = [
        _MODELS,
        *(_discrete_part(part, conditions) for part in board.parts.values()),
        _cell(socket, conditions),
        _charger(charger, conditions),
        _pico(board.parts["U1"], conditions),
        f"bpixels {_node(pixels, 1)} 0 i={conditions.pixels_ma}m*{pixels_are_on}",
        "vred red 0 0\nvgreen green 0 0",
    ]
    signals = f"{_v(pixels, 1)} {_v(charger, 3)} i(vcharge) i(vcell) i(vred) i(vgreen)"
    trace = transient("\n".join(lines), 1000 * conditions.end_ms, 1000 * _STEP_MS, signals)
    return Waveforms(trace[0] / 1000, trace[1], trace[2], *(1000 * trace[3:]))


def _node(part: PlacedPart, pad: int) -> str:
    net = part.nets.get(str(pad), f"{part.reference}_{pad}")
    return "0" if net == "GND" else "n_" + re.sub(r"\W", "", net)


def _v(part: PlacedPart, pad: int) -> str:
    return f"v({_node(part, pad)})"


def _smooth_step(value: str, limit: float, sharpness: float = 20) -> str:
    """A SPICE expression that goes smoothly from 0 to 1 as `value` rises past `limit`."""
    return f"(1+tanh({sharpness}*({value}-{limit})))/2"


def _control_source(name: str, spans: tuple[Span, ...]) -> str:
    """A source that holds the node `name` at 1 V during the spans, and otherwise at 0 V."""
    points = (f"{a}m 0 {a + 0.01}m 1 {b}m 1 {b + 0.01}m 0" for a, b in spans)
    return f"v{name} {name} 0 pwl(0 0 {' '.join(points)})"


def _contact(name: str, one: str, other: str, ohms: float, spans: tuple[Span, ...]) -> str:
    conductance = f"(v(closed_{name})/{ohms}+1p)"
    return (
        f"{_control_source(f'closed_{name}', spans)}\n"
        f"b{name} {one} {other} i=(v({one})-v({other}))*{conductance}"
    )


def _discrete_part(part: PlacedPart, conditions: Conditions) -> str:
    """The netlist lines for a resistor, capacitor, diode, button or MOSFET.

    There are none for a part that belongs to a face, or that another function here models.
    """
    name, value = part.reference, part.value
    one, two, three = (_node(part, pad) for pad in (1, 2, 3))
    if any(re.fullmatch(r"/?(LED|EYE|BASE|DIN)\d", net) for net in part.nets.values()):
        return ""
    if name[0] in "RC":
        return f"{name} {one} {two} {part.quantity}"
    if value in ("Red", "Green"):
        # The LED's current is copied to `vred` or `vgreen`. `simulate` reads it there, so it need
        # not know the LED's reference, or whether the board has one.
        return (
            f"{name} {two} {name}_k {_DIODE_MODELS[value]}\nv{name} {name}_k {one} 0\n"
            f"f{name} 0 {value} v{name} 1"
        )
    if value in _DIODE_MODELS:
        return f"{name} {two} {one} {_DIODE_MODELS[value]}"
    if name in (_PLAY_BUTTON, _OFF_BUTTON):
        presses = conditions.play_presses if name == _PLAY_BUTTON else conditions.off_presses
        return _contact(name, one, two, 1, presses)
    if value == "BSS138":
        model = f"vto={conditions.nmos_threshold} kp=0.2 cgs=30p cgdmin=7p cgdmax=20p cjo=15p"
    elif value == "AO3401A":
        volts = conditions.switch_threshold if name == "Q3" else conditions.pmos_threshold
        model = f"pchan vto=-{volts} kp=10 cgs=590p cgdmin=55p cgdmax=200p cjo=50p"
    else:
        return ""
    return (
        f".model model_{name} vdmos {model} ksubthres=0.04 is=1p rb=0.1\n"
        f"m{name} {three} {one} {two} model_{name}"
    )


def _cell(socket: PlacedPart, conditions: Conditions) -> str:
    plugged_in = ((conditions.cell_plugged_in_ms, 2 * conditions.end_ms),)
    return f"""
        vemf emf stored {conditions.cell_volts}
        ccell stored {_node(socket, 1)} {conditions.cell_farads}
        rcell stored {_node(socket, 1)} 100k
        vcell emf plug 0
        {_contact("plug", "plug", _node(socket, 2), conditions.cell_ohms, plugged_in)}"""


def _charger(charger: PlacedPart, conditions: Conditions) -> str:
    """Models the MCP73831. It never ends a charge, so a test can see how low its current falls."""
    battery, supply, status = _v(charger, 3), _v(charger, 4), _v(charger, 1)
    is_powered = f"{_smooth_step(supply, 3.45)}*{_smooth_step(f'{supply}-{battery}', 0.15, 50)}"
    share = f"(0.1+0.9*{_smooth_step(battery, 2.8)})"  # Under 2.8 V, the current is a tenth.
    below_limit = f"tanh(100*uramp({conditions.charge_volts}-{battery}))"
    is_full = f"(1-{_smooth_step('i(vcharge)', 0.0075, 2000)})"
    amps = f"{conditions.charge_ma}m*{is_powered}*{share}*{below_limit}"
    return f"""
        bcharge {_node(charger, 4)} charge i={amps}
        vcharge charge {_node(charger, 3)} 0
        dsubstrate 0 {_node(charger, 3)} junction
        bstatus {_node(charger, 1)} 0 i=({status}-{supply}*{is_full})*({is_powered}/100+1n)"""


def _pico(pico: PlacedPart, conditions: Conditions) -> str:
    """Models the Pico's diode, capacitor and dividers, and a regulator that works down to 1.8 V."""
    vbus, vsys, logic = _node(pico, 40), _node(pico, 39), _node(pico, 36)
    button, off = _node(pico, 20), _node(pico, 21)
    is_running = _smooth_step(f"v({vsys})", 1.8)
    return f"""
        vusb usb 0 {conditions.usb_volts}
        {_contact("cable", "usb", vbus, 0.3, conditions.usb)}
        rsense {vbus} 0 15.6k
        dpico {vbus} {vsys} schottky
        cpico {vsys} 0 47u
        bpico {vsys} 0 i={conditions.pico_ma}m*{is_running}+v({vsys})/300k
        blogic {logic} 0 v=3.3*{is_running}
        rpullup {logic} {button} 50k
        {_control_source("raised", conditions.off_pin_high)}
        boff driver 0 v=v(raised)*v({logic})
        rdriver driver {off} 40"""
