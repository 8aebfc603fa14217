// What the server last said, and what only this page knows. Other modules listen for changes.

const listeners = new Map();

export const model = {
  offer: null, // The games and layouts that can be picked.
  state: null,
  tiles: new Map(), // By number.
  leds: new Uint8Array(), // 18 bytes for each tile, in the order of `state.tiles`.
  nowMs: 0,
  source: null, // On a site: the files of the maker's game that is in play.

  answering: false, // Whether the server is answering.
  arranging: false,
  looking: false, // A click shows a tile in the workbench, and presses nothing.
  selected: new Set(),
  // A tool has acted on the selection, so the next tile that is chosen starts a new one.
  selectionUsed: false,
  touched: new Set(), // The tiles that are under a finger, even before the server knows.
  drag: null, // {numbers, offset, shift}: how far they are carried, and where they would land.
  // The tile that the workbench shows, or null if it is closed.
  inspected: null,
};

export function on(name, listener) {
  listeners.set(name, [...(listeners.get(name) ?? []), listener]);
}

export function emit(name, detail) {
  for (const listener of listeners.get(name) ?? []) listener(detail);
}

export function tileAt([q, r]) {
  return model.state.tiles.find(({ place }) => place[0] === q && place[1] === r);
}

export function select(numbers) {
  model.selectionUsed &&= numbers.length > 0;
  model.selected = new Set(numbers);
  emit("selection");
}

/** Take in a frame, which holds only the parts that changed. */
export function receive(frame) {
  if ("refused" in frame) return emit("refused", frame.refused);
  if ("printed" in frame) return emit("printed", frame.printed);
  if ("source" in frame) {
    model.source = frame.source;
    return emit("source");
  }
  model.offer = frame.offer ?? model.offer;
  model.nowMs = frame.now_ms ?? model.nowMs;
  if ("leds" in frame) model.leds = Uint8Array.from(atob(frame.leds), (c) => c.charCodeAt(0));
  if (frame.state) {
    const former = model.state;
    model.state = frame.state;
    model.tiles = new Map(frame.state.tiles.map((tile) => [tile.number, tile]));
    const isNewTable = former?.table !== frame.state.table;
    if (isNewTable) emit("table");
    select([...model.selected].filter((number) => !isNewTable && model.tiles.has(number)));
    emit("state", former);
  }
  // "sparks" are the datagrams that have set out since the last frame.
  if (frame.sparks) emit("sparks", frame.sparks);
  if ("inspector" in frame) emit("inspector", frame.inspector);
  emit("frame");
}
