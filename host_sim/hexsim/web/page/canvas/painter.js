// Paints the table on the canvas, whenever something has changed.

import { followCamera, numberOf } from "../input/tile_buttons.js";
import { camera } from "./camera.js";
import { drawConfetti } from "./confetti.js";
import { byId } from "../dom.js";
import { freePlaces } from "../input/actions.js";
import { plus, pointOf, SIXTH } from "./hexes.js";
import { model, on } from "../model.js";
import { glide, isRaised, poses } from "./poses.js";
import { drawDatagrams } from "./datagrams.js";
import { OUTLINE, setResolution, stampBody, stampShadow } from "./sprites.js";
import { drawCap, drawHalos, drawLeds, drawSpill } from "./tile_art.js";

const LED_BYTES = 18;
const MANY_TILES = 64; // With more in view, faint halos cost more than they show.
const SLOW_PAINT_MS = 20;
const LONGEST_REST_MS = 250;
const PLUS = new Path2D("M-.11 0h.22M0-.11v.22");
const canvas = byId("canvas");
const context = canvas.getContext("2d");
const canHover = matchMedia("(hover: hover)");
let isScheduled = false;
let resting = false;
let lastMs = 0;
let lastLeds = null;

export function startPainter() {
  for (const name of ["redraw", "state", "selection", "arranging", "sparks"]) on(name, redraw);
  on("frame", () => model.leds !== lastLeds && redraw());
  for (const name of ["resize", "pointerover"]) addEventListener(name, redraw);
}

function redraw() {
  if (!isScheduled && !resting) requestAnimationFrame(paintAndRest);
  isScheduled = true;
}

/**
 * Paint, and pause if that was slow. Without the pause, Firefox with no GPU would paint
 * continuously and keep clicks waiting for seconds.
 */
function paintAndRest(nowMs) {
  isScheduled = false;
  const startMs = performance.now();
  resting = true;
  try {
    paint(nowMs);
  } finally {
    const tookMs = performance.now() - startMs;
    if (tookMs > SLOW_PAINT_MS) setTimeout(wake, Math.min(tookMs / 2, LONGEST_REST_MS));
    else wake();
  }
}

function wake() {
  resting = false;
  if (isScheduled) requestAnimationFrame(paintAndRest);
}

function paint(nowMs) {
  if (!model.state || !camera.scale) return;
  const gliding = glide(Math.min(nowMs - lastMs, 100));
  [lastMs, lastLeds] = [nowMs, model.leds];
  followCamera();
  clear();

  const all = model.state.tiles.map((tile, at) => ({
    tile,
    pose: poses.get(tile.number),
    leds: model.leds.subarray(LED_BYTES * at, LED_BYTES * (at + 1)),
  }));
  const seen = all.filter(({ pose }) => isInView(pose));
  drawTiles(seen.filter(({ tile }) => !isRaised(tile)));
  drawEmptyPlaces();
  drawTiles(seen.filter(({ tile }) => isRaised(tile)));
  for (const { tile, pose } of seen) if (tile.choice) drawChoice(pose, tile.choice);
  drawMarkers();
  setOrigin({ x: 0, y: 0 });
  const areDatagramsMoving = drawDatagrams(context, nowMs);
  if (drawConfetti(context, nowMs) || areDatagramsMoving || gliding) redraw();
}

function clear() {
  const [width, height] = [innerWidth, innerHeight].map((size) => Math.round(size * density()));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  Object.assign(context, { lineCap: "round", textAlign: "center", textBaseline: "middle" });
  setResolution(camera.scale * density());
}

/** Draws all the tiles one layer at a time, so that one tile's light falls on the next. */
function drawTiles(items) {
  const numbered = model.arranging || model.inspected !== null;
  const layer = (draw, size = () => 1) => {
    for (const item of items) {
      setOrigin(item.pose, item.pose.size * size(item));
      draw(item);
    }
  };
  items.sort((a, b) => a.pose.y - b.pose.y);
  layer(({ tile }) => isRaised(tile) && stampShadow(context));
  layer(({ leds }) => drawSpill(context, leds));
  layer(({ pose, tile }) => {
    // At rest, every body is shaded as if lit from above.
    context.rotate(pose.angle - tile.rotation * SIXTH);
    stampBody(context);
  });
  layer(({ leds, pose }) =>
    drawHalos(context, leds, pose.angle, items.length > MANY_TILES ? 0.45 : 0),
  );
  layer(({ leds, pose }) => drawLeds(context, leds, pose.angle));
  // On small tiles a symbol takes more space, to stay readable.
  const symbolSize = Math.min(1.5, Math.max(1, 70 / camera.scale));
  layer(
    ({ tile, pose }) => drawCap(context, tile, pose.growth, numbered && `${tile.number}`),
    ({ tile }) => (tile.symbol ? symbolSize : 1),
  );
}

/** Shows the number of a tile that the status or a hint mentions. */
function drawNumberBadge(pose, number) {
  setOrigin({ x: pose.x, y: pose.y - 0.5 }, Math.max(0.011, 0.9 / camera.scale));
  context.fillStyle = "#ffd98a";
  context.beginPath();
  context.roundRect(-15, -11, 30, 22, 11);
  context.fill();
  context.fillStyle = "#141826";
  context.font = "700 15px system-ui, sans-serif";
  context.fillText(`${number}`, 0, 1);
}

/** Labels a tile with what a click on it would choose in the tiles' menu. */
function drawChoice(pose, label) {
  const sizePx = Math.min(16, Math.max(9, camera.scale / 7.5));
  const widest = 0.92 * camera.scale;
  setOrigin(pose, 1 / camera.scale);
  context.font = `650 ${sizePx}px system-ui, sans-serif`;
  const widthOf = (text) => context.measureText(text).width;
  const lines = [];
  for (const word of label.split(" ")) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length && widthOf(joined) < 0.6 * widest) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  const width = Math.min(widest, Math.max(...lines.map(widthOf)) + 8);
  const height = 1.15 * sizePx * lines.length + 4;
  context.fillStyle = "#0a0c14e0";
  context.beginPath();
  context.roundRect(-width / 2, -height / 2, width, height, 6);
  context.fill();
  context.fillStyle = "#eef1fa";
  lines.forEach((line, at) =>
    context.fillText(line, 0, 1.15 * sizePx * (at - (lines.length - 1) / 2) + 1, widest - 6),
  );
}

function drawEmptyPlaces() {
  for (const place of model.state.wanted) outline(pointOf(place), "#ffd98a", 0.9, true, 1.6);
  if (model.drag) {
    for (const number of model.drag.numbers) {
      outline(
        pointOf(plus(model.tiles.get(number).place, model.drag.shift)),
        "#7fe3ffb0",
        0.94,
        true,
      );
    }
  } else if (model.arranging) {
    for (const place of freePlaces()) {
      outline(pointOf(place), "#9aa4c040", 0.86, true);
      context.strokeStyle = "#9aa4c0";
      context.stroke(PLUS);
    }
  }
}

function drawMarkers() {
  const mark = (number, ...style) => poses.has(number) && outline(poses.get(number), ...style);
  if (canHover.matches && !model.drag)
    mark(numberOf(byId("tiles").querySelector(":hover")), "#ffffff70", 1);
  mark(model.inspected, "#ffffff90", 1, true);
  for (const number of model.selected) mark(number, "#7fe3ff", 1);
  context.shadowColor = "#ffb62e";
  context.shadowBlur = 0.14 * camera.scale * density();
  mark(model.state.hint?.tile, "#ffd98a", 1, false, 2);
  context.shadowColor = "transparent";
  for (const number of [...model.state.named, model.state.hint?.tile]) {
    if (poses.has(number)) drawNumberBadge(poses.get(number), number);
  }
  if (document.activeElement?.matches(":focus-visible")) {
    mark(numberOf(document.activeElement), "#fff", 1.04, false, 1.5);
  }
}

function outline(point, colour, size, dashed = false, weight = 1) {
  setOrigin(point, size);
  context.strokeStyle = colour;
  context.lineWidth = weight * Math.max(0.016, 1.6 / camera.scale);
  context.setLineDash(dashed ? [0.05, 0.065] : []);
  context.stroke(OUTLINE);
  context.setLineDash([]);
}

/** Put the origin at this point of the table, with one unit for a tile's width. */
function setOrigin({ x, y }, size = 1) {
  const [scale, ratio] = [camera.scale, density()];
  const unit = scale * size * ratio;
  context.setTransform(
    unit,
    0,
    0,
    unit,
    (camera.x + x * scale) * ratio,
    (camera.y + y * scale) * ratio,
  );
}

function isInView({ x, y }) {
  const within = (at, size) => at > -1.2 * camera.scale && at < size + 1.2 * camera.scale;
  return (
    within(camera.x + x * camera.scale, innerWidth) &&
    within(camera.y + y * camera.scale, innerHeight)
  );
}

const density = () => Math.min(2, devicePixelRatio);
