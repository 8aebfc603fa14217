// A burst of confetti from the winning tiles.

import { reducedMotion } from "../dom.js";
import { bounds, pointOf } from "./hexes.js";
import { ink } from "../panels/icons.js";
import { emit, model, on } from "../model.js";

const FLAKES = 110;
const LIFE_S = 1.9;
const DELAY_MS = 150; // The wait for all the winning tiles to hear of the win.
let burst = null;
let celebrated = true; // A game that was over before the page opened gets none.

export function startConfetti() {
  on("state", () => {
    const won = Boolean(model.state.game?.winner);
    if (won && !celebrated && !reducedMotion.matches) setTimeout(launch, DELAY_MS);
    celebrated = won;
  });
}

function launch() {
  const { game, tiles } = model.state ?? {};
  if (!game?.winner) return;
  const winning = tiles.filter((tile) => tile.winning);
  const sources = winning.length ? winning : tiles;
  const flake = (_, at) => ({
    ...pointOf(sources[at % sources.length].place),
    angle: 2 * Math.PI * Math.random(),
    speed: 0.5 + 1.3 * Math.random(),
    colour: ink(game.players[game.winner - 1].colour, 0.2 + 0.8 * Math.random()),
  });
  const size = Math.max(
    1,
    bounds(
      tiles.map((tile) => tile.place),
      0,
    ).width / 4,
  );
  burst = { startMs: performance.now(), size, flakes: Array.from({ length: FLAKES }, flake) };
  emit("redraw");
}

/** Returns whether any confetti is still in the air. */
export function drawConfetti(context, nowMs) {
  const age = burst ? Math.max(0, nowMs - burst.startMs) / 1000 : Infinity;
  if (age > LIFE_S) return false;
  const { size, flakes } = burst;
  const flown = size * (1 - Math.exp(-3.5 * age));
  context.globalAlpha = Math.min(1, 2 * (LIFE_S - age));
  for (const { x, y, angle, speed, colour } of flakes) {
    const centre = [x + Math.cos(angle) * speed * flown, y + Math.sin(angle) * speed * flown];
    const flutter = Math.abs(Math.cos(angle * 7 + age * 9 * speed));
    context.beginPath();
    context.ellipse(
      centre[0],
      centre[1] + 0.3 * size * age * age,
      0.03 * size,
      0.022 * size * flutter,
      angle + age * 3,
      0,
      7,
    );
    context.fillStyle = colour;
    context.fill();
  }
  context.globalAlpha = 1;
  return true;
}
