// Datagrams crossing faces. Each lasts its time on the air, or long enough to be seen.

import { reducedMotion } from "./dom.js";
import { SIXTH } from "./hexes.js";
import { model, on } from "./model.js";
import { poses } from "./poses.js";

export const KIND_COLOURS = {
  move: "#ffd43b",
  digest: "#8a9bc4",
  status: "#5ee0ff",
  cells: "#5df2a0",
  want: "#d9a0ff",
  chunk: "#d9a0ff",
  beacon: "#8a9bc4",
  extension: "#ffa8d2",
  live: "#ffa8d2",
  transfer: "#ff9f43",
};
export const LOST_COLOUR = "#ff5d6c";

const SHORTEST_MS = 320;
const MOST = 900;
let sparks = [];

export function startSparks() {
  on("table", () => (sparks = []));
  on("sparks", (started) => {
    const seenMs = performance.now();
    for (const [tile, direction, kind, arrives, startMs, endMs] of started) {
      sparks.push({ tile, direction, kind, arrives, startMs, endMs, seenMs });
    }
    sparks = sparks.slice(-MOST);
  });
}

/** Says whether any is left to move. */
export function drawSparks(pen, nowMs) {
  let moving = false;
  sparks = sparks.filter((spark) => {
    const onAir = (model.nowMs - spark.startMs) / (spark.endMs - spark.startMs);
    const onScreen = Math.max(0, nowMs - spark.seenMs) / SHORTEST_MS;
    const progress = Math.min(onAir, onScreen);
    if (progress >= 1 || !poses.has(spark.tile) || model.inspected === null) return false;
    moving ||= onScreen < onAir || !model.state.paused;
    draw(pen, spark, reducedMotion.matches ? 0.5 : progress);
    return true;
  });
  return moving;
}

function draw(pen, { tile, direction, kind, arrives }, progress) {
  const { x, y } = poses.get(tile);
  const [dx, dy] = [Math.cos(direction * SIXTH), Math.sin(direction * SIXTH)];
  // Each keeps to its own side, so that the two ways do not overlap.
  const along = (reach) => [x + dx * reach - dy * 0.13, y + dy * reach + dx * 0.13];
  const head = 0.41 + 0.22 * (arrives ? progress : Math.min(progress, 0.4));
  const isSlight = arrives && kind === "digest";
  pen.beginPath();
  pen.moveTo(...along(head - (isSlight || !arrives ? 0.005 : 0.09)));
  pen.lineTo(...along(head));
  pen.strokeStyle = arrives ? KIND_COLOURS[kind] : LOST_COLOUR;
  pen.lineWidth = isSlight ? 0.028 : 0.05;
  pen.stroke();
  if (isSlight) return;
  pen.globalAlpha = 0.25;
  pen.lineWidth = 0.11;
  pen.stroke();
  pen.globalAlpha = 1;
}
