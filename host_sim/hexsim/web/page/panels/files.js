// Saves the table as a scenario, and opens one by the button or by dropping it on the page.

import { byId, element } from "../dom.js";
import { request } from "../transport.js";
import { NOT_ANSWERING, toast } from "./messages.js";
import { model, on } from "../model.js";

const MAX_FILE_BYTES = 1_000_000;
let pending = null;

/**
 * By file extension, a function that opens a game's files, given as [name, bytes] pairs. It is
 * empty except on a built site.
 */
export const gameOpeners = new Map();

export function startFiles() {
  on("disconnected", () => pending?.abort());
  byId("save").onclick = () => reporting(save);
  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = async ({ target }) => {
    if (target.files.length) await reporting(() => open([...target.files]));
    target.value = ""; // So that the same file can be opened again.
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const files = [...event.dataTransfer.files];
    if (event.dataTransfer.items?.[0]?.webkitGetAsEntry?.()?.isDirectory) toast(notAFile(files[0]));
    else if (files.length) reporting(() => open(files));
  });
}

const notAFile = (file) =>
  `${file?.name ?? "That"} is a folder, or cannot be read. Drop one scenario file.`;

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function save() {
  toast("Saving.");
  const name = `${model.state?.game?.name ?? "table"}.toml`;
  download(name, await (await post("save")).blob());
  toast(`Saved. Replay it with: hextiles run ${name}`);
}

async function open(files) {
  const extension = (file) => file.name.match(/\.\w+$/)?.[0].toLowerCase();
  const openGames = gameOpeners.get(extension(files[0]));
  if (openGames) {
    const games = files.filter((file) => extension(file) === extension(files[0]));
    await openGames(await Promise.all(games.map(async (file) => [file.name, await read(file)])));
  } else {
    await post(`open?name=${encodeURIComponent(files[0].name)}`, await read(files[0]));
  }
  byId("picker").close();
  toast("");
}

/** One byte over the limit is enough for the server to refuse a file. */
function read(file) {
  return file
    .slice(0, MAX_FILE_BYTES + 1)
    .arrayBuffer()
    .catch(() => Promise.reject(new Error(notAFile(file))));
}

export async function post(path, body) {
  const unanswered = new Error(`${NOT_ANSWERING} Nothing was ${body ? "opened" : "saved"}.`);
  if (!model.answering) throw unanswered;
  const { signal } = (pending = new AbortController());
  const response = await request(path, body, signal).catch(() => {
    throw unanswered;
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

async function reporting(action) {
  try {
    await action();
  } catch (error) {
    toast(error.message);
  }
}
