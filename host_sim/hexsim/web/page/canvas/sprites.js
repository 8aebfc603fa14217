// The parts of a tile. Each is drawn once into a cached image, which is then copied ("stamped")
// onto the table. One unit is a tile's width. The images are as small as they can be, so that a
// browser with no GPU keeps up.

import { corners, rounded, SIXTH } from "./hexes.js";

export const LED_REACH = 0.335; // From the middle of a tile to an LED.
export const LED = new Path2D();
export const OUTLINE = new Path2D(rounded(corners(0.482), 0.075));

const LED_RADIUS = 0.062;
const CENTRE_RADIUS = 0.05;
const CAP_RADIUS = 0.175;
const MOST_CACHED = 240;
LED.arc(LED_REACH, 0, LED_RADIUS, 0, 2 * Math.PI);

// The frosted window over the LED of face 0.
const PANE_CORNERS = [
  [0.19, -0.094],
  [0.447, -0.243],
  [0.447, 0.243],
  [0.19, 0.094],
];
const PANE = new Path2D(
  rounded(
    PANE_CORNERS.map(([x, y]) => ({ x, y })),
    0.055,
  ),
);

const cache = new Map();
let resolution = 0;

/** Sprites are drawn again only when a tile's size on screen has doubled or halved. */
export function setResolution(pixelsPerUnit) {
  const wanted = Math.min(512, 2 ** Math.ceil(Math.log2(pixelsPerUnit)));
  if (wanted !== resolution || cache.size > MOST_CACHED) cache.clear();
  resolution = wanted;
}

export function stampShadow(context) {
  stamp(context, "shadow", [-0.8, -0.7, 1.6, 1.7], (pen) => {
    pen.translate(0, 0.14);
    pen.shadowColor = pen.fillStyle = "#000a";
    pen.shadowBlur = 0.2 * resolution;
    pen.fill(OUTLINE);
  });
}

/** A tile with no light on. */
export function stampBody(context) {
  stamp(context, "body", [-0.5, -0.56, 1, 1.17], (pen) => {
    pen.translate(0, 0.045);
    pen.fillStyle = "#07090f";
    pen.fill(OUTLINE);
    pen.translate(0, -0.045);
    pen.fillStyle = linearGradient(pen, 0.5, "#333b55", "#1c2233");
    pen.fill(OUTLINE);
    pen.lineWidth = 0.009;
    pen.strokeStyle = linearGradient(pen, 0.5, "#ffffff40", "#ffffff0a");
    pen.stroke(OUTLINE);
    for (let face = 0; face < 6; face++) {
      pen.rotate(SIXTH);
      pen.fillStyle = "#0b0d15";
      pen.fill(PANE);
      pen.fillStyle = "#000";
      pen.fill(LED);
    }
  });
}

export function stampCap(context) {
  stamp(context, "cap", square(0, 0.19), (pen) => {
    pen.arc(0, 0, CAP_RADIUS, 0, 2 * Math.PI);
    pen.fillStyle = linearGradient(pen, CAP_RADIUS, "#2c3349", "#151926");
    pen.fill();
    pen.lineWidth = 0.008;
    pen.strokeStyle = linearGradient(pen, CAP_RADIUS, "#ffffff45", "#00000070");
    pen.stroke();
  });
}

// The light of face 0's LED at full strength: its halo, its window and its white centre.

export function stampHalo(context, hue) {
  stampDisc(context, `halo ${hue}`, hue, LED_REACH, 0.46, [0.5, 0.34, 0.15, 0.04, 0]);
}

export function stampPane(context, hue) {
  stamp(context, `pane ${hue}`, [0.18, -0.24, 0.28, 0.48], (pen) => {
    pen.fillStyle = radialGradient(pen, hue, LED_REACH, 0.28, [1, 0.92, 0.7, 0.5, 0.4]);
    pen.fill(PANE);
  });
}

export function stampCentre(context, hue) {
  const box = square(LED_REACH, CENTRE_RADIUS);
  stamp(context, `centre ${hue}`, box, (pen) => {
    pen.fillStyle = radialGradient(pen, hue, LED_REACH, CENTRE_RADIUS, [1, 1, 1, 0.55, 0]);
    pen.fillRect(...box);
    pen.fillStyle = radialGradient(
      pen,
      "255,255,255",
      LED_REACH,
      CENTRE_RADIUS,
      [1, 0.9, 0.55, 0.12, 0],
    );
    pen.fillRect(...box);
  });
}

/** The pool of light under a tile. */
export function stampSpill(context, hue) {
  stampDisc(context, `spill ${hue}`, hue, 0, 1.1, [0.6, 0.55, 0.27, 0.06, 0]);
}

function stampDisc(context, name, hue, x, radius, alphas) {
  stamp(context, name, square(x, radius), (pen) => {
    pen.fillStyle = radialGradient(pen, hue, x, radius, alphas);
    pen.fillRect(...square(x, radius));
  });
}

function stamp(context, name, [x, y, width, height], draw) {
  if (!cache.has(name)) {
    const canvas = document.createElement("canvas");
    canvas.width = Math.ceil(width * resolution);
    canvas.height = Math.ceil(height * resolution);
    const pen = canvas.getContext("2d");
    pen.scale(canvas.width / width, canvas.height / height);
    pen.translate(-x, -y);
    draw(pen);
    cache.set(name, canvas);
  }
  context.drawImage(cache.get(name), x, y, width, height);
}

const square = (x, reach) => [x - reach, -reach, 2 * reach, 2 * reach];

function linearGradient(context, reach, top, bottom) {
  const gradient = context.createLinearGradient(-reach / 3, -reach, reach / 3, reach);
  gradient.addColorStop(0, top);
  gradient.addColorStop(1, bottom);
  return gradient;
}

function radialGradient(context, hue, x, radius, alphas) {
  const gradient = context.createRadialGradient(x, 0, 0, x, 0, radius);
  alphas.forEach((alpha, at) =>
    gradient.addColorStop(at / (alphas.length - 1), `rgba(${hue},${alpha})`),
  );
  return gradient;
}
