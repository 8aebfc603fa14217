// The code that a link carries, and where it goes among the visitor's files.

import { linked } from "../link.js";
import { folderHolding, freeFolder } from "./drafts.js";

const FILE_NAME = /^[^/\\\0]{1,100}\.py$/;
const MODULE_NAME = /^[\p{L}\p{N}_]{1,100}$/u;

/**
 * Null if the link has no code. `isKnown` says that this browser already holds all of it, as it
 * does after a reload of one's own link. The visitor is then not asked before it runs.
 */
export function linkedCode() {
  if (linked.source === null) return null;
  const main = FILE_NAME.test(linked.file) ? linked.file : "linked.py";
  const helpers = Object.entries(linked.helpers).filter(([name]) => MODULE_NAME.test(name));
  const texts = Object.fromEntries(helpers.map(([name, text]) => [`${name}.py`, text]));
  texts[main] = linked.source;
  const known = folderHolding(texts);
  const folder = known ?? freeFolder("shared", texts);
  const files = Object.entries(texts).map(([name, text]) => [folder + name, text]);
  return { main: folder + main, files: Object.fromEntries(files), isKnown: known !== undefined };
}
