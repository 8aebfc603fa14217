// The makers' controls: time, faults, and which tile to look inside.

import { numberOf } from "../input/tile_buttons.js";
import { send } from "../connection.js";
import { byId, element, setText } from "../dom.js";
import { step } from "../input/actions.js";
import { emit, model, on } from "../model.js";
import { KIND_COLOURS, LOST_COLOUR } from "../canvas/datagrams.js";

const SLIDE_PX = 10;
const FAULTS = ["loss", "corrupt"];
const { move, status, cells, chunk, digest, live, transfer } = KIND_COLOURS;
const LEGEND = { move, status, cells, snapshot: chunk, digest, live, transfer, lost: LOST_COLOUR };

export function startWorkbench() {
  const items = Object.entries(LEGEND).map(([name, hue]) => element("li", { "--hue": hue }, name));
  byId("legend").append(...items);

  byId("workbench-toggle").onclick = () => showTile(model.inspected === null ? firstTile() : null);
  on("inspect", (tile) => {
    showPane("inside");
    showTile(tile);
  });
  byId("pane").onchange = ({ target }) => showPane(target.value);
  showPane("inside");
  byId("look-only").onchange = () => showTile(model.inspected);
  on("connected", () => showTile(model.inspected));
  byId("inspected").onchange = ({ target }) => showTile(Number(target.value));
  byId("sparks").onchange = byId("heartbeats").onchange = () => showTile(model.inspected);
  byId("tiles").addEventListener("focusin", ({ target }) => {
    if (model.inspected !== null) showTile(numberOf(target));
  });
  on("look", showTile);
  byId("teach").onclick = () => send("teach", { tile: model.inspected });

  byId("pause").onclick = () =>
    send("pace", { paused: !model.state.paused, speed: model.state.speed });
  byId("speed").onchange = ({ target }) =>
    send("pace", { paused: model.state.paused, speed: Number(target.value) });
  byId("single-step").onclick = () => send("single_step");
  for (const fault of FAULTS) {
    byId(fault).oninput = () => showShare(fault);
    byId(fault).onchange = ({ target }) => step(`${fault} ${target.value}%`);
    slideByFinger(byId(fault));
  }

  on("state", show);
  on("disconnected", () => setEnabled(false));
  on("refused", showSettings);
  on(
    "frame",
    () =>
      model.inspected !== null && setText(byId("clock"), `${(model.nowMs / 1000).toFixed(3)} s`),
  );
}

/** A small screen shows one part at a time, under the controls for time. */
function showPane(name) {
  byId("workbench").dataset.shown = name;
  byId("pane").querySelector(`[value=${name}]`).checked = true;
  byId("workbench").scrollTop = 0;
}

/**
 * Lets a finger work a slider only by a tap or a sideways drag. A browser's own slider changes its
 * value at any touch, even one that goes on to scroll the panel. So on a touch screen workbench.css
 * turns off its pointer events, and its row handles them here.
 */
function slideByFinger(input) {
  const row = input.parentElement;
  let start = null;
  const set = (event, name) => {
    const { left, width } = input.getBoundingClientRect();
    input.value = (100 * (event.clientX - left)) / width;
    input.dispatchEvent(new Event(name));
  };
  row.onpointerdown = (event) => {
    const { left, right } = input.getBoundingClientRect();
    const isOnTrack =
      !input.disabled && event.target === row && event.clientX >= left && event.clientX <= right;
    start = isOnTrack ? { x: event.clientX, value: input.value } : null;
    if (start) row.setPointerCapture(event.pointerId);
  };
  row.onpointermove = (event) =>
    start && Math.abs(event.clientX - start.x) > SLIDE_PX && set(event, "input");
  row.onpointerup = (event) => {
    if (start) set(event, "change");
    start = null;
  };
  row.onpointercancel = () => {
    if (start) input.value = start.value;
    start = null;
    showShare(input.id);
  };
}

/** Open the workbench on this tile, or close it with null. */
function showTile(tile) {
  const isOpen = tile !== null;
  model.inspected = tile;
  model.looking = isOpen && byId("look-only").checked;
  document.body.classList.toggle("workbench-open", isOpen);
  byId("workbench").hidden = !isOpen;
  byId("workbench-toggle").setAttribute("aria-expanded", isOpen);
  byId("inspected").value = tile;
  send("look", {
    tile,
    sparks: isOpen && byId("sparks").checked,
    heartbeats: byId("heartbeats").checked,
  });
  emit("redraw");
  emit("mode");
}

/**
 * The controls are disabled while the table is not answering, or they would show false settings.
 */
function setEnabled(isEnabled) {
  for (const control of byId("workbench").querySelectorAll("button, select, input"))
    control.disabled = !isEnabled && control.name !== "pane";
  showSettings();
}

/** Put the controls back to what the table last said. */
function showSettings() {
  if (!model.state) return;
  for (const input of byId("speed").querySelectorAll("input"))
    input.checked = Number(input.value) === model.state.speed;
  for (const fault of FAULTS) {
    byId(fault).value = model.state[fault];
    showShare(fault);
  }
}

function show(former) {
  const state = model.state;
  if (byId("pause").disabled) {
    setEnabled(true);
    showTile(model.inspected);
  }
  setText(byId("teach-note"), `It passes ${model.offer.file ?? "a sample game"} on to the rest.`);
  byId("pause").setAttribute("aria-pressed", state.paused);
  if (["speed", ...FAULTS].some((name) => former?.[name] !== state[name])) showSettings();
  const numbers = [...model.tiles.keys()];
  if (`${numbers}` !== `${former?.tiles.map((tile) => tile.number)}`) {
    byId("inspected").replaceChildren(
      ...numbers.map((number) => element("option", {}, `${number}`)),
    );
    if (model.inspected !== null)
      showTile(model.tiles.has(model.inspected) ? model.inspected : firstTile());
  }
}

function showShare(fault) {
  setText(byId(`${fault}-share`), `${byId(fault).value}%`);
}

function firstTile() {
  return [...model.selected, ...model.tiles.keys(), 1][0];
}
