// The connection to the table of a built site, which runs in a worker inside a sandboxed frame. The
// frame has an origin of its own and no network, because it runs any code that a link carries.

import { byId, element, setText } from "./dom.js";
import { drafts, lastPlayed } from "./editor/drafts.js";
import { linkedCode } from "./editor/linked_code.js";
import { linked } from "./link.js";
import { loadParts, site } from "./loading.js";

export const CAUSES = {
  closed: "It could not start in this browser. Reload the page, or use a newer browser.",
  silent: "If a game has hung it, mend the game and press Run, or reload the page.",
};
const POLICY = "default-src 'none'; script-src data: 'wasm-unsafe-eval'; worker-src data:";
const waiting = new Map();
let handlers, frame, port;
let requestCount = 0;

const asDataUrl = (script) => `data:text/javascript,${encodeURIComponent(script)}`;

export async function connect(given = handlers) {
  handlers = given;
  frame?.remove();
  port?.close();
  try {
    await start();
  } catch (error) {
    handlers.closed();
    setText(byId("alert"), `The table could not be loaded: ${error.message}. Reload the page.`);
  }
  byId("loading")?.remove();
}

async function start() {
  const { parts, relay, worker } = await loadParts();
  frame = element("iframe", { sandbox: "allow-scripts", hidden: "", title: "The simulator" });
  const policy = element("meta", { "http-equiv": "Content-Security-Policy", content: POLICY });
  frame.srcdoc = policy.outerHTML + element("script", { src: asDataUrl(relay) }).outerHTML;
  await new Promise((loaded) => {
    frame.onload = loaded;
    document.body.append(frame);
  });
  const channel = new MessageChannel();
  const games = JSON.stringify({ ...(await site), drafts: drafts(), last_played: lastPlayed() });
  const startMessage = {
    script: asDataUrl(worker),
    parts,
    games,
    wishes: JSON.stringify(firstTable()),
  };
  frame.contentWindow.postMessage(startMessage, "*", [channel.port2]);
  port = channel.port1;
  await new Promise((started, failed) => {
    port.onmessage = ({ data }) => {
      if (data.failure) return failed(new Error(data.failure));
      handlers.opened();
      port.onmessage = onMessage;
      started();
    };
  });
}

/** What the link asks for. Code that this browser has not seen before waits for the editor. */
function firstTable() {
  const code = linkedCode();
  if (!code) return linked.wishes;
  return code.isKnown ? { ...linked.wishes, file: code.main } : {};
}

function onMessage({ data }) {
  if (typeof data === "string") return handlers.received(data);
  const [isDone, text] = JSON.parse(data.answer);
  waiting.get(data.number)?.(new Response(text, { status: isDone ? 200 : 400 }));
  waiting.delete(data.number);
}

export const sendText = (text) => port?.postMessage(text);

export function request(path, body, signal) {
  const [job, query] = path.split("?");
  const number = ++requestCount;
  port.postMessage({ ...Object.fromEntries(new URLSearchParams(query)), job, number, body });
  return new Promise((answered, abandoned) => {
    waiting.set(number, answered);
    signal.onabort = abandoned;
  });
}
