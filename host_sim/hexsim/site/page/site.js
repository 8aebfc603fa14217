// Starts what a built site adds to the page: the editor, links, the manual and an offline copy.

import "./main.js";

import { byId, element } from "./dom.js";
import { allFiles, baseName, originalOf } from "./editor/drafts.js";
import { flush, openLesson, startEditor } from "./editor/panel.js";
import { linked, linkTo } from "./link.js";
import { loadParts, site } from "./loading.js";
import { post } from "./panels/files.js";
import { icon } from "./panels/icons.js";
import { toast } from "./panels/messages.js";

const DAMAGED =
  "This link has been cut short or changed, so it was not followed. Ask for it again.";
const MANUAL_PAGES = {
  games: "The games and their rules",
  play: "Using this page",
  "writing-a-game": "Writing a game with turns",
  "live-games": "Writing a live game",
  index: "The whole manual",
};

byId("not-started").remove();
const { games } = await site;
startEditor(await site);
const linkButton = element("button", { "data-icon": "link", onclick: share }, icon("link"), "Link");
byId("help").before(linkButton);
addManualToHelp();
addEventListener("hashchange", () => location.reload());
if (linked.isDamaged) {
  const warning = element("p", { id: "link-warning", role: "alert" }, DAMAGED);
  warning.onclick = () => warning.remove();
  byId("messages").prepend(warning);
}

function addManualToHelp() {
  const link = ([page, title]) =>
    element("a", { href: `docs/${page}.html`, target: "_blank" }, title);
  const start = element("button", { class: "close", onclick: openLesson }, "Write your own game");
  const links = Object.entries(MANUAL_PAGES).map(link);
  byId("guide-goal").after(element("nav", { id: "manual-links" }, start, ...links));
}

/** The link is to the code that the table is playing. */
async function share() {
  let caveat = "";
  try {
    await flush();
    const { source, ...table } = await (await post("link")).json();
    history.replaceState(null, "", linkTo(table, source && codeToCarry(source)));
    if (Object.entries(source?.files ?? {}).some(([name, text]) => allFiles()[name] !== text))
      caveat = " It carries the version that the table is playing, without your latest changes.";
  } catch (error) {
    return toast(error.message);
  }
  toast(`The address bar now holds a link to this table.${caveat}`);
  navigator.clipboard?.writeText(location.href).then(
    () => toast(`A link to this table is copied, and is in the address bar.${caveat}`),
    () => {},
  );
}

/** Null if the site offers the game just as it is being played. */
function codeToCarry({ file, files }) {
  const texts = Object.entries(files);
  const isShipped =
    games.includes(file) && texts.every(([name, text]) => text === originalOf(name));
  if (isShipped) return null;
  const helpers = texts
    .filter(([name]) => name !== file)
    .map(([name, text]) => [baseName(name).replace(/\.py$/, ""), text]);
  return { file: baseName(file), source: files[file], helpers: Object.fromEntries(helpers) };
}

// The offline copy is made last, so that it comes from the browser's cache and nothing is fetched
// twice.
await loadParts();
navigator.serviceWorker?.register("offline.js").catch(() => {});
