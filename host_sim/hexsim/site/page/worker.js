// Starts Python from the bytes that the page sends, and joins hexsim.site.host to the page.

const SAMPLE_MS = 250; // How often hexsim.inputs.stuck expects a signal.
const SIGINT = 2;
const START = `
import asyncio, gc, signal, sys
gc.disable()
signal.signal(signal.SIGINT, signal.SIG_IGN)  # Until there is a game to watch.
sys.path[:] = ["/hextiles.zip", *filter(None, sys.path)]  # No game's file may hide a module.
sys.dont_write_bytecode = True
from hexsim.site.host import Host
gc.freeze()
gc.enable()
host = Host(say, games, wishes, seed)
running = asyncio.ensure_future(host.run())
answer = lambda job, name, wishes, body: host.answer(job, name, wishes, body.to_bytes())
`;

onmessage = async ({ data, ports: [port] }) => {
  onmessage = null;
  try {
    await serve(await startPython(data.parts), data, port);
  } catch (error) {
    port.postMessage({ failure: String(error.message).trim().split("\n").at(-1) });
  }
};

async function startPython(parts) {
  const text = (name) => new TextDecoder().decode(parts[name]);
  const asBlob = (name) => new Blob([parts[name]], { type: "text/javascript" });
  const module = (name) => import(new FileReaderSync().readAsDataURL(asBlob(name)));
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (url) => new Response(parts[`${url}`.split("/").at(-1)], { headers });
  const [{ loadPyodide }, engine] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(module),
  );
  return loadPyodide({
    indexURL: "memory://runtime/",
    lockFileContents: text("pyodide-lock.json"),
    createPyodideModule: engine.default,
    stderr: console.log,
  });
}

async function serve(python, { parts, games, wishes }, port) {
  const say = (text) => port.postMessage(text);
  const seed = Math.floor(Math.random() * 1e6);
  const globals = python.toPy({ say, games, wishes, seed });
  python.FS.writeFile("/hextiles.zip", new Uint8Array(parts["hextiles.zip"]));
  python.runPython(START, { globals });
  const hear = globals.get("host").hear;
  const answer = globals.get("answer");
  port.onmessage = async ({ data }) => {
    if (typeof data === "string") return hear(data);
    const { number, job, name = "", wishes = "{}", body = new ArrayBuffer(0) } = data;
    port.postMessage({ number, answer: await answer(job, name, wishes, body) });
  };
  python.setInterruptBuffer(interruptBuffer());
  port.postMessage({});
}

/**
 * An interrupt buffer that sends Python a SIGINT every SAMPLE_MS, with which hexsim.inputs.stuck
 * finds a game that does not return. A timer could not fire while a game is stuck, but Pyodide
 * keeps reading element 0 of this buffer as it runs, so the getter checks the clock.
 */
function interruptBuffer() {
  let polls = 0;
  let due = 0;
  return {
    get 0() {
      if (++polls % 256 || performance.now() < due) return 0;
      due = performance.now() + SAMPLE_MS;
      return SIGINT;
    },
    set 0(_) {},
  };
}
