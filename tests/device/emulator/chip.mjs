// One RP2040 on rp2040js, wired as the reference tile. Times are in nanoseconds.

import { addFifoClearing, addFlash, addPioClock, addRingOscillator } from "./peripherals.mjs";
import { PixelProbe, TurnProbe, UartProbe } from "./probes.mjs";

const FLASH_START = 0x10000000;
const FLASH_BYTES = 2 << 20;
const WATCHDOG = 0x40058;
const SILENT = { debug() {}, info() {}, warn() {}, error() {} };

export class Chip {
  constructor(rp2040js, { rom, flash, pins, seed, speed, baud }) {
    Object.assign(this, { rp2040js, rom, pins, speed });
    this.entropy = { state: seed + 1 };
    this.pressed = false;
    this.lights = pins.receivers.map(() => 0); // How many lights fall on each receiver.
    this.changes = []; // Future changes to those counts, in order of time.
    this.beams = pins.emitters.map(() => []); // Listeners to each emitter.
    this.pixels = new PixelProbe();
    this.turns = new TurnProbe();
    this.uarts = pins.emitters.map(() => new UartProbe(baud));
    this.printed = [];
    this.typed = [];
    this.resets = 0;
    this.droveHigh = false; // On a wire, that could be a short circuit.
    this.nappingNs = 0;
    this.idleNs = 0;
    this.startNs = 0;
    this.powerOn(flash);
  }

  get now() {
    return this.startNs + this.mcu.clock.nanos;
  }

  get flash() {
    return this.mcu.flash.subarray(0, FLASH_BYTES);
  }

  powerOn(flash) {
    const { RP2040, USBCDC, GPIOPinState } = this.rp2040js;
    const mcu = (this.mcu = new RP2040());
    mcu.logger = SILENT;
    mcu.loadBootrom(this.rom);
    mcu.flash.set(flash);
    mcu.core.PC = FLASH_START;
    this.romCalls = addFlash(mcu);
    this.wakePio = addPioClock(mcu, this.speed);
    addFifoClearing(mcu);
    addRingOscillator(mcu, this.entropy);
    this.serial = new USBCDC(mcu.usbCtrl);
    this.serial.onSerialData = (data) => this.printed.push(...data);
    const watchdog = mcu.peripherals[WATCHDOG];
    watchdog.onWatchdogTrigger = () => {
      watchdog.alarm.enable = false; // Otherwise it would fire again at once, for ever.
      this.bitten = this.halted = true;
    };
    this.halt = mcu.clock.createAlarm(() => (this.halted = true));

    const watch = (pin, listener, level = GPIOPinState.High) => {
      let was = false;
      mcu.gpio[pin].addListener((state) => {
        const high = state === level;
        if (high !== was) listener((was = high), this.now);
      });
    };
    watch(this.pins.pixels, (high, now) => this.pixels.edge(high, now));
    this.pins.emitters.forEach((pin, face) => {
      const send = (lit, now) => {
        this.uarts[face].edge(lit, now);
        for (const beam of this.beams[face]) beam(lit, now);
      };
      watch(pin, send);
      watch(this.pins.receivers[face], send, GPIOPinState.Low); // A wire is pulled low.
      watch(this.pins.receivers[face], () => (this.droveHigh = true));
    });
    this.turns.attach(mcu, () => this.now);
    this.press(this.pressed);
    this.lights.forEach((_, face) => this.changeLight(face, 0));
  }

  // rp2040js cannot reset a chip, so a new one takes over the flash and the watchdog's registers.
  reset() {
    const { scratchData, reason } = this.mcu.peripherals[WATCHDOG];
    this.startNs = this.now;
    this.powerOn(this.flash);
    Object.assign(this.mcu.peripherals[WATCHDOG], { scratchData, reason });
    this.bitten = false;
    this.resets++;
  }

  press(down) {
    this.pressed = down;
    this.mcu.gpio[this.pins.button].setInputValue(!down);
  }

  isLit(face) {
    return this.mcu.gpio[this.pins.emitters[face]].value === this.rp2040js.GPIOPinState.High;
  }

  shine(face, lit, at) {
    let index = this.changes.length;
    while (index && this.changes[index - 1].at > at) index--;
    this.changes.splice(index, 0, { face, by: lit ? 1 : -1, at });
  }

  changeLight(face, by) {
    this.lights[face] += by;
    this.mcu.gpio[this.pins.receivers[face]].setInputValue(this.lights[face] <= 0);
    this.wakePio(this.pins.receivers[face]);
  }

  runUntil(end) {
    const { serial } = this;
    while (this.typed.length && !serial.txFIFO.full) serial.sendSerialByte(this.typed.shift());
    while (this.changes.length && this.changes[0].at < end) {
      const { face, by, at } = this.changes.shift();
      this.execute(at);
      this.changeLight(face, by);
    }
    this.execute(end);
  }

  execute(end) {
    if (end <= this.now) return;
    const { mcu, romCalls } = this;
    const { core, clock } = mcu;
    this.halted = false;
    this.halt.schedule(end - this.now);
    while (!this.halted) {
      if (core.waiting) {
        const waitNs = clock.nanosToNextAlarm;
        this.turns.end(this.now);
        if (mcu.clkSys < 100e6) this.nappingNs += waitNs;
        else this.idleNs += waitNs;
        clock.tick(waitNs);
      } else {
        if (core.registers[15] < 0x4000) romCalls.get(core.registers[15] & ~1)?.();
        clock.tick((this.instruction(core) * 1e9) / mcu.clkSys);
      }
    }
    if (this.bitten) this.reset();
  }

  instruction(core) {
    return core.executeInstruction();
  }
}
