"""The components to buy, each with its KiCad symbol and footprint and its order numbers.

`confirmed` says where a component's order number came from. LISTED means CDFER's
JLCPCB-Kicad-Library of August 2026, which is generated from the factory's stock list and gives the
ratings and prices too. QUOTED means that other projects' parts lists agree on the number, but that
it was not seen in the factory's own list.

`rotation` is added to KiCad's angle to give the factory's, because the two draw some parts
differently at 0 degrees. It belongs to the order number, not to the package: see docs/circuit.md.
"""

from dataclasses import dataclass

LISTED, QUOTED = "yes", "no: check it when you order"


@dataclass(frozen=True)
class Component:
    value: str
    symbol: str
    footprint: str
    cents: float = 0  # The price of one, when ten tiles are ordered.
    maker_number: str = ""  # The manufacturer's part number.
    lcsc_number: str = ""  # The factory's order number. Parts that it does not place have none.
    ratings: str = ""
    confirmed: str = LISTED
    rotation: int = 0
    height: float = 1.7  # Millimetres above the board, which the shell must leave free.

    @property
    def is_polarised(self) -> bool:
        """Whether the factory could place it the wrong way round."""
        symmetric = ("Device:R", "Device:C", "Switch:SW_Push")
        return bool(self.lcsc_number) and self.symbol not in symmetric


_METRIC = {"0402": "1005", "0603": "1608", "0805": "2012"}
_SOT_23 = "Package_TO_SOT_SMD:SOT-23"
_SOT_23_5 = "Package_TO_SOT_SMD:SOT-23-5"
_SOD_123 = "Diode_SMD:D_SOD-123"


def _resistor(value: str, maker_number: str, lcsc_number: str) -> Component:
    size = maker_number[:4]
    footprint = f"Resistor_SMD:R_{size}_{_METRIC[size]}Metric"
    return Component(value, "Device:R", footprint, 0.4, maker_number, lcsc_number, "1%")


def _capacitor(
    value: str, size: str, cents: float, maker_number: str, lcsc_number: str, ratings: str
) -> Component:
    footprint = f"Capacitor_SMD:C_{size}_{_METRIC[size]}Metric"
    return Component(value, "Device:C", footprint, cents, maker_number, lcsc_number, ratings)


def _led(value: str, size: str, cents: float, maker_number: str, lcsc_number: str) -> Component:
    footprint = f"LED_SMD:LED_{size}_{_METRIC[size]}Metric"
    return Component(value, "Device:LED", footprint, cents, maker_number, lcsc_number)


def _transistor(symbol: str, cents: float, lcsc_number: str, ratings: str) -> Component:
    name = symbol.split(":")[1]
    return Component(name, symbol, _SOT_23, cents, name, lcsc_number, ratings, rotation=180)


R_47 = _resistor("47R", "0402WGF470JTCE", "C25118")
R_240 = _resistor("240R", "0603WAF2400T5E", "C23350")
R_470 = _resistor("470R", "0402WGF4700TCE", "C25117")
R_750 = _resistor("750R", "0603WAF7500T5E", "C23241")
R_1K = _resistor("1k", "0402WGF1001TCE", "C11702")
R_4K7 = _resistor("4.7k", "0402WGF4701TCE", "C25900")
R_10K = _resistor("10k", "0402WGF1002TCE", "C25744")
R_47K = _resistor("47k", "0402WGF4702TCE", "C25792")
R_100K = _resistor("100k", "0402WGF1003TCE", "C25741")
R_1M = _resistor("1M", "0402WGF1004TCE", "C26083")

C_100N = _capacitor("100nF", "0402", 0.5, "CL05B104KO5NNNC", "C1525", "16V X7R 10%")
C_1U = _capacitor("1uF", "0402", 0.7, "CL05A105KA5NQNC", "C52923", "25V X5R 10%")
C_10U = _capacitor("10uF", "0805", 2.3, "CL21A106KAYNNNE", "C15850", "25V X5R 10%")

RED_LED = _led("Red", "0603", 0.9, "KT-0603R", "C2286")
GREEN_LED = _led("Green", "0805", 1.8, "KT-0805G", "C2297")
DIODE = Component("1N4148W", "Diode:1N4148W", _SOD_123, 1.4, "1N4148W", "C81598", "75V 150mA")
SCHOTTKY = Component("B5819W", "Device:D_Schottky", _SOD_123, 2.6, "B5819W SL", "C8598", "40V 1A")
NPN = _transistor("Transistor_BJT:MMBT3904", 1.4, "C20526", "gain 100 to 300")
NMOS = _transistor("Transistor_FET:BSS138", 2.1, "C7420339", "50V 340mA")
PMOS = _transistor("Transistor_FET:AO3401A", 6, "C15127", "30V 4A")

PIXEL = Component(
    "WS2812B",
    "LED:WS2812B",
    "LED_SMD:LED_WS2812B_PLCC4_5.0x5.0mm_P3.2mm",
    cents=8,
    maker_number="WS2812B-V5/W",
    lcsc_number="C2874885",
    ratings="3.7V to 5.3V",
    confirmed=QUOTED,
)
CHARGER = Component(
    "MCP73831T-2ACI/OT",
    "Battery_Management:MCP73831-2-OT",
    _SOT_23_5,
    cents=80,
    maker_number="MCP73831T-2ACI/OT",
    lcsc_number="C424093",
    ratings="4.20V",
    confirmed=QUOTED,
    rotation=270,
)
LEVEL_SHIFTER = Component(
    "SN74LV1T34",
    "Logic_LevelTranslator:SN74LV1T34DBV",
    _SOT_23_5,
    cents=25,
    maker_number="SN74LV1T34DBVR",
    lcsc_number="C100024",
    confirmed=QUOTED,
    rotation=180,
)
BUTTON = Component(
    "TL3342F160QG",
    "Switch:SW_Push",
    "Button_Switch_SMD:SW_SPST_TL3342",
    cents=50,
    maker_number="TL3342F160QG",
    lcsc_number="C2886898",
    confirmed=QUOTED,
    height=1.5,
)
CELL_SOCKET = Component(
    "S2B-PH-SM4-TB",
    "Connector_Generic:Conn_01x02",
    "Connector_JST:JST_PH_S2B-PH-SM4-TB_1x02-1MP_P2.00mm_Horizontal",
    cents=23,
    maker_number="S2B-PH-SM4-TB(LF)(SN)",
    lcsc_number="C295747",
    confirmed=QUOTED,
    height=5.6,
)

# These are soldered by hand. Their footprints are our own, because KiCad 6 has none for the Pico
# or for a lens that lies in a notch.
PICO = Component("Pico", "hextiles:Pico", "hextiles:Pico", 400, "SC0915")
EMITTER = Component("TSAL4400", "LED:TSAL4400", "hextiles:Emitter", 15, "TSAL4400")
RECEIVER = Component("TEFT4300", "Device:Q_Photo_NPN", "hextiles:Receiver", 25, "TEFT4300")

TEST_POINT = Component("Test", "Connector:TestPoint", "TestPoint:TestPoint_Pad_D1.5mm", height=0)
SCREW_HOLE = Component(
    "M2.5", "Mechanical:MountingHole", "MountingHole:MountingHole_2.7mm_M2.5", height=0
)
