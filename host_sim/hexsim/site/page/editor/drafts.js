// The visitor's files: those that the site came with, and the changes kept in this browser.
//
// Every change is stored at once, and other tabs take it up as it comes. Emits "file" with a name
// when a file has changed by any means but typing in this tab.

import { emit } from "../model.js";

const PATH = location.pathname.replace(/index\.html$/, "");
const DRAFTS = `hextiles drafts ${PATH}`;
const LAST_PLAYED = `hextiles last played ${PATH}`;

let shipped = {};
let stored = {}; // What this tab last saw in storage.
const unstored = new Map(); // Changes that the browser would not take.

export function startDrafts(files) {
  shipped = files;
  stored = readStorage();
  addEventListener("storage", ({ key }) => (key === DRAFTS || key === null) && takeUpChanges());
  for (const name of ["focus", "pageshow"]) addEventListener(name, takeUpChanges);
  addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());
}

export const drafts = () => ({ ...stored, ...Object.fromEntries(unstored) });
export const allFiles = () => ({ ...shipped, ...drafts() });
export const originalOf = (name) => shipped[name];
export const isAllStored = () => !unstored.size;

/** With `text` undefined, a file goes back to its original, or is deleted if it has none. */
export function keep(name, text) {
  const latest = readStorage();
  const next = { ...latest, [name]: text === shipped[name] ? undefined : text };
  // Another tab has changed this file, and this tab has not yet been told. Keep both versions.
  if (name in latest && ![stored[name], text].includes(latest[name])) {
    const copy = freeFolder("other_tab", { [baseName(name)]: latest[name] }, 1) + baseName(name);
    next[copy] = latest[name];
    emit("toast", `Another tab changed ${name} too. Its version is kept as ${copy}.`);
  }
  try {
    localStorage.setItem(DRAFTS, JSON.stringify(next));
    unstored.delete(name);
    stored = { ...stored, [name]: next[name] };
  } catch {
    if (text === undefined) unstored.delete(name);
    else unstored.set(name, text);
  }
  takeUpChanges();
}

/** Where these files can go without replacing any other text: "" or a folder such as "shared/". */
export function freeFolder(stem, files, first = 0) {
  const all = allFiles();
  for (let count = first; ; count++) {
    const folder = count ? `${stem}${count > 1 ? count : ""}/` : "";
    const fits = ([name, text]) => (all[folder + name] ?? text) === text;
    if (Object.entries(files).every(fits)) return folder;
  }
}

/** The folder that already holds just these texts under these names, or undefined. */
export function folderHolding(files) {
  const all = allFiles();
  const folders = Object.keys(all).map((name) => name.slice(0, -baseName(name).length));
  const entries = Object.entries(files);
  return folders.find((folder) => entries.every(([name, text]) => all[folder + name] === text));
}

export const baseName = (name) => name.split("/").at(-1);

/**
 * Gets the name of the file in play, after setting it if one is given. Each tab keeps its own, so
 * that a reload comes back to the same game.
 */
export function lastPlayed(name) {
  try {
    if (name !== undefined) sessionStorage.setItem(LAST_PLAYED, name ?? "");
    return sessionStorage.getItem(LAST_PLAYED) || null;
  } catch {
    return null;
  }
}

function takeUpChanges() {
  const former = stored;
  stored = readStorage();
  for (const name of Object.keys({ ...former, ...stored }))
    if (former[name] !== stored[name]) emit("file", name);
}

function readStorage() {
  try {
    const entries = Object.entries(JSON.parse(localStorage.getItem(DRAFTS)) ?? {});
    return Object.fromEntries(entries.filter(([, text]) => typeof text === "string"));
  } catch {
    return {};
  }
}
