// A table in a link. It is all after the #, which a browser sends to no server.

const OPTION = "option.";

export const linked = read(new URLSearchParams(location.hash.slice(1)));

function read(fields) {
  const wishes = {};
  for (const [key, value] of fields) {
    if (["layout", "game", "skill"].includes(key)) wishes[key] = value;
    else if (key === "computer") wishes.computer = value.split(",");
    else if (key.startsWith(OPTION))
      wishes.options = { ...wishes.options, [key.slice(OPTION.length)]: value };
  }
  const link = { wishes, file: fields.get("file") ?? "linked.py", source: null, isCut: false };
  try {
    if (fields.has("source")) link.source = decode(fields.get("source"));
  } catch {
    link.isCut = true;
  }
  return link;
}

/** `source` is left out if the site has the game as it is. */
export function linkTo({ layout, game, options, computer, skill, file }, source) {
  const fields = new URLSearchParams({ layout, game });
  for (const [name, value] of Object.entries(options)) fields.set(OPTION + name, value);
  if (computer.length) fields.set("computer", computer);
  if (computer.length) fields.set("skill", skill);
  if (source) fields.set("file", file);
  if (source) fields.set("source", encode(source));
  return `${location.href.split("#")[0]}#${fields}`;
}

function encode(text) {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function decode(code) {
  const bytes = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
  return new TextDecoder().decode(Uint8Array.from(bytes, (letter) => letter.charCodeAt(0)));
}
