// Draws one tile's lights and button at the origin.
// Each LED's disc is filled with exactly the bytes that the core rendered; the rest is its glow.

import { SIXTH } from "./hexes.js";
import { ink, SYMBOLS } from "../panels/icons.js";
import * as sprites from "./sprites.js";

const STROKES = new Map([...SYMBOLS].map(([symbol, path]) => [symbol, new Path2D(path)]));
const HUE_STEP = 17; // Colours this close share their sprites.
const SPILL_LEVEL = 0.25; // A dimmer tile throws no light on the table.

export function drawSpill(context, leds) {
  const sums = [0, 0, 0];
  leds.forEach((value, at) => (sums[at % 3] += value));
  const level = Math.max(...sums) / (6 * 255);
  if (level < SPILL_LEVEL) return;
  context.globalAlpha = Math.min(1, (level - SPILL_LEVEL) * 1.5);
  sprites.stampSpill(context, hueOf(...sums));
  context.globalAlpha = 1;
}

/** An LED at `dimmest` or below throws no light beyond its window. */
export function drawHalos(context, leds, angle, dimmest) {
  eachLit(context, leds, angle, (level, red, green, blue) => {
    if (level <= dimmest) return;
    context.globalAlpha = (level - dimmest) / (1 - dimmest);
    sprites.stampHalo(context, hueOf(red, green, blue));
  });
}

export function drawLeds(context, leds, angle) {
  eachLit(context, leds, angle, (level, red, green, blue) => {
    const hue = hueOf(red, green, blue);
    context.globalAlpha = level;
    sprites.stampPane(context, hue);
    context.globalAlpha = 1;
    context.fillStyle = `rgb(${red},${green},${blue})`;
    context.fill(sprites.LED);
    context.globalAlpha = level ** 0.3;
    sprites.stampCentre(context, hue);
  });
}

/** The button, with the symbol that the tile believes it holds, or else a label if one is given. */
export function drawCap(context, { symbol, colour }, growth, label) {
  sprites.stampCap(context);
  if (!symbol && !label) return;
  const size = 0.0118 * (symbol ? growth : 1);
  context.scale(size, size);
  context.fillStyle = context.strokeStyle = symbol ? ink(colour, 0.55) : "#8792b0";
  if (STROKES.has(symbol)) {
    context.translate(-12, -12);
    context.lineWidth = 3;
    context.stroke(STROKES.get(symbol));
  } else {
    context.font = `700 ${symbol ? 19 : 12}px Inter, system-ui, sans-serif`;
    context.fillText(symbol ?? label, 0, 1);
  }
}

function eachLit(context, leds, angle, draw) {
  context.rotate(angle);
  for (let at = 0; at < leds.length; at += 3) {
    const level = Math.max(leds[at], leds[at + 1], leds[at + 2]) / 255;
    if (level) draw(level, leds[at], leds[at + 1], leds[at + 2]);
    context.rotate(SIXTH);
  }
  context.globalAlpha = 1;
}

/** The colour at full strength. */
function hueOf(red, green, blue) {
  const gain = 255 / HUE_STEP / Math.max(red, green, blue);
  const full = (value) => Math.round(value * gain) * HUE_STEP;
  return `${full(red)},${full(green)},${full(blue)}`;
}
