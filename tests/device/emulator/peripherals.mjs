// The parts of an RP2040 that the firmware needs and rp2040js leaves out.

const ROM_FUNCTION_TABLE = 0x14;
const RING_OSCILLATOR = 0x40060;
const RANDOM_BIT = 0x1c;
const PIO_CTRL = 0;
const AWAKE_CYCLES = 12 * 24; // More PIO cycles than a byte lasts.

// Flash that can be written, in no time. Returns what to do in place of each of the boot ROM's
// flash routines, by address (datasheet 2.8.3).
export function addFlash(mcu) {
  const { core, flash, sram } = mcu;
  const routines = {
    IF() {},
    EX() {},
    FC() {},
    CX() {},
    RE: (at, size) => flash.fill(0xff, at, at + size),
    RP(at, source, size) {
      for (let i = 0; i < size; i++) flash[at + i] &= sram[source - 0x20000000 + i];
    },
  };
  const calls = new Map();
  for (let at = mcu.readUint16(ROM_FUNCTION_TABLE); mcu.readUint16(at); at += 4) {
    const routine = routines[String.fromCharCode(mcu.readUint8(at), mcu.readUint8(at + 1))];
    if (!routine) continue;
    calls.set(mcu.readUint16(at + 2) & ~1, () => {
      routine(...core.registers);
      core.PC = core.LR & ~1;
    });
  }
  return calls;
}

// Steps each state machine at its divided clock and with its delays, both of which rp2040js
// ignores. A machine that has seen no change for a byte's length is only polling, so to save time
// it is paused. Returns a function to call when an input pin changes.
export function addPioClock(mcu, speed) {
  const machines = mcu.pio.flatMap((pio) => pio.machines);
  for (const machine of machines) {
    let cyclesLeft = 0;
    const alarm = mcu.clock.createAlarm(() => {
      const before = machine.cycles;
      if (machine.enabled) machine.step();
      machine.pio.checkChangedPins();
      const cycles = machine.cycles - before || 1;
      cyclesLeft = machine.txFIFO.empty ? cyclesLeft - cycles : AWAKE_CYCLES + 24;
      const divider = machine.clockDivInt + machine.clockDivFrac / 256;
      if (!machine.enabled) cyclesLeft = 0;
      if (cyclesLeft > 0) alarm.schedule((cycles * divider * 1e9) / mcu.clkSys / speed);
    });
    machine.wake = () => {
      if (cyclesLeft <= 0) alarm.schedule(0);
      cyclesLeft = AWAKE_CYCLES + 24;
    };
    after(machine, "writeFIFO", machine.wake);
  }
  for (const pio of mcu.pio) {
    pio.run = () => {};
    after(pio, "writeUint32", (offset) => {
      if (offset === PIO_CTRL) pio.machines.forEach((machine) => machine.wake());
    });
  }
  return (pin) => machines.forEach((machine) => machine.jmpPin === pin && machine.wake());
}

// On a real chip, changing how a state machine's FIFOs are joined empties them. The Pico SDK relies
// on that to clear them.
export function addFifoClearing(mcu) {
  for (const machine of mcu.pio.flatMap((pio) => pio.machines)) {
    let joins = 0;
    after(machine, "writeUint32", () => {
      if (joins === machine.shiftCtrl >>> 30) return;
      joins = machine.shiftCtrl >>> 30;
      machine.txFIFO.reset();
      machine.rxFIFO.reset();
      machine.updateDMATx();
      machine.updateDMARx();
    });
  }
}

// The chip's source of entropy, as a seeded xorshift.
export function addRingOscillator(mcu, entropy) {
  mcu.peripherals[RING_OSCILLATOR].readUint32 = (offset) => {
    if (offset !== RANDOM_BIT) return 0xffffffff;
    entropy.state ^= entropy.state << 13;
    entropy.state ^= entropy.state >>> 17;
    entropy.state ^= entropy.state << 5;
    return entropy.state & 1;
  };
}

export function after(object, method, listener) {
  const original = object[method].bind(object);
  object[method] = (first, second) => {
    const result = original(first, second);
    listener(first);
    return result;
  };
}
