// Runs emulated chips for `chips.py`. Each request and each reply is one line of JSON.
// Usage: node serve.mjs PATH_OF_RP2040JS

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

import { Chip } from "./chip.mjs";

const rp2040js = await import(pathToFileURL(process.argv[2]));
console.warn = () => {}; // rp2040js has no second core, and warns of each access to it.
// Chips take turns to run for this long, so light takes this long to cross between them.
const TURN_NS = 100_000;
const bytes = (text) => new Uint8Array(Buffer.from(text, "base64"));
const text = (data) => Buffer.from(data).toString("base64");
const chips = [];
let now = 0;

const requests = {
  add({ rom, flash, ...rest }) {
    const chip = new Chip(rp2040js, {
      rom: new Uint32Array(bytes(rom).buffer),
      flash: bytes(flash),
      ...rest,
    });
    chip.startNs = now;
    return chips.push(chip) - 1;
  },
  flash: ({ chip }) => text(chips[chip].flash),
  type: ({ chip, data }) => void chips[chip].typed.push(...bytes(data)),
  press: ({ chip, down }) => chips[chip].press(down),
  shine({ chip, face, changes }) {
    for (const [at, lit] of changes) chips[chip].shine(face, lit, at);
  },
  aim({ chip, face, target, target_face, afterglow_ns }) {
    chips[chip].beams[face].push((lit, at) =>
      chips[target].shine(target_face, lit, at + TURN_NS + (lit ? 0 : afterglow_ns)),
    );
  },
  run({ until_ns }) {
    while (now < until_ns) {
      now = Math.min(now + TURN_NS, until_ns);
      for (const chip of chips) chip.runUntil(now);
    }
    return chips.map((chip) => ({
      printed: text(chip.printed.splice(0)),
      wire: chip.pixels.wire,
      lit: chip.uarts.map((_, face) => chip.isLit(face)),
      sent: chip.uarts.map((uart) => uart.take(now)),
      turns: chip.turns.done.splice(0),
      resets: chip.resets,
      drove_high: chip.droveHigh,
      idle_ns: chip.idleNs,
      napping_ns: chip.nappingNs,
    }));
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify(requests[request.do](request) ?? null));
}
