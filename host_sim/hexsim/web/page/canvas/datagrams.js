// Draws datagrams as they cross faces. Each is shown for as long as it takes to send, or for long
// enough to be seen if that is longer.

import { reducedMotion } from "../dom.js";
import { SIXTH } from "./hexes.js";
import { model, on } from "../model.js";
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
const MOST_IN_FLIGHT = 900;
let inFlight = [];

export function startDatagrams() {
  on("table", () => (inFlight = []));
  on("sparks", (started) => {
    const seenMs = performance.now();
    for (const [tile, direction, kind, arrives, startMs, endMs] of started) {
      inFlight.push({ tile, direction, kind, arrives, startMs, endMs, seenMs });
    }
    inFlight = inFlight.slice(-MOST_IN_FLIGHT);
  });
}

/** Returns whether any is still moving. */
export function drawDatagrams(context, nowMs) {
  let moving = false;
  inFlight = inFlight.filter((datagram) => {
    const onAir = (model.nowMs - datagram.startMs) / (datagram.endMs - datagram.startMs);
    const onScreen = Math.max(0, nowMs - datagram.seenMs) / SHORTEST_MS;
    const progress = Math.min(onAir, onScreen);
    if (progress >= 1 || !poses.has(datagram.tile) || model.inspected === null) return false;
    moving ||= onScreen < onAir || !model.state.paused;
    draw(context, datagram, reducedMotion.matches ? 0.5 : progress);
    return true;
  });
  return moving;
}

function draw(context, { tile, direction, kind, arrives }, progress) {
  const { x, y } = poses.get(tile);
  const [dx, dy] = [Math.cos(direction * SIXTH), Math.sin(direction * SIXTH)];
  // Each is drawn off centre, so that those in opposite directions do not overlap.
  const along = (reach) => [x + dx * reach - dy * 0.13, y + dy * reach + dx * 0.13];
  const head = 0.41 + 0.22 * (arrives ? progress : Math.min(progress, 0.4));
  const isFaint = arrives && kind === "digest";
  context.beginPath();
  context.moveTo(...along(head - (isFaint || !arrives ? 0.005 : 0.09)));
  context.lineTo(...along(head));
  context.strokeStyle = arrives ? KIND_COLOURS[kind] : LOST_COLOUR;
  context.lineWidth = isFaint ? 0.028 : 0.05;
  context.stroke();
  if (isFaint) return;
  context.globalAlpha = 0.25;
  context.lineWidth = 0.11;
  context.stroke();
  context.globalAlpha = 1;
}
