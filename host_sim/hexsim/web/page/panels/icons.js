// Icons and players' symbols, as strokes in a box of 24 by 24.

import { shape } from "../dom.js";

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const HEXAGON = "M12 2.5l8.2 4.75v9.5L12 21.5l-8.2-4.75v-9.5Z";

const ICONS = {
  games: `${HEXAGON}M10 8.5l5.5 3.5-5.5 3.5Z`,
  tile: `${HEXAGON}${ring(12, 12, 2.5)}`,
  left: "M4 4v5h5M4.5 9A8 8 0 1 1 4.5 15",
  right: "M20 4v5h-5M19.5 9A8 8 0 1 0 19.5 15",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  undo: "M9 5 4 10l5 5M4 10h10a5.5 5.5 0 0 1 0 11h-3",
  robot:
    "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3M12 8V4M9 13v2M15 13v2",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8ZM10 21h4",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  wave: "M2 17h4V7h5v10h4V7h3v10h4",
  save: "M12 4v11M8 11l4 4 4-4M4 17v3h16v-3",
  open: "M3 19V5h6l2 3h10v11Z",
  help: `${ring(12, 12, 9)}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2q-1.2.6-1.2 1.8M12 16.5v.1`,
  power: "M12 3v8M7 6.5a8 8 0 1 0 10 0",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  timer: `${ring(12, 13, 8)}M12 9v4l3 2M10 2h4`,
  eye: `M2 12q4-7 10-7t10 7q-4 7-10 7T2 12${ring(12, 12, 3)}`,
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "M6 6l12 12M18 6 6 18",
};

/** These symbols are drawn, since some systems show the last two as emoji. Others are text. */
export const SYMBOLS = new Map([
  ["X", "M6 6l12 12M18 6 6 18"],
  ["O", ring(12, 12, 7.2)],
  ["♂", `${ring(10, 14, 5.5)}M14 10l6-6M14.5 4H20v5.5`],
  ["♀", `${ring(12, 8.5, 5.5)}M12 14v8M8.5 18.5h7`],
]);

export function icon(name) {
  return box("icon", shape("path", { d: ICONS[name] }));
}

export function symbolIcon(symbol) {
  const d = SYMBOLS.get(symbol);
  return box("icon symbol", d ? shape("path", { d }) : shape("text", { x: 12, y: 19 }, symbol));
}

/** A player's colour, paled so that even pure blue reads on a dark table. */
export function ink(colour, paleness = 0.3) {
  const channels = [1, 3, 5].map((at) => parseInt((colour ?? "#c4cce2").slice(at, at + 2), 16));
  return `rgb(${channels.map((value) => Math.round(value + (255 - value) * paleness))})`;
}

function box(className, content) {
  return shape("svg", { class: className, viewBox: "0 0 24 24", "aria-hidden": "true" }, content);
}
