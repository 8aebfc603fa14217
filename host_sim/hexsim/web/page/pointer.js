// Mouse and touch: press or drag a tile; pan, scroll or pinch the table.

import { numberOf } from "./buttons.js";
import { camera, pan, toTable, zoom } from "./camera.js";
import { byId } from "./dom.js";
import { add, Finger, fits, groupOf, lift, move, toggleSelected } from "./hands.js";
import { distance, placesNear } from "./hexes.js";
import { emit, model, on, select } from "./model.js";

const PAN_PX = 9;
const SLIP_PX = 22; // A click may slip this far, or a quarter of a small tile, and is still a click.
const DOUBLE_MS = 200; // A press so soon after the last, on the same tile, is a double click.
const UNDECIDED_MS = 500; // A finger that rests this long is pressing, and no longer dragging.

const grips = new Map(); // By pointer.
let lastClick = { tile: null, endMs: 0 };

export function startPointer() {
  const table = byId("table");
  table.addEventListener("pointerdown", onDown);
  addEventListener("pointermove", onMove);
  addEventListener("pointerup", (event) => onEnd(event, true));
  addEventListener("pointercancel", (event) => onEnd(event, false));
  table.addEventListener("contextmenu", (event) => event.preventDefault());
  table.addEventListener("wheel", onWheel, { passive: false });
  table.addEventListener("mousedown", ({ detail }) => detail > 1 && grips.forEach(noteDouble));
  for (const name of ["table", "disconnected"]) on(name, () => grips.forEach(letGo));
  on("state", () => {
    if (model.drag?.numbers.every((number) => model.tiles.has(number)) === false) {
      for (const grip of grips.values()) drop(grip, false);
    }
  });
}

function onDown(event) {
  if (!model.state) return;
  const tile = event.button === 1 || !model.answering ? null : numberOf(event.target);
  if (event.button === 2 || event.ctrlKey) return select(tile ? groupOf(tile) : []);
  const grip = { tile, start: pointOf(event), last: pointOf(event), moved: false };
  grip.gap = event.button ? null : event.target.dataset.place;
  grips.set(event.pointerId, grip);
  if (grips.size > 1) {
    // Two fingers pinch, even if they came down on tiles.
    for (const each of grips.values()) {
      if (!each.finger?.committed && !each.dragging) letGo(each);
    }
  } else if (tile && !model.arranging && !model.looking) {
    grip.finger = new Finger(tile, event.timeStamp);
    grip.timer = setTimeout(() => grip.finger.commit(), UNDECIDED_MS);
    if (event.timeStamp - lastClick.endMs < DOUBLE_MS) noteDouble(grip);
  }
}

/** Live games, menus and the choice of a colour take every click. Other moves take one. */
function noteDouble(grip) {
  const { game } = model.state;
  if (!grip.finger || grip.tile !== lastClick.tile) return;
  grip.isDouble = !(game?.live || game?.stepping || model.tiles.get(grip.tile)?.menu);
}

function onMove(event) {
  const grip = grips.get(event.pointerId);
  if (!grip || grip.finger?.committed) return;
  const point = pointOf(event);
  const slack = grip.tile ? Math.min(SLIP_PX, Math.max(PAN_PX + 3, camera.scale / 4)) : PAN_PX;
  grip.moved ||= distance(point, grip.start) > slack;
  if (!grip.moved) return;
  if (grip.tile) carry(grip, point);
  else slide(grip, point);
  grip.last = point;
}

function onEnd(event, meant) {
  const grip = grips.get(event.pointerId);
  if (!grips.delete(event.pointerId)) return;
  clearTimeout(grip.timer);
  if (grip.dragging) drop(grip, meant);
  else if (!meant || (grip.isDouble && !grip.finger?.committed)) grip.finger?.leave();
  else if (grip.finger) grip.finger.lift(event.timeStamp);
  else if (grip.tile && model.arranging) toggleSelected(grip.tile);
  else if (grip.tile) emit("look", grip.tile);
  else if (grip.gap && !grip.moved) add(grip.gap);
  if (grip.finger) lastClick = { tile: grip.tile, endMs: event.timeStamp };
  if (meant && !grip.moved && (grip.finger || !grip.tile)) select([]);
}

function letGo(grip) {
  clearTimeout(grip.timer);
  grip.finger?.leave();
  if (grip.dragging) model.drag = null;
  Object.assign(grip, { tile: null, finger: null, dragging: false, moved: true });
}

function carry(grip, point) {
  if (!grip.dragging) {
    const [tile, numbers] = [grip.tile, groupOf(grip.tile)];
    letGo(grip);
    if (!model.tiles.has(tile)) return;
    Object.assign(grip, { tile, dragging: true, anchor: toTable(grip.start) });
    model.drag = { numbers };
    lift(numbers);
  }
  const { x, y } = toTable(point);
  const drag = model.drag;
  drag.offset = { x: x - grip.anchor.x, y: y - grip.anchor.y };
  drag.shift = placesNear(drag.offset).find((shift) => fits(drag.numbers, shift)) ?? [0, 0];
  emit("redraw");
}

function drop(grip, meant) {
  if (!grip.dragging) return;
  const numbers = model.drag.numbers.filter((number) => model.tiles.has(number));
  const shift = meant && fits(numbers, model.drag.shift) ? model.drag.shift : [0, 0];
  if (numbers.length) move(numbers, shift);
  if (meant && `${shift}` === "0,0" && !model.arranging && !model.state.game?.live)
    emit("toast", "That lifted the tile and put it back, which is no move.");
  letGo(grip);
  emit("dropped", { numbers, shift });
}

function slide(grip, point) {
  const other = [...grips.values()].find((each) => each !== grip && !each.tile);
  const share = other ? 0.5 : 1;
  pan((point.x - grip.last.x) * share, (point.y - grip.last.y) * share);
  if (!other) return;
  const middle = { x: (point.x + other.last.x) / 2, y: (point.y + other.last.y) / 2 };
  zoom(distance(point, other.last) / Math.max(1, distance(grip.last, other.last)), middle);
}

function onWheel(event) {
  event.preventDefault();
  const pixels = event.deltaMode ? 30 * event.deltaY : event.deltaY;
  // A pinch on a touchpad comes as a wheel with Ctrl held, in much smaller steps.
  const amount = Math.max(-150, Math.min(150, event.ctrlKey ? 6 * pixels : pixels));
  if (model.state) zoom(Math.exp(-amount / 600), pointOf(event));
}

const pointOf = (event) => ({ x: event.clientX, y: event.clientY });
