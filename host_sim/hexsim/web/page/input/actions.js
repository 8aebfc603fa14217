// All that a player can do to tiles, whether by pointer or by keyboard.

import { minus, neighbours, plus } from "../canvas/hexes.js";
import { send } from "../connection.js";
import { emit, model, select, tileAt } from "../model.js";

export const LONG_PRESS_MS = 2400;
export const HOLD_MS = 5400;
// After this long, a press can no longer become a drag or be dropped as a repeat.
export const UNDECIDED_MS = 500;
const DOUBLE_MS = 350; // A press so soon after the last release, on the same tile, is a repeat.

let lastRelease = { tile: null, atMs: 0 };

/**
 * A press on a tile. A real button cannot take a press back, so it goes down only on `commit`.
 *
 * A board game takes a double click as one move, so a short repeat is dropped. Live games, menus
 * and the choice of a colour take every click.
 */
export class Press {
  constructor(tile, sinceMs = performance.now()) {
    this.tile = tile;
    this.sinceMs = sinceMs;
    this.committed = false;
    this.isRepeat = false;
    if (sinceMs - lastRelease.atMs < DOUBLE_MS) this.noteDoubleClick();
    model.touched.add(tile);
    emit("redraw");
  }

  noteDoubleClick() {
    const { game } = model.state;
    const takesEveryClick = game?.live || game?.stepping || model.tiles.get(this.tile)?.menu;
    this.isRepeat = this.tile === lastRelease.tile && !takesEveryClick;
  }

  commit(nowMs = performance.now()) {
    if (!this.committed) send("down", { tile: this.tile, since_ms: this.#heldMs(nowMs) });
    this.committed = true;
  }

  release(nowMs = performance.now()) {
    if (!this.isRepeat || this.#heldMs(nowMs) >= UNDECIDED_MS) this.commit(nowMs);
    const isClick = this.#heldMs(nowMs) < UNDECIDED_MS && !model.tiles.get(this.tile)?.menu;
    lastRelease = { tile: isClick ? this.tile : null, atMs: nowMs };
    this.cancel(nowMs);
  }

  /** If the button has gone down, it still has to come up. */
  cancel(nowMs = performance.now()) {
    if (this.committed) send("up", { tile: this.tile, held_ms: this.#heldMs(nowMs) });
    model.touched.delete(this.tile);
    emit("redraw");
  }

  #heldMs(nowMs) {
    return Math.round(nowMs - this.sinceMs);
  }
}

export function press(tile, heldMs = 0) {
  const nowMs = performance.now();
  new Press(tile, nowMs - heldMs).release(nowMs);
}

export const step = (text) => send("step", { text });
export const lift = (numbers) => step(`lift ${numbers.join("+")}`);
export const reboot = (numbers) => step(`reboot ${numbers.join("+")}`);
export const remove = (numbers) => step(`remove ${numbers.join("+")}`);
export const turn = (numbers, sixths) => step(`turn ${numbers.join("+")} by ${sixths}`);
export const add = (place) => step(`add ${place}`);

export function move(numbers, shift) {
  step(`move ${numbers.join("+")} to ${plus(model.tiles.get(numbers[0]).place, shift)}`);
}

export function fits(numbers, shift) {
  return numbers.every((number) => {
    const other = tileAt(plus(model.tiles.get(number).place, shift));
    return !other || numbers.includes(other.number);
  });
}

/** Move tiles one way to the first free places, over any in between. */
export function hop(numbers, direction) {
  let shift = direction;
  while (!fits(numbers, shift)) shift = plus(shift, direction);
  move(numbers, shift);
}

/** The tiles that an action on this one applies to: the whole selection, if it is selected. */
export function groupOf(number) {
  return model.selected.has(number) ? [...new Set([number, ...model.selected])] : [number];
}

export function toggleSelected(number) {
  if (model.selectionUsed && !model.selected.has(number)) select([]);
  const others = [...model.selected].filter((other) => other !== number);
  select(model.selected.has(number) ? others : [...others, number]);
}

/** The empty places that touch a tile. */
export function freePlaces() {
  const all = model.state.tiles.flatMap((tile) => neighbours(tile.place));
  const distinct = new Map(all.map((place) => [`${place}`, place]));
  for (const tile of model.state.tiles) distinct.delete(`${tile.place}`);
  return [...distinct.values()];
}

export function addNear(number) {
  const away = (place) => {
    const [q, r] = minus(place, model.tiles.get(number).place);
    return Math.abs(q) + Math.abs(r) + Math.abs(q + r);
  };
  add(freePlaces().sort((a, b) => away(a) - away(b))[0]);
}
