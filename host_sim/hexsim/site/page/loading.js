// Fetches and unpacks the runtime, once, with a bar that shows how far it has come.

import { byId, element, setText } from "./dom.js";
import { startDrafts } from "./editor/drafts.js";

export const site = fetched("site.json").then(async (response) => {
  const listed = await response.json();
  startDrafts(listed.files);
  return listed;
});
let loading = null;

export const loadParts = () => (loading ??= load());

export async function fetched(path) {
  const response = await fetch(path, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path} is missing`);
  return response;
}

async function load() {
  const bar = element("progress", { id: "loading", value: 0, "aria-label": "Loading" });
  byId("stage").append(bar);
  setText(byId("status"), "Loading the tiles.");
  const sizes = (await site).parts;
  bar.max = Object.values(sizes).reduce((sum, size) => sum + size);

  async function unpacked(name) {
    const counter = new TransformStream({
      transform(chunk, onward) {
        bar.value += chunk.length;
        onward.enqueue(chunk);
      },
    });
    const packed = (await fetched(`runtime/${name}.bin`)).body.pipeThrough(counter);
    const whole = new Response(packed.pipeThrough(new DecompressionStream("gzip")));
    return [name, await whole.arrayBuffer()];
  }
  const [relay, worker, ...parts] = await Promise.all([
    ...["relay.js", "worker.js"].map(async (name) => (await fetched(name)).text()),
    ...Object.keys(sizes).map(unpacked),
  ]);
  bar.removeAttribute("value"); // The time that Python takes to start is unknown.
  return { relay, worker, parts: Object.fromEntries(parts) };
}
