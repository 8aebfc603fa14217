// Decoders that watch a chip's pins and bus, and change nothing. Times are in nanoseconds.

import { after } from "./peripherals.mjs";

// Reads WS2812 data by the length of each pulse.
export class PixelProbe {
  wire = new Array(18).fill(0);
  #bits = [];
  #roseAt = 0;

  edge(high, now) {
    if (high) {
      if (now - this.#roseAt > 50_000) this.#bits = [];
      this.#roseAt = now;
    } else if (this.#bits.push(now - this.#roseAt > 600 ? 1 : 0) === 8 * 18) {
      const text = this.#bits.join("");
      this.wire = this.wire.map((_, at) => parseInt(text.slice(8 * at, 8 * at + 8), 2));
    }
  }
}

// Reads 8N1 bytes from an emitter's light.
export class UartProbe {
  #edges = [];

  constructor(baud) {
    this.bitNs = 1e9 / baud;
  }

  edge(lit, now) {
    if (lit || this.#edges.length) this.#edges.push({ lit, at: now });
  }

  // The bytes that have ended by now, each with the time that it began.
  take(now) {
    const bytes = [];
    while (this.#edges.length && this.#edges[0].at + 9.5 * this.bitNs <= now) {
      const start = this.#edges[0].at;
      let value = 0;
      let lit = true;
      for (let bit = 0; bit < 9; bit++) {
        while (this.#edges[0]?.at <= start + (bit + 1.5) * this.bitNs) lit = this.#edges.shift().lit;
        if (bit < 8 && !lit) value |= 1 << bit;
      }
      if (lit) this.#edges.shift();
      else bytes.push([start, value]);
      while (this.#edges.length && !this.#edges[0].lit) this.#edges.shift();
    }
    return bytes;
  }
}

// Times the firmware's loop. Each turn of the loop reads the counts of the faces' receiving DMA
// channels, from the first to the last, so a read of the first marks its start. A turn ends when
// the next one starts, or when the processor goes to sleep.
export class TurnProbe {
  static FIRST_COUNT = 0x008;
  static LAST_COUNT = 0x008 + 10 * 0x40;
  done = [];
  #began = null;
  #pastLast = true;

  attach(mcu, now) {
    after(mcu.dma, "readUint32", (offset) => {
      if (offset === TurnProbe.LAST_COUNT) this.#pastLast = true;
      if (offset !== TurnProbe.FIRST_COUNT || !this.#pastLast) return;
      this.end(now());
      this.#began = now();
      this.#pastLast = false;
    });
  }

  end(now) {
    if (this.#began !== null) this.done.push([this.#began, now]);
    this.#began = null;
  }
}
