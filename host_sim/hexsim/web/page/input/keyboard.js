// The keyboard. Space or Enter holds the focused tile's button down for as long as the key is down.

import { focusTile, numberOf } from "./tile_buttons.js";
import { fit, reveal, zoom } from "../canvas/camera.js";
import { send } from "../connection.js";
import { byId } from "../dom.js";
import * as actions from "./actions.js";
import { pointOf } from "../canvas/hexes.js";
import { emit, model, select } from "../model.js";

const ARROWS = { ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowUp: [0, -1] };
const PRESS_KEYS = [" ", "Enter"];

const ON_A_TILE = {
  l: (tile) => actions.press(tile, actions.LONG_PRESS_MS),
  m: (tile) => actions.press(tile, actions.HOLD_MS),
  r: (tile, event) => actions.turn(actions.groupOf(tile), event.shiftKey ? -1 : 1),
  b: (tile) => actions.reboot(actions.groupOf(tile)),
  delete: (tile) => actions.remove(actions.groupOf(tile)),
  backspace: (tile) => actions.remove(actions.groupOf(tile)),
  a: actions.addNear,
  s: actions.toggleSelected,
  i: (tile) => emit("inspect", tile),
};

const ANYWHERE = {
  u: () => byId("undo").click(),
  h: () => byId("hint").click(),
  "?": () => byId("help").click(),
  "+": () => zoom(1.25),
  "=": () => zoom(1.25),
  "-": () => zoom(0.8),
  0: fit,
  escape() {
    if (model.state.tiles.some((tile) => tile.menu)) send("leave_menu");
    else if (model.selected.size || !model.arranging) select([]);
    else byId("arrange").click();
  },
};

let press = null;

export function startKeyboard() {
  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", (event) => {
    if (!PRESS_KEYS.includes(event.key) || !numberOf(event.target)) return;
    event.preventDefault();
    releaseKey(event);
  });
  const tiles = byId("tiles");
  tiles.addEventListener("focusout", releaseKey);
  tiles.addEventListener("focusin", ({ target }) => {
    if (target.matches(":focus-visible")) reveal(pointOf(model.tiles.get(numberOf(target)).place));
    emit("redraw");
  });
  // A screen reader sends a bare click, with no key and no pointer.
  tiles.addEventListener("click", (event) => {
    if (event.detail || event.pointerType) return;
    if (model.looking && !model.arranging) emit("look", numberOf(event.target));
    else (model.arranging ? actions.toggleSelected : actions.press)(numberOf(event.target));
  });
}

function onKeyDown(event) {
  if (document.querySelector("dialog[open]")) return;
  if ((event.ctrlKey || event.metaKey) && event.key === "z") return byId("undo").click();
  if (!model.state || !model.answering || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.closest("input, select")) return;
  const tile = numberOf(event.target);
  const key = event.key.toLowerCase();
  if (event.key in ARROWS && !event.target.closest("aside")) {
    if (!tile) byId("tiles").querySelector("[tabindex='0']")?.focus();
    else if (event.shiftKey) actions.hop(actions.groupOf(tile), ARROWS[event.key]);
    else focusTile(nextTile(tile, ARROWS[event.key]));
  } else if (tile && PRESS_KEYS.includes(event.key)) {
    if (event.repeat) press?.commit(event.timeStamp);
    else pressKey(tile, event);
  } else if (tile && Object.hasOwn(ON_A_TILE, key)) {
    if (!event.repeat) ON_A_TILE[key](tile, event);
  } else if (Object.hasOwn(ANYWHERE, key)) {
    ANYWHERE[key]();
  } else {
    return;
  }
  event.preventDefault();
}

function pressKey(tile, event) {
  if (model.arranging) return actions.toggleSelected(tile);
  if (model.looking) return;
  press ??= new actions.Press(tile, event.timeStamp);
  if (!press.isRepeat) press.commit(event.timeStamp);
}

function releaseKey(event) {
  press?.release(event.timeStamp);
  press = null;
  emit("redraw");
}

/** The nearest tile that way. Up and down keep to a column of a parallelogram where they can. */
function nextTile(number, [dx, dy]) {
  const here = pointOf(model.tiles.get(number).place);
  let best = { number, cost: Infinity };
  for (const tile of model.tiles.values()) {
    const { x, y } = pointOf(tile.place);
    const ahead = (x - here.x) * dx + (y - here.y) * dy;
    const aside = dx ? y - here.y : x - here.x - 0.1 * dy;
    const cost = ahead + (dx ? 3 : 0.5) * Math.abs(aside);
    if (ahead > 0.1 && cost < best.cost) best = { number: tile.number, cost };
  }
  return best.number;
}
