// Mouse and touch: press or drag a tile; pan, scroll or pinch the table.

import { numberOf } from "./tile_buttons.js";
import { camera, pan, toTable, zoom } from "../canvas/camera.js";
import { byId } from "../dom.js";
import { add, Press, fits, groupOf, lift, move, toggleSelected, UNDECIDED_MS } from "./actions.js";
import { distance, placesNear } from "../canvas/hexes.js";
import { emit, model, on, select } from "../model.js";

const PAN_PX = 9;
// A pointer may move this far, or a quarter of a small tile's width, and still make a click.
const SLIP_PX = 22;

const pointers = new Map(); // By id.

export function startPointer() {
  const table = byId("table");
  table.addEventListener("pointerdown", onDown);
  addEventListener("pointermove", onMove);
  addEventListener("pointerup", (event) => onEnd(event, true));
  addEventListener("pointercancel", (event) => onEnd(event, false));
  table.addEventListener("contextmenu", (event) => event.preventDefault());
  table.addEventListener("wheel", onWheel, { passive: false });
  table.addEventListener("mousedown", ({ detail }) => {
    if (detail > 1) for (const { press } of pointers.values()) press?.noteDoubleClick();
  });
  for (const name of ["table", "disconnected"]) on(name, () => pointers.forEach(abandon));
  on("state", () => {
    if (model.drag?.numbers.every((number) => model.tiles.has(number)) === false) {
      for (const pointer of pointers.values()) drop(pointer, false);
    }
  });
}

function onDown(event) {
  if (!model.state) return;
  const tile = event.button === 1 || !model.answering ? null : numberOf(event.target);
  if (event.button === 2 || event.ctrlKey) return select(tile ? groupOf(tile) : []);
  const pointer = { tile, start: screenPointOf(event), last: screenPointOf(event), moved: false };
  pointer.freePlace = event.button ? null : event.target.dataset.place;
  pointers.set(event.pointerId, pointer);
  const mayBeTwoPlayers =
    model.state.game?.live && [...pointers.values()].every((each) => each.tile);
  if (pointers.size > 1 && !mayBeTwoPlayers) {
    // Two fingers make a pinch, even if they came down on tiles. The exception is a live game,
    // where two people may be pressing tiles at once.
    for (const each of pointers.values()) {
      if (!each.press?.committed && !each.dragging) abandon(each);
    }
  } else if (tile && !model.arranging && !model.looking) {
    pointer.press = new Press(tile, event.timeStamp);
    pointer.timer = setTimeout(() => pointer.press.commit(), UNDECIDED_MS);
  }
}

function onMove(event) {
  const pointer = pointers.get(event.pointerId);
  if (!pointer || pointer.press?.committed) return;
  const point = screenPointOf(event);
  const slack = pointer.tile ? Math.min(SLIP_PX, Math.max(PAN_PX + 3, camera.scale / 4)) : PAN_PX;
  pointer.moved ||= distance(point, pointer.start) > slack;
  if (!pointer.moved) return;
  if (pointer.tile) carry(pointer, point);
  else panOrPinch(pointer, point);
  pointer.last = point;
}

function onEnd(event, isReleased) {
  const pointer = pointers.get(event.pointerId);
  if (!pointers.delete(event.pointerId)) return;
  clearTimeout(pointer.timer);
  if (pointer.dragging) drop(pointer, isReleased);
  else if (!isReleased) pointer.press?.cancel();
  else if (pointer.press) pointer.press.release(event.timeStamp);
  else if (pointer.tile && model.arranging) toggleSelected(pointer.tile);
  else if (pointer.tile) emit("look", pointer.tile);
  else if (pointer.freePlace && !pointer.moved) add(pointer.freePlace);
  if (isReleased && !pointer.moved && (pointer.press || !pointer.tile)) select([]);
}

function abandon(pointer) {
  clearTimeout(pointer.timer);
  pointer.press?.cancel();
  if (pointer.dragging) model.drag = null;
  Object.assign(pointer, { tile: null, press: null, dragging: false, moved: true });
}

function carry(pointer, point) {
  if (!pointer.dragging) {
    if (model.drag) return; // One tile, or one selection, is carried at a time.
    const [tile, numbers] = [pointer.tile, groupOf(pointer.tile)];
    abandon(pointer);
    if (!model.tiles.has(tile)) return;
    Object.assign(pointer, { tile, dragging: true, grabbedAt: toTable(pointer.start) });
    model.drag = { numbers };
    lift(numbers);
  }
  const { x, y } = toTable(point);
  const drag = model.drag;
  drag.offset = { x: x - pointer.grabbedAt.x, y: y - pointer.grabbedAt.y };
  drag.shift = placesNear(drag.offset).find((shift) => fits(drag.numbers, shift)) ?? [0, 0];
  emit("redraw");
}

function drop(pointer, isReleased) {
  if (!pointer.dragging) return;
  const numbers = model.drag.numbers.filter((number) => model.tiles.has(number));
  const shift = isReleased && fits(numbers, model.drag.shift) ? model.drag.shift : [0, 0];
  if (numbers.length) move(numbers, shift);
  if (isReleased && `${shift}` === "0,0" && !model.arranging && !model.state.game?.live)
    emit("toast", "That lifted the tile and put it back, which is no move.");
  abandon(pointer);
  emit("dropped", { numbers, shift });
}

function panOrPinch(pointer, point) {
  const other = [...pointers.values()].find((each) => each !== pointer && !each.tile);
  const share = other ? 0.5 : 1;
  pan((point.x - pointer.last.x) * share, (point.y - pointer.last.y) * share);
  if (!other) return;
  const middle = { x: (point.x + other.last.x) / 2, y: (point.y + other.last.y) / 2 };
  zoom(distance(point, other.last) / Math.max(1, distance(pointer.last, other.last)), middle);
}

function onWheel(event) {
  event.preventDefault();
  const pixels = event.deltaMode ? 30 * event.deltaY : event.deltaY;
  // A pinch on a touchpad comes as a wheel with Ctrl held, in much smaller steps.
  const amount = Math.max(-150, Math.min(150, event.ctrlKey ? 6 * pixels : pixels));
  if (model.state) zoom(Math.exp(-amount / 600), screenPointOf(event));
}

const screenPointOf = (event) => ({ x: event.clientX, y: event.clientY });
