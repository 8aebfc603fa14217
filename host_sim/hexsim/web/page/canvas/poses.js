// Where each tile is drawn. It glides towards where it lies, unless motion is to be reduced.

import { camera, goal } from "./camera.js";
import { reducedMotion } from "../dom.js";
import { plus, pointOf, SIXTH } from "./hexes.js";
import { emit, model, on } from "../model.js";

const GLIDE_MS = 65;
const CLOSE_ENOUGH = 0.002;

// By tile number: {x, y, angle, size, growth}. `growth` goes from 0 to 1 as a symbol appears.
export const poses = new Map();
const landing = new Map(); // Dropped tiles' new places, until the server has them there.

export function startPoses() {
  for (const name of ["table", "refused", "disconnected"]) {
    on(name, () => {
      landing.clear();
      emit("redraw");
    });
  }
  on("dropped", ({ numbers, shift }) => {
    for (const number of numbers) landing.set(number, plus(model.tiles.get(number).place, shift));
    emit("redraw");
  });
}

/** Move the camera and the tiles on by this much time. Returns whether any is still moving. */
export function glide(elapsedMs) {
  const share = reducedMotion.matches ? 1 : 1 - Math.exp(-elapsedMs / GLIDE_MS);
  let moving = approach(camera, goal, share, 0.2);
  for (const number of poses.keys()) if (!model.tiles.has(number)) poses.delete(number);
  for (const tile of model.tiles.values()) {
    const target = targetOf(tile);
    if (!poses.has(tile.number)) poses.set(tile.number, { ...target, size: 0.5 });
    const pose = poses.get(tile.number);
    // Turn by the shorter way round.
    pose.angle += 2 * Math.PI * Math.round((target.angle - pose.angle) / (2 * Math.PI));
    if (model.drag?.numbers.includes(tile.number)) [pose.x, pose.y] = [target.x, target.y];
    if (pose.symbol !== tile.symbol) [pose.symbol, pose.growth] = [tile.symbol, 0];
    moving = approach(pose, target, share, CLOSE_ENOUGH) || moving;
  }
  return moving;
}

export function isRaised(tile) {
  return model.drag?.numbers.includes(tile.number) || (tile.lifted && !landing.has(tile.number));
}

function targetOf(tile) {
  if (!tile.lifted && `${landing.get(tile.number)}` === `${tile.place}`)
    landing.delete(tile.number);
  const { x, y } = pointOf(landing.get(tile.number) ?? tile.place);
  const carried = model.drag?.numbers.includes(tile.number);
  const offset = carried ? model.drag.offset : { x: 0, y: isRaised(tile) ? -0.16 : 0 };
  const pressed = tile.pressed || model.touched.has(tile.number);
  return {
    x: x + offset.x,
    y: y + offset.y,
    angle: tile.rotation * SIXTH,
    size: isRaised(tile) ? 1.04 : pressed ? 0.94 : 1,
    growth: 1,
  };
}

function approach(values, targets, share, closeEnough) {
  let moving = false;
  for (const [name, target] of Object.entries(targets)) {
    const left = (target - values[name]) * (1 - share);
    values[name] = Math.abs(left) > closeEnough ? target - left : target;
    moving ||= values[name] !== target;
  }
  return moving;
}
