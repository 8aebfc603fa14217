// Which part of the table is in view. It keeps every tile in sight until someone pans or zooms.

import { byId } from "../dom.js";
import { bounds } from "./hexes.js";
import { emit, model, on } from "../model.js";

const MIN_SCALE = 8;
const MAX_SCALE = 420;
const MAX_FITTED_SCALE = 190;
const CRAMPED_PX = 380; // On a stage that is less tall, the tiles get the space round them too.
const TOOLS_PX = 76; // The height of the bar of tools.
const MARGIN_PX = 36; // Enough for one line of a message.

/** A point is on screen at `camera.x + x * camera.scale`. It glides towards `goal`. */
export const camera = { x: 0, y: 0, scale: 0 };
export const goal = { ...camera };
let following = true;

export function toTable({ x, y }) {
  return { x: (x - camera.x) / camera.scale, y: (y - camera.y) / camera.scale };
}

export function fit() {
  following = true;
  follow();
}

export function pan(dx, dy) {
  jump({ x: camera.x + dx, y: camera.y + dy, scale: camera.scale });
}

export function zoom(factor, about = stageCentre()) {
  const scale = Math.min(MAX_SCALE, Math.max(MIN_SCALE, camera.scale * factor));
  const { x, y } = toTable(about);
  jump({ x: about.x - x * scale, y: about.y - y * scale, scale });
}

/** Bring a point to the middle, if it is out of sight. */
export function reveal(point) {
  const stage = byId("stage").getBoundingClientRect();
  const [x, y] = [goal.x + point.x * goal.scale, goal.y + point.y * goal.scale];
  if (x > stage.left && x < stage.right && y > stage.top && y < stage.bottom) return;
  goal.x += stageCentre().x - x;
  goal.y += stageCentre().y - y;
  emit("redraw");
}

export function startCamera() {
  const observer = new ResizeObserver(follow);
  for (const id of ["stage", "messages"]) observer.observe(byId(id));
  on("selection", follow); // This event also follows every new state.
  on("arranging", follow);
  let shape = "";
  on("table", () => {
    const former = shape;
    shape = `${model.state.tiles.map((tile) => tile.place)}`;
    if (shape !== former) fit();
  });
}

/** Whether the view leaves space under the tiles for the bar of tools. */
export const leavesSpaceForTools = () => following && byId("stage").offsetHeight >= CRAMPED_PX;

function follow() {
  if (!following || model.drag || !model.state?.tiles.length) return;
  const stage = byId("stage").getBoundingClientRect();
  const box = bounds(
    [...model.state.tiles.map((tile) => tile.place), ...model.state.wanted],
    model.arranging ? (stage.height < CRAMPED_PX ? 1.25 : 1.6) : 0.62,
  );
  const margin = Math.min(MARGIN_PX, stage.height / 20);
  const hasTools = leavesSpaceForTools() && (model.arranging || model.selected.size > 0);
  const top = Math.max(stage.top + margin, messagesBottom());
  const bottom = stage.bottom - (hasTools ? TOOLS_PX : margin / 2);
  const scale = Math.min(
    MAX_FITTED_SCALE,
    (stage.width - 12) / box.width,
    (bottom - top) / box.height,
  );
  goal.scale = Math.max(MIN_SCALE, scale);
  // The tiles stay in the middle for as long as nothing would cover them there.
  const reach = (box.height * goal.scale) / 2;
  const middle = Math.min(Math.max(stageCentre().y, top + reach), bottom - reach);
  goal.x = stageCentre().x - (box.x + box.width / 2) * goal.scale;
  goal.y = middle - (box.y + box.height / 2) * goal.scale;
  if (!camera.scale) Object.assign(camera, goal);
  emit("redraw");
}

/** The lower edge of the lasting messages. Brief ones, such as a toast, may cover the tiles. */
function messagesBottom() {
  const lasting = [...byId("messages").querySelectorAll(":scope > :not(#toast, .passing)")];
  const boxes = lasting
    .filter((node) => node.innerText)
    .map((node) => node.getBoundingClientRect());
  return Math.max(0, ...boxes.map((box) => box.bottom));
}

function jump(view) {
  following = false;
  Object.assign(camera, Object.assign(goal, view));
  emit("redraw");
}

function stageCentre() {
  const { x, y, width, height } = byId("stage").getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
