// Reads and writes a link to a table. Its fields come after the #, so no server sees them. The
// layout, game, options and seats that it asks for are called its `wishes`.
//
// A link that the page makes begins with a hash of its other fields, so that one which has been cut
// short is not followed. A link that is written by hand, or by an earlier release, has none.

const OPTION = "option.";
const HELPER = "helper.";
const CHECK = "check";

export const linked = read(new URLSearchParams(location.hash.slice(1)));

function read(fields) {
  const link = { wishes: {}, file: fields.get("file") ?? "linked.py", source: null, helpers: {} };
  const damaged = { ...link, wishes: {}, helpers: {}, isDamaged: true };
  if (!isWhole(fields)) return damaged;
  const { wishes, helpers } = link;
  try {
    for (const [key, value] of fields) {
      if (["layout", "game", "skill", "level"].includes(key)) wishes[key] = value;
      else if (["computer", "solver"].includes(key)) wishes[key] = value.split(",");
      else if (key === "source") link.source = decode(value);
      else if (key.startsWith(HELPER)) helpers[key.slice(HELPER.length)] = decode(value);
      else if (key.startsWith(OPTION))
        wishes.options = { ...wishes.options, [key.slice(OPTION.length)]: value };
    }
  } catch {
    return damaged;
  }
  return link;
}

function isWhole(fields) {
  const [[firstKey] = [], ...rest] = fields;
  if (firstKey && CHECK.startsWith(firstKey)) return fields.get(CHECK) === checkOf(rest);
  return !fields.has("file") || Boolean(fields.get("source"));
}

/** `code` is {file, source, helpers}, or null if the site has the game as it is. */
export function linkTo({ layout, game, options, computer, skill, solver, level }, code) {
  const fields = Object.entries({ layout, game });
  for (const [name, value] of Object.entries(options)) fields.push([OPTION + name, value]);
  if (computer.length) fields.push(["computer", `${computer}`], ["skill", skill]);
  if (solver.length) fields.push(["solver", `${solver}`], ["level", level]);
  if (code) {
    fields.push(["file", code.file], ["source", encode(code.source)]);
    for (const [name, text] of Object.entries(code.helpers))
      fields.push([HELPER + name, encode(text)]);
  }
  const hash = new URLSearchParams([[CHECK, checkOf(fields)], ...fields]);
  return `${location.href.split("#")[0]}#${hash}`;
}

/** FNV-1a, of the fields as they are read back, since a messenger may escape them in its own way. */
function checkOf(fields) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(new URLSearchParams(fields)))
    hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

function encode(text) {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function decode(code) {
  const letters = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
  return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
}
