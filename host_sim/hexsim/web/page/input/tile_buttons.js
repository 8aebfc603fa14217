// An invisible HTML button lies over each tile on the canvas, and over each free place while
// arranging. These take the keyboard's focus and are what a screen reader finds.

import { camera } from "../canvas/camera.js";
import { byId, element } from "../dom.js";
import { add, freePlaces } from "./actions.js";
import { pointOf } from "../canvas/hexes.js";
import { model, on } from "../model.js";

const UNIT_PX = 100;
const buttons = new Map();
let current = null; // The one tile that Tab stops at.
let shownPlaces = "";

export function numberOf(node) {
  return Number(node?.dataset?.tile) || null;
}

export function focusTile(number) {
  buttons.get(number)?.focus({ preventScroll: true });
}

export function followCamera() {
  const { x, y, scale } = camera;
  byId("world").style.transform = `translate(${x}px, ${y}px) scale(${scale / UNIT_PX})`;
}

export function startTileButtons() {
  on("selection", showTiles); // This event also follows every new state.
  on("state", showFreePlaces);
  on("arranging", showFreePlaces);
  byId("tiles").addEventListener("focusin", (event) => {
    current = numberOf(event.target);
    showTiles();
  });
}

function showTiles() {
  const hadFocus = numberOf(document.activeElement);
  for (const [number, button] of buttons) {
    if (!model.tiles.has(number) && buttons.delete(number)) button.remove();
  }
  if (!model.tiles.has(current)) current = model.tiles.keys().next().value;
  for (const tile of model.tiles.values()) {
    if (!buttons.has(tile.number)) {
      const button = element("button", { "data-tile": tile.number });
      buttons.set(tile.number, byId("tiles").appendChild(button));
    }
    const button = buttons.get(tile.number);
    const label = describe(tile);
    if (button.getAttribute("aria-label") !== label) button.setAttribute("aria-label", label);
    button.classList.toggle("real", tile.real);
    button.tabIndex = tile.number === current ? 0 : -1;
    put(button, tile.place);
  }
  if (hadFocus && !model.tiles.has(hadFocus)) focusTile(current);
}

function describe(tile) {
  const notes = [
    tile.powered ? (tile.symbol ?? "empty") : "off",
    tile.choice && `chooses ${tile.choice}`,
    tile.winning && "winning",
    tile.real && "a real board",
    tile.lifted && "lifted",
    model.selected.has(tile.number) && "selected",
  ];
  return `Tile ${tile.number}, ${notes.filter(Boolean).join(", ")}`;
}

function showFreePlaces() {
  const places = model.arranging && model.state ? freePlaces() : [];
  if (shownPlaces === `${places}`) return;
  shownPlaces = `${places}`;
  const button = (place) =>
    element("button", {
      "aria-label": `Add a tile at ${place}`,
      tabindex: -1,
      "data-place": place,
      // Only a screen reader's click, which has no pointer, is handled here. A finger or a mouse
      // may be starting a pan, so pointer.js handles those.
      onclick: (event) => event.detail || event.pointerType || add(place),
    });
  byId("free-places").replaceChildren(...places.map((place) => put(button(place), place)));
}

function put(button, place) {
  const { x, y } = pointOf(place);
  button.style.left = `${x * UNIT_PX}px`;
  button.style.top = `${y * UNIT_PX}px`;
  return button;
}
