"""Rewords clang's errors, so that they say why when a sketch uses something that a tile lacks."""

import re

from clang.cindex import Diagnostic

from hexsim.blinks.errors import NOWHERE, TranslationError
from hexsim.blinks.reader.workspace import ClangWorkspace

HARDWARE = "reaches into a Blink's own hardware, which a tile does not have. Use blinklib's calls"
ASSEMBLY = "assembly cannot be translated, as a tile is not an AVR. Write it in C++"

_OLDER_API = "belongs to Blinks' older API. Bring the sketch up to date with today's blinklib"
_MISSING_NAME = re.compile(r"(?:use of undeclared identifier|unknown type name) '(\w+)'")
_MISSING_FILE = re.compile(r"'(.*)' file not found")
_NAME_REASONS = {
    r"(PORT|DDR|PIN)[A-E]\d?|(TCCR|TCNT|OCR|TIMSK|TIFR|UCSR|UBRR|UDR|GPIOR|PCMSK)\d\w*"
    r"|SREG|SP[LH]?|ADC[LH]?|AD(MUX|CSR.)|WDTCSR|MCU[CS]R|SMCR|PRR|CLKPR|OSCCAL|EE(CR|DR|AR.?)": (
        f"is a register: it {HARDWARE}"
    ),
    r"cli|sei|ISR|_BV|_SFR_\w+|wdt_\w+|sleep_\w+|eeprom_\w+|EEPROM|(?i:blinkbios)_\w+"
    r"|pinMode|(digital|analog)(Read|Write)": HARDWARE,
    r"blink(State|Ani)\w+|[gs]etState|getNeighbor\w*|isNeighbor\w+|neighborStateChanged"
    r"|ir[A-Z]\w+|rand|\w+PacketOnFace|(get|is)Packet\w+|markLongPacketRead|buttonLifted"
    r"|buttonMenu\w+|ServicePortADC": _OLDER_API,
    r"delay|delayMicroseconds|micros": "is not in blinklib. Use a Timer or millis()",
    r"ServicePortSerial": 'is not declared. Add #include "Serial.h"',
}
_FILE_REASONS = {
    r"([/\\]|\w:|(.*[/\\])?\.\.[/\\]).*": (
        "is outside the sketch's folder, or is missing. Put a copy of it in the folder"
    ),
    r"(avr|util)/.*|(shared/)?blinkbios.*|EEPROM\.h|sp\.h": HARDWARE,
    r"blink(state|ani|core|os)?\.h": _OLDER_API,
    r".*": "is not in the sketch's folder. Put it there; libraries are not looked for elsewhere",
}


def refusal_for(workspace: ClangWorkspace, error: Diagnostic) -> TranslationError:
    """Reword an error. One inside our headers is reported at the sketch's line that led there."""
    places = (workspace.position(each.location) for each in (error, *error.children))
    position = next((place for place in places if place != NOWHERE), NOWHERE)
    message = error.spelling
    if position != NOWHERE:
        line = workspace.sources.texts[position.file].split("\n")[position.line - 1 :][:1]
        if re.search(r"\bISR\s*\(", "".join(line)):
            return TranslationError(position, f"an interrupt handler {HARDWARE}")
    if re.search(r"\basm\b|\binstruction\b", message):
        return TranslationError(position, ASSEMBLY)
    for pattern, reasons in ((_MISSING_NAME, _NAME_REASONS), (_MISSING_FILE, _FILE_REASONS)):
        if missing := pattern.match(message):
            for names, reason in reasons.items():
                if re.fullmatch(names, missing[1]):
                    return TranslationError(position, f"{missing[1]} {reason}")
    return TranslationError(position, re.sub(r" at \S*[/\\]sketch[/\\]", " at ", message))
