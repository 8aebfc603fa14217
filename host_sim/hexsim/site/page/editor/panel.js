// The editor's panel: choosing, running and removing files, and saying what the table is playing.

import { byId, element, setText } from "../dom.js";
import { linked } from "../link.js";
import { model, on } from "../model.js";
import { download, gameOpeners, post } from "../panels/files.js";
import { icon } from "../panels/icons.js";
import { connect, request } from "../transport.js";
import { createAceView } from "./ace_view.js";
import { printPanel, startConsole } from "./console.js";
import { askToConfirm } from "./question.js";
import * as store from "./drafts.js";
import { linkedCode } from "./linked_code.js";
import { createPlainView } from "./plain_view.js";

const PAUSE_MS = 900; // The tiles restart after a pause of this length in the typing.
const NOT_RUN =
  "This link carries a game's code, shown below. It has not been run. " +
  "It can reach neither this page nor the network, but read it before you put it on real tiles.";
const NOT_STORED = "This browser cannot keep your changes. Download the file before you leave.";

let site, view, viewLoading, timer;
let unapproved = null; // A link's code, until the visitor agrees to run it.
let fault = { name: null, text: "" }; // Why the last run failed.
let warnings = { text: null, found: [] }; // The last text that was linted, and its warnings.

const chooser = element("select", { "aria-label": "File", onchange: () => (show(), run()) });
const runButton = element("button", { class: "primary", onclick: approveAndRun }, "Run");
const discardButton = element("button", { onclick: discard }, "Revert");
const consent = element("p", { id: "consent", hidden: "" }, NOT_RUN);
const code = element("div", { id: "code" });
const playState = element("span", { id: "editor-state", "aria-live": "polite" });
const manualLink = element("a", { target: "_blank" }, "Manual");
const errorText = element("p", { id: "editor-error", "aria-live": "polite" });
const warningList = element("ul", { id: "editor-warnings" });
const downloadButton = element("button", { onclick: downloadFile }, "Download");
const panel = element(
  "aside",
  { id: "editor", "aria-label": "Editor", hidden: "" },
  element("div", { class: "row" }, chooser, runButton, downloadButton, discardButton),
  consent,
  code,
  element("div", { id: "editor-notes" }, errorText, warningList),
  printPanel,
  element("div", { id: "editor-foot" }, playState, manualLink),
);
const toggle = element(
  "button",
  { "data-icon": "code", "aria-controls": "editor", "aria-expanded": "false" },
  icon("code"),
  "Edit",
);

const files = () => ({ ...store.allFiles(), ...unapproved?.files });
const shownText = () => files()[chooser.value];
const isUnapproved = () => Boolean(unapproved) && chooser.value in unapproved.files;

export function startEditor(listed) {
  site = listed;
  const carried = linkedCode();
  if (carried && !carried.isKnown) unapproved = carried;
  const played = Object.keys(linked.wishes).length ? null : store.lastPlayed();
  listFiles(carried?.main ?? played);
  byId("frame").append(panel);
  byId("help").before(toggle);
  toggle.onclick = () => showPanel(panel.hidden);
  byId("workbench-toggle").addEventListener("click", () => showPanel(false));
  errorText.onclick = () => errorLine() && view.goTo(errorLine());
  for (const name of ["keydown", "keyup"]) panel.addEventListener(name, (e) => e.stopPropagation());
  gameOpeners.set(".py", openGames);
  startConsole();
  on("file", followFile);
  on("source", () => (store.lastPlayed(model.source?.file ?? null), showNotes()));
  on("state", showNotes);
  on("disconnected", showNotes);
  on("connected", lint);
  if (unapproved) showPanel(true);
}

/** Run what has just been typed, without waiting for the pause. */
export async function flush() {
  if (timer) await run();
}

export function openLesson() {
  listFiles(site.lessons[0]);
  showPanel(true);
  show();
  run();
}

async function showPanel(isShown) {
  if (isShown && !byId("workbench").hidden) byId("workbench-toggle").click();
  panel.hidden = !isShown;
  toggle.ariaExpanded = isShown;
  document.body.classList.toggle("editing", isShown);
  if (!isShown) return;
  view = await (viewLoading ??= createView());
  show();
}

async function createView() {
  const parts = [code, typed, () => runButton.focus()];
  const rich = site.has_ace && (await createAceView(...parts).catch(() => null));
  return rich || createPlainView(...parts);
}

function listFiles(chosen = chooser.value) {
  const first = [...site.games.toReversed(), ...site.templates];
  const names = [...new Set([...first, ...Object.keys(files())])];
  const options = (some) => some.map((name) => element("option", { value: name }, name));
  chooser.replaceChildren(
    ...options(names.filter((name) => !site.lessons.includes(name))),
    element("optgroup", { label: "Lessons" }, ...options(site.lessons)),
  );
  chooser.value = names.includes(chosen) ? chosen : names[0];
}

function show() {
  view?.show(chooser.value, shownText(), isUnapproved());
  consent.hidden = !isUnapproved();
  setText(runButton, isUnapproved() ? "Run this code" : "Run");
  showNotes();
  lint();
}

function followFile(name) {
  view?.replace(name, files()[name]);
  listFiles();
  show();
}

function typed(name, text) {
  store.keep(name, text);
  forgetLink();
  showNotes();
  clearTimeout(timer);
  timer = setTimeout(run, PAUSE_MS);
}

/** The address no longer describes the table, and a reload must not go back to it. */
function forgetLink() {
  if (location.hash && !unapproved)
    history.replaceState(null, "", location.pathname + location.search);
}

/** Only this button runs a link's code. */
function approveAndRun() {
  if (!isUnapproved()) return run();
  const shownNames = Object.keys(unapproved.files);
  const { main, files: texts } = linkedCode(); // Another tab may have taken its names by now.
  unapproved = null;
  for (const [name, text] of Object.entries(texts)) store.keep(name, text);
  for (const name of shownNames) view?.replace(name, files()[name]);
  listFiles(main);
  show();
  return run(main, linked.wishes);
}

async function run(name = chooser.value, wishes = {}) {
  timer = clearTimeout(timer);
  if (unapproved && name in unapproved.files) return;
  forgetLink();
  const response = await sendFiles("run", { name, wishes: JSON.stringify(wishes) });
  fault = { name, text: await response.text() };
  showNotes();
  await lint();
}

async function sendFiles(job, fields) {
  if (byId("loading")) await new Promise((started) => on("connected", started));
  if (!model.answering) await connect();
  return ask(job, fields, JSON.stringify(store.allFiles()));
}

function ask(job, fields, text) {
  const body = new TextEncoder().encode(text).buffer;
  return request(`${job}?${new URLSearchParams(fields)}`, body, new AbortController().signal);
}

async function lint() {
  const text = shownText();
  if (!view || !model.answering || warnings.text === text) return;
  warnings = { text, found: await (await ask("lint", {}, text)).json() };
  showNotes();
}

async function discard() {
  const name = chooser.value;
  const original = store.originalOf(name);
  const question =
    original === undefined
      ? `Delete ${name}? It is kept nowhere else, unless you have downloaded it.`
      : `Give up your changes to ${name}, and go back to the original?`;
  if (!(await askToConfirm(question, discardButton.textContent))) return;
  store.keep(name, undefined);
  followFile(name);
  if (original === undefined) sendFiles("store", {});
  else run();
}

function downloadFile() {
  download(store.baseName(chooser.value), new Blob([shownText()], { type: "text/x-python" }));
}

/** Files that are opened together stay together, so that a game finds its helpers. */
async function openGames(opened) {
  const texts = {};
  for (const [name, data] of opened) {
    const response = await post(`decode?name=${encodeURIComponent(name)}`, data);
    texts[name.replace(/\.py$/i, ".py")] = await response.text();
  }
  const folder = store.folderHolding(texts) ?? store.freeFolder("opened", texts);
  for (const [name, text] of Object.entries(texts)) store.keep(folder + name, text);
  listFiles(folder + Object.keys(texts)[0]);
  await showPanel(true);
  await run();
}

function errorLine() {
  const [, name, line] = errorText.textContent.match(/^(.*?), line (\d+)/) ?? [];
  return name === chooser.value ? Number(line) : 0;
}

function describePlayState() {
  const { source, state } = model;
  if (isUnapproved()) return "The table is not playing this text.";
  if (!model.answering || !state)
    return "The table is not running, so it is not playing this text.";
  if (!source || !(chooser.value in source.files))
    return `The table is playing ${source?.file ?? state.game?.title ?? "another game"}, not this text. Press Run.`;
  const all = files();
  if (Object.entries(source.files).some(([name, text]) => all[name] !== text))
    return "The table is playing an earlier version, not this text.";
  return state.error ? "The table has stopped on this text." : "The table is playing this text.";
}

let shownNotes = "";

function showNotes() {
  const name = chooser.value;
  const text = shownText();
  const failed = fault.name === name ? fault.text : "";
  const error = failed || model.state?.error || (store.isAllStored() ? "" : NOT_STORED);
  setText(errorText, error);
  setText(playState, describePlayState());
  playState.classList.toggle("playing", playState.textContent.endsWith("is playing this text."));
  setText(discardButton, store.originalOf(name) === undefined ? "Delete" : "Revert");
  discardButton.disabled = isUnapproved() || text === store.originalOf(name);
  manualLink.href = `docs/${text.includes("LiveGame") ? "live-games" : "writing-a-game"}.html`;

  const found = warnings.text === text ? warnings.found : [];
  const key = JSON.stringify([name, error, found, Boolean(view)]);
  if (key === shownNotes) return;
  shownNotes = key;
  const notes = found.map(([line, words]) => ({ line, text: words, type: "warning" }));
  const item = ({ line, text }) =>
    element("li", { onclick: () => view.goTo(line) }, `Line ${line}: ${text}`);
  warningList.replaceChildren(...notes.map(item));
  view?.mark([
    ...(errorLine() ? [{ line: errorLine(), text: error, type: "error" }] : []),
    ...notes,
  ]);
}
